"""From a new process to its first reply, out of the real zips. AWS is a loopback port with canned replies."""

import io
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from chalice.config import Config
from chalice.deploy import packager
from chalice.utils import UI, OSUtils

from benchmarks.canned import CannedAws, CannedMove, canned_move
from benchmarks.report import table
from tavern.deploy import package
from tavern.local.listener import Listener
from tests.tavern.client import shell

ROUNDS = 21
RUNTIME = """
import json, sys
sys.path.insert(0, ".")
import app
import botocore.session
clients, create = [], botocore.session.Session.create_client
botocore.session.Session.create_client = lambda *args, **more: clients.append(args[1]) or create(*args, **more)
event = json.loads(sys.argv[1])
assert app.app(event, None)["statusCode"] == 200
print("REPLIED", flush=True)
app.app(event, None)
print(", ".join(sorted(clients)))
"""


def main() -> None:
    move = canned_move(duel=1)
    canned = CannedAws([move])
    with tempfile.TemporaryDirectory() as scratch, Listener(0) as aws:
        aws.start(canned.respond)
        zips = {
            (name, quick): _unpack(Path(scratch, f"{name}-{quick}"), floor=name == "floor", quick=quick)
            for quick in (False, True)
            for name in ("floor", "ours")
        }
        rounds = [{key: _start(folder, aws.origin, move) for key, (folder, _) in zips.items()} for _ in range(ROUNDS)]
        aws.stop()

    def ratio(key: tuple[str, bool], base: tuple[str, bool]) -> float:
        return round(statistics.median(each[key][0] / each[base][0] for each in rounds), 2)

    table(
        ["App", "Zip", "MB", "Clients", "ms", "Against Chalice's floor", "Against the floor zipped alike"],
        [
            [
                "The floor" if name == "floor" else "Deathroll",
                "with bytecode" if quick else "as Chalice makes it",
                megabytes,
                rounds[0][name, quick][1],
                round(statistics.median(each[name, quick][0] for each in rounds)),
                ratio((name, quick), ("floor", False)),
                ratio((name, quick), ("floor", quick)),
            ]
            for (name, quick), (_, megabytes) in zips.items()
        ],
    )
    print(f"Reads of the secret in a process that makes two moves: {canned.asked['GetSecretValue'] / (2 * ROUNDS):g}")


def _unpack(folder: Path, *, floor: bool, quick: bool) -> tuple[Path, float]:
    with package.scratch_project() as project:
        if floor:
            shutil.rmtree(project / "chalicelib")
            shutil.copy(Path(__file__).with_name("floor") / "app.py", project)
        archive = package.build(project) if quick else _chalices_own(project)
        with zipfile.ZipFile(archive) as files:
            files.extractall(folder)
        return folder, round(archive.stat().st_size / 1e6, 1)


def _chalices_own(project: Path) -> Path:
    osutils = OSUtils()
    builder = packager.LambdaDeploymentPackager(osutils, packager.DependencyBuilder(osutils), UI(out=io.StringIO()))
    return Path(builder.create_deployment_package(str(project), Config().lambda_python_version))


def _start(folder: Path, endpoint: str, move: CannedMove) -> tuple[float, str]:
    """Milliseconds to the first reply, and the botocore clients made. Like Lambda, it may not write bytecode."""
    role = {"AWS_ACCESS_KEY_ID": "testing", "AWS_SECRET_ACCESS_KEY": "testing", "AWS_ENDPOINT_URL": endpoint}
    env = shell(AWS_LAMBDA_FUNCTION_NAME="deathroll-dev", AWS_REGION="us-east-1", no_proxy="*", **role)
    command = [sys.executable, "-I", "-S", "-B", "-c", RUNTIME, json.dumps(move.event)]
    began = time.perf_counter()
    with subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        assert "REPLIED\n" in process.stdout
        took = (time.perf_counter() - began) * 1000
        return took, process.stdout.readlines()[-1].strip()

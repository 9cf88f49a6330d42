"""From a new process to its first reply, out of the real zip. AWS is a loopback port with canned replies."""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from benchmarks.canned import CannedAws, canned_move
from benchmarks.report import table
from deathroll.deploy import package
from tests.deploy.events import proxy_event
from tests.support.client import shell
from tests.support.discord_chat import PATH, signed

ROUNDS = 21
FLOOR, SECRET_FLOOR, OURS = APPS = "The floor", "A floor that also reads a secret", "Deathroll"
RUNTIME = """
import json, sys
sys.path.insert(0, ".")
import app
event = json.loads(sys.argv[1])
assert app.app(event, None)["statusCode"] == 200
print("REPLIED", flush=True)
app.app(event, None)
"""


def main() -> None:
    move = canned_move(duel=1)
    aws = CannedAws([move])
    with tempfile.TemporaryDirectory() as scratch, aws.listening() as endpoint:
        folders = {app: Path(scratch, "ours" if app == OURS else "floor") for app in APPS}
        _unpack(folders[FLOOR], floor=True)
        megabytes = _unpack(folders[OURS], floor=False)
        rounds = [{app: _start(app, folders[app], endpoint, move.event) for app in APPS} for _ in range(ROUNDS)]
        pairs = [
            [_start(OURS, folders[OURS], endpoint, event) for event in (_ping(), move.event)] for _ in range(ROUNDS)
        ]
        aws.asked.clear()
        _start(OURS, folders[OURS], endpoint, move.event)
    times = [f"{statistics.median(each[app] for each in rounds):.0f} ms" for app in APPS]
    ratios = [statistics.median(each[OURS] / each[base] for each in rounds) for base in (FLOOR, SECRET_FLOOR)]
    row = [megabytes, *times, *(f"{ratio:.2f}" for ratio in ratios)]
    table(["MB", *APPS, "Against the floor", "Against a floor that also reads a secret"], [row])
    took, ratio = statistics.median(ping for ping, _ in pairs), statistics.median(ping / roll for ping, roll in pairs)
    print(f"Discord's signed ping: {took:.0f} ms, or {ratio:.2f} times the move")
    print("Calls of a process that makes two moves:", ", ".join(f"{n} {call}" for call, n in aws.asked.items()))


def _ping() -> dict[str, Any]:
    """It loads all that any interaction does."""
    body = '{"type": 1}'
    event: dict[str, Any] = proxy_event({PATH}, "POST", PATH, signed(body.encode(), datetime.now(UTC)), body)
    return event


def _unpack(folder: Path, *, floor: bool) -> float:
    """Builds the zip as a deploy does, and unpacks it. Returns its megabytes."""
    with package.scratch_project() as project:
        if floor:
            shutil.rmtree(project / "chalicelib")
            shutil.copy(Path(__file__).with_name("floor") / "app.py", project)
        archive = package.build(project)
        with zipfile.ZipFile(archive) as files:
            files.extractall(folder)
        return round(archive.stat().st_size / 1e6, 1)


def _start(app: str, folder: Path, endpoint: str, event: dict[str, Any]) -> float:
    """Milliseconds to the first reply. Like Lambda, the process may not write bytecode."""
    role = {"AWS_ACCESS_KEY_ID": "testing", "AWS_SECRET_ACCESS_KEY": "testing", "AWS_ENDPOINT_URL": endpoint}
    env = shell(AWS_LAMBDA_FUNCTION_NAME="deathroll-dev", AWS_REGION="us-east-1", no_proxy="*", **role)
    env["FLOOR_SECRET"] = "deathroll/dev" if app == SECRET_FLOOR else ""
    command = [sys.executable, "-I", "-S", "-B", "-c", RUNTIME, json.dumps(event)]
    began = time.perf_counter()
    with subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        assert "REPLIED\n" in process.stdout
        took = (time.perf_counter() - began) * 1000
        process.communicate()
        return took

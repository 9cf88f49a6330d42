"""The Lambda zip: built by Chalice in a scratch copy of the project, checked, and made quicker to start."""

import compileall
import py_compile
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import StringIO
from pathlib import Path

from chalice.config import Config
from chalice.deploy import packager
from chalice.utils import UI, OSUtils

import chalicelib
from tavern.errors import CommandError
from tavern.files import project_folder

# botocore describes every AWS service, which is most of the zip. The app calls these.
_SERVICES = {"dynamodb", "secretsmanager"}


@contextmanager
def scratch_project() -> Iterator[Path]:
    """An installed wheel is no Chalice project, and a checkout's zips are plain Chalice's to use again."""
    with tempfile.TemporaryDirectory(prefix="deathroll-") as name:
        source, project = project_folder(), Path(name)
        (project / ".chalice").mkdir()
        for file in ("app.py", "requirements.txt", ".chalice/config.json", ".chalice/policy.json"):
            shutil.copyfile(source / file, project / file)
        junk = shutil.ignore_patterns("__pycache__", ".*")
        shutil.copytree(chalicelib.__path__[0], project / "chalicelib", ignore=junk)
        yield project


def build(project: Path) -> Path:
    """Leaves the zip where `chalice deploy` looks for one before it builds its own."""
    osutils = OSUtils()
    builder = packager.LambdaDeploymentPackager(osutils, packager.DependencyBuilder(osutils), UI(out=StringIO()))
    try:
        archive = Path(builder.create_deployment_package(str(project), Config().lambda_python_version))
    except (packager.NoSuchPackageError, packager.PackageDownloadError) as error:
        why = str(error).strip().rpartition("\n")[2]
        raise CommandError(f"pip could not fetch requirements.txt ({why}). Check the network and try again.") from error
    if missing := _missing(archive, project / "requirements.txt"):
        raise CommandError(f"pip found no wheel that Lambda can run for {', '.join(missing)}. Try another Python.")
    _quicken(archive)
    return archive


def drop_broken(project: Path) -> None:
    """Chalice would use again a zip that Ctrl+C cut short. It adds the app's own files last."""
    app = {file.relative_to(project).as_posix() for file in project.glob("chalicelib/**/*.py")}
    for archive in project.glob(".chalice/deployments/*.zip"):
        with suppress(zipfile.BadZipFile), zipfile.ZipFile(archive) as files:
            if app <= set(files.namelist()):
                continue
        archive.unlink()


def _missing(archive: Path, requirements: Path) -> list[str]:
    """Chalice leaves out a package without a wheel, and only warns."""
    with zipfile.ZipFile(archive) as files:
        packed = {_plain(name.partition("-")[0]) for name in files.namelist() if ".dist-info/" in name}
    wanted = re.findall(r"^\w[\w.-]*", requirements.read_text(encoding="utf-8"), re.MULTILINE)
    return [name for name in wanted if _plain(name) not in packed]


def _plain(package: str) -> str:
    return re.sub(r"[-_.]+", "_", package).lower()


def _quicken(archive: Path) -> None:
    """Lambda cannot save bytecode, so without it in the zip every cold start compiles every module that it imports."""
    with tempfile.TemporaryDirectory(prefix="deathroll-") as name:
        folder = Path(name)
        with zipfile.ZipFile(archive) as files:
            files.extractall(folder, [member for member in files.namelist() if _is_needed(member)])
        # Unchecked, because a zip keeps no exact times to check against. Lambda runs the Python that deploys.
        mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
        compileall.compile_dir(folder, ddir="/var/task", quiet=2, optimize=0, invalidation_mode=mode)
        with zipfile.ZipFile(archive, "w") as files:
            for file in sorted(filter(Path.is_file, folder.rglob("*"))):
                entry = zipfile.ZipInfo(file.relative_to(folder).as_posix())
                entry.external_attr = 0o100644 << 16  # Readable by Lambda's user, whatever the umask here.
                files.writestr(entry, file.read_bytes(), zipfile.ZIP_DEFLATED)


def _is_needed(member: str) -> bool:
    service = re.match(r"botocore/data/([^/]+)/", member)
    return service is None or service[1] in _SERVICES

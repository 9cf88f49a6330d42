import fcntl
import logging
import os
import shutil
import subprocess
import sys
from functools import cache, partial
from pathlib import Path
from unittest.mock import patch

import botocore.session
import pytest
from chalice.config import Config
from chalice.deploy.packager import LambdaDeploymentPackager
from chalice.deploy.swagger import SwaggerGenerator
from chalice.utils import OSUtils
from moto import mock_aws

from chalicelib import environment, logs
from tavern.cli import main
from tavern.deploy import functions, package, smoke
from tests.deploy import shims
from tests.deploy.edge import Edge

CHALICE = (sys.executable, "-c", "import sys, chalice.cli; sys.exit(chalice.cli.main())")


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """A folder with what the real `chalice package` made, and quick.zip from `deathroll deploy`. Built once."""
    shared = tmp_path_factory.getbasetemp()
    folder = (shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared) / "built"
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "quick.zip").exists():
            with package.scratch_project() as project:
                quiet = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}  # Or Chalice would not know its own zip again.
                subprocess.run([*CHALICE, "package", folder], cwd=project, env=quiet, check=True)
                shutil.copy(package.build(project), folder / "quick.zip")
    return folder


def place_zip(archive, project):
    """Where Chalice looks before it builds one."""
    packager = LambdaDeploymentPackager(OSUtils(), None, None)
    place = Path(packager.deployment_package_filename(str(project), Config().lambda_python_version))
    place.parent.mkdir(exist_ok=True)
    shutil.copy(archive, place)


@pytest.fixture(scope="session")
def _shared_loader():
    """Parsing AWS's service models again for each command would be most of these tests' time."""
    return botocore.session.get_session().get_component("data_loader")


@pytest.fixture
def aws(monkeypatch, _shared_loader, fake_discord):
    """An empty account. `aws("s3")` is a client."""
    monkeypatch.setattr(botocore.session, "create_loader", lambda *_: _shared_loader)
    monkeypatch.setattr(environment, "DiscordApp", partial(environment.DiscordApp, url=fake_discord.app.url))
    # What the deployed app and Chalice change in their process.
    monkeypatch.setattr(logs, "log", logging.Logger("deathroll"))  # noqa: LOG001
    monkeypatch.setattr(sys, "path", [*sys.path])
    with mock_aws(), patch.dict(os.environ), patch.dict(SwaggerGenerator._BASE_TEMPLATE):
        shims.install(monkeypatch)
        yield cache(botocore.session.get_session().create_client)
    sys.modules.pop("app", None)


@pytest.fixture
def edge(aws, monkeypatch):
    edge = Edge(aws)
    monkeypatch.setattr(smoke, "fetch", edge.fetch)
    monkeypatch.setattr(smoke, "TRIES", 1)
    return edge


@pytest.fixture
def checkout(monkeypatch, built):
    """A copy of the Chalice project, so that no test leaves a record of a stage in the real one."""
    with package.scratch_project() as project:
        place_zip(built / "deployment.zip", project)
        monkeypatch.setattr(functions, "checkout", lambda: project)
        yield project


@pytest.fixture
def deathroll(edge, checkout, built, monkeypatch, capsys):
    """Runs the command. Returns what it printed, or with `fails` its one line of error."""
    monkeypatch.setattr(package, "build", partial(place_zip, built / "quick.zip"))

    def run(*words, fails=False):
        capsys.readouterr()
        status = main(words)
        out, err = capsys.readouterr()
        assert (status, len(err.splitlines())) == ((1, 1) if fails else (0, 0)), out + err
        return err if fails else out

    return run

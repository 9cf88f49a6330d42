import fcntl
import logging
import os
import subprocess
import sys
import zipfile
from functools import cache, partial
from unittest.mock import patch

import pytest
from chalice import awsclient
from chalice.cli import cli
from click.testing import CliRunner
from moto import mock_aws

import chalicelib
from chalicelib import environment, logs
from deathroll import chalice_internals
from deathroll.cli import main
from deathroll.deploy import package, record, smoke, steps
from tests.deploy.aws import Aws
from tests.deploy.edge import Edge

CHALICE = (sys.executable, "-c", "import sys, chalice.cli; sys.exit(chalice.cli.main())")

# Or each of Chalice's clients reads the list of all AWS's endpoints again.
awsclient.create_loader = cache(awsclient.create_loader)


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """A folder with what the real `chalice package` made in a fresh clone. Built once."""
    shared = tmp_path_factory.getbasetemp()
    folder = (shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared) / "built"
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "sam.json").exists():
            with package.scratch_project() as project:
                usual = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
                subprocess.run([*CHALICE, "package", folder], cwd=project, env=usual, check=True)
    return folder


def place_small_zip(project):
    """Puts a zip of the app's files, without its requirements, where Chalice looks. moto never runs it."""
    place = chalice_internals.zip_path(project)
    place.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(place, "w") as files:
        for file in project.rglob("*.py"):
            files.writestr(zipfile.ZipInfo(file.relative_to(project).as_posix()), "")
    return place


@pytest.fixture
def aws(monkeypatch, fake_discord):
    """An empty account."""
    monkeypatch.setattr(environment, "DiscordApp", partial(environment.DiscordApp, url=fake_discord.app.url))
    monkeypatch.setenv("DISCORD_URL", fake_discord.app.url)
    # What the deployed app and Chalice change in their process.
    monkeypatch.setattr(logs, "log", logging.Logger("deathroll"))  # noqa: LOG001
    monkeypatch.setattr(sys, "path", [*sys.path])
    chalice_internals.set_gateway_responses({})
    with mock_aws(), patch.dict(os.environ):
        yield Aws(monkeypatch)


@pytest.fixture
def edge(aws, monkeypatch):
    edge = Edge(aws)
    monkeypatch.setattr(smoke, "fetch", edge.fetch)
    monkeypatch.setattr(smoke, "TRIES", 1)
    return edge


@pytest.fixture
def checkout(monkeypatch):
    """A copy of the Chalice project, so that no test leaves a record of a stage in the real one."""
    with package.scratch_project() as project:
        (project / "requirements.txt").write_text("")
        place_small_zip(project)
        monkeypatch.setattr(record, "checkout", lambda: project)
        yield project


@pytest.fixture(scope="session")
def small_site(tmp_path_factory):
    """A folder whose web/ is quick to upload. test_site.py and the ministack tests have the real one."""
    folder = tmp_path_factory.mktemp("site")
    (folder / "web").mkdir()
    (folder / "web/index.html").write_text('<script src="old.js"></script>')
    (folder / "web/old.js").write_text("// old")
    return folder


@pytest.fixture
def deathroll(edge, checkout, small_site, monkeypatch, capsys):
    """Runs the command. Returns what it printed, or with `fails` its one line of error."""
    monkeypatch.setattr(package, "build", place_small_zip)
    monkeypatch.setattr(steps, "project_folder", lambda: small_site)

    def run(*words, fails=False):
        capsys.readouterr()
        status = main(words)
        out, err = capsys.readouterr()
        assert (status, len(err.splitlines())) == ((1, 1) if fails else (0, 0)), out + err
        return err if fails else out

    return run


@pytest.fixture
def chalice(aws, checkout):
    """Runs a `chalice` command in the checkout, and returns what it printed."""

    def run(*words, fails=False):
        with pytest.MonkeyPatch.context() as process, patch.dict(os.environ):
            process.chdir(checkout)
            process.setattr(sys, "dont_write_bytecode", sys.dont_write_bytecode)
            # app.py must run again, as in a new process, and a Blueprint can be registered only once.
            process.setattr(chalicelib, "routes", chalicelib.routes)
            for name in [name for name in sys.modules if name == "app" or name.startswith("chalicelib.routes")]:
                process.delitem(sys.modules, name)
            result = CliRunner().invoke(cli, words, obj={}, catch_exceptions=False)
        assert result.exit_code == fails, result.output
        assert not fails or len(result.output.splitlines()) == 1
        return result.output

    return run

"""The project as `pip install` leaves it, used from a folder that is not the checkout."""

import subprocess
import sys
import sysconfig
import venv
import zipfile

import pytest

from tests.support.client import ROOT, Client, serving, shell


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    """The bin/ of a new environment with the wheel in it. It borrows the dependencies, to stay off the network."""
    home = tmp_path_factory.mktemp("venv")
    venv.create(home, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", home / "bin/python"]
    subprocess.run([*pip, "install", "--quiet", "--no-deps", "--no-index", wheel], check=True)
    (next(home.glob("lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return home / "bin"


def test_the_wheel_holds_the_product_and_nothing_else(wheel):
    with zipfile.ZipFile(wheel) as files:
        names = files.namelist()
    assert {name.partition("/")[0] for name in names if ".dist-info/" not in name} == {"chalicelib", "deathroll"}
    assert not [name for name in names if "__pycache__" in name or "/.chalice/deploy" in name]


def test_it_serves_the_page_and_plays(installed, tmp_path):
    with serving("data", command=[installed / "deathroll"], cwd=tmp_path, PYTHONPATH="") as server:
        client = Client(server.url)
        assert b"<title>Deathroll" in client.send("GET", "/").body
        assert (
            client.send("GET", "/art/preview.jpg").status == client.send("GET", "/fake-discord/style.css").status == 200
        )
        client.sign_in("Ann")
        assert client.move(client.sit(), "cash-out")["score"] == 100
    assert (tmp_path / "data/tavern.sqlite3").exists()


def test_run_in_a_checkout_it_knows_where_chalice_keeps_its_record(installed):
    command = [installed / "python", "-I", "-c", "from deathroll import files; print(files.checkout())"]
    assert subprocess.check_output(command, cwd=ROOT, text=True).strip() == str(ROOT.resolve())


def test_it_has_all_that_a_deploy_needs(installed, tmp_path):
    script = """
import sys, chalicelib
from deathroll.deploy import package, stack
from deathroll.files import checkout, project_folder
assert checkout() is None and "AWS::CloudFront::Distribution" in stack.template()
assert str(project_folder()).startswith(sys.prefix) and chalicelib.__file__.startswith(sys.prefix)
with package.scratch_project() as project:
    print(*(file.relative_to(project).as_posix() for file in project.rglob("*")))
"""
    command = [installed / "python", "-c", script]
    names = subprocess.check_output(command, cwd=tmp_path, env=shell(PYTHONPATH=""), text=True).split()
    assert {"app.py", "requirements.txt", ".chalice/policy.json", "chalicelib/db/dynamodb.py"} <= set(names)

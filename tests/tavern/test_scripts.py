"""scripts/setup.sh, in a folder of its own and with stand-ins for the programs that would install something."""

import subprocess
import sys

import pytest

from tests.tavern.client import ROOT


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "my clone").mkdir()
    (tmp_path / "my clone/pyproject.toml").touch()
    return tmp_path / "my clone"


def program(file, body):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f"#!/bin/sh\n{body}\n")
    file.chmod(0o700)


def run(folder, line, **settings):
    script = f'. "$0"; apt_install() {{ echo "apt $*"; }}; {line}'
    command = ["sh", "-euc", script, ROOT / "scripts/setup.sh"]
    return subprocess.check_output(command, cwd=folder, env={"PATH": "/usr/bin:/bin", **settings}, text=True).strip()


def test_the_python_that_is_named_may_have_a_space_in_its_path(folder):
    (python := folder / "my python").symlink_to(sys.executable)
    assert run(folder, "find_python", PYTHON=str(python)) == str(python)


def test_a_venv_that_was_made_by_hand_is_not_emptied(folder):
    for name in ("python", "pip", "mine"):
        program(folder / ".venv/bin" / name, "")
    run(folder, "install_project play")
    assert (folder / ".venv/bin/mine").exists()


@pytest.mark.parametrize(("status", "installed"), [(0, ""), (127, "apt libatomic1")])
def test_playwright_gets_its_library_if_it_does_not_start(folder, status, installed):
    program(folder / ".venv/bin/playwright", f"exit {status}")
    assert run(folder, "install_browser", DEATHROLL_BROWSER="chromium") == installed

"""scripts/setup.sh, in a folder of its own and with fakes of the programs that would install something."""

import os
import signal
import subprocess
import sys

import pytest

from tests.support.client import ROOT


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


def test_ctrl_c_during_the_install_says_how_to_go_on_without_a_traceback(folder):
    os.mkfifo(folder / "began")
    slow = f'exec {sys.executable} -c \'import time; open("began", "w").close(); time.sleep(60)\''
    program(folder / ".venv/bin/python", f'[ "$1" = -c ] || {slow}')
    program(folder / ".venv/bin/pip", "")
    with subprocess.Popen(
        ["sh", "-euc", '. "$0"; install_project play', ROOT / "scripts/setup.sh"],
        cwd=folder,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509 (CI may ignore the signal)
    ) as install:
        (folder / "began").read_text()
        os.killpg(install.pid, signal.SIGINT)
        _, *said = install.stderr.read().splitlines()
    assert (install.returncode, said) == (130, ["", "Stopped. Run the same command again to finish setting up."])
    assert not (folder / ".venv/.installed-play").exists()


@pytest.mark.parametrize(("purpose", "reason"), [("play", "pip could not"), ("dev", "Cannot install the project")])
def test_a_failed_install_shows_why(folder, purpose, reason):
    program(folder / ".venv/bin/python", '[ "$1" = -c ] || { echo No space left; exit 1; }')
    program(folder / ".venv/bin/pip", "")
    assert f"No space left\ndeathroll: {reason}" in run(folder, f"(install_project {purpose}) 2>&1 || true")
    assert not (folder / f".venv/.installed-{purpose}").exists()

"""The README does what it says."""

import ast
import re
import shlex
import subprocess

import pytest

from tavern.cli import make_parser
from tavern.local.server import LocalTavern
from tests.tavern.client import PATIENCE, ROOT, shell

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def shell_blocks(page):
    return re.findall(r"^```sh\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def test_the_curl_session_plays_a_duel_and_cashes_out():
    (session,) = (block for block in shell_blocks(ROOT / "README.md") if "curl" in block)
    with LocalTavern(data=None) as tavern:
        script = session.replace("http://127.0.0.1:8000", tavern.url)
        output = subprocess.check_output(["sh", "-ec", script], env=shell(no_proxy="*"), text=True, timeout=PATIENCE)
    allowed, *_, duels, score, fair = map(ast.literal_eval, output.splitlines())
    assert allowed == ["roll"]
    assert score == {"player": 140, "grix": 60}[duels[0]["winner"]]
    assert len(fair["key"]) == 64


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_s_commands_parse_and_its_links_lead_somewhere(page):
    for block in shell_blocks(page):
        for command in re.findall(r"^deathroll (.*)", block.replace("\\\n", " "), re.MULTILINE):
            assert make_parser().parse_args(shlex.split(command, comments=True)).run
    links = re.findall(r"(?:\]\(|src=\")(?!https?:)([^)\"#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"](docs/{page.name})" not in readme] == []

import json
import shutil
from contextlib import closing
from datetime import datetime

import pytest

from chalicelib.store.item import FORMAT
from tavern.local.folder import DataFolder
from tests.formats import FORMAT_1
from tests.support.clock import Clock
from tests.support.player import Player
from tests.support.site import Site

FOLDERS = sorted(FORMAT_1.parent.glob("format-*"))


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
def old(request, tmp_path, fake_discord):
    """Today's app on a copy of an old folder, with the old tokens and replies."""
    folder = shutil.copytree(request.param, tmp_path / "data")
    told = json.loads((folder / "replies.json").read_text())
    with closing(DataFolder(folder)) as data:
        secret = data.secret
    site = Site(fake_discord, folder=folder, secret=secret, clock=Clock(datetime.fromisoformat(told["now"])), seed=1)
    site.people = {name: Player(site, token) for name, token in told["tokens"].items()}
    site.replies = told["replies"]
    yield site
    site.dynamo.close()


def as_far_as(then, now):
    """`now`, less the fields that were added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {name: as_far_as(then[name], value) for name, value in now.items() if name in then}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(as_far_as, then, now))
    return now


def test_the_present_format_has_a_folder():
    assert f"format-{FORMAT}" in [folder.name for folder in FOLDERS]


def test_everything_reads_as_it_did(old):
    for name, path, then in old.replies:
        assert as_far_as(then, old.people.get(name, old).get(path).ok()) == then, (name, path)


def test_play_goes_on(old):
    visitor = old.people["visitor"]
    assert visitor.post(f"/runs/{visitor.me()['open_run']}/roll").ok()["version"] == 2
    (path,) = (path for name, path, _ in old.replies if name == "deuces")
    table = old.people["deuces"].post(f"{path}/leave").ok()
    assert table["bank"] + sum(seat["chips"] for seat in table["seats"]) == 300
    old.clock.advance(minutes=30)
    old.sweep()
    assert old.board() == [(1, "Ann", 120), (2, None, 50)]


def test_accounts_and_bans_are_found_again(old):
    assert old.account("Ann").me() == old.people["Ann"].me()
    banned = old.account("Banned")
    assert banned.me()["daily"]["played"] is True
    banned.score("endless", 100)
    assert banned.get("/boards/all-time/me").ok()["listed"] is False

"""`deathroll moderate` on a data folder, with its server running and without."""

import json
import unicodedata

import pytest

from tavern.cli import main
from tavern.local.server import LocalTavern
from tests.support.player import discord_user
from tests.support.site import Site
from tests.tavern.client import Client


@pytest.fixture
def tavern(tmp_path, clock):
    with LocalTavern(tmp_path, clock=clock) as tavern:
        yield tavern


@pytest.fixture
def moderate(tmp_path, capsys):
    def run(*words, status=0):
        assert main(["moderate", *words, "--data", str(tmp_path)]) == status
        output = capsys.readouterr()
        return output.err if status else output.out

    return run


def regular(tavern, name):
    client = Client(tavern.url)
    client.sign_in(name)
    for mode in ("daily", "endless"):
        client.move(client.sit(mode), "cash-out")
    return client


def names(client, board="daily"):
    return [row["name"] for row in client.get(f"/boards/{board}")["entries"]]


def test_find_lists_ids_and_scores_by_part_of_a_name(tavern, moderate):
    player = regular(tavern, "Ann Bonny").get("/me")["player"]["id"]
    regular(tavern, "Bob")
    first, *scores = moderate("find", "BONN").splitlines()
    assert first == f"{player}  'Ann Bonny'"
    assert sorted(map(str.split, scores)) == [["2027-01-04", "100"], ["2027-W01", "100"], ["all-time", "100"]]
    assert moderate("find", player).startswith(first)


def test_a_stranger_s_name_cannot_drive_the_terminal(tavern, moderate):
    player = regular(tavern, "x\x1b[2J\x9b\u202e\r\nfake\x07é").get("/me")["player"]["id"]
    for output in (moderate("find", "fake"), moderate("hide", player)):
        assert output.splitlines()[0].endswith(r"'x\x1b[2J\x9b\u202e\r\nfake\x07é'")
        assert not [sign for sign in output.replace("\n", "") if unicodedata.category(sign).startswith("C")]


def test_hide_and_unhide(tavern, moderate):
    ann = regular(tavern, "Ann")
    moderate("hide", "ann")
    assert names(ann) == [None]
    assert "hidden  'Ann'" in moderate("find", "Ann")
    moderate("unhide", "Ann")
    assert names(ann) == ["Ann"]


@pytest.mark.parametrize(
    ("typed", "board"),
    [
        ("daily", "daily"),
        ("2027-01-04", "daily"),
        ("Weekly", "weekly"),
        ("2027-w1", "weekly"),
        ("all_time", "all-time"),
    ],
)
def test_a_score_is_removed_from_just_the_board_named(tavern, moderate, typed, board):
    ann = regular(tavern, "Ann")
    assert "Removed the score 100" in moderate("remove-score", "Ann", typed)
    assert [name for name in ("daily", "weekly", "all-time") if not names(ann, name)] == [board]
    assert "has no score" in moderate("remove-score", "Ann", typed, status=1)


def test_a_ban_outlasts_the_account(tavern, moderate, clock):
    ann = regular(tavern, "Ann")
    moderate("ban", "Ann")
    assert names(ann) == []
    assert ann.send("DELETE", "/api/me").status == 204
    clock.advance(days=30)
    tavern.tick()
    ann = regular(tavern, "Ann")
    assert names(ann) == []
    moderate("unban", "Ann")
    assert names(ann) == ["Ann"]


def test_only_a_whole_name_of_one_account_is_acted_on(tavern, moderate):
    ann = regular(tavern, "Ann")
    regular(tavern, "Annabel")
    assert "not the whole name of one account" in moderate("ban", "Anna", status=1)
    assert "No account" in moderate("ban", "Zed", status=1)
    assert "is not a board" in moderate("remove-score", "Ann", "2027-02-30", status=1)
    moderate("ban", "Ann")
    assert names(ann) == ["Annabel"]


def test_the_back_door_needs_the_key_from_the_folder(tavern, tmp_path):
    ann = regular(tavern, "Ann")
    for headers in ({}, {"Authorization": "a guess"}):
        assert ann.send("POST", "/back-door", json.dumps(["ban", "Ann"]), **headers).status == 404
    assert names(ann) == ["Ann"]
    assert (tmp_path / "server.json").stat().st_mode & 0o777 == 0o600


def test_it_works_with_no_server_and_by_discord_id(tmp_path, moderate, fake_discord):
    def opened():
        site = Site(fake_discord, folder=tmp_path)
        secret = site.dynamo.folder.secret
        site.dynamo.close()
        return Site(fake_discord, folder=tmp_path, secret=secret)

    site, discord_id = opened(), discord_user("Ann")["id"]
    ann = site.account("Ann")
    ann.score("endless", 100)
    site.dynamo.close()
    assert "Banned" in moderate("ban", discord_id)

    ann.site = site = opened()
    assert site.board("all-time") == []
    ann.request("DELETE", "/me").ok()
    site.dynamo.close()
    moderate("unban", discord_id)

    site = opened()
    site.account("Ann").score("endless", 100)
    assert site.board("all-time") == [(1, "Ann", 100)]
    site.dynamo.close()


def test_a_mistyped_folder_is_not_created(tmp_path, moderate):
    assert "holds no tavern" in moderate("find", "Ann", status=1)
    assert list(tmp_path.iterdir()) == []

"""Two guilds' ledgers as version 1.1 (caa71c2) wrote and showed them.

Each has two Sams, part payments, and somebody who left, was removed and was deleted. In one, more than twelve people
are not even. In the other a game with a guest is on.
"""

import csv
import shutil
from operator import itemgetter

import pytest

from chalicelib.db.ledgers import WinsItem
from chalicelib.services.guilds import labels
from chalicelib.services.ledger import posting
from tests.formats import FORMAT_1
from tests.formats.test_formats import as_far_as, opened
from tests.support.player import Player


@pytest.fixture
def old(request, tmp_path, fake_discord):
    copy = shutil.copytree(FORMAT_1.with_name("released-ledger"), tmp_path / "data")
    with opened(copy, getattr(request, "param", "sqlite"), fake_discord) as (site, told):
        site.guilds = [(Player(site, guild["token"]), guild["path"], guild["ledger"]) for guild in told["guilds"]]
        site.told = told
        yield site


def assert_as_shown(now, then):
    """Equal totals and equal pairs may come in another order."""
    for ledger in (now, then):
        ledger["totals"].sort(key=itemgetter("gold", "tag"))
        ledger["pairs"].sort(key=itemgetter("ahead", "behind"))
    assert as_far_as(then, now) == then


@pytest.mark.parametrize(("old", "guild"), [("sqlite", 1), ("dynamodb", 0)], indirect=["old"])
def test_it_opens_with_the_same_names_balances_pairs_and_settling_up(old, guild):
    officer, path, then = old.guilds[guild]
    now = officer.get(f"{path}/ledger").ok()
    assert_as_shown(now, then)
    assert sorted(total["status"] for total in now["totals"] if not total["member"]) == ["deleted", "left", "removed"]
    assert old.context.store.query(WinsItem, f"GUILD#{path[-20:]}", limit=1) == []
    rows, released = officer.get(f"{path}/ledger.csv").text, old.told["guilds"][guild]["csv"].replace("'Sam", "Sam")
    assert [row[:7] for row in csv.reader(rows.splitlines())] == list(csv.reader(released.splitlines()))


def test_its_list_then_stays_put_and_its_old_entries_can_be_found_and_undone(old):
    officer, path, then = old.guilds[1]
    first, *others = then["debts"]
    paid = officer.post(f"{path}/ledger/payments", {"from": first["from"], "to": first["to"], "gold": 1}).ok()
    assert paid["debts"] == [first | {"gold": first["gold"] - 1}, *others]
    payment, carried, *older = officer.get(f"{path}/ledger/entries?member={first['from']}&limit=99").ok()["entries"]
    assert (payment["entry"] - 1, carried["kind"], carried["yours_to_void"]) == (carried["entry"], "settle", False)
    for entry in (payment, *older):
        ledger = officer.post(f"{path}/ledger/voids", {"entry": entry["entry"]}).ok()
    assert [(total["gold"], total["balance"]) for total in ledger["totals"] if total["tag"] == first["from"]] == [
        (0, 0)
    ]


def test_a_game_that_ends_before_anybody_looks_comes_on_top_of_the_list(old):
    officer, path, then = old.guilds[0]
    old.clock.advance(hours=1)
    old.sweep()
    game, carried = officer.get(f"{path}/ledger/entries?limit=2").ok()["entries"]
    assert ([line["gold"] for line in game["lines"]], carried["lines"]) == (
        [7],
        as_far_as(carried["lines"], then["debts"]),
    )
    undone = officer.post(f"{path}/ledger/voids", {"entry": game["entry"]}).ok()
    assert sorted(undone["debts"], key=str) == sorted(then["debts"], key=str)


def test_a_long_one_is_carried_over_by_several_requests(old, monkeypatch):
    monkeypatch.setattr(posting, "SECONDS_IN_A_REQUEST", 0)
    monkeypatch.setattr(labels, "LABELS_IN_A_WRITE", 1)
    officer, path, then = old.guilds[1]
    replies = [officer.get(f"{path}/ledger") for _ in range(12)]
    assert (replies[0].refusal, "brought up to date" in replies[0].json["detail"]) == ((503, "catching_up"), True)
    assert_as_shown(replies[-1].ok(), then)

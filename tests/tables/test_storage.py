import json
import random
from pathlib import Path

import pytest

from chalicelib.play.tables import seating
from chalicelib.play.tables.sitting import Sitting
from chalicelib.store.ledger import Ledger
from chalicelib.store.tables import TableItem
from tests.support.site import TABLE
from tests.tables.party import LOSE, WIN, Party, column, kinds

# Two tables as the first release stored them. Never regenerate it: later versions must go on reading it.
STORED = json.loads(Path(__file__).with_name("stored.json").read_text(encoding="utf-8"))


def put(api, item, **changes):
    api.house.table.client.put_item(TableName=TABLE, Item=item | changes)
    return f"/tables/{item['pk']['S'].removeprefix('TABLE#')}"


def test_tables_stored_by_the_first_release_are_read_and_played_on(api):
    paths = [put(api, item) for item in STORED]
    deuces, deathroll = (api.get(f"{path}?since=0").ok() for path in paths)
    assert (column(deuces, "chips"), deuces["bank"], deuces["rules"]["preset"]) == ([90, 95, 100], 15, "party")
    assert (column(deuces, "cards")[2], kinds(deuces).count("throw")) == (["queue", "slang_card"], 6)
    assert (deathroll["deathroll"]["showing"], deathroll["turn"], kinds(deathroll)) == (40, 1, ["duel", "throw"])
    api.clock.advance(hours=1)
    assert [api.get(path).ok()["status"] for path in paths] == ["ended", "ended"]


@pytest.mark.parametrize("frame", ["2r1.1", "0r5"])
def test_a_reel_that_no_longer_replays_costs_only_the_events(api, frame):
    path = put(api, STORED[0], reel={"S": " ".join(["0g1.1.6.1", *[frame] * 30])})
    table = api.get(f"{path}?since=0").ok()
    assert (table["events"], table["bank"]) == ([], 15)
    api.clock.advance(seconds=45)
    assert api.get(path).ok()["version"] > table["version"]


def test_a_poll_is_one_read_and_a_move_is_one_read_and_one_write(api):
    party = Party(api, 6)
    assert api.operations(lambda: party.look(party.host, since=5)) == ["GetItem"]
    party.start()
    version = party.round(WIN, LOSE)["version"]
    assert api.operations(lambda: party.look(party.host, since=version)) == ["GetItem"]
    assert api.operations(lambda: party.do(party.host, "roll")) == ["BatchGetItem", "PutItem"]


def test_a_watcher_who_is_far_behind_is_told_only_the_last_moves(api):
    party = Party(api)
    party.start()
    for _ in range(20):
        table = party.round(WIN, WIN)
    assert [event["version"] for event in party.look(since=0)["events"] if event["kind"] == "throw"] == [
        *range(table["version"] - 23, table["version"] + 1)
    ]


def size(item):
    """As DynamoDB counts it, with numbers at their length in digits, which is more."""
    return sum(len(f"{name}{value}".encode()) for name, typed in item.serialize().items() for value in typed.values())


@pytest.mark.parametrize("people", [1, 6, 12])
def test_the_longest_game_with_the_longest_names_stays_within_one_4_kb_read(api, people):
    chance, ledger = random.Random(people), Ledger(api.house.table, api.clock())
    item = TableItem.key("0" * 20).new(game="deuces", wager=1, stack=100_000, turn_seconds=30, revision="r" * 12)
    item.marks, item.unseated = "123456 " * 6, [("0" * 20, 10_000)] * 4
    sitting = Sitting(item, api.clock(), lambda sides: chance.randint(1, sides))
    sitting.rules = sitting.rules._replace(soft_deuces=True)
    for seat in range(12):
        seating.seat_person(sitting, f"{seat:020}", "🎲" * 24) if seat < people else seating.seat_bot(sitting)
    sitting.start()
    sizes = []
    while sitting.status == "playing":
        sitting.save(ledger)
        sizes.append(size(item))
        sitting = Sitting(item, api.clock(), sitting.die)
        seat = sitting.seats[sitting.match.awaited]
        seat.last_move, seat.last_version = "decline-stop", item.version
        sitting.play(sitting.match.awaited, sitting.match.absent_move)
        sitting.carry_on()
    assert item.version > 1000
    assert max(sizes) < 4096

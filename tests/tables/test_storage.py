import random

import pytest

from chalicelib.play.tables import seating
from chalicelib.play.tables.sitting import Sitting
from chalicelib.store.ledger import Ledger
from chalicelib.store.tables import TableItem
from tests.support.site import TABLE
from tests.tables.party import LOSE, WIN, Party, kinds


@pytest.mark.parametrize("frame", ["2r1.1", "0r5"], ids=["out of turn", "a die short"])
def test_a_reel_that_no_longer_replays_costs_only_the_events(api, frame):
    party = Party(api, 3)
    party.start()
    party.round(WIN, LOSE)
    (item,) = (item for item in api.dynamo.items() if item["sk"]["S"] == "TABLE")
    item["reel"] = {"S": " ".join(["0g1.1.6.1", *[frame] * 30])}
    api.house.table.client.put_item(TableName=TABLE, Item=item)
    assert (party.look(since=0)["events"], party.look()["bank"]) == ([], 5)
    party.roll(*WIN)
    assert kinds(party.roll(*LOSE)) == ["throw", "round", "pay"]


def test_the_reels_notation_is_part_of_the_stored_format(api):
    party = Party(api, 3)
    party.start()
    party.round(WIN, LOSE)
    party.do(party.host, "offer-stop")
    party.run_out_the_clock()
    party.do(party.host, "remove", seat=2)
    assert '"0g1.1.6.1 0r5.6 1r1.2 0o 1nC 2lH"' in api.stored()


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

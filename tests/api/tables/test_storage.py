import json
import random
from dataclasses import replace

import pytest

from chalicelib.db.tables import TableItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.services.tables import seating
from chalicelib.services.tables.table import Table
from tests.api.tables.party import LOSE, SNAKE_EYES, WIN, Party, column, kinds, load_dice, stored_table


@pytest.mark.parametrize("frame", ["2r1.1", "0r5"], ids=["out of turn", "a die short"])
def test_a_log_that_does_not_replay_costs_only_the_events(api, party, frame):
    party.round(WIN, LOSE)
    item = stored_table(api)
    item["reel"] = {"S": " ".join(["0g1.1.6.1", *[frame] * 30])}
    api.dynamo.put([item])
    assert (party.look(since=0)["events"], party.look()["bank"]) == ([], 5)
    party.roll(*WIN)
    assert kinds(party.roll(*LOSE)) == ["throw", "round", "pay"]


def test_the_logs_notation_is_part_of_the_stored_format(api, party):
    party.round(WIN, LOSE)
    party.do(party.host, "offer-stop")
    party.run_out_the_clock()
    party.do(party.host, "remove", seat=1)
    party.roll(*WIN, *LOSE)
    assert '"0g1.1.6.1 0r5.6 1r1.2 0o 1nC - 0r5.6 1rH1.2"' in api.stored()


def test_a_duel_and_its_seats_are_stored_as_releases_stored_them_and_an_older_tally_is_taken_up(api):
    party = Party(api, game="deathroll", wager=50, start=9)
    party.finish()
    party.do(party.host, "rematch")
    item = stored_table(api)
    seats = json.loads(item["seats"]["S"])
    assert item["match"]["S"] == "[[50,[1,0],0,[2,1],2,1,9],[]]"
    assert seats[0][5:] == [0, False, True, False, False, "", "", 50, 1, False]
    item["seats"] = {"S": json.dumps([seat[:8] for seat in seats])}  # As format 1 had them, with no countdown.
    api.dynamo.put([{name: value for name, value in item.items() if not name.startswith("clock")}])
    assert (column(party.look(), "chips"), column(party.look(), "wants_rematch")) == ([50, -50], [False, False])
    assert party.do(party.people[1], "rematch")["status"] == "ended"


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
    assert (party.look(since=0)["events_cut"], party.look(since=table["version"] - 24)["events_cut"]) == (True, False)


def test_a_long_run_of_bots_is_cut_to_48_kb_and_keeps_the_players_own_move_and_the_latest(api):
    party = Party(api, 1, bots=11, rules={"preset": "party"})
    assert not party.start()["events_cut"]
    party.do(party.host, "rename", name="🎲" * 24)
    version = party.look()["version"]
    load_dice(api, *SNAKE_EYES, *WIN)
    reply = party.send(party.host, "roll")
    table, first = reply.json, reply.json["events"][0]
    assert (table["events_cut"], first["seat"], first["dice"]) == (True, 0, [1, 1])
    assert table["events"][-1]["version"] == table["version"]
    assert [event["deuces"] for event in table["events"] if "deuces" in event][-1] == table["deuces"]
    for each in (reply, api.get(f"{party.path}?since=0"), party.send(party.host, "leave", version=version)):
        assert 40_000 < len(each.text.encode()) <= 48_000
    refused = party.send(api.visitor(), "roll", version=0).json["table"]
    assert (refused["events"], refused["events_cut"]) == ([], True)


def size(item):
    """As DynamoDB counts it, with numbers at their length in digits, which is more."""
    return sum(len(f"{name}{value}".encode()) for name, typed in item.serialize().items() for value in typed.values())


@pytest.mark.parametrize("people", [1, 6, 12])
def test_the_longest_game_with_the_longest_names_stays_within_one_4_kb_read(api, people):
    chance, uow = random.Random(people), UnitOfWork(api.context.store, api.clock())
    item = TableItem.key("0" * 20).new(game="deuces", wager=1, stack=100_000, turn_seconds=30, revision="r" * 12)
    item.marks, item.unseated = "123456 " * 6, [("0" * 20, 10_000)] * 4
    item.indexed_until = api.clock()
    context = replace(api.context, entropy=lambda size: chance.randrange(720720).to_bytes(size))
    table = Table(context, item, api.clock())
    item.rules = table.game.with_rules(table.terms, {"soft_deuces": True}).rules
    for seat in range(12):
        seating.seat_person(table, f"{seat:020}", "🎲" * 24) if seat < people else seating.seat_bot(table)
    table.start()
    sizes = []
    while table.status == "playing":
        table.save(uow, until=api.clock())
        sizes.append(size(item))
        table = Table(context, item, api.clock())
        (place,) = table.awaited
        seat = table.seats[place]
        seat.last_move, seat.last_version = "decline-stop", item.version
        table.play(place, table.game.unattended(table.match, place, removed=False))
        table.carry_on()
    assert item.version > 1000
    assert max(sizes) < 4096

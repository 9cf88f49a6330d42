"""Whose seat is whose: bots, removals, repeats on one device, and the host's minute."""

from tests.api.tables.party import WIN, Party, column


def test_grix_sits_at_deathroll_and_eleven_different_regulars_at_deuces(api):
    assert column(Party(api, people=1, game="deathroll", bots=1).look(), "name")[1] == "Grix"
    names = column(Party(api, people=1, bots=11).look(), "name")
    assert len(set(names) - {"Grix"}) == 12


def test_a_removal_at_a_stale_version_cannot_hit_whoever_moved_up(api):
    party = Party(api, people=3)
    version = party.look()["version"]
    party.do(party.people[1], "leave")
    assert party.send(party.host, "remove", seat=1, version=version).refusal == (409, "stale_version")
    assert len(party.look()["seats"]) == 2


def test_on_one_device_another_seats_move_is_no_repeat(api):
    party = Party(api, people=1)
    party.do(party.host, "join", name="Second")
    version = party.start()["version"]
    party.do(party.host, "roll", seat=0, version=version)
    assert party.send(party.host, "roll", seat=1, version=version).refusal == (409, "stale_version")


def test_a_new_host_has_a_minute_and_a_guests_leaving_gives_the_old_one_none(api):
    party = Party(api, people=5)
    api.clock.advance(seconds=60)
    party.do(party.people[4], "leave")
    assert "start" in party.look(party.people[2])["allowed"]
    party.do(party.host, "leave")
    assert "start" not in party.look(party.people[2])["allowed"]


def test_a_duellists_leaving_starts_a_new_countdown(api, party):
    before = party.roll(*WIN)["clock"]["ends_at"]
    api.clock.advance(seconds=20)
    assert party.do(party.host, "leave")["clock"]["ends_at"] > before


def test_a_rematch_does_not_wait_for_somebody_who_has_left(api):
    party = Party(api, people=3)
    party.finish()
    party.do(party.host, "rematch")
    assert party.send(party.host, "rematch").json["detail"] == "You have asked for a rematch already."
    assert party.send(party.host, "roll").json["detail"] == "This game has ended."
    party.do(party.people[1], "rematch")
    assert party.do(party.people[2], "leave")["status"] == "waiting"


def test_the_host_is_called_what_they_typed_or_else_by_their_accounts_name(api):
    ann = api.account("Ann")
    made = [ann.post("/tables", {"game": "deuces", **typed}).ok() for typed in ({"name": "Boss"}, {})]
    assert [column(table, "name") for table in made] == [["Boss"], ["Ann"]]

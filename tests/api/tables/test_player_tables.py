"""The way back to a table, and what deleting a player does to it."""

from tests.api.tables.party import WIN, Party, column, load_dice


def listed(who):
    return [(table["id"], table["status"], table["others"]) for table in who.get("/tables").ok()["tables"]]


def lost(who):
    return [table["id"] for table in who.get("/tables").ok()["lost_by_absence"]]


def drop_the_index(api):
    """Leaves the tables as format 1 stored them."""
    format_1 = [item for item in api.dynamo.items() if not item["sk"]["S"].startswith("TABLE#")]
    api.dynamo.restore([{name: item[name] for name in item.keys() - {"indexed_until"}} for item in format_1])


def test_a_table_is_listed_for_as_long_as_you_hold_a_seat(api):
    party = Party(api, game="deathroll")
    assert (listed(party.host), listed(api.visitor())) == ([(party.id, "waiting", 1)], [])
    party.finish()
    party.do(party.people[1], "leave")
    assert (listed(party.host), listed(party.people[1])) == ([(party.id, "ended", 1)], [])
    api.clock.advance(hours=24)
    assert listed(party.host) == []


def test_a_game_that_everybody_left_is_idle_and_so_is_a_lobby_after_two_hours(api):
    game, lobby = Party(api, game="deathroll"), Party(api)
    game.start()

    def idle_after(minutes):
        api.clock.advance(minutes=minutes)
        return [party.host.get("/tables").ok()["tables"][0]["idle"] for party in (game, lobby)]

    assert [idle_after(minutes) for minutes in (5, 5, 110)] == [[False, False], [True, False], [True, True]]


def test_a_seat_lost_by_absence_is_listed_apart_until_the_player_sits_down_again(api):
    party = Party(api)
    absent = party.people[1]
    party.start()
    while (table := party.look())["status"] == "playing":
        if table["turn"] == 0:
            party.roll(*WIN)
        else:
            load_dice(api, *WIN)
            party.run_out_the_clock()
    party.do(party.host, "rematch")
    assert (column(party.look(), "name"), listed(absent), lost(absent)) == (["Player 1"], [], [party.id])
    assert lost(party.host) == []
    party.do(absent, "join")
    party.do(absent, "leave")
    assert lost(absent) == []


def test_the_table_that_changed_last_comes_first(api):
    old, new = Party(api), Party(api, 1)
    api.clock.advance(seconds=5)
    new.do(old.host, "join")
    api.clock.advance(seconds=5)
    old.start()
    assert [table[0] for table in listed(old.host)] == [old.id, new.id]


def test_the_way_back_lasts_as_long_as_the_table_and_follows_a_sign_in_to_other_devices(api):
    party, ann = Party(api, 1), api.browser()
    party.do(ann, "join")
    ann.sign_in("Ann")
    for _ in range(6):
        api.clock.advance(hours=23)
        api.clear_expired()
        party.do(party.host, "stay")
    assert listed(api.account("Ann")) == [(party.id, "waiting", 1)]


def test_a_deleted_player_leaves_every_table_and_their_name_goes_at_once(api):
    ann = api.visitor()
    lobby, game, barred = Party(api, 1), Party(api, 1, game="deathroll"), Party(api, 1)
    for party in (lobby, game, barred):
        party.do(ann, "join", name="Annabel")
    game.start()
    barred.do(barred.host, "remove", seat=1)
    ann.request("DELETE", "/me").ok()
    assert "Annabel" not in api.stored()
    assert column(lobby.look(), "name") == ["Player 1"]
    assert (column(game.look(), "name"), column(game.look(), "place")) == (["Player 1", "Somebody"], [1, 2])


def test_a_name_that_deleting_could_not_find_goes_at_the_tables_next_write(api):
    party = Party(api, 1)
    ann = api.visitor()
    ann.sit()
    party.do(ann, "join", name="Annabel")
    drop_the_index(api)
    ann.request("DELETE", "/me").ok()
    party.do(party.host, "stay")
    assert "Annabel" not in api.stored()
    assert listed(party.host) == [(party.id, "waiting", 1)]


def test_signing_in_at_a_table_of_format_1_keeps_the_name_of_whoever_plays_on(api):
    party, ann, bob = Party(api, 1), api.browser(), api.browser()
    party.do(ann, "join", name="Annabel")
    party.do(bob, "join", name="Robert")
    drop_the_index(api)
    ann.sign_in("Ann")
    bob.sign_in("Bob")
    assert column(party.do(party.host, "stay"), "name") == ["Player 1", "Annabel", "Robert"]
    party.do(ann, "rename", name="Annie")
    bob.request("DELETE", "/me").ok()
    for _ in range(2):
        api.clock.advance(hours=13)
        party.do(party.host, "stay")
    assert column(party.look(), "name") == ["Player 1", "Annie", "Somebody"]

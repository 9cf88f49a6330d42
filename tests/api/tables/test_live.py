"""The sockets, through app.py's own handlers."""

import json

import pytest

from chalicelib.engine.deathroll.crowd import MAX_SEATS
from chalicelib.routes.live import PINGS_A_MINUTE
from tests.api.tables.party import LOSE, SNAKE_EYES, WIN, Party, column, kinds, load_dice, stored_table
from tests.faults import wire


@pytest.fixture
def party(api):
    return Party(api, 3)


def watchers(api):
    return len(json.loads(stored_table(api)["watchers"]["S"]))


@pytest.mark.parametrize("game", ["deuces", "deathroll"])
def test_each_caller_is_sent_just_what_a_look_would_give_them(api, game):
    party = Party(api, 2, game)
    callers = [*party.people, api.visitor(), None]
    sockets = [party.watch(who) for who in callers]
    for move in (party.start, party.roll, lambda: party.do(party.people[1], "leave")):
        since = party.look()["version"]
        for socket in sockets:
            socket.take()
        move()
        for who, socket in zip(callers, sockets, strict=True):
            assert socket.take() == [
                {**party.look(who, since=since), "since": since, "server_time": "2027-01-04T09:00:00Z"}
            ]


def test_a_move_with_watchers_is_still_one_read_and_one_write(api, party):
    sockets = [party.watch(who) for who in party.people]
    party.start()
    assert api.operations(lambda: party.do(party.host, "roll")) == ["BatchGetItem", "PutItem"]
    assert {kinds(socket.take()[-1])[0] for socket in sockets} == {"throw"}


def test_a_throw_that_was_not_stored_is_not_pushed(api, party):
    party.start()
    socket = party.watch()
    wire.on_writes(api, lambda request: wire.refusal(request, "AccessDeniedException"))
    assert (party.send(party.host, "roll").status, socket.take()) == (503, [])


def test_a_repeated_move_is_pushed_again_in_case_its_first_push_was_lost(party):
    version = party.start()["version"]
    party.do(party.host, "roll", version=version)
    socket = party.watch()
    party.do(party.host, "roll", version=version)
    assert [(message["since"], kinds(message)) for message in socket.take()] == [(version, ["throw"])]


def test_a_look_or_a_refusal_pushes_nothing_unless_a_deadline_has_passed(api, party):
    party.start()
    socket = party.watch()
    assert (party.send(api.visitor(), "roll", version=0).status, party.look(since=0)["turn"]) == (409, 0)
    assert socket.take() == []
    party.run_out_the_clock()
    party.look()
    assert [message["events"][0]["forced"] for message in socket.take()] == ["clock"]


def test_a_deleted_player_is_seen_to_leave(party):
    party.start()
    socket = party.watch(party.host)
    party.people[2].request("DELETE", "/me").ok()
    assert socket.take()[-1]["seats"][2]["name"] == "Somebody"


def test_seats_show_who_is_connected_and_onlookers_make_no_news(party):
    version, host = party.look()["version"], party.watch(party.host)
    party.watch().close()
    guest, second_tab = party.watch(party.people[1]), party.watch(party.people[1])
    guest.close()
    second_tab.close()
    told = host.take()
    assert [column(message, "connected")[1] for message in told] == [True, False]
    assert {(message["version"], len(message["events"])) for message in told} == {(version, 0)}
    assert column(party.look(), "connected") == [True, False, False]


def test_an_onlookers_socket_becomes_a_players_when_they_sit_down(api, party):
    newcomer = api.visitor()
    socket = party.watch(newcomer)
    party.do(newcomer, "join")
    seat = socket.take()[-1]["seats"][3]
    assert (seat["you"], seat["connected"]) == (True, True)


def test_an_address_holds_no_player_id_and_a_made_up_tag_is_a_stranger(api, party):
    address = party.look(party.host)["live"]
    assert party.host.me()["player"]["id"] not in address
    forged = api.sockets.connect(address[:-16] + "0" * 16)
    party.start()
    assert [(message["hosting"], message["allowed"]) for message in forged.take()] == [(False, [])]


@pytest.mark.parametrize("query", ["", "?ticket=", "?ticket=nonsense", f"?ticket={'0' * 20}", "?ticket=" + "a-" * 5000])
def test_a_bad_ticket_is_refused_and_stores_nothing(api, query):
    assert (api.sockets.connect(api.sockets.url + query), api.stored()) == (None, "")


def test_a_ping_is_answered_with_the_version(party):
    socket = party.watch()
    socket.ping()
    assert socket.take() == [{"id": party.id, "version": party.look()["version"]}]


def test_a_change_too_big_for_one_frame_is_sent_as_its_version(api):
    party = Party(api, 1, bots=11, rules={"preset": "party"})
    party.start()
    socket = party.watch()
    load_dice(api, *SNAKE_EYES, *WIN)
    version = party.do(party.host, "roll")["version"]
    assert socket.take() == [{"id": party.id, "version": version}]


def test_a_dead_socket_is_dropped_once_its_handshake_must_be_over(api, party):
    host, guest = party.watch(party.host), party.watch(party.people[1])
    guest.vanish()
    party.start()
    assert watchers(api) == 2
    api.clock.advance(seconds=10)
    party.roll(*WIN)
    assert (watchers(api), column(host.take()[-1], "connected")) == (1, [True, False, False])


def test_after_two_hours_a_socket_is_forgotten_and_ttl_clears_its_item(api, party):
    old = party.watch(party.host)
    api.clock.advance(hours=2, seconds=1)
    assert not any(column(party.look(), "connected"))
    api.clear_expired()
    assert "CONNECTION#" not in api.stored()
    party.watch(party.people[1])
    assert (watchers(api), old.take(), old.is_open) == (1, [], False)


def test_a_socket_does_not_keep_a_table_alive(api, party):
    expires_at = party.look()["expires_at"]
    api.clock.advance(hours=1)
    party.watch(party.host).close()
    assert (party.look()["expires_at"], watchers(api), "CONNECTION#" in api.stored()) == (expires_at, 0, False)


def test_onlookers_get_24_sockets_and_four_each(api):
    party, onlooker = Party(api), api.visitor()
    assert [party.watch(onlooker) is not None for _ in range(5)] == [True] * 4 + [False]
    assert [party.watch() is not None for _ in range(21)] == [True] * 20 + [False]


@pytest.mark.parametrize("playing", [False, True])
def test_those_who_left_their_seats_cannot_keep_a_player_out(big_api, playing):
    party = Party(big_api, 18, "deathroll", format="bracket")
    television, left_open = party.watch(), []
    if playing:
        party.start()
    for who in party.people[2:]:
        left_open += [party.watch(who) for _ in range(4)]
        party.do(who, "leave")
    players = [party.watch(who) for who in party.people[:2]]
    assert all(socket.is_open for socket in (television, *players))
    assert sum(socket.is_open for socket in left_open) == 23


def test_at_the_fullest_table_every_player_keeps_a_socket_and_so_does_a_newcomer(big_api):
    party, newcomer = Party(big_api, MAX_SEATS - 1, "deathroll", format="bracket"), big_api.visitor()
    onlookers = [party.watch() for _ in range(24)]
    players = [[party.watch(who) for _ in range(4)] for who in party.people]
    assert party.watch(newcomer) is None
    party.do(newcomer, "join")
    players.append([party.watch(newcomer)])
    assert all(socket.is_open for socket in (*onlookers, *(own[-1] for own in players)))
    big_api.sockets.bytes_sent.clear()
    assert all(column(party.start(), "connected"))
    assert len(big_api.sockets.bytes_sent) == len(big_api.sockets.open) == 64


def test_a_players_dead_sockets_make_way_and_the_others_hear_nothing_of_it(api, party):
    other = party.watch(party.people[1])
    for _ in range(4):
        party.watch(party.host).vanish()
    other.take()
    assert (party.watch(party.host).is_open, watchers(api), other.take()) == (True, 5, [])


def test_a_socket_that_lost_its_place_but_stayed_open_is_closed_at_its_ping(api, party):
    first, *_ = [party.watch(party.host) for _ in range(5)]
    assert not first.is_open
    api.sockets.open[first.connection] = first  # As when it was still in its handshake.
    first.ping()
    assert (first.is_open, first.take()) == (False, [])


def test_a_flood_of_pings_is_closed_without_a_read(api):
    socket = Party(api).watch()
    for _ in range(PINGS_A_MINUTE):
        socket.ping()
    assert (len(socket.take()), api.operations(socket.ping), socket.is_open) == (PINGS_A_MINUTE, [], False)


@pytest.mark.parametrize("hours", [-1, 3])
def test_after_the_clock_jumps_a_live_socket_is_still_told_and_a_dead_one_dropped(api, party, hours):
    party.watch(party.people[1]).vanish()
    live = party.watch(party.host)
    api.clock.advance(hours=hours)
    version = party.start()["version"]
    assert (live.take()[-1]["version"], watchers(api)) == (version, 1)


def test_a_move_stands_when_its_push_breaks(api, party, monkeypatch, caplog):
    party.start()
    party.watch()
    monkeypatch.setattr(api.sockets, "send", lambda _: 1 / 0)
    assert party.round(WIN, LOSE)["bank"] == 5
    assert '"event":"push_failed"' in caplog.text


def test_a_socket_that_opens_during_a_move_misses_nothing(api, party):
    party.start()
    address, opened = party.look()["live"], []
    wire.before_the_next_write(api, lambda: opened.append(api.sockets.connect(address)))
    version = party.do(party.host, "roll")["version"]
    assert [message["version"] for message in opened[0].take()] == [version]


def test_a_site_without_sockets_offers_none(api, party):
    api.serve_with(sockets=None)
    assert party.look()["live"] is None

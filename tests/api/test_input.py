"""What the API puts up with, and what it refuses."""

import pytest

from tests.support.site import ROUTES

BAD_SEED = "`seed` must be text of at most 64 of A-Z, a-z, 0-9, _ and -."


@pytest.fixture
def stake(player):
    path = f"/runs/{player.sit()['id']}/stake"
    return lambda body, **headers: player.post(path, body, headers=headers)


@pytest.mark.parametrize(
    "body",
    [
        b'{"gold": "40"}',
        b'{"gold": " 40 "}',
        b'{"gold": 40.0}',
        b'{"gold": "40.0"}',
        b'{"gold": 4e1}',
        b'{"gold": 40, "version": "0", "seed": null}',
        b'\xef\xbb\xbf{"gold": 40}\r\n',
        '{"gold": 40}'.encode("utf-16"),
    ],
)
def test_ordinary_sloppiness_is_accepted(stake, body):
    assert stake(body).ok()["gold"] == 60


@pytest.mark.parametrize("kind", ["application/x-www-form-urlencoded", "text/plain", "application/octet-stream", ""])
def test_the_content_type_does_not_matter(stake, kind):
    assert stake({"gold": 40}, **{"content-type": kind}).ok()["gold"] == 60


@pytest.mark.parametrize("body", [b"", b"{}", b" \n", b"\xef\xbb\xbf", b'{"version": null}'])
def test_a_move_without_arguments_needs_no_body(player, body):
    assert player.post(f"/runs/{player.sit()['id']}/cash-out", body).ok()["score"] == 100


@pytest.mark.parametrize("mode", ["Daily", "DAILY", " daily "])
def test_a_mode_may_be_written_in_any_case(player, mode):
    assert player.post("/runs", {"mode": mode}).ok()["mode"] == "daily"


@pytest.mark.parametrize("wager", ["10.000", "10,000", " 1.500 "])
def test_a_number_that_countries_read_differently_is_refused_with_the_cause(player, wager):
    reply = player.post("/tables", {"game": "deathroll", "wager": wager})
    assert reply.refusal == (400, "bad_request")
    assert reply.json["detail"] == f'`wager` is ambiguous: "{wager.strip()}" can be read two ways. Send digits alone.'


@pytest.mark.parametrize(
    "gold",
    [
        *("40.5", "true", "null", "NaN", "Infinity", "-Infinity", "1e400", "1e-400", "40.00000000000000000001"),
        *('"40.5"', '"NaN"', '"4_0"', '"٤٠"', '""', "[40]", "{}", "9" * 5000, "1e999999999"),
    ],
)
def test_what_is_not_a_whole_number_is_refused_by_name(stake, gold):
    reply = stake(f'{{"gold": {gold}}}'.encode())
    assert (reply.refusal, reply.json["detail"]) == ((400, "bad_request"), "`gold` must be a whole number.")


@pytest.mark.parametrize(
    ("body", "detail"),
    [
        (b"", "`gold` is missing. It must be a whole number."),
        (b'{"gold": 40, "glod": 1}', "Unknown field `glod`. This takes `gold`, `seed`, `version`."),
        (b'{"\\ud800": 1}', "Unknown field `?`. This takes `gold`, `seed`, `version`."),
        (b'{"gold": 40, "version": -1}', "`version` must be a whole number, 0 or more."),
        (b'{"gold": 40, "seed": "a b"}', BAD_SEED),
        (b'{"gold": 40, "seed": "a\\n"}', BAD_SEED),
        (b'{"gold": 40, "seed": 7}', BAD_SEED),
        (b'{"gold": 40, "seed": "%s"}' % (b"a" * 65), BAD_SEED),
        (b"gold=40", "The body is not JSON."),
        (b"\xff\xfe\xfd", "The body is not JSON."),
        (b"[" * 16_000, "The body is not JSON."),
        (b'{"gold": 1e99999999999999999999}', "The body is not JSON."),
        (b"[40]", "The body must be a JSON object"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_a_bad_body_names_its_cause(api, stake, body, detail):
    before = api.stored()
    reply = stake(body)
    assert reply.refusal == (400, "bad_request")
    assert reply.json["detail"].startswith(detail)
    assert api.stored() == before


def test_an_unknown_mode_lists_the_modes(player):
    assert player.post("/runs", {"mode": "weekly"}).json["detail"] == '`mode` must be one of "daily", "endless".'


def test_a_route_without_fields_refuses_any(player):
    reply = player.post(f"/runs/{player.sit()['id']}/stay", {"gold": 1})
    assert reply.json["detail"] == "Unknown field `gold`. This takes no fields."


def test_a_body_may_be_16_kib_and_no_more(api, stake):
    body = b'{"gold": 40}'.ljust(16 * 1024)
    assert api.operations(lambda: stake(body + b" ")) == []
    assert stake(body + b" ").refusal == (413, "too_large")
    assert stake(body).status == 200


def test_every_route_that_takes_a_body_refuses_a_big_one_first(api):
    for route in ROUTES:
        if route.method != "GET" and not route.endpoint.raw_body:
            assert api.request(route.method, route.path, b"x" * 20_000).refusal == (413, "too_large"), route.path


@pytest.mark.parametrize(
    ("path", "names"),
    [
        ("/boards/daily?day=2027-02-30", "`day`"),
        ("/boards/daily?day=04/01/2027", "`day`"),
        ("/boards/daily?day=9999-12-31", "`day`"),
        ("/boards/daily?week=2027-W01", "`week`"),
        ("/boards/weekly?day=2027-01-04", "`day`"),
        ("/boards/weekly?week=2027-W53", "`week`"),
        ("/boards/weekly?week=0001-W01", "`week`"),
        ("/boards/daily?limit=101", "`limit` must be a whole number from 1 to 100"),
        ("/boards/daily?limit=0", "`limit`"),
        ("/boards/daily?cursor=abc", "`cursor`"),
        ("/days/tomorrow", "`day`"),
    ],
)
def test_a_bad_parameter_is_named(api, path, names):
    reply = api.get(path)
    assert reply.refusal == (400, "bad_request")
    assert names in reply.json["detail"]


@pytest.mark.parametrize(
    ("path", "period"),
    [
        ("daily?day=", "2027-01-04"),
        ("Daily?day=2027-1-3&utm_source=discord", "2027-01-03"),
        ("weekly?week=2026-w53", "2026-W53"),
        ("weekly?week=2027W2", "2027-W02"),
        ("all_time", None),
    ],
)
def test_periods_as_people_type_them(api, path, period):
    assert api.get(f"/boards/{path}").ok()["period"] == period


def test_an_unknown_board_lists_the_boards(api):
    reply = api.get("/boards/monthly")
    assert reply.refusal == (404, "not_found")
    assert '"daily", "weekly", "all-time"' in reply.json["detail"]

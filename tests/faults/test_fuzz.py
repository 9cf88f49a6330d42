"""Whatever reaches a parser, the answer is a success or a 4xx problem."""

import json
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chalicelib.errors import BadRequestError
from chalicelib.routes.parsing import parse_body
from tests.support.site import ROUTES, Site

BODIES = sorted({route.endpoint.takes["body"] for route in ROUTES if "body" in route.endpoint.takes}, key=str)
FIELDS = sorted({name for shape in BODIES for name in shape.__struct_encode_fields__})

any_text = st.text(st.characters(), max_size=12)
any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | any_text | st.sampled_from(["daily", "deuces", "40"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(FIELDS) | any_text, inner, max_size=3),
    max_leaves=6,
)
near_dates = st.from_regex(r"\A[ +-]?\d{1,5}-?[Ww]?\d{0,3}(-\d{0,3})?(T00:00)?\Z")


@st.composite
def damaged(draw, text):
    at = draw(st.integers(0, len(text) - 1))
    return text[:at] + draw(st.text(max_size=3)) + text[at + draw(st.integers(0, 3)) :]


@pytest.fixture(scope="module")
def site(discord_server):
    site = Site(discord_server)
    for name in ("Ann", "Bob"):
        site.account(name).score("daily", 100)
    return site


@settings(max_examples=300)
@given(st.binary(max_size=30) | any_json.map(lambda value: json.dumps(value).encode()))
def test_bodies(raw):
    for shape in BODIES:
        try:
            assert isinstance(parse_body(raw, shape), shape)
        except BadRequestError as refusal:
            assert 0 < len(str(refusal).encode()) < 500  # noqa: PT017 (either outcome is right)


@pytest.mark.parametrize(
    "raw",
    [
        b'{"gold":' * 2_000,
        b'{"gold":' + b"[" * 400 + b"]" * 400 + b"}",
        b'{"gold": 0.' + b"9" * 16_000 + b"}",
        b"[" * 10**7,
    ],
    ids=["deep objects", "deep lists", "a long number", "ten megabytes"],
)
def test_monstrous_bodies_are_refused_before_any_read(site, raw):
    player = site.visitor()
    site.calls.clear()
    assert player.post(f"/runs/{'0' * 20}/stake", raw).status in (400, 413)
    assert site.calls == []


@given(st.data())
def test_tokens(site, data):
    token = site.visitor().token
    sent = data.draw(damaged(token))
    assert site.get("/me", headers={"Authorization": f"Bearer {sent}"}).status == (
        200 if sent.strip() == token else 401
    )
    assert site.get("/me", headers={"Cookie": f"__Host-deathroll={sent}"}).status in (200, 401)


def test_cursors(site):
    cursor = site.get("/boards/daily?limit=1").ok()["next"]

    @given(damaged(cursor).filter(cursor.__ne__))
    def refused(sent):
        assert site.get(f"/boards/daily?cursor={quote(sent)}").refusal == (400, "bad_request")

    refused()


def test_one_signed_thing_is_not_taken_for_another(site):
    browser = site.browser()
    browser.get("/auth/discord")
    cursor = site.get("/boards/daily?limit=1").ok()["next"]
    for sealed in (cursor, browser.jar["__Host-deathroll-443-state"]):
        assert site.get("/me", headers={"Authorization": f"Bearer {sealed}"}).status == 401
    assert site.get(f"/boards/daily?cursor={site.visitor().token}").status == 400


@given(near_dates | st.dates().map(str) | st.text(min_size=1, max_size=12))
def test_dates(site, text):
    sent, player = quote(text, safe=""), site.visitor()
    for path in (f"/days/{sent}", f"/boards/daily/me?day={sent}", f"/boards/weekly/me?week={sent}"):
        assert player.get(path).status in (200, 400)

"""HTTPS sites on two ports of one host, to which a browser sends the same cookies."""

from contextlib import closing

import pytest

from deathroll.server.sqlite_store import SqliteStore
from tests.support.player import Player, discord_user, query_of
from tests.support.site import SECRET, SITE_URL, Site

RELEASED = "__Host-deathroll"
ANOTHER_SECRET = b"the secret of another site on this host"


@pytest.fixture(params=[ANOTHER_SECRET, SECRET], ids=["another site", "a restored copy"])
def sites(request, fake_discord):
    with closing(SqliteStore()) as one, closing(SqliteStore()) as other:
        sites = Site(fake_discord, store=one), Site(fake_discord, store=other, secret=request.param, seed=1)
        sites[1].serve_with(site_url=f"{SITE_URL}:8443")
        yield sites


def one_browser(sites, jar):
    tabs = [Player(site) for site in sites]
    for tab in tabs:
        tab.jar = jar
    return tabs


def released_jar(site):
    return {RELEASED: site.account("Ann").post("/me/token").ok()["token"]}


def shown(tab):
    return tab.post("/session").ok()["player"]["name"]


def test_signing_in_or_out_of_one_leaves_the_other_alone(sites):
    first, second = one_browser(sites, {})
    ways_back = {first: first.callback_path(discord_user("Ann")), second: second.callback_path(discord_user("Bob"))}
    assert [query_of(tab.get(path))["sign_in"] for tab, path in ways_back.items()] == ["ok", "ok"]
    assert (shown(first), shown(second)) == ("Ann", "Bob")
    second.post("/auth/sign-out").ok()
    assert (shown(first), shown(second)) == ("Ann", None)


@pytest.mark.parametrize("sites", [ANOTHER_SECRET], indirect=True)
@pytest.mark.parametrize("home", [0, 1])
def test_a_released_cookie_signs_its_holder_in_whatever_they_did_at_the_other_port(sites, home):
    tabs = one_browser(sites, released_jar(sites[home]))
    assert (tabs[1 - home].sign_in("Bob")["sign_in"], shown(tabs[1 - home])) == ("ok", "Bob")
    assert (tabs[home].me()["player"]["name"], shown(tabs[home])) == ("Ann", "Ann")
    del tabs[home].jar[RELEASED]
    assert shown(tabs[home]) == "Ann"


@pytest.mark.parametrize("leaving", [("POST", "/auth/sign-out"), ("DELETE", "/me")])
def test_leaving_takes_a_released_cookie_out_of_the_browser(api, leaving):
    (tab,) = one_browser([api], released_jar(api))
    reply = tab.request(*leaving)
    assert f"{RELEASED}=; Max-Age=0; Path=/; HttpOnly; SameSite=Lax; Secure" in reply.cookies
    tab.jar |= released_jar(api)  # Even if it came back, the newer cookie would count.
    assert shown(tab) is None

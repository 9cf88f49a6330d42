"""Writes a data folder with every kind of item in it, and what the API said of it.

python -m tests.formats.write tests/formats/format-N
"""

import json
import sys
from datetime import date
from pathlib import Path
from unittest.mock import patch

from chalicelib.db.discord import NoticeItem
from chalicelib.db.ledgers import WinsItem
from chalicelib.engine.deathroll import scouting
from chalicelib.services.accounts import moderation
from chalicelib.services.common import allowances, contact
from chalicelib.services.common.shown_days import ShownDays
from deathroll.restoring.games import seal_again
from deathroll.server.folder import LOCK_NAME, DataFolder
from tests.api.discord.games import connect, started, wait, with_a_guild
from tests.api.guilds.club import Club
from tests.api.tables.party import LOSE, WIN, Party
from tests.support.discord import FakeDiscord
from tests.support.discord_chat import Channel
from tests.support.site import Site

GUILD_PATHS = ("", "/today", "/seasons", "/boards/season?month=2026-12", "/tables", "/ledger", "/ledger/entries")


def main(folder):
    folder.mkdir()
    with DataFolder(folder).serve() as (secret, store), FakeDiscord() as discord:
        told = play(Site(discord, secret=secret, store=store))
    (folder / LOCK_NAME).unlink()
    (folder / "replies.json").write_text(json.dumps(told, separators=(",", ":")) + "\n")


def play(site):
    club = play_guild(site)
    people, runs = play_grix(site)
    people["officer"] = club.officer
    started(Channel(site), ("Fay", "Gus"), format="high-low")
    wait(site, 4)  # So that a ping is up.
    tables = play_friends(site, people)
    leave_work_for_the_sweep(site, club)
    contact.change(site.context, "owner@example.com")
    ShownDays(site.context.store).add(date(2027, 1, 4))
    site.serve_with(shared=True)
    with patch.dict(allowances.A_DAY, {allowances.Kind.RUNS: 100}):
        site.visitor().sit()

    site.serve_with()  # Without Discord's key, as the folder will be read.
    tokens = {name: player.post("/me/token").ok()["token"] for name, player in people.items()}
    asked = [(name, path) for name in ("Ann", "Bob", "visitor", "signed out") for path in ("/me", "/me/export")]
    asked += [("Ann", f"/boards/{board}/me") for board in ("daily", "weekly", "all-time")]
    asked += [(None, f"/boards/{board}") for board in ("daily", "daily?day=2027-01-04", "weekly", "all-time")]
    asked += [(None, "/contact"), (None, "/days/2027-01-04"), *((None, f"/runs/{run['id']}") for run in runs)]
    asked += [(name, party.path) for name, party in tables.items()]
    asked += [("officer", club.path + path) for path in GUILD_PATHS] + [("officer", "/me/export")]
    replies = [[name, path, (people[name] if name else site).get(path).ok()] for name, path in asked]
    return {"now": site.clock().isoformat(), "tokens": tokens, "replies": replies}


def play_guild(site):
    """Five days before the rest, so that its season has closed by then."""
    site.clock.advance(days=-5)
    club = Club(site, ["Cat", "Dan", "Eve"])
    club.play(Cat=120, Dan=90)
    party = club.table("Cat", "Dan")
    party.do(club["Cat"], "start")
    party.do(club["Dan"], "leave")
    club.do("Cat", "ledger/payments", **{"from": club["Dan"].id, "to": club["Cat"].id, "gold": 30})
    club.write("Cat", "debts", "Cat", "Eve", gold=80, note="An opening balance").ok()
    club.write("Eve", "write-offs", "Cat", "Eve", gold=10).ok()
    club.do("Cat", "ledger/settle")
    club.do("Cat", "ledger/voids", entry=4)
    club.do("Dan", "label", label="Thrall")
    club.do("Cat", "remove", member=club["Eve"].id)
    channel = Channel(site)
    with_a_guild(channel, ["Fay"])
    channel["Cat"].press(channel["Cat"].command("daily"), "Share")
    site.clock.advance(days=5)
    return club


def play_grix(site):
    ann, bob, visitor = site.browser(), site.account("Bob"), site.visitor()
    ended = [ann.score("daily", 150), bob.move(bob.sit("daily"), "stake", gold=40)]
    ann.sign_in("Ann")
    site.clock.advance(days=1)
    site.sweep()

    loaded = ann.move(ann.move(ann.sit(), "stake", gold=10, seed="a-seed"), "roll-loaded")
    while loaded["allowed"]:
        loaded = ann.move(loaded, "roll" if "roll" in loaded["allowed"] else "cash-out")
    ended += [loaded, bob.score("endless", 5)]
    ann.score("daily", 120)
    bob.move(bob.sit("daily"), "stake", gold=50)
    bob.post("/auth/sign-out", {"everywhere": True}).ok()
    bob.sign_in("Bob")
    visitor.move(visitor.sit(), "stake", gold=60)

    banned, signed_out = site.account("Banned"), site.account("Ann")
    banned.score("daily", 100)
    moderation.set_banned(site.context, banned.me()["player"]["id"], banned=True)
    moderation.set_hidden(site.context, bob.me()["player"]["id"], hidden=True)
    banned.request("DELETE", "/me").ok()
    signed_out.post("/auth/sign-out").ok()
    return {"Ann": ann, "Bob": bob, "visitor": visitor, "signed out": signed_out}, ended


def play_friends(site, people):
    tables = {
        "deuces": Party(site, people=3, rules={"preset": "party", "second_wind": True}),
        "deathroll": Party(site, game="deathroll"),
        "waiting": Party(site, people=3, bots=2),
        "circle": Party(site, people=4, game="deathroll", format="circle", start=1000),
        "bracket": Party(site, people=5, game="deathroll", format="bracket", wager=10),
        "high-low": Party(site, people=3, game="deathroll", format="high-low", wager=2, bots=3),
    }
    tables["waiting"].do(tables["waiting"].host, "remove", seat=4)
    tables["waiting"].watch(tables["waiting"].host)
    site.get("/codes/wrong")
    for crowd in (tables["circle"], tables["bracket"]):
        crowd.do(crowd.host, "start")
        for _ in range(9):
            crowd.roll()
    high_low = tables["high-low"]
    high_low.roll_all()
    high_low.rematch()
    high_low.do(high_low.people[2], "roll")
    high_low.do(people["Ann"], "wait", seed="late")
    tables["deuces"].start()
    tables["deuces"].round(WIN, LOSE)
    tables["deathroll"].do(tables["deathroll"].host, "start")
    tables["deathroll"].roll()
    tables["restored"] = Party(site, people=[site.visitor(), people["Bob"]], game="deathroll")
    tables["restored"].do(tables["restored"].host, "start")
    tables["restored"].do(people["Bob"], "leave")
    seal_again(site.context, tables["restored"].id)
    people |= {name: party.host for name, party in tables.items()}
    return tables


def leave_work_for_the_sweep(site, club):
    """A post for a channel, items of format 2, a guild's table that is open, and a scout to take off the boards."""
    connect(club.officer, club.id)
    bracket = club.table("Cat", "Dan", format="bracket")
    bracket.do(club["Cat"], "start")
    bracket.do(club["Dan"], "leave")
    club.table("Cat")
    notice = NoticeItem.key("0" * 64).new(token="spent")
    notice.set_due(site.clock())
    site.put([notice, WinsItem.key(club.id, club.officer.id).new()])
    with patch.object(scouting, "PROOF", 1.5):
        site.account("Scout").score("daily", 400)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""Writes a data folder with every kind of item in it, and what the API said of it.

python -m tests.formats.write tests/formats/format-N
"""

import json
import sys
from contextlib import closing
from pathlib import Path

from chalicelib.play import moderation
from tavern.local.folder import DataFolder
from tests.support.discord import FakeDiscord
from tests.support.site import Site
from tests.tables.party import LOSE, WIN, Party


def main(folder):
    folder.mkdir()
    with closing(DataFolder(folder)) as data:
        secret = data.secret
    with FakeDiscord() as discord:
        site = Site(discord, folder=folder, secret=secret)
        people, runs = play_grix(site)
    tables = play_friends(site, people)

    tokens = {name: player.post("/me/token").ok()["token"] for name, player in people.items()}
    asked = [(name, path) for name in ("Ann", "Bob", "visitor", "signed out") for path in ("/me", "/me/export")]
    asked += [("Ann", f"/boards/{board}/me") for board in ("daily", "weekly", "all-time")]
    asked += [(None, f"/boards/{board}") for board in ("daily", "daily?day=2027-01-04", "weekly", "all-time")]
    asked += [(None, "/days/2027-01-04"), *((None, f"/runs/{run['id']}") for run in runs)]
    asked += [(name, party.path) for name, party in tables.items()]
    replies = [[name, path, (people[name] if name else site).get(path).ok()] for name, path in asked]
    site.dynamo.close()
    told = {"now": site.clock().isoformat(), "tokens": tokens, "replies": replies}
    (folder / "replies.json").write_text(json.dumps(told, separators=(",", ":")) + "\n")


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
    moderation.set_banned(site.house, banned.me()["player"]["id"], banned=True)
    moderation.set_hidden(site.house, bob.me()["player"]["id"], hidden=True)
    banned.request("DELETE", "/me").ok()
    signed_out.post("/auth/sign-out").ok()
    return {"Ann": ann, "Bob": bob, "visitor": visitor, "signed out": signed_out}, ended


def play_friends(site, people):
    tables = {
        "deuces": Party(site, people=3, rules={"preset": "party", "second_wind": True}),
        "deathroll": Party(site, game="deathroll"),
        "waiting": Party(site, bots=2),
    }
    tables["deuces"].start()
    tables["deuces"].round(WIN, LOSE)
    tables["deathroll"].start()
    tables["deathroll"].roll(40)
    people |= {name: party.host for name, party in tables.items()}
    return tables


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""Walks every reply that can hold a name. One that the site's owner has hidden or banned is in none of them."""

import json
import re
from collections import defaultdict
from itertools import product

import pytest

from chalicelib.db.discord import OutboxItem
from chalicelib.db.tables import TableItem
from chalicelib.services.accounts import moderation
from tests.api.discord.games import connect
from tests.api.guilds.club import Club
from tests.api.tables.party import Party, column
from tests.faults import wire
from tests.support.discord_chat import MANAGE_SERVER, Channel
from tests.support.player import discord_user
from tests.support.site import ROUTES

NAME, TYPED, GUILD = "Villain", "Villain as typed", "The Rude Guild"
# The address of an avatar has the Discord id in it.
TRACES = re.compile(f"{NAME}|{discord_user(NAME)['id']}|/embed/avatars/")
EITHER = pytest.mark.parametrize("moderate", [moderation.set_hidden, moderation.set_banned])


class World:
    """The villain is on every board, has won a season and a bracket, and is at tables on the site and in Discord."""

    def __init__(self, api):
        self.api, self.channel = api, Channel(api)
        self.channel[NAME].user["avatar"] = self.channel["Ann"].user["avatar"] = "face"
        self.club = club = Club(api, ["Ann", NAME], GUILD)
        self.villain, self.ann = club[NAME], club["Ann"]
        self.channel["Ann"].permissions = MANAGE_SERVER
        self.channel["Ann"].press(self.channel["Ann"].command("guild"), "Link")
        self.posts = connect(self.ann, club.id)

        api.clock.set(api.clock().replace(month=1, day=31))
        self.day = api.clock().date()
        club.play(Ann=90, **{NAME: 150})
        self.daily = self.villain.me()["daily"]["run_id"]
        club.end_the_day(sweep=False)
        club.play(Ann=90, **{NAME: 150})
        self.run = self.villain.score("endless", 120)["id"]
        won, removed = club.table(NAME, "Ann", format="bracket"), club.table("Ann", NAME)
        won.do(self.villain, "start")
        won.do(self.ann, "leave")
        removed.do(self.ann, "remove", seat=1)
        self.lobby = club.table(NAME, "Ann", format="circle", name=TYPED)
        self.tables = [won, removed, self.lobby]
        self.message = self.channel[NAME].command("deathroll", format="circle")
        self.socket = self.lobby.watch(self.ann)

    def replies(self):
        """By route or by place in Discord: all that Ann is shown."""
        replies = defaultdict(str)
        values = {
            "guild_id": [self.club.id],
            "table_id": [table.id for table in self.tables],
            "run_id": [self.run, self.daily],
            "board": ["daily", "weekly", "all-time", "season"],
            "day": [self.day],
            "code": [self.lobby.look()["code"]],
            "invite": [self.club.invite],
        }
        for route in (route for route in ROUTES if route.method == "GET" and not route.path.startswith("/auth")):
            for chosen in product(*(values[name] for name in re.findall(r"{(\w+)}", route.path))):
                reply = self.ann.get(re.sub(r"{\w+}", "{}", route.path).format(*chosen))
                assert reply.status == 200 or "season" in chosen, reply.text
                replies[route.path] += reply.text
        replies["January"] = self.ann.get(f"{self.club.path}/boards/season?month={self.day:%Y-%m}").text
        self.socket.take()
        replies["a move"] = self.lobby.send(self.ann, "rename", name=f"Ann {self.api.clock():%M}").text
        replies["a push"] = json.dumps(self.socket.take())
        replies["a refusal"] = self.lobby.send(self.ann, "roll").text

        ann, villain = self.channel["Ann"], self.channel[NAME]
        self.api.clock.advance(minutes=5)  # Until a Daily may be shared again.
        for place, message in {
            "/board": ann.command("board"),
            "/board elsewhere": Channel(self.api, server=None)["Ann"].command("board"),
            "/guild": ann.command("guild"),
            "/ledger": (ledger := ann.command("ledger")),
            "a recap": ann.press(ledger, "Post"),
            "/deathroll": villain.command("deathroll"),
            "Wake": ann.send(
                3, {"custom_id": self.message.button("Leave")["custom_id"].replace("leave", "refresh")}, self.message
            ),
            "Share": villain.press(villain.command("daily"), "Share"),
        }.items():
            replies[place] = json.dumps(message.data)
        return replies

    def send_posts(self):
        self.api.sweep()
        assert len(self.posts) == 3
        return json.dumps(self.posts)


@pytest.fixture
def world(api):
    return World(api)


def holding(replies, pattern):
    return {place for place, text in replies.items() if re.search(pattern, text)}


@EITHER
def test_a_name_goes_from_every_reply_and_comes_back(big_api, world, moderate):
    shown_in = holding(world.replies(), NAME)
    assert shown_in >= {
        *("/boards/{board}", "/runs/{run_id}/review", "/tables/{table_id}", "a move", "a push"),
        *(f"/guilds/{{guild_id}}{part}" for part in ("", "/today", "/tables", "/seasons", "/ledger", "/ledger.csv")),
        *("January", "a refusal", "/board", "/board elsewhere", "/deathroll", "Wake", "Share"),
        *("/ledger", "a recap", "/runs/{run_id}/score", "/start", "/me/guild-tables"),
    }
    moderate(world.api.context, world.villain.id, True)
    assert holding(world.replies(), TRACES) == set()
    assert NAME not in world.send_posts()
    moderate(world.api.context, world.villain.id, False)
    assert holding(world.replies(), NAME) == shown_in
    assert world.lobby.look()["seats"][0]["name"] == TYPED


def test_so_does_a_guilds_name(big_api, world):
    shown_in = holding(world.replies(), GUILD)
    assert shown_in >= {"/me", "/me/export", "/guilds/{guild_id}", "/invitations/{invite}", "/board", "/guild"}
    moderation.set_guild_hidden(world.api.context, world.club.id, True)
    assert holding(world.replies(), GUILD) == set()
    assert GUILD not in world.send_posts()
    moderation.set_guild_hidden(world.api.context, world.club.id, False)
    assert holding(world.replies(), GUILD) == shown_in


@EITHER
def test_a_seat_that_is_taken_later_and_a_name_that_is_typed_later_are_hidden(api, moderate):
    villain = api.account(NAME)
    moderate(api.context, villain.id, True)
    assert column(villain.post("/tables", {"game": "deuces", "name": TYPED}).ok(), "name") == ["Hidden name"]
    party = Party(api, 1, name="Ann")
    party.do(villain, "join")
    party.do(villain, "rename", name="Rude")
    assert column(party.do(villain, "join", name="Ruder"), "name") == ["Ann", "Hidden name", "Hidden name 2"]
    moderate(api.context, villain.id, False)
    assert column(party.look(), "name") == ["Ann", "Rude", "Ruder"]


def test_a_name_stays_hidden_until_both_the_hiding_and_the_ban_are_undone(api):
    villain = api.account(NAME)
    party = Party(api, [villain])
    versions = [party.look()["version"]]
    for moderate, on, shown in [
        (moderation.set_hidden, True, "Hidden name"),
        (moderation.set_banned, True, "Hidden name"),
        (moderation.set_hidden, False, "Hidden name"),
        (moderation.set_banned, False, NAME),
    ]:
        moderate(api.context, villain.id, on)
        assert column(party.look(), "name") == [shown]
        versions.append(party.look()["version"])
    assert [version - versions[0] for version in versions] == [0, 1, 1, 1, 2]  # By which an open page learns of it.


def test_a_visitors_seat_is_hidden_when_they_sign_in_to_a_hidden_account(api):
    moderation.set_hidden(api.context, api.account(NAME).id, True)
    browser = api.browser()
    party = Party(api, [browser], name=TYPED)
    browser.sign_in(NAME)
    assert column(party.look(), "name") == ["Hidden name"]


def test_hiding_that_comes_between_a_joins_read_and_its_write_holds(api):
    villain, party = api.account(NAME), Party(api, 1, name="Ann")
    wire.before_the_next_write(api, lambda: moderation.set_hidden(api.context, villain.id, True))
    assert column(party.do(villain, "join"), "name") == ["Ann", "Hidden name"]


def test_a_hidden_name_costs_a_poll_and_a_move_nothing(api):
    villain = api.account(NAME)
    party = Party(api, [villain, api.visitor()], game="deathroll", start=1000)
    party.start()
    moderation.set_hidden(api.context, villain.id, True)
    assert api.operations(party.look) == ["GetItem"]
    assert api.operations(lambda: party.do(villain, "roll")) == ["BatchGetItem", "PutItem"]


def test_a_table_from_before_the_mark_gets_it_as_it_is_read(api):
    villain = api.account(NAME)
    party = Party(api, [api.visitor(), villain], name="Ann")
    moderation.set_hidden(api.context, villain.id, True)
    item = api.context.store.get(TableItem.key(party.id))
    item.hidden = None
    api.put([item])
    assert column(party.look(), "name") == ["Ann", "Hidden name"]


@pytest.mark.parametrize(("then", "named"), [("nothing", TYPED), ("hide", "Hidden name"), ("upgrade", "A guest")])
def test_a_queued_post_about_a_guest(api, then, named):
    club = Club(api, ["Ann", "Bob"])
    posts, party = connect(club.officer, club.id), club.table("Ann", "Bob", format="bracket", guests=True)
    party.do(club[NAME], "join", name=TYPED)
    for who, move in (("Ann", "start"), ("Ann", "leave"), ("Bob", "leave")):
        party.do(club[who], move)
    if then == "hide":
        moderation.set_hidden(api.context, club[NAME].id, True)
    if then == "upgrade":  # Format 2 kept a guest's name, and not whose it was.
        item = api.context.store.get(OutboxItem.key(club.id)).serialize()
        item["posts"]["S"] = re.sub(r'"guest_id":"\w+","guest_name"', '"guest"', item["posts"]["S"])
        api.put([OutboxItem.from_raw_data(item)])
    api.sweep()
    assert posts[0]["content"].startswith(f"🏆 **{named}** is the champion")

"""Download my data: all of it comes, in pages that Lambda can send."""

import json
from datetime import timedelta

from chalicelib.db.guilds import FormerGuildItem, GuildItem, Member, SeasonItem
from chalicelib.services.accounts import export, moderation
from chalicelib.services.ledger import entries, posting
from chalicelib.services.runs.scores import daily
from tests.api.guilds.club import Club
from tests.api.tables.party import Party

LAMBDA_REPLY_BYTES = 6_000_000


def pages_of(player):
    pages, query = [], ""
    while query is not None:
        reply = player.get(f"/me/export{query}")
        assert len(json.dumps(reply.text)) < LAMBDA_REPLY_BYTES / 3
        pages.append(reply.ok())
        query = reply.json["next"] and f"?cursor={reply.json['next']}"
    return pages


def joined(pages, part):
    return [each for page in pages for each in page[part]]


def fill_ledger(api, guild_id, games):
    """`games` has each one's winner and losers."""
    items = [
        entries.key(guild_id, number).new(at=api.clock(), kind="game", lines=[(each, winner, 10**6) for each in losers])
        for number, (winner, losers) in enumerate(games, 1)
    ]
    api.put([*(key.new(entries=len(games)) for key in posting.keys(guild_id)), *items])


def test_every_line_comes_however_many_games_others_have_played_since(big_api):
    club = Club(big_api, ["Ann"])
    ann = club["Ann"]
    fill_ledger(big_api, club.id, [(ann.id, ["bob"])] * 201 + [("cat", ["bob"])] * 5_100 + [("bob", [ann.id])] * 8)
    numbers = [line["entry"] for line in joined(joined(pages_of(ann), "guilds"), "ledger")]
    assert numbers == [*range(5_309, 5_301, -1), *range(201, 0, -1)]


def test_no_page_is_too_big_for_one_who_wins_every_full_bracket_in_several_guilds(big_api):
    clubs = [Club(big_api, ["Ann"]) for _ in range(3)]
    ann, losers = clubs[0]["Ann"], [f"{number:020x}" for number in range(31)]
    for club in clubs:
        fill_ledger(big_api, club.id, [(ann.id, losers)] * 500)
    shares = joined(pages_of(ann), "guilds")
    lines = [(share["id"], line["entry"], line["from"]) for share in shares for line in share["ledger"]]
    assert len(lines) == len(set(lines)) == 3 * 500 * 31


def test_every_former_guild_every_season_and_every_score_comes(big_api):
    ann, now = big_api.account("Ann"), big_api.clock()
    guilds = [f"{number:020x}" for number in range(101)]
    months = [f"{2016 + number // 12}-{number % 12 + 1:02}" for number in range(121)]
    days = [now.date() - timedelta(days=back) for back in range(export.SCORES + 1, 0, -1)]
    big_api.put(
        [GuildItem.key(guild).new(name="Old", members=[Member("bob", now.date())]) for guild in guilds]
        + [FormerGuildItem.key(ann.id, guild).new() for guild in guilds]
        + [SeasonItem.key(guilds[0], month).new(points={ann.id: 1}) for month in months]
        + [daily(day).key(ann.id).new(score=100, scored_at=now, run_id="run") for day in days]
    )
    pages = pages_of(ann)
    assert [share["id"] for share in joined(pages, "guilds")] == guilds
    assert [season["month"] for season in pages[0]["guilds"][0]["seasons"]] == months[::-1]
    assert [score["period"] for score in joined(pages, "scores")] == [str(day) for day in days]


def test_the_names_that_tables_hold_come_and_nobody_elses(api, monkeypatch):
    monkeypatch.setattr(export, "TABLES", 1)
    guest, seated, removed = api.visitor(), Party(api, 1, name="Host"), Party(api, 1)
    for party, name in [(seated, "Ann"), (seated, "Ann's son"), (removed, "Rude")]:
        party.do(guest, "join", name=name)
    removed.do(removed.host, "remove", seat=1)
    tables = {table["id"]: (table["names"], table["removed"]) for table in joined(pages_of(guest), "tables")}
    assert tables == {seated.id: (["Ann", "Ann's son"], False), removed.id: (["Rude"], True)}
    api.clock.advance(days=1)
    assert joined(pages_of(guest), "tables") == []


def test_what_the_owner_has_done_to_the_account_comes(api):
    ann = api.account("Ann")
    moderation.set_hidden(api.context, ann.id, True)
    moderation.set_banned(api.context, ann.id, True)
    (page,) = pages_of(ann)
    assert (page["me"]["player"]["name"], page["name_hidden"], page["banned"]) == ("Ann", True, True)

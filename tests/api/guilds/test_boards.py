"""A guild's Daily, weekly and all-time boards, and what they cost."""

from chalicelib.services.accounts import moderation
from chalicelib.services.runs.scores import Board
from tests.api.guilds.club import Club


def test_the_boards_are_the_sites_cut_down_to_the_members(club):
    club.play(Dan=200, Ann=120, Bob=150, Cat=120)
    for name, gold in {"Dan": 150, "Cat": 130}.items():
        club[name].score("endless", gold)
    assert sorted(club.board()) == [(1, "Bob", 150), (2, "Ann", 120), (2, "Cat", 120)]
    for board in ("daily", "weekly?week=2027-w1", "all-time"):
        site = club.api.get(f"/boards/{board}").ok()
        members = [{**row, "rank": row["rank"] - 1} for row in site["entries"] if row["name"] != "Dan"]
        assert club.get(f"/boards/{board}") == {**site, "entries": members}
    assert club.get("/boards/daily/me") == {**club["Ann"].get("/boards/daily/me").ok(), "rank": 2, "players": 3}
    assert club.get("/boards/weekly/me") is None


def test_somebody_who_joins_at_noon_brings_the_mornings_daily(club):
    club.play(Dan=130)
    club.join("Dan")
    assert club.board() == [(1, "Dan", 130)]
    club.end_the_day()
    assert club.board("season") == [(1, "Dan", 1)]


def test_no_members_duels_show_before_the_day_closes(club):
    run = club["Bob"].score("daily", 130)
    for path in ("/boards/daily", "/today", "/boards/daily/me"):
        assert run["id"] not in club["Ann"].get(club.path + path).text
    assert club["Ann"].get(f"/runs/{run['id']}").status == 404
    club.end_the_day()
    assert club.get("/boards/daily?day=2027-01-04")["entries"][0]["run_id"] == run["id"]


def test_a_daily_that_is_open_is_on_no_board(club):
    club["Bob"].sit("daily")
    assert club.board() == []


def test_hidden_names_bans_and_removed_scores_hold(club):
    club.join("Dan")
    club.play(Ann=110, Bob=150, Cat=130, Dan=140)
    moderation.set_banned(club.api.context, club["Bob"].id, True)
    moderation.set_hidden(club.api.context, club["Cat"].id, True)
    moderation.remove_score(club.api.context, club["Dan"].id, Board.named("daily#2027-01-04"))
    assert club.board() == [(1, None, 130), (2, "Ann", 110)]
    assert club.board("daily?limit=1") == [(1, None, 130)]
    assert (club.get("/boards/daily/me")["rank"], club.get("/boards/daily/me", "Bob")["listed"]) == (2, False)
    club.end_the_day()
    assert club.board("season") == [(1, None, 2), (2, "Ann", 1)]
    assert "Cat" not in club["Ann"].get(club.path).text


def test_pages_carry_the_ranks_on(big_api, club):
    scores = sorted(club.fill(260), reverse=True)
    rows, cursor = [], ""
    while cursor is not None:
        page = club.get(f"/boards/daily?limit=100&cursor={cursor}")
        rows, cursor = rows + page["entries"], page["next"]
    assert [(row["rank"], row["score"]) for row in rows] == [(scores.index(gold) + 1, gold) for gold in scores]
    assert len({row["tag"] for row in rows}) == 257


def test_today_has_who_has_played_and_the_seasons_standing(club):
    club.play(Ann=110, Bob=130)
    club.end_the_day()
    club.play(Cat=90, Ann=120)
    today = club.get("/today")
    assert (today["members"], today["daily"]["period"], today["season"]["period"]) == (3, "2027-01-05", "2027-01")
    assert [(row["name"], row["score"]) for row in today["daily"]["leaders"]] == [("Ann", 120), ("Cat", 90)]
    assert (today["daily"]["you"]["rank"], today["season"]["you"]["rank"], today["season"]["players"]) == (1, 2, 2)
    assert club.get("/today", "Bob")["daily"]["you"] is None


def test_a_period_must_suit_its_board(club):
    for path in ("daily?month=2027-01", "season?day=2027-01-04", "season?month=2027-13", "season?month=January"):
        assert club["Ann"].get(f"{club.path}/boards/{path}").refusal == (400, "bad_request")
    assert club.get("/boards/season?month=2027-1")["period"] == "2027-01"


def test_a_board_page_takes_3_calls_for_10_members_and_7_for_500(api):
    club = Club(api, ["Ann"])
    for size, most in ((10, 3), (500, 7)):
        club.fill(size)
        assert len(api.operations(lambda: club.get("/boards/daily?limit=100"))) == most


def test_ending_a_run_costs_the_same_in_no_guild_and_in_ten(api):
    alone, member = api.account("Ann"), api.account("Bob")
    for number in range(10):
        member.post("/guilds", {"name": f"Guild {number}"}).ok()

    def cost(player, mode):
        run = player.sit(mode)
        api.operations(lambda: player.move(run, "cash-out"))
        return [(operation, body.count(b'"sk"')) for operation, body in api.calls]

    for mode in ("daily", "endless"):
        assert cost(member, mode) == cost(alone, mode)

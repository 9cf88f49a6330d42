from chalicelib.services.accounts.moderation import remove_score
from chalicelib.services.runs.scores import Board


def shared(player, run):
    return player.get(f"/runs/{run['id']}/share").ok()["text"]


def test_a_daily_gives_nothing_away_until_its_day_closes_and_only_its_player_gets_the_rank(api, player):
    run = player.score("daily", 150)
    head = "🎲 Deathroll Daily #369\n💰 150 gold · ⛳ "
    assert run["share_text"] == head + ("missed par" if run["par"] > 150 else "made par")
    assert shared(player, run) == f"{run['share_text']} · 🏆 would be #1 · 🔥 1-day streak"
    assert api.get(f"/runs/{run['id']}/share").status == 404
    api.clock.advance(days=2)
    duels = "".join("🟡" if duel["winner"] == "player" else "💀" for duel in run["duels"])
    gap = f"{abs(150 - run['par']):,} {'below' if run['par'] > 150 else 'above'} par"
    assert shared(api, run) == shared(api.visitor(), run) == f"{head}{gap}\n{duels}"
    assert "streak" not in shared(player, run)


def test_an_endless_run_has_a_rank_while_it_is_the_best_of_the_week(api):
    ann = api.account("Ann")
    run = ann.score("endless", 1_200)
    assert shared(ann, run).splitlines()[:2] == ["🎲 Deathroll Endless", "💰 1,200 gold · 🏆 #1 of the week"]
    ann.score("endless", 1_300)
    assert shared(ann, run) == run["share_text"]
    assert shared(ann, ann.sit("endless")) is None


def test_a_shared_link_gives_the_score_and_nothing_else_while_the_day_is_open(api):
    ann = api.account("Ann")
    run = ann.reach(ann.sit("daily"), 150)
    path = f"/runs/{run['id']}"
    assert api.get(f"{path}/score").refusal == (404, "not_found")
    ann.move(run, "cash-out")
    told = {"id": run["id"], "day": "2027-01-04", "day_number": 369, "score": 150, "name": "Ann", "yours": False}
    assert api.visitor().get(f"{path}/score").ok() == told | {"secret_until": "2027-01-05T02:00:00Z"}
    assert ann.get(f"{path}/score").ok()["yours"]
    assert {api.get(path + part).status for part in ("", "/review", "/share")} == {404}
    api.clock.advance(hours=17)
    assert api.get(f"{path}/score").ok() == told | {"secret_until": None}


def test_a_shared_score_has_a_name_only_where_the_board_shows_it_and_goes_with_its_player(api):
    def names():
        return [api.get(f"/runs/{run['id']}/score").ok()["name"] for run in runs]

    first, second = api.browser(), api.browser()
    runs = [first.score("daily", 150), second.score("daily", 200)]
    assert names() == [None, None]
    first.sign_in("Ann")
    second.sign_in("Ann")
    assert names() == ["Ann", None]
    remove_score(api.context, first.me()["player"]["id"], Board.named("daily#2027-01-04"))
    assert names() == [None, None]
    first.request("DELETE", "/me")
    assert {api.get(f"/runs/{run['id']}/score").status for run in runs} == {404}

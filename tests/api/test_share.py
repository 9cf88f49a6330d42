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

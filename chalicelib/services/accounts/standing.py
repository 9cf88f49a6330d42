"""Where a player stands today."""

from datetime import date
from typing import NamedTuple

from chalicelib.auth.tokens import Caller
from chalicelib.db.guilds import GuildItem
from chalicelib.db.players import PlayerItem, RecordItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.services.common.context import Context
from chalicelib.services.common.players import load_player
from chalicelib.services.guilds.roster import guilds_of
from chalicelib.services.runs import scores
from chalicelib.services.runs.loading import open_run
from chalicelib.services.runs.tally import streak
from chalicelib.services.runs.tries import RUNS_A_DAY, has_played, runs_today


class Standing(NamedTuple):
    player: PlayerItem
    today: date
    played_today: bool
    daily_run_id: str | None
    daily_score: int | None
    streak: int
    best_this_week: int | None
    best_of_all_time: int | None
    runs_left: int
    guilds: list[GuildItem]


def standing_of(context: Context, caller: Caller) -> Standing:
    def work(uow: UnitOfWork) -> Standing:
        today = uow.now.date()
        keys = [board.key(caller.id) for board in (scores.daily(today), *scores.endless(today))]
        uow.fetch([PlayerItem.key(caller.id), RecordItem.key(caller.id), *keys])
        player = load_player(uow, caller)
        open_run(context, uow, player)
        daily, week, all_time = map(uow.get_or_new, keys)
        return Standing(
            player=player,
            today=today,
            played_today=has_played(uow, player, today, caller),
            daily_run_id=daily.run_id,
            daily_score=daily.score,
            streak=streak(uow.get_or_new(RecordItem.key(caller.id)).tally, today),
            best_this_week=week.score,
            best_of_all_time=all_time.score,
            runs_left=max(RUNS_A_DAY - runs_today(player, uow.now), 0),
            guilds=guilds_of(uow, player),
        )

    return context.transact(work)

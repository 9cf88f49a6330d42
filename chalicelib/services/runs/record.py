"""A player's own history: their totals, their scores and their past runs."""

from datetime import date
from functools import reduce
from typing import NamedTuple

from chalicelib.auth.tokens import Caller
from chalicelib.db import players
from chalicelib.db.players import PastRunItem, PlayerItem, RecordItem, ScoreItem, Tally
from chalicelib.db.store import page_of
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.engine.deathroll import Dice
from chalicelib.engine.deathroll.par import par_score
from chalicelib.engine.deuces.slang import Term, collect, terms_in
from chalicelib.services.common.context import Context
from chalicelib.services.common.players import load_player
from chalicelib.services.runs.loading import open_run
from chalicelib.services.runs.scores import Board, BoardKind, daily


class PastRun(NamedTuple):
    """A `second_try` is a visitor's daily that joined an account which had played that day itself."""

    item: PastRunItem
    second_try: bool


class Record(NamedTuple):
    """`against_par` has, for each day's try that counts, how far above par it ended."""

    tally: Tally
    against_par: list[int]


def read(context: Context, caller: Caller) -> Record:
    def work(uow: UnitOfWork) -> Tally:
        uow.fetch([PlayerItem.key(caller.id), RecordItem.key(caller.id)])
        _check_caller(context, uow, caller)
        return uow.get_or_new(RecordItem.key(caller.id)).tally

    return record_of(context, context.transact(work), players.scores(context.store, caller.id))


def record_of(context: Context, tally: Tally, scores: list[ScoreItem]) -> Record:
    """Par goes by the scores, where a day has one place. The tally would count a second try too."""
    against_par = []
    for score in scores:
        kind, period = Board.named(score.board)
        ended = kind is BoardKind.DAILY and score.score is not None
        if ended and period and tally.form and score.scored_at.date() >= tally.form.since:
            against_par.append(score.score - par_score(Dice(context.keys.for_day(date.fromisoformat(period)))))
    return Record(tally, against_par)


def add_cards(context: Context, caller: Caller, terms: list[Term]) -> list[Term]:
    """Returns all that the account holds. A visitor's stay in their browser."""

    def work(uow: UnitOfWork) -> list[Term]:
        uow.fetch([PlayerItem.key(caller.id), RecordItem.key(caller.id)])
        player, record = load_player(uow, caller), uow.get_or_new(RecordItem.key(caller.id))
        cards = reduce(collect, terms, record.cards)
        if player.signed_in and cards != record.cards:
            record.cards = cards
            uow.put(record)
            uow.put(player)  # So that nothing arrives after the account's deletion.
        return terms_in(cards)

    return context.transact(work)


def past_runs(context: Context, caller: Caller, limit: int, after: str | None) -> tuple[list[PastRun], str | None]:
    context.transact(lambda uow: _check_caller(context, uow, caller))
    return history(context, caller, limit, after)


def history(context: Context, caller: Caller, limit: int, after: str | None) -> tuple[list[PastRun], str | None]:
    """Newest first, and the `after` of the next page if there is one."""
    page, end = page_of(players.past_runs(context.store, caller.id, limit + 1, after), limit)
    tries = context.store.get_many([daily(day).key(caller.id) for day in {item.day for item in page} if day])
    counted = {score.run_id for score in tries.values()}
    past = [PastRun(item, item.day is not None and item.run_id not in counted) for item in page]
    return past, end


def _check_caller(context: Context, uow: UnitOfWork, caller: Caller) -> None:
    """Has an overdue run ended, so that it is in the history whether or not the sweep has seen it."""
    open_run(context, uow, load_player(uow, caller))

"""The runs that were open when the backup was made."""

from datetime import timedelta

from chalicelib.db.players import PlayerItem
from chalicelib.db.runs import RunItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.engine.deathroll import abandon
from chalicelib.engine.deathroll.moves import MoveKind, read_moves, write_moves
from chalicelib.services.context import Context
from chalicelib.services.ending import end_run
from chalicelib.services.run_state import run_of
from deathroll.restoring.later import Played


def settle(context: Context, run_id: str, played: Played | None) -> None:
    """The run goes as far as it is known to have gone. A Daily may then go on, since its key is the day's."""

    def work(uow: UnitOfWork) -> None:
        item = uow.get(RunItem.key(run_id))
        if item is None or item.ended_at is not None:
            return
        if uow.get_or_new(PlayerItem.key(item.owner)).open_run != run_id:
            uow.delete(item)  # The backup was not of one moment.
            return
        if played is not None and (played.ended_at or played.moves.startswith(item.moves)):
            item.seed, item.moves, item.closes_at = played.seed, played.moves, played.closes_at
        uow.put(item)
        if played is not None and played.ended_at is not None:
            uow.now = played.ended_at  # Equal scores rank by who came first.
            end_run(uow, item, abandon(run_of(context.keys, item)))
        elif item.day is None:
            _call_off(context, uow, item, may_show=played is not None)

    context.transact(work)


def forget_if_over(context: Context, player_id: str) -> None:
    """A backup that is not of one moment can have a player wait for a run that has ended, and so refuse them all."""

    def work(uow: UnitOfWork) -> None:
        player = uow.get(PlayerItem.key(player_id))
        if player is None or player.open_run is None:
            return
        item = uow.get(RunItem.key(player.open_run))
        if item is None or item.ended_at is not None or item.owner != player.id:
            player.open_run = None
            uow.put(player)

    context.transact(work)


def _call_off(context: Context, uow: UnitOfWork, item: RunItem, *, may_show: bool) -> None:
    """The run ends with its purse, and with the stake of a duel that was on.

    Unless the site being replaced had it, it may still be open on another. Then only its score stays, and not its key.
    """
    if run_of(context.keys, item).duel is not None:
        moves = read_moves(item.moves)
        item.moves = write_moves(moves[: max(at for at, move in enumerate(moves) if move.kind is MoveKind.STAKE)])
    run = abandon(run_of(context.keys, item))
    if may_show:
        end_run(uow, item, run)
    else:
        end_run(uow, item, run, kept=timedelta())
        uow.delete(item)

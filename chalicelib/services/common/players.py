"""Loads the caller's player."""

from chalicelib.auth.tokens import Caller
from chalicelib.db.players import VISITOR_MONTHS, PlayerItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.errors import UnauthenticatedError
from chalicelib.services.common.context import Context


def load_player(uow: UnitOfWork, caller: Caller) -> PlayerItem:
    """The caller's item, or a blank one for a visitor who has stored nothing."""
    key = PlayerItem.key(caller.id)
    player = uow.get(key)
    if player is None and not caller.signed_in:
        player = key.new()
        player.keep_for(VISITOR_MONTHS, uow.now)
    if player is None or player.gone:
        raise UnauthenticatedError("This token's player has signed in, been deleted or expired. Get a new token.")
    if player.era != caller.era:
        raise UnauthenticatedError("This token's account has signed out everywhere. Sign in, and get a new token.")
    note_visit(uow, player)
    return player


def note_visit(uow: UnitOfWork, player: PlayerItem) -> None:
    """Starts a visitor's year again. That is a write only if the sweep has counted a month since the last time."""
    if not player.signed_in and player.months_left != VISITOR_MONTHS:
        player.keep_for(VISITOR_MONTHS, uow.now)
        uow.put(player)


def check_token(context: Context, caller: Caller) -> None:
    context.transact(lambda uow: load_player(uow, caller))

"""What each button on a table's message does to the table."""

from collections.abc import Callable

from chalicelib.auth.tokens import Caller
from chalicelib.errors import NotAllowedError, StaleVersionError
from chalicelib.games.moves import TableMove
from chalicelib.services.chat import panel, presses
from chalicelib.services.chat.presses import Presser
from chalicelib.services.common.context import Context
from chalicelib.services.play import guild_seats
from chalicelib.services.play import tables as play
from chalicelib.services.tables import challenges, hosting, moves, options
from chalicelib.services.tables.moves import Actor
from chalicelib.services.tables.table import FEWEST_SEATS, Table


def press(context: Context, caller: Caller, table_id: str, presser: Presser, act: Callable[[Actor], None]) -> Table:
    """Returns the table as read afterwards, so that the reply shows the presses that raced with this one too."""

    def noted(actor: Actor) -> None:
        act(actor)
        presses.note(actor, presser)

    play.change(context, caller, table_id, noted)
    return play.read(context, table_id)


def check_may_join(table: Table, player: str, presser: Presser) -> None:
    """Before anybody is given an account, or joins a guild, for a seat that is not to be had."""
    if seats := table.seats_at(table.places_of([player])):
        if table.status == "playing":
            raise NotAllowedError("You have a seat, and the game is on.")
        if table.status == "waiting" and table.host == player and not seats[0].state.undecided:
            raise NotAllowedError("You have a seat: this is your table.")
        return
    is_for_another = presser.invited not in (None, presser.discord_id) and table.game.most_seats == FEWEST_SEATS
    if is_for_another or challenges.is_kept_from(table, player, table.context.keys.fingerprint(presser.discord_id)):
        raise NotAllowedError(_for_another(presser))
    if table.waiting_of([player]) or options.why_no_seat(table, [player]) is None:
        return
    if reason := options.why_no_wait(table, [player]):
        raise NotAllowedError(reason)


def join(actor: Actor, presser: Presser, seed: str) -> None:
    """A seat in the next game, whenever that is. It accepts a challenge, and for a player it asks for a rematch."""
    table = actor.table
    if actor.places and table.status == "ended":
        moves.move(actor, TableMove.REMATCH, seed=seed)
        return
    accepts = challenges.is_open(table) and table.item.chat is not None and not actor.places
    moves.wait(actor, None, seed, None, guild_seats.admit(actor, None) or presses.seat_name(presser))
    if accepts:
        table.start()


def decline(actor: Actor, presser: Presser) -> None:
    table = actor.table
    if not challenges.is_open(table):
        raise StaleVersionError(how_it_stands(actor))
    if table.item.challenged != table.context.keys.fingerprint(presser.discord_id):
        raise NotAllowedError("Press Withdraw to call your challenge off." if actor.places else _for_another(presser))
    challenges.close(table, "was declined")


def roll(actor: Actor, version: int, *, is_shown: bool) -> None:
    """A button that `is_shown` is good even if the message is behind the table: nobody should have to press twice."""
    table = actor.table
    able = [place for place in actor.places if TableMove.ROLL in options.allowed_at(table, place)]
    is_current = version == (table.item.turn_began if table.game.together else table.item.version)
    if not able and is_current and table.game.together and actor.places:
        return  # They have rolled, as the message shows.
    if moves.is_repeat(actor, TableMove.ROLL, version) and not (able and table.game.together):
        if not is_shown:
            raise StaleVersionError(how_it_stands(actor))
    elif able and (is_current or is_shown):
        moves.move(actor, TableMove.ROLL, place=able[0])
        moves.remember(actor, able[0], TableMove.ROLL, version)
    elif not is_current:
        raise StaleVersionError(how_it_stands(actor))
    elif not actor.places:
        raise NotAllowedError(_no_seat(actor))
    elif not table.changed:  # If it has, they were away and are back.
        raise NotAllowedError(f"It is not your roll. {how_it_stands(actor)}")


def leave(actor: Actor, game: int) -> None:
    """It never concedes a game that has just started, nor gives up a seat whose tally would go with it."""
    table = actor.table
    if actor.places or not table.waiting_of([actor.player.id]):
        _check_game(actor, game, table.status)
        if challenges.is_open(table) and not actor.places:
            raise NotAllowedError("Only the challenger can withdraw the challenge.")
        if table.status == "playing" or (table.status == "ended" and not table.game.come_and_go):
            raise NotAllowedError("That is for those who wait for a seat.")
        if not actor.places:
            raise NotAllowedError("You have no seat at this table, so there is nothing to leave.")
    moves.move(actor, TableMove.LEAVE)


def start(actor: Actor, game: int, seed: str) -> None:
    _check_game(actor, game, "waiting")
    table = actor.table
    if table.host == actor.player.id and TableMove.START not in options.allowed(table, [actor.player.id]):
        raise NotAllowedError("It takes two. Wait for somebody to press Join.")
    moves.move(actor, TableMove.START, seed=seed)


def rematch(actor: Actor, game: int, seed: str) -> None:
    _check_game(actor, game, "ended")
    if not actor.places:
        raise NotAllowedError(_no_seat(actor))
    moves.move(actor, TableMove.REMATCH, seed=seed)


def reopen(actor: Actor, game: int, seed: str) -> None:
    _check_game(actor, game, "ended")
    hosting.reopen(actor, None, seed)


def how_it_stands(actor: Actor) -> str:
    table = actor.table
    if table.status != "playing":
        return "This game has ended." if table.status == "ended" else "The table is waiting for its next game."
    if set(table.awaited) & set(actor.places):
        return "The game is on, and it is your roll."
    names, _ = panel.names_at(table)
    return "The game is on." if table.game.together else f"The table waits for {names[table.awaited[0]]}."


def _check_game(actor: Actor, game: int, status: str) -> None:
    if (actor.table.item.games, actor.table.status) != (game, status):
        raise StaleVersionError(how_it_stands(actor))


def _no_seat(actor: Actor) -> str:
    table = actor.table
    if table.waiting_of([actor.player.id]):
        return options.WAITING
    advice = "Press Join the next game." if table.game.come_and_go else "Use `/deathroll` to open your own."
    return f"You have no seat at this table. {advice}"


def _for_another(presser: Presser) -> str:
    whom = f"<@{presser.invited}>" if presser.invited else "somebody else"
    return f"This challenge is for {whom}. Use `/deathroll` to make your own."

"""The owner's tools for what the boards show. Each is safe to repeat, which also finishes one that was cut short."""

from chalicelib.play.calendar import day_closes_at
from chalicelib.play.errors import NotFoundError
from chalicelib.play.house import House, is_id
from chalicelib.play.scores import Board, BoardKind, rescoring
from chalicelib.store import players
from chalicelib.store.ledger import Ledger
from chalicelib.store.players import LinkItem, PlayerItem, ScoreItem


def find(house: House, text: str) -> list[PlayerItem]:
    """Accounts by player id (a board entry's `tag`), by Discord id, or else by part of a name, which is a scan."""
    text = text.strip()
    link = house.table.get(LinkItem.key(house.keys.fingerprint(text))) if text.isascii() and text.isdigit() else None
    player_id = link.player if link else text if is_id(text) else None
    player = house.table.get(PlayerItem.key(player_id)) if player_id else None
    if player is not None and player.signed_in:
        return [player]
    return [account for account in players.accounts(house.table) if text.casefold() in account.name.casefold()]


def scores_of(house: House, player_id: str) -> list[ScoreItem]:
    """The account's scores that count for a board, banned or not."""
    return [score for score in players.scores(house.table, player_id) if score.ranked and score.score is not None]


def remove_score(house: House, player_id: str, board: Board) -> int:
    """Returns the score. A daily's try stays spent; an Endless board takes the player's next run."""

    def work(ledger: Ledger) -> int:
        player = _account(ledger, player_id)
        score = ledger.get(board.key(player_id))
        if score is None or score.score is None or not score.ranked:
            raise NotFoundError(f"Player {player_id} has no score on the board {board.name.replace('#', ' ')}.")
        removed = score.score
        with rescoring(ledger, player, score):
            if board.kind is BoardKind.DAILY:
                score.ranked = False
            else:
                score.score = None
        return removed

    return house.transact(work)


def set_hidden(house: House, player_id: str, hidden: bool) -> None:
    """A hidden account keeps its rows, without its name and avatar."""

    def work(ledger: Ledger) -> None:
        player = _account(ledger, player_id)
        player.hidden = hidden
        ledger.put(player)

    house.transact(work)


def set_banned(house: House, player_id: str, banned: bool) -> None:
    """A banned account still plays, and is on no board. Unbanning puts its rows back."""

    def mark(ledger: Ledger) -> None:
        player = _account(ledger, player_id)
        link = ledger.get(LinkItem.key(player.fingerprint))
        assert link is not None
        player.banned = link.banned = banned
        ledger.put(player)
        ledger.put(link)

    house.transact(mark)
    for score in scores_of(house, player_id):
        _relist(house, player_id, Board.named(score.board))


def lift_ban(house: House, discord_id: str) -> None:
    """By Discord id, which is all that can name an account that was banned and then deleted."""

    def work(ledger: Ledger) -> str | None:
        link = ledger.get(LinkItem.key(house.keys.fingerprint(discord_id)))
        if link is None:
            raise NotFoundError(f"Nothing is kept of the Discord id {discord_id}.")
        if link.player is None:
            link.banned = False
            link.ttl = day_closes_at(max(link.spent)) if link.spent else ledger.now
            ledger.put(link)
        return link.player

    if player_id := house.transact(work):
        set_banned(house, player_id, banned=False)


def _relist(house: House, player_id: str, board: Board) -> None:
    def work(ledger: Ledger) -> None:
        player = _account(ledger, player_id)
        if score := ledger.get(board.key(player_id)):
            with rescoring(ledger, player, score):
                pass

    house.transact(work)


def _account(ledger: Ledger, player_id: str) -> PlayerItem:
    player = ledger.get(PlayerItem.key(player_id)) if is_id(player_id) else None
    if player is None or not player.signed_in:
        raise NotFoundError(f"There is no account with the player id {player_id!r}.")
    return player

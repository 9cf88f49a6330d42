"""Plays a game of high-low again from its key. Only the order in which the seats rolled is taken from the table."""

from deathroll.verifier.proof import require, roll
from deathroll.verifier.table_shapes import HighLow, Outcome, Roll, Table


def check(table: Table, key: bytes) -> Outcome:
    """Every roll, and who is highest and lowest."""

    def rolls_of(number: int, seats: list[int]) -> dict[int, int]:
        return {seat: roll(key, table.fair.seed, number, seat, table.wager, loaded=False) for seat in seats}

    shown, rolled = table.high_low, [made.seat for made in table.deathroll.rolls]
    require(shown is not None and len(table.playing) > 1, "These are not the seats of high-low.")
    assert shown is not None
    require(table.start == table.wager, "High-low is rolled from the wager.")
    require(sorted(rolled + shown.awaited) == table.playing, "Some rolls are missing, or were made twice.")
    over = not shown.awaited
    require(over == (table.status == "ended"), "The game ends when every seat has rolled, and no sooner.")
    first = rolls_of(1, rolled)
    _compare(table, 1, table.deathroll.rolls, first)

    gold = max(first.values(), default=0) - min(first.values(), default=0)
    high, low = _ends(first, sorted(first), 1), _ends(first, sorted(first), -1)
    true = HighLow(shown.awaited, high, low, gold, [], None, None)
    while over and gold and (tied := sorted(seat for ends in (high, low) if len(ends) > 1 for seat in ends)):
        again = rolls_of(len(true.roll_offs) + 2, tied)
        true.roll_offs.append([Roll(seat, table.wager, value) for seat, value in again.items()])
        high, low = _ends(again, high, 1), _ends(again, low, -1)
    if over and gold:
        true.winner, true.payer = high[0], low[0]
    _compare_ends(table, shown, true)

    ranks = first | ({high[0]: table.wager + 1, low[0]: 0} if gold else {})
    places = {seat: 1 + sum(other > rank for other in ranks.values()) for seat, rank in ranks.items()} if over else {}
    won = {high[0]: gold, low[0]: -gold} if over and gold else {}
    return Outcome(places, won, len(first) + sum(map(len, true.roll_offs)), 1 + len(true.roll_offs), "round")


def _ends(values: dict[int, int], among: list[int], sign: int) -> list[int]:
    """The highest of these seats, or with a `sign` of -1 the lowest. One who is alone makes no further roll."""
    if len(among) < 2:
        return among
    best = max(sign * values[seat] for seat in among)
    return [seat for seat in among if sign * values[seat] == best]


def _compare(table: Table, number: int, shown: list[Roll], true: dict[int, int]) -> None:
    """A proof that a page saved has the roll-offs among its events too."""
    for made in (*shown, *(event.roll for event in table.events if event.roll and event.duel == number)):
        place = f"Round {number}, seat {made.seat}"
        require(made.seat in true, f"{place}: the key gives no such roll.")
        require(made.from_ == table.wager, f"{place}: it is from {made.from_:,}, but the wager is {table.wager:,}.")
        value = true[made.seat]
        require(made.value == value, f"{place}: the table shows {made.value:,}, but the key gives {value:,}.")


def _compare_ends(table: Table, shown: HighLow, true: HighLow) -> None:
    for number, (said, rolls) in enumerate(zip(shown.roll_offs, true.roll_offs, strict=False), 2):
        _compare(table, number, said, {made.seat: made.value for made in rolls})
    require(shown.roll_offs == true.roll_offs, "The roll-offs are not those that the key gives.")
    ends = f"seats {true.highest} are highest and {true.lowest} lowest, {true.gold:,} apart"
    require((shown.highest, shown.lowest, shown.gold) == (true.highest, true.lowest, true.gold), f"By the key, {ends}.")
    pays = "nobody pays" if true.payer is None else f"seat {true.payer} pays seat {true.winner}"
    agrees = (shown.winner, shown.payer, table.deathroll.loser) == (true.winner, true.payer, true.payer)
    require(agrees, f"By the key, {pays}.")

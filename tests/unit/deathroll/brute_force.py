"""A duel solved with no formula."""

from math import inf


def solve(top, won=(1, 1), lost=(0, 0)):
    """{(die, number): (player to roll, Grix to roll, plain, loaded)}, for the numbers from 2 to `top`.

    `won[die]` and `lost[die]` are what the duel's two ends are worth. As they stand, the values are chances to win.
    """
    table = {}
    for die in (False, True):
        for n in range(2, top + 1):
            after_player = lost[die] + sum(table[die, k][1] for k in range(2, n))
            after_grix = won[die] + sum(table[die, k][0] for k in range(2, n))
            loaded = sum(table[False, k][1] for k in range(2, n + 1)) / (n - 1) if die and n <= 10 else -inf
            player = grix = 0
            for _ in range(60):  # A roll of n hands n back, so iterate to the fixed point.
                plain = (after_player + grix) / n
                player = max(plain, loaded)
                grix = (after_grix + player) / n
            table[die, n] = player, grix, plain, loaded
    return table

"""A roll is a pure function of a key, a seed, the duel's number and the roll's place in the duel."""

import hashlib
import hmac
from collections.abc import Callable
from typing import NamedTuple, Protocol

DRAW_BITS = 256


def commitment(key: bytes) -> str:
    """What the server shows before the first stake, so that it cannot change the key afterwards."""
    return hashlib.sha256(key).hexdigest()


class Roller(Protocol):
    """`Dice`, or anything else that rolls from 1 to `number`."""

    def roll(self, duel: int, index: int, number: int, /) -> int: ...


class DiceFrom(NamedTuple):
    """Makes a `Roller` of a function of the duel, the index and the number."""

    roll: Callable[[int, int, int], int]


class Dice:
    """Every draw of one run. Not a dataclass, so that no repr can show the key."""

    __slots__ = ("_seeded",)

    def __init__(self, key: bytes, seed: str = "") -> None:
        self._seeded = hmac.new(key, f"{seed}:".encode(), "sha256")

    def roll(self, duel: int, index: int, number: int, *, loaded: bool = False) -> int:
        """Roll 1 to `number`, or 2 to `number` if loaded. Either way it uses up the same draw."""
        mac = self._seeded.copy()
        mac.update(b"%d:%d" % (duel, index))
        draw = int.from_bytes(mac.digest())
        lowest = 2 if loaded else 1
        return lowest + (draw * (number - lowest + 1) >> DRAW_BITS)

"""A roll is a pure function of a key, a seed, the duel's number and the roll's place in the duel."""

import hashlib

DRAW_BITS = 256
KEY_BYTES = 32

# HMAC as RFC 2104 gives it, with the key hashed once. Every request makes all of its run's draws again, and through
# the hmac module each takes twice as long.
_BLOCK_BYTES = 64
_INNER_PAD, _OUTER_PAD = (bytes(byte ^ pad for byte in range(256)) for pad in (0x36, 0x5C))


def commitment(key: bytes) -> str:
    """What the house shows before the first stake, so that it cannot change the key afterwards."""
    return hashlib.sha256(key).hexdigest()


class Dice:
    """Every draw of one run. Not a dataclass, so that no repr can show the key."""

    __slots__ = ("_inner", "_outer")

    def __init__(self, key: bytes, seed: str = "") -> None:
        if len(key) != KEY_BYTES:
            raise ValueError(f"A key is {KEY_BYTES} bytes.")
        block = key.ljust(_BLOCK_BYTES, b"\0")
        self._inner = hashlib.sha256(block.translate(_INNER_PAD) + f"{seed}:".encode())
        self._outer = hashlib.sha256(block.translate(_OUTER_PAD))

    def roll(self, duel: int, index: int, number: int, *, loaded: bool = False) -> int:
        """Roll 1 to `number`, or 2 to `number` if loaded. Either way it uses up the same draw."""
        inner, outer = self._inner.copy(), self._outer.copy()
        inner.update(b"%d:%d" % (duel, index))
        outer.update(inner.digest())
        draw = int.from_bytes(outer.digest())
        lowest = 2 if loaded else 1
        return lowest + (draw * (number - lowest + 1) >> DRAW_BITS)

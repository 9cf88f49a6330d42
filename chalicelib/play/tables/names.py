"""Names at a table. They are kept as typed, marks and emoji and all, and it is for each client to show them as text."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import count

LONGEST_NAME = 24

# Unicode files these as letters and symbols, but they draw nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"


def tidy(name: str | None) -> str | None:
    """One line with single spaces, or None if there is nothing to see."""
    spaced = "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in name or "")
    line = " ".join(spaced.split())[:LONGEST_NAME].rstrip()
    visible = any(unicodedata.category(letter)[0] not in "ZM" and not _is_blank(letter) for letter in line)
    return line if visible else None


def same(one: str, other: str) -> bool:
    return _folded(one) == _folded(other)


def nameless(taken: Sequence[str]) -> str:
    return next(name for number in count(len(taken) + 1) if (name := f"Player {number}") not in taken)


def told_apart(names: Iterable[str]) -> list[str]:
    """A second Ann is shown as `Ann 2`."""
    shown: list[str] = []
    for name in names:
        taken = {_folded(earlier) for earlier in shown}
        choices = (name if number == 1 else f"{name} {number}" for number in count(1))
        shown.append(next(choice for choice in choices if _folded(choice) not in taken))
    return shown


def _is_blank(letter: str) -> bool:
    return letter in _BLANKS or unicodedata.category(letter) == "Cf"


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", "".join(letter for letter in name if not _is_blank(letter))).casefold()

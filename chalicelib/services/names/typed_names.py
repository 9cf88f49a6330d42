"""Names at a table. They are kept as typed, marks and emoji and all, and it is for each client to show them as text."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import count

LONGEST_NAME = 24

# Unicode files these as letters and symbols, but they draw as spaces.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
# Marks that draw nothing: the variation selectors, the grapheme joiner and two Khmer vowels.
_UNSEEN_MARKS = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef\u180b-\u180f\u034f\u17b4\u17b5]")
_RIGHT_TO_LEFT = "\u202e"
# Cyrillic and Greek letters that pass for Latin ones, in one case or the other.
_AS_LATIN = str.maketrans("авеѕіјкмнорстухαβεζηικμνορτυχ", "abesijkmhopctyxabezhikmnoptyx")


def tidy(name: str | None, longest: int = LONGEST_NAME) -> str | None:
    """One line with single spaces, or None if there is nothing to see."""
    spaced = "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in name or "")
    line = " ".join(spaced.split())[:longest].rstrip()
    visible = any(unicodedata.category(letter)[0] not in "ZM" for letter in _drawn(line))
    return line if visible else None


def shortened(name: str, longest: int = LONGEST_NAME) -> str:
    """It keeps both ends, since a realm or a number at the end is what tells two apart."""
    return name if len(name) <= longest else f"{name[: longest // 2]}…{name[-((longest - 1) // 2) :]}"


def same(one: str, other: str) -> bool:
    """Whether a reader could take one name for the other."""
    return not _readings(one).isdisjoint(_readings(other))


def nameless(taken: Sequence[str]) -> str:
    return next(name for number in count(len(taken) + 1) if (name := f"Player {number}") not in taken)


@lru_cache(maxsize=1)  # A push asks once for each socket.
def told_apart(names: tuple[str, ...]) -> tuple[str, ...]:
    """A second Ann is shown as `Ann 2`."""
    shown: list[str] = []
    taken: set[tuple[str, str]] = set()
    numbers = {name: count(1) for name in names}  # A ledger may have hundreds of one name, from deleted accounts.
    for name in names:
        choices = (name if number == 1 else f"{name} {number}" for number in numbers[name])
        shown.append(next(choice for choice in choices if taken.isdisjoint(_readings(choice))))
        taken |= _readings(shown[-1])
    return tuple(shown)


def _drawn(name: str) -> str:
    """The name without what draws nothing."""
    letters = (" " if letter in _BLANKS else letter for letter in name if unicodedata.category(letter) != "Cf")
    return " ".join(_UNSEEN_MARKS.sub("", "".join(letters)).split())


def _readings(name: str) -> set[tuple[str, str]]:
    """Each way in which the name may be read. A capital I passes for a small l, and U+202E turns text round."""
    before, _, turned = name.partition(_RIGHT_TO_LEFT)
    plain = {unicodedata.normalize("NFKC", _drawn(text)) for text in (name, before + turned[::-1])}
    in_any_case = {("any case", text.casefold().translate(_AS_LATIN)) for text in plain}
    return in_any_case | {("by shape", text.replace("I", "l")) for text in plain}

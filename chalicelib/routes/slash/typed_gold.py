"""Reads the gold that somebody types in a dialog, as the page reads a stake."""

import re
import unicodedata
from decimal import Decimal

from chalicelib.routes.parsing import parse_value

_THOUSANDS = re.compile(r"[0-9]{1,3}([,.'\u2019][0-9]{3})+")
_SHORT = re.compile(r"([0-9]{0,12}[.,]?[0-9]{1,6})([km])")
_UNITS = {"k": 1_000, "m": 1_000_000}


def gold_in(typed: str) -> int:
    """Such as `1250`, `1,250`, `1 250`, `1.25k` or `1250 gold`."""
    text = "".join(unicodedata.normalize("NFKC", typed).lower().split()).removesuffix("gold").removesuffix("g")
    if _THOUSANDS.fullmatch(text):
        text = re.sub("[^0-9]", "", text)
    elif short := _SHORT.fullmatch(text):
        text = format((Decimal(short[1].replace(",", ".")) * _UNITS[short[2]]).normalize(), "f")
    return int(parse_value("gold", text, int))

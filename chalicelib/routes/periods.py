"""Reads which day or week of a board a query asks for."""

import re
from contextlib import suppress
from datetime import date
from typing import Annotated

from msgspec import Meta, Struct

from chalicelib.errors import BadRequestError
from chalicelib.routes.parsing import YEARS
from chalicelib.services.runs.scores import Board, BoardKind
from chalicelib.wiring import context

_WEEK = re.compile(r"([0-9]{4})-?[Ww]([0-9]{1,2})")


class PeriodQuery(Struct):
    day: Annotated[date, Meta(description="For `daily`. Today by default.")] | None = None
    week: Annotated[str, Meta(description="For `weekly`. This week by default.", examples=["2027-W01"])] | None = None


def board_of(kind: BoardKind, query: PeriodQuery) -> Board:
    if query.day is not None and kind is not BoardKind.DAILY:
        raise BadRequestError("`day` is for the daily board only.")
    if query.week is not None and kind is not BoardKind.WEEKLY:
        raise BadRequestError("`week` is for the weekly board only.")
    return Board.of(kind, query.day or (_monday(query.week) if query.week else context().now().date()))


def _monday(week: str) -> date:
    parts = _WEEK.fullmatch(week.strip())
    if parts is not None and int(parts[1]) in YEARS:
        with suppress(ValueError):
            return date.fromisocalendar(int(parts[1]), int(parts[2]), 1)
    raise BadRequestError(f"`week` must be an ISO week such as 2027-W01, in the years {YEARS[0]} to {YEARS[-1]}.")

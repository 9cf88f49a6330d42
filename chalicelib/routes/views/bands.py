"""A histogram of scores as the API shows it."""

from collections.abc import Mapping

from msgspec import Struct

from chalicelib.engine.deathroll.position import HIGHEST_SCORE
from chalicelib.services.runs.tally import BANDS


class BandView(Struct):
    """How many scores lie from `min` to `max`, both included."""

    min: int
    max: int
    count: int


def band_views(counts: Mapping[int, int]) -> list[BandView]:
    ends = (*BANDS[1:], HIGHEST_SCORE + 1)
    return [BandView(lowest, end - 1, counts.get(lowest, 0)) for lowest, end in zip(BANDS, ends, strict=True)]

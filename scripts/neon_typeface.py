# /// script
# dependencies = ["fonttools[woff]>=4.55,<5", "shapely>=2,<3"]
# ///
# mypy: disable-error-code="import-not-found, import-untyped"
"""Writes web/games/deuces/art/kerb.woff2, the face of DEUCE$: leaning capitals, bent from one round tube.

Run it with `uv run scripts/neon_typeface.py`. The grid is typeface.py's.
"""

from pathlib import Path
from typing import Any

from shapely import LineString, affinity, union_all
from typeface import Placed, assemble, lines, place

TARGET = Path(__file__).parents[1] / "web/games/deuces/art/kerb.woff2"
TUBE, LEAN_DEGREES, SIDE, SPACE, FIGURE_WIDTH = 8.5, 10, 6, 38, 80

RING = "M31 0C9 0 0 20 0 50C0 80 9 100 31 100C53 100 62 80 62 50C62 20 53 0 31 0"
BOWL = "M56 13C50 4 42 0 33 0C10 0 0 22 0 50C0 78 10 100 33 100"
ESS = "M50 11C38 -6 3 -3 3 24C3 52 53 44 53 74C53 104 14 106 0 87"
STROKES = {
    "A": "M0 100L32 0L64 100M11 70H53",
    "B": "M0 100V0H22C58 0 58 46 20 46H0M20 46C66 46 66 100 24 100H0",
    "C": f"{BOWL}C42 100 51 96 57 86",
    "D": "M0 0V100H18C72 100 72 0 18 0H0",
    "E": "M48 0H0V100H48M0 48H38",
    "F": "M48 0H0V100M0 50H38",
    "G": f"{BOWL}C52 100 61 84 61 55H35",
    "H": "M0 0V100M55 0V100M0 50H55",
    "I": "M0 0V100",
    "J": "M42 0V70C42 108 2 108 0 78",
    "K": "M0 0V100M52 0L0 60M19 41L55 100",
    "L": "M0 0V100H46",
    "M": "M0 100L4 0L38 68L72 0L76 100",
    "N": "M0 100V0L57 100V0",
    "O": RING,
    "P": "M0 100V0H22C64 0 64 57 22 57H0",
    "Q": f"{RING}M38 74L64 106",
    "R": "M0 100V0H22C62 0 62 54 22 54H0M26 54L54 100",
    "S": ESS,
    "T": "M0 0H58M29 0V100",
    "U": "M0 0V66C0 112 56 112 56 66V0",
    "V": "M0 0L30 100L60 0",
    "W": "M0 0L19 100L45 22L71 100L90 0",
    "X": "M0 0L56 100M56 0L0 100",
    "Y": "M0 0L29 54L58 0M29 54V100",
    "Z": "M2 0H54L0 100H54",
    "0": "M26 0C6 0 0 22 0 50C0 78 6 100 26 100C46 100 52 78 52 50C52 22 46 0 26 0",
    "1": "M0 20L24 0V100",
    "2": "M1 20C6 -8 50 -8 50 25C50 50 20 70 0 100H51",
    "3": "M3 0H48L21 40C62 38 60 100 23 100C13 100 5 96 0 88",
    "4": "M41 100V0L0 71H54",
    "5": "M47 0H8L4 43C62 22 68 100 23 100C13 100 5 96 0 88",
    "6": "M38 0C14 18 0 44 0 70C0 110 52 110 52 70C52 36 10 34 1 62",
    "7": "M0 0H51L16 100",
    "8": "M26 45C-4 42 -2 0 26 0C54 0 56 42 26 45C-10 48 -8 100 26 100C60 100 62 48 26 45",
    "9": "M14 100C38 82 52 56 52 30C52 -10 0 -10 0 30C0 64 42 66 51 38",
    "$": f"{ESS}M27 -16V116",
    ".": "M0 98V100",
    ",": "M4 96L0 114",
    ":": "M0 36V38M0 84V86",
    "'": "M2 0L0 22",
    "!": "M0 0V66M0 98V100",
    "?": "M0 16C8 -8 44 -4 44 22C44 44 20 44 20 66M20 98V100",
    "-": "M0 56H26",
    "+": "M0 52H48M24 28V76",
    "·": "M0 50V52",
}


def tube(strokes: str) -> Any:
    """Upright, with the baseline at 0 and y upward, starting at x = 0."""
    shape = union_all([LineString([(x, 100 + TUBE - y) for x, y in line]).buffer(TUBE) for line in lines(strokes)])
    return affinity.translate(shape.simplify(0.1), -shape.bounds[0])


def lean(upright: Placed) -> Placed:
    """It keeps its upright width, so that leaning letters stand as close as upright ones."""
    return upright._replace(shape=affinity.skew(upright.shape, LEAN_DEGREES, origin=(0, 58)))


def main() -> None:
    placed = {each: lean(place(each, tube(strokes), FIGURE_WIDTH, SIDE)) for each, strokes in STROKES.items()}
    lower_case = {each.lower(): each for each in STROKES}
    assemble("Kerb", placed, lower_case, space=SPACE, ascent=820, descent=120).save(TARGET)


if __name__ == "__main__":
    main()

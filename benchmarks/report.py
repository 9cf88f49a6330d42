"""Markdown tables."""

from collections.abc import Iterable, Sequence


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (head, ["---"] * len(head), *rows):
        print("| " + " | ".join(f"{cell:,.10g}" if isinstance(cell, int | float) else str(cell) for cell in row) + " |")
    print(flush=True)

"""A chart of entries and the links between them, such as a technology tree."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Box(NamedTuple):
    column: int
    row: float
    """Boxes are one column wide and one row high."""
    needs_all: tuple[str, ...] = ()
    needs_one: tuple[str, ...] = ()

    @property
    def needs(self) -> tuple[str, ...]:
        return self.needs_all + self.needs_one


@dataclass(frozen=True)
class Graph:
    kind: str
    field: str
    """The field behind the values, which choosing a box selects."""
    boxes: Mapping[str, Box]
    """By the entry's identifier."""
    labels: Mapping[str, str]
    values: Mapping[str, int]
    lit: Sequence[str]
    goal: str


def laid_out(boxes: Mapping[str, Box]) -> dict[str, tuple[int, float]]:
    """Each box's column and row, counted from 0, and moved down where it would cover another.

    If the boxes all have one column, their links decide the columns.
    """
    columns = {name: box.column for name, box in boxes.items()}
    if len(set(columns.values())) == 1:
        columns = _depths(boxes)
    left = min(columns.values(), default=0)
    top = min((box.row for box in boxes.values()), default=0)
    places: dict[str, tuple[int, float]] = {}
    next_free: dict[int, float] = {}
    for name, box in sorted(boxes.items(), key=lambda item: item[1].row):
        column = columns[name] - left
        row = max(box.row - top, next_free.get(column, 0))
        places[name], next_free[column] = (column, row), row + 1
    return places


def _depths(boxes: Mapping[str, Box]) -> dict[str, int]:
    depths: dict[str, int] = {}
    waiting, depth = dict(boxes), 0
    while waiting:
        ready = [n for n, box in waiting.items() if waiting.keys().isdisjoint(box.needs)]
        for name in ready or [*waiting]:  # What goes in a circle comes last.
            depths[name] = depth
            del waiting[name]
        depth += 1
    return depths

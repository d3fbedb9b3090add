"""A chart of entries and the links between them, such as a technology tree."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from modkit.base.grouping import grouped_by


class Box(NamedTuple):
    """An entry's place in a graph, and the entries that it needs."""

    column: int
    row: float
    """Boxes are one column wide and one row high."""
    needs_all: tuple[str, ...] = ()
    needs_one: tuple[str, ...] = ()
    is_shown: bool = True
    """False if the game puts it off its screen, where it can cover nothing."""

    @property
    def needs(self) -> tuple[str, ...]:
        return self.needs_all + self.needs_one


@dataclass(frozen=True)
class Graph:
    """Linked entries with a value each, and the path to a goal lit up."""

    kind: str
    field: str
    """The field behind the values, which choosing a box selects."""
    boxes: Mapping[str, Box]
    """By the entry's identifier."""
    labels: Mapping[str, str]
    values: Mapping[str, int]
    lit: Sequence[str]
    goal: str


def collisions(boxes: Mapping[str, Box]) -> list[list[str]]:
    """Each group of boxes that the game draws in one place, from the lowest to the topmost."""
    shown = (name for name, box in boxes.items() if box.is_shown)
    by_place = grouped_by(shown, lambda name: (boxes[name].column, boxes[name].row))
    return [names for names in by_place.values() if names[1:]]


def laid_out(boxes: Mapping[str, Box]) -> dict[str, tuple[int, float]]:
    """Each box's column and row, counted from 0.

    Those that collide keep their one place, and any other moves down until it is clear. If the
    boxes all have one column, their links decide the columns.
    """
    columns = {name: box.column for name, box in boxes.items()}
    if len(set(columns.values())) == 1:
        columns = _depths(boxes)
    left = min(columns.values(), default=0)
    top = min((box.row for box in boxes.values()), default=0)
    lowest = {name: group[0] for group in collisions(boxes) for name in group[1:]}
    places: dict[str, tuple[int, float]] = {}
    next_free: dict[int, float] = {}
    for name, box in sorted(boxes.items(), key=lambda item: item[1].row):
        column = columns[name] - left
        if name in lowest and places[lowest[name]][0] == column:
            places[name] = places[lowest[name]]
            continue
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

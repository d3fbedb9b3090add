"""Two columns of a table as points."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from modkit.model.nodes import Node
from modkit.model.table_columns import Column, TableColumns


class Scatter(NamedTuple):
    """A point for each entry that has an amount in both columns."""

    points: dict[str, tuple[float, float]]
    left_out: int
    """The entries with a special value, such as a cost of -1, or with none."""
    steps: tuple[Sequence[str], ...]
    """For each axis that goes by something like eras, their names from 0 on."""


def plottable(columns: TableColumns, names: Sequence[str]) -> list[Column]:
    """Those of these columns that are amounts, and the game's own such as the era."""
    stage = columns.data.table_rules.stage
    return [
        column
        for column in columns.present(names)
        if (column.is_number and not column.spec.choices)
        or (stage and column.name.endswith(stage.name) and columns.ranks(column))
    ]


def scatter(columns: TableColumns, ids: Sequence[str], across: Column, up: Column) -> Scatter:
    xs, ys = columns.values(across, up)
    (x_of, x_steps), (y_of, y_steps) = _axis(columns, across), _axis(columns, up)
    pairs = ((name, x_of(xs[name]), y_of(ys[name])) for name in ids)
    points = {name: (x, y) for name, x, y in pairs if x is not None and y is not None}
    return Scatter(points, len(ids) - len(points), (x_steps, y_steps))


def _axis(
    columns: TableColumns, column: Column
) -> tuple[Callable[[Node], float | None], list[str]]:
    if (ranks := columns.ranks(column)) is None:
        return column.amount, []
    kind = column.target() or ""
    names = [columns.data.name_of(kind, name) or name for name in ranks]
    return lambda node: ranks.get(node.text), names

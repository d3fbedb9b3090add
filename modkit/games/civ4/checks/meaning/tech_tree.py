"""Technologies whose boxes cover each other in the game's tree."""

from collections.abc import Iterator

from modkit.base.grouping import grouped_by
from modkit.games.civ4.availability.fields import Tables
from modkit.games.civ4.checks.meaning.faults import Fault, Spot
from modkit.model.findings import warning
from schemas.civ4.availability import TECHS
from schemas.fields import read_integer

_COLUMN, _ROW = "iGridX", "iGridY"

SHARED_CELL = warning(
    "tech-cell-shared",
    "{name} and {other} are both in column {column}, row {value} of the technology tree. The "
    "game draws one over the other.",
    "Change iGridX or iGridY. Row {free} of that column is free.",
)


def faults(tables: Tables) -> Iterator[Fault]:
    table = tables(TECHS)
    columns, rows = table.values(_COLUMN), table.values(_ROW)
    cells = {
        name: (read_integer(column) or 0, read_integer(rows.get(name, "")) or 0)
        for name, column in columns.items()
    }
    # Mods put what nobody is to see outside the tree.
    owners = grouped_by((name for name in cells if min(cells[name]) > 0), cells.__getitem__)
    for (column, row), (first, *others) in owners.items():
        for name in others:
            taken = {y + step for x, y in owners if x == column for step in (-1, 0, 1)}
            free = min({*range(1, len(taken) + 2)} - taken, key=lambda y: (abs(y - row), y))
            words = {"name": name, "other": first, "column": column, "value": row, "free": free}
            yield Fault(SHARED_CELL, f"{first},{name}", Spot.of(table, name, _ROW), words)

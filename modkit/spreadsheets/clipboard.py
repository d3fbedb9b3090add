"""Cells of the window's table as the tab-separated text that spreadsheets copy and paste."""

import dataclasses
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from modkit.base.errors import ModkitError
from modkit.base.progress import stoppable
from modkit.base.words import counted
from modkit.edits.cell_edits import CellChange, CellError
from modkit.model.address import Address
from modkit.model.nodes import in_words
from modkit.model.streaming import stream_entries
from modkit.model.table_columns import Column
from modkit.model.tables import Entry, GameData
from modkit.spreadsheets.cells import guarded, is_untouched, value_of
from modkit.spreadsheets.encodings import Dialect
from schemas.fields import ValueType

# Not the csv module: Excel leaves `"Veni" he said` as it is, and only quotes a cell that it must.
_CELL = re.compile(r'(?:"((?:[^"]|"")*)"|([^\t\r\n]*))(\t|\r\n|\r|\n|\Z)')
_NEEDS_QUOTES = re.compile(r'["\t\r\n]')

Position = tuple[int, int]
"""A row and a column of the table as it is shown."""


@dataclasses.dataclass(frozen=True)
class Grid:
    """A table as it is shown: sorted, and perhaps without some rows and columns."""

    kind: str
    entries: Sequence[str]
    fields: Sequence[str]
    """An empty one stands for the in-game name."""
    derived: Mapping[str, Column] = dataclasses.field(default_factory=dict, compare=False)
    """Those of the `fields` that are worked out from others."""

    def address(self, row: int, column: int) -> Address:
        return Address(self.kind, self.entries[row], self.fields[column])


def copied(data: GameData, grid: Grid, selected: Iterable[Position], dialect: Dialect) -> str:
    rows, columns = _block(selected)
    fields, lines = [grid.fields[column] for column in columns], []
    for entry in stream_entries(data, grid.kind, (grid.entries[row] for row in rows)):
        texts = (_shown(data, grid, entry, field, dialect) for field in fields)
        lines.append("\t".join(_quoted(guarded(text)) for text in texts) + "\n")
    return "".join(lines)


def pasted(
    data: GameData, grid: Grid, selected: Iterable[Position], text: str, dialect: Dialect
) -> list[CellChange]:
    """What a paste would change. One cell that does not fit raises."""
    if not text:
        raise ModkitError("the clipboard holds no text")
    changes = []
    for position, cell in stoppable(_placed(split_cells(text), sorted(selected), grid)):
        address = grid.address(*position)
        try:
            changes += _change(data, grid, address, cell, dialect)
        except ValueError as error:
            raise CellError(address, str(error)) from error
    return changes


def split_cells(text: str) -> list[list[str]]:
    rows: list[list[str]] = [[]]
    for match in _CELL.finditer(text):
        quoted, plain, end = match.groups()
        if not rows[-1] and not match[0]:
            return rows[:-1]
        if quoted is not None:
            plain = quoted.replace('""', '"') if _NEEDS_QUOTES.search(quoted) else f'"{quoted}"'
        rows[-1].append(plain)
        if not end:
            break
        if end != "\t":
            rows.append([])
    return rows


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"' if _NEEDS_QUOTES.search(cell) else cell


def _block(selected: Iterable[Position]) -> tuple[list[int], list[int]]:
    """The rows and columns of a selection, which may have gaps between them."""
    cells = set(selected)
    rows, columns = sorted({row for row, _ in cells}), sorted({column for _, column in cells})
    if len(cells) != len(rows) * len(columns):
        raise ModkitError("select the same columns in each row")
    return rows, columns


def _placed(
    block: Sequence[Sequence[str]], selected: Sequence[Position], grid: Grid
) -> Iterator[tuple[Position, str]]:
    """A block repeats over a selection that it divides, and otherwise starts at its corner."""
    height, width = len(block), max(map(len, block))
    if height == width == 1:
        yield from ((position, block[0][0]) for position in selected)
        return
    rows, columns = _block(selected)
    for chosen, size, limit, noun in (
        (rows, height, len(grid.entries), "row"),
        (columns, width, len(grid.fields), "column"),
    ):
        if len(chosen) % size == 0:
            continue
        copied_size, room = counted(size, noun), limit - chosen[0]
        if chosen[-1] - chosen[0] >= len(chosen):
            raise ModkitError(f"the clipboard has {copied_size}, but {len(chosen)} are selected")
        if size > room:
            raise ModkitError(
                f"the clipboard has {copied_size}, but from here on the table has {room}"
            )
        chosen[:] = range(chosen[0], chosen[0] + size)
    for down, row in enumerate(rows):
        cells = block[down % height]
        for across, column in enumerate(columns):
            if across % width < len(cells):
                yield (row, column), cells[across % width]


def _shown(data: GameData, grid: Grid, entry: Entry, field: str, dialect: Dialect) -> str:
    spec, node = data.spec(entry).child(field), entry.root.child(field)
    if spec is None:
        if field not in grid.derived:
            return "" if field else data.name(entry)
        spec, node = grid.derived[field].spec, grid.derived[field].read(entry)
        if node.is_empty:
            return ""
    if spec.is_group:
        return in_words(node, spec)
    text = (node.text if node else "") or spec.implied
    if label := spec.choices.get(text):
        with suppress(ValueError):
            return label if spec.accept(label) == text else text
    # Where decimals have a comma, a spreadsheet takes 1.5 for a date.
    return text.replace(".", dialect.decimal_mark) if spec.type is ValueType.DECIMAL else text


def _change(
    data: GameData, grid: Grid, address: Address, cell: str, dialect: Dialect
) -> list[CellChange]:
    entry = data.entry(address)
    if is_untouched(cell, _shown(data, grid, entry, address.field, dialect)):
        return []
    spec, old = data.spec(entry).child(address.field), entry.root.text_of(address.field)
    if spec is None:
        raise ValueError("it cannot be edited here")
    if spec.is_group:
        raise ValueError("a list cannot be pasted over. Change it in the Entry tab.")
    new = value_of(cell, old or spec.implied, spec, dialect)
    return [] if new in (old, old or spec.implied) else [CellChange(address, old, new)]

"""Which cells of a sheet differ from the mod. Nothing is changed here."""

import re
from collections.abc import Iterator, Mapping
from itertools import compress

from modkit.base.errors import ModkitError, did_you_mean
from modkit.edits.cell_edits import CellChange
from modkit.model.columns import cells_of, columns_of
from modkit.model.nodes import Node
from modkit.model.paths import Location, locate
from modkit.model.tables import Entry, GameData, Kind
from modkit.spreadsheets.cells import is_untouched, unguarded, value_of
from modkit.spreadsheets.sheets import Row, Sheet

_ROW_NUMBER = re.compile(r"\[[0-9]+]")
_NOTES = "A column of notes needs a heading that starts with #."


def changed_cells(data: GameData, kind: Kind, sheet: Sheet) -> dict[CellChange, tuple[Row, int]]:
    """Each change, with its row and column in the sheet."""
    known = set(columns_of(data, kind))
    fields, changes = _fields(sheet, known), {}
    columns = {field: column for column, field in fields.items()}
    unusual = [column for column, field in fields.items() if field not in known]
    for row, entry in _entries(data, kind, sheet, fields):
        cells = cells_of(data, entry)
        # Most cells of a wide table are empty both here and there.
        filled = {*_filled(row), *unusual, *(columns[field] for field in cells.keys() & columns)}
        for column in sorted(filled & fields.keys()):
            field = fields[column]
            try:
                old = cells.get(field, "") if field in known else _text_at(data, entry, field)
                new = _new_value(data, entry, field, old, row.cells[column : column + 1], sheet)
                if new != old and field == kind.id_field:
                    raise ValueError("an import does not rename entries")
            except (ValueError, ModkitError) as error:
                if column < len(row.cells) and _is_as_exported(
                    sheet, row, entry.id, {column: field}
                ):
                    continue  # The mod has moved on, and this is none of the sheet's edits.
                cause = error.cause if isinstance(error, ModkitError) else str(error)
                raise sheet.error(row, column, f"{field} of {entry.id}: {cause}") from error
            if new != old:
                changes[CellChange(entry.address._replace(field=field), old, new)] = row, column
    return changes


def _filled(row: Row) -> Iterator[int]:
    return compress(range(len(row.cells)), row.cells)


def _fields(sheet: Sheet, known: set[str]) -> dict[int, str]:
    """The field of each column that is to be read."""
    headings, fields = sheet.headings.cells, dict[int, str]()
    for column, heading in enumerate(headings):
        field = heading.replace("[1]", "")
        if field not in known:
            alike = [name for name in known if name.lower() == field.lower()]
            field = alike[0] if len(alike) == 1 else field
        if field in fields.values():
            raise sheet.error(sheet.headings, column, f"there are two columns for {field}")
        if field and column != sheet.entry_column and not field.startswith("#"):
            fields[column] = field
    for row in sheet.rows:
        for column in _filled(row):
            cell = row.cells[column]
            if (column >= len(headings) or not headings[column]) and cell.strip():
                cause = f"'{cell}' is in a column without a heading. {_NOTES}"
                raise sheet.error(row, column, cause)
    return fields


def _is_as_exported(sheet: Sheet, row: Row, entry: str, fields: Mapping[int, str]) -> bool:
    exported = sheet.exported(row, entry)
    return exported is not None and all(
        exported.had(field, unguarded(row.cell(column))) for column, field in fields.items()
    )


def _entries(
    data: GameData, kind: Kind, sheet: Sheet, fields: Mapping[int, str]
) -> Iterator[tuple[Row, Entry]]:
    table, column, seen = data.table(kind.name), sheet.entry_column, dict[str, Row]()
    for row in sheet.rows:
        name = unguarded(row.cell(column))
        entry = table.get(name)
        if entry is None and (name.startswith("#") or _is_as_exported(sheet, row, name, fields)):
            continue
        if not name:
            raise sheet.error(row, column, "this row has values but names no entry")
        if entry is None:
            hint = did_you_mean(name, table.positions) or " An import does not add entries."
            raise sheet.error(row, column, f"there is no {kind.name} called {name}.{hint}")
        if seen.setdefault(name, row) is not row:
            raise sheet.error(row, column, f"{name} is also in row {seen[name].number}")
        yield row, entry


def _text_at(data: GameData, entry: Entry, field: str) -> str:
    """For a heading that an export would not write, which may yet lead to a value."""
    try:
        node = locate(entry.root, data.spec(entry), field).node
    except ModkitError:
        return ""
    return node.text if node else ""


def _new_value(
    data: GameData, entry: Entry, field: str, old: str, cell: list[str], sheet: Sheet
) -> str:
    """`cell` is empty if the row ends before this column."""
    if not cell and old:
        raise ValueError("the row ends before this cell, so the file may have been cut short")
    if not cell or is_untouched(cell[0], old):
        return old
    return value_of(cell[0], old, _location(data, entry, field).spec, sheet.dialect)


def _location(data: GameData, entry: Entry, field: str) -> Location:
    """Only for the field's description: other cells may have to add the rows before this one."""
    spec = data.spec(entry)
    try:
        return locate(entry.root, spec, field)
    except ModkitError as error:
        if not _ROW_NUMBER.search(field):
            raise ModkitError(f"{error.cause} {_NOTES}") from error
        return locate(Node(entry.root.tag), spec, _ROW_NUMBER.sub("", field))

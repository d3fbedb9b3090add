"""A table, written out for a spreadsheet."""

from pathlib import Path

from modkit.base.errors import ModkitError, Place
from modkit.base.words import counted
from modkit.model.columns import cells_of, columns_of, unread_files
from modkit.model.tables import Entry, GameData, Kind
from modkit.spreadsheets import checksums
from modkit.spreadsheets.cells import guarded, unguarded
from modkit.spreadsheets.comparing import changed_cells
from modkit.spreadsheets.import_log import ImportLog
from modkit.spreadsheets.sheets import SEPARATORS, Sheet, read_sheet, sheet_bytes
from modkit.storage import disk
from modkit.storage.exports import is_as_written, left_alone, write_output
from modkit.workspace.workspace import Workspace

_NAME = "# name"


def export_table(data: GameData, kind: Kind, path: Path) -> list[str]:
    """Write the values in effect, and return the fields that became columns."""
    suffix = path.suffix.lower()
    if suffix not in SEPARATORS:
        raise ModkitError("a table's file must end in .csv or .tsv", Place(path))
    present = disk.read_if_present(path)
    if present and not is_as_written(path, present) and (work := _work_in(path, present, data)):
        raise left_alone(path, work)
    columns, entries = columns_of(data, kind), data.table(kind.name).entries
    # `city:3` tells a reader nothing, so its name stands beside it, as a note.
    names = {
        entry.id: name for entry in entries if entry.is_numbered and (name := data.name(entry))
    }

    def cells(entry: Entry) -> dict[str, str]:
        values = cells_of(data, entry)
        notes = {
            _NAME: names.get(entry.id, ""),
            checksums.HEADING: checksums.checksums_of(entry.id, values),
        }
        return {field: guarded(text) for field, text in (notes | values).items()}

    rows = ((guarded(entry.id), cells(entry)) for entry in entries)
    headings = [_NAME] * bool(names) + columns + [checksums.HEADING]
    write_output(path, sheet_bytes(kind, headings, rows, suffix))
    ImportLog(path).forget()
    return columns


def exported(workspace: Workspace, kind_name: str, path: Path) -> list[str]:
    """As work for another process. Returns a warning for each file whose entries it lacks."""
    kind = workspace.data.kind(kind_name)
    export_table(workspace.data, kind, path)
    return unread_files(workspace.data, kind)


def _work_in(path: Path, present: bytes, data: GameData) -> str:
    """What would be lost with a file, if anything."""
    try:
        sheet = read_sheet(path, present, [])
    except ModkitError:
        return "this exists and is no exported table that can be read"
    if sheet.marked_kind is None:  # Some mods ship tables of their own.
        return "this exists and is no exported table"
    if _has_notes(sheet):
        return "this table has notes in it"
    try:
        changes = changed_cells(data, data.kind(sheet.marked_kind), sheet)
    except ModkitError as error:
        return f"this table has cells that are not in the mod ({error.cause})"
    edits = sum(
        not ((was := sheet.exported(row, address.entry)) and was.had(address.field, new))
        for (address, _, new), (row, _) in changes.items()
    )
    return f"this table has {counted(edits, 'value')} that the mod lacks" if edits else ""


def _has_notes(sheet: Sheet) -> bool:
    headings = enumerate(sheet.headings.cells)
    own = [n for n, name in headings if name[:1] == "#" and name not in (_NAME, checksums.HEADING)]
    return sheet.has_title or any(
        unguarded(row.cell(sheet.entry_column)).startswith("#")
        or any(row.cell(column).strip() for column in own)
        for row in sheet.rows
    )

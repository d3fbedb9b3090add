"""A sheet's changed cells: found first, and then made as one undo step."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import partial
from pathlib import Path
from textwrap import shorten
from typing import NamedTuple

from modkit.base.errors import ModkitError, Place, did_you_mean
from modkit.base.words import counted, listed
from modkit.edits.cell_edits import CellChange, CellError, change_cells
from modkit.edits.drafts import Draft, drafted
from modkit.model.columns import unread_files
from modkit.model.tables import GameData, Kind
from modkit.spreadsheets.cells import unguarded
from modkit.spreadsheets.comparing import changed_cells
from modkit.spreadsheets.later_edits import Edited, LaterEdits
from modkit.spreadsheets.sheets import Row, Sheet, read_sheet
from modkit.storage import disk
from modkit.workspace.workspace import Workspace


class Preference(StrEnum):
    """Whose value to take where both the sheet and the mod may have been edited."""

    SHEET = "sheet"
    MOD = "mod"


class UndecidedError(ModkitError):
    """The user has to choose first: between `kinds`, or between both sides of `conflicts`."""

    def __init__(
        self,
        cause: str,
        place: Place | None = None,
        kinds: Sequence[str] = (),
        conflicts: Sequence[CellChange] = (),
    ) -> None:
        """With these defaults it can be pickled."""
        super().__init__(cause, place)
        self.kinds, self.conflicts = kinds, conflicts


class Import(NamedTuple):
    """What a sheet would change."""

    kind: Kind
    sheet: Sheet
    changes: Mapping[CellChange, tuple[Row, int]]
    """Each with its row and column in the sheet."""
    warnings: Sequence[str]
    keys: Sequence[str]
    """For `ImportLog`, once the changes are made."""


class ImportDraft(NamedTuple):
    """An import that another process has worked out, for the user to look over."""

    kind_title: str
    changes: list[CellChange]
    warnings: list[str]
    draft: Draft
    keys: Sequence[str]


def read_import(
    workspace: Workspace,
    path: Path,
    kind_name: str | None = None,
    prefer: Preference | None = None,
    *,
    all_cells: bool = False,
) -> Import:
    """Nothing is changed yet. `all_cells` also takes those that were not edited in the sheet."""
    if reason := workspace.data.read_only():
        raise ModkitError(reason, Place(workspace.path))
    data, contents = workspace.data, disk.read_if_present(path)
    if contents is None:
        raise ModkitError("there is no such file", Place(path))
    given = data.kind(kind_name) if kind_name else None
    id_fields = Counter(k.id_field for k in ([given] if given else data.kinds()) if k.id_field)
    id_headings = [name for name, _ in id_fields.most_common()]
    sheet = read_sheet(path, contents, id_headings, workspace.request.code_page)
    marked = sheet.marked_kind
    if given and marked and marked.lower() != given.name.lower():
        cause = f"this is a table of {marked}, not of {given.name}"
        raise sheet.error(sheet.headings, sheet.entry_column, cause)
    try:
        kind = given or (data.kind(marked) if marked else None)
    except ModkitError as error:
        raise sheet.error(sheet.headings, sheet.entry_column, error.cause) from error
    kind = kind or _kind_of_entries(data, sheet)
    differing = changed_cells(data, kind, sheet)
    later = LaterEdits(workspace, sheet, differing)
    sides = {change: Edited.IN_SHEET if all_cells else later.where(change) for change in differing}
    conflicts = [c for c, side in sides.items() if side in (Edited.IN_BOTH, Edited.UNKNOWN)]
    if conflicts and prefer is None:
        lines = [_conflict_line(c, sides[c], sheet.cell_name(*differing[c])) for c in conflicts]
        advice = "Make them agree, or choose with --prefer sheet or --prefer mod."
        cause = f"{counted(len(conflicts), 'cell')} may undo later edits of the mod. {advice}"
        place = Place(path, differing[conflicts[0]][0].line)
        raise UndecidedError("\n".join([cause, *lines]), place, conflicts=conflicts)
    won = set(conflicts if prefer is Preference.SHEET else ())
    changes = {c: at for c, at in differing.items() if sides[c] is Edited.IN_SHEET or c in won}
    warnings = unread_files(data, kind)
    if kept := [change.address for change in differing if change not in changes]:
        warnings.append(f"The mod's edits since the export are kept: {listed(kept)}.")
    accented = [change.address for change in changes if not change.new.isascii()]
    if accented and sheet.dialect.code_page and sheet.dialect.is_guessed:
        said = f"The file names no encoding, and was read as {sheet.dialect.code_page}."
        warnings.append(f"{said} Check the letters of {listed(accented)}.")
    return Import(kind, sheet, changes, warnings, [later.key(c.address, c.new) for c in changes])


def _conflict_line(change: CellChange, side: Edited, cell: str) -> str:
    new, old = (shorten(text, 60, placeholder="…") or "empty" for text in (change.new, change.old))
    doubt = ", which may be from before the mod's edit" if side is Edited.UNKNOWN else ""
    return f"  {cell}: {change.address} is {old} in the mod, and {new} in the sheet{doubt}"


def make_import(workspace: Workspace, table: Import) -> list[CellChange]:
    """Make every change or none, and return them. They have yet to be saved."""
    try:
        return change_cells(workspace, list(table.changes), f"Import {table.sheet.path.name}")
    except CellError as error:
        row, column = next(at for c, at in table.changes.items() if c.address == error.address)
        raise table.sheet.error(row, column, error.cause) from error


def draft_import(
    workspace: Workspace, path: Path, kind_name: str | None, prefer: Preference | None = None
) -> ImportDraft | UndecidedError:
    """The error is returned, since another process would raise only its message."""
    try:
        table = read_import(workspace, path, kind_name, prefer)
    except UndecidedError as error:
        return error
    draft, changes = drafted(workspace, partial(make_import, table=table))
    warnings = [*table.warnings, *draft.warnings]
    return ImportDraft(table.kind.title, changes, warnings, draft, table.keys)


def _kind_of_entries(data: GameData, sheet: Sheet) -> Kind:
    """The table that has most of the sheet's entries, and of those, most of its fields."""
    column = sheet.entry_column
    names = [unguarded(row.cell(column)) for row in sheet.rows]
    headings = {heading.partition("/")[0].lower() for heading in sheet.headings.cells}

    def fits(kinds: Sequence[str]) -> dict[str, tuple[int, int]]:
        return {
            kind: (count, sum(tag.lower() in headings for tag in data.kind_spec(kind).ranks))
            for kind in kinds
            if (count := sum(name in data.table(kind).positions for name in names))
        }

    likely = sorted({kind for name in names for kind in data.likely_kinds(name)})
    found = fits(likely) or fits([kind.name for kind in data.kinds()])
    best = [kind for kind, fit in found.items() if fit == max(found.values())]
    if len(best) > 1:
        cause = f"this may be a table of {listed(best, 8)}. Say which with --kind."
        raise UndecidedError(cause, Place(sheet.path), kinds=best)
    if best:
        return data.kind(best[0])
    for row, name in zip(sheet.rows, names, strict=True):
        if name and not name.startswith("#"):
            known = (entry for kind in data.kinds() for entry in data.table(kind.name).positions)
            hint = did_you_mean(name, known) or " An import does not add entries."
            raise sheet.error(row, column, f"there is no entry called {name}.{hint}")
    raise sheet.error(sheet.headings, column, "no entry is named under this heading")

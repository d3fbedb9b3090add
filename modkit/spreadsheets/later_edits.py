"""For a cell that differs from the mod: whether the sheet has changed, or the mod, or both."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from enum import Enum, auto
from functools import cached_property
from pathlib import Path

from modkit.base.errors import ModkitError
from modkit.base.grouping import grouped_by
from modkit.base.memo import memoized
from modkit.edits.cell_edits import CellChange
from modkit.model.address import Address
from modkit.model.columns import cells_of
from modkit.model.paths import top_field
from modkit.model.tables import GameData
from modkit.spreadsheets.checksums import RowChecksums
from modkit.spreadsheets.import_log import ImportLog, key_of
from modkit.spreadsheets.sheets import Row, Sheet
from modkit.storage import disk
from modkit.storage.contents import sha256_at
from modkit.storage.working_copy import WorkingCopy
from modkit.workspace.workspace import Workspace


class Edited(Enum):
    """Where a value was changed since the export."""

    IN_SHEET = auto()
    IN_MOD = auto()
    IN_BOTH = auto()
    UNKNOWN = auto()
    """The sheet does not tell, and its value may be one that the mod had before."""


class LaterEdits:
    """Sorts the differences between one sheet and the mod."""

    def __init__(
        self, workspace: Workspace, sheet: Sheet, changes: Mapping[CellChange, tuple[Row, int]]
    ) -> None:
        self._workspace, self._sheet = workspace, sheet
        self._mod = str(disk.real_path(workspace.path))
        self._imported = ImportLog(sheet.path).keys()
        self._by_entry = grouped_by(changes, lambda change: change.address.entry)
        rows = {change.address.entry: row for change, (row, _) in changes.items()}
        self._exported = {entry: sheet.exported(row, entry) for entry, row in rows.items()}

    def where(self, change: CellChange) -> Edited:
        address, exported = change.address, self._exported[change.address.entry]
        if exported is None and not self._sheet.mark:
            return Edited.IN_SHEET  # A table of the user's own says what the values are to be.
        if self._is_undisturbed(change, exported):
            return Edited.IN_BOTH if self._rows_have_moved(change, exported) else Edited.IN_SHEET
        if self.key(address, change.new) in self._imported:
            return Edited.IN_MOD
        if exported:
            return Edited.IN_MOD if exported.had(address.field, change.new) else Edited.IN_BOTH
        is_doubtful = change in self._taking_back or self._is_in_newer_file(address)
        return Edited.UNKNOWN if is_doubtful else Edited.IN_SHEET

    def key(self, address: Address, value: str) -> str:
        """Stands for a value that this export has put in this mod."""
        exported = self._exported[address.entry]
        return key_of(self._mod, exported and exported.cell, *address, value)

    def _is_undisturbed(self, change: CellChange, exported: RowChecksums | None) -> bool:
        """Whether the mod still has the exported value, or one that came from this sheet."""
        if exported and exported.had(change.address.field, change.old):
            return True
        return self.key(change.address, change.old) in self._imported

    def _rows_have_moved(self, change: CellChange, exported: RowChecksums | None) -> bool:
        """A list that has grown or shrunk may have another row under the same number."""
        name = top_field(change.address.field)
        if exported is None or name not in self._numbered_lists:
            return False
        return any(
            top_field(other.address.field) == name
            and exported.had(other.address.field, "") == bool(other.old)
            and not self._is_undisturbed(other, exported)
            for other in self._by_entry[change.address.entry]
        )

    def _is_in_newer_file(self, address: Address) -> bool:
        with suppress(ModkitError):  # Its row has yet to be added.
            node = self._workspace.locate(address).node
            return bool(node and node.origin and self._was_edited_later(node.origin.place.file))
        return False

    @memoized
    def _was_edited_later(self, file: Path) -> bool:
        """By another program, after the sheet was last saved. No backup tells what it held."""
        backups = self._workspace.backups
        if not (file.is_relative_to(backups.root) and file.is_file()):
            return False
        is_later = file.stat().st_mtime > self._sheet.path.stat().st_mtime
        return is_later and backups.last_saved(file) != sha256_at(file)

    @cached_property
    def _numbered_lists(self) -> set[str]:
        return {top_field(heading) for heading in self._sheet.headings.cells if "[" in heading}

    @cached_property
    def _taking_back(self) -> set[CellChange]:
        found = set()
        for data in self._earlier_versions():
            for changes in self._by_entry.values():
                with suppress(ModkitError):  # The entry is newer.
                    cells = cells_of(data, data.entry(changes[0].address.without_field))
                    found |= {c for c in changes if cells.get(c.address.field, "") == c.new}
        return found

    def _earlier_versions(self) -> Iterator[GameData]:
        """The game's own data, the mod as it is on disk, and the mod before each save."""
        workspace, files = self._workspace, WorkingCopy(self._workspace.files.code_page)
        yield workspace.baseline
        if workspace.is_modified:
            yield workspace.setup.load(files)
        for backup in reversed(workspace.backups.saves()):
            with suppress(ModkitError):
                for file in backup.copies:
                    files.write(file, backup.copy_of(file))
                yield workspace.setup.load(files)

"""Tables to and from a spreadsheet."""

from functools import partial
from typing import Literal

from modkit.api import results
from modkit.api.topic import Topic
from modkit.api.values import PathLike, as_choice, as_path, as_text, optional_text
from modkit.model.columns import unread_files


class Spreadsheets(Topic):
    """Exporting a table, and importing its edited cells."""

    def export_table(self, kind: str, path: PathLike) -> results.Export:
        """Write a table to a .csv or .tsv file, for a spreadsheet and then `import_table`."""
        from modkit.spreadsheets.exporting import export_table

        data, file = self._workspace.data, as_path(path, "path")
        found = data.kind(as_text(kind, "kind"))
        return {
            "fields": export_table(data, found, file),
            "entries": len(data.table(found.name).entries),
            "files": [str(file)],
            "warnings": unread_files(data, found),
        }

    def import_table(
        self,
        path: PathLike,
        *,
        kind: str | None = None,
        prefer: Literal["sheet", "mod"] | None = None,
        all_cells: bool = False,
    ) -> results.Import:
        """Take the edited cells of a CSV or TSV file, or with `all_cells` every one that differs.

        A cell that was edited in the mod too is refused, unless `prefer` settles it.
        """
        from modkit.spreadsheets.import_log import ImportLog
        from modkit.spreadsheets.importing import Preference, make_import, read_import

        workspace, file = self._workspace, as_path(path, "path")
        kind, preference = optional_text(kind, "kind"), as_choice(prefer, Preference, "prefer")
        table = read_import(workspace, file, kind, preference, all_cells=all_cells)
        with self._edit() as warnings:
            warnings += table.warnings
            cells: list[results.ImportedCell] = [
                {"entry": c.address.entry, "field": c.address.field, "old": c.old, "new": c.new}
                for c in make_import(workspace, table)
            ]
        # So that the sheet can be edited and imported again.
        self._after_saving.append(partial(ImportLog(file).add, table.keys))
        return {"kind": table.kind.name, "cells": cells, "warnings": warnings}

"""Changing many cells at once, directly or by way of a spreadsheet."""

from collections.abc import Iterable
from functools import partial
from typing import Literal

from modkit.api import results
from modkit.api.inspecting import Listing
from modkit.api.topic import Topic
from modkit.api.values import PathLike, Scalar, as_choice, as_path, as_text, optional_text
from modkit.base.errors import ModkitError
from modkit.edits.bulk_edits import Operation, Rounding, plan_bulk_edit
from modkit.edits.cell_edits import CellChange, change_cells
from modkit.model.columns import unread_files
from modkit.model.table_columns import TableColumns


class Spreadsheets(Topic):
    """Editing a column, exporting a table, and importing its edited cells."""

    def bulk_edit(
        self,
        kind: str,
        field: str,
        *,
        set: Scalar | None = None,
        add: Scalar | None = None,
        scale: Scalar | None = None,
        where: str | None = None,
        round_to: Scalar | None = None,
        rounding: Literal["nearest", "toward-zero", "away-from-zero"] | None = None,
    ) -> results.Import:
        """Set a field, add to it, or scale it to a percentage, in each entry that `where` matches.

        Adding and scaling leave special values alone, and round to multiples of `round_to`.
        """
        asked = {Operation.SET: set, Operation.ADD: add, Operation.SCALE: scale}
        given = [(operation, value) for operation, value in asked.items() if value is not None]
        if len(given) != 1:
            raise ModkitError("a bulk edit takes exactly one of set, add and scale")
        [(operation, value)], data = given, self._workspace.data
        if operation is Operation.SET and (round_to is not None or rounding):
            raise ModkitError("only what is added to or scaled can be rounded")
        found = data.kind(as_text(kind, "kind"))
        column = TableColumns(data, found.name).find(as_text(field, "field"))
        if column.is_derived or column.name == found.id_field:
            raise ModkitError(f"{column.name} cannot be changed in a bulk edit")
        entries = Listing(found.name, where=optional_text(where, "where")).entries(data)
        planned = plan_bulk_edit(
            data,
            [entry.address._replace(field=column.name) for entry in entries],
            operation,
            as_text(value, operation.name.lower()),
            as_choice(rounding, Rounding, "rounding") or Rounding.NEAREST,
            optional_text(round_to, "round_to") or "",
        )
        with self._edit() as warnings:
            warnings += unread_files(data, found)
            warnings += planned.remarks(operation) if entries else ["No entry matches."]
            cells = _reported(change_cells(self._workspace, planned.changes, "Change"))
        return {"kind": found.name, "cells": cells, "warnings": warnings}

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
            cells = _reported(make_import(workspace, table))
        # So that the sheet can be edited and imported again.
        self._after_saving.append(partial(ImportLog(file).add, table.keys))
        return {"kind": table.kind.name, "cells": cells, "warnings": warnings}


def _reported(changes: Iterable[CellChange]) -> list[results.ImportedCell]:
    return [
        {"entry": address.entry, "field": address.field, "old": old, "new": new}
        for address, old, new in changes
    ]

"""Tables to and from a spreadsheet."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from modkit.api import results
from modkit.api.editing import unattended
from modkit.api.values import as_choice
from modkit.model.columns import unread_files
from modkit.model.tables import GameData
from modkit.spreadsheets.exporting import export_table
from modkit.spreadsheets.import_log import ImportLog
from modkit.spreadsheets.importing import Preference, make_import, read_import
from modkit.workspace.workspace import Workspace


def export(data: GameData, kind_name: str, path: Path) -> results.Export:
    kind = data.kind(kind_name)
    return {
        "fields": export_table(data, kind, path),
        "entries": len(data.table(kind.name).entries),
        "files": [str(path)],
        "warnings": unread_files(data, kind),
    }


def import_sheet(
    workspace: Workspace, path: Path, kind: str | None, prefer: str | None, all_cells: bool
) -> tuple[results.Import, Callable[[], None]]:
    """With what to call once it is saved, so that the sheet can be edited and imported again."""
    preference = as_choice(prefer, Preference, "prefer")
    table = read_import(workspace, path, kind, preference, all_cells=all_cells)
    with unattended(workspace) as warnings:
        warnings += table.warnings
        cells: list[results.ImportedCell] = [
            {"entry": c.address.entry, "field": c.address.field, "old": c.old, "new": c.new}
            for c in make_import(workspace, table)
        ]
    note_as_imported = partial(ImportLog(path).add, table.keys)
    return {"kind": table.kind.name, "cells": cells, "warnings": warnings}, note_as_imported

"""Export and import as work for another process, since a large table takes seconds."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from modkit.edits.cell_edits import CellChange
from modkit.edits.drafts import Draft, drafted
from modkit.model.columns import unread_files
from modkit.spreadsheets.exporting import export_table
from modkit.spreadsheets.importing import (
    ConflictError,
    Preference,
    UnclearKindError,
    make_import,
    read_import,
)
from modkit.workspace.workspace import Workspace


class ImportDraft(NamedTuple):
    """An import that is worked out, for the user to look over before it is made."""

    kind_title: str
    changes: list[CellChange]
    warnings: list[str]
    draft: Draft
    keys: Sequence[str]


class Conflicts(NamedTuple):
    """The cells that were edited on both sides."""

    changes: Sequence[CellChange]


def exported(workspace: Workspace, kind_name: str, path: Path) -> list[str]:
    """Returns a warning for each file whose entries it lacks."""
    kind = workspace.data.kind(kind_name)
    export_table(workspace.data, kind, path)
    return unread_files(workspace.data, kind)


def draft_import(
    workspace: Workspace, path: Path, kind_name: str | None, prefer: Preference | None = None
) -> ImportDraft | Conflicts | list[str]:
    """Or what the user has to choose first: between conflicting values, or between kinds."""
    try:
        table = read_import(workspace, path, kind_name, prefer)
    except UnclearKindError as error:
        return [*error.kinds]
    except ConflictError as error:
        return Conflicts(error.changes)
    else:
        draft, changes = drafted(workspace, partial(make_import, table=table))
        warnings = [*unread_files(workspace.data, table.kind), *table.warnings, *draft.warnings]
        return ImportDraft(table.kind.title, changes, warnings, draft, table.keys)

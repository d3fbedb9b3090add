"""Export and import as work for another process, since a large table takes seconds."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from modkit.edits.cell_edits import CellChange
from modkit.edits.drafts import Draft, drafted
from modkit.spreadsheets.columns import unread_files
from modkit.spreadsheets.exporting import export_table
from modkit.spreadsheets.importing import UnclearKindError, make_import, read_import
from modkit.workspace import Workspace


class ImportDraft(NamedTuple):
    kind_title: str
    changes: list[CellChange]
    warnings: list[str]
    draft: Draft


def exported(workspace: Workspace, kind_name: str, path: Path) -> Iterator[list[str]]:
    """Yields a warning for each file whose entries it lacks."""
    kind = workspace.data.kind(kind_name)
    export_table(workspace.data, kind, path)
    yield unread_files(workspace.data, kind)


def draft_import(
    workspace: Workspace, path: Path, kind_name: str | None
) -> Iterator[ImportDraft | list[str]]:
    """Or the kinds to choose from, if the file fits several."""
    try:
        table = read_import(workspace, path, kind_name)
    except UnclearKindError as error:
        yield [*error.kinds]
        return
    draft, changes = drafted(workspace, partial(make_import, table=table))
    warnings = [*unread_files(workspace.data, table.kind), *draft.warnings]
    yield ImportDraft(table.kind.title, changes, warnings, draft)

"""Reading what the window is about to show, so that showing it finds every file read."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar, cast

from modkit.base.errors import ModkitError
from modkit.base.progress import checkpoint, stoppable
from modkit.games.catalogue import GAMES, identify
from modkit.model.address import Address
from modkit.model.outline import entry_differs
from modkit.model.streaming import stream_entries
from modkit.pictures.icons import icon_of
from modkit.played.columns import SaveColumns
from modkit.rules.chosen_inputs import ChosenInputs
from modkit.rules.inputs import OneEntry
from modkit.rules.rule import Rule
from modkit.storage.code_pages import remember_for, remembered_for
from modkit.storage.source_choices import remember_source, source_of
from modkit.workspace.game import Request
from modkit.workspace.selection import first_selection
from modkit.workspace.workspace import Workspace

T = TypeVar("T")
_ROWS_IN_VIEW = 30


def open_and_read(request: Request) -> Workspace:
    checkpoint("Finding the files")
    game, path = identify(request.path)
    request = replace(request, code_page=request.code_page or remembered_for(path))
    if game.mods and game.mods.source_in and not request.source and (known := source_of(path)):
        with suppress(ModkitError):  # It may have been moved since.
            request = replace(request, source=game.mods.source_in(known))
    workspace = Workspace(request, GAMES, (game, path))
    if workspace.request.source not in (None, source_of(path)):
        remember_source(path, workspace.request.source)
    remember_for(path, workspace.request.code_page)
    first_selection(workspace)
    if workspace.game_state:
        SaveColumns(workspace.data, workspace.baseline, {}).warm_up(workspace.game_state)
    for rule in workspace.rules[:1]:
        workspace.preview(rule, {}, {})
    return workspace


def until_changed(workspace: Workspace, purpose: Hashable, build: Callable[[], T]) -> T:
    """What `build` gave last time, unless the data has changed since."""
    results: dict[Hashable, Any] = workspace.files.remember(until_changed, [workspace.data], dict)
    if purpose not in results:
        results[purpose] = build()
    return cast(T, results[purpose])


def changed_ids(workspace: Workspace, kind: str) -> list[str]:
    """The entries that are not as in the baseline."""
    data, baseline = workspace.data, workspace.baseline

    def find() -> list[str]:
        entries = stream_entries(data, kind, data.table(kind).positions)
        return [entry.id for entry in entries if entry_differs(data, baseline, entry)]

    return until_changed(workspace, (changed_ids, kind), find)


def all_ids(workspace: Workspace, kind: str) -> list[str]:
    """The same list for as long as the table has the same `positions`."""
    positions = workspace.data.table(kind).positions
    return workspace.files.remember((all_ids, kind), [positions], lambda: list(positions))


def read_rows(workspace: Workspace, kind: str, ids: Sequence[str], around: int) -> None:
    """The name, mark and icon of the entries that a list has in view with the one at `around`."""
    data, baseline = workspace.data, workspace.baseline
    done: set[str] = until_changed(workspace, (read_rows, kind), set)
    for entry_id in ids[max(0, around - _ROWS_IN_VIEW) : around + _ROWS_IN_VIEW]:
        checkpoint()
        if entry_id not in done and (entry := data.table(kind).get(entry_id)):
            data.name_of(kind, entry_id)
            entry_differs(data, baseline, entry)
            icon_of(workspace, Address(kind, entry_id))
            done.add(entry_id)


def read_preview(workspace: Workspace, rule: Rule, choices: ChosenInputs) -> None:
    """The tables that a rule reads, and the names that its conditions offer."""
    data = workspace.data

    def read() -> None:
        for kind in {item.kind for item in rule.inputs if isinstance(item, OneEntry)}:
            for entry_id in stoppable(data.table(kind).positions):
                data.name_of(kind, entry_id)
        with suppress(ModkitError):  # The panel says why there is no preview.
            workspace.preview(rule, choices.given_to(rule, data), {})

    until_changed(workspace, (read_preview, rule.name), read)

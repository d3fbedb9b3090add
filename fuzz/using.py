"""What a user does with an open file. Any step may be refused, and the next is still tried."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from fuzz.mutating import Mutator
from modkit.api.project import Project
from modkit.base.errors import ModkitError
from modkit.edits import entry_edits, field_edits
from modkit.games.catalogue import open_workspace
from modkit.model.columns import cells_of, columns_of
from modkit.model.maps import MapOptions
from modkit.model.outline import outline, walk
from modkit.pictures.icons import icon_of
from modkit.workspace.game import Request
from modkit.workspace.workspace import Workspace

Step = Callable[[], object]
_ENTRIES_TRIED = 3


class Case(NamedTuple):
    """A file, a way to damage it, and what a user then does with it."""

    file: Path
    mutate: Mutator
    steps: Callable[[Random], Iterable[Step]]


def use(request: Request, random: Random, other: Request | None = None) -> Iterator[Step]:
    """`other` is an undamaged twin to compare with. Nothing is saved."""
    workspace = open_workspace(request)
    project, data = Project(workspace), workspace.data
    yield from (project.inspect, data.overview, project.calendar)
    yield partial(project.check, everything=True)
    yield partial(_draw, workspace, random)
    yield lambda: Project(open_workspace(other)).diff(project) if other else project.diff()
    for rule in workspace.rules:
        yield partial(project.preview, rule.name)
    kinds = [kind.name for kind in data.kinds()]
    for kind in random.sample(kinds, min(len(kinds), 4)):
        yield partial(_browse, workspace, kind, random)
    for kind in random.sample(kinds, min(len(kinds), 2)):
        yield partial(_edit, workspace, kind, random)
    yield project.changes
    if random.random() < 0.2:
        yield partial(project.check, fix=True)


def _draw(workspace: Workspace, random: Random) -> None:
    if game_map := workspace.data.map:
        viewer = random.choice([None, *game_map.viewers])
        level = random.randrange(game_map.levels)
        options = MapOptions(level, frozenset(game_map.overlays), viewer)
        width, height = game_map.picture(options).size
        for point in (
            *(label.point for label in game_map.labels(options)[:_ENTRIES_TRIED]),
            (random.uniform(0, width), random.uniform(0, height)),
        ):
            game_map.describe(level, point)
            for address in game_map.things_at(level, point):
                game_map.outline_of(address)


def _browse(workspace: Workspace, kind: str, random: Random) -> None:
    project, data = Project(workspace), workspace.data
    entries = data.table(kind).entries
    if len(entries) < 100:
        project.rows(kind, words=True)
        project.rows(kind)
        if workspace.game.has_mods:
            columns_of(data, data.kind(kind))
    for entry in _some(entries, random):
        data.name(entry)
        outline(data, workspace.baseline, entry)
        project.get(entry.id if entry.is_numbered else f"{kind}:{entry.id}")
        icon_of(workspace, entry.address)
        if workspace.game.has_mods:
            cells_of(data, entry)
            data.uses(entry.id)


def _edit(workspace: Workspace, kind: str, random: Random) -> None:
    for entry in _some(workspace.data.table(kind).entries, random)[:1]:
        fields = [*walk(outline(workspace.data, workspace.baseline, entry))]
        for field in _some(fields, random):
            with suppress(ModkitError):
                field_edits.set_value(workspace, field.address, random.choice(("1", "x", "")))
        model, found = workspace.data.entry(entry.address), workspace.data.kind(kind)
        with suppress(ModkitError):
            entry_edits.add_entry(workspace, found, "NEW", model, None)
        entry_edits.delete_entry(workspace, entry.address)


def _some(items: Any, random: Random) -> list[Any]:
    return [items[n] for n in random.sample(range(len(items)), min(len(items), _ENTRIES_TRIED))]

"""Each command, from its arguments to its report."""

import threading
import time
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import modkit
from modkit.checks.accepted import write_baseline
from modkit.exports import export
from modkit.game import Request
from modkit.maps import MapOptions
from modkit.reports import Report, table_report
from modkit.timeline_edits import calendar_csv
from modkit.workspace import Workspace

_QUIET_SECONDS = 0.25


def inspect(arguments: Namespace) -> Report:
    workspace = open_workspace(arguments, arguments.path)
    if arguments.table:
        report = table_report(workspace.data, arguments.table, arguments.sort, arguments.descending)
    elif arguments.json or not (sections := workspace.data.overview()):
        report = modkit.Project(workspace).inspect()
    else:
        report = {"sections": sections}
    if arguments.map:
        report["files"] = [str(export(arguments.map, ".png", _map_picture(workspace, arguments)))]
    return report


def get(arguments: Namespace) -> Report:
    return _open(arguments).get(arguments.entry, arguments.field)


def set_value(arguments: Namespace) -> Report:
    project = _open(arguments)
    edit = arguments.entry, arguments.field, arguments.value
    warnings = project.set(*edit, keep_event_dates=arguments.keep_event_dates)
    return save(project, warnings, arguments)


def add(arguments: Namespace) -> Report:
    project = _open(arguments)
    place = {"after": arguments.after, "before": arguments.before}
    warnings = project.add(arguments.kind, arguments.id, clone=arguments.clone, **place)
    return save(project, warnings, arguments)


def remove(arguments: Namespace) -> Report:
    project = _open(arguments)
    return save(project, project.remove(arguments.entry, arguments.field), arguments)


def preview(arguments: Namespace) -> Report:
    project = _open(arguments)
    if arguments.rule is None:
        return {"rules": project.rules()}
    return project.preview(arguments.rule, _pairs(arguments.inputs), trying=_pairs(arguments.set))


def calendar(arguments: Namespace) -> Report:
    inputs = _pairs(arguments.inputs) | ({"speed": arguments.speed} if arguments.speed else {})
    project = _open(arguments)
    if arguments.add_event:
        return save(project, project.add_event(*arguments.add_event), arguments)
    report = project.calendar(inputs, turn=arguments.turn, date=arguments.date)
    if arguments.csv:
        report["files"] = [str(export(arguments.csv, ".csv", calendar_csv(report["turns"])))]
    return report


def check(arguments: Namespace) -> Report:
    if arguments.watch and (arguments.fix or arguments.write_baseline):
        raise modkit.ModkitError("--watch only reports; it does not go with a flag that writes")
    workspace = open_workspace(arguments, arguments.path)
    project, baseline = modkit.Project(workspace), arguments.baseline
    if arguments.write_baseline:
        shown = (
            finding for finding in workspace.findings() if arguments.all or not finding.is_hidden
        )
        baseline = write_baseline(shown, arguments.write_baseline)
    report = project.check(fix=arguments.fix, everything=arguments.all, baseline=baseline)
    report |= {} if arguments.json else {"format": arguments.format}
    return report | save(project, report["warnings"], arguments) if arguments.fix else report


def changes_to(arguments: Namespace) -> Iterator[None]:
    """Yields at once, and again each time that the folder has changed and gone quiet."""
    from modkit.storage.watching import FolderWatcher

    touched = threading.Event()
    watcher = FolderWatcher(open_workspace(arguments, arguments.path).setup.watched, touched.set)
    try:
        while True:
            yield
            while not touched.wait(_QUIET_SECONDS):  # Windows cannot interrupt an endless wait.
                pass
            while touched.is_set():
                touched.clear()
                time.sleep(_QUIET_SECONDS)
    finally:
        watcher.stop()


def solve(arguments: Namespace) -> Report:
    project = _open(arguments)
    options = {name: getattr(arguments, name) for name in ("apply", "nearest", "keep_event_dates")}
    report = project.solve(" ".join(arguments.wish), **options)
    return report | save(project, report["warnings"], arguments) if arguments.apply else report


def new(arguments: Namespace) -> Report:
    return {
        "files": [*map(str, modkit.new(arguments.path, game=arguments.game, base=arguments.base))]
    }


def restore(arguments: Namespace) -> Report:
    if arguments.list:
        return {"backups": modkit.backups(arguments.path)}
    restored = modkit.restore(arguments.path, backup=arguments.backup, first=arguments.first)
    return {"files": [*map(str, restored)]}


def open_workspace(arguments: Namespace, path: Path) -> Workspace:
    return Workspace(Request(path, arguments.base, tuple(arguments.mod), arguments.modules))


def gathered_warnings(workspace: Workspace) -> list[str]:
    """A list that the warnings of later edits are added to, in place of anyone being asked."""
    warnings: list[str] = []

    def accept(found: Sequence[str]) -> bool:
        warnings.extend(dict.fromkeys(found))
        return True

    workspace.confirm = accept
    return warnings


def _open(arguments: Namespace) -> modkit.Project:
    return modkit.Project(open_workspace(arguments, arguments.path))


def _map_picture(workspace: Workspace, arguments: Namespace) -> bytes:
    game_map, wanted = workspace.data.map, arguments.explored_by
    if game_map is None:
        raise modkit.ModkitError("this has no map", workspace.data.place)
    viewers = {
        key: entry
        for entry, name in game_map.viewers.items()
        for key in (entry, entry.partition(":")[2], name.lower())
    }
    for what, given, known in (
        ("map", [arguments.map_number], range(game_map.levels)),
        ("overlay", arguments.overlay, game_map.overlays),
        ("tribe", [wanted.lower()] if wanted else [], viewers),
    ):
        if unknown := [value for value in given if value not in known]:
            listed = ", ".join(map(str, game_map.viewers.values() if what == "tribe" else known))
            cause = f"there is no {what} {unknown[0]}. There are: {listed or 'none'}."
            raise modkit.ModkitError(cause, workspace.data.place)
    viewer = viewers[wanted.lower()] if wanted else None
    return game_map.png(MapOptions(arguments.map_number, frozenset(arguments.overlay), viewer))


def save(project: modkit.Project, warnings: list[str], arguments: Namespace) -> Report:
    if arguments.dry_run:
        changes = {str(path): text for path, text in project.changes().items()}
        return {"files": [], "changes": changes, "warnings": warnings}
    return {"files": [*map(str, project.save(arguments.output))], "warnings": warnings}


def _pairs(words: Iterable[str]) -> dict[str, str]:
    pairs = {}
    for word in words:
        name, equals, value = word.partition("=")
        if not equals:
            raise modkit.ModkitError(f"'{word}' has no value. Write it as NAME=VALUE.")
        pairs[name] = value
    return pairs

"""Each command, as a call to the public API."""

from argparse import Namespace
from collections.abc import Iterable

import modkit
from modkit.reports import Report


def inspect(arguments: Namespace) -> Report:
    return _open(arguments).inspect()


def get(arguments: Namespace) -> Report:
    return _open(arguments).get(arguments.entry, arguments.field)


def set_value(arguments: Namespace) -> Report:
    project = _open(arguments)
    return _save(project, project.set(arguments.entry, arguments.field, arguments.value), arguments)


def add(arguments: Namespace) -> Report:
    project = _open(arguments)
    place = {"after": arguments.after, "before": arguments.before}
    warnings = project.add(arguments.kind, arguments.id, clone=arguments.clone, **place)
    return _save(project, warnings, arguments)


def remove(arguments: Namespace) -> Report:
    project = _open(arguments)
    return _save(project, project.remove(arguments.entry, arguments.field), arguments)


def preview(arguments: Namespace) -> Report:
    project = _open(arguments)
    if arguments.rule is None:
        return {"rules": project.rules()}
    return project.preview(arguments.rule, _pairs(arguments.inputs), trying=_pairs(arguments.set))


def calendar(arguments: Namespace) -> Report:
    inputs = _pairs(arguments.inputs) | ({"speed": arguments.speed} if arguments.speed else {})
    return _open(arguments).calendar(inputs, turn=arguments.turn, date=arguments.date)


def new(arguments: Namespace) -> Report:
    return {
        "files": [*map(str, modkit.new(arguments.path, game=arguments.game, base=arguments.base))]
    }


def restore(arguments: Namespace) -> Report:
    if arguments.list:
        return {"backups": modkit.backups(arguments.path)}
    restored = modkit.restore(arguments.path, backup=arguments.backup, first=arguments.first)
    return {"files": [*map(str, restored)]}


def _open(arguments: Namespace) -> modkit.Project:
    return modkit.open(
        arguments.path, base=arguments.base, mods=arguments.mod, modules=arguments.modules
    )


def _save(project: modkit.Project, warnings: list[str], arguments: Namespace) -> Report:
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

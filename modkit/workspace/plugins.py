"""Checks and rules from installed packages. Nothing in a mod's folder is ever imported."""

import json
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from modkit.base.errors import Place
from modkit.model.findings import Finding, error
from modkit.model.tables import GameData
from modkit.rules.context import NoResultError, RuleContext
from modkit.rules.rule import Outcome, Rule
from modkit.storage.contents import ChangedMeanwhileError
from modkit.storage.disk import real_path
from modkit.workspace.game import Game, Request

GROUP = "modkit.plugins"
FAILED = error("plugin-failed", "{cause}", "Mend that plug-in, or uninstall it.")


class Snapshot(NamedTuple):
    """The data to check, and that which it is compared with."""

    data: GameData
    baseline: GameData


Check = Callable[[Snapshot], Iterable[Finding]]


@dataclass
class Additions:
    """What one plug-in adds to one game."""

    game: str
    checks: list[Check] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)


class PluginError(NoResultError):
    """A plug-in's own code has failed. The message names it."""


class Plugins:
    """The installed plug-ins for a game. One that is broken is left out, and said to be."""

    def __init__(self, game: Game, request: Request) -> None:
        from importlib.metadata import entry_points  # Slow to import, and few commands need it.

        self.rules: list[Rule] = []
        self.failures: list[str] = []
        self._game, self._checks = game, list[tuple[str, Check]]()
        mod_folders = [request.path, *request.mods]
        # A scenario lies beside its files, and a mod that is not open may be the current folder.
        with _kept_off_the_path(mod_folders, [request.path.parent, Path()]):
            points = sorted(entry_points(group=GROUP), key=lambda point: point.name)
        for point in points:
            name = f"{point.name} ({point.value})"
            try:
                with _kept_off_the_path(mod_folders), _blaming(name, "could not be loaded"):
                    self._add(name, point.load())
            except PluginError as failure:
                self.failures.append(failure.cause)

    def findings(self, data: GameData, stock: GameData | None) -> Iterator[Finding]:
        """Those that the `stock` game has too are hidden, as ours are."""
        yield from (FAILED.at(data.place, cause=cause) for cause in self.failures)
        for name, check in self._checks:
            try:
                found = _run(name, check, Snapshot(data, stock or data))
            except PluginError as failure:
                yield FAILED.at(data.place, cause=failure.cause)
                continue
            known = set()
            if found and stock:
                with suppress(PluginError):  # It may ask for an entry that only the mod has.
                    known = {*map(_wording, _run(name, check, Snapshot(stock, stock)))}
            yield from (replace(each, is_hidden=_wording(each) in known) for each in found)

    def _add(self, name: str, plugin: object) -> None:
        if not isinstance(plugin, Additions):
            raise TypeError("its entry point must name a modkit.api.plugins.Plugin")
        if plugin.game != self._game.key:
            return
        taken = [rule.name for rule in (*self._game.rules, *self.rules, *plugin.rules)]
        if twice := [rule.name for rule in plugin.rules if taken.count(rule.name) > 1]:
            raise ValueError(f"there is already a rule called {twice[0]}")
        self.rules += [_guarded(name, rule) for rule in plugin.rules]
        self._checks += [(name, check) for check in plugin.checks]


def _run(name: str, check: Check, snapshot: Snapshot) -> list[Finding]:
    with _blaming(name, "failed in a check"):
        return list(check(snapshot))


def _wording(finding: Finding) -> tuple[str, str]:
    return finding.subject, finding.message


def _guarded(name: str, rule: Rule) -> Rule:
    def compute(context: RuleContext, /, **inputs: Any) -> Outcome:
        with _blaming(name, f"failed in the rule {rule.name}", NoResultError):
            outcome = rule.compute(context, **inputs)
            if not (isinstance(outcome, Outcome) and isinstance(outcome.headline, str)):
                raise TypeError("a rule must return Outcome(result, headline)")
            json.dumps(outcome.result, allow_nan=False)  # `--json` has to print it.
            return outcome

    return replace(rule, compute=compute)


@contextmanager
def _blaming(name: str, what: str, *expected: type[Exception]) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as fault:
        if isinstance(fault, (ChangedMeanwhileError, *expected)):
            raise
        cause = f"The plug-in {name} {what}: {type(fault).__name__}: {fault}{_line_of(fault)}"
        raise PluginError(cause) from fault


def _line_of(fault: BaseException) -> str:
    """The deepest that is neither ours nor Python's."""
    known = {"modkit", "parsers", "schemas", *sys.stdlib_module_names}
    places = [
        Place(Path(frame.f_code.co_filename), line)
        for frame, line in traceback.walk_tb(fault.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] not in known
    ]
    return f" ({places[-1].short})" if places else ""


@contextmanager
def _kept_off_the_path(trees: Sequence[Path], folders: Sequence[Path] = ()) -> Iterator[None]:
    """Python's own folders stay, since a team may keep its environment inside its mod."""
    pythons = [real_path(Path(prefix)) for prefix in (sys.prefix, sys.base_prefix)]

    def is_safe(folder: Path) -> bool:
        is_inside = any(folder.is_relative_to(real_path(tree)) for tree in trees)
        is_foreign = is_inside or folder in map(real_path, folders)
        return not is_foreign or any(map(folder.is_relative_to, pythons))

    whole_path = sys.path
    sys.path = [entry for entry in whole_path if entry and is_safe(real_path(Path(entry)))]
    try:
        yield
    finally:
        sys.path = whole_path

"""All that a plug-in needs, to add checks and rules of its own. See docs/extending.md."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Literal

from modkit.api.reading import Mod
from modkit.games.catalogue import game_by_key
from modkit.model.findings import Finding, Severity
from modkit.model.paths import locate
from modkit.model.tables import GameData
from modkit.rules.context import NoResultError, RuleContext
from modkit.rules.inputs import Input, Number, Numbers, OneEntry, SomeEntries, Switch
from modkit.rules.rule import Chart, Outcome, rule
from modkit.workspace.plugins import Additions, Snapshot

__all__ = [
    "Chart",
    "Mod",
    "NoResultError",
    "Number",
    "Numbers",
    "OneEntry",
    "Outcome",
    "Plugin",
    "RuleContext",
    "SomeEntries",
    "Switch",
]
CheckFunction = Callable[[Mod], Iterable[tuple[str, str | None, str]] | None]
RuleFunction = Callable[..., Outcome]


class Plugin(Additions):
    """A team's checks and rules for `civ4` or `oldworld` mods, or for `civ2` scenarios."""

    def __init__(self, game: str) -> None:
        super().__init__(game_by_key(game).key)

    def check(
        self, key: str, severity: Literal["error", "warning", "note"] = "warning", advice: str = ""
    ) -> Callable[[CheckFunction], CheckFunction]:
        """Add a function of a `Mod` that yields each mistake's entry, field and message."""
        if not (isinstance(key, str) and re.fullmatch(r"[\w.-]+", key)):
            raise ValueError('a check needs a key, as in @plugin.check("cheap-unit")')
        level = Severity(severity)

        def add(function: CheckFunction) -> CheckFunction:
            def findings(snapshot: Snapshot) -> Iterator[Finding]:
                for mistake in function(Mod(snapshot)) or ():
                    yield _finding(snapshot.data, mistake, key, level, advice)

            self.checks.append(findings)
            return function

        return add

    def rule(
        self, topic: str, title: str, *inputs: Input
    ) -> Callable[[RuleFunction], RuleFunction]:
        """Add a function that takes a `RuleContext` and each input by name. It keeps its name."""
        if not all(isinstance(item, Input) for item in inputs):
            raise TypeError('a rule\'s inputs are objects such as Number("cities", "Cities")')

        def add(function: RuleFunction) -> RuleFunction:
            self.rules.append(rule(topic, title, *inputs)(function))
            return function

        return add


def _finding(data: GameData, mistake: object, key: str, level: Severity, advice: str) -> Finding:
    match mistake:
        case (str(name), str() | None as field, message):
            address = data.address_of(name, field or "")
        case _:
            raise TypeError(f"a check must yield (entry, field, message), not {mistake!r}")
    entry = data.entry(address)
    place = locate(entry.root, data.spec(entry), address.field).deepest.place or data.place
    found = Finding(key, level, place, str(message), advice, subject=str(address))
    return found.about(entry.id, address.field)

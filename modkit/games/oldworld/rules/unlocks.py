"""What a city may build or research once it has a culture level."""

from typing import NamedTuple

from modkit.base.words import counted
from modkit.games.oldworld.rules.common import CULTURE, LEVEL, LEVELS, bars, levels
from modkit.rules.context import RuleContext
from modkit.rules.rule import Outcome, rule


class _Gate(NamedTuple):
    """A field by which the entries of a kind ask for a culture level."""

    kind: str
    field: str
    """It names a level."""
    heading: str
    wonders: bool | None = None
    """Only the wonders, or only the others."""


_OBSOLETE = "units_obsolete"
_GATES = {
    "wonders": _Gate("improvement", "CulturePrereq", "Wonders", wonders=True),
    "improvements": _Gate("improvement", "CulturePrereq", "Improvements", wonders=False),
    "units": _Gate("unit", "CulturePrereq", "Units"),
    _OBSOLETE: _Gate("unit", "CultureObsolete", "Units made obsolete"),
    "projects_exactly": _Gate("project", "RequiresCulture", "Projects, at this level only"),
    "projects_at_least": _Gate("project", "MinimumCulture", "Projects, from this level on"),
    "techs": _Gate("tech", "CultureValid", "Technologies"),
}
"""By their keys in the result."""


@rule(CULTURE, "What a level unlocks", LEVEL, is_checked=False)
def culture_unlocks(context: RuleContext, level: str) -> Outcome:
    """The wonders, improvements, units, projects and technologies that name a level."""
    context.peek(LEVELS, level)
    counts = dict.fromkeys(levels(context), 0)
    result: dict[str, list[str]] = {}
    details = {}
    for key, gate in _GATES.items():
        gated = _levels_needed(context, gate)
        result[key] = unlocked = sorted(entry for entry, needed in gated.items() if needed == level)
        for needed in gated.values():
            if needed in counts and key != _OBSOLETE:
                counts[needed] += 1
        for entry in unlocked:
            context.text(gate.kind, entry, gate.field)
        if unlocked:
            context.step(gate.heading, len(unlocked))
            details[gate.heading] = ", ".join(context.name(gate.kind, entry) for entry in unlocked)
    if any(context.peek("unit", unit).text_of("ImprovementObsolete") for unit in result[_OBSOLETE]):
        context.caveat("A unit with an ImprovementObsolete is barred only once that is built too.")
    context.caveat("Technologies and other prerequisites apply on top.")
    headline = counted(counts[level], "unlock")
    return Outcome(result, headline, bars(context, LEVELS, "Unlocks", counts), details)


def _levels_needed(context: RuleContext, gate: _Gate) -> dict[str, str]:
    roots = {entry: context.peek(gate.kind, entry) for entry in context.ids(gate.kind)}
    return {
        entry: root.text_of(gate.field)
        for entry, root in roots.items()
        if gate.wonders is None or gate.wonders == (root.text_of("bWonder") == "1")
    }

"""What a city may build or research once it has a culture level."""

from typing import NamedTuple

from modkit.base.words import counted
from modkit.games.oldworld.rules.common import CULTURE, LEVELS, bars, levels
from modkit.games.oldworld.rules.culture import LEVEL
from modkit.rules.rule import Outcome, rule
from modkit.rules.work import Work


class _Gate(NamedTuple):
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
def culture_unlocks(work: Work, level: str) -> Outcome:
    work.peek(LEVELS, level)
    counts = dict.fromkeys(levels(work), 0)
    result: dict[str, list[str]] = {}
    details = {}
    for key, gate in _GATES.items():
        gated = _levels_needed(work, gate)
        result[key] = sorted(entry for entry, needed in gated.items() if needed == level)
        for needed in gated.values():
            if needed in counts and key != _OBSOLETE:
                counts[needed] += 1
        if result[key]:
            for entry in result[key]:
                work.text(gate.kind, entry, gate.field)
            work.step(gate.heading, len(result[key]))
            details[gate.heading] = ", ".join(work.name(gate.kind, entry) for entry in result[key])
    if any(work.peek("unit", unit).text_of("ImprovementObsolete") for unit in result[_OBSOLETE]):
        work.caveat("A unit with an ImprovementObsolete is barred only once that is built too.")
    work.caveat("Technologies and other prerequisites apply on top.")
    headline = counted(counts[level], "unlock")
    return Outcome(result, headline, bars(work, LEVELS, "Unlocks", counts), details)


def _levels_needed(work: Work, gate: _Gate) -> dict[str, str]:
    roots = {entry: work.peek(gate.kind, entry) for entry in work.ids(gate.kind)}
    return {
        entry: root.text_of(gate.field)
        for entry, root in roots.items()
        if gate.wonders is None or gate.wonders == (root.text_of("bWonder") == "1")
    }


RULES = (culture_unlocks,)

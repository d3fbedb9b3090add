"""Functions that events and their triggers name, and that the event module lacks."""

from collections.abc import Iterator
from dataclasses import replace

from modkit.checks.xml.element_findings import flag
from modkit.checks.xml.spelling import Suggestion, is_typo, suggest
from modkit.games.civ4.checks.catalogue import Civ4Catalogue
from modkit.games.civ4.checks.outside_values import located
from modkit.games.civ4.checks.scripts.context import ScriptContext
from modkit.model.findings import Finding, warning
from schemas.civ4.scripts import EVENT_FUNCTIONS, EVENT_KINDS, EVENT_MODULE, LACKING_IN_THE_GAME

Missing = dict[str, Suggestion | None]
"""Functions, each with the one that may be meant."""

UNKNOWN_FUNCTION = warning(
    "missing-event-function",
    f"{EVENT_MODULE}.py has no function called {{value}}. {{outcome}}.",
    "{advice}",
)


def missing_functions(context: ScriptContext) -> Missing:
    module = context.scripts.modules.get(EVENT_MODULE.lower())
    if not module or not context.event_functions or (offered := context.names_in(module)) is None:
        return {}
    named = (name for name in context.event_functions - offered if name.isidentifier())
    missing = sorted(n for n in named if not context.is_given_by_others(EVENT_MODULE, n))
    return {n: suggest(n, sorted(offered)) if is_typo(n, offered) else None for n in missing}


def findings(mod: Civ4Catalogue, meant: Missing) -> Iterator[Finding]:
    parts, is_game = mod.slices(*EVENT_KINDS), bool(mod.data.read_only())
    for at, entry, name, fix in located(mod, parts, EVENT_FUNCTIONS, meant):
        advice = (
            f"Did you mean {hint.name}?" if (hint := meant[name]) else "Add it, or name another."
        )
        values = {"value": name, "outcome": EVENT_FUNCTIONS[at.tag], "advice": advice}
        found = flag(UNKNOWN_FUNCTION, at, f"{entry}/{at.tag}={name}", fix, **values)
        yield replace(found, is_hidden=name in LACKING_IN_THE_GAME and not is_game)

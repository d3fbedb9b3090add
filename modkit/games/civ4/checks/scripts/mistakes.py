"""Lines that Python accepts, and that raise an exception as soon as they run."""

from collections.abc import Iterator
from dataclasses import replace

from modkit.checks.xml.spelling import suggest
from modkit.games.civ4.checks.scripts.context import ScriptContext
from modkit.games.civ4.data.scripts import module_of
from modkit.model.findings import Finding, Severity, warning
from modkit.xml.layers import LayerFile
from parsers.python.script import Script
from parsers.splice import Splice

UNDEFINED = warning(
    "script-undefined-name",
    "Nothing gives {value} a value, so this line raises a NameError.",
    "{advice}",
)
NO_TUPLE = warning(
    "script-no-tuple",
    "getText takes a tuple, and one value in brackets is none without a comma after it.",
    "Write (value, ).",
)


def findings(context: ScriptContext) -> Iterator[Finding]:
    for source, script in context.own.items():
        if script.faults or not (script.unbound or script.missing_commas):
            continue
        original = context.replaced_by(source)
        of_the_game = {name for name, _ in original.unbound} if original else set()
        for name, found in _undefined(context, source, script):
            lowered = context.lowered_if_unused(found, source, found.field)
            if not context.scripts.has_the_games:  # It may be one of the game's own, in a copy.
                lowered = replace(lowered, severity=Severity.NOTE)
            yield replace(lowered, is_hidden=name in of_the_game)
        for offset in script.missing_commas:
            fix = context.fix(source, [Splice(offset, offset, b", ")], is_certain=True)
            found = context.flag(NO_TUPLE, source, offset, script.definition_at(offset), fix)
            yield context.lowered_if_unused(found, source, found.field)


def _undefined(
    context: ScriptContext, source: LayerFile, script: Script
) -> Iterator[tuple[str, Finding]]:
    # One that imports nothing may be a piece that another script runs among its own names.
    known = context.names_in(source) if script.unbound and script.imports else None
    for name, offset in () if known is None else script.unbound:
        givers = (module_of(source), "__builtin__", "__builtins__")
        if name in (known or ()) or any(
            context.is_given_by_others(m, name, source) for m in givers
        ):
            continue
        meant = suggest(name, [word for word in script.used_words.split() if word != name])
        advice = f"Did you mean {meant.name}?" if meant else "Define it, or correct its name."
        subject = f"{script.definition_at(offset)}/{name}"
        yield name, context.flag(UNDEFINED, source, offset, subject, value=name, advice=advice)

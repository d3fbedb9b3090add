"""Scripts that the game's Python 2.4 refuses."""

from collections.abc import Iterator

from modkit.games.civ4.checks.scripts.context import ScriptContext
from modkit.model.findings import Finding, error

MALFORMED = error("script-malformed", "The game refuses the whole script: {cause}.", "{advice}")
TOO_NEW = error(
    "script-too-new",
    "The game runs Python 2.4, which does not know {cause}, and refuses the whole script.",
    "{advice}",
)


def findings(context: ScriptContext) -> Iterator[Finding]:
    for source, script in context.attempted.items():
        if isinstance(script, Finding):
            yield script
            continue
        for offset, cause, advice, mend, is_too_new in script.faults:
            fix = context.fix(source, [mend], is_certain=True) if mend else None
            subject = f"{script.definition_at(offset)}: {cause}"
            finding_type = TOO_NEW if is_too_new else MALFORMED
            found = context.flag(
                finding_type, source, offset, subject, fix, cause=cause, advice=advice
            )
            yield context.lowered_if_unused(found, source)

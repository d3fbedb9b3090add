"""Lines inside an event that no trigger or action takes."""

from collections.abc import Iterator

from modkit.games.civ2.checks.event_lines import FOREIGN
from modkit.games.civ2.checks.spelling import word_meant
from modkit.games.civ2.data.event_fields import WrittenEvent
from modkit.model.findings import Finding, warning
from parsers.civ2.event_reader import Clause, Skipped
from parsers.civ2.events_txt import Keyword, Marker, Token, Value, is_marker
from schemas.civ2.events import WORDS

MISSPELT = warning(
    "event-word-misspelt", "The game does not know '{text}', and skips it.", "Write {meant}."
)
SKIPPED_LINE = warning("event-line-skipped", "The game skips '{text}': {cause}.", "{advice}")
_CLOSINGS = ("ENDTEXT", "ENDLOCATIONS")
"""One too many of these does no harm."""
_LATER_PARAMETERS = {
    parameter.name
    for word in WORDS.values()
    for parameter in word.parameters
    if parameter.is_test_of_time and not word.is_test_of_time
}


def findings(written: WrittenEvent) -> Iterator[Finding]:
    """Of several in a row only the first is reported, since that is the cause of the others."""
    reading = written.reading
    clauses: dict[Token, Clause] = {clause.keyword: clause for clause in reading.clauses}
    taken = {
        value for clause in reading.clauses for _, value in clause.values() if value in clause.read
    }
    clause, is_explained = None, not reading.triggers
    for token in reading.event.tokens:
        if token.line.line > reading.event.last_line:
            return
        if isinstance(token, Marker):
            is_explained &= not is_marker(token, "@THEN")
            clause = None
        elif isinstance(token, Keyword):
            clause = clauses[token]
            is_explained = bool(clause.skipped or clause.missing) or _follows_a_rival(
                written, clause
            )
        elif token not in taken and not is_explained and token.line.text.upper() not in _CLOSINGS:
            finding = _unused(written, clause, token)
            yield from filter(None, [finding])
            is_explained = finding is not None and finding.key != FOREIGN.key


def _follows_a_rival(written: WrittenEvent, clause: Clause) -> bool:
    """Then the game reads only a part of it."""
    others = (c for c in written.reading.clauses if c.skipped is Skipped.REPEATED)
    return any(
        c.word is clause.word or (c.word.is_trigger and clause.word.is_trigger) for c in others
    )


def _unused(written: WrittenEvent, clause: Clause | None, token: Token) -> Finding | None:
    line, text = token.line.line, token.line.text
    field = written.field(clause) if clause else ""
    if not isinstance(token, Value):
        if clause and any(
            v.line.line < line <= clause.reach and not v.closing for v in clause.read if v.rows
        ):
            return None  # It is the misspelt end of the locations.
        meant, fix = word_meant(written, token, is_trigger=False)
        if meant:
            return written.flag(MISSPELT, line, WORDS[meant].field, fix, text=text, meant=meant)
        cause, advice = "it is no action or parameter", "If it is a comment, start it with ;."
        return written.flag(SKIPPED_LINE, line, field, text=text[:60], cause=cause, advice=advice)
    if token.name in _LATER_PARAMETERS and not written.save.dialect.is_test_of_time:
        return written.flag(FOREIGN, line, field, word=token.name, outcome="")
    if clause is None or token not in clause.written:
        cause = (
            f"{clause.word.name} has no such parameter" if clause else "no action comes before it"
        )
        advice = "Delete it, or put the word that it belongs to above it."
    elif token.name == "locations" and clause.takes("incapital"):
        return None
    elif clause.takes(token.name):
        cause, advice = f"another line gives {token.name} too", "Delete one of them."
    elif line > clause.reach:
        cause, advice = f"it has read all that {clause.word.name} needs", "Move this line up."
    else:
        cause, advice = (
            "the value is not valid",
            "Mind the spelling, and leave no space around the =.",
        )
    field = written.field(clause, token.name) if clause and token in clause.written else field
    return written.flag(SKIPPED_LINE, line, field, text=text[:60], cause=cause, advice=advice)

"""Markers, triggers, actions and rows of EVENTS.TXT that the game passes over in silence."""

from collections.abc import Iterator
from itertools import takewhile

from modkit.base.errors import closest
from modkit.base.words import counted
from modkit.games.civ2.checks.spelling import word_meant
from modkit.games.civ2.data.event_faults import closing_fix
from modkit.games.civ2.data.event_fields import TRIGGER, WrittenEvent
from modkit.games.civ2.data.event_memory import pieces
from modkit.model.findings import Finding, warning
from parsers.civ2.event_reader import Clause, Skipped, locations_read
from parsers.civ2.events_txt import Marker, Token, Value, is_marker
from schemas.civ2.events import (
    LOCATION_LINES,
    MESSAGE_LINES,
    TEST_OF_TIME_MESSAGE_LINES,
    WORDS,
    Form,
)

WITHOUT_IF = warning(
    "event-without-if",
    "The game sees no @IF here, so it skips the trigger and adds the actions to the event before.",
    "Put @IF alone on a line before the trigger.",
)
WITHOUT_TRIGGER = warning(
    "event-without-trigger",
    "This names no trigger that the game knows, so the event never fires.",
    "{advice}",
)
WITHOUT_THEN = warning(
    "event-without-then",
    "The game sees no @THEN before {word}, so it skips that.",
    "Put @THEN alone on a line before the first action.",
)
HIDDEN = warning(
    "event-word-hidden",
    "With a comment after it, the game does not recognise {word}, and skips it.",
    "Give the comment a line of its own.",
)
MISPLACED = warning(
    "event-word-misplaced", "{word} comes after {marker}, so the game skips it.", "{advice}"
)
SWALLOWED = warning(
    "event-word-swallowed",
    "The game skips {word}, since it is still looking for the parameters of {earlier}.",
    "Put all the parameters of {earlier} right under it.",
)
FOREIGN = warning(
    "event-test-of-time-word",
    "Only Test of Time knows {word}. This edition skips it{outcome}.",
    "Delete it.",
)
TWICE = warning(
    "event-word-twice",
    "An event has room for one {what}, so the game skips this {word} for the {which} one.",
    "Move it to an event of its own.",
)
NO_VALUE = warning(
    "event-value-missing",
    "{word} has no {name} under it, so the game takes the next line for that.",
    "Write the {name} on the line right after it.",
)
LOCATIONS_OPEN = warning(
    "event-locations-not-closed",
    "With no endlocations, the game takes the ten lines after this for locations{lost}.",
    "Put endlocations after the last location.",
)
LOCATIONS_SKIPPED = warning(
    "event-locations-too-many",
    "The game looks at ten lines after locations, blank ones too, so it skips {lost}.",
    "Keep to ten.",
)
TEXT_TOO_LONG = warning(
    "event-text-too-long",
    "The message has {count} lines, and {limit}. Blank lines and comments count, and a line of "
    "more than 254 letters counts as several.",
    "Shorten it, or share it between two events.",
)
_OUTCOMES = {
    "@AND": ", and keeps only one of the triggers",
    **dict.fromkeys(("DELAY", "DELAYPERFLAG"), ", and the event acts at once"),
}


def findings(written: WrittenEvent) -> Iterator[Finding]:
    yield from _markers(written)
    for clause in written.reading.clauses:
        if clause.skipped:
            yield from _skipped(written, clause)
        elif not clause.missing:
            yield from _rows(written, clause)


def _markers(written: WrittenEvent) -> Iterator[Finding]:
    event, file, reading = written.reading.event, written.file, written.reading
    opening = event.marker("@IF")
    if opening is None:
        fix = file.fix_by_adding(event.line, "@IF")
        yield written.flag(WITHOUT_IF, event.line, TRIGGER, fix)
    elif not opening.is_exact:
        fix = file.fix_line(opening.line, "@IF", is_certain=True)
        yield written.flag(WITHOUT_IF, event.line, TRIGGER, fix)
    if not reading.triggers:
        yield _without_trigger(written)
    joint = event.marker("@AND")
    if joint and joint.is_exact and not written.save.dialect.is_test_of_time:
        yield written.flag(FOREIGN, joint.line.line, "and", word="@AND", outcome=_OUTCOMES["@AND"])


def _without_trigger(written: WrittenEvent) -> Finding:
    """Its word may be misspelt, or left out above parameters that tell which it is."""
    event = written.reading.event
    tokens = [*takewhile(lambda token: not isinstance(token, Marker), event.tokens[1:])]
    line, meant, fix = event.line, "", None
    if tokens and type(tokens[0]) is Token:
        line, (meant, fix) = tokens[0].line.line, word_meant(written, tokens[0], is_trigger=True)
    elif names := {token.name for token in tokens if isinstance(token, Value)}:
        triggers = (word for word in written.save.dialect.words() if word.is_trigger)
        meant = next((word.name for word in triggers if {*word.needs[0]} == names), "")
        fix = written.file.fix_by_adding(line + 1, meant, is_certain=True) if meant else None
    advice = f"Put {meant or 'a trigger such as TURN'} on the line after @IF."
    return written.flag(WITHOUT_TRIGGER, line, TRIGGER, fix, advice=advice)


def _skipped(written: WrittenEvent, clause: Clause) -> Iterator[Finding]:
    reading, word, field = written.reading, clause.word.name, written.field(clause)
    earlier = reading.clauses[: reading.clauses.index(clause)]
    match clause.skipped:
        case Skipped.HIDDEN:
            fix = written.file.fix_line(clause.keyword.line, word, is_certain=True)
            yield written.flag(HIDDEN, clause.line, field, fix, word=word)
        case Skipped.FOREIGN:
            outcome = _OUTCOMES.get(word, ", and the event never fires" * (not _fires(written)))
            yield written.flag(FOREIGN, clause.line, field, word=word, outcome=outcome)
        case Skipped.MISPLACED if not any(c.skipped is Skipped.MISPLACED for c in earlier):
            yield _misplaced(written, clause)
        case Skipped.SWALLOWED:
            # Locations that are left open, and a value that is missing, are reported themselves.
            for other in earlier:
                if any(value.line.line > clause.line for value in other.read):
                    yield written.flag(
                        SWALLOWED, clause.line, field, word=word, earlier=other.word.name
                    )
        case Skipped.REPEATED if not _is_harmless_repeat(written, clause):
            is_trigger, joint = clause.word.is_trigger, reading.event.marker("@AND")
            if not (is_trigger and joint and not written.save.dialect.is_test_of_time):
                is_later = any(c.word is clause.word and not c.skipped for c in earlier)
                what, which = "trigger" if is_trigger else word, "first" if is_later else "last"
                yield written.flag(TWICE, clause.line, field, word=word, what=what, which=which)


def _is_harmless_repeat(written: WrittenEvent, clause: Clause) -> bool:
    """Such as JUSTONCE twice, or the same music."""
    kept, body = written.reading.clause(clause.word.name), clause.word.body
    if kept is None:
        return False
    return kept.text(body.name) == clause.text(body.name) if body else not clause.word.parameters


def _fires(written: WrittenEvent) -> bool:
    return any(not clause.skipped for clause in written.reading.triggers)


def _misplaced(written: WrittenEvent, clause: Clause) -> Finding:
    event, word, field = written.reading.event, clause.word.name, written.field(clause)
    then, end = event.marker("@THEN"), event.marker("@ENDIF")
    if clause.word.is_trigger:
        advice = "If it starts another event, put @IF before it."
        return written.flag(MISPLACED, clause.line, field, word=word, marker="@THEN", advice=advice)
    if end and end.is_exact and end.line.line < clause.line:
        advice = "Move it up, or give it an event of its own."
        return written.flag(
            MISPLACED, clause.line, field, word=word, marker="@ENDIF", advice=advice
        )
    before = event.tokens[event.tokens.index(clause.keyword) - 1]
    if is_marker(before, "@THEN") or _is_misspelt_then(before):
        fix = written.file.fix_line(before.line, "@THEN", is_certain=True)
        return written.flag(WITHOUT_THEN, before.line.line, field, fix, word=word)
    fix = None if then else written.file.fix_by_adding(clause.line, "@THEN", is_certain=True)
    return written.flag(WITHOUT_THEN, clause.line, field, fix, word=word)


def _is_misspelt_then(token: Token) -> bool:
    return isinstance(token, Marker) and closest(token.name, ["@THEN"]) is not None


def _rows(written: WrittenEvent, clause: Clause) -> Iterator[Finding]:
    word, file = clause.word, written.file
    if word.body and not clause.read:
        field = written.field(clause)
        yield written.flag(NO_VALUE, clause.line, field, word=word.name, name=word.body.name)
    for value in (value for value in clause.read if value.form is Form.ROWS):
        if value.name == "lines":
            yield from _message(written, clause, value)
            continue
        kept = len(locations_read(value))
        if lost := value.rows[kept:]:
            field = written.field(clause, "locations", kept + 1)
            yield written.flag(
                LOCATIONS_SKIPPED, lost[0].line, field, lost=counted(len(lost), "location")
            )
        elif not value.closing and kept < LOCATION_LINES:
            taken = [
                line.text.upper() for line in file.file.trimmed[value.last_line : clause.reach]
            ]
            losses = [text for text in taken if text in WORDS][:1]
            losses = ["the next event"] if "@IF" in taken else losses
            fix, field = (
                closing_fix(file, value, "endlocations"),
                written.field(clause, "locations"),
            )
            outcome = "".join(f", and loses {what}" for what in losses)
            yield written.flag(LOCATIONS_OPEN, value.line.line, field, fix, lost=outcome)


def _message(written: WrittenEvent, clause: Clause, value: Value) -> Iterator[Finding]:
    most, limit = MESSAGE_LINES, f"the game keeps the first {MESSAGE_LINES}"
    if written.save.dialect.is_test_of_time:
        most = TEST_OF_TIME_MESSAGE_LINES
        limit = f"Test of Time's manual allows {most} (unverified)"
    lines = [row for row, _ in pieces(value.rows, written.file.file.encoding)]
    for row in [row for row in lines[most:] if row.text][:1]:
        field = written.field(clause, "lines", value.rows.index(row) + 1)
        yield written.flag(
            TEXT_TOO_LONG, row.line, field, count=len(lines), limit=limit, subject=lines[0].text
        )

"""The faults for which the game gives up on EVENTS.TXT, and how many events they cost."""

import re
from collections.abc import Iterator, Mapping
from itertools import accumulate

from modkit.base.errors import closest
from modkit.games.civ2.data.event_fields import WrittenEvent, events_in_file
from modkit.games.civ2.data.event_memory import MEMORY, bytes_taken
from modkit.games.civ2.data.saved_game import SavedGame
from modkit.games.civ2.data.text_files import FoundFile
from modkit.model.findings import Finding, FindingType, Fix, error
from parsers.civ2.event_reader import Clause
from parsers.civ2.events_txt import STARTS_A_NUMBER, EventsFile, Keyword, Marker, Token, Value
from parsers.civ2.text_file import folded, read_number
from schemas.civ2.events import ANY_UNIT, NUMBERS, Form, Holds, Parameter

_LETTERS = re.compile(r"[A-Za-z]+")
_STOPS = " The game reports a bad events file, and {outcome}."
# Baselines know these findings by this wording, whatever the edition.
_ENDS_THE_READING = "reads no further"
_DROPS_ALL = "plays with no events at all, not even the earlier ones"

UNREADABLE = error(
    "event-parameter-unreadable", "{word} has no {name} that can be read." + _STOPS, "{advice}"
)
UNKNOWN_TRIBE = error("event-unknown-tribe", "No tribe is called '{name}'." + _STOPS, "{advice}")
UNKNOWN_UNIT = error("event-unknown-unit", "No unit type is called '{name}'." + _STOPS, "{advice}")
BAD_DENOMINATOR = error(
    "event-denominator", "The denominator is {number}." + _STOPS, "Use 1 to 1000."
)
NOT_CLOSED = error(
    "event-not-closed", "This has no {closing} line." + _STOPS, "Put {closing} after its last line."
)
NO_BEGINNING = error(
    "events-without-beginning",
    "There is no @BEGINEVENTS line." + _STOPS,
    "Put @BEGINEVENTS alone on a line before the first event.",
)
TOO_LARGE = error(
    "events-too-large",
    "The events take {size:,} bytes, and with this one they pass the {room:,} that the game has "
    "for them. It quits while loading the scenario.",
    "Join or delete events, which take 452 bytes each, or shorten their messages.",
)


def event_faults(save: SavedGame) -> Iterator[Finding]:
    return (finding for _, finding in _faults(save))


def stopping_fault(save: SavedGame) -> tuple[int, Finding | None]:
    """How many events the game keeps, and the fault that costs it the others, if there is one."""
    position, fault = next(_faults(save), (len(save.events), None))
    return (position if fault is None or save.file.edition.is_test_of_time else 0), fault


def closing_fix(file: FoundFile[EventsFile], value: Value, closing: str) -> Fix | None:
    """Mends a closing word that is misspelt, or adds one."""
    lines, last = file.file.trimmed, value.last_line
    for line in lines[max(last - 1, value.line.line) : last + 1]:
        text = line.uncommented().text
        if abs(len(text) - len(closing)) <= 2 and text[0].isalpha() and closest(text, [closing]):
            return file.fix_line(line, closing, is_certain=True)
    return file.fix_by_adding(last + 1, closing, is_certain=True)


def _faults(save: SavedGame) -> Iterator[tuple[int, Finding]]:
    file, events = save.text_files.events, events_in_file(save)
    if file is None or save.file.scenario is None or save.file.events is not None:
        return
    # The Patch Project's scripted scenarios keep an empty file.
    if file.file.begin is None and (events or not save.file.edition.is_test_of_time):
        yield 0, _no_beginning(file)
    for position, written in enumerate(events):
        for clause in written.reading.clauses:
            for name in clause.missing:
                yield position, _missing(written, clause, clause.word.by_name[name])
    sizes = [] if save.file.edition.is_test_of_time else [*accumulate(map(bytes_taken, events))]
    if sizes and sizes[-1] > MEMORY:
        first = next(written for written, size in zip(events, sizes, strict=True) if size > MEMORY)
        line = first.reading.event.line
        yield 0, first.flag(TOO_LARGE, line, "", size=sizes[-1], room=MEMORY, subject="events")


def _no_beginning(found: FoundFile[EventsFile]) -> Finding:
    file, marker = found.file, "@BEGINEVENTS"
    markers = [token for token in file.preamble if isinstance(token, Marker)]
    if attempt := next((token for token in markers if closest(token.name, [marker])), None):
        line, fix = attempt.line.line, found.fix_line(attempt.line, marker, is_certain=True)
    else:
        starts = [*(token.line.line for token in markers), *(e.line for e in file.events[:1])]
        line = min(starts, default=1)
        fix = found.fix_by_adding(line, marker, is_certain=True)
    return NO_BEGINNING.at(found.place(line), fix, outcome=_DROPS_ALL)


def _missing(written: WrittenEvent, clause: Clause, parameter: Parameter) -> Finding:
    name, value = parameter.name, clause.value(parameter.name)
    is_test_of_time = written.save.dialect.is_test_of_time

    def fatal(kind: FindingType, line: int, fix: Fix | None, /, **values: object) -> Finding:
        subject = kind.message.format(outcome=_ENDS_THE_READING, **values)
        outcome = _ENDS_THE_READING if is_test_of_time else _DROPS_ALL
        field = written.field(clause, name)
        return written.flag(kind, line, field, fix, subject=subject, outcome=outcome, **values)

    if value is None:
        line, advice, fix = _absent(written, clause, parameter)
        return fatal(UNREADABLE, line, fix, word=clause.word.name, name=name, advice=advice)
    line, text = value.line.line, value.span.text
    if parameter.form is Form.ROWS and not value.closing and (value.rows or name == "lines"):
        fix = closing_fix(written.file, value, parameter.closing)
        return fatal(NOT_CLOSED, line, fix, closing=parameter.closing)
    if name == "denominator" and text[:1].isdigit() and not value.is_spaced:
        return fatal(BAD_DENOMINATOR, line, None, number=read_number(text))
    advice, fix = _mending(written, clause, parameter, value)
    is_accepted = written.save.dialect.accepts(clause.word, parameter, text)
    kind = {Holds.TRIBE: UNKNOWN_TRIBE, Holds.UNIT: UNKNOWN_UNIT}.get(parameter.holds)
    if kind and not is_accepted:
        return fatal(kind, line, fix, name=text, advice=advice)
    return fatal(UNREADABLE, line, fix, word=clause.word.name, name=name, advice=advice)


def _absent(
    written: WrittenEvent, clause: Clause, parameter: Parameter
) -> tuple[int, str, Fix | None]:
    """The line that was meant for the parameter, or else its clause's, with advice and a fix."""
    name, file = parameter.name, written.file
    is_assigned = parameter.form is Form.ASSIGNMENT
    how = f"{name}= and then {_wanted(written, clause, parameter)}"
    advice = f"Write {how}." if is_assigned else f"Write {name} alone, and its value below it."
    for token in _unused_under(written, clause):
        text = token.line.uncommented().text
        if not is_assigned and text.startswith(STARTS_A_NUMBER):
            return token.line.line, advice, file.fix_by_adding(token.line.line, name)
        head = _LETTERS.match(text)
        if head and closest(head[0], [name]) and abs(len(head[0]) - len(name)) <= 2:
            rest = text[head.end() :].strip("=: \t")
            mended = f"{name}={rest}" if is_assigned else "\n".join(filter(None, [name, rest]))
            is_whole = not is_assigned or written.save.dialect.accepts(clause.word, parameter, rest)
            fix = (
                file.fix_line(token.line, mended, is_certain=True)
                if is_whole and mended != text
                else None
            )
            return token.line.line, advice, fix
    harmless = {"veteran": "no", "homecity": "none"}.get(name)
    fix = file.fix_by_adding(clause.line + 1, f"{name}={harmless}") if harmless else None
    return clause.line, advice, fix


def _unused_under(written: WrittenEvent, clause: Clause) -> Iterator[Token]:
    tokens = written.reading.event.tokens
    for token in tokens[tokens.index(clause.keyword) + 1 :]:
        if isinstance(token, Keyword | Marker):
            return
        if token not in clause.written:
            yield token


def _mending(
    written: WrittenEvent, clause: Clause, parameter: Parameter, value: Value
) -> tuple[str, Fix | None]:
    """Advice on a value that the game refuses, and a fix if it is plain what was meant."""
    save, text, bare = written.save, value.span.text, value.span.uncommented().text
    wanted = f"Write {_wanted(written, clause, parameter)}."
    if parameter.form is not Form.ASSIGNMENT:
        return f"Write x,y on the line right after {parameter.name}.", None

    def fix(meant: str, *, is_certain: bool) -> Fix | None:
        line = f"{value.line.text[: len(value.name)]}={meant}"
        return written.file.fix_line(value.line, line, is_certain=is_certain)

    if save.dialect.accepts(clause.word, parameter, text):
        if not value.is_spaced:
            return "Move it above the locations, or close those.", None
        return "Leave no space around the =.", fix(bare, is_certain=True)
    if save.dialect.accepts(clause.word, parameter, bare):
        return "A comment counts as part of the value. Give it its own line.", fix(
            bare, is_certain=True
        )
    if folded(bare) == folded(ANY_UNIT):
        return f"This edition refuses {ANY_UNIT} in a trigger. Write an event for each type.", None
    meanings = _meanings(written, clause, parameter)
    if same := [meant for name, meant in meanings.items() if _stem(name) == _stem(bare)]:
        if folded(same[0]) == folded(bare):
            return "The game does not read that row of @UNITS. Mend RULES.TXT.", None
        return f"Write {same[0]}.", fix(same[0], is_certain=len({*same}) == 1)
    if near := closest(bare, meanings):
        return f"Did you mean {meanings[near]}?", fix(meanings[near], is_certain=False)
    return wanted, None


def _stem(name: str) -> str:
    """Without the spacing, the punctuation and the plural that people write in several ways."""
    return "".join(filter(str.isalnum, name.lower())).removesuffix("s")


def _meanings(written: WrittenEvent, clause: Clause, parameter: Parameter) -> Mapping[str, str]:
    """What an author may call a value, with what the game wants for it."""
    save = written.save
    others = {word: word for word in save.dialect.other_values(clause.word, parameter)}
    if parameter.holds is Holds.TRIBE:
        slots = range(len(save.tribe_names))
        records = [(save.file.tribe_names[slot], save.tribe_names[slot]) for slot in slots]
        known = {r.text(part): name for r, name in records for part in ("adjective", "leader")}
        known |= {"Barbarians": save.tribe_names[0]} | {name: name for _, name in records}
        return {name: meant for name, meant in known.items() if name} | others
    if parameter.holds is Holds.UNIT:
        return {name: name for name in save.names.units} | others
    if parameter.holds is Holds.YES_OR_NO:
        return {"1": "yes", "0": "no", "on": "yes", "off": "no"} | others
    rows = save.names.rows_for(parameter.holds)
    return {name: str(n) for n, name in enumerate(rows) if rows.count(name) == 1} | others


def _wanted(written: WrittenEvent, clause: Clause, parameter: Parameter) -> str:
    save, others = written.save, written.save.dialect.other_values(clause.word, parameter)
    if parameter.holds in NUMBERS:
        return " or ".join(["a number", *others[:1]])
    match parameter.holds:
        case Holds.TRIBE:
            return f"a tribe's plural ({', '.join(save.tribe_names[n] for n in save.living_slots)})"
        case Holds.UNIT:
            return "a name from @UNITS"
        case Holds.CITY:
            return "a city's name"
    return f"one of {', '.join(others)}"

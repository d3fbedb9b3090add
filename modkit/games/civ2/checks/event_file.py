"""What is wrong with EVENTS.TXT as a whole, and what only Test of Time's manual forbids."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from modkit.base.errors import Place, closest
from modkit.base.words import counted, listed
from modkit.games.civ2.data.event_fields import WrittenEvent
from modkit.games.civ2.data.event_memory import TEST_OF_TIME_MEMORY, bytes_taken
from modkit.games.civ2.data.saved_game import SavedGame
from modkit.model.findings import Finding, note, warning
from parsers.civ2.events_txt import Marker
from parsers.civ2.text_file import folded
from schemas.civ2.events import ANY_UNIT, EXCLUSIVE_ACTIONS, LONE_TRIGGERS

NOT_READ = warning(
    "events-not-read",
    "The game reads only from @BEGINEVENTS to @ENDEVENTS, and so misses {count}.",
    "Move them between those lines.",
)
UNIT_NOT_IN_STOCK = warning(
    "event-unit-not-in-stock-rules",
    "The scenario has no RULES.TXT, and the stock game has no unit type '{name}'. Unless the "
    "player's rules have one, the game reports a bad events file.",
    "{advice}",
)
RULES_ABSENT = note(
    "event-units-unchecked",
    "The events name units that the stock game lacks, such as {names}, and the scenario has no "
    "RULES.TXT to check them against.",
    "Put the scenario's RULES.TXT beside it.",
)
SEVERAL_FILES = warning(
    "several-event-files",
    "Test of Time picks one of the files whose names start with 'events' by chance, so it may "
    "read this one (unverified).",
    "Unless that is meant, give it another name.",
)
NEAR_MEMORY = warning(
    "events-may-be-too-large",
    "The events take about {size:,} bytes, and with this one they pass the {room:,} that Test of "
    "Time has for them. The scenario may not load without the Patch Project (unverified).",
    "Join or delete events, or shorten their messages.",
)
NO_FLAGS = warning(
    "event-flags-not-set-up",
    "Flags do not work without an @INITFLAG line (unverified).",
    "Put @INITFLAG on the line after @BEGINEVENTS.",
)
FORBIDDEN = warning(
    "event-combination-forbidden",
    "Test of Time's manual does not allow {what} in one event. What the game does is unverified.",
    "Share them between two events.",
)


def findings(save: SavedGame, events: Sequence[WrittenEvent]) -> Iterator[Finding]:
    found = save.text_files.events
    if found and (unread := found.file.unread_events):
        yield NOT_READ.at(found.place(unread[0].line), count=counted(len(unread), "event"))
    if save.dialect.units is None:
        yield from _stock_units(save, events)
    if save.dialect.is_test_of_time:
        for path in save.text_files.other_events:
            if path.suffix.lower() == ".txt" and path.name.lower().startswith("events") and found:
                yield SEVERAL_FILES.at(Place(path, 1), subject=path.name)
        yield from _flags(events)
        yield from () if save.is_patched else _memory(events)
        for written in events:
            yield from _combinations(written)


def _stock_units(save: SavedGame, events: Sequence[WrittenEvent]) -> Iterator[Finding]:
    uses = [
        (written, clause, value)
        for written in events
        for clause in written.reading.in_effect
        if (value := clause.value("unit")) and value.span.text.upper() != ANY_UNIT
    ]
    unknown = [use for use in uses if save.number_named("unit_type", use[2].span.text) is None]
    names = dict.fromkeys(value.span.text for *_, value in unknown)
    is_own_set = len(names) > max(2, len({folded(value.span.text) for *_, value in uses}) / 2)
    for written, clause, value in unknown[: 1 if is_own_set else None]:
        line, field, name = value.line.line, written.field(clause, "unit"), value.span.text
        if is_own_set:
            yield written.flag(RULES_ABSENT, line, field, names=listed(names), subject="units")
            continue
        meant = closest(name, save.names.units)
        advice = f"Did you mean {meant}?" if meant else RULES_ABSENT.advice
        fix = written.file.fix(value.span, meant) if meant else None
        yield written.flag(UNIT_NOT_IN_STOCK, line, field, fix, name=name, advice=advice)


def _flags(events: Sequence[WrittenEvent]) -> Iterator[Finding]:
    words = ("FLAG", "CHECKFLAG", "DELAYPERFLAG")
    uses = ((w, c) for w in events for c in w.reading.in_effect if c.word.name in words)
    if use := next(uses, None):
        written, clause = use
        file = written.file.file
        tokens = (*file.preamble, *(token for event in file.events for token in event.tokens))
        if not any(isinstance(t, Marker) and t.name == "@INITFLAG" and t.is_exact for t in tokens):
            start = file.begin.line + 1 if file.begin else file.events[0].line
            fix = written.file.fix_by_adding(start, "@INITFLAG", is_certain=True)
            yield written.flag(NO_FLAGS, clause.line, written.field(clause), fix)


def _memory(events: Sequence[WrittenEvent]) -> Iterator[Finding]:
    sizes, room = [*accumulate(map(bytes_taken, events))], TEST_OF_TIME_MEMORY
    for written in [w for w, size in zip(events, sizes, strict=True) if size > room][:1]:
        line = written.reading.event.line
        yield written.flag(NEAR_MEMORY, line, "", size=sizes[-1], room=room, subject="events")


def _combinations(written: WrittenEvent) -> Iterator[Finding]:
    clauses = written.reading.in_effect
    triggers = [clause for clause in clauses if clause.word.is_trigger]
    groups = [[c for c in clauses if c.word.name in group] for group in EXCLUSIVE_ACTIONS]
    if len(triggers) > 2 or any(clause.word.name in LONE_TRIGGERS for clause in triggers):
        groups.append(triggers)
    for group in (group for group in groups if len(group) > 1):
        what = " and ".join(clause.word.name for clause in group)
        yield written.flag(FORBIDDEN, group[-1].line, written.field(group[-1]), what=what)

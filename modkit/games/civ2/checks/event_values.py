"""Values that the game accepts in an event, but that name nothing or have no effect."""

from collections.abc import Iterator
from dataclasses import replace

from modkit.base.errors import closest
from modkit.games.civ2.data.event_fields import WrittenEvent
from modkit.model.findings import Finding, warning
from parsers.civ2.event_reader import Clause
from parsers.civ2.events_txt import Value
from parsers.civ2.text_file import read_number
from schemas.civ2.events import (
    ANY_UNIT,
    ANYBODY,
    ATTACKER,
    DEFENDER,
    FUTURE_TECHNOLOGY,
    NUMBERS,
    RECEIVER,
    TIMING_PARAMETERS,
    Holds,
    Parameter,
)

UNKNOWN_CITY = warning(
    "event-unknown-city",
    "No city is called '{name}', so {outcome} unless one is founded under that name.",
    "{advice}",
)
NOT_IN_PLAY = warning(
    "event-tribe-not-in-play",
    "The {name} are not in play, so {word} has no effect unless they appear later.",
    "Name one of the living tribes.",
)
NO_TRIBE = warning(
    "event-wildcard-without-tribe",
    "{trigger} has no tribe for {wildcard} to stand for, so it means the barbarians{outcome}.",
    "Name the tribe.",
)
NO_EFFECT = warning("event-no-effect", "With {name}={text}, {word} {outcome}.", "{advice}")
OUT_OF_RANGE = warning(
    "event-number-out-of-range",
    "{name} is {number}, outside {least} to {most}. {outcome}.",
    "Use a number in that range.",
)
NUMBER_CUT = warning(
    "event-number-cut",
    "The game reads '{text}' as {number}.",
    "Write a whole number in plain digits.",
)
_CITY_OUTCOMES = {"city": "the event never fires", "homecity": "the unit has no home"}
_RANGE_OUTCOMES = {
    "CHANGETERRAIN": "The game writes it into the map unchecked",
    "GIVETECHNOLOGY": "The game gives a future technology instead",
    "RECEIVEDTECHNOLOGY": "The event never fires",
    "PLAYCDTRACK": "No music plays",
}
# The game keeps a trigger's tribes in two places, whatever its parameters are called.
_TRIGGER_TRIBES = {
    ATTACKER: ("attacker", "talker"),
    **dict.fromkeys((DEFENDER, RECEIVER), ("defender", "listener", "receiver")),
}
_NOT_FOR_BARBARIANS = ("MAKEAGGRESSION", "CHANGEMONEY", "DESTROYACIVILIZATION", "GIVETECHNOLOGY")
_PATCHED_TERRAINS = 16


def findings(written: WrittenEvent) -> Iterator[Finding]:
    for clause in written.reading.in_effect:
        for parameter, value in written.values(clause):
            if value not in clause.read:
                continue
            if parameter.holds is Holds.CITY:
                yield from _city(written, clause, value)
            elif parameter.holds is Holds.TRIBE:
                yield from _tribe(written, clause, value)
            elif parameter.holds in NUMBERS:
                yield from _number(written, clause, parameter, value)
            elif (clause.word.name, value.span.text.upper()) == ("CREATEUNIT", ANY_UNIT):
                yield _no_effect(written, clause, value, "has no type to make", "Name a unit type.")


def _city(written: WrittenEvent, clause: Clause, value: Value) -> Iterator[Finding]:
    save, bare = written.save, value.span.uncommented().text
    name = value.line.text.partition("=")[2]
    # In a game under way, a city that is gone has simply been destroyed.
    if not save.file.game["saved_as_scenario"] or save.may_have_city(name):
        return
    if value.name == "homecity" and bare.lower() in ("", "none", "no"):
        return
    meant = bare if save.may_have_city(bare) else closest(bare, save.city_names.values())
    line = f"{value.line.text[: len(value.name)]}={meant}"
    yield written.flag(
        UNKNOWN_CITY,
        value.line.line,
        written.field(clause, value.name),
        written.file.fix_line(value.line, line, is_certain=meant == bare) if meant else None,
        name=name,
        outcome=_CITY_OUTCOMES[value.name],
        advice=f"Did you mean {meant}?" if meant else "Use the name of a city on the map.",
    )


def _tribe(written: WrittenEvent, clause: Clause, value: Value) -> Iterator[Finding]:
    word, wildcard = clause.word, value.span.text.upper()
    is_verified = not written.save.dialect.is_test_of_time
    slot = written.save.number_named("tribe", value.span.text)
    is_barbarian, is_unplayed = slot == 0, written.save.file.game["saved_as_scenario"]
    if slot is not None and slot not in written.save.living_slots and is_unplayed:
        line, field = value.line.line, written.field(clause, value.name)
        yield written.flag(NOT_IN_PLAY, line, field, name=value.span.text, word=word.name)
    elif word.is_trigger:
        if wildcard in _TRIGGER_TRIBES and is_verified:
            advice, fix = f"Name one, or use {ANYBODY}.", written.file.fix(value.span, ANYBODY)
            yield replace(_no_effect(written, clause, value, "matches no tribe", advice), fix=fix)
    elif word.is_test_of_time:
        return  # Its manual does not say what these do with a wildcard.
    elif wildcard == ANYBODY:
        advice = f"Name the tribe, or use {ATTACKER}, {DEFENDER} or {RECEIVER}."
        yield _no_effect(written, clause, value, "does nothing", advice)
    elif wildcard in _TRIGGER_TRIBES:
        yield from _wildcard(written, clause, value)
    elif is_barbarian and is_verified and word.name in _NOT_FOR_BARBARIANS:
        advice = "It does not work for the barbarians. Name another tribe."
        yield _no_effect(written, clause, value, "does nothing", advice)


def _wildcard(written: WrittenEvent, clause: Clause, value: Value) -> Iterator[Finding]:
    wildcard, word = value.span.text.upper(), clause.word.name
    triggers = [trigger.word for trigger in written.reading.triggers if not trigger.skipped]
    names = _TRIGGER_TRIBES[wildcard]
    if triggers and not any(t.is_test_of_time or t.by_name.keys() & names for t in triggers):
        yield written.flag(
            NO_TRIBE,
            value.line.line,
            written.field(clause, value.name),
            trigger=triggers[0].name,
            wildcard=wildcard,
            outcome=f", for whom {word} does nothing" * (word in _NOT_FOR_BARBARIANS),
        )


def _number(
    written: WrittenEvent, clause: Clause, parameter: Parameter, value: Value
) -> Iterator[Finding]:
    text, word = value.span.uncommented().text, clause.word.name
    line, field = value.line.line, written.field(clause, value.name)
    if text.upper() in map(str.upper, parameter.words):
        return
    number, rest = read_number(text) or 0, text[len(value.span.digits().text) :]
    if read_number(text) is None or any(map(str.isdigit, rest.partition(" ")[0])):
        yield written.flag(NUMBER_CUT, line, field, text=text, number=number)
        return
    least, most = parameter.least, parameter.most
    if written.save.is_patched and parameter.holds is not Holds.NUMBER:
        rows = written.save.names.rows_for(parameter.holds)
        most = (
            _PATCHED_TERRAINS - 1 if parameter.holds is Holds.TERRAIN else max(most, len(rows) - 1)
        )
    if value.name in TIMING_PARAMETERS.values() or parameter.holds is Holds.MASK:
        return
    if not least <= number <= most:
        outcome = _RANGE_OUTCOMES.get(word, "What the game then does is unverified")
        limits = {"least": least, "most": most, "outcome": outcome}
        yield written.flag(OUT_OF_RANGE, line, field, name=value.name, number=number, **limits)
    elif (word, number) == (
        "RECEIVEDTECHNOLOGY",
        FUTURE_TECHNOLOGY,
    ) and not written.save.dialect.is_test_of_time:
        advice = "Nobody ever counts as knowing Future Technology. Use another advance."
        yield _no_effect(written, clause, value, "never fires", advice)


def _no_effect(
    written: WrittenEvent, clause: Clause, value: Value, outcome: str, advice: str
) -> Finding:
    line, field = value.line.line, written.field(clause, value.name)
    said = {"name": value.name, "text": value.span.text, "word": clause.word.name}
    return written.flag(NO_EFFECT, line, field, outcome=outcome, advice=advice, **said)

"""What each field of an event takes, given the scenario's own tribes, units and advances."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from modkit.base.memo import memoized
from modkit.games.civ2.data.event_fields import AND, DATE, MESSAGE, TRIGGER, WrittenEvent
from modkit.games.civ2.data.saved_game import SavedGame, position_of
from parsers.civ2.event_reader import Clause
from parsers.civ2.text_file import folded
from schemas.civ2.events import (
    ANYBODY,
    NO_CITY,
    TIMING_PARAMETERS,
    TURN,
    WORDS,
    Form,
    Holds,
    Parameter,
    Word,
)
from schemas.fields import TURNS, FieldSpec, ValueType

_SPECIAL = {"turn": {"-1": "every turn"}, "interval": {"0": "every turn"}}
_IN_TURNS = ("interval", "delay", "basedelay", "perflagdelay")
DATE_SPEC = FieldSpec(DATE, required=True, help="The date of that turn. Type another to move it.")
MESSAGE_SPEC = FieldSpec(MESSAGE, help="What the player is told. Its lines are under text.")


class EventSpecs:
    """The descriptions of the fields of one scenario's events."""

    def __init__(self, save: SavedGame) -> None:
        self._save, self._dialect = save, save.dialect

    def of_event(self, written: WrittenEvent) -> tuple[FieldSpec, ...]:
        """Its triggers' parameters, and every action, whether it has that or not."""
        triggers = written.reading.triggers
        timed = {name: written.timed_by(name) for name in TIMING_PARAMETERS.values()}

        def untimed(clauses: Iterable[Clause]) -> Iterator[FieldSpec]:
            for clause in clauses:
                specs = self.parameters(clause.word)
                yield from (spec for spec in specs if timed.get(spec.name) is not clause)

        specs = [self.trigger, *self.timing(clause.word.name for clause in triggers)]
        specs += untimed(triggers[:1])
        if triggers[1:] or (triggers and self._dialect.is_test_of_time):
            specs.append(self._and(untimed(triggers[1:])))
        return (*specs, MESSAGE_SPEC, *self._actions)

    def of_table(self, events: Iterable[WrittenEvent]) -> list[FieldSpec]:
        """The columns: only what some event has, since all of the language is too wide to read."""
        firsts, seconds, actions = dict[Word, None](), dict[Word, None](), set[str]()
        for reading in (written.reading for written in events):
            firsts |= dict.fromkeys(clause.word for clause in reading.triggers[:1])
            seconds |= dict.fromkeys(clause.word for clause in reading.triggers[1:])
            actions |= {clause.word.field for clause in reading.actions}
        specs = [self.trigger, *self.timing(TIMING_PARAMETERS)]
        specs += [spec for word in firsts for spec in self.parameters(word)]
        if seconds:
            specs.append(self._and(spec for word in seconds for spec in self.parameters(word)))
        specs += [MESSAGE_SPEC, *(spec for spec in self._actions if spec.name in actions)]
        return _distinct(specs)

    @cached_property
    def trigger(self) -> FieldSpec:
        words = {word.name: word.name for word in self._dialect.words() if word.is_trigger}
        help = "What fires the event. Another trigger brings its own parameters."
        return FieldSpec(TRIGGER, required=True, help=help, choices=words)

    def timing(self, triggers: Iterable[str]) -> Iterator[FieldSpec]:
        present = set(triggers)
        for trigger, name in TIMING_PARAMETERS.items():
            if trigger in present:
                yield self._parameter(WORDS[trigger], WORDS[trigger].by_name[name])
                yield from [DATE_SPEC] * (trigger == TURN)

    @memoized
    def parameters(self, word: Word) -> list[FieldSpec]:
        return [self._parameter(word, p) for p in word.parameters if self._dialect.knows(p)]

    def starting_text(self, word: Word, parameter: Parameter) -> str:
        """A value that the game accepts, for a parameter that has to be given one."""
        save = self._save
        city = next(iter(save.file.cities.values()), None)
        x, y, _ = position_of(city) if city else (0, 0, 0)
        match parameter.holds:
            case Holds.TRIBE:
                return ANYBODY if word.is_trigger else save.tribe_names[save.living_slots[:2][-1]]
            case Holds.UNIT:
                return save.names.units[0]
            case Holds.CITY:
                return city.text("name") if city and word.is_trigger else NO_CITY
            case Holds.WORD:
                return parameter.words[0]
            case Holds.PLACE:
                return f"{x},{y}"
            case Holds.RECTANGLE:
                return ",".join(["0"] * 8)
            case Holds.TEXT:
                return "^"
            case Holds.MASK:
                return "0b0"
        if parameter.name == "turn":
            return str(save.file.game["turn"] + 1)
        return str(max(parameter.least, int(parameter.name in _IN_TURNS)))

    def _and(self, parameters: Iterable[FieldSpec]) -> FieldSpec:
        help = "A further trigger. In Test of Time both must hold."
        return FieldSpec(AND, ValueType.GROUP, (self.trigger, *_distinct(parameters)), help=help)

    @cached_property
    def _actions(self) -> list[FieldSpec]:
        return [self._action(word) for word in self._dialect.words() if not word.is_trigger]

    def _action(self, word: Word) -> FieldSpec:
        name, parameters = word.field, self.parameters(word)
        if word.body:
            return replace(parameters[0], name=name, required=False, neutral_value=None)
        sort = ValueType.GROUP if parameters else ValueType.BOOLEAN
        return FieldSpec(name, sort, tuple(parameters), help=word.help)

    def _parameter(self, word: Word, parameter: Parameter) -> FieldSpec:
        needs = word.needs if self._dialect.is_test_of_time else word.needs[:1]
        is_needed = all(parameter.name in names for names in needs)
        start = self.starting_text(word, parameter) if is_needed else None
        if parameter.form is Form.ROWS:
            row = FieldSpec(parameter.row, required=True, repeats=True, neutral_value=start)
            return FieldSpec(parameter.field, ValueType.GROUP, (row,), True, help=parameter.help)
        return FieldSpec(
            parameter.field,
            _type_of(parameter),
            required=is_needed,
            repeats=parameter.repeats,
            is_member=parameter.repeats,
            unit=TURNS if parameter.name in _IN_TURNS else None,
            help=parameter.help,
            minimum=parameter.least,
            maximum=parameter.most,
            choices=self._choices(word, parameter),
            unset_value=None if parameter.holds is Holds.YES_OR_NO else "",
            neutral_value=start,
            special=_SPECIAL.get(parameter.name, {}),
        )

    def _choices(self, word: Word, parameter: Parameter) -> Mapping[str, str]:
        save, others = self._save, self._dialect.other_values(word, parameter)
        if rows := save.names.rows_for(parameter.holds):
            return {str(number): name for number, name in enumerate(rows)}
        match parameter.holds:
            case Holds.TRIBE:
                names = [save.tribe_names[slot] for slot in save.living_slots] + save.tribe_names
            case Holds.UNIT if (known := self._dialect.units) is not None:
                names = [name for name in save.names.units if folded(name) in known]
            case Holds.WORD:
                names = []
            case _:
                return {}
        return {name: name for name in (*names, *others)}


def _type_of(parameter: Parameter) -> ValueType:
    if parameter.holds is Holds.YES_OR_NO:
        return ValueType.BOOLEAN
    is_number = parameter.holds is Holds.NUMBER and (
        not parameter.words or parameter.name == "turn"
    )
    is_row = parameter.holds in (Holds.ADVANCE, Holds.IMPROVEMENT, Holds.TERRAIN, Holds.UNIT_NUMBER)
    return ValueType.INTEGER if is_number or is_row else ValueType.TEXT


def _distinct(specs: Iterable[FieldSpec]) -> list[FieldSpec]:
    by_name: dict[str, FieldSpec] = {}
    for spec in specs:
        by_name.setdefault(spec.name, spec)
    return list(by_name.values())

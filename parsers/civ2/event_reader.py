"""What the game makes of the events in an EVENTS.TXT, following Multiplayer Gold's own reader.

After a trigger's or an action's word, the game reads on until it has a valid value for each
parameter, and skips all else. If a marker comes first, it gives up on the file. This reader notes
that and carries on, so that every fault is found and every event can be edited.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import takewhile

from parsers.civ2.events_txt import (
    STARTS_A_NUMBER,
    Event,
    EventsFile,
    Keyword,
    Marker,
    Token,
    Value,
)
from parsers.civ2.text_file import Span, folded, read_number
from schemas.civ2.events import (
    ANY_UNIT,
    EVERY_TURN,
    FLAG_WILDCARDS,
    LARGEST_NUMBER,
    LOCATION_LINES,
    NUMBERS,
    TIMING_PARAMETERS,
    WORDS,
    Form,
    Holds,
    Parameter,
    Word,
)

_SIGNED = ("turn", "interval", "amount", "modifier")
_SHARING_PARAMETERS = ("CREATEUNIT", "MOVEUNIT")


@dataclass(frozen=True)
class Dialect:
    """The language of one edition, with one scenario's names."""

    is_test_of_time: bool
    tribes: Collection[str]
    units: Collection[str] | None
    """Both `folded`. None if the scenario's unit types are not known."""

    def knows(self, part: Word | Parameter) -> bool:
        return self.is_test_of_time or not part.is_test_of_time

    def words(self) -> list[Word]:
        return [word for word in WORDS.values() if self.knows(word)]

    def other_values(self, word: Word, parameter: Parameter) -> tuple[str, ...]:
        """What the game takes besides a name or a number."""
        if self.is_test_of_time:
            return parameter.words
        refused = (ANY_UNIT,) if word.is_trigger else ("on", "off")
        return tuple(other for other in parameter.words if other not in refused)

    def accepts(self, word: Word, parameter: Parameter, text: str) -> bool:
        name = folded(text)
        if name in map(folded, self.other_values(word, parameter)):
            return True
        match parameter.holds:
            case Holds.TRIBE:
                return name in self.tribes or (
                    self.is_test_of_time and text.upper() in FLAG_WILDCARDS
                )
            case Holds.UNIT:
                return text.upper() != ANY_UNIT if self.units is None else name in self.units
            case Holds.PLACE:
                return text.startswith(STARTS_A_NUMBER)
            case Holds.WORD | Holds.YES_OR_NO:
                return parameter.form is Form.SWITCH
            case holds if holds in NUMBERS and parameter.form is not Form.BODY:
                is_signed = parameter.name in _SIGNED
                return text.startswith(STARTS_A_NUMBER if is_signed else STARTS_A_NUMBER[2:])
        return True


class Skipped(Enum):
    """Why a trigger or an action has no effect."""

    HIDDEN = auto()
    """A comment follows its word."""
    FOREIGN = auto()
    """Only Test of Time knows it."""
    MISPLACED = auto()
    """It is on the wrong side of `@THEN`, or after `@ENDIF`."""
    SWALLOWED = auto()
    """The game passes it while it is still reading an earlier one."""
    REPEATED = auto()
    """The event has another that counts in its place."""


@dataclass(eq=False)
class Clause:
    """One trigger or action of an event."""

    keyword: Keyword
    written: list[Value]
    """The parameters that stand under its word."""
    read: list[Value] = field(default_factory=list)
    """Those that the game takes, in order."""
    skipped: Skipped | None = None
    missing: Sequence[str] = ()
    """The parameters for want of which the game gives up on the file."""
    reach: int = 0
    """The last line that the game takes in while it reads this."""

    @property
    def word(self) -> Word:
        return self.keyword.word

    @property
    def line(self) -> int:
        return self.keyword.line.line

    def all_of(self, name: str) -> list[Value]:
        """Those that the game takes, or else those that were written."""
        read = [value for value in self.read if value.name == name]
        return read or [value for value in self.written if value.name == name]

    def value(self, name: str) -> Value | None:
        return next(reversed(self.all_of(name)), None)

    def text(self, name: str) -> str:
        return value.span.text if (value := self.value(name)) else ""

    def number(self, name: str) -> int | None:
        text = self.text(name)
        return EVERY_TURN if (name, folded(text)) == ("turn", "every") else read_number(text)

    def takes(self, name: str) -> bool:
        return any(value.name == name for value in self.read)

    def values(self) -> Iterator[tuple[Parameter, Value]]:
        for parameter in self.word.parameters:
            found = self.all_of(parameter.name)
            yield from ((parameter, value) for value in found[0 if parameter.repeats else -1 :])


@dataclass(eq=False)
class Reading:
    """One event as the game reads it."""

    event: Event
    clauses: list[Clause] = field(default_factory=list)
    is_lost: bool = False
    """The game never sees its `@IF`, and adds what it reads of its actions to the event before."""

    @property
    def triggers(self) -> list[Clause]:
        """Those that count come first."""
        found = [clause for clause in self.clauses if clause.word.is_trigger]
        return sorted(found, key=lambda clause: clause.skipped is not None)

    @property
    def actions(self) -> list[Clause]:
        return [clause for clause in self.clauses if not clause.word.is_trigger]

    @property
    def in_effect(self) -> list[Clause]:
        return [clause for clause in self.clauses if clause.skipped is None]

    def clause(self, word: str) -> Clause | None:
        """The one that counts."""
        return next((clause for clause in self.in_effect if clause.word.name == word), None)


def read_events(file: EventsFile, dialect: Dialect) -> list[Reading]:
    reader = _Reader(file, dialect)
    return [reader.read(event) for event in file.events]


def locations_read(value: Value) -> list[Span]:
    """Blank lines and comments count among the ten lines that the game looks at."""
    return [row for row in value.rows if row.line <= value.line.line + LOCATION_LINES]


class _Reader:
    """The game's place in the file, which can lie beyond the event that it is reading."""

    def __init__(self, file: EventsFile, dialect: Dialect) -> None:
        self._file, self._dialect = file, dialect
        self._reach = 0

    def read(self, event: Event) -> Reading:
        opening = event.marker("@IF")
        reading = Reading(event, is_lost=not (opening and opening.is_exact))
        reading.is_lost |= event.line <= self._reach
        section, joined = "@IF", 0
        for index, token in enumerate(event.tokens):
            is_seen = token.line.line > self._reach
            if isinstance(token, Marker) and token.is_exact:
                if token.name in ("@THEN", "@ENDIF") and (is_seen or reading.is_lost):
                    section = token.name
                elif token.name == "@AND" and self._dialect.is_test_of_time:
                    joined = len(reading.clauses)
            elif isinstance(token, Keyword):
                following = event.tokens[index + 1 :]
                clause = Clause(token, _written_under(token.word, following))
                clause.skipped = self._why_skipped(token, section, reading)
                if clause.skipped is None:
                    earlier = reading.clauses[joined if token.word.is_trigger else 0 :]
                    self._read_clause(clause, following, [c for c in earlier if not c.skipped])
                reading.clauses.append(clause)
        return reading

    def _why_skipped(self, keyword: Keyword, section: str, reading: Reading) -> Skipped | None:
        word = keyword.word
        if keyword.line.line <= self._reach or (reading.is_lost and word.is_trigger):
            return Skipped.SWALLOWED
        if not self._dialect.knows(word):
            return Skipped.FOREIGN
        if not keyword.is_exact:
            return Skipped.HIDDEN
        return None if section == ("@IF" if word.is_trigger else "@THEN") else Skipped.MISPLACED

    def _read_clause(self, clause: Clause, following: list[Token], earlier: list[Clause]) -> None:
        word = clause.word
        found = _still_found(word, earlier)
        rivals = [c for c in earlier if c.word is word or (c.word.is_trigger and word.is_trigger)]
        if any(rival.word is word for rival in rivals) and not _lacking(word, found):
            clause.skipped = Skipped.REPEATED
            return
        for rival in rivals:
            rival.skipped = Skipped.REPEATED
        clause.reach = clause.line
        if word.body:  # It takes the next line, whatever that is.
            clause.read, clause.reach = clause.written[:1], clause.line + 1
            clause.missing = [word.body.name] * (clause.reach > len(self._file.lines))
        else:
            self._read_parameters(clause, following, found)
        if clause.missing:
            clause.read = [value for value in clause.read if value in clause.written]
            return
        self._reach = clause.reach
        # A line that means nothing is most likely a misspelt word, with parameters of its own.
        strays = (t.line.line for t in following if type(t) is Token and t.line.line > clause.reach)
        end = next(strays, len(self._file.lines))
        clause.written = [value for value in clause.written if value.line.line <= end]

    def _read_parameters(self, clause: Clause, following: list[Token], found: set[str]) -> None:
        word, passed = clause.word, 0
        for token in following:
            if not _lacking(word, found):
                break
            if token.line.line <= passed:
                continue
            if token.line.text.startswith("@"):
                break
            if not (isinstance(token, Value) and self._takes(word, token)):
                continue
            if token.name == "denominator" and not _is_denominator(token):
                break
            clause.read.append(token)
            clause.reach = token.last_line
            if token.name == "locations":
                clause.reach = passed = self._end_of_locations(token)
                if passed > len(self._file.lines) or not locations_read(token):
                    continue
            found.add(token.name)
        clause.missing = _lacking(word, found)

    def _takes(self, word: Word, value: Value) -> bool:
        parameter = word.by_name.get(value.name)
        if not (parameter and parameter.form is value.form and self._dialect.knows(parameter)):
            return False
        if value.is_spaced:  # To the game, a space after the = is part of the value.
            return parameter.holds is Holds.CITY and value.line.text[len(value.name)] == "="
        if value.form is Form.ROWS:
            return value.name == "locations" or value.closing is not None
        return self._dialect.accepts(word, parameter, value.span.text)

    def _end_of_locations(self, value: Value) -> int:
        """Not even a marker stops the game from taking ten lines."""
        first = value.line.line
        lines = self._file.trimmed[first : first + LOCATION_LINES]
        ends = (line.line for line in lines if folded(line.text) == "endlocations")
        return next(ends, first + LOCATION_LINES)


def _written_under(word: Word, following: list[Token]) -> list[Value]:
    under = takewhile(lambda token: not isinstance(token, Keyword | Marker), following)
    return [
        value
        for value in under
        if isinstance(value, Value) and value.name in word.by_name
        if word.by_name[value.name].form is value.form
    ]


def _still_found(word: Word, earlier: list[Clause]) -> set[str]:
    """The game forgets which parameters it has found only at the next `@IF`."""
    found: set[str] = set()
    for clause in earlier:
        is_sharing = clause.word.name in _SHARING_PARAMETERS and word.name in _SHARING_PARAMETERS
        if clause.word is word or is_sharing or (clause.word.is_trigger and word.is_trigger):
            found.update(value.name for value in clause.read if value.form is not Form.BODY)
    return found - {"locations", "maprect", "lines", *TIMING_PARAMETERS.values()}


def _lacking(word: Word, found: set[str]) -> list[str]:
    if "incapital" in found:  # Test of Time's log shows that it then waits for no locations.
        found = found | {"locations"}
    lacks = [[name for name in names if name not in found] for names in word.needs]
    begun = [lack for lack, names in zip(lacks, word.alternatives, strict=True) if found & {*names}]
    return min(begun or lacks[:1], key=len)


def _is_denominator(value: Value) -> bool:
    return 1 <= (read_number(value.span.text) or 0) <= LARGEST_NUMBER

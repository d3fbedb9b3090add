"""The lines for a trigger, an action or a value, in a form that the game reads."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from modkit.base.errors import did_you_mean
from modkit.games.civ2.data.event_memory import pieces
from modkit.games.civ2.data.event_specs import EventSpecs
from modkit.games.civ2.data.saved_game import SavedGame
from parsers.civ2.events_txt import Value, corners
from parsers.civ2.text_file import Span, folded
from parsers.text import Encoding
from schemas.civ2.events import (
    LINE_BYTES,
    LOCATION_LINES,
    MESSAGE_LINES,
    Form,
    Holds,
    Parameter,
    Word,
)
from schemas.fields import read_integer

Given = Mapping[str, Sequence[str]]
"""By a parameter's field: its value, or its rows."""
_MASK = re.compile(r"0b[01]{1,32}", re.IGNORECASE)


class EventWriter:
    """Words the parts of an event. Raises ValueError for what the game could not read."""

    def __init__(
        self, save: SavedGame, encoding: Encoding, specs: EventSpecs, warn: Callable[[str], None]
    ) -> None:
        self._save, self._encoding, self._specs, self._warn = save, encoding, specs, warn

    def clause(self, word: Word, given: Given) -> list[str]:
        """Of a word's alternatives it takes the one that is given, or else the first."""
        pairs = zip(word.alternatives, word.needs, strict=True)
        needs = next((needs for either, needs in pairs if given.keys() & either), word.needs[0])
        names = [p.name for p in word.parameters if p.field in given or p.name in needs]
        return [word.name, *self.parameters(word, given, names)]

    def parameters(self, word: Word, given: Given, names: Sequence[str]) -> list[str]:
        lines, guessed = list[str](), []
        for parameter in (word.by_name[name] for name in names):
            start = self._specs.starting_text(word, parameter)
            texts = given.get(parameter.field, [start])
            lines += self._lines(word, parameter, texts)
            if [*texts] == [start] and parameter.holds not in (Holds.YES_OR_NO, Holds.TEXT):
                guessed.append(f"{parameter.name}={start}")
        if guessed:
            self._warn(f"{word.name} starts with {', '.join(guessed)}. Set what should differ.")
        return lines

    def _lines(self, word: Word, parameter: Parameter, texts: Sequence[str]) -> Iterator[str]:
        written = [self.value(word, parameter, text) for text in texts]
        match parameter.form:
            case Form.ASSIGNMENT:
                yield f"{parameter.name}={written[0]}"
            case Form.SWITCH:
                yield from [parameter.name] * (texts[0] != "0")
            case Form.NEXT_LINE:
                yield from (parameter.name, *written)
            case Form.BODY:
                yield from written
            case Form.ROWS:
                self.check_rows(parameter, texts)
                yield from [parameter.name] * (parameter.holds is Holds.PLACE)
                yield from (*written, parameter.closing)

    def value(self, word: Word, parameter: Parameter, text: str) -> str:
        """What to write for a value."""
        name = parameter.row or parameter.name
        if "\n" in text or text.startswith("@"):
            raise ValueError(f"{name} takes one line, which cannot start with @")
        if folded(text) == folded(parameter.closing):
            raise ValueError(f"{name} cannot be {parameter.closing or 'empty'}")
        match parameter.holds:
            case Holds.YES_OR_NO:
                return "yes" if text == "1" else "no"
            case Holds.PLACE | Holds.RECTANGLE:
                return self._place(parameter, text)
            case Holds.MASK if not _MASK.fullmatch(text):
                raise ValueError(f"{name} takes 0b and then digits, each 0 or 1")
            case Holds.NUMBER if folded(text) not in map(folded, parameter.words):
                number = read_integer(text)
                if number is None or not parameter.least <= number <= parameter.most:
                    takes = [f"{parameter.least:,} to {parameter.most:,}", *parameter.words]
                    raise ValueError(f"{name} takes {' or '.join(takes)}, not '{text}'")
            case Holds.CITY if not self._save.may_have_city(text):
                hint = did_you_mean(text, self._save.city_names.values())
                self._warn(f"No city is called {text} yet.{hint}")
        if not self._save.dialect.accepts(word, parameter, text):
            raise ValueError(f"the game would not take '{text}' for {name}")
        return text

    def _place(self, parameter: Parameter, text: str) -> str:
        cells = [read_integer(cell.strip()) for cell in text.split(",")]
        numbers, grid = [n for n in cells if n is not None], self._save.file.grid
        if parameter.holds is Holds.RECTANGLE:
            if len(numbers) != len(cells) or len(numbers) not in (4, 8):
                raise ValueError("maprect takes x,y for its four corners, or for two opposite ones")
            return corners(numbers)
        has_map = parameter.form is Form.ROWS and self._save.dialect.is_test_of_time
        if len(numbers) != len(cells) or len(numbers) not in (2, 2 + has_map):
            raise ValueError(f"a place is written as x,y{' or x,y,map' * has_map}, not '{text}'")
        if grid.tile_at(*numbers) is None:
            size = f"{grid.doubled_width - 1},{grid.height - 1}"
            raise ValueError(f"{text} is off the map, which runs from 0,0 to {size}")
        return ",".join(map(str, numbers))

    def check_rows(
        self, parameter: Parameter, rows: Sequence[str], old: Value | None = None
    ) -> None:
        """A list that is too long already can still be mended, if that makes it no longer."""
        if parameter.holds is Holds.PLACE:
            if old is None and len(rows) > LOCATION_LINES:
                raise ValueError(f"the game reads only {LOCATION_LINES} locations")
            return
        encoding = self._encoding
        encoding.encode_for_game("".join(rows))
        count = len([*pieces([Span(row, 0, 0) for row in rows], encoding)])
        if count > max(MESSAGE_LINES, len([*pieces(old.rows if old else [], encoding)])):
            raise ValueError(
                f"the game keeps only {MESSAGE_LINES} lines of a message, each of up to "
                f"{LINE_BYTES} letters, and this has {count}. Share it between two events"
            )

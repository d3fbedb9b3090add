"""How much of the game's memory for events a scenario takes."""

from collections.abc import Iterator

from modkit.games.civ2.data.event_fields import WrittenEvent
from parsers.civ2.event_reader import Clause
from parsers.civ2.events_txt import Value
from parsers.civ2.text_file import Span
from parsers.text import Encoding
from schemas.civ2.events import LINE_BYTES, MESSAGE_LINES, Holds

MEMORY, TEST_OF_TIME_MEMORY = 50_000, 106_480
_PER_EVENT, _PER_TEST_OF_TIME_TRIGGER = 452, 284
# Multiplayer Gold leaves room for the longest name that its editor allows.
_LEAST_ROOM = {Holds.TRIBE: 24, Holds.CITY: 24, Holds.UNIT: 15, Holds.TEXT: 1}
_KEEPING_NO_NAME = ("GIVETECHNOLOGY", "DESTROYACIVILIZATION")


def bytes_taken(written: WrittenEvent) -> int:
    """Test of Time's figure is an estimate."""
    clauses, is_test_of_time = written.reading.in_effect, written.save.dialect.is_test_of_time
    if is_test_of_time:
        record = _PER_TEST_OF_TIME_TRIGGER * sum(clause.word.is_trigger for clause in clauses)
    else:
        record = _PER_EVENT * (not written.reading.is_lost)
    encoding = written.file.file.encoding
    return record + sum(
        max(length + 1, 0 if is_test_of_time else least)
        for clause in clauses
        for length, least in _strings(clause, encoding)
    )


def pieces(rows: list[Span], encoding: Encoding) -> Iterator[tuple[Span, int]]:
    """Each line of a message as the game cuts it: the row that it comes from, and its length."""
    for row in rows:
        length = len(encoding.encode(row.text))
        for start in range(0, length or 1, LINE_BYTES):
            yield row, min(length - start, LINE_BYTES)


def _strings(clause: Clause, encoding: Encoding) -> Iterator[tuple[int, int]]:
    """The length of each that is kept, and the least room that it is given."""
    read: list[Value] = [] if clause.word.name in _KEEPING_NO_NAME else clause.read
    for value in read:
        if least := _LEAST_ROOM.get(clause.word.by_name[value.name].holds):
            lines = pieces(value.rows if value.name == "lines" else [value.span], encoding)
            yield from ((length, least) for _, length in [*lines][:MESSAGE_LINES])

"""Finding the fields of a construct layout whose records vary in size, without parsing them.

A save has about a million values, of which Modkit shows few. So a scanner reads only the counts,
and a value is decoded when it is asked for.
"""

import struct
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from construct import Array, FocusedSeq, FormatField, IfThenElse, Renamed, Struct, Switch

from parsers import limits
from parsers.errors import ParseError

Step = Callable[["Record", int], int]
"""From where a field starts in a record to where it ends."""


class Scanner:
    """A `Struct` as runs of fixed size, each followed by one field whose size must be read."""

    def __init__(self, layout: Any) -> None:
        self.fields: dict[str, tuple[int, int, Any]] = {}
        """Each field's run, its offset in that run, and its construct."""
        self._runs: list[tuple[int, int, Step]] = []
        self._tail = 0
        for field in layout.subcons:
            inner = field.subcon if isinstance(field, Renamed) else field
            if field.name:
                self.fields[field.name] = len(self._runs), self._tail, inner
            size = _measure(inner, field.name)
            if isinstance(size, int):
                self._tail += size
            else:
                self._runs.append((self._tail, _small_item(inner), size))
                self._tail = 0

    def read(self, data: bytes, start: int) -> "Record":
        record, position = Record(self, data), start
        starts = record.starts
        try:
            for size, small_item, step in self._runs:
                starts.append(position)
                position += size
                if small_item:  # Every plot has twelve of these, so they are spared a call.
                    position += 1 + data[position] * small_item
                else:
                    position = step(record, position)
        except (struct.error, IndexError):
            position = len(data) + 1
        starts.append(position)
        record.end = position + self._tail
        if record.end > len(data):
            raise ParseError("a record runs past the end", offset=start)
        return record


class Record:
    """Where one record's fields lie. It also serves as the context of construct's `this`."""

    __slots__ = ("data", "end", "parts", "scanner", "starts")

    def __init__(self, scanner: Scanner, data: bytes) -> None:
        self.scanner = scanner
        self.data = data
        self.starts: list[int] = []
        self.parts: dict[str, list[Record]] = defaultdict(list)
        """The records in each named list."""
        self.end = 0

    def __contains__(self, name: str) -> bool:
        return name in self.scanner.fields

    def __getitem__(self, name: str) -> int:
        run, offset, field = self.scanner.fields[name]
        value: int = struct.unpack_from(field.fmtstr, self.data, self.starts[run] + offset)[0]
        return value

    def offset(self, name: str, index: int = 0) -> int:
        run, offset, field = self.scanner.fields[name]
        is_array = isinstance(field, Array) and isinstance(field.subcon, FormatField)
        return self.starts[run] + offset + (index * field.subcon.length if is_array else 0)

    def numbers(self, name: str) -> tuple[int, ...]:
        field = self.scanner.fields[name][2]
        order, code = field.subcon.fmtstr
        return struct.unpack_from(f"{order}{field.count}{code}", self.data, self.offset(name))

    def span(self, name: str) -> slice:
        """Where a list or a string lies, its count included."""
        return slice(self.offset(name), self.starts[self.scanner.fields[name][0] + 1])

    def raw(self, name: str) -> bytes:
        """The items of a list or a string."""
        count, _ = _count_and_item(self.scanner.fields[name][2])
        return self.data[self.span(name)][count.length :]


def _measure(field: Any, name: str | None = None) -> int | Step:
    """A field's size, or how to find it."""
    if isinstance(field, FocusedSeq):
        return _counted(*_count_and_item(field), name)
    if isinstance(field, Array):
        return _repeated(field.count, field.subcon, name)
    if isinstance(field, IfThenElse):
        cases = {True: field.thensubcon, False: field.elsesubcon}
        return _chosen(field.condfunc, cases, field.elsesubcon)
    if isinstance(field, Switch):
        return _chosen(field.keyfunc, field.cases, field.default)
    return int(field.sizeof())


def _count_and_item(prefixed_array: Any) -> tuple[Any, Any]:
    count, items = (part.subcon.subcon for part in prefixed_array.subcons)
    return count, items


def _small_item(field: Any) -> int:
    """The size of an item, for a list of like items that a single byte counts. Otherwise 0."""
    if not isinstance(field, FocusedSeq):
        return 0
    count, item = _count_and_item(field)
    return (count.length == 1 and _fixed_size(item)) or 0


def _fixed_size(item: Any) -> int | None:
    size = None if isinstance(item, Struct) else _measure(item)
    return size if isinstance(size, int) else None


def _counted(count: Any, item: Any, name: str | None) -> Step:
    unpack, width, size = struct.Struct(count.fmtstr).unpack_from, count.length, _fixed_size(item)
    if size is None:
        skip_items = _items(item, name)
        return lambda record, at: skip_items(record, at + width, unpack(record.data, at)[0])

    def skip(record: Record, position: int) -> int:
        end: int = position + width + unpack(record.data, position)[0] * size
        if end > len(record.data):
            raise _bad_count(position)
        return end

    return skip


def _repeated(count: int | Callable[[Record], int], item: Any, name: str | None) -> int | Step:
    size = _fixed_size(item)
    if isinstance(count, int) and size is not None:
        return count * size
    skip_items = _items(item, name)
    return lambda record, at: skip_items(record, at, count(record) if callable(count) else count)


def _items(item: Any, name: str | None) -> Callable[[Record, int, int], int]:
    step = _record(item, name) if isinstance(item, Struct) else _as_step(_measure(item))

    def skip_items(record: Record, position: int, count: int) -> int:
        if count and not 0 < count <= min(limits.CIV4_SAVE_RECORDS, len(record.data) - position):
            raise _bad_count(position)
        for _ in range(count):
            position = step(record, position)
        return position

    return skip_items


def _record(layout: Any, name: str | None) -> Step:
    scanner = Scanner(layout)

    def read(parent: Record, position: int) -> int:
        record = scanner.read(parent.data, position)
        if name:
            parent.parts[name].append(record)
        return record.end

    return read


def _as_step(size: int | Step) -> Step:
    return (lambda record, position: position + size) if isinstance(size, int) else size


def _chosen(key: Callable[[Record], object], cases: dict[Any, Any], default: Any) -> Step:
    steps = {value: _as_step(_measure(case)) for value, case in cases.items()}
    otherwise = _as_step(_measure(default))
    return lambda record, position: steps.get(key(record), otherwise)(record, position)


def _bad_count(position: int) -> ParseError:
    # The count is not quoted: out of step, it could be four bytes of a password.
    return ParseError("a count is larger than what follows can hold", offset=position)

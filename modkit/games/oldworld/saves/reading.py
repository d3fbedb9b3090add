"""From a save's XML to plain values. What makes no sense is left out and noted, not refused."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from modkit.games.oldworld.saves.entities import Sample
from modkit.model.entities import Field, shown_fields
from parsers.oldworld.save import Record
from schemas.fields import ValueType, read_int32, read_integer


class BadValue(NamedTuple):
    """A value that was passed over, and why."""

    record: Record
    path: str
    cause: str


class ValueReader:
    """Reads values by their paths, and keeps a list of those that it passed over."""

    def __init__(self) -> None:
        self.bad_values: dict[tuple[object, str], BadValue] = {}

    def values(self, entity_class: type, record: Record, team: int | None = None) -> dict[str, Any]:
        """Each field of an entity that has a path."""
        return {
            field.spec.name: self._value(record, field, field.path.format(team=team))
            for field in shown_fields(entity_class)
            if field.path
        }

    def number(self, record: Record, path: str) -> int | None:
        if not (text := record.text(path)):
            return None
        if (number := read_int32(text.strip())) is None:
            self.note(record, path, "is not a 32-bit whole number, so it was passed over")
        return number

    def by_id(self, records: Iterable[Record]) -> dict[int, Record]:
        found: dict[int, Record] = {}
        for record in records:
            number = self.number(record, "@ID")
            if number is None or number in found:
                self.note(record, "@ID", f"is missing or used twice, so this {record.tag} is out")
            else:
                found[number] = record
        return found

    def history(self, record: Record, path: str) -> tuple[Sample, ...]:
        rows = ((read_integer(row.tag[1:]), self.number(row, "")) for row in record.children(path))
        return tuple(sorted(Sample(t, v) for t, v in rows if t is not None and v is not None))

    def note(self, record: Record, path: str, cause: str) -> None:
        self.bad_values.setdefault((record.element, path), BadValue(record, path, cause))

    def _value(self, record: Record, field: Field, path: str) -> object:
        match field.spec.type:
            case ValueType.INTEGER:
                number = self.number(record, path)
                return field.default if number is None else number
            case ValueType.BOOLEAN:
                return record.text(path) is not None
            case ValueType.GROUP:
                # A row is its tag, unless it gives a choice, as `<LAWCLASS_X>LAW_Y</…>` does.
                rows = ((row.tag, row.text() or "") for row in record.children(path))
                return tuple(text if text[:1].isalpha() else tag for tag, text in rows)
        return word(record, path)


def word(record: Record, path: str) -> str | None:
    text = record.text(path)
    return None if text in ("", "NONE") else text

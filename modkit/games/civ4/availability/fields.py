"""The few fields that the model needs, as plain text that outlives the files' trees."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from html import escape
from itertools import chain
from typing import NamedTuple

from modkit.base.memo import memoized
from modkit.games.civ4.data.second_pass import second_reads
from modkit.games.civ4.data.tables import Civ4Data
from modkit.model.nodes import Node
from modkit.xml.index import Definition, TableIndex, packed, unpacked
from parsers.xml.document import Element, XmlDocument, children_of, leading_text, tag_of, text_of
from schemas.civ4.availability import FIELDS, GREETINGS, Shape
from schemas.civ4.editions import BEYOND_THE_SWORD
from schemas.civ4.references import PREREQUISITE_FIELDS
from schemas.fields import read_integer

Columns = Mapping[str, str]
"""By field, the packed values of some entry elements. A field that none of them has is absent."""
_BETWEEN_ROWS = "\x01"  # XML cannot hold this character.
_NOTHING = ("NONE", "0")


def columns_of(kind: str, entries: Sequence[Element]) -> Columns:
    shapes = FIELDS.get(kind)
    if not shapes or not entries or (holder := entries[0].getparent()) is None:
        return {}
    numbers: dict[Element | None, int] = {entry: number for number, entry in enumerate(entries)}
    columns: dict[object, tuple[str, Callable[[Element], str], list[str]]] = {}
    # One search of the whole tree is far quicker than one in each entry.
    for field in holder.iter(*("{*}" + tag for tag in shapes)):
        if (number := numbers.get(field.getparent())) is not None:
            if (column := columns.get(field.tag)) is None:
                tag = tag_of(field)
                column = columns[field.tag] = tag, _READERS[shapes[tag]], [""] * len(entries)
            _, read, values = column
            values[number] = values[number] or read(field)
    return {tag: packed(values) for tag, _, values in columns.values() if any(values)}


def tried_columns(kind: str, fields: Iterable[Node]) -> dict[str, str]:
    """What the model takes from fields that are in no file."""
    shapes = FIELDS.get(kind, {})
    return {
        node.tag: _READERS[shapes[node.tag]](XmlDocument(_markup(node).encode(), "utf-8").root)
        for node in fields
        if node.tag in shapes
    }


def _markup(node: Node) -> str:
    return f"<Field>{escape(node.text)}{''.join(map(_markup, node.children))}</Field>"


def _value(field: Element) -> str:
    text = text_of(field)
    return "" if text in _NOTHING else text


def _sign(field: Element) -> str:
    number = read_integer(text_of(field))
    return "" if number is None else str(min(max(number, -2), 1))


def _pairs(field: Element) -> Iterator[tuple[str, str]]:
    for row in children_of(field):
        first, second, *_ = (*map(text_of, children_of(row)), "", "")
        yield first, second


def _switched_on(field: Element) -> list[str]:
    return [
        key
        for key, value in dict(_pairs(field)).items()
        if value == "1" or read_integer(value) != 0
    ]


def _audiences(field: Element) -> Iterator[str]:
    entry = field.getparent()
    if entry is not None and leading_text(entry, "Type") in GREETINGS:
        for response in children_of(field):
            lists = response.iterchildren("{*}Leaders", "{*}Civilizations")
            yield " " + " ".join(chain.from_iterable(map(_switched_on, lists)))


def _list(read: Callable[[Element], Iterable[str]]) -> Callable[[Element], str]:
    return lambda field: _BETWEEN_ROWS.join(read(field)) if len(field) else ""


_READERS: dict[Shape, Callable[[Element], str]] = {
    Shape.VALUE: _value,
    Shape.SIGN: _sign,
    Shape.ROWS: _list(lambda field: map(text_of, children_of(field))),
    Shape.SWITCHED_ON: _list(_switched_on),
    Shape.PAIRS: _list(lambda field: chain.from_iterable(_pairs(field))),
    Shape.SECONDS: _list(lambda field: (second for _, second in _pairs(field))),
    Shape.AUDIENCES: _list(_audiences),
}


def is_misread(data: Civ4Data, kind: str, index: TableIndex) -> bool:
    """Whether the DLL's second pass may give a table's prerequisites to the wrong entries."""
    is_read_twice = data.edition is BEYOND_THE_SWORD and kind in PREREQUISITE_FIELDS
    has_moved = is_read_twice and (len(index.owners) > 1 or bool(index.repeats))
    return has_moved and bool(data.second_pass_errs(kind))


class TablePart(NamedTuple):
    """A file of a table, or a slice of one."""

    size: int
    """How many entry elements it has."""
    columns: Columns


class Fields:
    """One table's fields as the game holds them once it has loaded every file."""

    def __init__(
        self, data: Civ4Data, kind: str, index: TableIndex, parts: Sequence[TablePart]
    ) -> None:
        self.kind, self.index, self.ids, self._parts = kind, index, index.ids, parts
        self._merges = data.assets.merges(kind)
        self._is_misread = is_misread(data, kind, index)
        self.tried: dict[str, Columns] = {}
        """By entry, values in place of the files'. To be set before anything is asked."""

    @memoized
    def values(self, field: str) -> dict[str, str]:
        """By entry, for those that have one. 0 and NONE are none, unless the field is a sign."""
        found = self._in_files(field)
        tried = {name: values[field] for name, values in self.tried.items() if field in values}
        return {name: value for name, value in (found | tried).items() if value} if tried else found

    def _in_files(self, field: str) -> dict[str, str]:
        written = self._written(field)
        if not written:
            return {}
        if self._is_shifted(field):
            return self._shifted(written)
        found = dict(zip(chain.from_iterable(self.index.owners.values()), written, strict=True))
        for name, numbers in self._merging.items():
            values = [written[number] for number in numbers]
            found[name] = self._merged(field, values) if any(values) else ""
        return {name: value for name, value in found.items() if value and name in self.ids}

    @memoized
    def lists(self, field: str) -> dict[str, list[str]]:
        """As `values`, row by row. A plain field is a list of one."""
        return {name: rows.split(_BETWEEN_ROWS) for name, rows in self.values(field).items()}

    def pairs(self, field: str) -> dict[str, dict[str, str]]:
        lists = self.lists(field).items()
        return {name: dict(zip(rows[::2], rows[1::2], strict=True)) for name, rows in lists}

    def definition(self, name: str, field: str = "", value: str = "") -> Definition:
        """The element that gives an entry a field, or that value in it. Failing that, its last."""
        if self._is_shifted(field) and name in self._second_reads:
            return self._second_reads[name][0]
        written = self._written(field) if self._merges and name in self.index.repeats else None
        every = self.index.definitions(name)
        if not written:
            return every[-1]
        giving = [
            definition
            for definition, number in zip(every, self.index.numbers(name), strict=True)
            if written[number] and (not value or value in written[number].split(_BETWEEN_ROWS))
        ]
        return (giving or every)[-1]

    @memoized
    def _written(self, field: str) -> list[str]:
        """One for each element, or nothing if no element has the field."""
        if not any(field in part.columns for part in self._parts):
            return []
        some = (unpacked(p.columns.get(field, "")) or [""] * p.size for p in self._parts)
        return [*chain.from_iterable(some)]

    @cached_property
    def _merging(self) -> dict[str, list[int]]:
        """For each entry that several elements make together, the numbers of those in effect."""
        overrides = cache(self.index.overrides)
        return {
            name: [
                number
                for at, number in zip(definitions, self.index.numbers(name), strict=True)
                if overrides(at.source).get(at.number) != ""
            ]
            for name, definitions in (self.index.repeats if self._merges else {}).items()
        }

    def _merged(self, field: str, values: Sequence[str]) -> str:
        """A later definition adds rows to a list, and replaces any other value that it sets."""
        given = [value for value in values if value not in ("", "0")]
        if FIELDS[self.kind][field] in (Shape.VALUE, Shape.SIGN) or field == "InitialCivics":
            return given[-1] if given else values[0]
        return _BETWEEN_ROWS.join(given)

    def _is_shifted(self, field: str) -> bool:
        return self._is_misread and field in PREREQUISITE_FIELDS[self.kind]

    @cached_property
    def _second_reads(self) -> dict[str, tuple[Definition, int, int]]:
        """Whose prerequisites each entry gets, that element's number, and the table's length."""
        index = self.index
        return {
            name: (
                index.definitions(read.entry)[read.definition],
                index.numbers(read.entry)[read.definition],
                read.loaded,
            )
            for name, reads in second_reads(index.owners.values()).items()
            for read in reads[-1:]
        }

    def _shifted(self, written: Sequence[str]) -> dict[str, str]:
        positions, found = self.index.positions, {}
        for name, (_, number, loaded) in self._second_reads.items():
            rows = written[number].split(_BETWEEN_ROWS)
            if known := [row for row in rows if positions.get(row, loaded) < loaded]:
                found[name] = _BETWEEN_ROWS.join(known)
        return found


Tables = Callable[[str], Fields]
"""Gives the fields of a kind. It is empty if the mod has no such table."""


def tables_in(data: Civ4Data) -> Tables:
    """Read from the trees. The checker, which keeps none, has the columns in its digests."""

    @cache
    def table(kind: str) -> Fields:
        files, _ = data.load_all(data.sources(kind), kind)
        listings = [data.listing(kind, file.document).elements for file in files]
        parts = [TablePart(len(entries), columns_of(kind, entries)) for entries in listings]
        return Fields(data, kind, data.xml_entries(kind).table_index, parts)

    return table

"""Naming the entry that a finding lies in, for files whose checks go by lines and offsets."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from modkit.base.errors import Place
from modkit.model.findings import Finding
from modkit.model.paths import leaves
from modkit.model.tables import Entry, GameData


def with_entries(findings: Iterable[Finding], data: GameData) -> list[Finding]:
    return [found if found.entry else _named(found, data) for found in findings]


def _named(finding: Finding, data: GameData) -> Finding:
    place = finding.place
    for entry in _nearby(data, place) if place.line or place.offset else ():
        fields = [
            path
            for path, node in leaves(entry.root)
            if node.place and _position(node.place) == _position(place)
            if node.place.file == place.file
        ]
        if fields or entry.holds(place):
            # Of several fields on one line, the finding may have named its own.
            fields = [path for path in fields if path.rpartition("/")[2] == finding.field] or fields
            return finding.about(entry.id, fields[0] if len(fields) == 1 else "")
    return finding


def _nearby(data: GameData, place: Place) -> Iterator[Entry]:
    """Of each table, those that start closest. A table's entries are in the order of its file."""
    # A map's tiles are many, and only a scenario in text has findings among them.
    has_tiles = place.file == data.place.file and place.line
    for kind in sorted(data.kinds(), key=lambda kind: not kind.is_searched):
        entries: Sequence[Entry] = (
            data.table(kind.name).entries if kind.is_searched or has_tiles else ()
        )
        if entries and (first := entries[0].root.place) and first.file == place.file:
            after = bisect_right(entries, _position(place), key=lambda e: _position(e.root.place))
            # A record goes by its first field, which need not be the first in the file.
            yield from entries[max(0, after - 1) : after + (place.line is None)]


def _position(place: Place | None) -> int:
    return (place.line or place.offset or 0) if place else 0

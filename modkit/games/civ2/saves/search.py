"""Finding text in a scenario's names, rules, labels and events."""

from collections.abc import Iterator

from modkit.games.civ2.data.event_fields import DERIVED
from modkit.games.civ2.data.saved_game import Civ2Data
from modkit.games.civ2.data.tables.base import Civ2Table
from modkit.games.civ2.data.text_files import FoundFile
from modkit.model.address import Address
from modkit.model.matches import Match, Searched, as_searched
from modkit.model.paths import leaves
from parsers.civ2.events_txt import EventsFile, Value
from parsers.civ2.text_file import TextFile
from schemas.fields import ValueType

_Fields = dict[int, list[tuple[Address, str]]]
"""By line: each field that is written there, with its value."""


def search(data: Civ2Data, text: str) -> Iterator[Searched]:
    wanted, texts = as_searched(text), data.save.text_files
    yield Searched([*_names(data, wanted)])
    for found in filter(None, (texts.events, texts.rules, texts.labels)):
        yield Searched([*_lines(data, found, wanted)])
    for problem in texts.problems:
        yield Searched([], f"{problem.place}: {problem.message}")


def _names(data: Civ2Data, wanted: str) -> Iterator[Match]:
    """Those that the scenario's own file holds."""
    for entry in (e for kind in ("scenario", "tribe", "city") for e in data.table(kind).entries):
        for spec in data.spec(entry).children:
            node = entry.root.child(spec.name) if spec.type is ValueType.TEXT else None
            place = node.place if node and wanted in as_searched(node.text) else None
            if node and place and place.file == data.place.file:
                yield Match(entry.address._replace(field=spec.name), place, "", False, node.text)


def _lines(data: Civ2Data, found: FoundFile[TextFile], wanted: str) -> Iterator[Match]:
    lines = [line for line in found.file.lines if wanted in as_searched(line.text)]
    fields, shown = _fields(data, found) if lines else {}, _message_lines(found.file)
    for line in lines:
        value, _, comment = (line.text, "", "") if line.line in shown else line.text.partition(";")
        place, own = found.place(line.line), fields.get(line.line, [])
        entry = own[0][0].without_field if own else _event_around(data, found.file, line.line)
        holders: list[tuple[Address | None, str]]
        holders = [(address, text) for address, text in own if wanted in as_searched(text)]
        if not holders and (wanted in as_searched(value) or wanted not in as_searched(comment)):
            holders = [(own[0][0] if len(own) == 1 else entry, line.text)]
        for address, text in holders:
            yield Match(address, place, found.layer, False, " ".join(text.split()))
        if wanted in as_searched(comment):
            yield Match(entry, place, found.layer, True, " ".join(comment.split()))


def _fields(data: Civ2Data, found: FoundFile[TextFile]) -> _Fields:
    fields: _Fields = {}
    for kind, table in data.file_tables.items():
        if isinstance(table, Civ2Table) and table.text_file is found:
            for entry in data.table(kind).entries:
                for path, node in leaves(entry.root):
                    if node.place and node.place.line and path not in DERIVED:
                        field = entry.address._replace(field=path), node.text
                        fields.setdefault(node.place.line, []).append(field)
    return fields


def _message_lines(file: TextFile) -> set[int]:
    """In these a semicolon is just text."""
    events = file.events if isinstance(file, EventsFile) else ()
    values = (token for event in events for token in event.tokens if isinstance(token, Value))
    return {row.line for value in values if value.name == "lines" for row in value.rows}


def _event_around(data: Civ2Data, file: TextFile, line: int) -> Address | None:
    """The comments right above an event count as its own."""
    if not (isinstance(file, EventsFile) and data.has_kind("event")) or data.kind("event").is_fixed:
        return None
    for entry, event in zip(data.table("event").entries, file.events, strict=True):
        if event.line - len(file.heading(event)) <= line <= event.last_line:
            return entry.address
    return None

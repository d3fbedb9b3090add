"""How the files beside two scenarios differ: rules and labels by row, and events by field."""

import filecmp
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from pathlib import Path
from textwrap import shorten

from modkit.games.civ2.data.event_fields import MESSAGE, written_event
from modkit.games.civ2.data.events import ScenarioEvent
from modkit.games.civ2.data.saved_game import SavedGame
from modkit.model.comparison import Difference
from modkit.model.nodes import Node
from modkit.model.paths import leaves
from modkit.storage import disk
from parsers.civ2.events_txt import Value
from parsers.civ2.labels_txt import LabelsFile
from parsers.civ2.rules_txt import Row, RulesFile
from schemas.civ2 import rules_columns
from schemas.civ2.names import SAVE_SUFFIXES
from schemas.fields import FieldSpec, ValueType


def file_changes(old: SavedGame, new: SavedGame) -> Iterator[Difference]:
    before, after = old.text_files, new.text_files
    if before.rules and after.rules:
        yield from _rules(before.rules.file, after.rules.file)
    if before.labels and after.labels:
        yield from _labels(before.labels.file, after.labels.file)
    if (old.file.events is None) == (new.file.events is None):
        yield from _events(old, new)
    if before.folder != after.folder and all(c.path.suffix.lower() == ".scn" for c in (old, new)):
        yield from _other_files(old, new)


def _changed(entry: str, subject: str, field: str, old: str | None, new: str | None) -> Difference:
    text = f"{subject}: {field.replace('_', ' ')} went from {old or 'none'} to {new or 'none'}"
    return Difference(entry, field, old, new, text)


def _came_or_went(entry: str, subject: str, old: str | None, new: str | None) -> Difference:
    return Difference(entry, "", old, new, f"{subject} {'is gone' if old else 'was added'}")


def _rules(old: RulesFile, new: RulesFile) -> Iterator[Difference]:
    for table in {**old.tables, **new.tables}:
        kind, _, columns = rules_columns.TABLES.get(table, (table.lower(), "", ()))
        for number, (was, now) in enumerate(zip_longest(old.rows(table), new.rows(table))):
            entry, name = f"{kind}:{number}", _row_name(table, number, now or was)
            if was is None or now is None:
                yield _came_or_went(entry, name, was and was.text(0), now and now.text(0))
                continue
            for column in range(max(len(was.cells), len(now.cells))):
                known = columns[column : column + 1] or [FieldSpec(f"column_{column + 1}")]
                before, after = (_cell(row, column, known[0]) for row in (was, now))
                if before != after:
                    yield _changed(entry, name, known[0].name, before, after)


def _row_name(table: str, number: int, row: Row) -> str:
    if table == "COSMIC" and number < len(rules_columns.COSMIC_NAMES):
        return rules_columns.COSMIC_NAMES[number]
    is_named = table in rules_columns.TABLES and rules_columns.TABLES[table][2][0].name == "name"
    return row.text(0) if is_named else f"Row {number + 1} of @{table}"


def _cell(row: Row, column: int, spec: FieldSpec) -> str | None:
    if column >= len(row.cells):
        return None
    cell = row.cells[column]
    return (cell.digits() if spec.type is ValueType.INTEGER else cell).text


def _labels(old: LabelsFile, new: LabelsFile) -> Iterator[Difference]:
    for number in range(max(len(old.labels), len(new.labels))):
        if (was := old.word(number)) != (now := new.word(number)):
            yield _changed(f"label:{number}", f"Label {number}", "word", was, now)


def _events(old: SavedGame, new: SavedGame) -> Iterator[Difference]:
    """Events have no names, so those that read the same are matched, and the rest go in order."""
    before, after = ([_lines(side, event) for event in side.events] for side in (old, new))
    for was, now in _unmatched(before, after):
        event = old.events[was or 0] if now is None else new.events[now]
        subject = f"Event {event.id.partition(':')[2]} ({shorten(event.title, 45)})"
        if was is None or now is None:
            titles = (None if side is None else event.title for side in (was, now))
            yield _came_or_went(event.id, subject, *titles)
            continue
        if fields := [*_fields(old, was, new, now)]:
            yield from (_changed(event.id, subject, *change) for change in fields)
            continue
        for first, second in _unmatched(before[was], after[now]):
            old_line = None if first is None else before[was][first]
            new_line = None if second is None else after[now][second]
            yield _changed_line(event.id, subject, old_line, new_line)


def _fields(
    old: SavedGame, was: int, new: SavedGame, now: int
) -> Iterator[tuple[str, str | None, str | None]]:
    """A message that is reworded is one change, however its lines fall."""
    before, after = (_values(save, save.events[n]) for save, n in ((old, was), (new, now)))
    is_reworded = before.get(MESSAGE) != after.get(MESSAGE)
    for path in before | after:
        if before.get(path) != after.get(path) and not (
            is_reworded and path.startswith("text/lines")
        ):
            yield path, before.get(path), after.get(path)


def _values(save: SavedGame, event: ScenarioEvent) -> dict[str, str]:
    written = written_event(save, event)
    nodes = tuple(written.nodes()) if written else ()
    return {path: node.text for path, node in leaves(Node("", "", nodes))}


def _changed_line(entry: str, subject: str, old: str | None, new: str | None) -> Difference:
    (key, equals, was), (new_key, _, now) = ((line or "").partition("=") for line in (old, new))
    if equals and key == new_key:
        return _changed(entry, subject, key, was, now)
    return _changed(entry, subject, "line", old, new)


def _lines(save: SavedGame, event: ScenarioEvent) -> tuple[str, ...]:
    written = written_event(save, event)
    if written is None:
        return *event.triggers, *(f"{t.trigger.lower()}={t.number}" for t in event.timings)
    source = written.reading.event
    lines = written.file.file.trimmed[source.line - 1 : source.last_line]
    shown = {row for token in source.tokens if isinstance(token, Value) for row in token.rows}
    return tuple(line.text for line in lines if line in shown or line.text[:1] not in ("", ";"))


def _unmatched(
    old: Sequence[object], new: Sequence[object]
) -> Iterator[tuple[int | None, int | None]]:
    for tag, start, end, new_start, new_end in SequenceMatcher(None, old, new, False).get_opcodes():
        if tag != "equal":
            yield from zip_longest(range(start, end), range(new_start, new_end))


def _other_files(old: SavedGame, new: SavedGame) -> Iterator[Difference]:
    before, after = _files_beside(old), _files_beside(new)
    for side in (old.text_files, new.text_files):
        for own in filter(None, (side.rules, side.labels, side.events)):
            if (name := own.path.name.lower()) in before and name in after:
                del before[name], after[name]  # It was compared by its contents.
    for name, path in sorted((before | after).items()):
        was, now = before.get(name), after.get(name)
        if not (was and now):
            yield _came_or_went(path.name, path.name, *(p.name if p else None for p in (was, now)))
        elif not filecmp.cmp(was, now, shallow=False):
            yield Difference(path.name, "", was.name, now.name, f"{path.name} was changed")


def _files_beside(save: SavedGame) -> dict[str, Path]:
    folder = save.text_files.folder
    paths = disk.list_files(folder, "", recursive=False)
    return {
        p.name.lower(): p for p in paths if p.suffix.lower() not in SAVE_SUFFIXES and p.is_file()
    }

"""Making an event's tests, options, bonuses and texts follow when its subjects shift."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from modkit.base.errors import ModkitError
from modkit.base.words import listed
from modkit.edits.xml.mod_editor import ModEditor, used_only_by
from modkit.games.oldworld.data.merge import ID_FIELD
from modkit.games.oldworld.data.tables import OldWorldData
from modkit.games.oldworld.edits.subjects import SubjectShift
from modkit.model.address import Address, first_free
from modkit.model.changes import Change
from modkit.model.editor import FieldEdit
from modkit.model.nodes import Node
from modkit.model.paths import leaves, step_name
from modkit.model.tables import Entry
from schemas.fields import read_integer
from schemas.oldworld import events
from schemas.oldworld.events import BONUSES, LINKS, OPTIONS, STORIES
from schemas.oldworld.meanings import TEXT_TABLE, TEXT_TABLES

_ROW_NUMBER = re.compile(r"\[\d+]")
_ITEM = re.compile(r"[^,\s](?:[^,]*[^,\s])?")
_BLANKS = ("", "NONE")


class Renumbering:
    """The edit to all that one story leads to. What another story shares is copied, not changed."""

    def __init__(
        self,
        editor: ModEditor[OldWorldData],
        story: Address,
        shift: SubjectShift,
        follows: Callable[[Address, Node], bool],
    ) -> None:
        """`follows` is false for a value that already counts the subjects as they are now."""
        self._editor, self._story, self._shift, self._follows = editor, story, shift, follows
        self._values: dict[Address, str] = {}
        self._row_changes: list[tuple[Address, Change]] = []
        self._uses: dict[Address, dict[Address, str]] = defaultdict(dict)
        """For each entry that was reached, the fields that name it, with their texts."""
        self._numbers: dict[Address, set[int]] = defaultdict(set)
        """The subjects that each entry points at, with those of the entries that it names."""

    def make(self) -> None:
        data = self._editor.data
        for kind in (STORIES, OPTIONS, BONUSES, TEXT_TABLE):
            for problem in data.table(kind).problems:
                cause = "Mend that first, since this file may point at the event's subjects."
                raise ModkitError(f"{problem.message} {cause}", problem.place)
        self._visit(self._story, data.entry(self._story).root, STORIES)
        copies = {original: self._copy(original) for original in self._shared()}
        for original, copy in copies.items():
            for field, text in self._uses[original].items():
                name = rf"\b{re.escape(original.entry)}\b"
                self._values[field] = re.sub(name, copy, self._values.get(field, text))

        def in_copy(field: Address) -> Address:
            return field._replace(entry=copies.get(field.without_field, field.entry))

        self._editor.change_fields(
            [FieldEdit.setting(in_copy(at), text) for at, text in self._values.items()]
            + [FieldEdit.below(in_copy(at), change) for at, change in self._row_changes]
        )
        if copies:
            self._editor.warnings.append(
                f"Others use {listed(a.entry for a in copies)} too, so {self._story.entry} gets "
                f"renumbered copies: {listed(copies.values())}."
            )

    def _visit(self, at: Address, record: Node, kind: str) -> None:
        """An entry, or an option that is written inside its story."""
        for path, node in leaves(record):
            tags, field = _ROW_NUMBER.sub("", path), _inside(at, path)
            if tags != ID_FIELD and node.text and not tags.startswith(events.INLINE_OPTIONS):
                if self._follows(field, node):
                    self._renumber(field, node, kind, tags)
                self._follow_names(field, node, kind, tags)
        for rows in filter(None, map(record.child, events.BY_POSITION.get(kind, ()))):
            if self._follows(_inside(at, rows.tag), rows):
                self._line_up(_inside(at, rows.tag), rows)
        if kind in (STORIES, OPTIONS):
            self._require_earlier_subjects(at, record)
        if kind == STORIES:
            self._keep_portrait(record)
            for number, option in enumerate(record.rows_of(events.INLINE_OPTIONS), 1):
                path = f"{events.INLINE_OPTIONS}/{step_name(option.tag, number)}"
                self._visit(_inside(at, path), option, OPTIONS)

    def _renumber(self, field: Address, node: Node, kind: str, tags: str) -> None:
        text, now = node.text, partial(self._now, field, node)
        if kind in TEXT_TABLES:
            text = events.TEXT_VARIABLE.sub(lambda match: match[1] + now(match[2]), text)
        elif events.SUBJECT_NUMBERS[kind].fullmatch(tags):
            text = _ITEM.sub(lambda match: now(match[0]), text)
        elif tags in events.LINK_FIELDS:
            self._require_same_leaders(node)
        elif tags.startswith(events.LINK_ORDER) and self._shift.renumbers:
            cause = f"how the game reads {events.LINK_ORDER} is unverified, so it could not follow"
            raise ModkitError(cause, node.place)
        if text != node.text:
            self._values[field] = text

    def _now(self, field: Address, node: Node, subject: str) -> str:
        """A subject's new number or alias."""
        number = read_integer(subject)
        if number is not None and number < 0:
            return subject
        new = self._shift.alias(subject) if number is None else self._shift.number(number)
        if new is None:
            raise ModkitError(
                f"{field.field} of {field.entry} still points at the subject {subject}. "
                "Change that first",
                node.place,
            )
        if number is not None and field.kind == BONUSES:
            self._numbers[field.without_field].add(number)
        return subject if new == number else str(new)

    def _follow_names(self, field: Address, node: Node, kind: str, tags: str) -> None:
        data, texts = self._editor.data, self._editor.texts
        tables = (data.table(k) for k, paths in events.LEADS_TO.items() if paths.fullmatch(tags))
        found: list[Entry | None] = [table.get(node.text) for table in tables]
        keys = events.NESTED_TEXT.findall(node.text) if kind in TEXT_TABLES else [node.text]
        for entry in filter(None, found or map(texts.find, keys)):
            is_new = entry.address not in self._uses
            self._uses[entry.address][field] = node.text
            if is_new:
                self._visit(entry.address, entry.root, entry.kind)
            self._numbers[field.without_field] |= self._numbers[entry.address]

    def _line_up(self, at: Address, rows: Node) -> None:
        filled = [old for old, row in enumerate(rows.children) if row.text not in _BLANKS]
        for old in filled:
            self._now(_inside(at, step_name("zValue", old + 1)), rows.children[old], str(old))
        if any(self._shift.number(old) != old for old in filled):
            self._row_changes += [(at, change) for change in self._shift.row_changes(rows.children)]

    def _keep_portrait(self, story: Node) -> None:
        """Left out, it is the first subject's."""
        field, first = _inside(self._story, events.PORTRAIT), self._shift.number(0)
        if first and not story.text_of(events.PORTRAIT) and self._follows(field, story):
            self._values[field] = str(first)

    def _require_same_leaders(self, name: Node) -> None:
        entry = self._editor.data.table(LINKS).get(name.text)
        link = entry.root if entry else Node(LINKS)
        classes = link.rows_of("aeSubjectClasses")
        carried = read_integer(link.text_of("iNumSubjects")) or len(classes)
        if any(place != old for old, place in enumerate(self._shift.places[:carried])):
            raise ModkitError(
                f"{name.text} carries the subjects numbered below {carried} between this event "
                "and another, so those must keep their places",
                name.place,
            )

    def _require_earlier_subjects(self, at: Address, record: Node) -> None:
        """A bonus is handed only the subjects before the one that receives it."""
        given: list[tuple[int | None, Node]] = [*enumerate(record.rows_of("aeBonuses"))]
        for pair in record.rows_of(events.SUBJECT_BONUSES.name):
            first = pair.text_of("First")
            receiver = self._shift.numbers.get(first, read_integer(first))
            given.append((receiver, pair.child("Second") or pair))
        for receiver, name in given:
            place = None if receiver is None or receiver < 0 else self._shift.number(receiver)
            for other in self._numbers[Address(BONUSES, name.text)] if place is not None else ():
                if other < (receiver or 0) and (self._shift.number(other) or 0) >= (place or 0):
                    raise ModkitError(
                        f"{name.text} in {at.entry} needs subject {other} to come before subject "
                        f"{receiver}, which receives it",
                        name.place,
                    )

    def _shared(self) -> list[Address]:
        """Those that must change, or name one that must, and that are not this story's alone."""
        fields = (*self._values, *dict(self._row_changes))
        affected = [*dict.fromkeys(field.without_field for field in fields)]
        for entry in affected:
            naming = dict.fromkeys(field.without_field for field in self._uses[entry])
            affected += [user for user in naming if user not in affected]
        users = {
            entry: {use.address.without_field for use in self._editor.data.uses(entry.entry)}
            for entry in affected
            if entry != self._story
        }
        own = used_only_by(self._story, users)
        return [entry for entry in users if entry not in own]

    def _copy(self, original: Address) -> str:
        data = self._editor.data
        stem = f"{original.entry}_{self._story.entry.removeprefix('EVENTSTORY_')}"
        name = first_free(stem, lambda n: n in data.removed or bool(data.defining_entry(n)))
        self._editor.add(data.kind(original.kind), name, data.entry(original), None)
        return name


def _inside(at: Address, path: str) -> Address:
    return at._replace(field=f"{at.field}/{path}" if at.field else path)

"""Many edits at once. Reading a large file again costs far more than splicing it."""

from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from modkit.base.errors import ModkitError
from modkit.edits.xml.in_place import applied_in_place, splices_between
from modkit.edits.xml.writing import FileSplice, NotAchievedError
from modkit.model.address import Address
from modkit.model.changes import Remove
from modkit.model.editor import FieldEdit
from modkit.model.nodes import Node
from modkit.xml.entries import XmlEntry, XmlOrigin, origin_of
from parsers.xml import edits
from parsers.xml.document import children_of, tag_of

if TYPE_CHECKING:
    from modkit.edits.xml.editor import XmlEditor

# An inherited list needs an entry in the mod, then a copy of the list, before a row can change.
_MOST_PREPARATIONS = 2


@dataclass
class _Queue:
    """One entry's edits that are still to be made."""

    entry: Address
    edits: deque[FieldEdit]
    preparations: int = 0


@dataclass
class _Plan:
    """One entry's part of a round."""

    queue: _Queue
    before: Node
    wanted: Node
    splices: list[FileSplice]
    count: int
    """How many edits are made once the entry reads as wanted."""


class Batch:
    """Works in rounds: every entry gets its next write, and then all are read back together.

    A write may also leave its entry as it was, by only bringing it into the mod. The edit is then
    planned again in the next round. Any other outcome raises NotAchievedError.
    """

    def __init__(self, editor: "XmlEditor[Any]") -> None:
        self._editor = editor

    def make(self, field_edits: Sequence[FieldEdit]) -> None:
        by_entry: dict[Address, deque[FieldEdit]] = {}
        for edit in field_edits:
            by_entry.setdefault(edit.address.without_field, deque()).append(edit)
        queues = [_Queue(*item) for item in by_entry.items()]
        while queues := [queue for queue in queues if queue.edits]:
            plans = [(queue, self._plan(queue)) for queue in queues]
            self._write([splice for _, plan in plans if plan for splice in plan.splices], queues)
            for queue, plan in plans:
                if plan:
                    self._check(plan)
                else:
                    self._editor.change_field(queue.edits.popleft())

    def withdraw(self, wanted: Mapping[Address, Mapping[str, Node | None]]) -> None:
        """Take the mod's overrides of fields out, in each entry where that gives these values."""
        editor, plans = self._editor, []
        for address, fields in wanted.items():
            entry = self._entry(address)
            others = [node for node in entry.root.children if node.tag not in fields]
            root = Node("", children=(*others, *filter(None, fields.values())))
            if splices := _removal_of_overrides(entry, set(fields)):
                plans.append(_Plan(_Queue(address, deque()), entry.root, root, splices, 0))
        while plans:
            tried, plans = plans, []
            with suppress(NotAchievedError), editor.files.recording():
                self._write([s for plan in tried for s in plan.splices], [p.queue for p in tried])
                plans = [
                    plan
                    for plan in tried
                    if _filled(self._entry(plan.queue.entry).root) == _filled(plan.wanted)
                ]
                if len(plans) < len(tried):
                    raise NotAchievedError
                return

    def _entry(self, address: Address) -> XmlEntry:
        entry = self._editor.data.entry(address)
        assert isinstance(entry, XmlEntry)
        return entry

    def _plan(self, queue: _Queue) -> _Plan | None:
        """None if the next edit has to be made alone."""
        editor, entry = self._editor, self._entry(queue.entry)
        spec, root, count = editor.data.spec(entry), entry.root, 0
        for edit in queue.edits:
            change = edit.change_for(root, spec)
            if change and change.applied_to(root) != root:
                if (changed := applied_in_place(entry, root, change)) is None:
                    break
                root = changed
            count += 1
        if count:
            return _Plan(
                queue, entry.root, root, [*splices_between(editor, entry.root, root)], count
            )
        assert change is not None
        root = change.applied_to(root)
        # What removing a field leaves is up to the game, if another definition lies underneath.
        uncovers = isinstance(change, Remove) and len(change.at) == 1 and entry.definitions[1:]
        if uncovers or editor.comparable(root) == editor.comparable(entry.root):
            return None
        return _Plan(queue, entry.root, root, editor.first_write(entry, change), 1)

    def _write(self, splices: Sequence[FileSplice], queues: Sequence[_Queue]) -> None:
        editor, kinds = self._editor, {queue.entry.kind for queue in queues}
        before = {kind: list(editor.data.table(kind).positions) for kind in kinds}
        try:
            editor.write(*splices)
            for path in {path for path, _ in splices}:
                editor.data.require_well_formed(path)
        except (ValueError, ModkitError) as error:  # The splices overlap, or do not go together.
            raise NotAchievedError from error
        if any(list(editor.data.table(kind).positions) != ids for kind, ids in before.items()):
            raise NotAchievedError

    def _check(self, plan: _Plan) -> None:
        queue, comparable = plan.queue, self._editor.comparable
        now = comparable(self._entry(queue.entry).root)
        if now == comparable(plan.wanted):
            queue.preparations = 0
            for _ in range(plan.count):
                queue.edits.popleft()
        elif now == comparable(plan.before) and queue.preparations < _MOST_PREPARATIONS:
            queue.preparations += 1
        else:
            raise NotAchievedError


def _filled(root: Node) -> list[Node]:
    return sorted((node for node in root.children if not node.is_empty), key=lambda n: n.tag)


def _removal_of_overrides(entry: XmlEntry, tags: set[str]) -> list[FileSplice]:
    """An override that is left with nothing but its identifier goes as a whole."""
    in_effect = [origin_of(node).element for node in entry.root.children if node.tag in tags]
    removed: list[XmlOrigin] = []
    for holder in (origin for origin in entry.definitions[1:] if origin.source.is_own):
        fields = [e for e in children_of(holder.element) if tag_of(e) in tags or e in in_effect]
        is_all = fields and len(holder.element) == len(fields) + 1 and not holder.element.attrib
        removed += [holder] if is_all else [XmlOrigin(holder.file, field) for field in fields]
    return [(o.source.path, edits.remove(o.document, o.element)) for o in removed]

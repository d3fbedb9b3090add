"""Two versions of a game's XML data, compared by entry and field."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

from modkit.base.sequences import longest_rising
from modkit.model.comparison import ChangeType, Comparison, Difference
from modkit.model.findings import Finding
from modkit.model.streaming import trees_dropped
from modkit.xml.comparing.changes import EntryChange, SaveImpact, describe, risk_of
from modkit.xml.comparing.fields import FieldChange, Shape, aligned, field_changes, meaning
from modkit.xml.comparing.renames import renamed
from modkit.xml.data import XmlData
from modkit.xml.entries import XmlEntry
from modkit.xml.layers import LayerFile


@dataclass(frozen=True)
class DiffRules:
    """What a comparison has to know about a game."""

    has_order: Callable[[str], bool]
    """Whether the order of a kind's entries means anything."""
    judge_saves: Callable[[str, Sequence[EntryChange]], SaveImpact | None]
    """Which of a kind's changes affect existing saves, and how."""
    comment_tags: Collection[str] = ()


class XmlDiff:
    """The differences between two versions of a game's XML data."""

    def __init__(self, old: XmlData, new: XmlData, rules: DiffRules) -> None:
        self.old, self.new, self.rules = old, new, rules
        self.kinds = list(dict.fromkeys(kind.name for kind in (*new.kinds(), *old.kinds())))
        self._unread = _unreadable(old), _unreadable(new)
        self._unread_names = _names(old, self._unread[0]) | _names(new, self._unread[1])
        self._in_doubt = old.identifiers_in_broken_files() | new.identifiers_in_broken_files()

    def changes(self, kind: str) -> list[EntryChange]:
        """Without those that may only stem from a file that could not be read."""
        old, new = self.old.table(kind), self.new.table(kind)
        unknown = {
            *([ChangeType.APPENDED, ChangeType.INSERTED, ChangeType.MOVED] if old.problems else []),
            *([ChangeType.REMOVED, ChangeType.MOVED] if new.problems else []),
        }
        return [
            change
            for change in self._all_changes(kind)
            if change.type not in unknown
            and not ((old.problems or new.problems) and change.entry.id in self._in_doubt)
            and not self._is_from_unread_file(change)
        ]

    def comparison(self) -> Comparison:
        differences: list[Difference] = []
        risks = []
        uses = Counter(
            entry_id
            for kind in self.kinds
            for entry_id in self.old.table(kind).positions | self.new.table(kind).positions
        )
        for kind in self.kinds:
            changes = list(self._with_renames(kind, self.changes(kind)))
            for change in changes:
                entry_id = change.entry.id
                label = entry_id if uses[entry_id] == 1 else f"{kind}:{entry_id}"
                differences += describe(change, label, self.old, self.new)
            impact = self.rules.judge_saves(kind, changes)
            if impact and impact.changes:
                risks.append(risk_of(kind, impact))
        warnings = [
            f"{problem.place}: {problem.message} What it may define is not compared."
            for problem in dict.fromkeys((*self._unread[0], *self._unread[1]))
        ]
        return Comparison(differences, risks, warnings)

    def _with_renames(self, kind: str, changes: Sequence[EntryChange]) -> Iterator[EntryChange]:
        removed = [c.entry for c in changes if c.new is None and self.rules.has_order(kind)]
        added = {change.entry for change in changes if change.old is None}
        former = {now: was for was, now in renamed(self.old, self.new, removed) if now in added}
        for change in changes:
            if was := former.get(now := change.entry):
                shape = Shape((self.new.spec(now), self.old.spec(was)), self.rules.comment_tags)
                fields = field_changes(was.root, now.root, shape)
                yield EntryChange(ChangeType.RENAMED, was, now)
                if edits := [f for f in fields if not (f.new and f.new.text == now.id)]:
                    yield EntryChange(ChangeType.EDITED, was, now, edits)
            elif now not in former.values():
                yield change

    def _all_changes(self, kind: str) -> Iterator[EntryChange]:
        if _inputs(self.old, kind) == _inputs(self.new, kind):
            return
        old, new = self.old.xml_entries(kind), self.new.xml_entries(kind)
        former = self._former_positions(old, new)
        shared = [former[position] for position in sorted(former)]
        in_place = longest_rising(shared) if self.rules.has_order(kind) else set(shared)
        last_shared = max(former, default=-1) if self.rules.has_order(kind) else -1
        for position, entry in enumerate(new):
            if position not in former:
                added = ChangeType.INSERTED if position < last_shared else ChangeType.APPENDED
                yield EntryChange(added, None, entry)
                continue
            was = old[former[position]]
            if former[position] not in in_place:
                yield EntryChange(ChangeType.MOVED, was, entry)
            if was is not entry and (fields := self._field_changes(was, entry)):
                yield EntryChange(ChangeType.EDITED, was, entry, fields)
        for position in sorted({*range(len(old))} - {*shared}):
            yield EntryChange(ChangeType.REMOVED, old[position], None)

    def _field_changes(self, was: XmlEntry, now: XmlEntry) -> list[FieldChange]:
        with trees_dropped((was, now)):
            if was.root == now.root:
                return []
            shape = Shape((self.new.spec(now), self.old.spec(was)), self.rules.comment_tags)
            return list(field_changes(was.root, now.root, shape))

    def _former_positions(self, old: Sequence[XmlEntry], new: Sequence[XmlEntry]) -> dict[int, int]:
        """By identifier. Entries without one are matched by what they hold, like a list's rows."""
        named = {entry.id: i for i, entry in enumerate(old) if not entry.is_numbered}
        former = {j: named[entry.id] for j, entry in enumerate(new) if entry.id in named}
        before, after = ([i for i, e in enumerate(side) if e.is_numbered] for side in (old, new))
        rows = [old[i].root for i in before], [new[j].root for j in after]
        if rows[0] == rows[1]:
            return former | dict(zip(after, before, strict=True))
        if before and after:
            kind = old[0].kind
            specs = self.new.kind_spec(kind), self.old.kind_spec(kind)
            shape = Shape(specs, self.rules.comment_tags)
            for i, j in aligned(*([meaning(row, shape) for row in side] for side in rows)):
                if i is not None and j is not None:
                    former[after[j]] = before[i]
        return former

    def _is_from_unread_file(self, change: EntryChange) -> bool:
        return bool(self._unread_names) and any(
            _name(origin.source) in self._unread_names
            for entry in filter(None, (change.old, change.new))
            for origin in entry.definitions
        )


def _inputs(data: XmlData, kind: str) -> list[object]:
    """All that a table is made from. Most are the same in both versions, and need no trees."""
    files = data.load_all(data.sources(kind), kind)[0]
    return [
        *{file.source: (_name(file.source), file.document.data) for file in files}.values(),
        *data.shared_inputs(),
    ]


def _unreadable(data: XmlData) -> list[Finding]:
    return [problem for problem in data.problems() if problem.key == "unreadable-file"]


def _name(source: LayerFile) -> str:
    """What a file is called in every layer and version."""
    return source.path.relative_to(source.layer.folder).as_posix().lower()


def _names(data: XmlData, problems: Sequence[Finding]) -> set[str]:
    return {
        _name(LayerFile(layer, problem.place.file))
        for problem in problems
        for layer in data.layers
        if problem.place.file.is_relative_to(layer.folder)
    }

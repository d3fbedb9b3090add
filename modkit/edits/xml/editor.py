"""Edits to XML entries. Each is read back, and refused unless it had just the effect asked for."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from modkit.base.errors import ModkitError
from modkit.base.words import listed
from modkit.edits.xml import batch
from modkit.edits.xml.splicer import Data, FileSplice, NotAchievedError, Splicer, Way
from modkit.model.address import Address
from modkit.model.changes import Change
from modkit.model.editor import FieldEdit
from modkit.model.nodes import Node
from modkit.model.tables import Entry, Kind
from modkit.xml.entries import XmlEntry
from parsers.xml.edits import Markup


class XmlEditor(Splicer[Data]):
    """An editor that tries each way of making an edit until one reads back as wanted."""

    @abstractmethod
    def new_entry(self, kind: Kind, entry_id: str, model: XmlEntry | None) -> Markup: ...

    @abstractmethod
    def own_definition(self, entry: XmlEntry) -> None:
        """Make the element that gives an entry its position part of this mod."""

    @abstractmethod
    def append_entry(self, kind: Kind, markup: Markup) -> None:
        """Write an entry where a mod's new ones usually go."""

    @abstractmethod
    def remove_entry(self, entry: XmlEntry) -> None: ...

    def change(self, entry: Entry, change: Change) -> None:
        assert isinstance(entry, XmlEntry)
        ids = self.data.table(entry.kind).positions
        position, wanted = ids[entry.id], self.comparable(change.applied_to(entry.root))

        def achieved() -> bool:
            entries = self.data.table(entry.kind).entries
            if len(entries) > len(ids):
                raise NotAchievedError(f"{entry.id} is also defined elsewhere, and would remain")
            if len(entries) < len(ids):
                raise NotAchievedError("another entry has that identifier already")
            return self.comparable(entries[position].root) == wanted

        self._try(self.ways_to_change(entry, change), achieved, entry.id)

    def change_fields(self, edits: Sequence[FieldEdit]) -> None:
        known_warnings = len(self.warnings)
        try:
            with self.files.recording():
                batch.change_in_rounds(self, edits)
        except NotAchievedError:
            del self.warnings[known_warnings:]
            super().change_fields(edits)

    def withdraw(self, wanted: Mapping[Address, Mapping[str, Node | None]]) -> None:
        batch.withdraw(self, wanted)

    def add(self, kind: Kind, entry_id: str, model: Entry | None, position: int | None) -> None:
        assert model is None or isinstance(model, XmlEntry)
        markup, before = self.new_entry(kind, entry_id, model), self.ids(kind.name)
        if model:
            self.warn_of_foreign(model.root.children[1:])

        def achieved() -> bool:
            after = self.ids(kind.name)
            if not entry_id or entry_id not in after:
                return not entry_id and len(after) == len(before) + 1
            place = after.index(entry_id) if position is None else position
            return after == [*before[:place], entry_id, *before[place:]]

        ways = [lambda: self.append_entry(kind, markup)] if position in (None, len(before)) else []
        if position is not None:
            ways += self._ways_to_place(kind.name, before, position, lambda: (markup, []))
        self._try(ways, achieved, entry_id or kind.name)

    def move(self, entry: Entry, position: int) -> None:
        before = list(self.data.table(entry.kind).entries)
        others = [other for other in before if other is not entry]
        wanted = [self.comparable(e.root) for e in (*others[:position], entry, *others[position:])]

        def cut() -> tuple[Markup, list[FileSplice]]:
            markup, removal = self.cut(self.fresh(entry).definitions[0])
            return markup, [removal]

        def achieved() -> bool:
            return [self.comparable(e.root) for e in self.data.table(entry.kind).entries] == wanted

        ids = [other.id for other in others]
        self._try(self._ways_to_place(entry.kind, ids, position, cut, entry), achieved, entry.id)

    def delete(self, entry: Entry) -> None:
        assert isinstance(entry, XmlEntry)
        count = len(self.ids(entry.kind))
        self._try(
            [lambda: self.remove_entry(entry)],
            lambda: len(self.ids(entry.kind)) == count - 1,
            entry.id,
        )

    def warn_of_foreign(self, nodes: Sequence[Node]) -> None:
        foreign = self.data.foreign_identifiers(Node("", children=tuple(nodes)))
        for mod in dict.fromkeys(foreign.values()):
            names = [name for name, owner in foreign.items() if owner == mod]
            self.warnings.append(
                f"This copies {listed(names, 5)} from the mod {mod} into {self.mod.name}, "
                f"which will then depend on {mod}."
            )

    def _ways_to_place(
        self,
        kind: str,
        ids: Sequence[str],
        position: int,
        take: Callable[[], tuple[Markup, list[FileSplice]]],
        moved: Entry | None = None,
    ) -> list[Way]:
        """Put an entry after the one before it, or before the one after it."""
        table = self.data.table(kind)

        def place(neighbour: XmlEntry, after: bool) -> None:
            for entry in (neighbour, moved) if moved else (neighbour,):
                self.own_definition(self.fresh(entry))
            markup, removal = take()
            anchor = self.fresh(neighbour).definitions[0]
            self.write(*removal, self.beside(anchor, markup, after=after))

        sides = [
            (neighbour, after)
            for index, after in ((position - 1, True), (position, False))
            if 0 <= index < len(ids) and isinstance(neighbour := table.get(ids[index]), XmlEntry)
        ]
        sides.sort(key=lambda side: not side[0].definitions[0].source.is_own)
        return [partial(place, *side) for side in sides]

    def _try(self, ways: Iterable[Way], achieved: Callable[[], bool], subject: str) -> None:
        known_warnings = len(self.warnings)
        reason = (
            "in the order in which the game reads the files, no edit has just that effect on "
            f"{subject}"
        )
        for way in ways:
            try:
                with self.files.recording() as written:
                    way()
                    for path in written:
                        self.data.require_well_formed(path)
                    if achieved():
                        return
                    raise NotAchievedError
            except NotAchievedError as failure:
                reason = str(failure) or reason
                del self.warnings[known_warnings:]
        raise ModkitError(reason, self.data.place)

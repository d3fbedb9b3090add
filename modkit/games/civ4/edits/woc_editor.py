"""Edits to entries that several elements define."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from modkit.edits.xml.splicer import Way
from modkit.games.civ4.data.woc_merging import VARIANTS
from modkit.games.civ4.edits.editor import Civ4Editor
from modkit.model.address import Address
from modkit.model.changes import Change, Remove, SetText
from modkit.model.nodes import Node
from modkit.model.tables import Entry, Kind
from modkit.xml.entries import XmlEntry, XmlOrigin
from modkit.xml.mentions import may_hold
from parsers.xml.document import tag_of, text_of
from parsers.xml.edits import Markup
from schemas.civ4.woc import LOADING_TAGS


class WocEditor(Civ4Editor):
    """The editor of World of Civilization mods, whose modules merge field by field."""

    def comparable(self, root: Node) -> object:
        """Where a field stands in a merged entry depends on which element gave it."""
        return sorted(root.children, key=lambda node: node.tag)

    def ways_to_change(self, entry: XmlEntry, change: Change) -> Iterable[Way]:
        wanted = self.comparable(change.applied_to(entry.root))

        def in_every_element() -> None:
            """Clearing a value only uncovers the one before it, so that is cleared too."""
            self._own_all(entry)
            for _ in entry.definitions:
                root = self.fresh(entry).root
                if self.comparable(root) == wanted or not _reaches(change, root):
                    return
                self.change_in_place(entry, change)

        yield from super().ways_to_change(entry, change)
        if len(entry.definitions) > 1 and isinstance(change, SetText | Remove):
            yield in_every_element

    def is_reference(self, field: Address, value: str) -> bool:
        """A dependency changes only along with its target, or its element would be skipped."""
        return field.field.partition("/")[0] not in LOADING_TAGS

    def rename(self, entry: Entry, new_id: str) -> None:
        super().rename(entry, new_id)
        self.set_texts(dict.fromkeys(self._elements_naming(entry)), new_id)

    def _elements_naming(self, entry: Entry) -> Iterator[XmlOrigin]:
        """Dependencies, variants and values that a later module covers are in no entry's tree."""
        for kind in self.data.kinds():
            if not kind.is_read or kind.name.endswith(VARIANTS):
                continue
            namesake = None if kind.name == entry.kind else kind.id_field
            for source in self.data.sources(kind.name):
                if source.is_own and may_hold(self.files, source.path, entry.id):
                    file = self.data.load(source)
                    for element in file.document.root.iter("*"):
                        if text_of(element) == entry.id and tag_of(element) != namesake:
                            yield XmlOrigin(file, element)

    def new_entry(self, kind: Kind, entry_id: str, model: XmlEntry | None) -> Markup:
        if model is None or len(self.data.in_effect(model)) == 1:
            return super().new_entry(kind, entry_id, model)
        fields = tuple(
            replace(node, text=entry_id) if node.tag == kind.id_field else node
            for node in model.root.children
            if node.tag not in LOADING_TAGS
        )
        return self.markup_of(replace(model.root, children=fields))


def _reaches(change: Change, root: Node) -> bool:
    try:
        root.at(change.at)
    except IndexError:
        return False
    return True

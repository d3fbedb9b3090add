"""Edits to entries that several elements define."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from modkit.civ4.editor import Civ4Editor
from modkit.data.address import Address
from modkit.data.changes import Change, Remove, SetText
from modkit.data.nodes import Node
from modkit.data.tables import Kind
from modkit.xml.entries import XmlEntry
from parsers.xml.edits import Markup
from schemas.civ4.woc import LOADING_TAGS


class WocEditor(Civ4Editor):
    def comparable(self, root: Node) -> object:
        """Where a field stands in a merged entry depends on which element gave it."""
        return sorted(root.children, key=lambda node: node.tag)

    def ways_to_change(self, entry: XmlEntry, change: Change) -> Iterable[Callable[[], None]]:
        wanted = self.comparable(change.applied_to(entry.root))

        def in_every_element() -> None:
            """Clearing a value only uncovers the one before it, so that is cleared too."""
            for definition in entry.definitions:
                self._own(definition.source)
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

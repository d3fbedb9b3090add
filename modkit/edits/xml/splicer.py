"""Turning a change to the mod's own XML elements into splices. Nothing here is read back."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from modkit.edits.xml.writing import FileSplice, HeldBackError, NotAchievedError
from modkit.model.changes import Change, Insert, Move, Remove, SetText
from modkit.model.editor import Editor
from modkit.model.nodes import Node
from modkit.model.tables import Entry
from modkit.model.uses import naming
from modkit.xml.data import XmlData
from modkit.xml.entries import XmlEntry, XmlOrigin, origin_of
from modkit.xml.layers import Layer
from parsers.splice import Splice, spliced
from parsers.xml import edits
from parsers.xml.document import child_named, has_children, text_of
from parsers.xml.edits import Markup

Data = TypeVar("Data", bound=XmlData)
_NAME = re.compile(r"([A-Za-z0-9_.-]+)")


class Splicer(Editor[Data]):
    writes_ascii = False
    """Whether characters beyond ASCII always go into a file as numeric references."""
    _holds_back = False

    @property
    def mod(self) -> Layer:
        return self.data.layers[-1]

    def fresh(self, entry: Entry) -> XmlEntry:
        """The same entry, read again after a write."""
        current = self.data.lookup(entry.address)
        if not isinstance(current, XmlEntry):
            raise NotAchievedError
        return current

    def change_in_place(self, entry: XmlEntry, change: Change) -> None:
        """Edit the elements that the values in effect come from, if they are the mod's own."""
        parent = self.fresh(entry).root.at(change.at[:-1])
        siblings, index = parent.parts, change.at[-1]
        if attribute := attribute_in(self.fresh(entry).root, change):
            holder = parent if isinstance(change, Insert) else attribute
            self.write(self.attribute_splice(origin_of(holder), attribute, change))
            return
        if isinstance(change, Insert):
            self.write(self._insertion(parent, index, change.node))
            return
        origin = origin_of(siblings[index])
        document, element = origin.document, origin.element
        path = self._own_path(origin)
        if isinstance(change, SetText):
            self.write(*self.text_splices(origin, change.text))
        elif isinstance(change, Remove):
            self.write((path, edits.remove(document, element)))
        elif isinstance(change, Move):
            markup = edits.copy_of(document, element, with_comments=True)
            self.write(
                (path, edits.remove(document, element, with_comments=True)),
                self.beside(origin_of(siblings[change.to]), markup, after=change.to > index),
            )

    def text_splices(self, origin: XmlOrigin, text: str) -> list[FileSplice]:
        escaped = edits.escape(text, ascii_only=self.writes_ascii)
        splices = _swapping_a_name(origin, text) or edits.set_text(
            origin.document, origin.element, escaped
        )
        return [(self._own_path(origin), splice) for splice in splices]

    def attribute_splice(self, holder: XmlOrigin, attribute: Node, change: Change) -> FileSplice:
        text = change.text if isinstance(change, SetText) else attribute.text
        name, value = attribute.tag[1:], None if isinstance(change, Remove) else text
        splice = edits.set_attribute(holder.document, holder.element, name, value)
        return self._own_path(holder), splice

    def beside(self, origin: XmlOrigin, markup: Markup, *, after: bool) -> FileSplice:
        insert = edits.insert_after if after else edits.insert_before
        return self._own_path(origin), insert(origin.document, origin.element, markup)

    def inside(self, origin: XmlOrigin, markup: Markup) -> FileSplice:
        return self._own_path(origin), edits.append_child(origin.document, origin.element, markup)

    def remove_elements(self, origins: Iterable[XmlOrigin]) -> None:
        self.write(*((self._own_path(o), edits.remove(o.document, o.element)) for o in origins))

    def write(self, *splices: FileSplice) -> None:
        if self._holds_back:
            raise HeldBackError(splices)
        for path in dict.fromkeys(path for path, _ in splices):
            own = [splice for target, splice in splices if target == path]
            self.files.write(path, spliced(self.files.require(path), own))

    def markup_of(self, node: Node) -> Markup:
        if node.children:
            return edits.new_group(node.tag, [*map(self.markup_of, node.children)], node.attributes)
        return edits.new_value(
            node.tag, edits.escape(node.text, ascii_only=self.writes_ascii), node.attributes
        )

    def renamed_copy(self, origin: XmlOrigin, id_field: str | None, entry_id: str) -> Markup:
        """An entry's element as it is written, comments and all, under another identifier."""
        holder = child_named(origin.element, id_field) if id_field else None
        if holder is None and entry_id and not has_children(origin.element):
            holder = origin.element
        escaped = edits.escape(entry_id, ascii_only=True)
        return edits.copy_of(
            origin.document, origin.element, values={} if holder is None else {holder: escaped}
        )

    def _insertion(self, parent: Node, index: int, node: Node) -> FileSplice:
        container = origin_of(parent)
        markup = self.markup_of(node)
        for neighbour, after in ((index - 1, True), (index, False)):
            if 0 <= neighbour < len(parent.children):
                origin = origin_of(parent.children[neighbour])
                if origin.element.getparent() is container.element:
                    return self.beside(origin, markup, after=after)
        return self.inside(container, markup)

    @staticmethod
    def _own_path(origin: XmlOrigin) -> Path:
        """Every splice gets its file here, so that no other layer can be written."""
        if not origin.source.is_own:
            raise NotAchievedError
        return origin.source.path


def attribute_in(root: Node, change: Change) -> Node | None:
    """The attribute that a change adds, sets or removes, if that is what it does."""
    node = change.node if isinstance(change, Insert) else root.at(change.at)
    return node if node.is_attribute else None


def _swapping_a_name(origin: XmlOrigin, text: str) -> list[Splice]:
    """Where only the target of a text's links changes, the rest stays spelt as it is."""
    document, before = origin.document, text_of(origin.element)
    pairs = zip(_NAME.split(before), _NAME.split(text), strict=False)
    old, new = next((pair for pair in pairs if pair[0] != pair[1]), ("", ""))
    if old == before or not (_NAME.fullmatch(old) and _NAME.fullmatch(new)):
        return []
    span, pattern = document.span(origin.element), naming(old)
    found = [*pattern.finditer(document.text, span.inner_start, span.inner_end)]
    if len(origin.element) or pattern.subn(new, before) != (text, len(found)):
        return []
    return [document.splice(*match.span(), new) for match in found]

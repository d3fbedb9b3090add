"""Turning a change to the mod's own XML elements into splices. Nothing here is read back."""

import re
from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from modkit.model.address import Address
from modkit.model.changes import Change, Insert, Move, Remove, SetText
from modkit.model.editor import Editor
from modkit.model.nodes import Node
from modkit.model.tables import Entry
from modkit.model.uses import naming
from modkit.xml.data import XmlData
from modkit.xml.entries import XmlEntry, XmlOrigin, origin_of
from modkit.xml.layers import Layer, LayerFile
from parsers.splice import Splice, spliced
from parsers.xml import edits
from parsers.xml.document import Element, child_named, has_children, text_of
from parsers.xml.edits import Markup

Data = TypeVar("Data", bound=XmlData)
FileSplice = tuple[Path, Splice]
Way = Callable[[], None]
"""One way of making an edit. It may write several times, and may raise NotAchievedError."""
_NAME = re.compile(r"([A-Za-z0-9_.-]+)")


class NotAchievedError(Exception):
    """This way of making an edit does not give the wanted result. Its text, if any, says why."""


class _HeldBackError(Exception):
    """Stops a way at its first write, when a batch only wants to know what that would be."""

    def __init__(self, splices: Sequence[FileSplice]) -> None:
        self.splices = list(splices)


class Splicer(Editor[Data]):
    """The part of an XML editor that works out splices and writes them."""

    writes_ascii = False
    """Whether characters beyond ASCII always go into a file as numeric references."""
    _holds_back = False

    @property
    def mod(self) -> Layer:
        return self.data.layers[-1]

    @abstractmethod
    def ways_to_change(self, entry: XmlEntry, change: Change) -> Iterable[Way]:
        """The ways to try, the least intrusive first."""

    def comparable(self, root: Node) -> object:
        """What must match for an edit to count as achieved."""
        return root.parts

    def ids(self, kind: str) -> list[str]:
        return list(self.data.table(kind).positions)

    def entry(self, address: Address) -> XmlEntry:
        entry = self.data.entry(address)
        assert isinstance(entry, XmlEntry)
        return entry

    def fresh(self, entry: Entry) -> XmlEntry:
        """The same entry, read again after a write."""
        current = self.data.lookup(entry.address)
        if not isinstance(current, XmlEntry):
            raise NotAchievedError
        return current

    def change_in_place(self, entry: XmlEntry, change: Change) -> None:
        """Edit the elements that the values in effect come from, if they are the mod's own."""
        root = self.fresh(entry).root
        parent, index = root.at(change.at[:-1]), change.at[-1]
        if attribute := attribute_in(root, change):
            holder = parent if isinstance(change, Insert) else attribute
            self.write(self.attribute_splice(origin_of(holder), attribute, change))
        elif isinstance(change, Insert):
            self.write(self._insertion(parent, index, change.node))
        elif isinstance(change, SetText):
            self.set_texts([origin_of(parent.parts[index])], change.text)
        elif isinstance(change, Remove):
            self.write(self.removal(origin_of(parent.parts[index])))
        elif isinstance(change, Move):
            markup, removal = self.cut(origin_of(parent.parts[index]))
            anchor = origin_of(parent.parts[change.to])
            self.write(removal, self.beside(anchor, markup, after=change.to > index))

    def first_write(self, entry: XmlEntry, change: Change) -> list[FileSplice]:
        """The splices that a change starts with, unmade. A file that they need is made, though."""
        known_warnings, self._holds_back = len(self.warnings), True
        try:
            for way in self.ways_to_change(entry, change):
                try:
                    way()
                except NotAchievedError:
                    del self.warnings[known_warnings:]
        except _HeldBackError as held:
            return held.splices
        finally:
            self._holds_back = False
        raise NotAchievedError

    def set_texts(self, origins: Iterable[XmlOrigin], text: str) -> None:
        self.write(*(splice for origin in origins for splice in self.text_splices(origin, text)))

    def text_splices(self, origin: XmlOrigin, text: str) -> list[FileSplice]:
        escaped = edits.escape(text, ascii_only=self.writes_ascii)
        splices = _swapping_a_name(origin, text) or edits.set_text(
            origin.document, origin.element, escaped
        )
        return [(self.own_path(origin), splice) for splice in splices]

    def attribute_splice(self, holder: XmlOrigin, attribute: Node, change: Change) -> FileSplice:
        text = change.text if isinstance(change, SetText) else attribute.text
        name, value = attribute.tag[1:], None if isinstance(change, Remove) else text
        splice = edits.set_attribute(holder.document, holder.element, name, value)
        return self.own_path(holder), splice

    def beside(self, origin: XmlOrigin, markup: Markup, *, after: bool) -> FileSplice:
        insert = edits.insert_after if after else edits.insert_before
        return self.own_path(origin), insert(origin.document, origin.element, markup)

    def inside(self, origin: XmlOrigin, markup: Markup) -> FileSplice:
        return self.own_path(origin), edits.append_child(origin.document, origin.element, markup)

    def removal(self, origin: XmlOrigin) -> FileSplice:
        return self.own_path(origin), edits.remove(origin.document, origin.element)

    def removal_of_fields(
        self, holder: XmlOrigin, fields: Sequence[Element], *, is_override: bool
    ) -> list[FileSplice]:
        """An override that is left with nothing but its identifier goes as a whole."""
        is_all = fields and len(holder.element) == len(fields) + 1 and not holder.element.attrib
        removed = [holder.element] if is_all and is_override else fields
        return [self.removal(XmlOrigin(holder.file, element)) for element in removed]

    def cut(self, origin: XmlOrigin) -> tuple[Markup, FileSplice]:
        """An element with its comments, and the splice that takes them out."""
        removal = edits.remove(origin.document, origin.element, with_comments=True)
        markup = edits.copy_of(origin.document, origin.element, with_comments=True)
        return markup, (self.own_path(origin), removal)

    def root_of(self, source: LayerFile) -> XmlOrigin:
        file = self.data.load(source)
        return XmlOrigin(file, file.document.root)

    def write(self, *splices: FileSplice) -> None:
        if self._holds_back:
            raise _HeldBackError(splices)
        for path in dict.fromkeys(path for path, _ in splices):
            own = [splice for target, splice in splices if target == path]
            self.files.write(path, spliced(self.files.require(path), own))

    def markup_of(self, *nodes: Node) -> Markup:
        return markup_of(nodes, ascii_only=self.writes_ascii)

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
    def own_path(origin: XmlOrigin) -> Path:
        """Every splice gets its file here, so that no other layer can be written."""
        if not origin.source.is_own:
            raise NotAchievedError
        return origin.source.path


def markup_of(nodes: Iterable[Node], *, ascii_only: bool) -> Markup:
    """New elements, one below the other."""

    def element(node: Node) -> Markup:
        if node.children:
            return edits.new_group(node.tag, [*map(element, node.children)], node.attributes)
        text = edits.escape(node.text, ascii_only=ascii_only)
        return edits.new_value(node.tag, text, node.attributes)

    return Markup("\n".join(element(node).text for node in nodes))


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

"""Edits to a Civilization IV mod. An inherited file is copied into the mod, then edited there."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from modkit.civ4.assets import relative_path
from modkit.civ4.data import Civ4Data
from modkit.civ4.entries import VALUE
from modkit.data.changes import Change, blank
from modkit.data.nodes import Node
from modkit.data.tables import Kind
from modkit.errors import ModkitError
from modkit.storage import disk
from modkit.xml.editor import XmlEditor
from modkit.xml.entries import XmlEntry, XmlOrigin
from modkit.xml.layers import LayerFile, Owner
from parsers.xml import edits
from parsers.xml.document import XmlDocument, children_of, tag_of
from parsers.xml.edits import Markup
from schemas.civ4.tables import DEFINE, TEXT

# These two tables merge name by name, so a mod need not copy a large file to change one entry.
_OVERRIDE_FILES = {
    DEFINE: ("XML/GlobalDefinesAlt.xml", "Civ4Defines", "x-schema:CIV4GlobalDefinesSchema.xml"),
    TEXT: ("XML/Text/CIV4GameText_Overrides.xml", "Civ4GameText", "http://www.firaxis.com"),
}
_EMPTY_FILE = '<?xml version="1.0"?>\r\n<{0} xmlns="{1}">\r\n</{0}>\r\n'


class Civ4Editor(XmlEditor[Civ4Data]):
    def writes_ascii(self, document: XmlDocument | None) -> bool:
        """Always: the game seems to read the system's code page, whatever a file declares."""
        return True

    def ways_to_change(self, entry: XmlEntry, change: Change) -> Iterable[Callable[[], None]]:
        winner = entry.definitions[-1]

        def by_override() -> None:
            markup = edits.copy_of(winner.document, winner.element)
            self.warn_of_foreign(entry.root.children)
            self.write(self.inside(self._override_root(entry.kind), markup))
            self.change_in_place(entry, change)

        def in_own_copy() -> None:
            self._own(winner.source)
            self.change_in_place(entry, change)

        override = _OVERRIDE_FILES.get(entry.kind)
        is_override_file = override and relative_path(winner.source).lower() == override[0].lower()
        if override and not is_override_file and not winner.source.is_own:
            yield by_override
        yield in_own_copy

    def new_entry(self, kind: Kind, entry_id: str, model: XmlEntry | None) -> Markup:
        if model:
            return self.renamed_copy(model.definitions[-1], kind.id_field, entry_id)
        spec = self.data.kind_spec(kind.name)
        if list(spec.ranks) == [VALUE]:
            return self.markup_of(Node(spec.name, entry_id))
        identity = [Node(kind.id_field, entry_id)] if kind.id_field and entry_id else []
        return self.markup_of(blank(spec, *identity))

    def markup_of(self, node: Node, document: XmlDocument | None = None) -> Markup:
        if node.tag == VALUE:
            node = replace(node, tag="iDefineIntVal", text=node.text or "0")
        return super().markup_of(node, document)

    def own_definition(self, entry: XmlEntry) -> None:
        self._own(entry.definitions[0].source)

    def append_entry(self, kind: Kind, markup: Markup) -> None:
        if kind.name in _OVERRIDE_FILES:
            self.write(self.inside(self._override_root(kind.name), markup))
            return
        sources = self.data.sources(kind.name)
        if not sources:
            raise ModkitError(f"no layer has a file of {kind.name} to add to", self.data.place)
        if not self.data.table(kind.name).entries:
            file = self.data.load(self._own(sources[0]))
            root = file.document.root
            containers = [e for e in children_of(root) if tag_of(e).endswith("s")]
            self.write(self.inside(XmlOrigin(file, containers[0] if containers else root), markup))

    def remove_entry(self, entry: XmlEntry) -> None:
        for definition in entry.definitions:
            self._own(definition.source)
        self.remove_elements(self.fresh(entry).definitions)

    def _own(self, source: LayerFile) -> LayerFile:
        """The mod's own version of a file, copied from the layer below if need be."""
        if source.is_own:
            return source
        if source.layer.owner is Owner.OTHER_MOD:
            self.warnings.append(
                f"This copies {source.path.name}, with every identifier in it, from "
                f"{source.layer.name} into {self.mod.name}."
            )
        copy = self._path_in_mod(relative_path(source))
        self.files.write(copy, self.files.require(source.path))
        return LayerFile(self.mod, copy)

    def _override_root(self, kind: str) -> XmlOrigin:
        relative, root_tag, namespace = _OVERRIDE_FILES[kind]
        if existing := self.data.assets.winners.get(relative.lower()):
            source = self._own(existing)
        else:
            source = LayerFile(self.mod, self._path_in_mod(relative))
            self.files.write(source.path, _EMPTY_FILE.format(root_tag, namespace).encode())
        file = self.data.load(source)
        return XmlOrigin(file, file.document.root)

    def _path_in_mod(self, relative: str) -> Path:
        top, *rest = relative.split("/")
        top = "XML" if top.lower() == "xml" else "Modules"
        return disk.spelled_as_on_disk(self.mod.folder, top, *rest)

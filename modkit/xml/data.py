"""Tables read from layers of XML files."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, cast

from modkit.data.nodes import Node
from modkit.data.tables import Entry, GameData, Table
from modkit.data.uses import Use, uses_in
from modkit.errors import ModkitError, Place
from modkit.findings import Finding, unreadable_file
from modkit.storage import disk
from modkit.storage.working_copy import WorkingCopy
from modkit.xml.entries import XmlEntry, XmlFile
from modkit.xml.layers import Layer, LayerFile, Owner
from modkit.xml.mentions import lines_with, may_hold
from parsers.xml.document import XmlDocument, spot_values
from schemas.fields import FieldSpec


class XmlData(GameData):
    def __init__(self, files: WorkingCopy, layers: Sequence[Layer]) -> None:
        """`layers` runs from the game's lowest to the mod being edited."""
        super().__init__(Place(layers[-1].folder))
        self.files = files
        self.layers = tuple(layers)
        self._entry_specs: dict[Entry, FieldSpec] = {}

    @abstractmethod
    def sources(self, kind: str) -> Sequence[LayerFile]:
        """The files that make up a table, in reading order."""

    @abstractmethod
    def read_entries(self, kind: str, files: Sequence[XmlFile]) -> Sequence[XmlEntry]: ...

    @abstractmethod
    def describe_entry(self, entry: Entry) -> FieldSpec: ...

    def spec(self, entry: Entry) -> FieldSpec:
        if entry not in self._entry_specs:
            self._entry_specs[entry] = self.describe_entry(entry)
        return self._entry_specs[entry]

    def load(self, source: LayerFile) -> XmlFile:
        return XmlFile(source, self.files.parsed(source.path, XmlDocument))

    def load_all(self, sources: Sequence[LayerFile]) -> tuple[list[XmlFile], list[Finding]]:
        """The files that can be read, and a finding for each that cannot."""
        loaded, problems = [], []
        for source in sources:
            try:
                loaded.append(self.load(source))
            except ModkitError as error:
                problems.append(unreadable_file(source.path, error))
        return loaded, problems

    def shared_inputs(self) -> Sequence[object]:
        """Whatever every table depends on besides its own files."""
        return ()

    def read_table(self, kind: str) -> Table:
        loaded, problems = self.load_all(self.sources(kind))
        entries = self.files.derived(
            ("entries", kind, tuple(file.source for file in loaded)),
            [*(file.document for file in loaded), *self.shared_inputs()],
            lambda: self.read_entries(kind, loaded),
        )
        return Table(entries, problems)

    def likely_kinds(self, entry_id: str) -> Iterator[str]:
        for kind, spotted in self._spotted_identifiers:
            if entry_id in spotted:
                yield kind

    def defining_entry(self, entry_id: str) -> XmlEntry | None:
        """The entry that a text names, if any. Unlike `search`, a miss reads no table."""
        candidates = (self.table(kind).get(entry_id) for kind in self.likely_kinds(entry_id))
        return next((entry for entry in candidates if isinstance(entry, XmlEntry)), None)

    def uses(self, entry_id: str) -> list[Use]:
        found = []
        for kind in self.kinds():
            # Most tables lack the word, and need not be parsed.
            holders = {s for s in self.sources(kind.name) if may_hold(self.files, s.path, entry_id)}
            for entry in self.xml_entries(kind.name) if holders and kind.is_read else ():
                elements = (o.element for o in entry.definitions if o.source in holders)
                if any(entry_id in str(text) for e in elements for text in e.itertext()):
                    found += uses_in(entry.address, entry.root, kind.id_field, entry_id)
        return found

    def mentions(self, entry_id: str) -> list[Place]:
        return [] if self.read_only() else [*lines_with(self.files, self.mod_folder, entry_id)]

    @property
    def mod_folder(self) -> Path:
        """The layer is the folder of the data, which as a rule lies within the mod's."""
        folder = self.layers[-1].folder
        return folder.parent if folder.name.lower() in ("assets", "infos") else folder

    def xml_entries(self, kind: str) -> Sequence[XmlEntry]:
        return cast(Sequence[XmlEntry], self.table(kind).entries)

    def identifiers_in_broken_files(self) -> frozenset[str]:
        """Names that are missing only because their file is, and so are no further fault."""
        return frozenset().union(
            *(
                self._spot(source, tag)
                for kind in self.kinds()
                for problem in self.table(kind.name).problems
                for source in self.sources(kind.name)
                if source.path == problem.place.file and (tag := kind.id_field)
            )
        )

    def inherited_bytes(self, path: Path) -> bytes | None:
        parts = path.relative_to(self.layers[-1].folder).parts
        below = (disk.find_child(layer.folder, *parts) for layer in reversed(self.layers[:-1]))
        return next((self.files.read(found) for found in below if found), None)

    def read_only(self) -> str:
        if self.layers[-1].owner is Owner.THIS_MOD:
            return ""
        return (
            "these are the game's own files, which Modkit never changes. Start a mod to edit them."
        )

    def summary(self) -> dict[str, Any]:
        return {
            "kind": "game" if self.layers[-1].owner is Owner.GAME else "mod",
            "layers": [{"name": layer.name, "path": str(layer.folder)} for layer in self.layers],
            "entries": {kind.name: len(self.table(kind.name).entries) for kind in self.kinds()},
            "problems": [problem.as_json() for problem in self.problems()],
        }

    def foreign_identifiers(self, node: Node) -> dict[str, str]:
        """The identifiers under a node that only another mod defines, each with that mod's name."""
        if not any(layer.owner is Owner.OTHER_MOD for layer in self.layers):
            return {}
        found = {}
        for text in dict.fromkeys(_texts(node)):
            entry = self.defining_entry(text)
            layer = entry.definitions[0].source.layer if entry else None
            if layer and layer.owner is Owner.OTHER_MOD:
                found[text] = layer.name
        return found

    @cached_property
    def _spotted_identifiers(self) -> list[tuple[str, frozenset[str]]]:
        return [
            (kind.name, self._spot(source, kind.id_field))
            for kind in self.kinds()
            for source in self.sources(kind.name)
            if kind.id_field
        ]

    def _spot(self, source: LayerFile, tag: str) -> frozenset[str]:
        try:
            data = self.files.require(source.path)
        except ModkitError:
            return frozenset()
        return self.files.derived((source.path, tag), [data], lambda: spot_values(data, tag))


def _texts(node: Node) -> Iterator[str]:
    if node.text[:1].isalpha():
        yield node.text
    for child in node.children:
        yield from _texts(child)

"""Tables read from layers of XML files."""

from abc import abstractmethod
from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, cast
from weakref import WeakValueDictionary

from modkit.base.errors import ModkitError, Place
from modkit.base.memo import memoized
from modkit.model.address import Address
from modkit.model.findings import Finding, unreadable_file
from modkit.model.nodes import Node
from modkit.model.tables import GameData, Table
from modkit.model.uses import Use, uses_in
from modkit.storage import disk
from modkit.storage.contents import fingerprint_of
from modkit.storage.working_copy import WorkingCopy
from modkit.xml.entries import Listing, Merge, XmlEntries, XmlEntry, XmlFile, written_in
from modkit.xml.index import TableIndex, Written
from modkit.xml.layers import Layer, LayerFile, Owner
from modkit.xml.mentions import lines_with, may_hold
from parsers.xml.document import XmlDocument, scan_values
from parsers.xml.sliced_document import DocumentSlice, IrregularError, SlicedDocument

XML_SUFFIXES = (".xml", ".xsd")


class XmlData(GameData):
    """The tables of a game and its mods, as one revision of their XML files has them."""

    def __init__(self, files: WorkingCopy, layers: Sequence[Layer]) -> None:
        """`layers` runs from the game's lowest to the mod being edited."""
        super().__init__(Place(layers[-1].folder))
        self.files = files
        self.layers = tuple(layers)

    @abstractmethod
    def sources(self, kind: str) -> Sequence[LayerFile]:
        """The files that make up a table, in reading order."""

    @abstractmethod
    def listing(self, kind: str, document: XmlDocument) -> Listing: ...

    @abstractmethod
    def index(self, kind: str, written: Written) -> TableIndex:
        """The same object for as long as the same elements make the same entries."""

    @abstractmethod
    def merge_for(self, kind: str) -> Merge: ...

    def load(self, source: LayerFile) -> XmlFile:
        return XmlFile(source, self.files.parsed(source.path, XmlDocument, self.files.code_page))

    def load_all(
        self, sources: Sequence[LayerFile], kind: str | None = None
    ) -> tuple[list[XmlFile], list[Finding]]:
        """The files that can be read, and a finding for each that cannot.

        Given the kind of their entries, the large ones may come in slices.
        """
        loaded, problems = [], []
        for source in sources:
            try:
                loaded += self._in_slices(source, kind) if kind else [self.load(source)]
            except ModkitError as error:
                problems.append(unreadable_file(source.path, error))
        return loaded, problems

    def require_well_formed(self, path: Path) -> None:
        if not self._slices_of(path):
            self.files.parsed(path, XmlDocument, self.files.code_page)

    def syntax_fault(self, path: Path) -> ModkitError | None:
        try:
            if path.suffix.lower() in XML_SUFFIXES and self.files.has(path):
                self.require_well_formed(path)
        except ModkitError as error:
            return error
        return None

    def schemas(self) -> Sequence[LayerFile]:
        """The files in effect that declare tags."""
        return ()

    def entry_at(self, place: Place) -> Address | None:
        files = ((k.name, s) for k in self.kinds() for s in self.sources(k.name))
        kind, source = next((pair for pair in files if pair[1].path == place.file), ("", None))
        if source is None or place.line is None:
            return None
        entries = self.xml_entries(kind)
        names = [
            n for n in entries.table_index.owners.get(source, ()) if n in entries.table_index.ids
        ]

        def line_of(name: str) -> int:
            entry = entries.get(name)
            origins = (o for o in entry.definitions if o.source == source) if entry else iter(())
            return next((origin.place.line or 0 for origin in origins), 0)

        return (
            Address(kind, names[max(0, bisect(names, place.line, key=line_of) - 1)])
            if names
            else None
        )

    def shared_inputs(self) -> Sequence[object]:
        """Whatever every table depends on besides its own files."""
        return ()

    def read_table(self, kind: str) -> Table:
        files, problems = self.load_all(self.sources(kind), kind)
        entries = self.entries_in(kind, files)
        return Table(entries, problems, entries.table_index.positions)

    def entries_in(self, kind: str, files: Sequence[XmlFile]) -> XmlEntries:
        """As if a table had only these files."""
        listings = {file: self.listing(kind, file.document) for file in files}
        index = self.index(kind, written_in(listings))
        return self.files.remember(
            (XmlEntries, kind, *index.owners),
            (index, [file.document for file in files]),
            lambda: XmlEntries(kind, index, listings, self.merge_for(kind)),
        )

    def likely_kinds(self, entry_id: str) -> Iterator[str]:
        return (k.name for k in self.kinds() if entry_id in self._files_by_id(k.name, k.id_field))

    def files_defining(self, kind: str, id_field: str, entry_id: str) -> Sequence[LayerFile]:
        """The files of a table that may define an entry, in reading order."""
        first_word = next(iter(entry_id.split()), "")
        if not first_word.isascii() or "&" in first_word:  # Each file may spell that otherwise.
            return self.sources(kind)
        return self._files_by_id(kind, id_field).get(first_word, ())

    def fingerprint(self) -> str:
        """Stands for the names and contents of all the tables' files."""
        return self.fingerprint_of(s for kind in self.kinds() for s in self.sources(kind.name))

    def fingerprint_of(self, sources: Iterable[LayerFile]) -> str:
        parts = [f"{layer.name} {layer.folder}" for layer in self.layers]
        for source in sources:
            with suppress(ModkitError):
                parts.append(f"{source.path} {self.files.fingerprint(source.path)}")
        return fingerprint_of(repr(parts).encode())

    @abstractmethod
    def all_names(self, kinds: Iterable[str]) -> Iterator[Iterable[tuple[str, str]]]:
        """For each kind in turn, its identifiers with their in-game names. No tree is kept."""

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
        return self.layers[-1].mod_folder

    def xml_entries(self, kind: str) -> XmlEntries:
        return cast(XmlEntries, self.table(kind).entries)

    def identifiers_in_broken_files(
        self, problems: Iterable[Finding] | None = None
    ) -> frozenset[str]:
        """Names that are missing only because their file is, and so are no further fault.

        Giving the tables' problems spares reading them.
        """
        if problems is None:
            problems = (found for kind in self.kinds() for found in self.table(kind.name).problems)
        paths = {problem.place.file for problem in problems}
        files = ((s, kind.id_field) for kind in self.kinds() for s in self.sources(kind.name))
        broken = ((source, tag) for source, tag in files if tag and source.path in paths)
        return frozenset().union(*(self._scanned_ids(*file) for file in broken))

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

    def _in_slices(self, source: LayerFile, kind: str) -> list[XmlFile]:
        """Slices pay off only in a file that may be edited."""
        slices = self._slices_of(source.path) if source.is_own else ()
        if slices and all(self.listing(kind, some).elements == some.entries for some in slices):
            return [XmlFile(source, some) for some in slices]
        return [self.load(source)]

    def _slices_of(self, path: Path) -> Sequence[DocumentSlice]:
        """Nothing, if the file is short or anything in it is irregular."""
        files, data = self.files, self.files.require(path)

        def read() -> list[DocumentSlice]:
            # The version before is still remembered by now, and so keeps its trees here.
            trees = files.remember((path, "trees"), None, WeakValueDictionary[bytes, XmlDocument])
            document = SlicedDocument(data, files.code_page, trees)
            with suppress(IrregularError):
                return [*map(document.in_place, document.slices)]
            return []

        return files.remember((path, SlicedDocument), data, read)

    def _scanned_ids(self, source: LayerFile, tag: str) -> Sequence[str]:
        """The identifiers that a file seems to have, even if it is malformed."""
        with suppress(ModkitError):
            return self.files.parsed(source.path, scan_values, tag, hold=False)
        return ()

    @memoized
    def _files_by_id(self, kind: str, id_field: str | None) -> Mapping[str, Sequence[LayerFile]]:
        scanned = [(s, self._scanned_ids(s, id_field)) for s in self.sources(kind) if id_field]
        return self.files.remember(
            (_by_name, kind, self.layers), scanned, lambda: _by_name(scanned)
        )


def _by_name(files: Iterable[tuple[LayerFile, Sequence[str]]]) -> dict[str, tuple[LayerFile, ...]]:
    holders: dict[str, tuple[LayerFile, ...]] = {}
    for source, names in files:
        again = {name: (*holders[name], source) for name in holders.keys() & names}
        holders |= dict.fromkeys(names, (source,)) | again
    return holders


def _texts(node: Node) -> Iterator[str]:
    if node.text[:1].isalpha():
        yield node.text
    for child in node.children:
        yield from _texts(child)

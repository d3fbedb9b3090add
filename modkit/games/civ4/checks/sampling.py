"""The data for running the game's formulas on a mod too large to try every entry."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from modkit.checks.xml.queries import of_files
from modkit.checks.xml.sliced import SlicedFile
from modkit.games.civ4.checks.catalogue import Civ4Catalogue
from modkit.games.civ4.data.entries import last_definition
from modkit.games.civ4.data.indexing import entry_element
from modkit.games.civ4.data.woc_merging import merged
from modkit.model.nodes import Node, PlainOrigin
from modkit.model.tables import Entry, GameData, Kind, Table
from modkit.rules.inputs import OneEntry
from modkit.rules.rule import Rule
from modkit.xml.entries import widened
from parsers.xml.document import Element
from parsers.xml.grouping import PathGroup
from parsers.xml.slices import Slice
from schemas.fields import FieldSpec, read_integer

MOST_ENTRIES = 500
_SCALED_FIELDS = ("iCost", "iCombat", "iInstanceCostModifier")
_CLASSES = {
    "UnitClassInfo": ("UnitInfo", "Class"),
    "BuildingClassInfo": ("BuildingInfo", "BuildingClass"),
}


class SampledData(GameData):
    """The data with each long table cut down to the rules' defaults and its highest numbers."""

    def __init__(self, mod: Civ4Catalogue, rules: Iterable[Rule]) -> None:
        super().__init__(mod.data.place)
        self._mod = mod
        self._defaults = {item.preferred for rule in rules for item in rule.inputs_of(OneEntry)}

    def kinds(self) -> Sequence[Kind]:
        return self._mod.data.kinds()

    def kind_spec(self, kind: str) -> FieldSpec:
        return self._mod.data.kind_spec(kind)

    def name(self, entry: Entry) -> str:
        return ""

    def summary(self) -> dict[str, Any]:
        return {}

    def read_table(self, kind: str) -> Table:
        is_typed = kind in self._mod.data.assets.table_files
        if not is_typed or len(self._mod.index(kind).ids) <= MOST_ENTRIES:
            return self._mod.data.table(kind)
        index = self._mod.index(kind)
        wanted = {next(iter(index.ids)), *self._defaults, *self._highest(kind)}
        if kind in _CLASSES:
            members, field = _CLASSES[kind]
            wanted.update(entry.root.text_of(field) for entry in self.table(members).entries)
        names = tuple(name for name in index.ids if name in wanted)
        files = self._mod.data.files
        inputs = names, index, [files.fingerprint(source.path) for source in index.owners]
        entries = files.remember((SampledData, kind), inputs, lambda: self._read(kind, names))
        return Table(entries, self._mod.problems_of(kind))

    def spec(self, entry: Entry) -> FieldSpec:
        if isinstance(entry, _Copy):
            return widened(FieldSpec(entry.root.tag), entry.root, lambda _, n: FieldSpec(n.tag))
        return self._mod.data.spec(entry)

    def _highest(self, kind: str) -> list[str]:
        ids, highest = self._mod.index(kind).owners, dict[str, tuple[int, str]]()
        for source, parts in self._mod.files(kind).items():
            found = (
                (value, part.first + number, tag)
                for part in parts
                for tag, (value, number) in part.digest.highest.items()
            )
            for tag, (value, number) in {tag: (v, n) for v, n, tag in sorted(found)}.items():
                highest[tag] = max(highest.get(tag, (0, "")), (value, ids[source][number]))
        return [name for _, name in highest.values()]

    def _read(self, kind: str, names: Sequence[str]) -> list[Entry]:
        merges, queries = self._mod.data.assets.merges(kind), []
        for definitions in map(self._mod.index(kind).definitions, names):
            sources = [source for source, _ in definitions]
            places = [(part.at, n) for part, n in (self._mod.locate(kind, d) for d in definitions)]
            queries.append(of_files(_copied, sources, kind, places, merges))
        roots = self._mod.queries.results(queries)
        return [_Copy(kind, name, root) for name, root in zip(names, roots, strict=True)]


class _Copy(Entry):
    """An entry that was read on its own, without its table."""

    def __init__(self, kind: str, id: str, root: Node) -> None:
        super().__init__(kind, id)
        self._root = root

    def read(self) -> Node:
        return self._root


def highest_numbers(
    fields: Iterable[PathGroup], entries: Sequence[Element]
) -> Mapping[str, tuple[int, int]]:
    """For each field that formulas scale: its largest size, and the last element with that."""
    highest = {}
    for group in (group for group in fields if group.tag in _SCALED_FIELDS and group.leaves):
        sizes = [
            (abs(read_integer((text or "").strip()) or 0), e) for text, e in group.leaves.items()
        ]
        largest = max(size for size, _ in sizes)
        owners = (leaf.getparent() for size, leaf in sizes if size == largest)
        if numbers := [entries.index(owner) for owner in owners if owner in entries]:
            highest[group.tag] = largest, max(numbers)
    return highest


def _copied(
    files: Sequence[SlicedFile], kind: str, places: Sequence[tuple[Slice, int]], merges: bool
) -> Node:
    definitions = [
        entry_element(file.in_place(at), kind, number)
        for file, (at, number) in zip(files, places, strict=True)
    ]
    return _detached((merged if merges else last_definition)(definitions))


def _detached(node: Node) -> Node:
    line = node.origin and PlainOrigin(node.origin.place, node.origin.layer_name)
    return replace(node, origin=line, children=tuple(map(_detached, node.children)))

"""Prerequisites that form a cycle."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from modkit.checks.cycles import cycles_in
from modkit.checks.xml.element_findings import flag, place_of
from modkit.checks.xml.queries import of_files
from modkit.checks.xml.sliced import SlicedFile
from modkit.games.civ4.checks.catalogue import Civ4Catalogue, TableSlices
from modkit.games.civ4.data.indexing import in_effect
from modkit.games.civ4.data.second_pass import second_reads
from modkit.model.findings import Finding, error
from modkit.xml.entries import XmlFile, XmlOrigin
from modkit.xml.index import IdOverrides, TableIndex, packed, unpacked
from modkit.xml.layers import LayerFile
from parsers.xml.document import text_of
from parsers.xml.slices import Slice
from schemas.civ4.editions import BEYOND_THE_SWORD
from schemas.civ4.references import PREREQUISITE_FIELDS

CYCLE = error(
    "prerequisite-cycle",
    "These need each other, and the game follows them without end: {chain}.",
    "Remove one of the links.",
)
SHIFTED_CYCLE = error(
    CYCLE.key,
    "The game gives this prerequisite to {name}, since a module or a repeated Type shifts them. It "
    "then follows these without end: {chain}.",
    "Define each entry once, in the table's main file.",
)


def findings(mod: Civ4Catalogue) -> Iterator[Finding]:
    queries = []
    for kind in filter(mod.digests, PREREQUISITE_FIELDS):
        index = mod.index(kind)
        is_shifted = len(index.owners) > 1 or index.repeats
        if is_shifted and mod.data.edition is BEYOND_THE_SWORD and mod.data.has_stock_dll:
            takers, loaded = _as_read_again(index)
        else:
            takers = {source: index.overrides(source) for source in index.owners}
            loaded = dict.fromkeys(index.owners, len(index.ids))
        readings = [
            ({part.at: (kind, part.share_of(takers[source])) for part in parts}, loaded[source])
            for source, parts in mod.files(kind).items()
        ]
        queries.append(of_files(_cycles, index.owners, readings, packed(index.ids)))
    return mod.queries.findings(queries)


def _as_read_again(
    index: TableIndex,
) -> tuple[Mapping[LayerFile, IdOverrides], Mapping[LayerFile, int]]:
    """For each file: who gets each element's prerequisites, and how many entries they can name."""
    takers = {source: dict.fromkeys(range(len(ids)), "") for source, ids in index.owners.items()}
    loaded = dict.fromkeys(index.owners, 0)
    for name, reads in second_reads(index.owners.values()).items():
        for read in reads[-1:]:
            source, number = index.definitions(read.entry)[read.definition]
            takers[source][number], loaded[source] = name, read.loaded
    return takers, loaded


def _cycles(
    files: Sequence[SlicedFile], readings: Sequence[tuple[TableSlices, int]], order: str
) -> list[Finding]:
    positions = {name: position for position, name in enumerate(unpacked(order))}
    links: dict[str, dict[str, tuple[SlicedFile, Slice, TableSlices]]] = {n: {} for n in positions}
    for file, (slices, loaded) in zip(files, readings, strict=True):
        for at, pairs in file.in_slices(_packed_links, slices).items():
            words = unpacked(pairs)
            for name, needed in zip(words[::2], words[1::2], strict=True):
                if positions.get(needed, loaded) < loaded:
                    links.setdefault(name, {})[needed] = file, at, slices
    found = []
    for cycle in cycles_in(links):
        # Tables run from early to late, so the link that leaps furthest ahead is the mistake.
        name, needed = max(pairwise(cycle), key=lambda ids: positions[ids[1]] - positions[ids[0]])
        file, at, slices = links[name][needed]
        blamed = place_of(_links(file.in_place(at), *slices[at])[name, needed], of_value=True)
        finding = CYCLE if blamed.entry in ("", name) else SHIFTED_CYCLE
        subject, chain = ",".join(sorted(set(cycle))), " needs ".join(cycle)
        found.append(flag(finding, blamed, subject, chain=chain, name=name))
    return found


def _packed_links(file: XmlFile, kind: str, overrides: IdOverrides) -> str:
    return packed(word for link in _links(file, kind, overrides) for word in link)


def _links(file: XmlFile, kind: str, overrides: IdOverrides) -> dict[tuple[str, str], XmlOrigin]:
    """Each entry with one that it needs, and where that is written."""
    fields = ["{*}" + tag for tag in PREREQUISITE_FIELDS[kind]]
    return {
        (name, text_of(link)): XmlOrigin(file, link)
        for name, entry in in_effect(file, kind, overrides)
        for field in entry.element.iterchildren(*fields)
        for link in field.iter("*")
    }

"""Prerequisites that run in a circle."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from modkit.checks.cycles import cycles_in
from modkit.checks.xml.element_findings import flag, place_of
from modkit.checks.xml.queries import of_files
from modkit.checks.xml.sliced import SlicedFile
from modkit.games.civ4.checks.catalogue import Civ4Catalogue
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
    for kind in PREREQUISITE_FIELDS:
        index = mod.index(kind)
        is_shifted = len(index.owners) > 1 or index.repeats
        if is_shifted and mod.data.edition is BEYOND_THE_SWORD and mod.data.has_stock_dll:
            readings = _as_read_again(index)
        else:
            readings = {s: (index.overrides(s), len(index.ids)) for s in index.owners}
        file_overrides = [
            {at: part.share_of(readings[source][0]) for at, part in contents.parts.items()}
            for source, contents in mod.contents(kind)
        ]
        if file_overrides:
            order, loaded = packed(index.ids), [count for _, count in readings.values()]
            queries.append(of_files(_cycles, index.owners, kind, file_overrides, order, loaded))
    return mod.queries.findings(queries)


def _as_read_again(index: TableIndex) -> dict[LayerFile, tuple[IdOverrides, int]]:
    """For each file: who gets each element's prerequisites, and how many entries they can name."""
    file_overrides = {
        source: dict.fromkeys(range(len(ids)), "") for source, ids in index.owners.items()
    }
    loaded = dict.fromkeys(index.owners, 0)
    for name, given in second_reads(index.owners.values()).items():
        for read in given[-1:]:
            source, number = index.definitions(read.entry)[read.definition]
            file_overrides[source][number], loaded[source] = name, read.loaded
    return {source: (file_overrides[source], loaded[source]) for source in index.owners}


def _cycles(
    files: Sequence[SlicedFile],
    kind: str,
    file_overrides: Sequence[dict[Slice, IdOverrides]],
    order: str,
    loaded: Sequence[int],
) -> list[Finding]:
    positions = {name: position for position, name in enumerate(unpacked(order))}
    links: dict[str, dict[str, tuple[SlicedFile, Slice, IdOverrides]]] = {
        name: {} for name in positions
    }
    for file, slices, known in zip(files, file_overrides, loaded, strict=True):
        asked = {at: (kind, overrides) for at, overrides in slices.items()}
        for at, pairs in file.in_slices(_packed_links, asked).items():
            words = unpacked(pairs)
            for name, needed in zip(words[::2], words[1::2], strict=True):
                if positions.get(needed, known) < known:
                    links.setdefault(name, {})[needed] = file, at, slices[at]
    found = []
    for cycle in cycles_in({name: list(needed) for name, needed in links.items()}):
        # Tables run from early to late, so the link that leaps furthest ahead is the slip.
        name, needed = max(
            pairwise(cycle), key=lambda ends: positions[ends[1]] - positions[ends[0]]
        )
        file, at, overrides = links[name][needed]
        link = dict(_links(file.in_place(at), kind, overrides))[name, needed]
        blamed = place_of(link, of_value=True)
        finding = CYCLE if blamed.entry in ("", name) else SHIFTED_CYCLE
        subject, chain = ",".join(sorted(set(cycle))), " needs ".join(cycle)
        found.append(flag(finding, blamed, subject, chain=chain, name=name))
    return found


def _packed_links(file: XmlFile, kind: str, overrides: IdOverrides) -> str:
    return packed(word for link, _ in _links(file, kind, overrides) for word in link)


def _links(
    file: XmlFile, kind: str, overrides: IdOverrides
) -> Iterator[tuple[tuple[str, str], XmlOrigin]]:
    """Each entry with one that it needs, and where that is written."""
    fields = ["{*}" + tag for tag in PREREQUISITE_FIELDS[kind]]
    for name, entry in in_effect(file, kind, overrides):
        for holder in (e for field in entry.element.iterchildren(*fields) for e in field.iter("*")):
            yield (name, text_of(holder)), XmlOrigin(file, holder)

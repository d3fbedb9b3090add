"""Prerequisites that form a cycle."""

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
from modkit.xml.entries import XmlOrigin
from modkit.xml.index import IdOverrides, TableIndex, packed, unpacked
from parsers.xml.document import text_of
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


_Reading = tuple[IdOverrides, int]
"""For one file: who gets each element's prerequisites, and how many entries they can name."""


def findings(mod: Civ4Catalogue) -> Iterator[Finding]:
    queries = []
    for kind in filter(mod.digests, PREREQUISITE_FIELDS):
        index = mod.index(kind)
        is_shifted = len(index.owners) > 1 or index.repeats
        if is_shifted and mod.data.edition is BEYOND_THE_SWORD and mod.data.has_stock_dll:
            readings = _as_read_again(index)
        else:
            readings = [(index.overrides(source), len(index.ids)) for source in index.owners]
        queries.append(of_files(_cycles, index.owners, kind, readings, packed(index.ids)))
    return mod.queries.findings(queries)


def _as_read_again(index: TableIndex) -> list[_Reading]:
    takers = {source: dict.fromkeys(range(len(ids)), "") for source, ids in index.owners.items()}
    loaded = dict.fromkeys(index.owners, 0)
    for name, reads in second_reads(index.owners.values()).items():
        for read in reads[-1:]:
            source, number = index.definitions(read.entry)[read.definition]
            takers[source][number], loaded[source] = name, read.loaded
    return [(takers[source], loaded[source]) for source in index.owners]


def _cycles(
    files: Sequence[SlicedFile], kind: str, readings: Sequence[_Reading], order: str
) -> list[Finding]:
    positions = {name: position for position, name in enumerate(unpacked(order))}
    fields = ["{*}" + tag for tag in PREREQUISITE_FIELDS[kind]]
    links: dict[str, dict[str, XmlOrigin]] = {name: {} for name in positions}
    for sliced, (overrides, loaded) in zip(files, readings, strict=True):
        for name, (file, entry) in in_effect(sliced.whole, kind, overrides):
            for link in (e for field in entry.iterchildren(*fields) for e in field.iter("*")):
                if positions.get(text_of(link), loaded) < loaded:
                    links.setdefault(name, {})[text_of(link)] = XmlOrigin(file, link)
    found = []
    for cycle in cycles_in(links):
        # Tables run from early to late, so the link that leaps furthest ahead is the mistake.
        name, needed = max(pairwise(cycle), key=lambda ids: positions[ids[1]] - positions[ids[0]])
        blamed = place_of(links[name][needed], of_value=True)
        finding = CYCLE if blamed.entry in ("", name) else SHIFTED_CYCLE
        subject, chain = ",".join(sorted(set(cycle))), " needs ".join(cycle)
        found.append(flag(finding, blamed, subject, chain=chain, name=name))
    return found

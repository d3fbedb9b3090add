"""Numbers and prerequisites that load well and play badly."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from modkit.base.cycles import cycles_in
from modkit.checks.xml.element_findings import flag
from modkit.checks.xml.queries import of_files
from modkit.checks.xml.sliced import SlicedFile
from modkit.games.oldworld.checks.catalogue import OldWorldCatalogue
from modkit.games.oldworld.data.merge import merge_table
from modkit.games.oldworld.data.tables import OldWorldData
from modkit.games.oldworld.rules.common import LEVELS
from modkit.model.findings import Finding, error, note, warning
from modkit.xml.entries import XmlOrigin, origin_of
from schemas.fields import read_integer
from schemas.oldworld.meanings import PREREQUISITE_FIELDS

CYCLE = error(
    "prerequisite-cycle",
    "These need each other, so none can ever be had: {chain}.",
    "Remove one of the links.",
)
NO_THRESHOLD = warning(
    "culture-threshold-zero",
    "Leaving {level} costs nothing, so cities pass it at once.",
    "Give it an iThreshold above 0.",
)
NOT_RISING = note(
    "culture-not-rising",
    "Leaving {level} costs {value}, which is no more than leaving {lower}.",
    "A threshold is the price of one level, and usually rises.",
)
NEVER_ASSIMILATED = warning(
    "assimilation-never-ends",
    "With a rate of {value}, a captured city at {level} keeps its yield penalty for ever.",
    "Use a negative rate.",
)


def findings(mod: OldWorldCatalogue) -> Iterator[Finding]:
    files = {kind: [source for source, _ in mod.digests(kind)] for kind in PREREQUISITE_FIELDS}
    removed = sorted(mod.data.removed)
    queries = (of_files(_cycles, its, kind, removed) for kind, its in files.items() if its)
    return chain(_culture(mod.data), mod.queries.findings(queries))


def _cycles(files: Sequence[SlicedFile], kind: str, removed: Sequence[str]) -> list[Finding]:
    links: dict[str, dict[str, XmlOrigin]] = {}
    for entry in merge_table(kind, [file.whole for file in files], frozenset(removed)):
        field = entry.root.child(PREREQUISITE_FIELDS[kind])
        pairs = field.children if field else ()
        rows = [row.children[0] for row in pairs if row.text_of("bValue") == "1"]
        links[entry.id] = {node.text: origin_of(node) for node in (rows or filter(None, [field]))}
    found = []
    for cycle in cycles_in(links):
        origins = [links[name][needed] for name, needed in pairwise(cycle)]
        blamed = next((origin for origin in origins if origin.source.is_own), origins[0])
        found.append(flag(CYCLE, blamed, ",".join(sorted(set(cycle))), chain=" needs ".join(cycle)))
    return found


def _culture(data: OldWorldData) -> Iterator[Finding]:
    lower, least = "", 0
    for level in data.table(LEVELS).entries:
        threshold, rate = (level.root.child(tag) for tag in ("iThreshold", "iAssimilationRate"))
        price = read_integer(level.root.text_of("iThreshold") or "0")
        if price is not None and price <= 0:
            yield flag(NO_THRESHOLD, threshold or level.root, level.id, level=level.id)
        elif threshold and price is not None and price <= least:
            yield flag(NOT_RISING, threshold, level.id, level=level.id, lower=lower, value=price)
        if rate and (number := read_integer(rate.text)) is not None and number >= 0:
            yield flag(NEVER_ASSIMILATED, rate, level.id, level=level.id, value=number)
        lower, least = level.id, price or 0

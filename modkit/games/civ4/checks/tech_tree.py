"""Technologies whose boxes cover each other in the game's tree."""

from collections.abc import Iterator, Sequence

from modkit.checks.xml.element_findings import flag
from modkit.checks.xml.queries import of_files
from modkit.checks.xml.sliced import SlicedFile
from modkit.games.civ4.checks.catalogue import Civ4Catalogue
from modkit.games.civ4.data.indexing import in_effect
from modkit.model.findings import Finding, warning
from modkit.xml.entries import XmlOrigin
from modkit.xml.index import IdOverrides
from parsers.xml.document import child_named, text_of
from schemas.fields import read_integer

_TECHS = "TechInfo"
_COLUMN, _ROW = "iGridX", "iGridY"

SHARED_CELL = warning(
    "tech-cell-shared",
    "{name} and {other} are both in column {column}, row {value} of the technology tree. The "
    "game draws one over the other.",
    "Change iGridX or iGridY. Row {free} of that column is free.",
)


def findings(mod: Civ4Catalogue) -> Iterator[Finding]:
    if _TECHS not in mod.data.assets.table_files or not mod.digests(_TECHS):
        return iter(())
    index = mod.index(_TECHS)
    overrides = [*map(index.overrides, index.owners)]
    return mod.queries.findings([of_files(_shared_cells, index.owners, overrides)])


def _shared_cells(files: Sequence[SlicedFile], overrides: Sequence[IdOverrides]) -> list[Finding]:
    cells: dict[str, tuple[int, int]] = {}
    rows: dict[str, XmlOrigin] = {}
    for file, its_overrides in zip(files, overrides, strict=True):
        for name, entry in in_effect(file.whole, _TECHS, its_overrides):
            x, y = (read_integer(text_of(child_named(entry.element, t))) for t in (_COLUMN, _ROW))
            earlier = cells.get(name, (0, 0))  # Where definitions merge, a 0 keeps that number.
            cells[name], rows[name] = (x or earlier[0], y or earlier[1]), entry.part(_ROW)
    owners: dict[tuple[int, int], list[str]] = {}
    for name, cell in cells.items():
        if min(cell) > 0:  # Mods put what nobody is to see outside the tree.
            owners.setdefault(cell, []).append(name)
    found = []
    for (column, row), (first, *others) in owners.items():
        for name in others:
            taken = {y + step for x, y in owners if x == column for step in (-1, 0, 1)}
            free = min({*range(1, len(taken) + 2)} - taken, key=lambda y: (abs(y - row), y))
            words = {"name": name, "other": first, "column": column, "value": row, "free": free}
            found.append(flag(SHARED_CELL, rows[name], f"{first},{name}", **words))
    return found

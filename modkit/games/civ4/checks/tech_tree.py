"""Technologies whose boxes cover each other in the game's tree."""

from collections.abc import Iterator, Sequence

from modkit.base.grouping import grouped_by
from modkit.checks.xml.element_findings import flag
from modkit.checks.xml.queries import of_files
from modkit.checks.xml.sliced import SlicedFile
from modkit.games.civ4.checks.catalogue import Civ4Catalogue, TableSlices
from modkit.games.civ4.data.indexing import in_effect
from modkit.model.findings import Finding, warning
from modkit.xml.entries import XmlFile
from modkit.xml.index import IdOverrides
from parsers.xml.document import child_named, text_of
from parsers.xml.slices import Slice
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
    files = mod.files(_TECHS)
    slices = [{p.at: (_TECHS, mod.overrides(p)) for p in parts} for parts in files.values()]
    return mod.queries.findings([of_files(_shared_cells, files, slices)])


def _shared_cells(files: Sequence[SlicedFile], slices: Sequence[TableSlices]) -> list[Finding]:
    cells: dict[str, tuple[int, int]] = {}
    written: dict[str, tuple[SlicedFile, Slice, TableSlices]] = {}
    for file, asked in zip(files, slices, strict=True):
        for at, in_slice in file.in_slices(_cells, asked).items():
            for name, x, y in in_slice:
                earlier = cells.get(name, (0, 0))  # Where definitions merge, a 0 keeps that number.
                cells[name], written[name] = (x or earlier[0], y or earlier[1]), (file, at, asked)
    # Mods put what nobody is to see outside the tree.
    owners = grouped_by((name for name in cells if min(cells[name]) > 0), cells.__getitem__)
    found = []
    for (column, row), (first, *others) in owners.items():
        for name in others:
            file, at, asked = written[name]
            entry = dict(in_effect(file.in_place(at), *asked[at]))[name]
            taken = {y + step for x, y in owners if x == column for step in (-1, 0, 1)}
            free = min({*range(1, len(taken) + 2)} - taken, key=lambda y: (abs(y - row), y))
            words = {"name": name, "other": first, "column": column, "value": row, "free": free}
            found.append(flag(SHARED_CELL, entry.part(_ROW), f"{first},{name}", **words))
    return found


def _cells(file: XmlFile, kind: str, overrides: IdOverrides) -> list[tuple[str, int, int]]:
    cells = []
    for name, entry in in_effect(file, kind, overrides):
        x, y = (read_integer(text_of(child_named(entry.element, tag))) for tag in (_COLUMN, _ROW))
        cells.append((name, x or 0, y or 0))
    return cells

"""Technologies whose boxes cover each other in the game's tree."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from modkit.checks.xml.element_findings import flag
from modkit.checks.xml.queries import of_files
from modkit.checks.xml.sliced import SlicedFile
from modkit.games.civ4.checks.catalogue import Civ4Catalogue, Stock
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


class _Box(NamedTuple):
    """A technology's cell, and the slice that gives it."""

    column: int
    row: int
    file: SlicedFile
    at: Slice
    overrides: IdOverrides


def findings(mod: Civ4Catalogue, stock: Stock) -> Iterator[Finding]:
    if _TECHS not in mod.data.assets.table_files or not mod.contents(_TECHS):
        return iter(())
    index = mod.index(_TECHS)
    file_overrides = [
        {at: part.share_of(index.overrides(source)) for at, part in contents.parts.items()}
        for source, contents in mod.contents(_TECHS)
    ]
    return mod.queries.findings([of_files(_shared_cells, index.owners, file_overrides)])


def _shared_cells(
    files: Sequence[SlicedFile], file_overrides: Sequence[dict[Slice, IdOverrides]]
) -> list[Finding]:
    boxes: dict[str, _Box] = {}
    for file, slices in zip(files, file_overrides, strict=True):
        asked = {at: (overrides,) for at, overrides in slices.items()}
        for at, cells in file.in_slices(_cells, asked).items():
            for name, column, row in cells:
                # Where definitions merge, a 0 keeps the earlier number.
                earlier = boxes[name][:2] if name in boxes else (0, 0)
                boxes[name] = _Box(column or earlier[0], row or earlier[1], file, at, slices[at])
    owners: dict[tuple[int, int], list[str]] = {}
    for name, box in boxes.items():
        if box.column > 0 and box.row > 0:  # Mods put what nobody is to see outside the tree.
            owners.setdefault(box[:2], []).append(name)
    found = []
    for (column, row), (first, *others) in owners.items():
        for name in others:
            box = boxes[name]
            entry = dict(in_effect(box.file.in_place(box.at), _TECHS, box.overrides))[name]
            taken = {y + step for x, y in owners if x == column for step in (-1, 0, 1)}
            free = min({*range(1, len(taken) + 2)} - taken, key=lambda y: (abs(y - row), y))
            words = {"name": name, "other": first, "column": column, "value": row, "free": free}
            found.append(flag(SHARED_CELL, entry.part(_ROW), f"{first},{name}", **words))
    return found


def _cells(file: XmlFile, overrides: IdOverrides) -> list[tuple[str, int, int]]:
    cells = []
    for name, entry in in_effect(file, _TECHS, overrides):
        column, row = (
            read_integer(text_of(child_named(entry.element, t))) for t in (_COLUMN, _ROW)
        )
        cells.append((name, column or 0, row or 0))
    return cells

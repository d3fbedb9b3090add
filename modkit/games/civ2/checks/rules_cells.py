"""The cells of RULES.TXT: codes that the game refuses, and numbers that it cannot hold."""

import re
from collections.abc import Iterator, Sequence

from modkit.games.civ2.checks.rules_layout import entry_id, is_short, tables_read
from modkit.games.civ2.data.saved_game import SavedGame
from modkit.games.civ2.data.text_files import FoundFile
from modkit.model.findings import Finding, Fix, error, warning
from parsers.civ2.rules_txt import Row, RulesFile
from parsers.civ2.text_file import Span, folded, read_number
from schemas.civ2.names import ADVANCE_CODES, TERRAIN_CODES
from schemas.civ2.rules_columns import (
    COSMIC_NAMES,
    COSMIC_RANGES,
    DISABLED,
    NO_PREREQUISITE,
    PREREQUISITE_COLUMNS,
    TABLES,
    TERRAIN_CHANGE_COLUMNS,
    UNIT_TYPE,
)
from schemas.fields import FieldSpec, ValueType

_QUITS = "The game quits while loading."
_AS_FIRST_WORDED = "{name} names the advance '{code}', and no row has that code."
"""Baselines know the finding by this."""

UNKNOWN_PREREQUISITE = error(
    "unknown-prerequisite",
    "{name} has '{code}' where an advance's code belongs. " + _QUITS,
    "{advice}",
)
UNKNOWN_TERRAIN = error(
    "unknown-terrain-code",
    "{name} has '{code}' where a terrain's code belongs. " + _QUITS,
    "{advice}",
)
NO_NUMBER = warning(
    "rules-number-missing",
    "{name} has no number for {field}, which the game takes for 0.",
    "Write the number, and see that no comma is missing.",
)
OVERFLOW = warning(
    "rules-number-overflow",
    "{name} has {field} {number}. The game keeps {kept} in a signed byte, which makes it {result}.",
    "Use {most} or less.",
)
CLAMPED = warning(
    "cosmic-number-limited",
    "{name} is {number}, and the game uses {used} instead.",
    "Use {least} to {most}.",
)
_LOST_COMMA = re.compile(r"(?<=\S)(?=\s+\S)")
_ADVANCE_CODES = (NO_PREREQUISITE, DISABLED, *ADVANCE_CODES)
_BYTE_MAX, _RESOURCE_CELLS = 127, 6
_BEYOND_IN_STOCK = {15: 10, 16: 0}
"""By row of @COSMIC, the numbers of the game's own file that it does not use as they are."""


def findings(save: SavedGame, own: FoundFile[RulesFile]) -> Iterator[Finding]:
    for table in (table for table in tables_read(save) if table in TABLES):
        rows, columns = own.file.rows(table)[: save.rows_read(table)], TABLES[table][2]
        is_terrain = table.startswith("TERRAIN")
        if is_terrain and is_short(save, own.file, table):
            continue  # Its rows have shifted, which is reported.
        for number, row in enumerate(rows):
            is_resource = is_terrain and number >= len(rows) // 3
            specs = columns[:_RESOURCE_CELLS] if is_resource else columns
            name = row.text(0) if specs[0].name == "name" else f"Row {number + 1} of @{table}"
            found = [*_codes(save, own, row, specs, name)] or [
                *_numbers(save, own, row, specs, name)
            ]
            if table == "COSMIC" and not (found or save.file.edition.is_test_of_time):
                found = [*_cosmic(own, row, number)]
            yield from (finding.about(entry_id(table, number), finding.field) for finding in found)


def _codes(
    save: SavedGame, own: FoundFile[RulesFile], row: Row, specs: Sequence[FieldSpec], name: str
) -> Iterator[Finding]:
    """The game cuts a row at commas only, so a comment is part of the cell that it follows."""
    line = own.file.lines[row.line - 1].stripped()
    cells = line.cells()
    for column, spec in enumerate(specs):
        cell = cells[column] if column < len(cells) else line.part(len(line.text))
        if spec.name in PREREQUISITE_COLUMNS and not _is_advance(save, cell.text):
            kind, codes, names = UNKNOWN_PREREQUISITE, _ADVANCE_CODES, save.names.advances
            meanings = dict(zip(names, ADVANCE_CODES, strict=False)) | {"none": NO_PREREQUISITE}
            advice = "Use an advance's code, nil for none, or no to disable it."
        elif spec.name in TERRAIN_CHANGE_COLUMNS and not _is_terrain(save, cell.text):
            kind, codes, names = UNKNOWN_TERRAIN, TERRAIN_CODES, save.names.terrains(0)
            meanings = dict(zip(names, TERRAIN_CODES, strict=False))
            advice = f"Use yes, no or one of {', '.join(TERRAIN_CODES)}."
        else:
            continue
        mending = _mending(own, row, specs, cell, meanings | {code: code for code in codes})
        advice, fix = mending or (advice, None)
        subject = _AS_FIRST_WORDED.format(name=name, code=row.text(column))
        said = {"name": name, "code": cell.text[:30], "advice": advice}
        yield kind.at(own.place(row.line), fix, subject=subject, **said).about("", spec.name)
        if len(row.cells) < len(specs):
            return  # The later cells have shifted too.


def _is_advance(save: SavedGame, code: str) -> bool:
    """The Patch Project's further advances have codes that no file lists."""
    return code in _ADVANCE_CODES or (
        save.rows_read("CIVILIZE") > len(ADVANCE_CODES) and code.isalnum()
    )


def _is_terrain(save: SavedGame, code: str) -> bool:
    is_further = save.is_patched and code in ("Bbb", "Ccc", "Ddd", "Eee", "Fff")
    return code in TERRAIN_CODES or folded(code) in ("yes", "no") or is_further


def _mending(
    own: FoundFile[RulesFile],
    row: Row,
    specs: Sequence[FieldSpec],
    cell: Span,
    meanings: dict[str, str],
) -> tuple[str, Fix | None] | None:
    bare = cell.uncommented()
    if bare.text in meanings.values() and bare.text != cell.text:
        return "Put a comma before the comment.", own.fix(bare, f"{bare.text},", is_certain=True)
    if len(row.cells) < len(specs):
        return "The row has lost a comma.", _comma_fix(own, row)
    meant = {code for name, code in meanings.items() if folded(name) == folded(cell.text)}
    if len(meant) == 1:
        code = meant.pop()
        return f"Write {code}, in just that case.", own.fix(cell, code, is_certain=True)
    return None


def _comma_fix(own: FoundFile[RulesFile], row: Row) -> Fix | None:
    """Only a name may have a space in it."""
    joined = [(c, match.start()) for c in row.cells[1:] for match in _LOST_COMMA.finditer(c.text)]
    if len(joined) != 1:
        return None
    cell, at = joined[0]
    return own.fix(cell.part(at, at), ",", is_certain=True)


def _numbers(
    save: SavedGame, own: FoundFile[RulesFile], row: Row, specs: Sequence[FieldSpec], name: str
) -> Iterator[Finding]:
    for column, spec in enumerate(specs):
        if spec.type is ValueType.INTEGER and read_number(row.text(column)) is None:
            fix = _comma_fix(own, row) if len(row.cells) < len(specs) else None
            yield NO_NUMBER.at(own.place(row.line), fix, name=name, field=spec.name).about(
                "", spec.name
            )
            return
    if specs is UNIT_TYPE and not save.is_patched:
        yield from _overflows(own, row)


def _overflows(own: FoundFile[RulesFile], row: Row) -> Iterator[Finding]:
    roads = own.file.rows("COSMIC")[:1]
    scales = dict.fromkeys(("attack", "defence", "firepower"), (1, "it")) | {
        "hit_points": (10, "ten times that"),
        "moves": (
            _as_used(roads[0].number(0), 0) if roads else 3,
            "that times the road multiplier",
        ),
    }
    for column, spec in enumerate(UNIT_TYPE):
        (scale, kept), number = scales.get(spec.name, (0, "")), row.number(column)
        if number * scale > _BYTE_MAX:
            most = _BYTE_MAX // scale
            yield OVERFLOW.at(
                own.place(row.line),
                own.fix(row.cells[column].digits(), str(most)),
                name=row.text(0),
                field=spec.name.replace("_", " "),
                number=number,
                kept=kept,
                result=(number * scale + 128) % 256 - 128,
                most=most,
            ).about("", spec.name)


def _cosmic(own: FoundFile[RulesFile], row: Row, position: int) -> Iterator[Finding]:
    number, (least, most) = row.number(0), COSMIC_RANGES[position]
    used, name = _as_used(number, position), COSMIC_NAMES[position]
    if number not in (used, _BEYOND_IN_STOCK.get(position)):
        place, fix = own.place(row.line), own.fix(row.cells[0].digits(), str(used))
        found = CLAMPED.at(place, fix, name=name, number=number, used=used, least=least, most=most)
        yield found.about("", "value")


def _as_used(number: int, position: int) -> int:
    least, most = COSMIC_RANGES[position]
    return min(max(number, least), most)

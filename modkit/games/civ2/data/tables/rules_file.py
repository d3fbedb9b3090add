"""The tables of RULES.TXT."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from modkit.base.cycles import cycle_through
from modkit.games.civ2.data.names import Names, named
from modkit.games.civ2.data.prerequisites import advance_number, is_disabled, prerequisites_in
from modkit.games.civ2.data.tables.base import SCENARIO_FILES, Civ2Table, Edit, with_choices
from modkit.games.civ2.data.text_files import FoundFile
from modkit.model.nodes import Node, PlainOrigin
from modkit.model.tables import Kind
from parsers.civ2.rules_txt import RulesFile
from parsers.civ2.text_file import Span
from parsers.splice import Splice
from schemas.civ2 import rules_columns
from schemas.civ2.names import ADVANCE_CODES, TERRAIN_CODES
from schemas.civ2.rules_columns import DISABLED, NO_PREREQUISITE, PREREQUISITE_COLUMNS
from schemas.fields import FieldSpec, ValueType

_BREAKS_A_ROW = re.compile(r"^@|[,;\n]")


class RulesTable(Civ2Table[int]):
    """One `@` table of RULES.TXT, by row."""

    text_file: FoundFile[RulesFile]

    def __init__(self, rules: FoundFile[RulesFile], names: Names, table: str) -> None:
        kind, title, self._columns = rules_columns.TABLES[table]
        name_field = "name" if self._columns[0].name == "name" else None
        self.kind = Kind(kind, title, SCENARIO_FILES, is_fixed=True, name_field=name_field)
        self.text_file, self._names, self._rows = rules, names, rules.file.rows(table)

    def keys(self) -> Mapping[str, int]:
        return {f"{self.kind.name}:{number}": number for number in range(len(self._rows))}

    def name(self, key: int) -> str:
        if self.kind.name == "endwonder":
            return named(self._names.wonders, key, "Wonder")
        if self.kind.name != "cosmic":
            return self._rows[key].text(0)
        known = rules_columns.COSMIC_NAMES
        return known[key] if key < len(known) else self._rows[key].comment

    def fields(self) -> Sequence[FieldSpec]:
        advances = {NO_PREREQUISITE: "None", DISABLED: "Disabled"}
        advances |= dict(zip(ADVANCE_CODES, self._names.advances, strict=False))
        terrains = {"yes": "Yes", "no": "No"}
        terrains |= {
            code: row.text(0) for code, row in zip(TERRAIN_CODES, self._rows, strict=False)
        }
        # The Patch Project's further terrains have codes that no file lists.
        is_listed = len(self._rows) <= 3 * len(TERRAIN_CODES)
        return with_choices(
            self._columns,
            **dict.fromkeys(PREREQUISITE_COLUMNS, advances),
            **dict.fromkeys(rules_columns.TERRAIN_CHANGE_COLUMNS if is_listed else (), terrains),
        )

    def spec_for(self, key: int) -> FieldSpec:
        """A resource's row is shorter than a terrain's."""
        return replace(self.spec, children=self.spec.children[: len(self._rows[key].cells)])

    def read(self, key: int) -> Sequence[Node]:
        place, layer = self.text_file.place(self._rows[key].line), self.text_file.layer
        origins = PlainOrigin(place, layer, self._rows[key].comment), PlainOrigin(place, layer)
        return [
            Node(spec.name, self._cell(key, spec).text, origin=origins[column > 0])
            for column, spec in enumerate(self.spec_for(key).children)
        ]

    def write(self, key: int, edit: Edit) -> Iterable[Splice]:
        spec = self.spec.children[self.spec.ranks[edit.field]]
        cell = self._cell(key, spec)
        if not edit.text or _BREAKS_A_ROW.search(edit.text):
            raise ValueError(f"{edit.field} cannot be empty, start with @, or hold , or ;")
        if edit.field == "abilities" and not re.fullmatch(f"[01]{{{len(cell.text)}}}", edit.text):
            raise ValueError(f"abilities takes {len(cell.text)} digits, each 0 or 1")
        if edit.field in PREREQUISITE_COLUMNS:
            self._check_prerequisite(key, edit)
        if self.kind.name == "cosmic":
            _check_cosmic(key, edit)
        return [self.text_file.file.replacing(cell, edit.text)]

    def _cell(self, key: int, spec: FieldSpec) -> Span:
        cell = self._rows[key].cells[self.spec.ranks[spec.name]]
        return cell.digits() if spec.type is ValueType.INTEGER else cell

    def _check_prerequisite(self, key: int, edit: Edit) -> None:
        rules, needed = self.text_file.file, advance_number(edit.text)
        if needed is None:
            return
        if self.kind.name == "advance" and (
            cycle := cycle_through(key, prerequisites_in(rules) | {key: [needed]})
        ):
            chain = " needs ".join(named(self._names.advances, n, "Advance") for n in cycle)
            raise ValueError(f"that would make a circle, which nobody can research: {chain}")
        if is_disabled(rules, needed) and edit.field != "obsoleted_by":
            name = named(self._names.advances, needed, "Advance")
            edit.warn(f"{name} is disabled, so nobody can research it.")


def _check_cosmic(row: int, edit: Edit) -> None:
    known, least = rules_columns.COSMIC_NAMES, int(row in rules_columns.COSMIC_DIVISORS)
    if row < len(known) and edit.number < least:
        edit.warn(f"{known[row]} makes no sense below {least}. The game may ignore it or fail.")

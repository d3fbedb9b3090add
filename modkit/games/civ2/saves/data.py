"""A save as tables. What a summary does not need is imported on first use."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from modkit.base.errors import ModkitError, Place
from modkit.games.civ2.data.saved_game import Civ2Data
from modkit.games.civ2.saves import overview
from modkit.model.address import Address
from modkit.model.file_data import FileTable
from modkit.model.findings import Finding
from modkit.model.maps import GameMap
from modkit.model.sections import Section
from modkit.model.tables import Entry
from modkit.model.uses import Use
from schemas.fields import FieldSpec


class SaveData(Civ2Data):
    """A save or scenario with all its tables, its findings, its overview and its map."""

    def make_tables(self) -> Iterator[FileTable[Any]]:
        from modkit.games.civ2.data.tables.cities import CityTable
        from modkit.games.civ2.data.tables.events import EventTable
        from modkit.games.civ2.data.tables.labels import LabelTable
        from modkit.games.civ2.data.tables.rules_file import RulesTable
        from modkit.games.civ2.data.tables.settings import GameTable, ScenarioTable, WonderTable
        from modkit.games.civ2.data.tables.tiles import TileTable
        from modkit.games.civ2.data.tables.tribes import TribeTable
        from modkit.games.civ2.data.tables.units import UnitTable
        from schemas.civ2.rules_columns import TABLES

        save, file, text_files = self.save, self.save.file, self.save.text_files
        yield GameTable(save)
        if file.scenario:
            yield ScenarioTable(save)
        yield from (table(save) for table in (TribeTable, CityTable, UnitTable, WonderTable))
        if file.scenario or file.events:
            yield EventTable(save)
        yield TileTable(save.path, file.grid, save.names, save.occupants, has_works=True)
        if rules := text_files.rules:
            yield from (RulesTable(rules, save.names, t) for t in TABLES if rules.file.rows(t))
        if text_files.labels and (labels := LabelTable(text_files.labels)).keys():
            yield labels

    def general_problems(self) -> Sequence[Finding]:
        from modkit.games.civ2.checks import file_findings
        from modkit.rules.context import RuleContext

        return file_findings(self.save, RuleContext(self))

    def syntax_fault(self, path: Path) -> ModkitError | None:
        from modkit.games.civ2.data.event_faults import stopping_fault

        fault = stopping_fault(self.save)[1]
        return (
            ModkitError(fault.message, fault.place) if fault and fault.place.file == path else None
        )

    def search(self, reference: str) -> Entry | None:
        from modkit.games.civ2.saves.references import entry_called

        return super().search(reference) or entry_called(self, reference)

    def entry_named(self, kind: str, specs: Sequence[FieldSpec], text: str) -> Address | None:
        from modkit.games.civ2.saves.references import entry_named

        return entry_named(self, kind, specs[-1].name, text)

    def uses(self, entry_id: str) -> list[Use]:
        from modkit.games.civ2.saves.references import uses

        return uses(self, entry_id)

    def mentions(self, entry_id: str) -> list[Place]:
        from modkit.games.civ2.saves.references import mentions

        return mentions(self, entry_id)

    def code_page_texts(self) -> Iterator[str]:
        save, beside = self.save, self.save.text_files
        yield from (*save.city_names.values(), *save.tribe_names)
        for text_file in filter(None, (beside.rules, beside.labels, beside.events)):
            if text_file.file.encoding.is_fallback:
                yield text_file.file.text

    def read_only(self) -> str:
        left = self.save.file.unexplained
        if left is None:
            return ""
        return (
            f"{len(left):,} bytes follow the last section, at offset {left.start}, so the file "
            "may not be laid out as Modkit expects, and an edit could damage it."
        )

    def summary(self) -> dict[str, Any]:
        return overview.summary(self.save) | {"read_only": self.read_only() or None}

    def private_bytes(self) -> range:
        return self.save.file.sections.get("multiplayer", range(0))

    def overview(self) -> Sequence[Section]:
        return overview.sections(self.summary())

    def draw_map(self) -> GameMap:
        from modkit.games.civ2.saves.map import save_map

        return save_map(self.save)

"""A save as tables. What a summary does not need is imported on first use."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from modkit.base.errors import Place
from modkit.games.civ2.data.saved_game import Contents
from modkit.games.civ2.data.tables.base import Sheet, SheetEntry
from modkit.games.civ2.saves import overview
from modkit.model.findings import Finding, worst_first
from modkit.model.maps import GameMap
from modkit.model.sections import Section
from modkit.model.tables import Entry, GameData, Kind, Table
from schemas.fields import FieldSpec


class SheetData(GameData):
    """Any of this game's files: a sheet for each kind."""

    @abstractmethod
    def make_sheets(self) -> Iterable[Sheet[Any]]: ...

    @cached_property
    def sheets(self) -> dict[str, Sheet[Any]]:
        return {sheet.kind.name: sheet for sheet in self.make_sheets()}

    def kinds(self) -> Sequence[Kind]:
        return [sheet.kind for sheet in self.sheets.values()]

    def read_table(self, kind: str) -> Table:
        sheet = self.sheets.get(kind)
        return Table([SheetEntry(sheet, *item) for item in sheet.keys().items()] if sheet else [])

    def kind_spec(self, kind: str) -> FieldSpec:
        return self.sheets[kind].spec

    def spec(self, entry: Entry) -> FieldSpec:
        assert isinstance(entry, SheetEntry)
        return entry.sheet.spec_for(entry.key)

    def name(self, entry: Entry) -> str:
        assert isinstance(entry, SheetEntry)
        return entry.sheet.name(entry.key)

    def problems(self) -> list[Finding]:
        """No table has problems of its own, so the largest need not be read for them."""
        return worst_first(self.general_problems())


class SaveData(SheetData):
    def __init__(self, contents: Contents) -> None:
        super().__init__(Place(contents.path))
        self.contents = contents

    def make_sheets(self) -> Iterable[Sheet[Any]]:
        from modkit.games.civ2.data.tables.of_save import save_sheets

        return save_sheets(self.contents)

    def general_problems(self) -> Sequence[Finding]:
        from modkit.games.civ2.checks import file_findings
        from modkit.rules.context import RuleContext

        return file_findings(self.contents, RuleContext(self))

    def code_page_texts(self) -> Iterator[str]:
        contents, beside = self.contents, self.contents.companions
        yield from (*contents.city_names.values(), *contents.tribe_names)
        for companion in filter(None, (beside.rules, beside.labels, beside.events)):
            if companion.file.encoding.is_fallback:
                yield companion.file.text

    def read_only(self) -> str:
        left = self.contents.save.unexplained
        if left is None:
            return ""
        return (
            f"{len(left):,} bytes follow the last section, at offset {left.start}, so the file "
            "may not be laid out as Modkit expects, and an edit could damage it."
        )

    def summary(self) -> dict[str, Any]:
        return overview.summary(self.contents) | {"read_only": self.read_only() or None}

    def private_bytes(self) -> range:
        return self.contents.save.sections.get("multiplayer", range(0))

    def overview(self) -> Sequence[Section]:
        return overview.sections(self.summary())

    def draw_map(self) -> GameMap:
        from modkit.games.civ2.saves.map import save_map

        return save_map(self.contents)

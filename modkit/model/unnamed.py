"""The data for checks that run the game's rules, and show none of their words."""

from collections.abc import Sequence
from typing import Any

from modkit.model.tables import Entry, GameData, Kind, Table
from schemas.fields import FieldSpec


class Unnamed(GameData):
    """The same data without in-game names, since looking one up means searching all the text."""

    def __init__(self, data: GameData) -> None:
        super().__init__(data.place)
        self._data = data

    @property
    def kinds_read(self) -> list[str]:
        return [*self._tables]

    def kinds(self) -> Sequence[Kind]:
        return self._data.kinds()

    def read_table(self, kind: str) -> Table:
        return self._data.table(kind)

    def kind_spec(self, kind: str) -> FieldSpec:
        return self._data.kind_spec(kind)

    def spec(self, entry: Entry) -> FieldSpec:
        return self._data.spec(entry)

    def name(self, entry: Entry) -> str:
        return ""

    def name_of(self, kind: str, entry_id: str) -> str:
        return ""

    def summary(self) -> dict[str, Any]:
        return self._data.summary()

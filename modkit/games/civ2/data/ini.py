"""The switch in `CIV.INI` that offers simultaneous moves in Multiplayer Gold's network games."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from modkit.base.errors import Place
from modkit.games.civ2.data.tables.base import Sheet, value_node
from modkit.games.civ2.saves.data import SheetData
from modkit.model.nodes import Node
from modkit.model.tables import Kind
from parsers.ini import Setting
from schemas.civ2 import fields
from schemas.fields import FieldSpec

Sections = Mapping[str, Mapping[str, Setting]]
SECTION = "civilization gold"
HOW_TO_SWITCH_ON = (
    "Multiplayer Gold offers simultaneous moves in network games if CIV.INI, in the Windows "
    "folder, has Simultaneous=1 under [Civilization Gold]. The game overwrites that line, so it "
    "must be set before each run."
)


def simultaneous_moves_report(sections: Sections) -> dict[str, Any]:
    setting = sections.get(SECTION, {}).get("simultaneous")
    return {
        "simultaneous_moves": bool(setting and setting.is_on),
        "line": setting.line if setting else None,
        "note": HOW_TO_SWITCH_ON,
    }


class IniSheet(Sheet[None]):
    kind = Kind("ini", "CIV.INI", is_fixed=True)

    def __init__(self, path: Path, sections: Sections) -> None:
        self._path, self._report = path, simultaneous_moves_report(sections)

    def keys(self) -> Mapping[str, None]:
        return {"ini": None}

    def fields(self) -> Sequence[FieldSpec]:
        return [
            fields.switch(
                "simultaneous_moves", HOW_TO_SWITCH_ON, locked="it is the game's own file"
            )
        ]

    def read(self, key: None) -> Sequence[Node]:
        place = Place(self._path, self._report["line"])
        return [value_node("simultaneous_moves", int(self._report["simultaneous_moves"]), place)]


class IniData(SheetData):
    def __init__(self, path: Path, sections: Sections) -> None:
        super().__init__(Place(path))
        self._sections = sections

    def make_sheets(self) -> Iterable[Sheet[Any]]:
        return [IniSheet(self.place.file, self._sections)]

    def summary(self) -> dict[str, Any]:
        return {"kind": "ini", **simultaneous_moves_report(self._sections)}

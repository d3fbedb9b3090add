"""The switch in `CIV.INI` that offers simultaneous moves in Multiplayer Gold's network games."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from modkit.base.errors import Place
from modkit.games.civ2.data.tables.base import Civ2Table, value_node
from modkit.model.file_data import FileData
from modkit.model.nodes import Node
from modkit.model.tables import Kind
from modkit.storage.working_copy import parse_file
from parsers.ini import read_ini
from schemas.civ2 import fields
from schemas.fields import FieldSpec

_FIELD = "simultaneous_moves"
HOW_TO_SWITCH_ON = (
    "Multiplayer Gold offers simultaneous moves in network games if CIV.INI, in the Windows "
    "folder, has Simultaneous=1 under [Civilization Gold]. The game overwrites that line, so it "
    "must be set before each run."
)


class IniTable(Civ2Table[Node]):
    """The switch as the only field of the only entry."""

    kind = Kind("ini", "CIV.INI", is_fixed=True)

    def __init__(self, is_on: bool, place: Place) -> None:
        self._node = value_node(_FIELD, int(is_on), place)

    def keys(self) -> Mapping[str, Node]:
        return {"ini": self._node}

    def fields(self) -> Iterable[FieldSpec]:
        yield fields.switch(_FIELD, HOW_TO_SWITCH_ON, locked="it is the game's own file")

    def read(self, key: Node) -> Iterable[Node]:
        yield key


class IniData(FileData):
    """A CIV.INI, of which only the switch is read."""

    def __init__(self, path: Path, data: bytes) -> None:
        super().__init__(Place(path))
        setting = parse_file(path, data, read_ini).get("civilization gold", {}).get("simultaneous")
        self.is_on, self._line = bool(setting and setting.is_on), setting.line if setting else None

    def make_tables(self) -> Iterable[IniTable]:
        yield IniTable(self.is_on, Place(self.place.file, self._line))

    def summary(self) -> dict[str, Any]:
        return {"kind": "ini", _FIELD: self.is_on, "line": self._line, "note": HOW_TO_SWITCH_ON}

"""The names that a mod uses outside its tables, from where anything may be handed out."""

import re
from collections.abc import Iterator
from contextlib import suppress

from modkit.base.errors import ModkitError
from modkit.games.civ4.data.tables import Civ4Data
from modkit.storage import disk
from modkit.xml.layers import LayerFile, Owner
from modkit.xml.mentions import SCENARIOS
from parsers.xml.document import scan_values
from schemas.civ4.tables import DEFINE

_MAP_FOLDERS = ("PublicMaps", "PrivateMaps")
_IN_A_SCENARIO = re.compile(rb"(?:UnitType|BuildingType|PromotionType|ProjectType|Tech)=(\w+)")


class OutsideNames:
    """What a mod's scripts, scenarios and defines name."""

    def __init__(self, data: Civ4Data) -> None:
        self._data, self._scenarios = data, [*_scenarios(data)]

    def fingerprint(self) -> str:
        """Far quicker to get than the names."""
        return self._data.fingerprint_of([*self._scenarios, *self._data.sources(DEFINE)])

    def read(self) -> set[str]:
        files, names = self._data.files, set[str]()
        for source in self._scenarios:
            with suppress(ModkitError):  # It is reported when the scenario is checked.
                names.update(map(bytes.decode, {*_IN_A_SCENARIO.findall(files.peek(source.path))}))
        for source in self._data.sources(DEFINE):
            with suppress(ModkitError):  # It is reported with its table.
                names.update(files.parsed(source.path, scan_values, "DefineTextVal", hold=False))
        return names


def _scenarios(data: Civ4Data) -> Iterator[LayerFile]:
    for layer in (layer for layer in data.layers if layer.owner is not Owner.GAME):
        for folder in filter(None, (disk.find_child(layer.mod_folder, f) for f in _MAP_FOLDERS)):
            paths = data.files.list(folder, SCENARIOS, recursive=True)
            yield from (LayerFile(layer, path) for path in paths)

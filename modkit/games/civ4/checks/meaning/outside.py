"""The names that a mod uses outside its tables, from where anything may be handed out."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from modkit.base.errors import ModkitError
from modkit.games.civ4.data.scripts import Scripts
from modkit.games.civ4.data.tables import Civ4Data
from modkit.storage import disk
from modkit.xml.layers import LayerFile, Owner
from modkit.xml.mentions import SCENARIOS
from parsers.xml.document import scan_values
from schemas.civ4.scripts import MAP_FOLDERS
from schemas.civ4.tables import DEFINE

_IN_A_SCENARIO = re.compile(rb"(?:UnitType|BuildingType|PromotionType|ProjectType|Tech)=(\w+)")


class OutsideNames:
    """What a mod's scripts, scenarios and defines name."""

    def __init__(self, data: Civ4Data) -> None:
        self._data, self._scenarios = data, [*_scenarios(data)]
        self._scripts = Scripts(data.files, data.assets)

    def fingerprint(self) -> str:
        """Far quicker to get than the names."""
        scripts = (s for s in self._scripts.everything if s.layer.owner is not Owner.GAME)
        return self._data.fingerprint_of([*scripts, *self._scenarios, *self._data.sources(DEFINE)])

    def among(self, ids: Iterable[str]) -> list[str]:
        """A script may build a name: `"PROMOTION_DRILL" + str(n)`, or `"UNIT_REBEL_%s"`."""
        names, quoted = self._names(), self._scripts.quoted_names
        if not names:
            return []
        starts = (word.partition("%")[0] for word in quoted if word[-1:] == "_" or "%" in word)
        # A bare `UNIT_` would cover them all.
        stems = tuple(start for start in starts if "_" in start.strip("_"))
        return [
            name
            for name in ids
            if name in names or name.rstrip("0123456789") in quoted or name.startswith(stems)
        ]

    def _names(self) -> set[str]:
        files, names = self._data.files, set(self._scripts.quoted_names)
        for source in self._scenarios:
            with suppress(ModkitError):  # It is reported when the scenario is checked.
                names.update(map(bytes.decode, {*_IN_A_SCENARIO.findall(files.peek(source.path))}))
        for source in self._data.sources(DEFINE):
            with suppress(ModkitError):  # It is reported with its table.
                names.update(files.parsed(source.path, scan_values, "DefineTextVal", hold=False))
        return names


def _scenarios(data: Civ4Data) -> Iterator[LayerFile]:
    for layer in (layer for layer in data.layers if layer.owner is not Owner.GAME):
        for folder in filter(None, (disk.find_child(layer.mod_folder, f) for f in MAP_FOLDERS)):
            paths = data.files.list(folder, SCENARIOS, recursive=True)
            yield from (LayerFile(layer, path) for path in paths)

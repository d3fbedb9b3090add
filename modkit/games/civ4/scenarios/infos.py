"""The XML that a scenario is read against: its mod's, over the game's, as far as they are here."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from modkit.base.memo import memoized
from modkit.games.civ4.data import folders, locating
from modkit.games.civ4.data.plain_names import spelt_out
from modkit.model.nodes import Node
from modkit.model.tables import Entry, Table
from modkit.rules.months import MONTHS
from modkit.storage.working_copy import WorkingCopy
from modkit.workspace.game import Request
from modkit.xml.layers import Layer, Owner
from schemas.civ4 import stock_saves as stock
from schemas.civ4.editions import BEYOND_THE_SWORD, Edition
from schemas.civ4.tables import DEFINE, STOCK_KINDS, TEXT

if TYPE_CHECKING:
    from modkit.games.civ4.data.tables import Civ4Data


class StockEntry(Entry):
    """A stock entry that a calendar needs, for where the game is not installed."""

    def __init__(self, kind: str, id: str, name: str, *values: Node) -> None:
        super().__init__(kind, id)
        self.name, self._values = name, values

    def read(self) -> Node:
        return Node(self.kind, children=self._values)


def _stock_entries() -> Iterator[StockEntry]:
    for calendar in stock.IDENTIFIERS["CalendarInfo"]:
        yield StockEntry("CalendarInfo", calendar, _name_of(calendar))
    for name in MONTHS:
        yield StockEntry("MonthInfo", f"MONTH_{name.upper()}", name)
    for name in stock.SEASONS:
        yield StockEntry("SeasonInfo", f"SEASON_{name.upper()}", name)
    for era, percent in zip(stock.IDENTIFIERS["EraInfo"], stock.ERA_START_PERCENTS, strict=True):
        yield StockEntry("EraInfo", era, _name_of(era), Node("iStartPercent", str(percent)))
    for speed, steps in stock.STEPS.items():
        tags = "iMonthIncrement", "iTurnsPerIncrement"
        pairs = (tuple(map(Node, tags, map(str, step))) for step in zip(*steps, strict=True))
        rows = tuple(Node("GameTurnInfo", children=pair) for pair in pairs)
        listing = Node("GameTurnInfos", children=rows)
        yield StockEntry("GameSpeedInfo", speed, _name_of(speed), listing)
    yield StockEntry(DEFINE, "WEEKS_PER_MONTHS", "", Node("value", str(stock.WEEKS_PER_MONTH)))


def _name_of(identifier: str) -> str:
    return identifier.partition("_")[2].replace("_", "-").capitalize()


class ScenarioInfos:
    """The game's and the mod's tables, with built-in entries for what a calendar lacks."""

    def __init__(
        self,
        files: WorkingCopy,
        root: Path | None,
        mods: Sequence[Path],
        named: str,
        request: Request,
        edition: Edition = BEYOND_THE_SWORD,
    ) -> None:
        """`edition` holds without a mod. A mod has its own."""
        self._edition = edition
        self.has_game, self.mods = root is not None, mods
        self.missing_mod = "" if mods else named
        self._files, self._root, self._request = files, root, request

    @property
    def mod_assets(self) -> list[Path]:
        return [layer.folder for layer in self._mod_layers]

    @cached_property
    def xml(self) -> "Civ4Data | None":
        root, mods = self._root, self.mods
        if not root and not mods:
            return None
        from modkit.games.civ4.data.tables import Civ4Data  # A scenario alone needs no XML parser.

        if root and mods:
            return locating.load_mods(self._files, root, mods, self._request)
        layers = folders.game_layers(root, self._edition) if root else self._mod_layers
        return Civ4Data(self._files, layers, self._request.modules, self._edition)

    @property
    def edition(self) -> Edition:
        return self.xml.edition if self.xml else self._edition

    @property
    def _mod_layers(self) -> list[Layer]:
        return [folders.mod_layer(mod, Owner.OTHER_MOD) for mod in self.mods]

    @property
    def has_dll(self) -> bool:
        return bool(self.mods and self.xml and self.xml.assets.code.dll)

    def table(self, kind: str) -> Table:
        own = self.xml.table(kind) if self.xml and kind in STOCK_KINDS else Table([])
        if own.entries and kind != DEFINE:
            return own
        built_in = [e for e in _stock_entries() if e.kind == kind and not own.get(e.id)]
        return Table([*built_in, *own.entries], own.problems)

    def knows_all(self, kind: str) -> bool:
        """Whether a name that the table lacks is known to be undefined."""
        table = self.xml.table(kind) if self.xml and self.xml.knows_all(kind) else None
        return bool(table and table.entries and not table.problems)

    def edition_defines(self, edition: str | None, kind: str, name: str) -> bool:
        """Whether an earlier edition has what the one in use dropped or renamed."""
        xml = self._earlier_edition(edition)
        return bool(xml and xml.table(kind).get(name))

    @memoized
    def _earlier_edition(self, edition: str | None) -> "Civ4Data | None":
        layers = folders.game_layers(self._root, self.edition) if self._root else []
        names = [layer.name for layer in layers[:-1]]
        if edition is None or edition not in names:
            return None
        from modkit.games.civ4.data.tables import Civ4Data

        own = [*layers[: names.index(edition) + 1], *self._mod_layers]
        return Civ4Data(self._files, own, modules=False)

    def name(self, entry: Entry) -> str:
        if isinstance(entry, StockEntry):
            return entry.name
        return self.xml.name(entry) if self.xml else ""

    def translated(self, text: str) -> str:
        """A tag that no text defines is at least made readable."""
        if not text.startswith("TXT_KEY_"):
            return text
        if self.xml and (found := self.xml.name_of(TEXT, text)):
            return found
        words = text.removeprefix("TXT_KEY_").removesuffix("_DESC").removesuffix("_SHORT")
        for lead in ("CITY_NAME_", "CITY_", "CIV_", "LEADER_"):
            words = words.partition(lead)[2] or words
        return spelt_out(words)

    def caveats(self) -> list[str]:
        """What is assumed, for want of the scenario's own XML."""
        found = []
        if self.missing_mod:
            found.append(
                f"The mod {self.missing_mod} was not found, so the stock game's calendar and "
                "names are assumed. Name the mod's folder with --mod."
            )
        if not self.has_game:
            found.append(
                "Civilization IV was not found, so Beyond the Sword's calendar is assumed, and "
                "the game's identifiers are not checked. Name the game's folder with --base."
            )
        return [*found, *(self.xml.caveats() if self.mods and self.xml else ())]

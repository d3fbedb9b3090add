"""The XML that a scenario is read against: its mod's, over the game's, as far as they are here."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from modkit.games.civ4.data import folders, locating
from modkit.games.civ4.data.plain_names import spelt_out
from modkit.games.civ4.scenarios.stand_ins import StockEntry, stock_entries
from modkit.model.tables import Entry, Table
from modkit.storage.working_copy import WorkingCopy
from modkit.xml.layers import Layer, Owner
from schemas.civ4.editions import BEYOND_THE_SWORD, Edition
from schemas.civ4.tables import DEFINE, STOCK_KINDS, TEXT

if TYPE_CHECKING:
    from modkit.games.civ4.data.tables import Civ4Data


class Ruleset:
    def __init__(
        self,
        files: WorkingCopy,
        root: Path | None,
        mods: Sequence[Path],
        named: str,
        modules: bool,
        edition: Edition = BEYOND_THE_SWORD,
    ) -> None:
        """`edition` holds without a mod. A mod has its own."""
        self._edition = edition
        self.has_game, self.mods = root is not None, mods
        self.missing_mod = "" if mods else named
        self._files, self._root, self._modules = files, root, modules
        self._editions: dict[str, Civ4Data] = {}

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
            return locating.load_mods(self._files, root, mods, self._modules)
        layers = folders.game_layers(root, self._edition) if root else self._mod_layers
        return Civ4Data(self._files, layers, self._modules, self._edition)

    @property
    def edition(self) -> Edition:
        return self.xml.edition if self.xml else self._edition

    @property
    def _mod_layers(self) -> list[Layer]:
        return [folders.mod_layer(mod, Owner.OTHER_MOD) for mod in self.mods]

    @property
    def has_dll(self) -> bool:
        return bool(self.mods and self.xml and self.xml.assets.dll)

    def table(self, kind: str) -> Table:
        own = self.xml.table(kind) if self.xml and kind in STOCK_KINDS else Table([])
        if own.entries and kind != DEFINE:
            return own
        standing_in = [e for e in stock_entries() if e.kind == kind and not own.get(e.id)]
        return Table([*standing_in, *own.entries], own.problems)

    def knows_all(self, kind: str) -> bool:
        """Whether a name that the table lacks is known to be undefined."""
        table = self.xml.table(kind) if self.xml and self.xml.knows_all(kind) else None
        return bool(table and table.entries and not table.problems)

    def edition_defines(self, edition: str | None, kind: str, name: str) -> bool:
        """Whether an earlier edition has what the one in use dropped or renamed."""
        layers = folders.game_layers(self._root, self.edition) if self._root else []
        names = [layer.name for layer in layers[:-1]]
        if edition is None or edition not in names:
            return False
        if edition not in self._editions:
            from modkit.games.civ4.data.tables import Civ4Data

            own = [*layers[: names.index(edition) + 1], *self._mod_layers]
            self._editions[edition] = Civ4Data(self._files, own, modules=False)
        return self._editions[edition].table(kind).get(name) is not None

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

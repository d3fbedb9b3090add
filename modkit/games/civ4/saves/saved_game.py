"""A save together with the XML that explains it."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from modkit.base.errors import ModkitError, Place
from modkit.games.civ4.rules.dates import Dates
from modkit.games.civ4.saves import entities
from modkit.games.civ4.saves.infos import Catalogue
from modkit.rules.context import NoResultError
from parsers.civ4.save.body import Body, LayoutError
from parsers.civ4.save.file import SaveFile
from schemas.civ4.saves import COUNTED


class Contents:
    def __init__(self, path: Path, file: SaveFile, catalogues: Iterable[Catalogue]) -> None:
        """The first of the catalogues that the body fits is used; if none does, the first."""
        self.path = path
        self.file = file
        self.body: Body | None = None
        self.missing = ""
        """Why there is no body."""
        misfits: dict[Catalogue, LayoutError | None] = {}
        for catalogue in catalogues:
            self.catalogue, misfits[catalogue] = catalogue, self._walk(catalogue)
            if self.body:
                break
        else:
            self.catalogue = next(iter(misfits))
            self.missing = self._explain(misfits)
        self.passed_over = [catalogue for catalogue in misfits if catalogue is not self.catalogue]

    @property
    def are_names_assumed(self) -> bool:
        return bool(self.file.mod) and self.catalogue.is_stock

    @cached_property
    def settings(self) -> entities.Settings:
        return entities.read_settings(self.file, self.body, self.catalogue)

    @cached_property
    def players(self) -> list[entities.Player]:
        """All who were ever alive. The barbarians come last."""
        return entities.read_players(self.file, self.body, self.catalogue)

    @cached_property
    def cities(self) -> list[entities.City]:
        return entities.read_cities(self.body, self.catalogue) if self.body else []

    @cached_property
    def player_names(self) -> dict[int, str]:
        catalogue = self.catalogue
        return {
            player.slot: catalogue.translated(player.name)
            if player.name
            else catalogue.label("LeaderHeadInfo", player.leader or f"Player {player.slot}")
            for player in self.players
        }

    def buildings(self, city: entities.City) -> entities.Identifiers:
        return entities.read_buildings(city, self.catalogue)

    def active_buildings(self, player: entities.Player) -> entities.Identifiers:
        """Those in a player's cities that are not obsolete, once for each city."""
        obsolete = entities.read_obsolete(player, self.body, self.catalogue) if self.body else ()
        owned = (self.buildings(city) for city in self.cities if city.owner == player.slot)
        return tuple(building for some in owned for building in some if building not in obsolete)

    def dates(self) -> Dates:
        """Raises ModkitError, with the reason, if the save has none."""
        settings = self.settings
        if settings.start_year is None:
            cause = f"the start year is in the body, which was not read. {self.missing}"
            raise ModkitError(cause, Place(self.path))
        try:
            return self.catalogue.dates(settings.speed, settings.calendar, settings.start_year)
        except NoResultError as error:
            raise ModkitError(error.cause, Place(self.path)) from error

    def _walk(self, catalogue: Catalogue) -> LayoutError | None:
        last = None
        for counts in catalogue.counts() if self.file.setup else ():
            try:
                self.body = Body(self.file, counts, self.file.slots)
            except LayoutError as misfit:
                last = misfit
            else:
                return None
        return last

    def _explain(self, misfits: dict[Catalogue, LayoutError | None]) -> str:
        first, mod = misfits[self.catalogue], self.file.mod
        if first is None:
            return f"The DLL of {mod} lays out the list of players in a way of its own."
        stopped = f"{first} (offset {first.offset})"
        if first.is_midway and not mod and self.catalogue.is_stock:
            cause = f"body: it is damaged, or was made with a changed DLL: {first}"
            raise ModkitError(cause, Place(self.path, offset=first.offset))
        xml = self.catalogue.xml
        if faults := [fault for kind in COUNTED if xml for fault in xml.table(kind).problems]:
            advice = f"Mend {faults[0].place}: {faults[0].message}"
        elif not self.catalogue.is_stock:
            advice = "That may be another version of the mod, or its DLL stores fields of its own."
        elif mod:
            advice = f"Name the folder of {mod} with --mod. If its DLL stores more, no XML will do."
        else:
            advice = "It is damaged, or was made with changed XML, which --mod can name."
        tried = " or ".join(catalogue.title for catalogue in misfits)
        return f"The body does not fit {tried}: {stopped}. {advice}"

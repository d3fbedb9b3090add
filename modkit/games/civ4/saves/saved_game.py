"""A save together with the XML that explains it."""

import operator
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from modkit.base.errors import ModkitError, Place
from modkit.games.civ4.rules.dates import Dates
from modkit.games.civ4.saves import entities
from modkit.games.civ4.saves.entities import City, Player, Settings
from modkit.games.civ4.saves.infos import Infos
from modkit.model.entities import Identifiers
from modkit.rules.context import NoResultError
from parsers.civ4.save.body import Body, LayoutError
from parsers.civ4.save.file import SaveFile
from schemas.civ4.saves import COUNTED


class SavedGame:
    """A save's file, read with the first XML that its body fits."""

    def __init__(self, path: Path, file: SaveFile, candidates: Iterable[Infos]) -> None:
        """If the body fits none of the candidates, the first names the header's numbers."""
        self.path = path
        self.file = file
        self.body: Body | None = None
        self.missing = ""
        """Why there is no body."""
        errors: dict[Infos, LayoutError | None] = {}
        for infos in candidates:
            self.infos, errors[infos] = infos, self._read_body(infos)
            if self.body:
                break
        else:
            self.infos = next(iter(errors))
            self.missing = self._explain(errors)
        self.passed_over = [infos for infos in errors if infos is not self.infos]

    @property
    def are_names_assumed(self) -> bool:
        return bool(self.file.mod) and self.infos.is_stock

    @cached_property
    def settings(self) -> Settings:
        return entities.read_settings(self.file, self.body, self.infos)

    @cached_property
    def players(self) -> list[Player]:
        """All who were ever alive. The barbarians come last."""
        return entities.read_players(self.file, self.body, self.infos)

    @cached_property
    def cities(self) -> list[City]:
        return entities.read_cities(self.body, self.infos) if self.body else []

    @cached_property
    def player_names(self) -> dict[int, str]:
        infos = self.infos
        return {
            player.slot: infos.translated(player.name)
            if player.name
            else infos.label("LeaderHeadInfo", player.leader or f"Player {player.slot}")
            for player in self.players
        }

    def buildings(self, city: City) -> Identifiers:
        built, free = map(city.source.records[0].numbers, ("buildings", "free_buildings"))
        return self.infos.switched_on("buildings", map(operator.or_, built, free))

    def active_buildings(self, player: Player) -> dict[str, Identifiers]:
        """Those that are not obsolete, by the identifier of each of a player's cities."""
        obsolete: Identifiers = ()
        if self.body and 0 <= player.team < len(self.body.teams):
            switches = self.body.teams[player.team].numbers("obsolete_buildings")
            obsolete = self.infos.switched_on("buildings", switches)
        owned = (city for city in self.cities if city.owner == player.slot)
        return {c.id: tuple(b for b in self.buildings(c) if b not in obsolete) for c in owned}

    def dates(self) -> Dates:
        """Raises ModkitError, with the reason, if the save has none."""
        settings = self.settings
        if settings.start_year is None:
            cause = f"the start year is in the body, which was not read. {self.missing}"
            raise ModkitError(cause, Place(self.path))
        try:
            return self.infos.dates(settings.speed, settings.calendar, settings.start_year)
        except NoResultError as error:
            raise ModkitError(error.cause, Place(self.path)) from error

    def _read_body(self, infos: Infos) -> LayoutError | None:
        last = None
        for counts in infos.counts() if self.file.setup else ():
            try:
                self.body = Body(self.file, counts, self.file.slots)
            except LayoutError as error:
                last = error
            else:
                return None
        return last

    def _explain(self, errors: dict[Infos, LayoutError | None]) -> str:
        first, mod = errors[self.infos], self.file.mod
        if first is None:
            return f"The DLL of {mod} lays out the list of players in a way of its own."
        stopped = f"{first} (offset {first.offset})"
        if first.is_midway and not mod and self.infos.is_stock:
            cause = f"body: it is damaged, or was made with a changed DLL: {first}"
            raise ModkitError(cause, Place(self.path, offset=first.offset))
        xml = self.infos.xml
        if faults := [fault for kind in COUNTED if xml for fault in xml.table(kind).problems]:
            advice = f"Mend {faults[0].place}: {faults[0].message}"
        elif not self.infos.is_stock:
            advice = "That may be another version of the mod, or its DLL stores fields of its own."
        elif mod:
            advice = f"Name the folder of {mod} with --mod. If its DLL stores more, no XML will do."
        else:
            advice = "It is damaged, or was made with changed XML, which --mod can name."
        tried = " or ".join(infos.title for infos in errors)
        return f"The body does not fit {tried}: {stopped}. {advice}"

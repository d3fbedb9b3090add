"""What a saved city's maintenance depends on. Part of it is for the mod's data to decide."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import compress

from modkit.base.errors import ModkitError
from modkit.games.civ4.rules import inflation
from modkit.games.civ4.rules.following import has_changed_any
from modkit.games.civ4.rules.kinds import BUILDINGS, CIVICS, HANDICAPS, WORLDS
from modkit.games.civ4.rules.maintenance import GOVERNMENT
from modkit.games.civ4.saves.entities import City, Player
from modkit.games.civ4.saves.saved_game import SavedGame
from modkit.model.entities import Identifiers
from modkit.rules.context import NoResultError, RuleContext
from modkit.rules.game_state import Scope
from modkit.rules.inputs import read_inputs
from modkit.rules.scaling import Scaling
from parsers.civ4.save.body import Body

_CORPORATIONS, _BY_CORPORATIONS = "CorporationInfo", "iCorporationMaintenancePercent"


class Empire:
    """One player's cities, as they bear on each other's maintenance."""

    def __init__(self, save: SavedGame, body: Body, player: Player, scope: Scope) -> None:
        self._save, self._body, self._player, self._scope = save, body, player, scope
        self._cities = [city for city in save.cities if city.owner == player.slot]
        self._buildings = save.active_buildings(player)
        self._sites: dict[str, list[City]] = {}
        self._by_landmass: dict[int | None, list[City]] = {}
        for city in self._cities:
            self._by_landmass.setdefault(self._landmass(city), []).append(city)
            for building in self._buildings[city.id]:
                self._sites.setdefault(building, []).append(city)

    def conditions(self, city: City) -> dict[str, object]:
        record = city.source.records[0]
        has_corporation = any(record.numbers("corporations"))
        is_in_disorder = city.occupation_turns > 0 or bool(self._player.anarchy_turns)
        return {
            "distance": partial(self._distance_to_government, city),
            "colony_cities": self._colony_size(city),
            "corporations": partial(self._corporations, city) if has_corporation else None,
            "exempt": is_in_disorder or bool(record["celebrating"]),
            "city_maintenance.buildings": self._buildings[city.id],
        }

    def _distance_to_government(self, city: City, context: RuleContext) -> int:
        """To the nearest seat of government, or without one to the farthest city."""

        def distance(other: City) -> int:
            across, along, shape = abs(city.x - other.x), abs(city.y - other.y), self._body.map
            if shape["wrap_x"]:
                across = min(across, shape["map_width"] - across)
            if shape["wrap_y"]:
                along = min(along, shape["map_height"] - along)
            return max(across, along) + min(across, along) // 2

        seats = [
            seat
            for building, sites in self._sites.items()
            if context.has(BUILDINGS, building)
            and context.peek(BUILDINGS, building).text_of(GOVERNMENT) == "1"
            for seat in sites
        ]
        return min(map(distance, seats)) if seats else max(map(distance, self._cities))

    def _colony_size(self, city: City) -> int:
        here = self._by_landmass[self._landmass(city)]
        has_colonies = "GAMEOPTION_NO_VASSAL_STATES" not in (self._save.settings.options or ())
        return len(here) if has_colonies and not any(other.capital for other in here) else 0

    def _landmass(self, city: City) -> int | None:
        plots, index = self._body.plots, city.y * self._body.map["map_width"] + city.x
        return int(plots[index]["area"]) if 0 <= index < len(plots) else None

    def _corporations(self, city: City, context: RuleContext) -> int:
        """In hundredths of gold (`CvCity::calculateCorporationMaintenanceTimes100`)."""
        civics = [civic for civic in self._player.civics or () if context.has(CIVICS, civic)]
        resources, gold = self._resources(city), 0
        for corporation in self._permitted(city, context, civics):
            needed = context.rows(_CORPORATIONS, corporation, "PrereqBonuses")
            if count := sum(resources.get(row.node.text, 0) for row in needed):
                gold += self._cost(context, corporation, count, city.population, civics)
        return gold

    def _resources(self, city: City) -> Mapping[str, int]:
        fields = ("barred_resources", "resources", "produced_resources")
        names = self._save.infos.identifiers("BonusInfo")
        columns = zip(names, *map(city.source.records[0].numbers, fields), strict=False)
        return {name: 0 if barred else own + made for name, barred, own, made in columns}

    def _permitted(self, city: City, context: RuleContext, civics: Sequence[str]) -> Identifiers:
        if context.total(CIVICS, civics, "bNoCorporations"):
            return ()
        names = self._save.infos.identifiers(_CORPORATIONS)
        owners = dict(zip(names, self._body.game.numbers("headquarters")[::2], strict=False))
        only_own = context.total(CIVICS, civics, "bNoForeignCorporations")
        present = compress(names, city.source.records[0].numbers("corporations"))
        return tuple(name for name in present if owners[name] == city.owner or not only_own)

    def _cost(
        self,
        context: RuleContext,
        corporation: str,
        resources: int,
        size: int,
        civics: Sequence[str],
    ) -> int:
        if has_changed_any(context.data, "CvCity::calculateCorporationMaintenanceTimes100"):
            raise NoResultError("The mod's C++ charges for corporations in a way of its own.")
        paid = context.rows(_CORPORATIONS, corporation, "HeadquarterCommerces")
        fee = 100 * sum(context.integer_at(*row) for row in paid)
        each = context.integer(_CORPORATIONS, corporation, "iMaintenance")
        percent = context.integer(WORLDS, self._save.settings.world, _BY_CORPORATIONS)
        unscaled = context.divide(
            (fee + context.percent_of(each * resources, percent)) * (size + 17), 18
        )
        gold = Scaling(context, unscaled, context.name(_CORPORATIONS, corporation))
        gold.by_field(HANDICAPS, self._player.handicap or "", _BY_CORPORATIONS)
        gold.by_modifier(context.total(CIVICS, civics, "iCorporationMaintenanceModifier"), "civics")
        prices = 100 + self._inflation(context)
        return context.divide(100 * gold.value, prices) if prices > 0 else gold.value

    def _inflation(self, context: RuleContext) -> int:
        rule = inflation.inflation
        try:
            inputs = read_inputs(rule.inputs, self._scope.supplies(rule), context.data)
        except ModkitError as error:
            raise NoResultError(error.cause) from error
        return int(rule.compute(context, **inputs).result)

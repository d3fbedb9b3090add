"""What stands where it cannot, and plots at odds with themselves. The game tests none of it."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from modkit.base.memo import memoized
from modkit.games.civ4.scenarios.checks.ranges import more_like_it, place_of_key
from modkit.games.civ4.scenarios.data import ScenarioData
from modkit.games.civ4.scenarios.scenario import number_in
from modkit.model.address import Address
from modkit.model.findings import Finding, FindingType, Fix, note, warning
from modkit.model.nodes import Node
from parsers.civ4.worldbuilder import Block

_PEAK, _HILLS, _FLAT, _WATER = "0123"
_MOST_ALIKE = 20

TERRAIN_OVERRULES = warning(
    "terrain-against-plot-type",
    "Plot {x}, {y} is {written} by its PlotType, but has {terrain}. The terrain wins, so it "
    "becomes {result}{more}.",
    "Set PlotType to {meant}, or choose another terrain.",
)
FEATURE_AT_SEA = warning(
    "land-feature-on-water",
    "{feature} belongs on land, but plot {x}, {y} is water. The game keeps it, with its "
    "yields{more}.",
    "Remove the feature, or make the plot land.",
)
CITY_AT_SEA = warning(
    "city-on-water",
    "Plot {x}, {y} is water, and the game founds this city there all the same{more}.",
    "Move the city, or make the plot land.",
)
CITY_LOST = warning(
    "two-cities-on-a-plot",
    "Plot {x}, {y} has a later city too. The game keeps only the last, so this one is lost{more}.",
    "Move or delete one of them.",
)
NO_POPULATION = note(
    "city-population",
    "The game ignores a population of 0, so the city at {x}, {y} has the size of a new one{more}.",
    "Write 1 or more.",
)
NEGATIVE_POPULATION = warning(
    NO_POPULATION.key,
    "The city at {x}, {y} has a population of {size}, which the game stores as it is{more}.",
    NO_POPULATION.advice,
)
UNIT_AT_SEA = warning(
    "land-unit-on-water",
    "{unit} moves on land, but plot {x}, {y} is water, and has no ship to carry it{more}.",
    "Move the unit, or write a ship before it.",
)
PLOTS_MISSING = warning(
    "plots-not-written",
    "The map has {total:,} plots, and {count:,} of them are not written, such as {x}, {y}. Those "
    "are water without a terrain.",
    "Write every plot, or correct grid width and grid height.",
)
BAD_START = warning(
    "start-not-on-land",
    "Player {slot} has no units or cities, so its first units appear at {x}, {y}, which is {what}.",
    "Move StartingX and StartingY.",
)

_Fault = tuple[FindingType, Block, str, Mapping[str, object]]
"""With the block and key that it is at, and its words."""


def placement_findings(data: ScenarioData) -> Iterator[Finding]:
    return _Map(data).findings() if data.scenario.map is not None else iter(())


class _Map:
    """A scenario's plots as the game makes them. What the XML does not define is not judged."""

    def __init__(self, data: ScenarioData) -> None:
        self._data, self._scenario = data, data.scenario
        self._blocks = data.scenario.file.blocks

    def findings(self) -> Iterator[Finding]:
        alike: dict[FindingType, list[_Fault]] = {}
        for fault in (*self._of_plots(), *self._of_cities(), *self._of_units()):
            alike.setdefault(fault[0], []).append(fault)
        for faults in alike.values():
            is_flood = len(faults) > _MOST_ALIKE
            more = more_like_it([block for _, block, _, _ in faults]) if is_flood else ""
            yield from (self._finding(*fault, more) for fault in faults[: 1 if is_flood else None])
        yield from self._unwritten()
        yield from self._starts()

    def _finding(
        self, found: FindingType, block: Block, key: str, words: Mapping[str, object], more: str
    ) -> Finding:
        x, y = self._scenario.position(block)
        plot, fix = f"plot:{x},{y}", None
        if found is TERRAIN_OVERRULES:  # It only writes down what the game does.
            fix = Fix(((Address("plot", plot, "PlotType"), str(words["meant"])),))
        place = place_of_key(self._scenario, block, key)
        return found.at(place, fix, subject=plot, x=x, y=y, more=more, **words).about("", key)

    def _of_plots(self) -> Iterator[_Fault]:
        for block in self._blocks["Plot"]:
            texts = self._scenario.texts(block)
            written, terrain = texts.get("PlotType", "").strip(), texts.get("TerrainType", "")
            is_water = self._is_water(block)
            if written in (_PEAK, _HILLS, _FLAT, _WATER) and is_water == (written != _WATER):
                sorts = ("land", "water", _WATER) if is_water else ("water", "flat land", _FLAT)
                words = dict(zip(("written", "result", "meant"), sorts, strict=True))
                yield TERRAIN_OVERRULES, block, "PlotType", words | {"terrain": terrain}
            if is_water and self._is_for_land(feature := texts.get("FeatureType", "")):
                yield FEATURE_AT_SEA, block, "FeatureType", {"feature": feature}

    def _of_cities(self) -> Iterator[_Fault]:
        for city in self._blocks["City"]:
            assert city.plot
            if city is not [block for block in city.plot.inner if block.name == city.name][-1]:
                yield CITY_LOST, city, "", {}
                continue
            if self._is_water(city.plot):
                yield CITY_AT_SEA, city, "", {}
            size = number_in(self._scenario.texts(city), "CityPopulation", 1)
            if size < 1:
                found = NEGATIVE_POPULATION if size else NO_POPULATION
                yield found, city, "CityPopulation", {"size": size}

    def _of_units(self) -> Iterator[_Fault]:
        for plot in self._blocks["Plot"]:
            if not plot.inner or not self._is_water(plot):
                continue
            types = [self._scenario.texts(block).get("UnitType", "") for block in plot.inner]
            units = [self._entry("UnitInfo", name) for name in types]
            # A city, or a unit of which nothing is known, may hold the others too.
            if all(unit and unit.text_of("iCargo") in ("", "0") for unit in units):
                for block, name, unit in zip(plot.inner, types, units, strict=True):
                    is_on_land = unit and unit.text_of("Domain") == "DOMAIN_LAND"
                    if unit and is_on_land and unit.text_of("bCanMoveAllTerrain") != "1":
                        yield UNIT_AT_SEA, block, "UnitType", {"unit": name}

    def _unwritten(self) -> Iterator[Finding]:
        """A file that is cut short, or has plots outside its map, has a finding for that."""
        scenario, plots = self._scenario, self._blocks["Plot"]
        (width, height), stated = scenario.size, number_in(scenario.map or {}, "num plots written")
        if min(width, height) < 1 or stated > len(plots) or len(self._plots) < len(plots):
            return
        if count := width * height - len(self._plots):
            every = ((x, y) for x in range(width) for y in range(height))
            x, y = next(position for position in every if position not in self._plots)
            is_too_wide = all(column < width - 1 for column, _ in self._plots)
            key = "grid width" if is_too_wide else "grid height"
            place = place_of_key(scenario, self._blocks["Map"][0], key)
            yield PLOTS_MISSING.at(
                place, subject="map", total=width * height, count=count, x=x, y=y
            )

    def _starts(self) -> Iterator[Finding]:
        scenario = self._scenario
        owners = {*map(scenario.owner, (*self._blocks["City"], *self._blocks["Unit"]))}
        for slot, player in scenario.players.items():
            texts = scenario.texts(player)
            x, y = (number_in(texts, f"Starting{axis}") for axis in "XY")
            plot = self._plots.get((x, y))
            if slot in owners or not plot or texts.get("RandomStartLocation", "false") != "false":
                continue
            is_peak = scenario.texts(plot).get("PlotType", "").strip() == _PEAK
            if what := "water" if self._is_water(plot) else "a peak" * is_peak:
                place = place_of_key(scenario, player, "StartingX")
                found = BAD_START.at(
                    place, subject=f"player:{slot}", slot=slot, x=x, y=y, what=what
                )
                yield found.about("", "StartingX")

    @cached_property
    def _plots(self) -> dict[tuple[int, int], Block]:
        plots = {self._scenario.position(block): block for block in self._blocks["Plot"]}
        return {at: block for at, block in plots.items() if self._scenario.is_on_map(at)}

    def _is_water(self, plot: Block) -> bool:
        """`CvPlot::setTerrainType` overrules the plot's type."""
        texts = self._scenario.texts(plot)
        is_wet = self._is_wet(texts.get("TerrainType", ""))
        return texts.get("PlotType", "").strip() == _WATER if is_wet is None else is_wet

    @memoized
    def _is_wet(self, terrain: str) -> bool | None:
        root = self._entry("TerrainInfo", terrain)
        return None if root is None else root.text_of("bWater") == "1"

    @memoized
    def _is_for_land(self, feature: str) -> bool:
        """It lists terrains, and none of them is water."""
        root = self._entry("FeatureInfo", feature)
        if root is None:
            return False
        # A natural wonder bars cities and never appears by itself. Maps put those anywhere.
        if root.text_of("bNoCity") == "1" and root.text_of("iAppearance") in ("", "0"):
            return False
        listing = root.child("TerrainBooleans")
        rows = [row for row in listing.children if row.children] if listing else []
        terrains = [row.key for row in rows if row.children[-1].text != "0"]
        return bool(terrains) and all(self._is_wet(terrain) is False for terrain in terrains)

    def _entry(self, kind: str, name: str) -> Node | None:
        entry = self._data.table(kind).get(name) if name else None
        return entry.root if entry else None

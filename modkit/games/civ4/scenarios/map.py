"""A scenario's plots and pieces, in the form that the map is drawn from."""

from modkit.games.civ4.saves.plot_map import Plot, PlotMap
from modkit.games.civ4.scenarios.data import ScenarioData
from modkit.games.civ4.scenarios.scenario import Scenario, number_in
from modkit.model.maps import Piece
from parsers import limits
from parsers.position import Position

_NAMES = ("TerrainType", "FeatureType", "BonusType", "RouteType")


def scenario_map(data: ScenarioData) -> PlotMap | None:
    scenario = data.scenario
    width, height = scenario.size
    if min(width, height) < 1 or width * height > limits.MAP_PLOTS:
        return None
    pieces = []
    for entry in (*scenario.entries("city"), *scenario.entries("unit")):
        block, (x, y) = entry.block, scenario.position(entry.block)
        population = number_in(scenario.texts(block), "CityPopulation")
        size = max(1, population) if entry.kind == "city" else None
        pieces.append(
            Piece(entry.address, Position(x, y), data.name(entry), scenario.owner(block), size)
        )
    settled = {piece.owner for piece in pieces}
    for slot, block in scenario.players.items():
        if slot not in settled:  # The game then puts the first units on the starting plot.
            x, y = (number_in(scenario.texts(block), key) for key in ("StartingX", "StartingY"))
            address = scenario.entries("player")[slot].address
            pieces.append(Piece(address, Position(x, y), data.owner_names[slot], slot, 1))
    kinds = sorted(("city", "unit", "player", "plot"), key=lambda k: not scenario.entries(k))
    return PlotMap(scenario.size, _plots(scenario), pieces, kinds)


def _plots(scenario: Scenario) -> dict[tuple[int, int], Plot]:
    """A plot that is written twice keeps the names that its later block leaves out."""
    plots: dict[tuple[int, int], Plot] = {}
    for block in scenario.file.blocks["Plot"]:
        texts, position = scenario.texts(block), scenario.position(block)
        if scenario.is_on_map(position):
            earlier = plots[position][1:5] if position in plots else ("",) * 4
            terrain, feature, bonus, route = (
                name if texts.get(key, "NONE") == "NONE" else texts[key]
                for key, name in zip(_NAMES, earlier, strict=True)
            )
            rivers = "isNOfRiver" in texts, "isWOfRiver" in texts
            plots[position] = Plot(
                number_in(texts, "PlotType"), terrain, feature, bonus, route, *rivers
            )
    return plots

"""A scenario's plots and pieces, in the form that the map is drawn from."""

from modkit.games.civ4.saves.plot_map import RIVER_EAST, RIVER_SOUTH, Piece, Planes, PlotMap
from modkit.games.civ4.scenarios.data import ScenarioData
from modkit.games.civ4.scenarios.scenario import Contents, number_in
from parsers import limits

_NAMED_PLANES = ("TerrainType", "FeatureType", "BonusType", "RouteType")


def scenario_map(data: ScenarioData) -> PlotMap | None:
    contents = data.contents
    width, height = contents.size
    if min(width, height) < 1 or width * height > limits.MAP_PLOTS:
        return None
    pieces = []
    for entry in (*contents.entries("city"), *contents.entries("unit")):
        block, (x, y) = entry.block, contents.spot(entry.block)
        population = number_in(contents.texts(block), "CityPopulation")
        size = max(1, population) if entry.kind == "city" else 0
        pieces.append(Piece(entry.address, x, y, data.name(entry), contents.owner(block), size))
    settled = {piece.owner for piece in pieces}
    for slot, block in contents.players.items():
        if slot not in settled:  # The game then puts the first units on the starting plot.
            x, y = (number_in(contents.texts(block), key) for key in ("StartingX", "StartingY"))
            address = contents.entries("player")[slot].address
            pieces.append(Piece(address, x, y, data.owner_names[slot], slot, 1))
    kinds = sorted(("city", "unit", "player", "plot"), key=lambda k: not contents.entries(k))
    return PlotMap(_planes(contents), pieces, kinds, data.owner_names)


def _planes(contents: Contents) -> Planes:
    width, height = contents.size
    plot_types, rivers = [-1] * (width * height), [0] * (width * height)
    named = {key: [""] * (width * height) for key in _NAMED_PLANES}
    for block in contents.file.blocks["Plot"]:
        texts, (x, y) = contents.texts(block), contents.spot(block)
        if contents.is_on_map((x, y)):
            index = y * width + x
            plot_types[index] = number_in(texts, "PlotType")
            is_south, is_east = "isNOfRiver" in texts, "isWOfRiver" in texts
            rivers[index] = RIVER_SOUTH * is_south | RIVER_EAST * is_east
            for key, plane in named.items():
                if (name := texts.get(key, "NONE")) != "NONE":
                    plane[index] = name
    terrains, features, bonuses, routes = named.values()
    return Planes(width, height, plot_types, terrains, features, rivers, (), bonuses, routes)

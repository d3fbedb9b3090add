"""A save's plots and cities, for the map that scenarios have too."""

from modkit.games.civ4.saves.plot_map import Plot, PlotMap
from modkit.games.civ4.saves.saved_game import SavedGame
from modkit.model.address import Address
from modkit.model.maps import Piece
from parsers.position import Position


def save_map(save: SavedGame) -> PlotMap | None:
    if save.body is None:
        return None
    infos, plots, cities = save.infos, {}, []
    for plot in save.body.plots:
        terrain, feature, bonus, route = (
            infos.named(field, plot[field]) or ""
            for field in ("terrain", "feature", "bonus", "route")
        )
        rivers = bool(plot["north_of_river"]), bool(plot["west_of_river"])
        drawn = Plot(plot["plot_type"], terrain, feature, bonus, route, *rivers, plot["owner"])
        plots[plot["x"], plot["y"]] = drawn
    for city in save.cities:
        address, name = Address("city", city.id), infos.translated(city.name)
        cities.append(Piece(address, Position(city.x, city.y), name, city.owner, city.population))
    size = save.body.map["map_width"], save.body.map["map_height"]
    return PlotMap(size, plots, cities, ("city", "plot"), save.player_names)

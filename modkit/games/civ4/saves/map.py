"""A save's plots and cities, for the map that scenarios have too."""

from modkit.games.civ4.saves.plot_map import RIVER_EAST, RIVER_SOUTH, Piece, Planes, PlotMap
from modkit.games.civ4.saves.saved_game import Contents
from modkit.model.address import Address
from schemas.civ4.save_fields import TABLE_OF


def save_map(contents: Contents) -> PlotMap | None:
    body, catalogue = contents.body, contents.catalogue
    if body is None:
        return None
    plots = body.plots

    def named(field: str) -> list[str]:
        return [catalogue.identifier(TABLE_OF[field], plot[field]) or "" for plot in plots]

    planes = Planes(
        body.map["map_width"],
        body.map["map_height"],
        plot_types=[plot["plot_type"] for plot in plots],
        terrains=named("terrain"),
        features=named("feature"),
        rivers=[RIVER_SOUTH * p["north_of_river"] | RIVER_EAST * p["west_of_river"] for p in plots],
        owners=[plot["owner"] for plot in plots],
        bonuses=named("bonus"),
        routes=named("route"),
    )
    cities = [
        Piece(Address("city", c.id), c.x, c.y, catalogue.translated(c.name), c.owner, c.population)
        for c in contents.cities
    ]
    return PlotMap(planes, cities, ("city", "plot"), contents.player_names)

"""What `check` can say of a save: what was passed over, and whether it fits the XML."""

from collections.abc import Iterator
from itertools import islice

from modkit.base.errors import Place
from modkit.games.oldworld.rules.common import LEVELS
from modkit.games.oldworld.saves.reading import BadValue
from modkit.games.oldworld.saves.saved_game import SavedGame
from modkit.model.findings import Finding, note, warning
from parsers.oldworld.save import Record

_MOST_LISTED = 50
_NAME_THE_MODS = "Name the folder of each mod that it is played with, with --mod."

BAD_VALUE = warning("save-bad-value", "{what} {cause}.", "")
MORE_BAD_VALUES = note("save-more-bad-values", "{count:,} more bad values are not listed.", "")
UNKNOWN_TYPE = note(
    "save-unknown-type",
    "{identifier} is not in {used}, which may be of another version than the save.",
    _NAME_THE_MODS,
)
NAMES_ASSUMED = note(
    "names-assumed",
    "Names, dates and thresholds are assumed: the save is played with {mods}, but read without.",
    _NAME_THE_MODS,
)


def findings(save: SavedGame) -> Iterator[Finding]:
    infos = save.infos

    def place(record: Record, path: str) -> Place:
        return Place(save.path, record.line(path))

    bad_values = [*save.bad_values(), *_dangling(save)]
    for record, path, cause in bad_values[:_MOST_LISTED]:
        what = "/".join(filter(None, [record.tag, path.lstrip("@")]))
        yield BAD_VALUE.at(place(record, path), what=what, cause=cause)
    if bad_values[_MOST_LISTED:]:
        yield MORE_BAD_VALUES.at(Place(save.path), count=len(bad_values) - _MOST_LISTED)
    if save.settings.mods and not save.has_mods:
        mods = ", ".join(save.settings.mods)
        yield NAMES_ASSUMED.at(place(save.file.root, "@Version"), mods=mods)
    # Only the types that numbers hang on: any other merely goes without its in-game name.
    uses = {("turnscale", save.settings.turn_scale): (save.file.root, "@TurnScale")}
    for city in save.cities:
        uses.setdefault((LEVELS, city.level), (city.record, f"TeamCulture/T.{city.team}"))
    for use in islice((use for use in uses if infos.lacks(*use)), _MOST_LISTED):
        yield UNKNOWN_TYPE.at(place(*uses[use]), identifier=use[1], used=infos.title)


def _dangling(save: SavedGame) -> Iterator[BadValue]:
    players, cities = {p.id for p in save.players}, {city.id for city in save.cities}
    positions = {(tile.x, tile.y) for tile in save.tiles}
    for pieces in (save.cities, save.units):
        for piece in pieces:
            if piece.player >= 0 and piece.player not in players:
                yield BadValue(
                    piece.record, "@Player", f"is {piece.player}, but no player has that ID"
                )
    for city in save.cities:
        if positions and city.x is not None and (city.x, city.y) not in positions:
            yield BadValue(city.record, "@TileID", f"is {city.tile}, but no tile has that ID")
    for tile in save.tiles:
        if tile.city is not None and tile.city not in cities:
            yield BadValue(tile.record, "CityTerritory", f"is {tile.city}, but no city has that ID")

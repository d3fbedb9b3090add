"""Values in the file that are at odds with each other, or out of the game's range."""

from collections.abc import Iterator

from modkit.base.errors import Place
from modkit.games.civ2.data.dates import spell
from modkit.games.civ2.data.saved_game import SavedGame
from modkit.games.civ2.rules.game_calendar import setting
from modkit.model.address import Address
from modkit.model.findings import Finding, Fix, note, warning
from schemas.civ2.names import DIFFICULTIES

_LARGE_FROM, _SMALL_BELOW = 6000, 3000
_SUM = "sum_of_city_sizes"

STALE_STORED_DATE = warning(
    "stale-stored-date",
    "The screen shows {shown} until the next turn, then jumps: the calendar gives {computed}.",
    "Set stored_date to {value}.",
)
MONEY_BUG = note(
    "first-turn-money-bug",
    "The stored sum of city sizes is 0 for the {tribes}. Designers report that taking one of "
    "their cities then takes their whole treasury (unverified).",
    "Set each tribe's sum_of_city_sizes to the real sum: {sums}.",
)
UNEXPLAINED_BYTES = warning(
    "unexplained-bytes",
    "{count:,} bytes follow the last section, so Modkit opens the file read-only.",
    "Load it in the game and save it again.",
)
MAP_FLAGS_DIFFER = note(
    "map-flags-differ",
    "The map-size flags are not those of a map with {area:,} tiles. They, not the map, pick the "
    "default schedule: {schedule} turns.",
    "For the usual schedule, set large_map to {large} and small_map to {small}.",
)
TURN_NEGATIVE = warning(
    "turn-negative",
    "Turn {turn} is outside the game's range, so its dates cannot be trusted.",
    "Set turn to 0 or more.",
)
DIFFICULTY_TOO_HIGH = warning(
    "difficulty-too-high",
    "Difficulty {level} is above Deity, which is said to crash the later editions (unverified).",
    "Set difficulty to 5 or less.",
)


def stored_values(save: SavedGame) -> Iterator[Finding]:
    file, dates = save.file, save.dates
    stored, computed = file.game["stored_date"], dates.value(file.game["turn"])
    if stored != computed:
        yield STALE_STORED_DATE.at(
            save.place(file.game, "stored_date"),
            setting("game", "stored_date", computed, is_certain=True),
            shown=spell(stored, dates.is_monthly),
            computed=spell(computed, dates.is_monthly),
            value=computed,
        )
    sums = {n: save.city_sizes(n) for n in save.living_slots if not file.tribes[n][_SUM]}
    missing = {slot: size for slot, size in sums.items() if size > 0}
    if any(file.tribes[slot]["treasury"] > 0 for slot in missing):
        values = ((Address("tribe", f"tribe:{n}", _SUM), str(size)) for n, size in missing.items())
        yield MONEY_BUG.at(
            save.place(file.tribes[min(missing)], _SUM),
            Fix(tuple(values), is_certain=True),
            tribes=", ".join(save.tribe_names[slot] for slot in missing),
            sums=", ".join(f"{save.tribe_names[n]} {size}" for n, size in missing.items()),
        )
    if left := file.unexplained:
        yield UNEXPLAINED_BYTES.at(Place(save.path, offset=left.start), count=len(left))


def ranges(save: SavedGame) -> Iterator[Finding]:
    game, area = save.file.game, save.file.map_header["area"]
    large, small = int(area >= _LARGE_FROM), int(area < _SMALL_BELOW)
    if (game["large_map"], game["small_map"]) != (large, small) and not save.dates.is_custom:
        place, schedule = save.place(game, "large_map"), save.dates.schedule
        yield MAP_FLAGS_DIFFER.at(place, area=area, schedule=schedule, large=large, small=small)
    if game["turn"] < 0:
        yield TURN_NEGATIVE.at(save.place(game, "turn"), turn=game["turn"])
    if game["difficulty"] >= len(DIFFICULTIES):
        yield DIFFICULTY_TOO_HIGH.at(save.place(game, "difficulty"), level=game["difficulty"])

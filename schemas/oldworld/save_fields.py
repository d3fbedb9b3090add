"""The fields of an Old World save: what its tables show, and where the XML keeps each."""

from dataclasses import dataclass
from functools import cached_property

from schemas.fields import TURNS, FieldSpec, Unit, ValueType

_CULTURE = Unit("culture", 10)
_NEEDS_GAME = "It needs the game's folder."
_INTEGER, _BOOLEAN, _GROUP = ValueType.INTEGER, ValueType.BOOLEAN, ValueType.GROUP


@dataclass(frozen=True)
class Field:
    """One value of a save, and where its XML keeps it."""

    name: str
    path: str = ""
    """Under the entry's element, with `@` before an attribute. Empty for what is worked out."""
    type: ValueType = ValueType.TEXT
    help: str = ""
    unit: Unit | None = None
    absent: int | None = None
    """What a number is when it is left out. The game does not write most zeroes."""

    @cached_property
    def spec(self) -> FieldSpec:
        locked = "Modkit never changes these saves"
        rows = (FieldSpec("item", repeats=True, locked=locked),) if self.type is _GROUP else ()
        return FieldSpec(
            self.name,
            self.type,
            rows,
            required=True,
            unit=self.unit,
            help=self.help,
            unset_value="",  # What is not known must not look like 0.
            locked=locked,
        )


_X = Field("x", "", _INTEGER, "From 0, in the west.")
_Y = Field("y", "", _INTEGER, "From 0, in the south.")

GAME = (
    Field("name", "@GameName"),
    Field("turn", "Game/Turn", _INTEGER, "Counted from 1."),
    Field("date_label", help="Worked out from the turn and the turn scale."),
    Field("turn_scale", "@TurnScale"),
    Field("turns_left", "", _INTEGER, f"Until the time victory. {_NEEDS_GAME}", TURNS),
    Field("version", "@Version"),
    Field("mods", "", _GROUP, "As the version names them."),
    Field("saved_on", "@SaveDate"),
    Field("scenario", "@Scenario"),
    Field("mode", "@GameMode"),
    Field("turn_style", "@TurnStyle"),
    Field("map_class", "@MapClass"),
    Field("map_size", "@MapSize"),
    Field("map_width", "@MapWidth", _INTEGER),
    Field("opponent_level", "@OpponentLevel"),
    Field("tribe_level", "@TribeLevel"),
    Field("event_level", "@EventLevel"),
    Field("development", "@Development", help="How far ahead the computer's nations start."),
    Field("mortality", "@Mortality"),
    Field("options", "GameOptions", _GROUP),
    Field("victories", "VictoryEnabled", _GROUP),
    Field("content", "GameContent", _GROUP, "The DLC in play."),
    Field("game_over", "Game/GameOver", _BOOLEAN),
    Field("winning_team", "Game/TeamVictoriesCompleted/Team", _INTEGER),
    Field("victory", "Game/TeamVictoriesCompleted/Team@Victory"),
)
PLAYER = (
    Field("name", "@Name"),
    Field("nation", "@Nation"),
    Field("team", "", _INTEGER),
    Field("human", "", _BOOLEAN),
    Field("cities", "", _INTEGER),
    Field("points", "", _INTEGER, "The latest in the player's history."),
    Field("culture_points_from_cities", "", _INTEGER, f"For culture levels. {_NEEDS_GAME}"),
    Field("culture_rate_x10", "", _INTEGER, "The whole nation's latest, a turn.", _CULTURE),
    Field("money_x10", "YieldStockpile/YIELD_MONEY", _INTEGER, unit=Unit("money", 10), absent=0),
    Field("legitimacy", "Legitimacy", _INTEGER),
    Field("difficulty"),
    Field("dynasty", "@Dynasty"),
    Field("laws", "ActiveLaw", _GROUP),
    Field("techs", "TechCount", _GROUP),
)
CITY = (
    Field("name", "Name"),
    Field("player", "@Player", _INTEGER, "-1 if a tribe's, or being captured.", absent=-1),
    Field("level", "TeamCulture/T.{team}", help="The culture level, for the owner's team."),
    Field("step", "TeamCultureStep/T.{team}", _INTEGER, "Steps past the last level.", absent=0),
    Field("progress_x10", "YieldProgress/YIELD_CULTURE", _INTEGER, "The bar.", _CULTURE, 0),
    Field("threshold_x10", "", _INTEGER, f"Where the bar is full. {_NEEDS_GAME}", _CULTURE),
    Field("citizens", "Citizens", _INTEGER, "Without the specialists.", absent=0),
    Field("population", "", _INTEGER, "Citizens, and the specialists on its tiles. Unverified."),
    _X,
    _Y,
    Field("tile", "@TileID", _INTEGER),
    Field("team", "", _INTEGER),
    Field("tribe", "Tribe"),
    Field("family", "@Family"),
    Field("capital", "Capital", _BOOLEAN),
    Field("founded", "@Founded", _INTEGER, "The turn."),
    Field("first_player", "FirstPlayer", _INTEGER, "The founder."),
    Field("capture_turns", "CaptureTurns", _INTEGER, unit=TURNS, absent=0),
    Field("assimilate_turns", "AssimilateTurns", _INTEGER, "Falls after a capture.", absent=0),
)
UNIT = (
    Field("type", "@Type"),
    Field("player", "@Player", _INTEGER, "-1 if a tribe's.", absent=-1),
    Field("tribe", "@Tribe"),
    _X,
    _Y,
)
TILE = (
    _X,
    _Y,
    Field("terrain", "Terrain"),
    Field("height", "Height"),
    Field("vegetation", "Vegetation"),
    Field("resource", "Resource"),
    Field("improvement", "Improvement"),
    Field("specialist", "Specialist"),
    Field("city", "CityTerritory", _INTEGER, "The city whose territory it is."),
    Field("player", "", _INTEGER, "That city's owner."),
    Field("road", "Road", _BOOLEAN),
    Field("boundary", "Boundary", _BOOLEAN, "On the rim of the map."),
    Field("rivers", "", _GROUP, "Its other three edges belong to its neighbours."),
)
RIVER_EDGES = ("W", "SW", "SE")

# For dating a save where the game's folder is not at hand.
STOCK_TURN_NAMES = {
    "TURNSCALE_YEAR": (),
    "TURNSCALE_SEMESTER": ("Early", "Late"),
    "TURNSCALE_SEASON": ("Spring", "Summer", "Fall", "Winter"),
}

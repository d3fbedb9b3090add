"""A save as plain values, and where its XML keeps each. None stands for what it does not say."""

from dataclasses import dataclass
from typing import NamedTuple

from modkit.model.entities import Identifiers, shown
from parsers.oldworld.save import Record
from schemas import fields
from schemas.fields import TURNS

_CULTURE, _MONEY = fields.Unit("culture", 10), fields.Unit("money", 10)
_NEEDS_GAME = "It needs the game's folder."
_X, _Y = "From 0, in the west.", "From 0, in the south."


class Sample(NamedTuple):
    """One turn's value in a player's history."""

    turn: int
    value: int


@dataclass
class Entity:
    """Something in a save, with its element. The game leaves most zeroes out, hence defaults."""

    record: Record


@dataclass
class Settings(Entity):
    """The game's set-up, its turn and its outcome."""

    name: str | None = shown(at="@GameName")
    turn: int | None = shown("Counted from 1.", at="Game/Turn")
    date_label: str | None = shown("Worked out from the turn and the turn scale.")
    turn_scale: str | None = shown(at="@TurnScale")
    turns_left: int | None = shown(f"Until the time victory. {_NEEDS_GAME}", TURNS)
    version: str | None = shown(at="@Version")
    mods: Identifiers = shown("As the version names them.")
    saved_on: str | None = shown(at="@SaveDate")
    scenario: str | None = shown(at="@Scenario")
    mode: str | None = shown(at="@GameMode")
    turn_style: str | None = shown(at="@TurnStyle")
    map_class: str | None = shown(at="@MapClass")
    map_size: str | None = shown(at="@MapSize")
    map_width: int | None = shown(at="@MapWidth")
    opponent_level: str | None = shown(at="@OpponentLevel")
    tribe_level: str | None = shown(at="@TribeLevel")
    event_level: str | None = shown(at="@EventLevel")
    development: str | None = shown(
        "How far ahead the computer's nations start.", at="@Development"
    )
    mortality: str | None = shown(at="@Mortality")
    options: Identifiers = shown(at="GameOptions")
    victories: Identifiers = shown(at="VictoryEnabled")
    content: Identifiers = shown("The DLC in play.", at="GameContent")
    game_over: bool = shown(at="Game/GameOver")
    winning_team: int | None = shown(at="Game/TeamVictoriesCompleted/Team")
    victory: str | None = shown(at="Game/TeamVictoriesCompleted/Team@Victory")


@dataclass
class Player(Entity):
    """A nation in play."""

    id: int
    points_history: tuple[Sample, ...]
    culture_rate_history: tuple[Sample, ...]
    """The whole nation's, in tenths. A save has no rate for a single city."""
    name: str | None = shown(at="@Name")
    nation: str | None = shown(at="@Nation")
    team: int = shown()
    human: bool = shown()
    cities: int | None = shown()
    points: int | None = shown("The latest in the player's history.")
    culture_points_from_cities: int | None = shown(f"For culture levels. {_NEEDS_GAME}")
    culture_rate_x10: int | None = shown("The whole nation's latest, a turn.", _CULTURE)
    money_x10: int = shown(unit=_MONEY, at="YieldStockpile/YIELD_MONEY", default=0)
    legitimacy: int | None = shown(at="Legitimacy")
    difficulty: str | None = shown()
    dynasty: str | None = shown(at="@Dynasty")
    laws: Identifiers = shown(at="ActiveLaw")
    techs: Identifiers = shown(at="TechCount")


@dataclass
class City(Entity):
    """A city, with its culture for the team that owns it."""

    id: int
    name: str = shown(at="Name")
    """A `CITYNAME_` identifier, or literal text."""
    player: int = shown("-1 if a tribe's, or being captured.", at="@Player", default=-1)
    level: str | None = shown("The culture level, for the owner's team.", at="TeamCulture/T.{team}")
    step: int = shown("Steps past the last level.", at="TeamCultureStep/T.{team}", default=0)
    progress_x10: int = shown("The bar.", _CULTURE, at="YieldProgress/YIELD_CULTURE", default=0)
    threshold_x10: int | None = shown(f"Where the bar is full. {_NEEDS_GAME}", _CULTURE)
    citizens: int = shown("Without the specialists.", at="Citizens", default=0)
    population: int | None = shown("Citizens, and the specialists on its tiles. Unverified.")
    x: int | None = shown(_X)
    y: int | None = shown(_Y)
    tile: int | None = shown(at="@TileID")
    team: int | None = shown()
    tribe: str | None = shown(at="Tribe")
    family: str | None = shown(at="@Family")
    capital: bool = shown(at="Capital")
    founded: int | None = shown("The turn.", at="@Founded")
    first_player: int | None = shown("The founder.", at="FirstPlayer")
    capture_turns: int = shown(unit=TURNS, at="CaptureTurns", default=0)
    assimilate_turns: int = shown("Falls after a capture.", at="AssimilateTurns", default=0)


@dataclass
class Tile(Entity):
    """A hexagon of the map."""

    revealed_to: frozenset[str]
    """Team numbers."""
    x: int = shown(_X)
    y: int = shown(_Y)
    terrain: str | None = shown(at="Terrain")
    height: str | None = shown(at="Height")
    vegetation: str | None = shown(at="Vegetation")
    resource: str | None = shown(at="Resource")
    improvement: str | None = shown(at="Improvement")
    specialist: str | None = shown(at="Specialist")
    city: int | None = shown("The city whose territory it is.", at="CityTerritory")
    player: int | None = shown("That city's owner.")
    road: bool = shown(at="Road")
    boundary: bool = shown("On the rim of the map.", at="Boundary")
    rivers: Identifiers = shown("Its other three edges belong to its neighbours.")


@dataclass
class Unit(Entity):
    """A unit, at the position of the tile that holds it."""

    id: int
    type: str | None = shown(at="@Type")
    player: int = shown("-1 if a tribe's.", at="@Player", default=-1)
    tribe: str | None = shown(at="@Tribe")
    x: int = shown(_X)
    y: int = shown(_Y)

"""A save as plain values. None stands for what the file does not say."""

from dataclasses import dataclass, field
from typing import NamedTuple

from parsers.oldworld.save import Record

Identifiers = tuple[str, ...]


class Sample(NamedTuple):
    """One turn's value in a player's history."""

    turn: int
    value: int


@dataclass(frozen=True)
class Entity:
    """Something in a save, with the element that it was read from."""

    record: Record = field(compare=False, repr=False)


@dataclass(frozen=True)
class Settings(Entity):
    """The game's set-up, its turn and its outcome."""

    name: str | None
    turn: int | None
    turn_scale: str | None
    version: str | None
    mods: Identifiers
    saved_on: str | None
    scenario: str | None
    mode: str | None
    turn_style: str | None
    map_class: str | None
    map_size: str | None
    map_width: int | None
    opponent_level: str | None
    tribe_level: str | None
    event_level: str | None
    development: str | None
    mortality: str | None
    options: Identifiers
    victories: Identifiers
    content: Identifiers
    game_over: bool
    winning_team: int | None
    victory: str | None


@dataclass(frozen=True)
class Player(Entity):
    """A nation in play."""

    id: int
    name: str | None
    nation: str | None
    dynasty: str | None
    team: int
    human: bool
    difficulty: str | None
    money_x10: int
    legitimacy: int | None
    laws: Identifiers
    techs: Identifiers
    points_history: tuple[Sample, ...]
    culture_rate_history: tuple[Sample, ...]
    """The whole nation's, in tenths. A save has no rate for a single city."""


@dataclass(frozen=True)
class City(Entity):
    """A city, with its culture for the team that owns it."""

    id: int
    name: str
    """A `CITYNAME_` identifier, or literal text."""
    player: int
    """-1 for nobody."""
    team: int | None
    level: str | None
    step: int
    progress_x10: int
    citizens: int
    population: int | None
    tile: int | None
    x: int | None
    y: int | None
    tribe: str | None
    family: str | None
    capital: bool
    founded: int | None
    first_player: int | None
    capture_turns: int
    assimilate_turns: int


@dataclass(frozen=True)
class Tile(Entity):
    """A hexagon of the map."""

    x: int
    y: int
    terrain: str | None
    height: str | None
    vegetation: str | None
    resource: str | None
    improvement: str | None
    specialist: str | None
    city: int | None
    player: int | None
    road: bool
    boundary: bool
    rivers: Identifiers
    revealed_to: frozenset[str]
    """Team numbers."""


@dataclass(frozen=True)
class Unit(Entity):
    """A unit, at the position of the tile that holds it."""

    id: int
    type: str | None
    player: int
    tribe: str | None
    x: int
    y: int

"""A save as plain values, with the XML's identifiers in place of the positions that it stores.

What only the body holds is None where that was not read.
"""

from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from modkit.games.civ4.saves.infos import Infos
from modkit.rules.context import NoResultError
from parsers.civ4.save.body import Body
from parsers.civ4.save.file import HUMAN, SaveFile, text_of
from parsers.civ4.save.scanner import Record

Identifiers = tuple[str, ...]


class Source(NamedTuple):
    """The records that an entry was read from. Its place in their arrays is `slot`."""

    records: Sequence[Record]
    slot: int = 0

    def offset(self, field: str) -> int:
        """For a value that is worked out, the start of the entry."""
        holder = next((record for record in self.records if field in record), None)
        if holder is None:
            return self.records[0].starts[0]
        return holder.offset(field, 0 if field in ("civics", "buildings") else self.slot)


class Settings(NamedTuple):
    """The game's set-up and its turn."""

    source: Source
    name: str
    mod: str | None
    map_script: str
    speed: str
    calendar: str
    era: str
    world: str
    climate: str
    sea_level: str
    victories: Identifiers
    options: Identifiers | None = None
    turn: int | None = None
    max_turns: int | None = None
    date_label: str | None = None
    start_year: int | None = None
    start_turn: int | None = None
    map_width: int | None = None
    map_height: int | None = None
    victory: str | None = None

    @property
    def end_turn(self) -> int | None:
        if self.start_turn is None or self.max_turns is None or self.max_turns <= 0:
            return None
        return self.start_turn + self.max_turns

    @property
    def turns_left(self) -> int | None:
        if self.end_turn is None or self.turn is None or self.victory:
            return None
        return max(0, self.end_turn - self.turn)


class Player(NamedTuple):
    """A slot that is or was in play."""

    source: Source
    slot: int
    name: str
    """As stored: a text tag, literal text, or nothing."""
    civilization: str | None
    leader: str | None
    traits: Identifiers | None
    handicap: str | None
    team: int
    human: bool
    barbarian: bool
    alive: bool | None = None
    era: str | None = None
    gold: int | None = None
    score: int | None = None
    population: int | None = None
    cities: int | None = None
    units: int | None = None
    civics: Identifiers | None = None
    anarchy_turns: int | None = None
    anarchy_cap: int | None = None
    anarchy_modifier: int | None = None
    revolution_wait: int | None = None
    golden_age_turns: int | None = None
    golden_age_modifier: int | None = None

    @property
    def id(self) -> str:
        return f"player:{self.slot}"


class City(NamedTuple):
    """A city, without its buildings."""

    source: Source
    id: str
    name: str
    """As stored, which is nearly always a text tag."""
    owner: int
    x: int
    y: int
    population: int
    culture: Decimal
    culture_rate: Decimal
    level: str | None
    occupation_turns: int
    capital: bool
    founded: int


def read_settings(file: SaveFile, body: Body | None, infos: Infos) -> Settings:
    header, setup = file.settings, file.setup
    records = [header, setup, file.preamble, *((body.game, body.map) if body else ())]

    def chosen(field: str) -> str:
        return infos.named(field, header[field]) or "NONE"

    settings = Settings(
        Source([record for record in records if record]),
        name=text_of(header, "name"),
        mod=file.mod or None,
        map_script=text_of(header, "map_script"),
        speed=chosen("speed"),
        calendar=chosen("calendar"),
        era=chosen("era"),
        world=chosen("world"),
        climate=chosen("climate"),
        sea_level=chosen("sea_level"),
        victories=infos.switched_on("victories", header.raw("victories")),
    )
    if setup is None:
        return settings
    turn, options = setup["turn"], infos.switched_on("options", file.options)
    settings = settings._replace(turn=turn, max_turns=setup["max_turns"], options=options)
    if body is None:
        return settings
    start_year, date = body.game["start_year"], None
    with suppress(NoResultError):
        date = infos.date_label(turn, settings.speed, settings.calendar, start_year)
    return settings._replace(
        date_label=date,
        start_year=start_year,
        start_turn=body.game["start_turn"],
        map_width=body.map["map_width"],
        map_height=body.map["map_height"],
        victory=infos.named("victory", body.game["victory"]),
    )


def read_players(file: SaveFile, body: Body | None, infos: Infos) -> list[Player]:
    setup, players = file.setup, []
    if setup is None:
        return []
    columns = map(setup.numbers, ("civilization", "leader", "handicap", "team", "status"))
    for slot, (civilization, head, handicap, team, status) in enumerate(zip(*columns, strict=True)):
        if civilization >= 0:
            leader = infos.named("leader", head)
            player = Player(
                Source([setup], slot),
                slot,
                text_of(setup.parts["leader_names"][slot], "text"),
                infos.named("civilization", civilization),
                leader,
                infos.traits(leader or ""),
                infos.named("handicap", handicap),
                team,
                human=status == HUMAN,
                barbarian=slot == file.slots - 1,
            )
            players.append(_with_state(player, body, infos) if body else player)
    return players


def _with_state(player: Player, body: Body, infos: Infos) -> Player:
    record = body.players[player.slot]
    civics = (infos.named("civics", civic) for civic in record.numbers("civics"))
    return player._replace(
        source=Source([record, *player.source.records, body.game], player.slot),
        alive=bool(record["alive"]),
        era=infos.named("era", record["era"]),
        gold=record["gold"],
        score=body.game.numbers("score")[player.slot],
        population=record["population"],
        cities=len(record.parts["cities"]),
        units=len(record.parts["units"]),
        civics=tuple(filter(None, civics)),
        anarchy_turns=record["anarchy_turns"],
        anarchy_cap=record["anarchy_cap"],
        anarchy_modifier=record["anarchy_modifier"],
        revolution_wait=record["revolution_wait"],
        golden_age_turns=record["golden_age_turns"],
        golden_age_modifier=record["golden_age_modifier"],
    )


def read_cities(body: Body, infos: Infos) -> list[City]:
    """By owner, and then as stored."""
    stored = (city for player in body.players for city in player.parts["cities"])
    return [
        City(
            Source([city], city["owner"]),
            f"city:{number}",
            text_of(city, "name"),
            city["owner"],
            city["x"],
            city["y"],
            city["population"],
            Decimal(city.numbers("culture")[city["owner"]]) / 100,
            Decimal(city["culture_rate"]) / 100,
            infos.named("level", city["level"]),
            city["occupation_turns"],
            body.players[city["owner"]]["capital"] == city["id"],
            city["founded"],
        )
        for number, city in enumerate(stored)
    ]

"""A save as plain values, with the XML's identifiers in place of the positions that it stores.

What only the body holds is None where that was not read.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple

from modkit.games.civ4.saves.infos import Infos
from modkit.model.entities import Identifiers, shown
from modkit.rules.context import NoResultError
from parsers.civ4.save.body import Body
from parsers.civ4.save.file import HUMAN, SaveFile, text_of
from parsers.civ4.save.scanner import Record
from schemas.fields import PERCENT, TURNS

_HUNDREDTHS = "Stored in hundredths."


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


@dataclass(eq=False, repr=False)
class Settings:
    """The game's set-up and its turn."""

    source: Source
    name: str = shown()
    turn: int | None = shown("Counted from 0.")
    date_label: str | None = shown("Worked out from the turn, the start year and the calendar.")
    start_year: int | None = shown("The year of turn 0. Negative is BC.")
    start_turn: int | None = shown()
    max_turns: int | None = shown(
        "The game ends this long after its start turn; 0 for never.", TURNS
    )
    speed: str = shown()
    calendar: str = shown()
    era: str = shown("The starting era.")
    world: str = shown()
    climate: str = shown()
    sea_level: str = shown()
    map_script: str = shown()
    map_width: int | None = shown()
    map_height: int | None = shown()
    mod: str | None = shown("The mod that the game asks for.")
    options: Identifiers | None = shown(row="option")
    victories: Identifiers = shown("Those that can be won.", row="victory")
    victory: str | None = shown("The one that was won.")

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


@dataclass(eq=False, repr=False)
class Player:
    """A slot that is or was in play."""

    source: Source
    slot: int
    name: str
    """As stored: a text tag, literal text, or nothing."""
    barbarian: bool
    civilization: str | None = shown()
    leader: str | None = shown()
    gold: int | None = shown()
    score: int | None = shown()
    cities: int | None = shown()
    population: int | None = shown()
    units: int | None = shown()
    anarchy_turns: int | None = shown("Left of the present anarchy.", TURNS)
    civics: Identifiers | None = shown(row="civic")
    revolution_wait: int | None = shown("Until civics can be changed again.", TURNS)
    anarchy_cap: int | None = shown("The longest anarchy that the leader's traits allow.", TURNS)
    anarchy_modifier: int | None = shown("From buildings.", PERCENT)
    golden_age_turns: int | None = shown("Left of a golden age, which has no anarchy.", TURNS)
    golden_age_modifier: int | None = shown("From buildings.", PERCENT)
    traits: Identifiers | None = shown(
        "The leader's, by the XML. A save does not store them.", row="trait"
    )
    era: str | None = shown("The era that the player has reached.")
    handicap: str | None = shown()
    team: int = shown()
    human: bool = shown()
    alive: bool | None = shown()

    @property
    def id(self) -> str:
        return f"player:{self.slot}"


@dataclass(eq=False, repr=False)
class City:
    """A city of any player."""

    source: Source
    id: str
    owner: int = shown()
    population: int = shown()
    culture: Decimal = shown(f"The owner's. {_HUNDREDTHS}")
    culture_rate: Decimal = shown(f"Culture a turn. {_HUNDREDTHS}")
    level: str | None = shown("The culture level, as stored. An occupied city has none.")
    occupation_turns: int = shown(unit=TURNS)
    capital: bool = shown()
    founded: int = shown("The turn.")
    x: int = shown()
    y: int = shown("Counted from the south.")
    name: str = shown("As stored, which is nearly always a text tag.")
    buildings: Identifiers | None = shown(row="building")
    """Only the table fills this in, since naming them means reading the largest XML file."""


@dataclass(eq=False, repr=False)
class SavedPlot:
    """A square of the map, as its table shows it."""

    source: Source
    plot_type: int = shown()
    terrain: str | None = shown()
    feature: str | None = shown()
    bonus: str | None = shown()
    improvement: str | None = shown()
    route: str | None = shown()
    owner: int | None = shown()
    north_of_river: bool = shown()
    west_of_river: bool = shown()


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
    if setup:
        settings.turn, settings.max_turns = setup["turn"], setup["max_turns"]
        settings.options = infos.switched_on("options", file.options)
    if setup and body:
        settings.start_year, settings.start_turn = body.game["start_year"], body.game["start_turn"]
        settings.map_width, settings.map_height = body.map["map_width"], body.map["map_height"]
        settings.victory = infos.named("victory", body.game["victory"])
        with suppress(NoResultError):
            settings.date_label = infos.date_label(
                setup["turn"], settings.speed, settings.calendar, settings.start_year
            )
    return settings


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
                civilization=infos.named("civilization", civilization),
                leader=leader,
                traits=infos.traits(leader or ""),
                handicap=infos.named("handicap", handicap),
                team=team,
                human=status == HUMAN,
                barbarian=slot == file.slots - 1,
            )
            players.append(_with_state(player, body, infos) if body else player)
    return players


def _with_state(player: Player, body: Body, infos: Infos) -> Player:
    record = body.players[player.slot]
    civics = (infos.named("civics", civic) for civic in record.numbers("civics"))
    return replace(
        player,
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
            name=text_of(city, "name"),
            owner=city["owner"],
            x=city["x"],
            y=city["y"],
            population=city["population"],
            culture=Decimal(city.numbers("culture")[city["owner"]]) / 100,
            culture_rate=Decimal(city["culture_rate"]) / 100,
            level=infos.named("level", city["level"]),
            occupation_turns=city["occupation_turns"],
            capital=body.players[city["owner"]]["capital"] == city["id"],
            founded=city["founded"],
        )
        for number, city in enumerate(stored)
    ]


def read_plot(plot: Record, infos: Infos) -> SavedPlot:
    return SavedPlot(
        Source([plot]),
        plot_type=plot["plot_type"],
        terrain=infos.named("terrain", plot["terrain"]),
        feature=infos.named("feature", plot["feature"]),
        bonus=infos.named("bonus", plot["bonus"]),
        improvement=infos.named("improvement", plot["improvement"]),
        route=infos.named("route", plot["route"]),
        owner=None if plot["owner"] < 0 else plot["owner"],
        north_of_river=bool(plot["north_of_river"]),
        west_of_river=bool(plot["west_of_river"]),
    )

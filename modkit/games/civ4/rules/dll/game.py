"""The made-up game: the least that fits a rule's inputs, by default on its first turn."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from modkit.base.memo import memoized
from modkit.games.civ4.rules.dll.cities import City, Plot
from modkit.games.civ4.rules.dll.entity import Answer, Call, Entity, always
from modkit.games.civ4.rules.dll.infos import Defines, Globals
from modkit.games.civ4.rules.dll.players import Player, Team
from modkit.games.civ4.rules.dll.run import Run
from modkit.games.civ4.rules.dll.settings import SETTINGS, era_of, of_the_world, speed_of
from modkit.games.civ4.rules.dll.slots import Slots
from modkit.games.civ4.rules.dll.units import Unit
from modkit.games.civ4.rules.kinds import ERAS, SPEEDS
from modkit.interpreter.numbers import whole
from modkit.interpreter.values import method
from modkit.model.address import Address
from modkit.rules.arithmetic import percent_of
from parsers.cpp.program import Scope

TURNS = {
    "GameTurn": "turn",
    "StartTurn": "start_turn",
    "MaxTurns": "max_turns",
    "EstimateEndTurn": "end_turn",
    "StartYear": "start_year",
}
"""What `CvGame::init` sets, by the name in its getter and its setter, with the input for each."""


def _turn_getter(name: str) -> Answer:
    def get(game: "CvGame") -> Any:
        if name in game.turns:
            return game.turns[name]
        return game.run.given_or(TURNS[name], lambda: _as_it_starts(game.run, name))

    return get


def _turn_setter(name: str) -> Answer:
    def set_(game: "CvGame", value: int) -> None:
        if game.history.drafts is None and name not in game.fixed:
            game.run.has_changed = True
            game.turns[name] = value

    return set_


def _as_it_starts(run: Run, name: str) -> int:
    """By the stock rule, for a formula that is about something else."""
    if name == "StartYear":
        return run.define("START_YEAR")
    speed, era, context = speed_of(run), era_of(run), run.context
    run.consulted += Address(SPEEDS, speed, "GameTurnInfos"), Address(ERAS, era, "iStartPercent")
    total = sum(
        context.integer_in(row, "iTurnsPerIncrement")
        for row in context.rows(SPEEDS, speed, "GameTurnInfos")
    )
    start = percent_of(total, context.integer(ERAS, era, "iStartPercent"))
    return {"EstimateEndTurn": total, "MaxTurns": total - start}.get(name, start)


class CvGame(Entity):
    """`GC.getGame()`."""

    not_followed = ("AI_init", "doUpdateCacheOnTurn")
    offered = SETTINGS | {
        **{f"get{name}": _turn_getter(name) for name in TURNS},
        **{f"set{name}": _turn_setter(name) for name in TURNS},
        "isFinalInitialized": always(False),
    }

    def __init__(self, run: "Game") -> None:
        super().__init__(run, "CvGame", None, "game")
        self.turns: dict[str, Any] = {}
        self.fixed: set[str] = set()
        """Those of the turns that the code may not set."""
        self._slots = run.slots

    def start(self, *, keeps_turn: bool) -> tuple[int, int, int]:
        """The first turn, the last and the limit, as `init` sets them."""
        self.fixed |= {"GameTurn"} if keeps_turn else set()
        goal = self.goal(*(f"set{name}" for name in TURNS))
        self.run.call(self, "init", self.offered["getHandicapType"](self), goal=goal)
        first, last, limit = (
            self.offered[f"get{n}"](self) for n in ("StartTurn", "EstimateEndTurn", "MaxTurns")
        )
        return self.run.number(first), self.run.number(last), self.run.number(limit)

    def calls(self) -> Iterator[Call]:
        yield Call(self, "init", [self.offered["getHandicapType"](self)])

    @method("getElapsedGameTurns")
    def elapsed(self) -> Any:
        return self.offered["getGameTurn"](self) - self.offered["getStartTurn"](self)

    @method("getActivePlayer")
    def active_player(self) -> Any:
        """The human at the screen."""
        return self._slots.player_id(self._slots.team_size() if self.run.given("ai") else 0)

    @method("getActiveTeam")
    def active_team(self) -> Any:
        return self._slots.team_id(self._slots.team_size() if self.run.given("ai") else 0)

    @method("isVictoryValid")
    def is_victory_valid(self, _victory: int) -> Any:
        """Only the time victory is ever asked about for a rule that has this input."""
        return self.run.given_or("time_victory", lambda: True)

    @method("countCivPlayersEverAlive", "getCivPlayersEverAlive", "countCivPlayersAlive")
    def players(self) -> int:
        return self._slots.players()


class InitCore(Entity):
    """`GC.getInitCore()`, which holds what was chosen before the game began."""

    offered = SETTINGS

    @method("getSlotStatus")
    def slot_status(self, _player: int) -> Any:
        return self.run.linker.constant_in("SS_TAKEN", Scope())


class Map(Entity):
    """`GC.getMap()`. Its plots are all alike."""

    offered = SETTINGS
    run: "Game"

    @method("plot", "plotSoren", "getPlot")
    def plot(self, *_: Any) -> Plot:
        return Plot(self.run, self.run.slots, "CvPlot", 0, "plot")


class GameGlobals(Globals):
    """`GC`, with the ways to the game's other objects."""

    run: "Game"

    @method("getGame", "AI_getGame")
    def game(self) -> Entity:
        return self.run.game

    @method("getDefinesVarSystem")
    def defines(self) -> Defines:
        return Defines(self)

    @method("getMap")
    def map(self) -> Entity:
        return self.run.map

    @method("getInitCore")
    def init_core(self) -> Entity:
        return self.run.init_core


class Game(Run):
    """A run, with the objects of its game. Each is made when the code first asks for it."""

    @cached_property
    def globals(self) -> GameGlobals:
        return GameGlobals(self)

    @cached_property
    def game(self) -> CvGame:
        return CvGame(self)

    @cached_property
    def map(self) -> Entity:
        return Map(self, "CvMap", None, "map")

    @cached_property
    def init_core(self) -> Entity:
        return InitCore(self, "CvInitCore", None, "setup")

    @cached_property
    def texts(self) -> Entity:
        return Entity(self, "CvGameTextMgr", None)

    def units(self) -> tuple[Unit, Unit]:
        """The attacker and the defender."""
        return Unit(self, self.globals, self.slots, "attacker"), Unit(
            self, self.globals, self.slots, "defender"
        )

    @cached_property
    def slots(self) -> Slots:
        return Slots(self, self._usual_players)

    @property
    def player(self) -> Player:
        return self.player_at(0)

    @property
    def team(self) -> Team:
        return self.team_at(0)

    @property
    def city(self) -> City:
        """The one that the rule is about."""
        return self.player.city(0)

    @memoized
    def player_at(self, number: int) -> Player:
        return Player(self, number, self.slots, self.globals, self.player_at)

    @memoized
    def team_at(self, number: int) -> Team:
        return Team(self, number, self.slots)

    def close(self) -> None:
        """Let go of the data, which the objects' references to each other would keep alive."""
        vars(self).clear()

    def _usual_players(self) -> int:
        is_advised = self.has(self.game, "getRecommendedPlayers")
        return whole(
            self.game.call("getRecommendedPlayers")
            if is_advised
            else of_the_world(self, "iDefaultPlayers")
        )

"""The made-up game's players and teams."""

from collections.abc import Callable, Iterator
from typing import Any

from modkit.base.memo import memoized
from modkit.games.civ4.rules.combinations import civic_options
from modkit.games.civ4.rules.dll.cities import City
from modkit.games.civ4.rules.dll.consulted import Unrepeatable
from modkit.games.civ4.rules.dll.entity import Answer, Call, Entity, always
from modkit.games.civ4.rules.dll.infos import LEADERS, MADE_UP, Globals
from modkit.games.civ4.rules.dll.run import Run, enum_of
from modkit.games.civ4.rules.dll.settings import current_era, handicap_of, starter
from modkit.games.civ4.rules.dll.slots import Slots
from modkit.games.civ4.rules.kinds import (
    BUILDINGS,
    CIVICS,
    CIVILIZATIONS,
    ERAS,
    HANDICAPS,
    OPTIONS,
    TECHS,
    UNITS,
)
from modkit.interpreter.numbers import EvaluationError, Unknown
from modkit.interpreter.values import Pointer, method


class Agent(Entity):
    """What a player and a team have in common."""

    offered = dict.fromkeys(("isMinorCiv", "isAVassal", "isCapitulated"), always(False))

    def __init__(self, run: Run, cls: str, number: int, slots: Slots, label: str) -> None:
        super().__init__(run, cls, number, label if number == 0 else f"other_{label}")
        self.number, self.slots = number, slots

    @method("isBarbarian", "isNPC")
    def is_barbarian(self) -> bool:
        return self.number == self.slots.barbarians

    @method("isHuman")
    def is_human(self) -> bool:
        return self.number == 0 and not self.run.given("ai")

    @method("getHandicapType")
    def handicap(self) -> Any:
        run = self.run
        if self.number < self.slots.team_size() and (own := run.given("own_handicap")):
            return run.entry(HANDICAPS, own)
        if self.number < self.slots.team_size() and not run.given("ai"):
            return run.entry(HANDICAPS, handicap_of(run))
        return enum_of(HANDICAPS)(run.define("AI_HANDICAP"))


def _own(name: str, usual: Any, *, grows: bool = True) -> Answer:
    """The player's input. Any other player that is alive is taken to be new."""

    def answer(player: "Player", *_: Any) -> Any:
        if player.number == 0:
            return player.run.given_or(name, lambda: usual, grows=grows)
        return (
            player.run.assume(f"others_{name}", usual, grows=grows)
            if usual and player.is_alive()
            else type(usual)()
        )

    return answer


class Player(Agent):
    """`GET_PLAYER`. Only number 0 has civics, buildings, traits and cities to look at."""

    not_followed = ("setAlive", "setCivics", "setupGraphical", "AI_init", "setCommercePercent")
    offered = Agent.offered | {
        "getTotalPopulation": _own("population", 1),
        "getNumUnits": _own("units", 0),
        "getNumMilitaryUnits": _own("military_units", 0),
        "getNumOutsideUnits": _own("outside_units", 0),
        "getExtraUnitCost": _own("extra_cost", 0),
        "getInflationModifier": _own("event_modifier", 0),
        "getUnitClassCount": _own("owned", 0),
        "isAnarchy": _own("in_anarchy", False, grows=False),
        "isGoldenAge": _own("golden_age", False, grows=False),
        **dict.fromkeys(("isFoundedFirstCity", "canRevolution", "canConvert"), always(True)),
        "getCurrentResearch": always(enum_of(TECHS)(-1)),
    }

    def __init__(
        self,
        run: Run,
        number: int,
        slots: Slots,
        tables: Globals,
        player_at: Callable[[int], "Player"],
    ) -> None:
        super().__init__(run, "CvPlayer", number, slots, "player")
        self._tables, self._player_at = tables, player_at
        self.timer: Any = Unknown("it sets no timer")
        self._path_lengths: dict[object, Any] = {}
        if 0 < number <= len(run.inputs.get("teammates_born") or ()):
            self.history = player_at(0).history  # Each birth in a team may change them all.

    def calls(self) -> Iterator[Call]:
        run = self.run
        yield Call(self, "init", [self.slots.player_id(self.number)])
        if self.number:
            return
        teammates = run.given("teammates_born") or ()
        team = {self._player_at(n): count for n, count in enumerate(teammates, 1)}
        yield from (Call(player, "init", [player.id()]) for player in team)
        for civic in run.given("civics") or ():
            yield Call(self, "processCivics", [run.entry(CIVICS, civic), 1])
        for building in run.given("buildings") or ():
            yield Call(
                self, "processBuilding", [run.entry(BUILDINGS, building), 1, self.city(0).area()]
            )
        for player, count in {self: run.given("born") or 0, **team}.items():
            is_general = bool(count and run.given("general"))
            birth = Call(
                player, "createGreatPeople", [enum_of(UNITS)(0), not is_general, is_general]
            )
            yield from [birth] * count

    @method("getID")
    def id(self) -> Any:
        return self.slots.player_id(self.number)

    @method("getTeam")
    def team(self) -> Any:
        return self.slots.team_id(self.slots.team_of(self.number))

    @method("isAlive", "isEverAlive")
    def is_alive(self) -> bool:
        return self.slots.is_alive(self.number)

    @method("getLeaderType", "getPersonalityType")
    def leader(self) -> Any:
        return enum_of(LEADERS)(MADE_UP + self.number)

    @method("getCivilizationType")
    def civilization_type(self) -> Any:
        own = self.run.given("civilization") if self.number == 0 else None
        return self.run.entry(CIVILIZATIONS, own) if own else enum_of(CIVILIZATIONS)(MADE_UP)

    @method("getCivilization")
    def civilization(self) -> Any:
        """Where a DLL has a class for what a civilization can build."""
        info = self._tables.info(CIVILIZATIONS, self.civilization_type())
        return self.run.runtime.new("CvCivilization", self.run, info)

    @method("getCurrentEra")
    def era(self) -> Any:
        """`init` comes before any technology is given."""
        return enum_of(ERAS)(0) if self.history.running == "init" else current_era(self.run)

    @method("getCivics")
    def civic(self, option: int) -> Any:
        run = self.run
        name, options = run.id_at(OPTIONS, option), civic_options(run.context)
        held = run.given("held_civics") or run.given("civics") or () if self.number == 0 else ()
        run.consulted.append(Unrepeatable("the civics' options"))
        civic = next((civic for civic in held if options[civic] == name), None)
        first = next((civic for civic, its in options.items() if its == name), None)
        civic = civic or (first and run.assume(name, first, CIVICS))
        return run.entry(CIVICS, civic) if civic else run.no_entry(CIVICS)

    @method("getCommerceRate")
    def commerce(self, commerce: int) -> Any:
        name = self.run.id_at("CommerceInfo", commerce)
        return self.run.given_or(
            "beakers" if name == "COMMERCE_RESEARCH" else name, lambda: 0, grows=True
        )

    @method("getNumCities")
    def cities(self) -> Any:
        vassals = self.run.given("vassal_cities") if self.number else None
        return vassals if vassals and self.slots.rank(self.number) == 1 else _own("cities", 1)(self)

    @memoized
    def city(self, number: int) -> City:
        """The first is the one that the rule is about. The second, if any, is the capital."""
        if self.number:
            raise EvaluationError("it looks at another player's cities, which no input gives")
        return City(self.run, self.slots, number)

    @method("firstCity")
    def first_city(self, position: Pointer, *_: Any) -> Any:
        position.location.store(0)
        return self.next_city(position)

    @method("nextCity")
    def next_city(self, position: Pointer, *_: Any) -> Any:
        number = position.pointee()
        position.location.store(number + 1)
        return self.city(number) if number < self.cities() else 0

    @method("getCapitalCity", "getCapital")
    def capital(self) -> City:
        return self.city(min(1, self.cities() - 1))

    @method("initUnit")
    def new_unit(self, *_: Any) -> Entity:
        return Entity(self.run, "CvUnit", Unknown)

    @method("setRevolutionTimer", "setConversionTimer")
    def set_timer(self, turns: int) -> None:
        self.timer = turns

    @method("getCivicAnarchyLength")
    def civic_anarchy(self, *arguments: Any) -> Any:
        turns = self.run.given("anarchy_turns")
        return self.call("getCivicAnarchyLength", *arguments) if turns is None else turns

    @method("getReligionAnarchyLength")
    def religion_anarchy(self, *arguments: Any) -> Any:
        turns = self.run.given("anarchy_turns")
        return self.call("getReligionAnarchyLength", *arguments) if turns is None else turns

    @method("findPathLength")
    def path_length(self, *arguments: Any) -> Any:
        """The game works this out again for each way to a technology, millions of times in all."""
        key = arguments, self["m_researchQueue"].length()
        if key not in self._path_lengths:
            self._path_lengths[key] = self.call("findPathLength", *arguments)
        return self._path_lengths[key]


class Team(Agent):
    """`GET_TEAM`. Number 0 has met the rivals that know the rule's technology."""

    not_followed = ("AI_init", "declareWar", "meet", "makeHasMet")

    def __init__(self, run: Run, number: int, slots: Slots) -> None:
        super().__init__(run, "CvTeam", number, slots, "team")

    def calls(self) -> Iterator[Call]:
        yield Call(self, "init", [self.id()])

    @method("getID")
    def id(self) -> Any:
        return self.slots.team_id(self.number)

    @method("getLeaderID")
    def leader(self) -> Any:
        return self.slots.player_id(self.number)

    @method("getNumMembers", "getAliveCount")
    def members(self) -> int:
        if self.number == 0:
            return self.slots.team_size()
        return int(self.number >= self.slots.team_size() and self.slots.is_alive(self.number))

    @method("isAlive", "isEverAlive")
    def is_alive(self) -> bool:
        return bool(self.members())

    @method("hasMetHuman")
    def has_met_human(self) -> Any:
        return self.run.given_or("met_human", lambda: False)

    @method("isVassal")
    def is_vassal(self, master: int) -> bool:
        return (
            self.slots.part_of(master) == 0
            and self.slots.rank(self.number) == 1
            and bool(self.run.given("vassal_cities"))
        )

    @method("isHasMet")
    def has_met(self, team: int) -> bool:
        other = self.slots.part_of(team)
        if other == self.number or 0 not in (other, self.number):
            return other == self.number
        run = self.run
        met = run.given_or("teams_met", lambda: run.given("teams_knowing") or 0, grows=True)
        return bool(0 < self.slots.rank(other or self.number) <= met)

    @method("isHasTech")
    def has_tech(self, tech: int) -> bool:
        if tech < 0:
            return True
        run, name = self.run, self.run.id_at(TECHS, tech)
        if self.number and name == run.given("tech"):
            return 0 < self.slots.rank(self.number) <= (run.given("teams_knowing") or 0)
        if (known := run.given("known")) is None:
            run.assume("known", "the free technologies", grows=True)
            known = run.once("free", lambda: starter(run).free_techs(run.context))
        return name in known

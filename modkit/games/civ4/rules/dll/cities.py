"""The made-up game's cities, with their plots and landmasses."""

from collections.abc import Iterator
from typing import Any

from modkit.games.civ4.rules.dll.entity import Answer, Call, Entity, given
from modkit.games.civ4.rules.dll.run import Run
from modkit.games.civ4.rules.dll.slots import Slots
from modkit.games.civ4.rules.kinds import BUILDINGS
from modkit.interpreter.numbers import Unknown
from modkit.interpreter.values import method


class Area(Entity):
    """A landmass: the capital's, or that of the colony."""

    def calls(self) -> Iterator[Call]:
        yield Call(self, "init", [self.key, False])

    def operate(self, symbol: str, left: Any, right: Any) -> Any:
        is_same = isinstance(left, Area) and isinstance(right, Area) and left.key == right.key
        return super().operate(symbol, left, left if is_same else right)

    @method("getID")
    def id(self) -> Any:
        return self.key

    @method("getCitiesPerPlayer")
    def cities(self, *_: Any) -> int:
        in_colony = self.run.given("colony_cities") or 0
        return int(in_colony if self.key else self.run.given_or("cities", lambda: 1) - in_colony)


class Placed(Entity):
    """What a city and its plot have in common. The player's other cities are all at the capital."""

    def __init__(self, run: Run, slots: Slots, cls: str, number: int, label: str) -> None:
        super().__init__(run, cls, number, label if number == 0 else f"other_{label}")
        self.number, self.slots = number, slots

    @method("getOwner")
    def owner(self) -> Any:
        return self.slots.player_id(0)

    @method("getTeam")
    def team(self) -> Any:
        return self.slots.team_id(0)

    @method("getX")
    def x(self) -> int:
        return 0 if self.number else int((self.run.given("position") or (0, 0))[0])

    @method("getY")
    def y(self) -> int:
        return 0 if self.number else int((self.run.given("position") or (0, 0))[1])

    @method("area")
    def area(self) -> Area:
        in_colony = self.run.given("colony_cities") or 0
        is_abroad = self.number != 1 and max(0, self.number - 1) < in_colony
        return Area(self.run, "CvArea", int(is_abroad), "area")

    @method("getArea")
    def area_or_its_id(self) -> Any:
        """The stock game's gives a number, and later DLLs' the area itself."""
        getters = self.run.linker.methods(self.cls, "getArea")
        return (
            self.area()
            if getters and getters[0].signature.result.base == "CvArea"
            else self.area().id()
        )

    @method("isArea")
    def is_on(self, area: Area) -> bool:
        return bool(area.key == self.area().key)


class Plot(Placed):
    """A city's."""


def _of_the_first(name: str, usual: Any) -> Answer:
    return lambda city, *_: given(name if city.number == 0 else f"others_{name}", usual)(city)


class City(Placed):
    """One of the player's."""

    not_followed = (
        *("AI_init", "setupGraphical"),
        *("setNumRealBuilding", "setNumFreeBuilding", "setNumFreeAreaBuilding"),
        *("setPopulation", "changePopulation", "updateCultureLevel", "updateMaintenance"),
    )
    offered = Placed.offered | {
        **dict.fromkeys(("getPopulation", "getHighestPopulation"), _of_the_first("city_size", 1)),
        "isWeLoveTheKingDay": _of_the_first("celebrating", False),
        "isOccupation": _of_the_first("occupation", False),
        "isConnectedToCapital": _of_the_first("connected", True),
        "getNumBonuses": _of_the_first("resources", 0),
        "isCoastal": _of_the_first("coastal", False),
        "getCultureTimes100": _of_the_first("culture_hundredths", 0),
        "calculateCorporationMaintenanceTimes100": _of_the_first("corporations", 0),
    }

    def __init__(self, run: Run, slots: Slots, number: int) -> None:
        super().__init__(run, slots, "CvCity", number, "city")
        self.culture_level: Any = Unknown("it sets no level")

    def calls(self) -> Iterator[Call]:
        yield Call(self, "init", [self.number, self.owner(), 0, 0, False, False])
        for building in self._buildings():
            yield Call(self, "processBuilding", [self.run.entry(BUILDINGS, building), 1])

    @method("getID")
    def id(self) -> int:
        return self.number

    @method("plot", "getPlot")
    def plot(self) -> Plot:
        return Plot(self.run, self.slots, "CvPlot", self.number, "plot")

    @method("isCapital")
    def is_capital(self) -> bool:
        return self.number == min(1, self.run.given_or("cities", lambda: 1) - 1)

    @method("isGovernmentCenter")
    def governs(self) -> bool:
        return self.is_capital() or (self.number == 0 and bool(self.run.given("governs")))

    @method("getNumBuilding", "getNumRealBuilding", "getNumActiveBuilding")
    def count_of(self, building: int) -> int:
        return sum(self.run.entry(BUILDINGS, each) == building for each in self._buildings())

    @method("setCultureLevel")
    def set_culture_level(self, level: Any, *_: Any) -> None:
        self.culture_level = level

    def _buildings(self) -> tuple[str, ...]:
        return () if self.number else self.run.given("city_buildings") or ()

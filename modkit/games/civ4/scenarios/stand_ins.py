"""The entries that a calendar needs, for where the game is not installed."""

from collections.abc import Iterator

from modkit.model.nodes import Node
from modkit.model.tables import Entry
from modkit.rules.months import MONTHS
from schemas.civ4 import stock_saves as stock
from schemas.civ4.tables import DEFINE


class StockEntry(Entry):
    def __init__(self, kind: str, id: str, name: str, *values: Node) -> None:
        super().__init__(kind, id)
        self.name, self._values = name, values

    def read(self) -> Node:
        return Node(self.kind, children=self._values)


def stock_entries() -> Iterator[StockEntry]:
    for calendar in stock.IDENTIFIERS["CalendarInfo"]:
        yield StockEntry("CalendarInfo", calendar, _name_of(calendar))
    for name in MONTHS:
        yield StockEntry("MonthInfo", f"MONTH_{name.upper()}", name)
    for name in stock.SEASONS:
        yield StockEntry("SeasonInfo", f"SEASON_{name.upper()}", name)
    for era, percent in zip(stock.IDENTIFIERS["EraInfo"], stock.ERA_START_PERCENTS, strict=True):
        yield StockEntry("EraInfo", era, _name_of(era), _value("iStartPercent", percent))
    for speed, steps in stock.STEPS.items():
        rows = tuple(
            Node(
                "GameTurnInfo",
                children=(_value("iMonthIncrement", months), _value("iTurnsPerIncrement", turns)),
            )
            for months, turns in zip(*steps, strict=True)
        )
        listing = Node("GameTurnInfos", children=rows)
        yield StockEntry("GameSpeedInfo", speed, _name_of(speed), listing)
    yield StockEntry(DEFINE, "WEEKS_PER_MONTHS", "", _value("value", stock.WEEKS_PER_MONTH))


def _name_of(identifier: str) -> str:
    return identifier.partition("_")[2].replace("_", "-").capitalize()


def _value(tag: str, number: int) -> Node:
    return Node(tag, str(number))

"""A rule: a pure function of the data and its inputs, which declares its own chart."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

from modkit.base.words import counted
from modkit.rules.graph import Graph
from modkit.rules.inputs import EntryInput, Input

InputT = TypeVar("InputT", bound=Input)
Point = tuple[float | str, float]
"""In one chart, x is either always a number or always the name of a category."""


class ChartStyle(StrEnum):
    """How a chart draws its points."""

    LINE = "line"
    STEPS = "steps"
    BARS = "bars"


@dataclass(frozen=True)
class Series:
    """One line of a chart, or its bars."""

    points: Sequence[Point]
    name: str = ""


@dataclass(frozen=True)
class Chart:
    """What a rule wants drawn. `line`, `steps` and `bars` make the usual ones."""

    style: ChartStyle
    x_label: str
    y_label: str
    series: Sequence[Series]
    """The first is the one that is compared with the baseline's."""
    marker: float | None = None
    """The x at which the headline holds."""
    logarithmic: bool = False
    graph: Graph | None = None
    """Drawn in place of the series, wherever a graph can be drawn."""

    @staticmethod
    def line(x: str, y: str, points: Iterable[Point], marker: float | None = None) -> "Chart":
        return Chart(ChartStyle.LINE, x, y, [Series([*points])], marker)

    @staticmethod
    def steps(x: str, y: str, points: Iterable[Point], marker: float | None = None) -> "Chart":
        return Chart(ChartStyle.STEPS, x, y, [Series([*points])], marker)

    @staticmethod
    def bars(y: str, points: Iterable[Point]) -> "Chart":
        return Chart(ChartStyle.BARS, "", y, [Series([*points])])


@dataclass(frozen=True)
class Outcome:
    """What a rule answers."""

    result: Any
    """For programs: plain JSON data."""
    headline: str
    """For people: the answer in a few words."""
    chart: Chart | None = None
    details: Mapping[str, str] = field(default_factory=dict)
    """Lines that are shown beside the baseline's lines of the same label."""
    sums: Mapping[str, int] = field(default_factory=dict)
    """Totals of the result's parts, which `solve` can aim at although the result lacks them."""


class ResultPart(NamedTuple):
    """A key of a result, and its unit if that is not the headline's."""

    name: str
    unit: str = ""
    to_a_percent: int = 1
    """How many of the unit make 1%, for a target that is typed as the headline shows it."""


@dataclass(frozen=True, eq=False)
class Rule:
    """One of a game's formulas, with its inputs. The `rule` decorator makes one."""

    name: str
    topic: str
    title: str
    inputs: tuple[Input, ...]
    compute: Callable[..., Outcome]
    is_checked: bool = True
    """Whether `check` runs it for overflows. False if it only adds up another rule's results."""
    main: ResultPart | None = None
    """What the headline is about, if the result has several parts. `solve` starts with it."""

    @property
    def entry_inputs(self) -> list[EntryInput]:
        return [item for item in self.inputs if isinstance(item, EntryInput)]

    def inputs_of(self, sort: type[InputT]) -> list[InputT]:
        return [item for item in self.inputs if isinstance(item, sort)]


def rule(
    topic: str, title: str, *inputs: Input, is_checked: bool = True, main: ResultPart | None = None
) -> Callable[[Callable[..., Outcome]], Rule]:
    """Make a rule of a function that takes a `RuleContext`, and each input by its name."""
    return lambda compute: Rule(compute.__name__, topic, title, inputs, compute, is_checked, main)


def rules_in(*modules: ModuleType) -> tuple[Rule, ...]:
    """Those that the modules define, in the order in which they are written."""
    return tuple(
        found
        for module in modules
        for found in vars(module).values()
        if isinstance(found, Rule) and found.compute.__module__ == module.__name__
    )


def turns(number: int | None) -> str:
    return "never" if number is None else counted(number, "turn")


def spread(first: int, last: int, most: int = 200) -> list[int]:
    """Whole numbers from first to last, thinned to about as many as a chart can show."""
    return [*range(first, last, max(1, (last - first) // most)), last]

"""A rule: a pure function of the data and its inputs, which declares its own chart."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from modkit.base.words import counted
from modkit.rules.graph import Graph
from modkit.rules.inputs import Input


class ChartStyle(StrEnum):
    LINE = "line"
    STEPS = "steps"
    BARS = "bars"


@dataclass(frozen=True)
class Series:
    points: Sequence[tuple[float | str, float]]
    """In one chart, x is either always a number or always the name of a category."""
    name: str = ""


@dataclass(frozen=True)
class Chart:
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


@dataclass(frozen=True)
class Outcome:
    result: Any
    """For programs: plain JSON data."""
    headline: str
    """For people: the answer in a few words."""
    chart: Chart
    details: Mapping[str, str] = field(default_factory=dict)
    """Lines that are shown beside the baseline's lines of the same label."""


class ResultPart(NamedTuple):
    """A key of a result, and its unit if that is not the headline's."""

    name: str
    unit: str = ""
    to_a_percent: int = 1
    """How many of the unit make 1%, for a target that is typed as the headline shows it."""
    is_sum: bool = False
    """The result has no such key: it is all the others together."""


@dataclass(frozen=True)
class Rule:
    name: str
    topic: str
    title: str
    inputs: tuple[Input, ...]
    compute: Callable[..., Outcome]
    is_checked: bool = True
    """Whether `check` runs it for overflows. False if it only adds up another rule's results."""
    main: ResultPart | None = None
    """What the headline is about, if the result has several parts. `solve` starts with it."""


def rule(
    topic: str, title: str, *inputs: Input, is_checked: bool = True, main: ResultPart | None = None
) -> Callable[[Callable[..., Outcome]], Rule]:
    """Make a rule of a function that takes a `RuleContext`, and each input by its name."""
    return lambda compute: Rule(compute.__name__, topic, title, inputs, compute, is_checked, main)


def turns(number: int | None) -> str:
    return "never" if number is None else counted(number, "turn")


def spread(first: int, last: int, most: int = 200) -> list[int]:
    """Whole numbers from first to last, thinned to about as many as a chart can show."""
    return [*range(first, last, max(1, (last - first) // most)), last]

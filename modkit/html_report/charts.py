"""Where the lines or bars go that show a rule's chart in the old and the new version."""

from collections.abc import Sequence
from typing import NamedTuple

from modkit.diff.effects.curves import curve
from modkit.rules.rule import Chart, ChartStyle
from modkit.rules.ticks import round_ticks

_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 322, 24, 154
_BAR_START, _BAR_END = 104, 284
_MOST_BARS, _MOST_GAPS = 12, 7


class Axis(NamedTuple):
    """A mapping of the values from `low` to `high` onto the pixels from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float
    ticks: Sequence[float]

    def __call__(self, value: float) -> float:
        return self.start + (self.end - self.start) * (value - self.low) / (self.high - self.low)


class Lines(NamedTuple):
    """Two curves, each as an SVG path."""

    chart: Chart
    across: Axis
    up: Axis
    old: str
    new: str
    divergence: int | None


class Bars(NamedTuple):
    """Categories, each with its old and its new value."""

    chart: Chart
    across: Axis
    rows: Sequence[tuple[str, float | None, float | None]]


def lay_out(old: Chart | None, new: Chart | None, divergence: int | None) -> Lines | Bars | None:
    """Nothing, unless both versions have a chart and it shows a difference."""
    if not (old and new and old.series and new.series) or new.graph:
        return None
    before, after = old.series[0].points, new.series[0].points
    if not before or not after or list(before) == list(after):
        return None
    if not curve(new):
        return _bars(dict(before), dict(after), new)
    is_flat = all(len({y for _, y in points}) == 1 for points in (before, after))
    return None if is_flat else _lines(old, new, divergence)


def _lines(old: Chart, new: Chart, divergence: int | None) -> Lines:
    xs, ys = zip(*curve(old), *curve(new), strict=True)
    across, up = _axis(xs, _LEFT, _RIGHT), _axis((0, *ys), _BOTTOM, _TOP, ends_on_ticks=True)
    step = "H{:.1f}V{:.1f}" if new.style is ChartStyle.STEPS else "L{:.1f} {:.1f}"

    def path(chart: Chart) -> str:
        first, *rest = ((across(x), up(y)) for x, y in curve(chart))
        return "M{:.1f} {:.1f}".format(*first) + "".join(step.format(*point) for point in rest)

    return Lines(new, across, up, path(old), path(new), divergence)


def _bars(old: dict[float | str, float], new: dict[float | str, float], chart: Chart) -> Bars:
    rows = [(str(name), old.get(name), new.get(name)) for name in new | old]
    # Beside values a thousand times as large, the change would not show.
    if len(rows) > _MOST_BARS or chart.logarithmic:
        rows = [(name, was, now) for name, was, now in rows if was != now][:_MOST_BARS]
    values = [value or 0 for _, was, now in rows for value in (was, now)]
    return Bars(chart, _axis([0, *values], _BAR_START, _BAR_END), rows)


def _axis(values: Sequence[float], start: int, end: int, ends_on_ticks: bool = False) -> Axis:
    low, high = min(values), max(values)
    high = high if high > low else low + 1
    is_whole = all(value == int(value) for value in values)
    ticks = round_ticks(low, high, _MOST_GAPS, enclosing=ends_on_ticks, is_whole=is_whole)
    low, high = (ticks[0], ticks[-1]) if ends_on_ticks else (low, high)
    return Axis(low, high, start, end, ticks)

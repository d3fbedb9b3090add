"""Where the curves of two charts part."""

from bisect import bisect_right
from math import isclose

from modkit.rules.rule import Chart, ChartStyle


def curve(chart: Chart | None) -> list[tuple[float, float]]:
    """The line that is compared. A chart of categories has none."""
    points = chart.series[0].points if chart and chart.series else ()
    return [(x, y) for x, y in points if not isinstance(x, str)]


def divergence_range(old: Chart, new: Chart) -> range:
    """From the last x where they are known to agree to the first where they do not."""
    before, after = curve(old), curve(new)
    if not before or not after or before == after:
        return range(0)
    first, last = max(before[0][0], after[0][0]), min(before[-1][0], after[-1][0])
    agreed = first
    for x in sorted({x for x, _ in (*before, *after) if first <= x <= last}):
        if not isclose(_height(before, x, old.style), _height(after, x, new.style)):
            return range(int(agreed), int(x) + 1)
        agreed = x
    return range(0)


def _height(points: list[tuple[float, float]], x: float, style: ChartStyle) -> float:
    index = bisect_right(points, x, key=lambda point: point[0])
    left, low = points[index - 1]
    if left == x or style is ChartStyle.STEPS:
        return low
    right, high = points[index]
    return low + (high - low) * (x - left) / (right - left)

"""A rule's chart in the old and the new version, as inline SVG."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from modkit.diff.effects.curves import curve
from modkit.html_report.markup import tag
from modkit.rules.rule import Chart, ChartStyle
from modkit.rules.ticks import round_ticks

# About a phone's width, so that the lettering is never scaled far down.
_WIDTH, _HEIGHT = 340, 190
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 322, 24, 154
_BAR_START, _BAR_END, _BAR_ROW = 104, 284, 28
_MOST_BARS, _LONGEST_LABEL, _MOST_GAPS = 12, 16, 7
Points = Sequence[tuple[float, float]]


@dataclass(frozen=True)
class _Scale:
    ticks: Sequence[float]
    start: float
    end: float
    low: float
    high: float

    def __call__(self, value: float) -> float:
        return self.start + (self.end - self.start) * (value - self.low) / (self.high - self.low)


def chart_svg(old: Chart | None, new: Chart | None, parting: int | None) -> Element | None:
    """Nothing, unless both versions have a chart and it shows a difference."""
    if not (old and new and old.series and new.series) or new.graph:
        return None
    before, after = old.series[0].points, new.series[0].points
    if not before or not after or list(before) == list(after):
        return None
    if not curve(new):
        return _bars(dict(before), dict(after), new)
    is_flat = all(len({y for _, y in points}) == 1 for points in (before, after))
    return None if is_flat else _lines(curve(old), curve(new), new, parting)


def _svg(height: int, description: str, *contents: Element | Iterator[Element]) -> Element:
    label = f"{description}, before and after"
    return tag("svg", *contents, viewBox=f"0 0 {_WIDTH} {height}", role="img", aria_label=label)


def _heading(y_label: str, is_dashed: bool) -> Iterator[Element]:
    yield tag("text", _cut(y_label, 30), x=0, y=11, class_="title")
    for x, version, word in ((216, "old", "Before"), (284, "new", "After")):
        if is_dashed:
            yield tag("path", d=f"M{x} 7h16", class_=version)
        else:
            yield tag("rect", x=x + 6, y=2, width=10, height=10, class_=version)
        yield tag("text", word, x=x + 20, y=11)


def _lines(before: Points, after: Points, chart: Chart, parting: int | None) -> Element:
    xs, ys = zip(*before, *after, strict=True)
    across = _scale(min(xs), max(xs), _LEFT, _RIGHT, xs, is_widened=False)
    up = _scale(min(0, *ys), max(0, *ys), _BOTTOM, _TOP, ys, is_widened=True)

    def parts() -> Iterator[Element]:
        for y in up.ticks:
            yield tag("path", d=f"M{_LEFT} {up(y):.1f}H{_RIGHT}", class_="grid")
            yield tag("text", _number(y), x=_LEFT - 6, y=up(y) + 4, text_anchor="end")
        for x in across.ticks:
            yield tag("path", d=f"M{across(x):.1f} {_BOTTOM}v4", class_="grid")
            yield tag("text", _number(x), x=across(x), y=_BOTTOM + 16, text_anchor="middle")
        middle = (_LEFT + _RIGHT) / 2
        yield tag("text", chart.x_label, x=middle, y=_HEIGHT - 4, text_anchor="middle")
        if parting is not None and parting > across.low:
            yield tag("path", d=f"M{across(parting):.1f} {_TOP}V{_BOTTOM}", class_="parting")
        for points, version in ((after, "new"), (before, "old")):
            placed = [(across(x), up(y)) for x, y in points]
            yield tag("path", d=_path(placed, chart.style), class_=version)

    description = f"{chart.y_label} by {chart.x_label}"
    return _svg(_HEIGHT, description, _heading(chart.y_label, is_dashed=True), parts())


def _path(points: Points, style: ChartStyle) -> str:
    step = "H{:.1f}V{:.1f}" if style is ChartStyle.STEPS else "L{:.1f} {:.1f}"
    return "M{:.1f} {:.1f}".format(*points[0]) + "".join(step.format(*p) for p in points[1:])


def _bars(
    before: dict[float | str, float], after: dict[float | str, float], chart: Chart
) -> Element:
    """Lying down, so that names stay legible. Each has its number, so there is no axis."""
    names = [*(after | before)]
    # Beside values a thousand times as large, the change would not show.
    if len(names) > _MOST_BARS or chart.logarithmic:
        names = [name for name in names if before.get(name) != after.get(name)][:_MOST_BARS]
    values = [side[name] for side in (before, after) for name in names if name in side]
    low, high = min([0, *values]), max([0, *values])
    across = _Scale((), _BAR_START, _BAR_END, low, high if high > low else low + 1)

    def parts() -> Iterator[Element]:
        for row, name in enumerate(names):
            top = _TOP + row * _BAR_ROW
            label = _cut(str(name), _LONGEST_LABEL)
            yield tag("text", label, x=_BAR_START - 6, y=top + 15, text_anchor="end")
            for y, side, version in ((top, before, "old"), (top + 12, after, "new")):
                left, right = sorted((across(0), across(side.get(name, 0))))
                yield tag(
                    "rect", x=left, y=y, width=max(1, right - left), height=10, class_=version
                )
                shown = _number(side[name]) if name in side else "none"
                yield tag("text", shown, x=right + 4, y=y + 9, class_="value")

    height = _TOP + len(names) * _BAR_ROW
    return _svg(height, chart.y_label, _heading(chart.y_label, is_dashed=False), parts())


def _scale(
    low: float, high: float, start: float, end: float, values: Sequence[float], is_widened: bool
) -> _Scale:
    """With a few round ticks. A widened scale starts and ends on one."""
    high = high if high > low else low + 1
    is_whole = all(value == int(value) for value in values)
    ticks = round_ticks(low, high, _MOST_GAPS, enclosing=is_widened, is_whole=is_whole)
    return _Scale(ticks, start, end, *((ticks[0], ticks[-1]) if is_widened else (low, high)))


def _number(value: float) -> str:
    for size, suffix in ((10**9, "G"), (10**6, "M")):
        if abs(value) >= size:
            return f"{value / size:.4g}{suffix}"
    return f"{value:,.2f}".rstrip("0").rstrip(".")


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"

"""Round numbers for a chart's axis."""

from itertools import count
from math import ceil, floor, log10


def round_ticks(
    low: float, high: float, most_gaps: int, *, enclosing: bool, is_whole: bool = True
) -> list[float]:
    """Evenly spaced, between the two or else from just below to just above. `low` is the lower."""
    finest = 0 if is_whole else floor(log10((high - low) / most_gaps))
    steps = (factor * 10**power for power in count(finest) for factor in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= most_gaps)
    first, last = (floor, ceil) if enclosing else (ceil, floor)
    return [number * step for number in range(first(low / step), last(high / step) + 1)]

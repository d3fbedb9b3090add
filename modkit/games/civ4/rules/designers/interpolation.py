"""A value for a game of some length, from its values in games of other lengths."""

from bisect import bisect_left
from collections.abc import Mapping
from math import log


def value_at(turns: int, known: Mapping[int, float]) -> float:
    """Follows a power of the length through the two nearest, by their lengths.

    That is exact for what grows in proportion, like costs, and for what falls in proportion,
    like inflation. Beyond the known lengths, nothing changes faster than in proportion.
    """
    if turns in known or len(known) == 1:
        return known.get(turns, next(iter(known.values())))
    lengths = sorted(known)
    after = max(1, min(bisect_left(lengths, turns), len(lengths) - 1))
    short, long = lengths[after - 1 : after + 1]
    first, second = known[short], known[long]
    is_between, nearest = short < turns < long, short if turns < short else long
    if first * second <= 0:  # No power passes through zero.
        share = (turns - short) / (long - short)
        return first + (second - first) * share if is_between else known[nearest]
    power = log(second / first) / log(long / short)
    power = power if is_between else max(-1, min(power, 1))
    return float(known[nearest] * (turns / nearest) ** power)


def whole_value_at(turns: int, known: Mapping[int, float]) -> int:
    """What is nowhere zero does not round to zero, since the game divides by some of these."""
    value = value_at(turns, known)
    return round(value) or (0 if 0 in known.values() else (value > 0) - (value < 0))

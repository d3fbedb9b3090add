"""How a step says that the game dropped a fraction."""

from collections.abc import Sequence
from typing import NamedTuple

_MOST_SHOWN = 3


class Quotient(NamedTuple):
    """A division that left a remainder."""

    dividend: int
    divisor: int

    @property
    def is_negative(self) -> bool:
        return (self.dividend < 0) != (self.divisor < 0)

    def __str__(self) -> str:
        """To two decimals, with dots where it goes on."""
        hundredths, rest = divmod(100 * abs(self.dividend), abs(self.divisor))
        digits = f"{'-' * self.is_negative}{hundredths // 100:,}.{hundredths % 100:02}"
        return f"{digits}…" if rest else digits.removesuffix("0")


def with_rounding(text: str, quotients: Sequence[Quotient]) -> str:
    if not quotients:
        return text
    way = "toward zero" if any(each.is_negative for each in quotients) else "down"
    if len(quotients) > _MOST_SHOWN:
        return f"{text} (each rounded {way})"
    return f"{text} ({' and '.join(map(str, quotients))}, rounded {way})"

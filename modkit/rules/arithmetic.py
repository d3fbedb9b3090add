"""Integer arithmetic as the games' C++ does it."""

from schemas.fields import INT32_MAX


def wrap(value: int, bits: int = 32) -> int:
    half = 1 << (bits - 1)
    return (value + half) % (2 * half) - half


def divide(dividend: int, divisor: int) -> int:
    """Rounds toward zero, where Python's `//` rounds down."""
    quotient = abs(dividend) // abs(divisor)
    return quotient if (dividend < 0) == (divisor < 0) else -quotient


def remainder(dividend: int, divisor: int) -> int:
    """Takes the dividend's sign, where Python's `%` takes the divisor's."""
    return dividend - divide(dividend, divisor) * divisor


def divide_up(dividend: int, divisor: int) -> int:
    return -(-dividend // divisor)


def turns_to_gain(missing: int, rate: int) -> int | None:
    """Rounded up. None means never."""
    if missing <= 0:
        return 0
    return divide_up(missing, rate) if rate > 0 else None


def percent_of(value: int, percent: int) -> int:
    """`value * percent / 100`, in which the product wraps before it is divided."""
    product = value * percent
    # A chart asks for hundreds of these on each keystroke, and nearly all are ordinary.
    return product // 100 if 0 <= product <= INT32_MAX else divide(wrap(product), 100)

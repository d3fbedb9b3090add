"""`ScaledNum`, the fixed-point type that AdvCiv brought in. Its header is too generic to follow."""

import math
from typing import Any, Self

from modkit.interpreter.numbers import COMPARISONS, EvaluationError, whole
from modkit.interpreter.values import Value, method
from modkit.rules.arithmetic import divide, wrap

_LITERAL_PRECISION = 10_000


def nearest(dividend: int, divisor: int) -> int:
    """As Windows' `MulDiv` rounds: a half goes away from zero."""
    quotient = (2 * abs(dividend) + abs(divisor)) // (2 * abs(divisor))
    return quotient if (dividend < 0) == (divisor < 0) else -quotient


class Fixed(Value):
    """A 32-bit count of fractions, in which each product and quotient is rounded to the nearest."""

    def __init__(self, scale: int, count: int = 0) -> None:
        if count != wrap(count):
            raise EvaluationError("a fixed-point number overflows")
        self.scale, self.count = scale, count

    def __str__(self) -> str:
        return f"{self.as_double():,.4f}".rstrip("0").rstrip(".")

    def of(self, numerator: Any = 0, denominator: Any = 1) -> Self:
        """Another on the same scale."""
        if isinstance(numerator, Fixed):
            numerator, denominator = numerator.count, numerator.scale
        return type(self)(self.scale, nearest(self.scale * whole(numerator), whole(denominator)))

    def literal(self, value: float) -> Self:
        rounded = int(value * _LITERAL_PRECISION + math.copysign(0.5, value))
        return self.of(rounded, _LITERAL_PRECISION)

    def copy(self) -> Self:
        return self.of(self)

    def assign(self, value: Any) -> None:
        self.count = self.of(value).count

    def operate(self, symbol: str, left: Any, right: Any) -> Any:
        if any(isinstance(each, Fixed) and each.scale != self.scale for each in (left, right)):
            raise EvaluationError("fixed-point numbers of two scales meet")
        first, second = self.of(left).count, self.of(right).count
        match symbol:
            case "+" | "-":
                return Fixed(self.scale, first + second if symbol == "+" else first - second)
            case "*":
                return Fixed(self.scale, nearest(first * second, self.scale))
            case "/":
                return self.of(first, second)
        return COMPARISONS[symbol](first, second)

    @method("round", "uround", "roundToMultiple")
    def round(self, multiple: int = 1) -> int:
        return nearest(self.count, self.scale * multiple) * multiple

    @method("floor")
    def truncate(self) -> int:
        return divide(self.count, self.scale)

    @method("ceil", "uceil")
    def ceil(self) -> int:
        return self.truncate() + (self.count > 0 and self.count % self.scale > 0)

    @method("getPercent")
    def percent(self) -> int:
        return nearest(100 * self.count, self.scale)

    @method("getPermille")
    def permille(self) -> int:
        return nearest(1000 * self.count, self.scale)

    @method("getDouble", "getFloat")
    def as_double(self) -> float:
        return self.count / self.scale

    @method("isPositive")
    def is_positive(self) -> bool:
        return self.count > 0

    @method("isNegative")
    def is_negative(self) -> bool:
        return self.count < 0

    @method("abs")
    def absolute(self) -> "Fixed":
        return Fixed(self.scale, abs(self.count))

    @method("mulDiv")
    def scale_by(self, multiplier: int, divisor: int) -> None:
        self.assign(Fixed(self.scale, nearest(self.count * multiplier, divisor)))

    @method("max")
    def larger(self, first: Any, second: Any) -> Self:
        return max(self.of(first), self.of(second), key=lambda each: each.count)

    @method("min")
    def smaller(self, first: Any, second: Any) -> Self:
        return min(self.of(first), self.of(second), key=lambda each: each.count)

    @method("increaseTo")
    def increase_to(self, least: Any) -> None:
        self.assign(self.larger(self, least))

    @method("decreaseTo")
    def decrease_to(self, most: Any) -> None:
        self.assign(self.smaller(self, most))

    @method("clamp")
    def clamp(self, *arguments: Any) -> Self:
        """In place, unless the number is given before its bounds."""
        number, least, most = (self, *arguments)[-3:]
        self.assign(self.smaller(self.larger(number, least), most))
        return self

    @method("sqrt")
    def root(self) -> Any:
        return self.power(self.of(1, 2))

    @method("pow")
    def power(self, exponent: Any) -> Any:
        if self.count == self.scale:
            return self.copy()
        if isinstance(exponent, Fixed) or abs(exponent) > 1000:
            raise EvaluationError("the DLL looks this power up in tables, which are not followed")
        product = self.of(1)
        for _ in range(abs(exponent)):
            product = self.operate("*", product, self)
        return product if exponent >= 0 else self.operate("/", 1, product)

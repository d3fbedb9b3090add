"""Numbers as a 32-bit C++ compiler has them. An `int` is Python's, and so is a `double`."""

import operator
import re
import struct
from collections.abc import Callable
from functools import cache
from typing import Any, ClassVar, NoReturn, Self

from modkit.rules.arithmetic import divide, remainder, wrap
from schemas.fields import INT32_MAX, INT32_MIN

Overflowed = Callable[[int], None]
"""Told the true value of an `int` that no longer fits."""

PLAIN: set[type] = {int, bool}
"""The types that are promoted to `int`. Each enum joins them."""
COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
ON_INTEGERS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": divide,
    "%": remainder,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": lambda value, by: value << (by & 63),
    ">>": lambda value, by: value >> (by & 63),
}
_ON_DOUBLES = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_LITERAL = re.compile(r"([-+]?)(0x[\da-f]+|\d+)(u?)(ll|i64|l?)(u?)")


class EvaluationError(Exception):
    """Why some code cannot be followed. The statement that it is in adds its place."""


class Unknown:
    """A value that nothing has given. It may be passed around, but any use of it is an error."""

    def __init__(self, cause: str) -> None:
        self.cause = cause

    def refuse(self, *_: object) -> NoReturn:
        raise EvaluationError(self.cause)

    __bool__ = __index__ = __getitem__ = __setitem__ = native = refuse


class Drifting:
    """A number that stands for its values in many turns of a loop. See `striding`."""

    def __bool__(self) -> bool:
        raise EvaluationError("it is used as a condition")

    def operate(self, symbol: str, left: Any, right: Any) -> Any:
        raise NotImplementedError


class Enumerator(int):
    """A value of an enum. Its type picks among overloads, and any arithmetic makes it an `int`."""

    enum: ClassVar[str]


class Wide(int):
    """A value of an integer type that outranks `int`."""

    rank: ClassVar[int]
    bits: ClassVar[int]
    is_signed: ClassVar[bool] = False

    @classmethod
    def of(cls, value: int) -> Self:
        return cls(wrap(value, cls.bits) if cls.is_signed else value % (1 << cls.bits))


class Unsigned(Wide):
    """An `unsigned int`."""

    rank, bits = 1, 32


class LongLong(Wide):
    """A `long long`."""

    rank, bits, is_signed = 2, 64, True


class UnsignedLongLong(Wide):
    """An `unsigned long long`."""

    rank, bits = 3, 64


class Guess(int):
    """A zero that stands for unknown state. That is harmless in a sum, but not as a factor."""

    name: str
    has_decided: bool
    """It is no longer the state itself, but what multiplying or capping by it has left."""

    def __new__(cls, name: str, value: int = 0, *, has_decided: bool = False) -> Self:
        guess = super().__new__(cls, value)
        guess.name, guess.has_decided = name, has_decided
        return guess

    def deciding(self, value: int) -> "Guess":
        return Guess(self.name, value, has_decided=True)


class GuessError(Exception):
    """A guess was divided by."""

    def __init__(self, guess: Guess) -> None:
        self.guess = guess


@cache
def enum_type(name: str) -> type[Enumerator]:
    made = type(name, (Enumerator,), {"enum": name})
    PLAIN.add(made)
    return made


def read_literal(text: str) -> int | float:
    lower = text.lower()
    if not (whole := _LITERAL.fullmatch(lower)):
        return to_float(float(lower[:-1])) if lower.endswith("f") else float(lower.rstrip("l"))
    sign, digits, unsigned, length, also_unsigned = whole.groups()
    value = int(sign + digits, 16 if "x" in digits else 8 if digits[0] == "0" else 10)
    if length in ("ll", "i64") or abs(value) >> 32:
        return (UnsignedLongLong if unsigned or also_unsigned else LongLong).of(value)
    return Unsigned.of(value) if unsigned or also_unsigned or value > INT32_MAX else value


def calculate(symbol: str, left: Any, right: Any, overflowed: Overflowed) -> Any:
    """An operator on two numbers, after C++'s usual conversions."""
    if isinstance(right, Guess) and symbol in "/%" and not right:
        raise GuessError(right)
    value = _unguessed(symbol, left, right, overflowed)
    for guess, other in ((left, right), (right, left)):
        is_factor = (symbol == "*" and other) or (symbol == "/" and guess is left)
        adds_nothing = symbol in "+-" and not other
        if isinstance(guess, Guess) and (is_factor or (adds_nothing and guess.has_decided)):
            return guess.deciding(int(value))
    return value


def fitted(value: int, overflowed: Overflowed) -> int:
    if not INT32_MIN <= value <= INT32_MAX:
        overflowed(value)
    return wrap(value)


def whole(value: Any) -> int:
    """A number without its fraction, however large."""
    if isinstance(value, int | float):
        return int(value)
    raise EvaluationError(value.cause if isinstance(value, Unknown) else "this is no number")


def to_int(value: Any) -> Any:
    if type(value) is int or isinstance(value, Guess | Unknown | Drifting):
        return value
    return wrap(whole(value))


def to_float(value: Any) -> Any:
    """Single precision. It is applied where a `float` is stored, as the x87 unit does."""
    return (
        value
        if isinstance(value, Guess | Unknown)
        else struct.unpack("f", struct.pack("f", value))[0]
    )


def converter(convert: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """A conversion that lets through what stands for an unknown value."""
    return lambda value: value if isinstance(value, Guess | Unknown) else convert(value)


def _unguessed(symbol: str, left: Any, right: Any, overflowed: Overflowed) -> Any:
    if isinstance(left, float) or isinstance(right, float):
        return (COMPARISONS.get(symbol) or _ON_DOUBLES[symbol])(left, right)
    operands = (left,) if symbol in ("<<", ">>") else (left, right)
    wide = (type(operand) for operand in operands if isinstance(operand, Wide))
    widest = max(wide, key=lambda sort: sort.rank, default=None)
    if widest and len(operands) == 2:
        left, right = widest.of(left), widest.of(right)
    if symbol in COMPARISONS:
        return COMPARISONS[symbol](left, right)
    value = ON_INTEGERS[symbol](int(left), int(right))
    return widest.of(value) if widest else fitted(value, overflowed)

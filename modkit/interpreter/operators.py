"""Binary operators, on numbers and on objects."""

from typing import Any

from modkit.interpreter.functions import WHOLE
from modkit.interpreter.linker import Linker
from modkit.interpreter.machine import MACHINE, Expression, Frame, Machine
from modkit.interpreter.numbers import COMPARISONS, ON_INTEGERS, PLAIN, Drifting, Unknown, calculate
from modkit.interpreter.values import Object, Value
from parsers.cpp.program import Scope
from schemas.fields import INT32_MAX, INT32_MIN


def binary(symbol: str, left: Expression, right: Expression, linker: Linker) -> Expression:
    """Nearly all operands are plain integers, so those take the shortest way."""
    if symbol == "&&":
        return lambda frame: bool(left(frame)) and bool(right(frame))
    if symbol == "||":
        return lambda frame: bool(left(frame)) or bool(right(frame))
    on_integers = COMPARISONS.get(symbol) or ON_INTEGERS[symbol]

    def run(frame: Frame) -> Any:
        first, second = left(frame), right(frame)
        if type(first) in PLAIN and type(second) in PLAIN:
            value = on_integers(first, second)
            if INT32_MIN <= value <= INT32_MAX:
                return value
        return operate(symbol, first, second, frame[MACHINE], linker)

    return run


def operate(symbol: str, left: Any, right: Any, machine: Machine, linker: Linker) -> Any:
    for operand in (left, right):
        if isinstance(operand, Unknown):
            operand.refuse()
    if overloads(left, symbol, linker) and not (symbol in ("==", "!=") and type(right) is int):
        return call_operator(left, symbol, [right], machine, linker)
    for operand in (left, right):
        if isinstance(operand, Value | Drifting):
            return operand.operate(symbol, left, right)
    return calculate(symbol, left, right, machine.overflowed)


def overloads(value: Any, symbol: str, linker: Linker) -> bool:
    return isinstance(value, Object) and bool(linker.methods(value.cls, f"operator{symbol}"))


def call_operator(
    this: Object, symbol: str, values: list[Any], machine: Machine, linker: Linker
) -> Any:
    function = linker.choose(f"{this.cls}::operator{symbol}", Scope(), values)
    return function.invoke(machine, this, values, WHOLE)

"""Skipping the turns of a loop in which an object's numbers only go up or down at a steady pace.

A DLL may find the date of turn 6,000 by calling `increment()` 6,000 times. One such call is made
with numbers that know their pace. Each comparison of them tells how long it would go on coming out
the same, and for that long the loop is skipped. Any other use of them ends the attempt.
"""

from collections.abc import Callable
from typing import Any

from modkit.interpreter.machine import FAULTS, Machine
from modkit.interpreter.numbers import COMPARISONS, Drifting, EvaluationError
from modkit.interpreter.values import Object
from schemas.fields import INT32_MAX


class _Horizon:
    """For how many turns, this one included, all that was compared comes out the same."""

    def __init__(self, turns: int) -> None:
        self.turns = turns

    def keep_sign(self, gap: int, pace: int) -> None:
        """Of a difference that is so large now, and changes by so much each turn."""
        if pace and gap * pace <= 0:
            self.turns = min(self.turns, max(1, -(-abs(gap) // abs(pace))))


class _Paced(Drifting):
    """A number that changes by the same amount each turn."""

    def __init__(self, value: int, pace: int, horizon: _Horizon) -> None:
        # Within these bounds, every type that lets it through holds it unchanged.
        if not 0 <= value <= INT32_MAX:
            raise EvaluationError("it is out of range")
        horizon.keep_sign(value + 1, pace)
        horizon.keep_sign(value - INT32_MAX, pace)
        self.value, self.pace, self._horizon = value, pace, horizon

    def operate(self, symbol: str, left: Any, right: Any) -> Any:
        (first, first_pace), (second, second_pace) = map(_value_and_pace, (left, right))
        if symbol == "+":
            return _Paced(first + second, first_pace + second_pace, self._horizon)
        if symbol == "-":
            return _Paced(first - second, first_pace - second_pace, self._horizon)
        if min(first, second) < 0:
            raise EvaluationError("it may be compared without its sign")
        self._horizon.keep_sign(first - second, first_pace - second_pace)
        return COMPARISONS[symbol](first, second)


def repeat(turn: Callable[[], Any], times: int, this: Object, machine: Machine) -> None:
    """`turn` calls one of the object's methods, with the same arguments each time."""
    may_skip = machine.striding is None
    while times > 0:
        machine.count_step()
        before = dict(this.fields)
        turn()
        times -= 1
        if may_skip and times > 1:
            try:
                times -= _skip(turn, times, before, this, machine)
            except FAULTS:
                may_skip = False


def _skip(
    turn: Callable[[], Any], most: int, before: dict[str, Any], this: Object, machine: Machine
) -> int:
    now, horizon, trace = dict(this.fields), _Horizon(most), machine.trace
    paces = {name: int(value) - int(before[name]) for name, value in now.items()}
    moving = {name: _Paced(int(now[name]), pace, horizon) for name, pace in paces.items() if pace}
    this.fields, machine.striding, machine.trace = now | moving, this, None
    try:
        turn()
        after = {name: _value_and_pace(value) for name, value in this.fields.items()}
    finally:
        this.fields, machine.striding, machine.trace = now, None, trace
    if any(after[name] != (now[name] + pace, pace) for name, pace in paces.items()):
        return 0
    this.fields = now | {n: type(now[n])(now[n] + horizon.turns * paces[n]) for n in moving}
    return horizon.turns


def _value_and_pace(number: Any) -> tuple[int, int]:
    if isinstance(number, _Paced):
        return number.value, number.pace
    if not isinstance(number, int):
        raise EvaluationError("it is no whole number")
    return int(number), 0

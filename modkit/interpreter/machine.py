"""The state of one run: its global variables, its bounds and its trace."""

from collections.abc import Callable
from typing import Any

from modkit.interpreter.numbers import EvaluationError
from modkit.interpreter.trace import Trace
from parsers.cpp.syntax import SourceError
from parsers.errors import ParseError

MOST_STEPS = 2_000_000
"""Of calls and turns of loops."""
DEEPEST = 70
MACHINE, THIS, RESULT = "@machine", "@this", "@result"
"""The keys in a frame besides its variables."""
Frame = dict[str, Any]
Expression = Callable[[Frame], Any]

FAULTS = (
    EvaluationError,
    ParseError,
    ArithmeticError,
    AttributeError,
    LookupError,
    RecursionError,
    TypeError,
    ValueError,
)
"""Values are typed only as they run, so code that mixes them in a way that we do not know shows as
one of Python's own errors."""


class Machine:
    """One run of some code. A game's subclass holds its world."""

    def __init__(self) -> None:
        self.steps_left = MOST_STEPS
        self.depth = 0
        self.variables: dict[str, Any] = {}
        """The globals, by their full names."""
        self.trace: Trace | None = None
        self.striding: object = None
        """While a loop's pace is being measured, the only object that may change."""
        self.consulted: list[Any] = []
        """What the game's functions have looked at. A traced line notes its share."""

    def overflowed(self, value: int) -> None:
        """Called with the true value of an `int` that no longer fits."""

    def const_call(self, function: object, this: Any, invoke: Callable[[], Any]) -> Any:
        """That of a method which takes no arguments and claims to change nothing."""
        return invoke()

    def count_step(self) -> None:
        self.steps_left -= 1
        if self.steps_left < 0:
            raise EvaluationError(f"it is still running after {MOST_STEPS:,} steps")


def located(error: Exception, file: str, line: int) -> SourceError:
    match error:
        case SourceError():
            return error
        case EvaluationError() | ParseError():
            cause = str(error)
        case ZeroDivisionError():
            cause = "it divides by zero, which crashes the game"
        case RecursionError():
            cause = "its calls nest too deeply"
        case _:
            cause = "it combines values in a way that Modkit cannot follow"
    return SourceError(cause, file, line)

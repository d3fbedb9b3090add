"""Asking a mod's C++ for a number."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from modkit.games.civ4.data.dll_source import DllSource
from modkit.games.civ4.rules.dll.game import Game
from modkit.games.civ4.rules.dll.run import UndecidedError
from modkit.games.civ4.rules.dll.slots import has_fixed_slots
from modkit.games.civ4.rules.dll.steps import record_facts, record_steps
from modkit.games.civ4.rules.dll.stock import runtime_of
from modkit.interpreter.machine import FAULTS, located
from modkit.interpreter.numbers import GuessError
from modkit.interpreter.trace import Trace
from modkit.model.tables import GameData
from modkit.rules.assumptions import override_for
from modkit.rules.context import Code, NoResultError, RuleContext
from modkit.rules.inputs import Number
from parsers.cpp.syntax import SourceError

T = TypeVar("T")
_STEPS_FOR_A_CHART = 700
"""It is redrawn with each keystroke, so a slow formula gets fewer points."""
_MOST_POINTS, _FEWEST_POINTS = 20, 3
_SLOT, _OTHER_SLOTS = Number("player", "Slot", maximum=1000), (1, 3, 6, 11, 16)
_AS_A_FACTOR = "is 0 until something sets it"


class OwnFormula:
    """A rule's way to a formula that the mod's C++ has changed."""

    def __init__(self, context: RuleContext, source: DllSource, mod: GameData) -> None:
        self.context, self._source, self._mod = context, source, mod
        self._steps = 0

    def using(self, context: RuleContext) -> "OwnFormula":
        return OwnFormula(context, self._source, self._mod)

    def quiet(self) -> "OwnFormula":
        """One that records no steps."""
        return self.using(self.context.unrecorded())

    def number(self, ask: Callable[[Game], Any], **inputs: Any) -> int:
        return self.answer(lambda game: game.number(ask(game)), **inputs)

    def answer(self, ask: Callable[[Game], T], /, **inputs: Any) -> T:
        """What it calls becomes the rule's steps, and a fault its reason for no result."""
        return self._in_each_slot(ask, True, inputs)

    def without_steps(self, ask: Callable[[Game], T], /, **inputs: Any) -> T:
        return self._in_each_slot(ask, False, inputs)

    def _in_each_slot(self, ask: Callable[[Game], T], is_traced: bool, inputs: dict[str, Any]) -> T:
        """A DLL with fixed civilizations may look things up by the player's number."""
        if not has_fixed_slots(self._source):
            return self._in_a_game(ask, is_traced, inputs)
        chosen = override_for(_SLOT.name, self.context.overrides)
        slot = self.context.assumed[_SLOT.name] = int(_SLOT.read(chosen, self.context.data))
        value = self._in_a_game(ask, is_traced, inputs | {"slot": slot})
        for other in _OTHER_SLOTS if chosen is None and self.context.is_recorded else ():
            if not _agree(value, self.quiet()._in_a_game(ask, False, inputs | {"slot": other})):
                raise UndecidedError([_SLOT.name], "is the number of the player's slot")
        return value

    def _in_a_game(self, ask: Callable[[Game], T], is_traced: bool, inputs: dict[str, Any]) -> T:
        game = self.new_game(**inputs)
        try:
            with self.reusing(game, is_traced=is_traced):
                return ask(game)
        finally:
            game.close()

    @contextmanager
    def reusing(self, game: Game, *, is_traced: bool = False) -> Iterator[Game]:
        """For a game that lives on from one question to the next."""
        context = self.context
        game.begin(Trace() if is_traced and context.is_recorded else None)
        try:
            with self.explaining():
                yield game
            if game.trace:
                record_steps(context, game.trace, game.consulted, self._source)
        finally:
            record_facts(context, game.consulted)
            for value in game.overflows[:1]:
                context.wrapped(value, "a number in the mod's formula")
            self._steps = game.own_steps

    def new_game(self, **inputs: Any) -> Game:
        with self.explaining():
            return Game(runtime_of(self._source), self.context, self._mod, inputs)

    @contextmanager
    def explaining(self) -> Iterator[None]:
        try:
            yield
        except GuessError as error:
            raise UndecidedError([error.guess.name], _AS_A_FACTOR) from None
        except UndecidedError as error:  # It may have ended a member's set-up, and its trail.
            self.context.assumed |= dict.fromkeys(error.names, 0)
            raise
        except SourceError as error:
            place = self._source.place(error.file, error.line)
            self.context.step("The last line that was followed", code=Code(place, ""))
            raise NoResultError(
                f"The mod's C++ cannot be followed at {place.short}: {error.cause}."
            ) from None
        except FAULTS as error:
            raise NoResultError(
                f"The mod's C++ cannot be followed: {located(error, '', 0).cause}."
            ) from None

    def line(
        self, ask: Callable[[Game], Any], axis: str, span: tuple[int, int], **inputs: Any
    ) -> list[tuple[int, int]]:
        """A chart's points, along one input. It goes by the time that the last number took."""
        xs = self.points(*span, inputs[axis])
        return self.sampled(xs, lambda formula, x: formula.number(ask, **inputs | {axis: x}))

    def points(
        self, first: int, last: int, marked: int, lines: int = 1, most: int = _MOST_POINTS
    ) -> Iterable[int]:
        room = _STEPS_FOR_A_CHART // lines // max(1, self._steps)
        count = max(_FEWEST_POINTS, min(most, room))
        xs = {first + (last - first) * n // (count - 1) for n in range(count)}
        return self.context.charted(sorted(xs | {marked}))

    def sampled(
        self, xs: Iterable[int], measure: Callable[["OwnFormula", int], T]
    ) -> list[tuple[int, T]]:
        quiet, points = self.quiet(), []
        for x in xs:
            with suppress(NoResultError):  # That takes away only its point.
                points.append((x, measure(quiet, x)))
        return points


def _agree(full: Any, brief: Any) -> bool:
    """An untraced run may give fewer figures."""
    return bool(brief.items() <= full.items() if isinstance(brief, dict) else brief == full)

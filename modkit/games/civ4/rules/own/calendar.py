"""The date of a turn, and the turns on which a game starts and ends."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from modkit.base.memo import memoized
from modkit.games.civ4.rules.dates import Dates, short_month
from modkit.games.civ4.rules.kinds import SPEEDS
from modkit.rules.months import MONTHS

if TYPE_CHECKING:
    from modkit.games.civ4.rules.dll.formula import OwnFormula
    from modkit.games.civ4.rules.dll.game import Game

_CALENDARS = "CalendarInfo"
_NO_TURN = -1
"""As the present turn, since a DLL may keep that one's date instead of working it out."""
_MONTH = re.compile("|".join(MONTHS))


@dataclass(frozen=True)
class OwnDates(Dates):
    """A calendar whose dates come from the mod's functions."""

    own: OwnFormula
    speed: str | None

    @memoized
    def true_months(self, turn: int) -> int:
        return self._ask("getTurnMonthForGame", turn)

    def year(self, turn: int) -> int:
        return self._ask("getTurnYearForGame", turn)

    @property
    def last_year(self) -> int:
        """Typing in one speed leaves the others' as they were, so it is remembered."""
        key = self.speed, self.type, self.start_year, self.total_turns

        def year(game: Game) -> Any:
            asked = self.total_turns, self.start_year, *self._settings(game)
            return game.remembered(key, lambda: game.call(None, "getTurnYearForGame", *asked))

        return self.own.quiet().number(year, **self._inputs)

    @memoized
    def label(self, turn: int) -> str:
        with self.own.reusing(self._game) as game:
            return self._label(game, turn)

    def as_stock(self) -> Dates | None:
        """The stock game's calendar, if it gives the same dates around each step's end."""
        stock = Dates(*(getattr(self, field.name) for field in fields(Dates)))
        ends = accumulate((step.turns for step in self.increments), initial=0)
        turns = {turn for end in ends for turn in (end - 1, end) if turn >= 0}
        return stock if all(self.true_months(t) == stock.true_months(t) for t in turns) else None

    def explain(self, own: OwnFormula, turn: int) -> None:
        """Record the steps to a turn's date."""
        with own.reusing(self._game, is_traced=True) as game:
            self._label(game, turn)

    def step_warnings(self, step: int, start: int, end: int) -> Iterator[tuple[str, str]]:
        """Each step is measured by its dates, as the mod may count time in other units."""
        number, turns = step + 1, self.increments[step].turns
        if turns <= 0:
            yield "nonpositive_turns", f"Step {number} has no turns."
            return
        months = self.true_months(end) - self.true_months(start)
        if months < 0 or (months == 0 and self.label(start) == self.label(end)):
            yield "nonpositive_months", f"In step {number}, time stops or runs backward."
        if step and (before := self.increments[step - 1].turns) > 0:
            earlier = self.true_months(start) - self.true_months(start - before)
            if (months - 1) * before > (earlier + 1) * turns:  # Each is only exact to a month.
                yield "step_grows", f"Step {number} is coarser than the one before; a typo?"
        if self.true_months(start) < 0:
            yield from self.nameless_month(start, end)

    def shows_no_month(self, turn: int) -> bool:
        return "???" in self.label(turn)

    @cached_property
    def _game(self) -> Game:
        """One for all the dates, in which the mod's code keeps what it has worked out."""
        return self.own.new_game(**self._inputs)

    @property
    def _inputs(self) -> dict[str, Any]:
        return {"turn": _NO_TURN, "start_year": self.start_year, "speed": self.speed}

    def _settings(self, game: Game) -> tuple[Any, Any]:
        speed = game.entry(SPEEDS, self.speed or game.id_at(SPEEDS, 0))
        return game.entry(_CALENDARS, game.id_at(_CALENDARS, int(self.type))), speed

    def _ask(self, function: str, turn: int) -> int:
        with self.own.reusing(self._game) as game:
            return game.number(
                game.call(None, function, turn, self.start_year, *self._settings(game))
            )

    def _label(self, game: Game, turn: int) -> str:
        """In Modkit's own style, which is `Jul 27 5999` where the game has `July 27, 5999 AD`."""
        calendar, speed = self._settings(game)
        text = game.text_from(
            game.texts, "setDateStr", turn, False, calendar, self.start_year, speed
        )
        words = _MONTH.sub(lambda month: short_month(month[0]), text).replace(",", " ").split()
        return " ".join(words[:-1] if words[2:] and words[-1] == "AD" else words)


def start_and_end(
    own: OwnFormula, start_turn: int | None, max_turns: int, **inputs: Any
) -> tuple[int, int, int]:
    """The first turn, the last, and the limit."""
    keeps_turn, asked = start_turn is not None, {"turn": start_turn or 0, "max_turns": max_turns}
    return own.answer(lambda game: game.game.start(keeps_turn=keeps_turn), **asked, **inputs)

"""What is worked out for a game in progress and its cities."""

from dataclasses import replace
from decimal import Decimal

from modkit.games.oldworld.rules import calendar, culture
from modkit.games.oldworld.rules.common import CULTURE, LEVEL, LEVELS, levels
from modkit.rules.arithmetic import divide_up
from modkit.rules.context import NoResultError, RuleContext
from modkit.rules.game_state import Column, detail_columns, detailed
from modkit.rules.inputs import Number, Switch
from modkit.rules.rule import Outcome, rule, turns
from schemas.fields import INT32_MIN

_TODAY = {"date": "Date", "turns_left": "Turns left", "end_date": "The time victory comes in"}
_PROGRESS = {"level": "Level", "culture_to_next": "To the next", "turns_to_next": "Reached in"}


@rule(calendar.TOPIC, "Today", *calendar.date.inputs, Switch("time_victory", "Time victory"))
def today(context: RuleContext, turn: int, speed: str, time_victory: bool) -> Outcome:
    date = calendar.date.compute(context, turn, speed).result
    length = calendar.game_length.compute(context, speed).result
    if not time_victory or length["end_turn"] is None:
        return detailed(_TODAY, (date, date), (None, "no limit"), (None, ""))
    left, end = max(0, length["end_turn"] - turn), length["end_date"]
    return detailed(_TODAY, (date, date), (left, f"{left:,}"), (end, end))


@rule(
    CULTURE,
    "A city's progress",
    replace(LEVEL, preferred=None),
    Number("step", "Steps past the last level"),
    Number("progress", "Culture bar", minimum=INT32_MIN, places=1),
    Number("rate", "Culture a turn", None, minimum=INT32_MIN, places=1),
)
def progress(
    context: RuleContext, level: str | None, step: int, progress: Decimal, rate: Decimal | None
) -> Outcome:
    """The level is stored, and a mod cannot lower it. A bar that is now full raises it."""
    if level is None:
        raise NoResultError("The save gives this city no culture level.")
    bar, later = int(progress * 10), [*levels(context)][levels(context).index(level) + 1 :]

    def price() -> int:
        return culture.price_x10(context.integer(LEVELS, level or "", "iThreshold"), step)

    while later and bar >= price():
        context.note(
            "Its bar is full, so it is shown as it will be, with the surplus carried over."
        )
        bar, level, step = bar - max(0, price()), later.pop(0), 0
    missing, gain = max(0, price() - bar), int((rate or 0) * 10)
    wait = divide_up(missing, gain) if gain > 0 else None
    return detailed(
        _PROGRESS,
        (level, context.name(LEVELS, level) + (f" +{step}" if step else "")),
        (missing / 10, f"{Decimal(missing) / 10:,}"),
        (wait, "" if rate is None else turns(wait)),
    )


GAME = detail_columns(today, _TODAY)
CITIES = [
    *detail_columns(progress, _PROGRESS),
    Column("victory_points", "Victory points", culture.victory_points),
]

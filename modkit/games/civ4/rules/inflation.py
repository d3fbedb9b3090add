"""Inflation, which adds a growing share to all of an empire's expenses."""

from collections.abc import Callable
from typing import Any

from modkit.games.civ4.rules.calendar import START_TURN, turns_of_a_game
from modkit.games.civ4.rules.following import own_formula
from modkit.games.civ4.rules.inputs import ERA, OWN_HANDICAP, PLAYER, SPEED
from modkit.games.civ4.rules.kinds import ERAS, HANDICAPS, SPEEDS
from modkit.games.civ4.rules.maintenance import TOPIC
from modkit.games.civ4.rules.own import expenses
from modkit.games.civ4.rules.player import Player, player_in
from modkit.rules.arithmetic import divide, wrap
from modkit.rules.context import NoResultError, RuleContext
from modkit.rules.inputs import Number, Switch
from modkit.rules.rule import Chart, Outcome, rule, spread
from modkit.rules.scaling import Scaling

_MOST = 100_000


@rule(
    TOPIC,
    "Inflation",
    SPEED,
    ERA,
    Number("turn", "Turn", 300, maximum=_MOST),
    *PLAYER,
    OWN_HANDICAP,
    Number("event_modifier", "From events, %", 0, -_MOST, _MOST, is_minor=True),
    Switch("time_victory", "Time victory", default=True, is_minor=True),
    START_TURN,
    Number("max_turns", "Turns to play", None, when_blank="the speed's", is_minor=True),
)
def inflation(
    context: RuleContext,
    *,
    speed: str,
    era: str,
    turn: int,
    event_modifier: int,
    time_victory: bool,
    start_turn: int | None,
    max_turns: int | None,
    **who: Any,
) -> Outcome:
    """The percentage by which expenses rise. It grows with the square of the turns.

    It starts after the speed's `iInflationOffset`, and stops growing at the turn limit.
    """
    own = own_formula(context, "inflation")
    unrecorded = context.unrecorded()
    length = turns_of_a_game(unrecorded, speed, era, start_turn, max_turns or 0, time_victory)
    context.rests_on_overflow = unrecorded.has_overflowed or unrecorded.rests_on_overflow
    start, limit = length.start, length.limit if max_turns is None else max_turns
    if start_turn is None:
        context.integer(ERAS, era, "iStartPercent")  # Only so that the step links to it.
    if turn < start:
        raise NoResultError(f"This game begins on turn {start:,}, so it has no turn {turn:,}.")
    if own:
        turns = {"turn": turn, "start_turn": start, "end_turn": length.end, "max_turns": limit}
        return expenses.inflation(
            own, speed=speed, era=era, event_modifier=event_modifier, **turns, **who
        )

    def age(turn: int, divided: Callable[[int, int], int] = divide) -> int:
        mean = divided(turn + turn - start, 2)
        return min(mean, limit) if limit > 0 else mean

    capped = f", but at most {limit:,}" if limit > 0 else ""
    mean = age(turn, context.divide)
    context.step(f"The mean of the turn and the turns since turn {start:,}{capped}", mean)
    offset = context.integer(SPEEDS, speed, "iInflationOffset")
    counting = max(0, mean + offset)
    context.step(f"{offset:+,} for {context.name(SPEEDS, speed)} speed: T", counting)
    rate = _inflation_rate(context, speed, event_modifier, player_in(context, era, **who))
    terms = _terms(counting, rate)
    percent = sum(context.divide(context.wrapped(n, "a term of inflation"), by) for n, by in terms)
    context.step(f"T × {rate:,} ÷ 100 + T × (T - 1) × {rate:,}² ÷ 2,000,000", f"{percent:,}%")

    def on(turn: int) -> int:
        return sum(divide(wrap(n), by) for n, by in _terms(max(0, age(turn) + offset), rate))

    end = length.end
    line = [(t, on(t)) for t in context.charted(spread(start, max(end, turn), 50))]
    chart = Chart.line("Turn", "Inflation, %", line, turn)
    return Outcome(percent, f"{percent:,}%", chart, {"On the last turn": f"{on(end):,}%"})


def _inflation_rate(context: RuleContext, speed: str, modifier: int, player: Player) -> int:
    if player.ai:
        share = Scaling(context, 100, "A human's share of inflation")
        modifier += player.discount(share, "iAIInflationPercent").value - 100
    rate = Scaling(context, context.integer(SPEEDS, speed, "iInflationPercent"), "The speed's rate")
    rate.by_field(HANDICAPS, player.level(context), "iInflationPercent")
    return rate.by_modifier(modifier, "events and discounts").value


def _terms(turns: int, rate: int) -> list[tuple[int, int]]:
    """Each with its divisor."""
    return [(turns * rate, 100), (turns * (turns - 1) * rate * rate, 2_000_000)]

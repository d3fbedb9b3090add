"""Civilization II's calendar, and what hangs on it."""

from dataclasses import replace

from modkit.base.words import counted
from modkit.games.civ2.data.dates import (
    OEDO_PERIOD,
    RETIREMENT_DATE,
    SCHEDULES,
    WARNING_DATE,
    WARNING_TURNS,
    Dates,
    last_shown_turn,
    next_oedo_turn,
    schedule_for,
    spell,
)
from modkit.games.civ2.rules.game_calendar import (
    game_value,
    read_dates,
    read_schedule,
    scenario_value,
)
from modkit.rules.context import RuleContext
from modkit.rules.inputs import Number, Switch
from modkit.rules.rule import Chart, ChartStyle, Outcome, Series, rule, spread, turns
from schemas.civ2.names import DIFFICULTIES
from schemas.fields import INT16_MAX

TOPIC = "Calendar"
FROM_ONE_EDITION = "This comes from Multiplayer Gold's code, and is assumed for other editions."
_TURN = Number("turn", "Turn", None, maximum=INT16_MAX, when_blank="the file's")


def _turn(context: RuleContext, given: int | None) -> int:
    turn = game_value(context, "turn") if given is None else given
    context.step("Turn", turn)
    return turn


def _line(context: RuleContext, dates: Dates, first: int, last: int, name: str = "") -> Series:
    per_year = 12 if dates.is_monthly else 1
    return Series(
        [(t, dates.value(t) / per_year) for t in context.charted(spread(first, last))], name
    )


def _chart(context: RuleContext, dates: Dates, first: int, last: int, marker: int | None) -> Chart:
    return Chart(ChartStyle.LINE, "Turn", "Year", [_line(context, dates, first, last)], marker)


def _date_in_result(context: RuleContext, dates: Dates, turn: int) -> str:
    """A date that has wrapped is flagged, so that `solve` does not offer it as a hit."""
    context.has_overflowed |= dates.value(turn) != dates.true_value(turn)
    return dates.label(turn)


def _note_overflow(context: RuleContext, dates: Dates, first: int, last: int) -> None:
    turn = dates.overflow_turn(first)
    if turn is not None and turn <= last:
        context.note(
            f"Overflow: on turn {turn:,} the date leaves 16 bits and shows {dates.label(turn)}."
        )


def _last_turn(dates: Dates, first: int, max_turns: int) -> int:
    return last_shown_turn(first, dates.ending_turn(first, max_turns))


@rule(TOPIC, "Start and end")
def game_length(context: RuleContext) -> Outcome:
    """When the game starts and ends.

    It ends as the turn numbered `max_turns` begins. Without that limit it ends on the turn that is
    dated exactly 2020, if there is one. The end and the turns left are null if it never does.
    """
    dates, first = read_dates(context), _turn(context, None)
    max_turns = scenario_value(context, "max_turns")
    end, retirement = dates.ending_turn(first, max_turns), spell(RETIREMENT_DATE, dates.is_monthly)
    if max_turns:
        warning = end - WARNING_TURNS if end is not None and end - WARNING_TURNS >= first else None
        context.step(
            "The game ends when the turn equals max_turns", "never" if end is None else end
        )
    else:
        warning = dates.turn_dated(WARNING_DATE, first)
        context.step(
            f"The game ends when the date is exactly {retirement}", "never" if end is None else end
        )
    if game_value(context, "decided"):
        end = warning = None
        context.step("The game is already decided, so the test no longer runs", "never")
    elif end is None:
        missed = (
            f"Turn {max_turns:,} has passed"
            if max_turns
            else f"No turn to come is dated {retirement}"
        )
        context.note(f"{missed}, so the game never ends by itself.")
    last = _last_turn(dates, first, max_turns)
    _note_overflow(context, dates, first, last)
    context.caveat(f"The end of the game is unverified on files. {FROM_ONE_EDITION}")

    def dated(turn: int | None) -> str:
        return "never" if turn is None else f"{dates.label(turn)} (turn {turn:,})"

    result = {
        "start_turn": first,
        "start_date": _date_in_result(context, dates, first),
        "end_turn": end,
        "end_date": None if end is None else _date_in_result(context, dates, end),
        "warning_turn": warning,
        "turns_left": None if end is None else end - first,
    }
    details = {
        "Now": dated(first),
        "Next turn": dated(first + 1),
        "Warning of the end": dated(warning),
        "Retirement": dated(end),
        "Turns of play": "no limit" if end is None else f"{end - first:,}",
    }
    headline = f"{dates.label(first)} to {'no end' if end is None else dates.label(end)}"
    return Outcome(result, headline, _chart(context, dates, first, last, end), details)


@rule(TOPIC, "The date of a turn", _TURN)
def date(context: RuleContext, turn: int | None) -> Outcome:
    """The date of a turn.

    In a scenario it is start + turn × increment - 1, in years, or in months if the increment is
    negative. With a start or an increment of 0, the default schedule applies.
    """
    dates, turn = read_dates(context), _turn(context, turn)
    context.step("Its date value, as 16 bits hold it", dates.value(turn))
    _note_overflow(context, dates, 0, turn)
    if dates.is_monthly and dates.value(turn) <= 0:
        context.note("The game shows months before year 1 without any era.")
    details = {
        "Next turn": dates.label(turn + 1),
        "Oedo year": "no" if turn % OEDO_PERIOD else "yes",
    }
    last = max(turn, _last_turn(dates, 0, scenario_value(context.unrecorded(), "max_turns")))
    return Outcome(
        _date_in_result(context, dates, turn),
        dates.label(turn),
        _chart(context, dates, 0, last, turn),
        details,
    )


@rule(TOPIC, "The default schedules")
def schedule(context: RuleContext) -> Outcome:
    """Which of the four default calendars the difficulty and the map-size flags pick."""
    used = read_schedule(context)
    large, small = (game_value(context.unrecorded(), flag) for flag in ("large_map", "small_map"))
    if read_dates(context.unrecorded()).is_custom:
        context.note("This scenario has a calendar of its own, which overrides the schedule.")
    elif context.has("scenario", "scenario"):
        context.caveat(
            "Whoever starts a scenario picks the difficulty again, and with it the schedule."
        )
    segments = SCHEDULES[used]
    details = {
        f"From {Dates(used).label(first)}": f"turn {first}, {counted(step, 'year')} a turn"
        for first, _, step in segments
    } | {f"On {name}": turns(schedule_for(n, large, small)) for n, name in enumerate(DIFFICULTIES)}
    order = sorted(SCHEDULES, key=lambda other: other != used)
    lines = [_line(context, Dates(other), 1, other + 1, turns(other)) for other in order]
    result = {"schedule_turns": used, "segments": [segment._asdict() for segment in segments]}
    chart = Chart(ChartStyle.LINE, "Turn", "Year", lines)
    return Outcome(result, f"{turns(used)} to 2020 AD", chart, details)


@rule(
    TOPIC,
    "Revolutions and Oedo years",
    replace(_TURN, label="Begun on turn"),
    Switch("sits_out", "The tribe sits one out"),
    Switch("statue_of_liberty", "Statue of Liberty"),
)
def revolution(
    context: RuleContext, turn: int | None, sits_out: bool, statue_of_liberty: bool
) -> Outcome:
    """When anarchy ends: on the next Oedo year, which is a turn that is a multiple of 4."""
    dates, turn = read_dates(context), _turn(context, turn)

    def ending(begun: int) -> int:
        return begun if statue_of_liberty else next_oedo_turn(begun) + OEDO_PERIOD * sits_out

    context.step("Anarchy ends on the next Oedo year, a turn divisible by 4", next_oedo_turn(turn))
    end = ending(turn)
    if sits_out or statue_of_liberty:
        reason = "The Statue of Liberty removes the wait" if statue_of_liberty else "One is sat out"
        context.step(reason, end)
    context.caveat(FROM_ONE_EDITION)
    coming = range(next_oedo_turn(turn), turn + 4 * OEDO_PERIOD + 1, OEDO_PERIOD)
    waits = Series([(begun, ending(begun) - begun) for begun in range(turn, turn + 17)])
    return Outcome(
        {
            "end_turn": end,
            "end_date": _date_in_result(context, dates, end),
            "turns": end - turn,
            "oedo_turns": [*coming],
        },
        f"{turns(end - turn)}, to {dates.label(end)}",
        Chart(ChartStyle.STEPS, "Begun on turn", "Turns of anarchy", [waits], turn),
        {f"Oedo year, turn {oedo:,}": dates.label(oedo) for oedo in coming},
    )


@rule(
    TOPIC, "After a spaceship launch", replace(_TURN, name="launch_turn", label="Launched on turn")
)
def spaceship(context: RuleContext, launch_turn: int | None) -> Outcome:
    """When the game ends after a launch, from which each turn is one year, or one month."""
    stored = read_dates(context)
    if launch_turn is None:
        launch_turn = stored.launch_turn if stored.launch_turn >= 0 else _turn(context, None)
    dates, unlaunched = replace(stored, launch_turn=launch_turn), replace(stored, launch_turn=-1)
    context.step(
        f"From turn {launch_turn:,}, each turn is one {dates.unit}", dates.label(launch_turn)
    )
    max_turns = scenario_value(context, "max_turns")
    end, usual_end = (d.ending_turn(launch_turn, max_turns) for d in (dates, unlaunched))
    context.step("The game then ends on turn", "never" if end is None else end)
    context.caveat(f"No known file shows the slowdown. {FROM_ONE_EDITION}")
    last = _last_turn(dates, launch_turn, max_turns)
    lines = [
        _line(context, dates, 0, last, "With the launch"),
        _line(context, unlaunched, 0, _last_turn(unlaunched, launch_turn, max_turns), "Without it"),
    ]
    return Outcome(
        {
            "launch_turn": launch_turn,
            "launch_date": _date_in_result(context, dates, launch_turn),
            "end_turn": end,
        },
        "No end" if end is None else f"Ends on turn {end:,}, {dates.label(end)}",
        Chart(ChartStyle.LINE, "Turn", "Year", lines, launch_turn),
        {
            "Ten turns later": dates.label(launch_turn + 10),
            "The same turn without a launch": unlaunched.label(launch_turn + 10),
            "The end without a launch": "never" if usual_end is None else f"turn {usual_end:,}",
        },
    )

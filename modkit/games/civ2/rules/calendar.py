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
from modkit.games.civ2.rules.reading import game_value, read_dates, read_schedule, scenario_value
from modkit.rules.inputs import Number, Switch
from modkit.rules.rule import Chart, ChartStyle, Outcome, Series, rule, spread, turns
from modkit.rules.work import Work
from schemas.civ2.names import DIFFICULTIES
from schemas.fields import INT16_MAX

TOPIC = "Calendar"
FROM_ONE_EDITION = "This comes from Multiplayer Gold's code, and is assumed for other editions."
_TURN = Number("turn", "Turn", None, maximum=INT16_MAX, when_blank="the file's")


def _turn(work: Work, given: int | None) -> int:
    turn = game_value(work, "turn") if given is None else given
    work.step("Turn", turn)
    return turn


def _line(work: Work, dates: Dates, first: int, last: int, name: str = "") -> Series:
    per_year = 12 if dates.is_monthly else 1
    return Series([(t, dates.value(t) / per_year) for t in work.charted(spread(first, last))], name)


def _chart(work: Work, dates: Dates, first: int, last: int, marker: int | None) -> Chart:
    return Chart(ChartStyle.LINE, "Turn", "Year", [_line(work, dates, first, last)], marker)


def _date_in_result(work: Work, dates: Dates, turn: int) -> str:
    """A date that has wrapped is flagged, so that `solve` does not offer it as a hit."""
    work.has_overflowed |= dates.value(turn) != dates.true_value(turn)
    return dates.label(turn)


def _note_overflow(work: Work, dates: Dates, first: int, last: int) -> None:
    turn = dates.overflow_turn(first)
    if turn is not None and turn <= last:
        work.note(
            f"Overflow: on turn {turn:,} the date leaves 16 bits and shows {dates.label(turn)}."
        )


def _last_turn(dates: Dates, first: int, max_turns: int) -> int:
    return last_shown_turn(first, dates.ending_turn(first, max_turns))


@rule(TOPIC, "Start and end")
def game_length(work: Work) -> Outcome:
    dates, first = read_dates(work), _turn(work, None)
    max_turns = scenario_value(work, "max_turns")
    end, retirement = dates.ending_turn(first, max_turns), spell(RETIREMENT_DATE, dates.is_monthly)
    if max_turns:
        warning = end - WARNING_TURNS if end is not None and end - WARNING_TURNS >= first else None
        work.step("The game ends when the turn equals max_turns", "never" if end is None else end)
    else:
        warning = dates.turn_dated(WARNING_DATE, first)
        work.step(
            f"The game ends when the date is exactly {retirement}", "never" if end is None else end
        )
    if game_value(work, "decided"):
        end = warning = None
        work.step("The game is already decided, so the test no longer runs", "never")
    elif end is None:
        missed = (
            f"Turn {max_turns:,} has passed"
            if max_turns
            else f"No turn to come is dated {retirement}"
        )
        work.note(f"{missed}, so the game never ends by itself.")
    last = _last_turn(dates, first, max_turns)
    _note_overflow(work, dates, first, last)
    work.caveat(f"The end of the game is unverified on files. {FROM_ONE_EDITION}")

    def dated(turn: int | None) -> str:
        return "never" if turn is None else f"{dates.label(turn)} (turn {turn:,})"

    result = {
        "start_turn": first,
        "start_date": _date_in_result(work, dates, first),
        "end_turn": end,
        "end_date": None if end is None else _date_in_result(work, dates, end),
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
    return Outcome(result, headline, _chart(work, dates, first, last, end), details)


@rule(TOPIC, "The date of a turn", _TURN)
def date(work: Work, turn: int | None) -> Outcome:
    dates, turn = read_dates(work), _turn(work, turn)
    work.step("Its date value, as 16 bits hold it", dates.value(turn))
    _note_overflow(work, dates, 0, turn)
    if dates.is_monthly and dates.value(turn) <= 0:
        work.note("The game shows months before year 1 without any era.")
    details = {
        "Next turn": dates.label(turn + 1),
        "Oedo year": "no" if turn % OEDO_PERIOD else "yes",
    }
    last = max(turn, _last_turn(dates, 0, scenario_value(work.aside(), "max_turns")))
    return Outcome(
        _date_in_result(work, dates, turn),
        dates.label(turn),
        _chart(work, dates, 0, last, turn),
        details,
    )


@rule(TOPIC, "The default schedules")
def schedule(work: Work) -> Outcome:
    used = read_schedule(work)
    large, small = (game_value(work.aside(), flag) for flag in ("large_map", "small_map"))
    if read_dates(work.aside()).is_custom:
        work.note("This scenario has a calendar of its own, which overrides the schedule.")
    elif work.has("scenario", "scenario"):
        work.caveat(
            "Whoever starts a scenario picks the difficulty again, and with it the schedule."
        )
    segments = SCHEDULES[used]
    details = {
        f"From {Dates(used).label(first)}": f"turn {first}, {counted(pace, 'year')} a turn"
        for first, _, pace in segments
    } | {f"On {name}": turns(schedule_for(n, large, small)) for n, name in enumerate(DIFFICULTIES)}
    order = sorted(SCHEDULES, key=lambda other: other != used)
    lines = [_line(work, Dates(other), 1, other + 1, turns(other)) for other in order]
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
def revolution(work: Work, turn: int | None, sits_out: bool, statue_of_liberty: bool) -> Outcome:
    dates, turn = read_dates(work), _turn(work, turn)

    def ending(begun: int) -> int:
        return begun if statue_of_liberty else next_oedo_turn(begun) + OEDO_PERIOD * sits_out

    work.step("Anarchy ends on the next Oedo year, a turn divisible by 4", next_oedo_turn(turn))
    end = ending(turn)
    if sits_out or statue_of_liberty:
        reason = "The Statue of Liberty removes the wait" if statue_of_liberty else "One is sat out"
        work.step(reason, end)
    work.caveat(FROM_ONE_EDITION)
    coming = range(next_oedo_turn(turn), turn + 4 * OEDO_PERIOD + 1, OEDO_PERIOD)
    waits = Series([(begun, ending(begun) - begun) for begun in range(turn, turn + 17)])
    return Outcome(
        {
            "end_turn": end,
            "end_date": _date_in_result(work, dates, end),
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
def spaceship(work: Work, launch_turn: int | None) -> Outcome:
    stored = read_dates(work)
    if launch_turn is None:
        launch_turn = stored.launch_turn if stored.launch_turn >= 0 else _turn(work, None)
    dates, unlaunched = replace(stored, launch_turn=launch_turn), replace(stored, launch_turn=-1)
    work.step(f"From turn {launch_turn:,}, each turn is one {dates.unit}", dates.label(launch_turn))
    max_turns = scenario_value(work, "max_turns")
    end, usual_end = (d.ending_turn(launch_turn, max_turns) for d in (dates, unlaunched))
    work.step("The game then ends on turn", "never" if end is None else end)
    work.caveat(f"No known file shows the slowdown. {FROM_ONE_EDITION}")
    last = _last_turn(dates, launch_turn, max_turns)
    lines = [
        _line(work, dates, 0, last, "With the launch"),
        _line(work, unlaunched, 0, _last_turn(unlaunched, launch_turn, max_turns), "Without it"),
    ]
    return Outcome(
        {
            "launch_turn": launch_turn,
            "launch_date": _date_in_result(work, dates, launch_turn),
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

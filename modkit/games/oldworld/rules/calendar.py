"""Old World has no dates: only turns, a turn scale, and the time victory."""

from collections.abc import Sequence
from functools import partial

from modkit.base.words import counted
from modkit.rules.inputs import Number, OneEntry
from modkit.rules.rule import Chart, ChartStyle, Outcome, Series, rule, spread, turns
from modkit.rules.timeline import Calendar, Timeline
from modkit.rules.work import Work
from schemas.oldworld.meanings import TEXT_TABLE

TOPIC = "Calendar"
_SCALES = "turnscale"
_SCALE = OneEntry("speed", "Turn scale", _SCALES, "TURNSCALE_YEAR")
TURNS_WITHOUT_LIMIT = 200
UNVERIFIED_YEARS = "How turns are counted into years at this scale is unverified."


def _turn_names(work: Work, speed: str) -> list[str]:
    rows = work.rows(_SCALES, speed, "azTurnNames")
    keys = [work.credit(row.address, row.node.text) for row in rows]
    work.step("Turns a year: one for each name, or else 1", max(1, len(keys)))
    if keys:
        work.caveat(UNVERIFIED_YEARS)
    return keys


def _turn_limit(work: Work) -> int | None:
    has_limit = work.has("victory", "VICTORY_TIME")
    limit = work.integer("victory", "VICTORY_TIME", "iMinTurns") if has_limit else 0
    work.step(
        "The time victory, unless it is switched off", f"turn {limit:,}" if limit > 0 else "none"
    )
    return limit if limit > 0 else None


def _year(keys: Sequence[str], turn: int) -> int:
    return (turn - 1) // max(1, len(keys)) + 1


def date_label(names: Sequence[str], turn: int) -> str:
    name = names[(turn - 1) % len(names)] if names else ""
    return f"{name} Year {_year(names, turn)}".lstrip()


def _label(work: Work, keys: Sequence[str], turn: int) -> str:
    return date_label([work.name(TEXT_TABLE, key) for key in keys], turn)


def _chart(keys: Sequence[str], last: int, marker: int | None) -> Chart:
    line = Series([(turn, _year(keys, turn)) for turn in spread(1, last)])
    return Chart(ChartStyle.LINE, "Turn", "Year", [line], marker)


@rule(TOPIC, "Turn scale and limit", _SCALE)
def game_length(work: Work, speed: str) -> Outcome:
    keys, limit = _turn_names(work, speed), _turn_limit(work)
    enabled = bool(work.integer(_SCALES, speed, "bEnabled"))
    cognomen = work.integer(_SCALES, speed, "iCognomenModifier")
    work.step("Offered when a game is set up", "yes" if enabled else "no")
    end_date = _label(work, keys, limit) if limit else None
    result = {
        "enabled": enabled,
        "turns_per_year": max(1, len(keys)),
        "turn_names": keys,
        "cognomen_modifier": cognomen,
        "end_turn": limit,
        "end_date": end_date,
    }
    details = {
        "A year": counted(max(1, len(keys)), "turn"),
        "Turn names": ", ".join(work.name(TEXT_TABLE, key) for key in keys) or "none",
        "Cognomen modifier": f"{cognomen:+,}%",
    }
    headline = f"{turns(limit)}, to {end_date}" if limit else "No turn limit"
    return Outcome(result, headline, _chart(keys, limit or TURNS_WITHOUT_LIMIT, limit), details)


@rule(TOPIC, "The date of a turn", Number("turn", "Turn", 1, minimum=1), _SCALE)
def date(work: Work, turn: int, speed: str) -> Outcome:
    keys = _turn_names(work, speed)
    if work.peek(_SCALES, speed).text_of("bEnabled") != "1":
        work.caveat(f"{work.name(_SCALES, speed)} is not offered when a game is set up.")
    label = _label(work, keys, turn)
    past = work.divide(turn - 1, max(1, len(keys)))
    work.step(f"Whole years before turn {turn:,}", past)
    work.step("The date", label)
    return Outcome(label, label, _chart(keys, max(turn, TURNS_WITHOUT_LIMIT), turn))


def _timeline(work: Work, speed: str) -> Timeline:
    keys = _turn_names(work, speed)
    return Timeline(1, _turn_limit(work) or TURNS_WITHOUT_LIMIT, partial(_label, work, keys))


RULES = (game_length, date)
CALENDAR = Calendar((_SCALE,), _timeline)

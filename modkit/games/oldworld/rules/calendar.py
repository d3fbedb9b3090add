"""Old World has no dates: only turns, a turn scale, and the time victory."""

from collections.abc import Sequence
from functools import partial

from modkit.base.words import counted
from modkit.rules.context import RuleContext
from modkit.rules.inputs import Number, OneEntry
from modkit.rules.rule import Chart, Outcome, rule, spread, turns
from modkit.rules.timeline import Calendar, Timeline
from schemas.oldworld.meanings import TEXT_TABLE

TOPIC = "Calendar"
_SCALES = "turnscale"
_SCALE = OneEntry("speed", "Turn scale", _SCALES, "TURNSCALE_YEAR")
TURNS_WITHOUT_LIMIT = 200
UNVERIFIED_YEARS = "How turns are counted into years at this scale is unverified."


def _turn_names(context: RuleContext, speed: str) -> list[str]:
    rows = context.rows(_SCALES, speed, "azTurnNames")
    keys = [context.record_read(row.address, row.node.text) for row in rows]
    context.step("Turns a year: one for each name, or else 1", max(1, len(keys)))
    if keys:
        context.caveat(UNVERIFIED_YEARS)
    return keys


def _turn_limit(context: RuleContext) -> int | None:
    has_limit = context.has("victory", "VICTORY_TIME")
    limit = context.integer("victory", "VICTORY_TIME", "iMinTurns") if has_limit else 0
    shown = f"turn {limit:,}" if limit > 0 else "none"
    context.step("The time victory, unless it is switched off", shown)
    return limit if limit > 0 else None


def _year(keys: Sequence[str], turn: int) -> int:
    return (turn - 1) // max(1, len(keys)) + 1


def date_label(names: Sequence[str], turn: int) -> str:
    name = names[(turn - 1) % len(names)] if names else ""
    return f"{name} Year {_year(names, turn)}".lstrip()


def _label(context: RuleContext, keys: Sequence[str], turn: int) -> str:
    return date_label([context.name(TEXT_TABLE, key) for key in keys], turn)


def _chart(keys: Sequence[str], last: int, marker: int | None) -> Chart:
    return Chart.line("Turn", "Year", [(t, _year(keys, t)) for t in spread(1, last)], marker)


@rule(TOPIC, "Turn scale and limit", _SCALE)
def game_length(context: RuleContext, speed: str) -> Outcome:
    """The game ends on the time victory's `iMinTurns`. The turn scale gives the turns a year."""
    keys, limit = _turn_names(context, speed), _turn_limit(context)
    enabled = bool(context.integer(_SCALES, speed, "bEnabled"))
    cognomen = context.integer(_SCALES, speed, "iCognomenModifier")
    context.step("Offered when a game is set up", "yes" if enabled else "no")
    end_date = _label(context, keys, limit) if limit else None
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
        "Turn names": ", ".join(context.name(TEXT_TABLE, key) for key in keys) or "none",
        "Cognomen modifier": f"{cognomen:+,}%",
    }
    headline = f"{turns(limit)}, to {end_date}" if limit else "No turn limit"
    return Outcome(result, headline, _chart(keys, limit or TURNS_WITHOUT_LIMIT, limit), details)


@rule(TOPIC, "The date of a turn", Number("turn", "Turn", 1, minimum=1), _SCALE)
def date(context: RuleContext, turn: int, speed: str) -> Outcome:
    """Turns count from 1, and a year has one for each of the turn scale's `azTurnNames`."""
    keys = _turn_names(context, speed)
    if context.peek(_SCALES, speed).text_of("bEnabled") != "1":
        context.caveat(f"{context.name(_SCALES, speed)} is not offered when a game is set up.")
    label = _label(context, keys, turn)
    past = context.divide(turn - 1, max(1, len(keys)))
    context.step(f"Whole years before turn {turn:,}", past)
    context.step("The date", label)
    return Outcome(label, label, _chart(keys, max(turn, TURNS_WITHOUT_LIMIT), turn))


def _timeline(context: RuleContext, speed: str) -> Timeline:
    keys = _turn_names(context, speed)
    return Timeline(1, _turn_limit(context) or TURNS_WITHOUT_LIMIT, partial(_label, context, keys))


CALENDAR = Calendar((_SCALE,), _timeline)

"""Mistakes in a scenario's calendar settings."""

from collections.abc import Iterator

from modkit.games.civ4.rules.dates import CalendarType
from modkit.games.civ4.rules.kinds import ERAS, SPEEDS
from modkit.games.civ4.rules.reading import define
from modkit.games.civ4.scenarios.checks.values import undefined
from modkit.games.civ4.scenarios.data import ScenarioData
from modkit.games.civ4.scenarios.schedule import Schedule, Settings, setting
from modkit.model.findings import Finding, FindingType, Fix, error, note, warning
from modkit.rules.context import NoResultError, RuleContext
from schemas.civ4.editions import BEYOND_THE_SWORD
from schemas.civ4.tables import DEFINE
from schemas.fields import read_int32

_STOCK_START = -4000
_PARTS_OF_YEARS = (CalendarType.SEASONS, CalendarType.MONTHS, CalendarType.WEEKS)

UNKNOWN_CALENDAR = error(
    "unknown-calendar",
    "'{name}' is none of the game's calendars, so no date can be formed.",
    "Choose one of the game's seven calendars.",
)
NO_DATES = error("no-dates", "{cause}", "Mend the calendar in the mod's XML.")
NEGATIVE_TURN = error(
    "negative-turn",
    "On turn {turn}, the game reads the name of the month or season from outside its list.",
    "Lower StartYear instead, and set GameTurn to 0 or more.",
)
DATE_DEPENDS_ON_SPEED = warning(
    "date-depends-on-speed",
    "No Speed is set, so the date of turn {turn} depends on the speed that is played: {dates}.",
    "Set Speed.",
)
ERA_SKIPS_TURNS = warning(
    "era-skips-turns",
    "With GameTurn 0, {era} skips ahead: play begins on turn {turn}, in {date}, not in {start}.",
    "If that is not meant, remove Era, or set GameTurn above 0.",
)
UNUSUAL_START_YEAR = warning(
    "unusual-start-year",
    "The default calendar's steps do not follow StartYear: turn 1 is {second}, and the steps "
    "end in {end}.",
    "If that is not meant, choose another Calendar, or keep {usual} and raise GameTurn.",
)
BC_MONTH = warning("calendar-bc-month", "{text}", "Start later, or choose another Calendar.")
BC_YEARS_SHIFTED = warning(
    "bc-years-shifted",
    "Before 1 AD the year changes after its first {part}, not before: {first} is followed by "
    "{second}.",
    "The game rounds so, and no setting avoids it. Check the dates with `calendar`.",
)
DATE_OVERFLOWS = warning(
    "calendar-overflow",
    "By turn {turn} the months no longer fit into 32 bits, and the date is shown as {date}.",
    "Bring StartYear closer to 0.",
)
LIMIT_PAST_CALENDAR = warning(
    "limit-past-calendar",
    "MaxTurns counts the turns to play, so the game ends on turn {end} ({date}), past the "
    "calendar's {total} turns.",
    "If the last turn was meant, set MaxTurns to {meant}.",
)
TIME_VICTORY_NEVER = warning(
    "time-victory-never",
    "Play begins on turn {turn}, and the speed has {total} turns, so no limit is set and the "
    "time victory never comes.",
    "Set MaxTurns to the number of turns to play.",
)
LIMIT_WITHOUT_WINNER = warning(
    "limit-without-winner",
    "The game stops in {date} without VICTORY_TIME, so it may end with no winner.",
    "Add VICTORY_TIME to Victories, or set MaxTurns to 0.",
)
NEGATIVE_LIMIT = warning(
    "negative-limit",
    "A negative MaxTurns sets no limit, and the time victory's test passes at once.",
    "Set MaxTurns to 0 or more.",
)
LENGTH_FROM_SPEED = note(
    "length-from-speed",
    "With MaxTurns 0 the length comes from the speed, on this calendar too: {course}.",
    "Set MaxTurns to choose the end.",
)
OLDER_EDITION = note(
    "older-edition",
    "This file's edition, {edition}, has other steps in its default calendar. These dates are "
    "Beyond the Sword's.",
    "",
)


def why_no_dates(context: RuleContext, fault: NoResultError) -> Iterator[Finding]:
    """Nothing where the cause is a faulty number or speed, which has a finding of its own."""
    settings = Settings(context)
    calendar, calendars = settings.text("Calendar"), context.ids("CalendarInfo")
    numbers = [read_int32(settings.text(key)) for key in ("StartYear", "GameTurn", "MaxTurns")]
    yield from _undefined_types(settings)
    if calendar not in calendars:
        yield UNKNOWN_CALENDAR.at(settings.place("Calendar"), subject=calendar, name=calendar)
    elif None not in numbers and settings.speed_for_dates():
        yield NO_DATES.at(settings.place("Calendar"), subject=calendar, cause=fault.cause)


def calendar_findings(context: RuleContext, schedule: Schedule) -> Iterator[Finding]:
    yield from _undefined_types(schedule.settings)
    yield from _opening(schedule)
    yield from _years(schedule)
    yield from _limit(schedule)


def _at(
    found: FindingType, schedule: Schedule, key: str, fix: Fix | None = None, **values: object
) -> Finding:
    return found.at(schedule.settings.place(key), fix, subject=key, **values)


def _undefined_types(settings: Settings) -> Iterator[Finding]:
    data = settings.context.data
    assert isinstance(data, ScenarioData)
    for key, kind in (("Speed", SPEEDS), ("Era", ERAS)):
        if (name := settings.type(key)) and not settings.context.has(kind, name):
            yield undefined(data, settings.place(key), kind, name)


def _opening(schedule: Schedule) -> Iterator[Finding]:
    settings, label, turn = schedule.settings, schedule.dates.label, schedule.first
    if turn < 0 and schedule.dates.type in _PARTS_OF_YEARS:
        yield _at(NEGATIVE_TURN, schedule, "GameTurn", turn=turn)
    if schedule.is_default and schedule.game_turn > 0 and not settings.type("Speed"):
        dates = ", ".join(_dates_by_speed(settings.context, turn))
        yield _at(DATE_DEPENDS_ON_SPEED, schedule, "GameTurn", turn=turn, dates=dates)
    if schedule.game_turn == 0 and schedule.era_start:
        values = {"era": settings.text("Era"), "date": label(turn), "start": label(0)}
        yield _at(ERA_SKIPS_TURNS, schedule, "Era", None, turn=turn, **values)


def _dates_by_speed(context: RuleContext, turn: int) -> Iterator[str]:
    for speed in context.ids(SPEEDS):
        try:
            date = Schedule(context.unrecorded(), speed).dates.label(turn)
            yield f"{date} on {context.name(SPEEDS, speed)}"
        except NoResultError:
            continue


def _usual_start_year(context: RuleContext) -> int | None:
    """The one that the speeds' steps are made for. None if the mod's is not to be had."""
    data = context.data
    if isinstance(data, ScenarioData) and data.infos.missing_mod:
        return None
    try:
        return define(context, "START_YEAR") if context.has(DEFINE, "START_YEAR") else _STOCK_START
    except NoResultError:
        return None


def _years(schedule: Schedule) -> Iterator[Finding]:
    dates, label = schedule.dates, schedule.dates.label
    if schedule.is_default:
        if (year := _usual_start_year(schedule.settings.context)) not in (None, dates.start_year):
            usual = f"StartYear={year}"
            values = {"second": label(1), "end": label(dates.total_turns), "usual": usual}
            yield _at(UNUSUAL_START_YEAR, schedule, "StartYear", None, **values)
        if advice := dates.warnings().get("bc_month"):
            yield _at(BC_MONTH, schedule, "StartYear", text=advice.text)
        data = schedule.settings.context.data
        assert isinstance(data, ScenarioData)
        if data.scenario.is_older_edition and data.infos.edition is BEYOND_THE_SWORD:
            yield _at(OLDER_EDITION, schedule, "Calendar", edition=data.scenario.edition)
    elif dates.type in _PARTS_OF_YEARS and dates.true_months(schedule.first) < 0:
        is_seasons = dates.type is CalendarType.SEASONS
        second = dates.weeks_per_month if dates.type is CalendarType.WEEKS else 1
        values = {"first": label(second - 1), "second": label(second)}
        part = "season" if is_seasons else "month"
        yield _at(BC_YEARS_SHIFTED, schedule, "StartYear", None, part=part, **values)
    ends = (schedule.first, schedule.last)
    for turn in [t for t in ends if dates.months(t) != dates.true_months(t)][:1]:
        yield _at(DATE_OVERFLOWS, schedule, "StartYear", turn=turn, date=label(turn))


def _limit(schedule: Schedule) -> Iterator[Finding]:
    settings, label = schedule.settings, schedule.dates.label
    first, end, total, limit = schedule.first, schedule.end, schedule.total, schedule.max_turns
    if limit < 0:
        yield _at(NEGATIVE_LIMIT, schedule, "MaxTurns")
    elif limit and end is not None:
        if schedule.is_default and total is not None and end > total:
            meant = min(limit, total) - first
            fix = Fix(((setting("MaxTurns"), str(meant)),)) if meant > 0 else None
            values = {"end": end, "date": label(end), "total": total, "meant": max(0, meant)}
            yield _at(LIMIT_PAST_CALENDAR, schedule, "MaxTurns", fix, **values)
        if settings.victories and not settings.has_time_victory:
            yield _at(LIMIT_WITHOUT_WINNER, schedule, "MaxTurns", date=label(end))
    elif settings.has_time_victory:
        if total is not None and first >= total:
            yield _at(TIME_VICTORY_NEVER, schedule, "GameTurn", turn=first, total=total)
        elif not schedule.is_default:
            course = "unknown" if end is None else f"the game ends on turn {end}, in {label(end)}"
            yield _at(LENGTH_FROM_SPEED, schedule, "MaxTurns", course=course)

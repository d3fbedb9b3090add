"""The increment, start and turn limit that give a wanted calendar."""

from modkit.base.errors import ModkitError, Place
from modkit.base.words import counted
from modkit.games.civ2.data.dates import Dates, month_value, spell
from modkit.games.civ2.data.saved_game import SavedGame
from modkit.model.address import Address
from modkit.rules.calendar_goals import CalendarGoal, NoStepError, Solution
from modkit.rules.written_dates import Date
from schemas.fields import INT16_MAX, INT16_MIN


def solve(save: SavedGame, goal: CalendarGoal) -> Solution:
    if (scenario := save.file.scenario) is None:
        cause = "this is an ordinary game, which has no place for a calendar of its own"
        raise ModkitError(cause, Place(save.path))
    obstacles: list[str] = []
    turn = max(0, save.file.game["turn"])
    step, is_monthly = _step(goal, obstacles)
    # The start lies before the first date, and the turn that ends the game after the last.
    step_limit = (INT16_MAX - INT16_MIN) // (turn + 2)
    if step > min(step_limit, INT16_MAX):
        step = min(step_limit, INT16_MAX)
        obstacles.append(f"On turn {turn:,}, a step above {step:,} does not fit into 16 bits.")
    first = _first_value(_value(goal.first, is_monthly), turn, step, is_monthly, obstacles)
    dates = Dates(save.dates.schedule, -step if is_monthly else step, first - turn * step + 1)
    limit = _limit(goal, scenario["max_turns"], dates, turn, obstacles)
    count = limit - turn if limit > turn else None
    values = {
        Address("scenario", "scenario", "increment"): dates.increment,
        Address("scenario", "scenario", "start"): dates.start,
        Address("scenario", "scenario", "max_turns"): limit,
    }
    if 0 <= save.dates.launch_turn < (turn + count if count else INT16_MAX):
        obstacles.append("A spaceship launch is on record, after which the increment is ignored.")
        values[Address("game", "game", "launch_turn")] = -1
    last_date = dates.label(turn + count - 1) if count else None
    return Solution(values, dates.label(turn), last_date, count, obstacles)


def _step(goal: CalendarGoal, obstacles: list[str]) -> tuple[int, bool]:
    if goal.months_a_turn is None:
        raise NoStepError
    if any(d and len(d.words) > (d.month is not None) for d in (goal.first, goal.last)):
        raise ModkitError("this game's dates have no seasons or weeks. Name a month or a year.")
    months = max(1, round(goal.months_a_turn))
    if months != goal.months_a_turn:
        obstacles.append("A turn is a whole number of months or years, and at least one month.")
    names_a_month = any(date and date.month is not None for date in (goal.first, goal.last))
    return (months, True) if months % 12 or names_a_month else (months // 12, False)


def _value(date: Date, is_monthly: bool, default_month: int = 0) -> int:
    if not is_monthly:
        return date.year
    return month_value(date.year, default_month if date.month is None else date.month)


def _first_value(wanted: int, turn: int, step: int, is_monthly: bool, obstacles: list[str]) -> int:
    lowest = max(INT16_MIN, INT16_MIN + turn * step - 1)
    highest = INT16_MAX - step - (turn == 0)
    first = max(lowest, min(wanted, highest))
    if first != wanted:
        span = f"{spell(lowest, is_monthly)} to {spell(highest, is_monthly)}"
        obstacles.append(f"Dates have 16 bits, so with this step the first can be from {span}.")
    if first - turn * step + 1 == 0:
        obstacles.append(
            f"{spell(first, is_monthly)} on turn {turn} needs a start of 0, which the game takes "
            "to mean its default calendar."
        )
        first += 1 if first < highest else -1
    return first


def _limit(goal: CalendarGoal, present: int, dates: Dates, turn: int, obstacles: list[str]) -> int:
    """The turn that ends the game, one after the last played. It stays unless one is given."""
    if goal.last:
        count = _turn_count(goal.last, dates, turn, obstacles)
    elif goal.turns == 0:
        return 0
    elif goal.turns is None and present <= turn:
        return present
    else:
        count = goal.turns or present - turn
    most = min((INT16_MAX - dates.true_value(turn)) // abs(dates.increment), INT16_MAX - turn)
    if count > most:
        obstacles.append(f"Dates and turns have 16 bits, which allow {counted(most, 'turn')} here.")
    return turn + max(1, min(count, most))


def _turn_count(last: Date, dates: Dates, turn: int, obstacles: list[str]) -> int:
    step, first = abs(dates.increment), dates.true_value(turn)
    steps, short = divmod(_value(last, dates.is_monthly, default_month=11) - first, step)
    # A year alone is met by any turn in that year.
    leeway = 11 if dates.is_monthly and last.month is None else 0
    if steps < 0:
        obstacles.append("The last turn comes before the first.")
    elif short > leeway and first + (steps + 1) * step <= INT16_MAX:
        around = " and ".join(dates.label(turn + steps + more) for more in (0, 1))
        obstacles.append(f"No turn has that last date: it falls between {around}.")
        steps += 2 * short > step
    return max(1, steps + 1)

"""Everything that `check` looks for in a Civilization II file. Each module has one subject."""

from modkit.games.civ2.checks import calendar, events, text_files, values
from modkit.games.civ2.data.event_faults import event_faults
from modkit.games.civ2.data.saved_game import SavedGame
from modkit.games.civ2.rules.game_calendar import GameCalendar
from modkit.model.findings import Finding
from modkit.rules.context import RuleContext


def calendar_findings(played: GameCalendar) -> list[Finding]:
    """Those that change as the calendar's numbers are typed."""
    checks = (
        calendar.settings,
        calendar.ending,
        calendar.dates_in_play,
        events.timing,
        text_files.labels,
    )
    return [finding for check in checks for finding in check(played)]


def file_findings(save: SavedGame, context: RuleContext) -> list[Finding]:
    checks = (values.stored_values, values.ranges, event_faults, events.copies, text_files.rules)
    found = [finding for check in checks for finding in check(save)]
    return [*calendar_findings(GameCalendar(save, context)), *found, *save.text_files.problems]

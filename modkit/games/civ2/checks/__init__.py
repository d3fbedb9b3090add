"""Everything that `check` looks for in a Civilization II file. Each module has one subject."""

from modkit.games.civ2.checks import calendar, events, text_files, values
from modkit.games.civ2.data.saved_game import Contents
from modkit.games.civ2.rules.game_calendar import Plan
from modkit.model.findings import Finding
from modkit.rules.context import RuleContext


def calendar_findings(plan: Plan) -> list[Finding]:
    """Those that change as the calendar's numbers are typed."""
    checks = (
        calendar.settings,
        calendar.ending,
        calendar.dates_in_play,
        events.timing,
        text_files.labels,
    )
    return [finding for check in checks for finding in check(plan)]


def file_findings(contents: Contents, context: RuleContext) -> list[Finding]:
    checks = (values.stored_values, values.ranges, events.syntax, events.copies, text_files.rules)
    found = [finding for check in checks for finding in check(contents)]
    return [*calendar_findings(Plan(contents, context)), *found, *contents.companions.problems]

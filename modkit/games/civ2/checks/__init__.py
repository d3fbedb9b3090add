"""Everything that `check` looks for in a Civilization II file. Each module has one subject."""

from collections.abc import Iterator

from modkit.games.civ2.checks import (
    advances,
    calendar,
    event_file,
    event_lines,
    event_places,
    event_timing,
    event_values,
    rules_cells,
    rules_layout,
    text_files,
    values,
)
from modkit.games.civ2.data.event_faults import event_faults
from modkit.games.civ2.data.event_fields import events_in_file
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
        event_timing.timing,
        text_files.labels,
    )
    return [finding for check in checks for finding in check(played)]


def file_findings(save: SavedGame, context: RuleContext) -> list[Finding]:
    checks = (
        values.stored_values,
        values.ranges,
        event_timing.copies,
        text_files.encodings,
        _events,
        _rules,
    )
    found = [finding for check in checks for finding in check(save)]
    return [*calendar_findings(GameCalendar(save, context)), *found, *save.text_files.problems]


def _events(save: SavedGame) -> Iterator[Finding]:
    if save.file.scenario is None or save.file.events is not None:
        return
    events = events_in_file(save)
    yield from event_faults(save)
    yield from event_file.findings(save, events)
    yield from event_places.findings(events)
    for written in events:
        yield from event_lines.findings(written)
        yield from event_values.findings(written)


def _rules(save: SavedGame) -> Iterator[Finding]:
    own = save.text_files.rules
    if own and not own.is_games:
        for module in (rules_layout, rules_cells, advances):
            yield from module.findings(save, own)

"""Everything that `check` looks for in a Civilization II file. Each module has one subject."""

from collections.abc import Iterator

from modkit.games.civ2.checks import (
    advances,
    calendar,
    event_file,
    event_lines,
    event_places,
    event_strays,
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
    texts, events = save.text_files, events_in_file(save)

    def one_by_one() -> list[Finding]:
        checks = (event_lines.findings, event_strays.findings, event_values.findings)
        return [finding for written in events for check in checks for finding in check(written)]

    yield from event_faults(save)
    yield from event_file.findings(save, events)
    yield from event_places.findings(events)
    files = texts.events, texts.rules, texts.cities
    names = save.tribe_names, save.living_slots, save.city_names
    settings = save.file.edition, save.is_patched, save.file.game["saved_as_scenario"]
    yield from texts.remember("event findings", (files, names, settings), one_by_one)


def _rules(save: SavedGame) -> Iterator[Finding]:
    own = save.text_files.rules
    if own is None or own.is_games:
        return
    yield from save.text_files.remember(
        "rules findings",
        (own, save.file.edition, save.is_patched, save.file.grid.map_count),
        lambda: [*rules_layout.findings(save, own), *rules_cells.findings(save, own)],
    )
    yield from advances.findings(save, own)

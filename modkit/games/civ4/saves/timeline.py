"""A save's turns, with the present one and the end."""

from modkit.games.civ4.saves.data import SaveData
from modkit.rules.timeline import Calendar, Mark, Timeline
from modkit.rules.work import Work


def _timeline(work: Work) -> Timeline:
    assert isinstance(work.data, SaveData)
    contents = work.data.contents
    dates, settings = contents.dates(), contents.settings
    now, end = settings.turn or 0, settings.end_turn
    if contents.are_names_assumed:
        work.caveat(f"These dates are assumed: they come from {contents.catalogue.title}.")
    marks = [Mark(now, "Now"), *([Mark(end, "The game ends")] if end else [])]
    last = max(now, end or dates.total_turns)
    return Timeline(settings.start_turn or 0, last, dates.label, marks=marks)


CALENDAR = Calendar((), _timeline)

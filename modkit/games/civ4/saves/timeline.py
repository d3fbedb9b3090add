"""A save's turns, with the present one and the end."""

from modkit.games.civ4.saves.data import SaveData
from modkit.rules.context import RuleContext
from modkit.rules.timeline import Calendar, Mark, Timeline


def _timeline(context: RuleContext) -> Timeline:
    assert isinstance(context.data, SaveData)
    save = context.data.save
    dates, settings = save.dates(), save.settings
    now, end = settings.turn or 0, settings.end_turn
    if save.are_names_assumed:
        context.caveat(f"These dates are assumed: they come from {save.infos.title}.")
    marks = [Mark(now, "Now"), *([Mark(end, "The game ends")] if end else [])]
    last = max(now, end or dates.total_turns)
    return Timeline(settings.start_turn or 0, last, dates.label, marks=marks)


CALENDAR = Calendar((), _timeline)

"""Intervals and delays count turns, so they last another time when a turn's length changes."""

from fractions import Fraction

from modkit.base.words import listed
from modkit.games.civ2.data.dates import Dates
from modkit.games.civ2.data.saved_game import Contents
from schemas.civ2.events import INTERVAL, RANDOM


def turns_per_old_turn(old: Dates, new: Dates) -> Fraction | None:
    """None if that varies, as it does on a default schedule."""
    if old.is_custom and new.is_custom:
        return Fraction(_months_a_turn(old), _months_a_turn(new))
    return Fraction(1) if (old.is_custom, old.schedule) == (new.is_custom, new.schedule) else None


def _months_a_turn(dates: Dates) -> int:
    return abs(dates.increment) * (1 if dates.is_monthly else 12)


def left_in_turns(contents: Contents, before: Dates) -> str:
    """A sentence on what Modkit cannot adapt to the present calendar, if there is any."""
    events, ratio = contents.events, turns_per_old_turn(before, contents.dates)
    written = contents.companions.events
    keys = {
        key for event in (written.file.events if written else ()) for key, _ in event.parameters
    }
    has_unread_delays = contents.save.edition.is_test_of_time and bool(contents.save.events)
    left = {
        "events.lua": contents.companions.has_script,
        "each interval": ratio is None and any(event.timing(INTERVAL) for event in events),
        "each delay": (ratio is None and any(event.delay for event in events))
        or (ratio != 1 and (has_unread_delays or "basedelay" in keys)),
        "each RANDOMTURN's chance": ratio != 1 and any(event.timing(RANDOM) for event in events),
    }
    if names := [name for name, is_left in left.items() if is_left]:
        return f"Modkit cannot fit {listed(names)} to the new calendar. Check those turns by hand."
    return ""

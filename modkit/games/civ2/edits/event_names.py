"""Events name tribes, cities and unit types as text, so they have to follow a new name."""

from collections.abc import Mapping, Sequence

from modkit.games.civ2.data.saved_game import SavedGame
from parsers.civ2.text_file import Span
from parsers.splice import Splice
from parsers.text import Encoding
from schemas.civ2.events import NAMING_PARAMETERS


def renamed_in_events(
    save: SavedGame,
    kind: str,
    names: Mapping[str, str],
    entry_id: str,
    new: str,
    sharers: Sequence[str],
) -> list[Splice]:
    """Splices for EVENTS.TXT. Raises ValueError where the events could not stay as they are meant.

    `names` has each entry of the kind, and `sharers` the other scenarios that the file serves.
    """
    old, events = names[entry_id], save.text_files.events
    if old.lower() == new.lower():
        return []
    embedded = map(Encoding(save.file.code_page).decode, save.file.event_strings)
    if old and old.lower() in map(str.lower, embedded):
        raise ValueError(f"the save's own events name {old}. Rename it in the scenario instead")
    if events is None or events.is_games or save.file.scenario is None:
        return []

    def uses_of(name: str) -> list[Span]:
        named = (pair for event in events.file.events for pair in event.parameters)
        wanted = NAMING_PARAMETERS[kind]
        return [v for key, v in named if key in wanted and v.text.lower() == name.lower()]

    # The game takes the first of a name.
    first = next(other for other, name in names.items() if name.lower() == old.lower())
    uses = uses_of(old) if first == entry_id else []
    if (uses or uses_of(new)) and new.lower() in map(str.lower, names.values()):
        raise ValueError(f"{events.path.name} could not tell this from the other {new}")
    if uses and (not new or ";" in new):
        raise ValueError(f"{events.path.name} names this, so it needs a name without a semicolon")
    if uses and sharers:
        raise ValueError(
            f"{events.place(uses[0].line).short} names {old}, and also serves "
            f"{', '.join(sharers)}, which would keep the old name. Change that line first"
        )
    return [events.file.replacing(use, new) for use in uses]

"""Events name tribes, cities and unit types as text, so they have to follow a new name."""

from collections.abc import Sequence

from modkit.games.civ2.data.saved_game import SavedGame
from parsers.civ2.events_txt import Value
from parsers.civ2.text_file import folded
from parsers.splice import Splice
from parsers.text import Encoding
from schemas.civ2.events import NAMING_PARAMETERS, RESERVED_NAMES


def renamed_in_events(
    save: SavedGame, kind: str, number: int, new: str, sharers: Sequence[str]
) -> list[Splice]:
    """Splices for EVENTS.TXT. Raises ValueError where the events could not stay as they are meant.

    `number` is the entry's slot or row. `sharers` are the other scenarios that the file serves.
    """
    names, events = save.names_of(kind), save.text_files.events
    old = names[number]
    if folded(old) == folded(new):
        return []
    embedded = map(Encoding(save.file.code_page).decode, save.file.event_strings)
    if old and folded(old) in map(folded, embedded):
        raise ValueError(f"the save's own events name {old}. Rename it in the scenario instead")
    if events is None or events.is_games or save.file.scenario is None:
        return []

    def uses_of(name: str) -> list[Value]:
        """Also in the lines that the game skips, which their author may yet mend."""
        tokens = (token for event in events.file.events for token in event.tokens)
        named = (t for t in tokens if isinstance(t, Value) and t.name in NAMING_PARAMETERS[kind])
        return [value for value in named if folded(value.span.text) == folded(name)]

    uses = uses_of(old) if save.number_named(kind, old) == number else []
    if (uses or uses_of(new)) and save.number_named(kind, new) is not None:
        raise ValueError(f"{events.path.name} could not tell this from the other {new}")
    if uses and (not new or new.upper() in RESERVED_NAMES[kind]):
        raise ValueError(f"{events.path.name} names this, so it needs a name of its own")
    if uses and sharers:
        raise ValueError(
            f"{events.place(uses[0].line.line).short} names {old}, and also serves "
            f"{', '.join(sharers)}, which would keep the old name. Change that line first"
        )
    return [events.file.replacing(use.span, new) for use in uses]

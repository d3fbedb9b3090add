"""What happened between two saves."""

from collections.abc import Iterator
from functools import partial

from modkit.diff.save_changes import by_identity, entry_changes, field_changes
from modkit.games.civ4.saves.data import SaveData
from modkit.model.comparison import Difference
from modkit.model.tables import Entry

# These change on every turn, so they are news only when the turn is the same.
_ROUTINE = ("culture", "culture_rate", "revolution_wait", "occupation_turns")


def compare(old: SaveData, new: SaveData) -> Iterator[Difference]:
    def describe(entry: Entry, is_new: bool) -> tuple[str, str]:
        data = new if is_new else old
        name = data.name(entry)
        if entry.kind != "city":
            return name, f"{name} {'appeared' if is_new else 'is gone'}"
        owner = data.name_of("player", f"player:{entry.root.text_of('owner')}")
        return name, f"{name} ({owner}) was {'founded' if is_new else 'destroyed'}"

    unread = [side.save.path.name for side in (old, new) if not side.save.body]
    quiet = () if old.save.settings.turn == new.save.settings.turn else _ROUTINE
    fields = partial(field_changes, old, new, is_partial=bool(unread))
    for kind in ("game", "player") if unread else ("game", "player", "city"):
        changes = entry_changes(by_identity(old, kind), by_identity(new, kind), fields, describe)
        yield from (change for change in changes if change.field not in quiet)
    if unread:
        text = f"Only the headers were compared, as the body of {unread[0]} was not read"
        yield Difference("game", "body", None, None, text)

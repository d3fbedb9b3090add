"""What happened between two saves."""

from collections.abc import Iterator

from modkit.diff.save_changes import by_identity, existence, field_changes, paired
from modkit.games.civ4.saves.data import SaveData
from modkit.model.comparison import Difference
from modkit.model.tables import Entry, GameData

# These change on every turn, so they are news only when the turn is the same.
_ROUTINE = ("culture", "culture_rate", "revolution_wait", "occupation_turns")


def compare(old: GameData, new: GameData) -> Iterator[Difference]:
    assert isinstance(old, SaveData)
    assert isinstance(new, SaveData)
    unread = [side.contents.path.name for side in (old, new) if not side.contents.body]
    is_same_turn = old.contents.settings.turn == new.contents.settings.turn
    for kind in ("game", "player") if unread else ("game", "player", "city"):
        for before, after in paired(by_identity(old, kind), by_identity(new, kind)):
            if before and after:
                changes = field_changes(
                    old, new, before, after, owner_field="owner", is_partial=bool(unread)
                )
                yield from (c for c in changes if is_same_turn or c.field not in _ROUTINE)
            elif after:
                yield _existence(new, after, is_new=True)
            elif before:
                yield _existence(old, before, is_new=False)
    if unread:
        text = f"Only the headers were compared, as the body of {unread[0]} was not read"
        yield Difference("game", "body", None, None, text)


def _existence(data: SaveData, entry: Entry, *, is_new: bool) -> Difference:
    name = data.name(entry)
    if entry.kind == "city":
        owner = data.name_of("player", f"player:{entry.root.text_of('owner')}")
        text = f"{name} ({owner}) was {'founded' if is_new else 'destroyed'}"
    else:
        text = f"{name} {'appeared' if is_new else 'is gone'}"
    return existence(entry, name, text, is_new=is_new)

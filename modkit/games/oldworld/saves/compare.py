"""What happened between two saves."""

from collections.abc import Iterator

from modkit.diff.save_changes import existence, field_changes
from modkit.games.oldworld.saves.data import SaveData
from modkit.model.comparison import Difference
from modkit.model.tables import Entry, GameData

# Each follows from a field that is reported itself.
_IMPLIED = ("team", "threshold_x10", "turns_left", "tile")
# These change on every turn, so they are news only when the turn is the same.
_ROUTINE = ("progress_x10", "money_x10", "culture_rate_x10", "assimilate_turns")


def compare(old: GameData, new: GameData) -> Iterator[Difference]:
    assert isinstance(old, SaveData)
    assert isinstance(new, SaveData)
    is_same_turn = old.contents.save.settings.turn == new.contents.save.settings.turn
    for kind in ("game", "player", "city"):
        before, after = old.table(kind), new.table(kind)
        quiet = {*(() if kind == "player" else _IMPLIED), *(() if is_same_turn else _ROUTINE)}
        for entry_id in before.positions | after.positions:
            was, now = before.get(entry_id), after.get(entry_id)
            if was and now:
                changes = field_changes(old, new, was, now, owner_field="player")
                yield from (change for change in changes if change.field not in quiet)
            elif now:
                yield _existence(new, now, is_new=True)
            elif was:
                yield _existence(old, was, is_new=False)


def _existence(data: SaveData, entry: Entry, *, is_new: bool) -> Difference:
    name, owner = data.name(entry), data.name_of("player", f"player:{entry.root.text_of('player')}")
    subject = f"{name} of {owner}" if owner else name
    return existence(entry, name, f"{subject} {'appeared' if is_new else 'is gone'}", is_new=is_new)

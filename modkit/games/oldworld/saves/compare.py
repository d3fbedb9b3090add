"""What happened between two saves."""

from collections.abc import Iterator
from functools import partial

from modkit.diff.save_changes import entry_changes, field_changes
from modkit.games.oldworld.saves.data import SaveData
from modkit.model.comparison import Difference
from modkit.model.tables import Entry

# Each follows from a field that is reported itself.
_IMPLIED = ("team", "threshold_x10", "turns_left", "tile")
# These change on every turn, so they are news only when the turn is the same.
_ROUTINE = ("progress_x10", "money_x10", "culture_rate_x10", "assimilate_turns")


def compare(old: SaveData, new: SaveData) -> Iterator[Difference]:
    def describe(entry: Entry, is_new: bool) -> tuple[str, str]:
        data = new if is_new else old
        name = data.name(entry)
        owner = data.name_of("player", f"player:{entry.root.text_of('player')}")
        subject = f"{name} of {owner}" if owner else name
        return name, f"{subject} {'appeared' if is_new else 'is gone'}"

    is_same_turn = old.save.settings.turn == new.save.settings.turn
    for kind in ("game", "player", "city"):
        before, after = ({e.id: e for e in data.table(kind).entries} for data in (old, new))
        quiet = {*(() if kind == "player" else _IMPLIED), *(() if is_same_turn else _ROUTINE)}
        changes = entry_changes(before, after, partial(field_changes, old, new), describe)
        yield from (change for change in changes if change.field not in quiet)

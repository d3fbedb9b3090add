"""What happened between two saves."""

from collections.abc import Iterator
from functools import partial

from modkit.base.words import counted
from modkit.diff.save_changes import by_identity, entry_changes
from modkit.games.civ2.data.saved_game import Civ2Data, SavedGame
from modkit.games.civ2.saves.compare_files import file_changes
from modkit.games.civ2.saves.overview import map_size
from modkit.model.comparison import Difference
from modkit.model.nodes import Node, in_words
from modkit.model.tables import Entry
from schemas.fields import FieldSpec, ValueType

_KINDS = ("game", "scenario", "tribe", "city", "wonder")
_ROUTINE = ("food", "shields", "specialists", "building", "researching", "stored_date")
_MOST_TILES = 200


def compare(old: Civ2Data, new: Civ2Data) -> Iterator[Difference]:
    is_same_turn = old.save.file.game["turn"] == new.save.file.game["turn"]
    yield from _dates(old.save, new.save)
    for kind in (*_KINDS, "unit") if is_same_turn else _KINDS:
        entries = by_identity(old, kind), by_identity(new, kind)
        changes = entry_changes(*entries, partial(_fields, old, new), partial(_existence, old, new))
        yield from (change for change in changes if is_same_turn or not _is_routine(change.field))
    yield from _unit_counts(old.save, new.save)
    yield from _terrain(old, new)
    yield from file_changes(old.save, new.save)


def _is_routine(field: str) -> bool:
    """Whether it changes on every turn, and so is news only when the turn is the same."""
    return field in (*_ROUTINE, "sum_of_city_sizes") or field.endswith("_yield")


def _dates(old: SavedGame, new: SavedGame) -> Iterator[Difference]:
    before, after = (side.dates.label(side.file.game["turn"]) for side in (old, new))
    if before != after:
        yield Difference("game", "date", before, after, f"The date went from {before} to {after}")


def _words(data: Civ2Data, entry: Entry, field: str) -> str:
    node, spec = entry.root.child(field), data.spec(entry).child(field)
    return in_words(node, spec) if node and spec else ""


def _existence(old: Civ2Data, new: Civ2Data, entry: Entry, is_new: bool) -> tuple[str, str]:
    data = new if is_new else old
    name, owner = data.name(entry) or entry.id, _words(data, entry, "owner")
    verbs = {"city": ("was founded", "was destroyed"), "tribe": ("appeared", "died out")}
    came, went = verbs.get(entry.kind, ("was added", "is gone"))
    subject = f"{name} ({owner})" if owner else name
    return name, f"{subject} {came if is_new else went}"


def _fields(old: Civ2Data, new: Civ2Data, before: Entry, after: Entry) -> Iterator[Difference]:
    name = new.name(after) or after.id.capitalize()
    for spec in new.spec(after).children:
        was, now = before.root.child(spec.name), after.root.child(spec.name)
        if was is None or now is None or was == now:
            continue
        if spec.is_group:
            yield from _switches(after.id, name, spec.name, was, now, spec)
            continue
        old_words, new_words = _words(old, before, spec.name), _words(new, after, spec.name)
        text = f"{name}: {spec.name.replace('_', ' ')} went from {old_words} to {new_words}"
        if after.kind == "wonder":
            if old_words == new_words:
                continue
            text = (
                f"{name}: built in {new_words}" if was.text == "-1" else f"{name}: now {new_words}"
            )
        elif after.kind == "city" and spec.name == "owner":
            text = f"{name} was lost by the {old_words} to the {new_words}"
        elif spec.name == "size":
            verb = "grew" if int(now.text) > int(was.text) else "shrank"
            text = f"{name} {verb} from {was.text} to {now.text}"
        yield Difference(after.id, spec.name, was.text, now.text, text)


def _switches(
    entry: str, name: str, path: str, was: Node, now: Node, spec: FieldSpec
) -> Iterator[Difference]:
    for inner in spec.children:
        before, after = was.child(inner.name), now.child(inner.name)
        if before is None or after is None or before == after:
            continue
        if inner.type is ValueType.GROUP:
            yield from _switches(entry, name, f"{path}/{inner.name}", before, after, inner)
        else:
            what = inner.title or f"{inner.name.replace('_', '-')} with the {spec.title}"
            text = f"{name} {'gained' if after.text == '1' else 'lost'} {what}"
            yield Difference(entry, f"{path}/{inner.name}", before.text, after.text, text)


def _unit_counts(old: SavedGame, new: SavedGame) -> Iterator[Difference]:
    for slot in new.living_slots:
        before, after = old.unit_count(slot), new.unit_count(slot)
        if before != after:
            text = f"{new.tribe_names[slot]}: {counted(after, 'unit')}, from {before}"
            yield Difference(f"tribe:{slot}", "unit_count", str(before), str(after), text)


def _terrain(old: Civ2Data, new: Civ2Data) -> Iterator[Difference]:
    """Works are laid all the time, so only the ground itself is compared."""
    before, after = old.save.file.grid, new.save.file.grid
    is_same_size = map_size(before) == map_size(after)
    positions = after if is_same_size else ()
    changed = [p for p in positions if before.tile(p)["terrain"] != after.tile(p)["terrain"]]
    if not is_same_size or len(changed) > _MOST_TILES:
        text = "The maps differ so much that these may be two games"
        yield Difference("game", "map", None, None, text)
        return
    for position in changed:
        entries = (data.find(f"tile:{position}") for data in (old, new))
        yield from (c for c in _fields(old, new, *entries) if c.field == "terrain")

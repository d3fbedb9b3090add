"""What happened between two saves."""

from collections.abc import Iterator, Sequence

from modkit.base.words import counted
from modkit.diff.save_changes import by_identity, existence, paired
from modkit.games.civ2.data.saved_game import Contents
from modkit.games.civ2.data.tables.tiles import tile_id
from modkit.games.civ2.saves.compare_files import file_changes
from modkit.games.civ2.saves.data import SaveData
from modkit.games.civ2.saves.overview import map_size
from modkit.model.comparison import Difference
from modkit.model.nodes import Node, in_words
from modkit.model.tables import Entry
from schemas.fields import FieldSpec, ValueType

# These change on every turn, so they are news only when the turn is the same.
_ROUTINE = (
    "food",
    "shields",
    "specialists",
    "building",
    "researching",
    "sum_of_city_sizes",
    "stored_date",
)
_MOST_TILES = 200


def compare(old: SaveData, new: SaveData) -> Sequence[Difference]:
    is_same_turn = old.contents.save.game["turn"] == new.contents.save.game["turn"]
    found = list(_dates(old.contents, new.contents))
    kinds = ["game", "scenario", "tribe", "city", "wonder"]
    for kind in [*kinds, "unit"] if is_same_turn else kinds:
        for before, after in paired(by_identity(old, kind), by_identity(new, kind)):
            if before and after:
                changes = _fields(old, new, before, after)
                found += [c for c in changes if is_same_turn or not _is_routine(c.field)]
            elif after:
                found.append(_existence(new, after, is_new=True))
            elif before:
                found.append(_existence(old, before, is_new=False))
    return [
        *found,
        *_unit_counts(old.contents, new.contents),
        *_terrain(old, new),
        *file_changes(old.contents, new.contents),
    ]


def _is_routine(field: str) -> bool:
    return field in _ROUTINE or field.endswith("_yield")


def _dates(old: Contents, new: Contents) -> Iterator[Difference]:
    before, after = (side.dates.label(side.save.game["turn"]) for side in (old, new))
    if before != after:
        yield Difference("game", "date", before, after, f"The date went from {before} to {after}")


def _words(data: SaveData, entry: Entry, field: str) -> str:
    node, spec = entry.root.child(field), data.spec(entry).child(field)
    return in_words(node, spec) if node and spec else ""


def _existence(data: SaveData, entry: Entry, *, is_new: bool) -> Difference:
    name, owner = data.name(entry) or entry.id, _words(data, entry, "owner")
    verbs = {"city": ("was founded", "was destroyed"), "tribe": ("appeared", "died out")}
    came, went = verbs.get(entry.kind, ("was added", "is gone"))
    subject = f"{name} ({owner})" if owner else name
    return existence(entry, name, f"{subject} {came if is_new else went}", is_new=is_new)


def _fields(old: SaveData, new: SaveData, before: Entry, after: Entry) -> Iterator[Difference]:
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


def _unit_counts(old: Contents, new: Contents) -> Iterator[Difference]:
    for slot in new.living_slots:
        before, after = old.unit_count(slot), new.unit_count(slot)
        if before != after:
            text = f"{new.tribe_names[slot]}: {counted(after, 'unit')}, from {before}"
            yield Difference(f"tribe:{slot}", "unit_count", str(before), str(after), text)


def _terrain(old: SaveData, new: SaveData) -> Iterator[Difference]:
    """Works are laid all the time, so only the ground itself is compared."""
    before, after = old.contents.save.grid, new.contents.save.grid
    positions = [
        position for number in range(after.map_count) for position in after.positions(number)
    ]
    is_same_size = map_size(before) == map_size(after)
    changed = [
        position
        for position in positions
        if is_same_size and before.tile(position)["terrain"] != after.tile(position)["terrain"]
    ]
    if not is_same_size or len(changed) > _MOST_TILES:
        text = "The maps differ so much that these may be two games"
        yield Difference("game", "map", None, None, text)
        return
    for position in changed:
        entries = (data.find(tile_id(position)) for data in (old, new))
        yield from (c for c in _fields(old, new, *entries) if c.field == "terrain")

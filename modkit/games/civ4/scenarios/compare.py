"""What differs between two scenarios, as the game reads them."""

from collections import Counter
from collections.abc import Iterator, Sequence

from modkit.diff.save_changes import existence, paired
from modkit.games.civ4.scenarios.data import ScenarioData
from modkit.games.civ4.scenarios.entries import BlockEntry
from modkit.model.comparison import Difference
from modkit.model.nodes import Node, in_words
from modkit.model.tables import GameData
from schemas.fields import FieldSpec


def compare(old: GameData, new: GameData) -> Sequence[Difference]:
    assert isinstance(old, ScenarioData)
    assert isinstance(new, ScenarioData)
    found: list[Difference] = []
    for kind in (kind.name for kind in new.kinds()):
        if kind == "plot" and old.contents.size != new.contents.size:
            text = "The maps differ in size, so their plots are not compared"
            found.append(Difference("map", "plots", None, None, text))
            continue
        for before, after in paired(_by_identity(old, kind), _by_identity(new, kind)):
            if before and after:
                found += _fields(old, new, before, after) if _bytes(before) != _bytes(after) else ()
            elif after:
                found.append(_existence(new, after, is_new=True))
            elif before:
                found.append(_existence(old, before, is_new=False))
    return found


def _existence(data: ScenarioData, entry: BlockEntry, *, is_new: bool) -> Difference:
    title = _title(data, entry)
    return existence(entry, title, f"{title} {'was added' if is_new else 'is gone'}", is_new=is_new)


def _by_identity(data: ScenarioData, kind: str) -> dict[object, BlockEntry]:
    """Cities and units go by their plot, since a new one renumbers those after it."""
    contents, seen = data.contents, Counter[object]()
    entries: dict[object, BlockEntry] = {}
    for entry in contents.entries(kind):
        identity: object = entry.id
        if entry.block.plot:
            identity = contents.spot(entry.block), contents.texts(entry.block).get("UnitType")
        seen[identity] += 1
        entries[identity, seen[identity]] = entry
    return entries


def _bytes(entry: BlockEntry) -> tuple[bytes, str]:
    return entry.file.data[entry.block.start : entry.block.end], entry.file.codec


def _title(data: ScenarioData, entry: BlockEntry) -> str:
    name = data.name(entry)
    if entry.block.plot:
        return "{} at {}, {}".format(name or entry.id, *data.contents.spot(entry.block))
    return f"{name} ({entry.id})" if name else entry.id


def _fields(
    old: ScenarioData, new: ScenarioData, before: BlockEntry, after: BlockEntry
) -> Iterator[Difference]:
    for tag in dict.fromkeys(n.tag for entry in (before, after) for n in entry.root.children):
        was, now = before.root.child(tag), after.root.child(tag)
        if was == now:
            continue
        title = _title(new, after)
        specs = [data.kind_spec(after.kind).child(tag) for data in (old, new)]
        spec = specs[1] or specs[0] or FieldSpec(tag)
        if spec.row:
            yield from _rows(after.id, title, spec, was, now)
        elif len({node.text if node else spec.default for node in (was, now)}) == 2:
            old_words, new_words = (
                (in_words(node, own or spec) if node else spec.default) or "nothing"
                for node, own in zip((was, now), specs, strict=True)
            )
            text = f"{title}: {tag} went from {old_words} to {new_words}"
            old_text, new_text = (node.text if node else None for node in (was, now))
            yield Difference(after.id, tag, old_text, new_text, text)


def _rows(
    entry: str, title: str, spec: FieldSpec, was: Node | None, now: Node | None
) -> Iterator[Difference]:
    before, after = (
        Counter(in_words(row, FieldSpec(row.tag)) for row in (node.children if node else ()))
        for node in (was, now)
    )
    for row in (before - after).elements():
        yield Difference(entry, spec.name, row, None, f"{title}: {spec.name} lost {row}")
    for row in (after - before).elements():
        yield Difference(entry, spec.name, None, row, f"{title}: {spec.name} gained {row}")

"""What differs between two scenarios, as the game reads them."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from modkit.diff.save_changes import entry_changes
from modkit.games.civ4.scenarios.data import ScenarioData
from modkit.games.civ4.scenarios.entries import BlockEntry
from modkit.model.comparison import Difference
from modkit.model.nodes import Node, in_words
from schemas.fields import FieldSpec


def compare(old: ScenarioData, new: ScenarioData) -> Iterator[Difference]:
    def describe(entry: BlockEntry, is_new: bool) -> tuple[str, str]:
        title = _title(new if is_new else old, entry)
        return title, f"{title} {'was added' if is_new else 'is gone'}"

    for kind in (kind.name for kind in new.kinds()):
        if kind == "plot" and old.scenario.size != new.scenario.size:
            text = "The maps differ in size, so their plots are not compared"
            yield Difference("map", "plots", None, None, text)
        else:
            entries = _by_identity(old, kind), _by_identity(new, kind)
            yield from entry_changes(*entries, partial(_fields, old, new), describe)


def _by_identity(data: ScenarioData, kind: str) -> dict[object, BlockEntry]:
    """Cities and units go by their plot, since a new one renumbers those after it."""
    scenario, seen = data.scenario, Counter[object]()
    entries: dict[object, BlockEntry] = {}
    for entry in scenario.entries(kind):
        identity: object = entry.id
        if entry.block.plot:
            identity = scenario.position(entry.block), scenario.texts(entry.block).get("UnitType")
        seen[identity] += 1
        entries[identity, seen[identity]] = entry
    return entries


def _bytes(entry: BlockEntry) -> tuple[bytes, str]:
    return entry.file.data[entry.block.start : entry.block.end], entry.file.codec


def _title(data: ScenarioData, entry: BlockEntry) -> str:
    name = data.name(entry)
    if entry.block.plot:
        return "{} at {}, {}".format(name or entry.id, *data.scenario.position(entry.block))
    return f"{name} ({entry.id})" if name else entry.id


def _fields(
    old: ScenarioData, new: ScenarioData, before: BlockEntry, after: BlockEntry
) -> Iterator[Difference]:
    if _bytes(before) == _bytes(after):
        return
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

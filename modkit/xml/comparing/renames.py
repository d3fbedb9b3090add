"""Telling an entry that only changed its identifier from one that was replaced by another."""

from collections.abc import Iterable, Iterator

from modkit.xml.comparing.fields import Shape, meaning
from modkit.xml.data import XmlData
from modkit.xml.entries import XmlEntry

_LEAST_ALIKE = 0.75


def renamed(
    old: XmlData, new: XmlData, removed: Iterable[XmlEntry]
) -> Iterator[tuple[XmlEntry, XmlEntry]]:
    """Each removed entry in whose very position stands a new one with mostly the same values."""
    for was in removed:
        before, entries = old.table(was.kind).positions, new.xml_entries(was.kind)
        if before[was.id] < len(entries):
            now = entries[before[was.id]]
            is_new = now.id not in before and not (was.is_numbered or now.is_numbered)
            if is_new and _are_alike(_values(old, was), _values(new, now)):
                yield was, now


def _values(data: XmlData, entry: XmlEntry) -> dict[str, object]:
    """Without the identifier, and without the defaults, which all entries share."""
    shape = Shape((data.spec(entry),))
    fields = (node for node in entry.root.children if node.text != entry.id)
    values = ((node.tag, meaning(node, shape.child(node.tag))) for node in fields)
    return {tag: value for tag, value in values if value is not None}


def _are_alike(old: dict[str, object], new: dict[str, object]) -> bool:
    tags = old.keys() | new.keys()
    return sum(old.get(tag) == new.get(tag) for tag in tags) >= _LEAST_ALIKE * len(tags)

"""Telling an entry that only changed its identifier from one that was replaced by another."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import product

from modkit.xml.comparing.fields import Shape, meaning
from modkit.xml.data import XmlData
from modkit.xml.entries import XmlEntry

_MIN_SIMILARITY = 0.75
_TELLING_VALUES = 3
"""Entries with fewer values than this, such as defines, are often alike by chance."""
_MOST_PAIRS = 10_000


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


def followed_renames(
    old: XmlData, new: XmlData, kind: str, *, has_order: bool
) -> Iterator[tuple[XmlEntry, XmlEntry]]:
    """As `renamed`, but others may have come and gone before it, or it may have moved unedited."""
    if old.table(kind).problems or new.table(kind).problems:
        return
    gone, came = _unmatched(old, new, kind), _unmatched(new, old, kind)
    if not gone or not came:
        return
    # A value that names one of these, such as an icon's, may or may not have been renamed along.
    names = {entry.id for entry in (*gone, *came)}
    removed, added = (
        {e: {tag: v for tag, v in _values(data, e).items() if v not in names} for e in entries}
        for data, entries in ((old, gone), (new, came))
    )
    # Only those are compared that follow the same entry, or that have the same values.
    groups: dict[object, tuple[list[XmlEntry], list[XmlEntry]]] = defaultdict(lambda: ([], []))
    for side, (entries, follows) in enumerate(((removed, gone), (added, came))):
        for entry, values in entries.items():
            groups[follows[entry]][side].append(entry)
            if len(values) >= _TELLING_VALUES:
                groups[frozenset(values.items())][side].append(entry)
    for these, those in groups.values():
        in_order = {*zip(these, those, strict=True)} if len(these) == len(those) else set()
        is_crowded = len(these) * len(those) > _MOST_PAIRS
        ranks = {}
        for was, now in in_order if is_crowded else product(these, those):
            if was in removed and now in added:
                is_in_order = (was, now) in in_order
                score = _similarity(
                    removed[was], added[now], was.id, now.id, has_order and is_in_order
                )
                if score >= _MIN_SIMILARITY:
                    ranks[was, now] = score, is_in_order
        for was, now in _mutually_best(ranks):
            del removed[was], added[now]
            yield was, now


def _unmatched(data: XmlData, other: XmlData, kind: str) -> dict[XmlEntry, str]:
    """The entries that the other version lacks, each with the last shared one before it."""
    positions, shared = data.table(kind).positions, other.table(kind).positions
    found, anchor = {}, ""
    for entry_id in sorted(positions, key=positions.__getitem__):
        if entry_id in shared:
            anchor = entry_id
        elif not (entry := data.xml_entries(kind)[positions[entry_id]]).is_numbered:
            found[entry] = anchor
    return found


def _similarity(
    old: dict[str, object], new: dict[str, object], was: str, now: str, is_in_place: bool
) -> float:
    """A rename often goes on into the keys of its text and art, which then count as equal."""
    from rapidfuzz.fuzz import ratio  # Slow to import.

    tags = old.keys() | new.keys()
    stem, new_stem = (name.partition("_")[2] or name for name in (was, now))
    if (
        len(tags) < _TELLING_VALUES
        and not is_in_place
        and ratio(stem, new_stem) < 100 * _MIN_SIMILARITY
    ):
        return 0
    same = sum(
        new.get(tag) in (value, value.replace(stem, new_stem) if isinstance(value, str) else value)
        for tag, value in old.items()
    )
    return same / len(tags) if tags else 1


def _mutually_best(
    ranks: Mapping[tuple[XmlEntry, XmlEntry], tuple[float, bool]],
) -> list[tuple[XmlEntry, XmlEntry]]:
    """The pairs in which neither is as like any third."""
    by_entry = defaultdict(list)
    for pair, rank in ranks.items():
        for entry in pair:
            by_entry[entry].append(rank)
    return [
        pair
        for pair, rank in ranks.items()
        if all(sum(rival >= rank for rival in by_entry[entry]) == 1 for entry in pair)
    ]


def _values(data: XmlData, entry: XmlEntry) -> dict[str, object]:
    """Without the identifier, and without the defaults, which all entries share."""
    shape = Shape((data.spec(entry),))
    fields = (node for node in entry.root.children if node.text != entry.id)
    values = ((node.tag, meaning(node, shape.child(node.tag))) for node in fields)
    return {tag: value for tag, value in values if value is not None}


def _are_alike(old: dict[str, object], new: dict[str, object]) -> bool:
    tags = old.keys() | new.keys()
    return sum(old.get(tag) == new.get(tag) for tag in tags) >= _MIN_SIMILARITY * len(tags)

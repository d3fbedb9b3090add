"""What is lost where several elements write one entry."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from modkit.base.words import listed
from modkit.checks.xml.element_findings import flag
from modkit.checks.xml.sliced import SlicedFile
from modkit.games.oldworld.checks.game_version import Found, MaybeOtherVersion
from modkit.games.oldworld.data.merge import ADDING, ID_FIELD, is_keyed, merge_table, mode_of
from modkit.model.findings import Finding, note, warning
from modkit.model.nodes import Node, one_line
from modkit.xml.entries import XmlEntry, XmlOrigin, node_from, origin_of
from modkit.xml.layers import Owner
from parsers.oldworld.filenames import Mode
from parsers.xml.document import tag_of
from parsers.xml.slices import EntrySearch, Slice
from schemas.fields import read_integer
from schemas.oldworld.meanings import ANNOTATION_TAGS, KEY_TAGS, meaning_of

DUPLICATE = warning(
    "duplicate-type",
    "{value} is also added at {other}. The later fields win, and one modder reports a crash.",
    "Remove one, or move it to a change file.",
)
SET_TWICE = warning(
    "repeated-change",
    "<{field}> of {entry} is also set at {other}, and that is lost.",
    "Merge the two entries.",
)
APPEND_WIPED = warning(
    "append-wiped-out",
    "The change at {change} replaces <{tag}> of {entry} whole, so the append at {append} is lost "
    "in any load order.",
    "Put the appended rows into that change.",
)
CONFLICT = warning(
    "mod-conflict",
    "{other} sets <{field}> of {entry} too. With {own} loaded last it is {mine}; with {other} "
    "last, {theirs}.",
    "Load last the mod whose value you want.",
)
ROWS_DROPPED = note(
    "change-drops-rows",
    "A change replaces the whole list, so {entry} loses {keys} from <{tag}>.",
    "If that is not meant, list them too, or use an append file.",
)
TENTHS = note(
    "tenths-forgotten",
    "<{field}> counts tenths, so {value} is a tenth of what it was.",
    "For a whole yield, multiply by 10.",
)


def losses(
    files: Sequence[SlicedFile],
    searches: Sequence[Mapping[Slice, EntrySearch]],
    kind: str,
    ids: Sequence[str],
) -> list[Found]:
    """The searches lead to the entries in each file."""
    excerpts = [
        excerpt
        for file, by_slice in zip(files, searches, strict=True)
        for at, search in by_slice.items()
        for excerpt in file.entries_in_place(at, search)
    ]
    entries = merge_table(kind, excerpts, frozenset())
    return [found for name in ids if (entry := entries.get(name)) for found in _entry(entry)]


def _entry(entry: XmlEntry) -> Iterator[Found]:
    adders = [origin for origin in entry.definitions if mode_of(origin.source) in ADDING]
    for earlier, later in pairwise(adders):
        own, other = (later, earlier) if later.source.is_own else (earlier, later)
        if own.source.is_own:
            place = other.part(ID_FIELD).place.short
            finding = flag(DUPLICATE, own.part(ID_FIELD), entry.id, value=entry.id, other=place)
            yield MaybeOtherVersion(finding) if other.source.layer.owner is Owner.GAME else finding
    writes: dict[str, list[XmlOrigin]] = {}
    for file, element in entry.definitions:
        # Backwards, since an entry's first field of a name is the one that counts.
        fields = {tag_of(field): field for field in element.iterchildren("*", reversed=True)}
        for tag, field in fields.items():
            writes.setdefault(tag, []).append(XmlOrigin(file, field))
    for tag, origins in writes.items():
        if len(origins) > 1 and tag != ID_FIELD and tag not in ANNOTATION_TAGS:
            written = [node_from(*origin).without_attributes(ANNOTATION_TAGS) for origin in origins]
            yield from _field(entry, written)


def _field(entry: XmlEntry, fields: Sequence[Node]) -> Iterator[Finding]:
    """`fields` is each writing of one field, in reading order."""
    last = fields[-1]
    winner, last_mode = origin_of(last), mode_of(origin_of(last).source)
    if last_mode in ADDING:
        return
    for field in fields[:-1]:
        loser, mode = origin_of(field), mode_of(origin_of(field).source)
        own = loser if loser.source.is_own else winner
        if not own.source.is_own or loser.source.layer.owner is Owner.GAME or mode in ADDING:
            continue
        if mode is Mode.APPEND and field.children:
            if last_mode is Mode.CHANGE and not set(field.children) <= set(last.children):
                places = {"change": winner.place.short, "append": loser.place.short}
                yield flag(APPEND_WIPED, own, f"{entry.id}/{last.tag}", entry=entry.id, **places)
        elif field != last:
            yield from _overwritten(entry, field, last, last.tag)
    if last_mode is Mode.APPEND:
        yield from _appended_twice(entry, fields)
    if winner.source.is_own:
        yield from _against_the_original(entry, fields[0], last)


def _overwritten(entry: XmlEntry, lost: Node, last: Node, path: str) -> Iterator[Finding]:
    loser, winner, subject = origin_of(lost), origin_of(last), f"{entry.id}/{path}"
    words = {"field": path, "entry": entry.id}
    if loser.source.layer == winner.source.layer:
        yield flag(SET_TWICE, winner, subject, other=loser.place.short, **words)
    elif mode_of(loser.source) is mode_of(winner.source):
        mine, theirs = (one_line(node, 4)[:80] or "empty" for node in (last, lost))
        words |= {"own": winner.layer_name, "other": loser.layer_name}
        own, subject = winner if winner.source.is_own else loser, f"{subject}/{loser.layer_name}"
        yield flag(CONFLICT, own, subject, mine=mine, theirs=theirs, **words)


def _appended_twice(entry: XmlEntry, fields: Sequence[Node]) -> Iterator[Finding]:
    """Of two appends with the same key, the later one wins."""
    earlier: dict[str, Node] = {}
    for field in fields:
        source = origin_of(field).source
        if mode_of(source) is not Mode.APPEND or source.layer.owner is Owner.GAME:
            continue
        values = dict(_keyed_values(field, field.tag))
        for path, value in values.items():
            lost = earlier.get(path, value)
            if lost != value and (source.is_own or origin_of(lost).source.is_own):
                yield from _overwritten(entry, lost, value, path)
        earlier |= values


def _keyed_values(parent: Node, path: str) -> Iterator[tuple[str, Node]]:
    for row in filter(is_keyed, parent.children):
        if row.child("SubPair"):
            yield from _keyed_values(row, f"{path}/{row.key}")
        else:
            yield f"{path}/{row.key}", row.children[-1]


def _against_the_original(entry: XmlEntry, original: Node, last: Node) -> Iterator[Finding]:
    subject, winner = f"{entry.id}/{last.tag}", origin_of(last)
    before, after = _by_key(original), _by_key(last)
    # Writing several rows shows that the author knows; writing just one of several may not.
    if len(after) == 1 and after.keys() < before.keys() and mode_of(winner.source) is Mode.CHANGE:
        dropped = listed(key for key in before if key not in after)
        yield flag(ROWS_DROPPED, winner, subject, entry=entry.id, keys=dropped)
    unit, _ = meaning_of(entry.kind, last.tag)
    for key in before.keys() & after.keys() if unit and unit.divisor == 10 else ():
        old, new = (abs(read_integer(side[key].text) or 0) for side in (before, after))
        if 0 < new < 5 and old >= 10:
            place, value = origin_of(after[key]), after[key].text
            yield flag(TENTHS, place, f"{subject}/{key}", field=last.tag, value=value)


def _by_key(field: Node) -> dict[str, Node]:
    rows = (row for row in field.children if row.children and row.children[0].tag in KEY_TAGS)
    return {row.key: row.children[-1] for row in rows}

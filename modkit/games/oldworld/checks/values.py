"""Entries, rows and values that the game cannot read, whatever the other files hold."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from modkit.checks.xml.element_findings import flag, spelling_fix
from modkit.games.oldworld.data.merge import ADDING, ID_FIELD, mode_of
from modkit.model.findings import Finding, error, warning
from modkit.xml.entries import XmlFile, XmlOrigin
from modkit.xml.index import packed
from parsers.xml.document import Element, child_named, children_of, tag_of, text_of
from parsers.xml.grouping import PathGroup, Shape, Tags, with_shapes
from schemas.fields import (
    ValueType,
    is_decimal,
    read_boolean,
    read_int32,
    type_by_prefix,
)
from schemas.oldworld.meanings import ANNOTATION_TAGS, KEY_TAGS, ROW_TAGS, shape_by_prefix

_PARTS = ("First", "Second", "Third")
_WANTED = {
    ValueType.INTEGER: "a whole number",
    ValueType.BOOLEAN: "0 or 1",
    ValueType.DECIMAL: "a number",
}

UNKNOWN_FIELD = warning(
    "unknown-field", "This table has no field <{tag}>, so the game never reads it.", "{advice}"
)
NAMELESS = warning(
    "entry-without-type", "This entry has no <zType>, so the game skips all of it.", "{advice}"
)
MALFORMED_ROW = warning(
    "malformed-row", "A list has no <{tag}> at this place, so the game loses the row.", "{advice}"
)
REPEATED_FIELD = warning(
    "repeated-field", "<{tag}> is here twice, and presumably only the first counts.", "Remove one."
)
WRONG_TYPE = error(
    "wrong-type",
    "<{tag}> takes {wanted}, not '{value}'. The game skips the value without a word.",
    "Write {wanted}.",
)
VALUE_IN_LIST = warning(
    "value-in-list", "<{tag}> is a list, so the game ignores '{value}'.", "Put it in a <{row}>."
)

Fault = tuple[str | None, Finding]
"""With the field that must exist for it to matter."""


class Located(NamedTuple):
    """Where an element lies in its entry."""

    entry_id: str
    field: Element
    """The entry's child that is or holds the element."""
    tags: Tags

    @property
    def subject(self) -> str:
        return f"{self.entry_id}/{self.tags[0]}"


def located(element: Element) -> Located | None:
    """None unless it lies in an entry that has an identifier."""
    root, *inner = *reversed([*element.iterancestors()]), element
    if tag_of(root) != "Root" or len(inner) < 2 or tag_of(inner[0]) != "Entry":
        return None
    entry_id = text_of(child_named(inner[0], ID_FIELD))
    return Located(entry_id, inner[1], tuple(map(tag_of, inner[1:]))) if entry_id else None


def is_read(field: Element) -> bool:
    """Or else the field as a whole has a finding, and what it holds needs none."""
    is_value_in_list = _row_of(tag_of(field)) and text_of(field)
    return not is_value_in_list and not _is_repeated(field)


def nameless(
    file: XmlFile, entries: Sequence[tuple[str, Element]], *, is_first: bool
) -> Iterator[Fault]:
    """Only the first entry of a file that adds can be a template with values in it."""
    for number, (name, entry) in enumerate(entries, 0 if is_first else 1):
        if name or not any(text_of(element) for element in entry.iter("*")):
            continue
        fields = [*children_of(entry)]
        is_template = (
            number == 0 and mode_of(file.source) in ADDING and ID_FIELD in map(tag_of, fields)
        )
        if not is_template:
            first = XmlOrigin(file, fields[0] if fields else entry)
            hint, fix = spelling_fix(first, [ID_FIELD], of_tag=True)
            subject = f"{file.source.path.name}/{text_of(first.element)}"
            yield None, flag(NAMELESS, first, subject, fix, advice=hint or "Add one.")


def references(entries: PathGroup) -> dict[Tags, str]:
    found = {}
    for group in _sound_groups(entries):
        if type_by_prefix(group.tags[-1]) is ValueType.TEXT:
            texts = dict.fromkeys([*group.texts(), *(text for text, _ in group.parents if text)])
            texts.pop("NONE", None)
            if names := packed(texts):
                found[group.tags] = names
    return found


def faults(file: XmlFile, entries: PathGroup) -> list[Fault]:
    found = []
    for element in dict.fromkeys(_suspects(file.document.root, entries)):
        place = located(element)
        if place and (finding := _fault(XmlOrigin(file, element), place)):
            found.append((place.tags[0], finding))
    # The suspects' own order depends on what else the slice holds.
    return sorted(found, key=lambda each: (each[1].place.line, each[1].place.column, each[1].key))


def _suspects(root: Element, entries: PathGroup) -> Iterator[Element]:
    """At least those elements that have a fault."""
    for tag in dict.fromkeys(tag for _, tags in entries.parents for tag in _repeated(tags)):
        yield from filter(_is_repeated, root.iter("{*}" + tag))
    faulty: dict[str, set[Shape]] = defaultdict(set)
    for group in _sound_groups(entries):
        for inner in group.inner.values():
            if _is_malformed(inner.tags):
                faulty[inner.tag].update(shape for shape, _ in inner.examples())
        wanted, is_list = type_by_prefix(group.tag), _row_of(group.tag) and not group.tags[1:]
        for shape, _ in group.examples() if is_list or wanted is not ValueType.TEXT else ():
            if shape[0] and (is_list or not _is_of_type(shape[0], wanted)):
                faulty[group.tag].add(shape)
    for tag, shapes in faulty.items():
        yield from with_shapes(root, tag, shapes)


def _repeated(tags: Tags) -> Iterable[str]:
    return (tag for tag in tags if tags.count(tag) > 1) if len(set(tags)) < len(tags) else ()


def _sound_groups(outer: PathGroup) -> Iterator[PathGroup]:
    for group in outer.inner.values():
        if group.tags != (ID_FIELD,) and not _is_malformed(group.tags):
            yield group
            yield from _sound_groups(group)


def _fault(origin: XmlOrigin, place: Located) -> Finding | None:
    element, tags, subject = origin.element, place.tags, place.subject
    value, wanted = text_of(element), type_by_prefix(tags[-1])
    if not _is_reached(tags):
        return None
    if element is place.field and _is_repeated(element):
        return flag(REPEATED_FIELD, origin, subject)
    if element is place.field and value and (row := _row_of(tags[0])):
        return flag(VALUE_IN_LIST, origin, subject, value=value[:60], row=row)
    if not is_read(place.field):
        return None
    if _is_malformed(tags):
        hint, fix = spelling_fix(origin, _allowed_at(tags), of_tag=True)
        advice = "Put it in a <Pair>." if tags[-1] in KEY_TAGS else hint
        return flag(MALFORMED_ROW, origin, f"{subject}/{tags[-1]}", fix, advice=advice)
    if value and wanted is not ValueType.TEXT and not _is_of_type(value, wanted):
        subject = f"{subject}={value}"
        return flag(WRONG_TYPE, origin, subject, wanted=_WANTED[wanted], value=value[:60])
    return None


def _is_reached(tags: Tags) -> bool:
    """Nothing inside a malformed row is looked at."""
    is_under_id = tags[0] == ID_FIELD and len(tags) > 1
    return not is_under_id and not any(_is_malformed(tags[:n]) for n in range(2, len(tags)))


def _is_repeated(field: Element) -> bool:
    earlier = next(field.itersiblings("{*}" + tag_of(field), preceding=True), None)
    return earlier is not None and tag_of(field) not in ANNOTATION_TAGS


def _is_malformed(tags: Tags) -> bool:
    is_in_list = len(tags) > 1 and bool(_row_of(tags[0]))
    return is_in_list and tags[-1] not in (*ANNOTATION_TAGS, *_allowed_at(tags))


def _allowed_at(tags: Tags) -> Tags:
    return ROW_TAGS if len(tags) == 2 else (*ROW_TAGS, *KEY_TAGS, *_PARTS)


@cache
def _row_of(field: str) -> str | None:
    row = shape_by_prefix(field).row
    return row.name if row else None


@lru_cache(maxsize=4096)
def _is_of_type(value: str, wanted: ValueType) -> bool:
    if wanted is ValueType.INTEGER:
        return read_int32(value) is not None
    # The game's own files write true and false too.
    return read_boolean(value) is not None if wanted is ValueType.BOOLEAN else is_decimal(value)

"""Finding the fields that name something outside the XML: a file of art, or a function."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from modkit.checks.xml.element_findings import ElementPlace, place_of, value_fix
from modkit.checks.xml.queries import of_entries
from modkit.checks.xml.spelling import Suggestion
from modkit.games.civ4.checks.catalogue import Civ4Catalogue, TableSlice
from modkit.games.civ4.data.indexing import Owners
from modkit.model.findings import Fix
from modkit.xml.entries import XmlFile, XmlOrigin
from modkit.xml.index import IdOverrides, packed, unpacked
from parsers.xml.document import text_of
from parsers.xml.grouping import PathGroup
from parsers.xml.slices import EntrySearch
from schemas.civ4.art import ART_FIELDS
from schemas.civ4.scripts import EVENT_FUNCTIONS

_TAGS = ART_FIELDS.union(EVENT_FUNCTIONS)


class Located(NamedTuple):
    """One field in effect that has a value which was looked for."""

    at: ElementPlace
    entry: str
    value: str
    fix: Fix | None


def values_at(groups: Iterable[PathGroup]) -> dict[str, str]:
    """Packed, by their tags."""
    found: dict[str, dict[str, None]] = defaultdict(dict)
    for group in groups:
        if group.tag in _TAGS:
            found[group.tag] |= dict.fromkeys(group.texts())
    return {tag: packed(values) for tag, values in found.items() if values}


def values_in(parts: Iterable[TableSlice], tags: Iterable[str]) -> list[str]:
    """Packed, for each slice and each of these tags."""
    wanted = {*tags}
    return [found for p in parts for tag, found in p.digest.outside_values.items() if tag in wanted]


def located(
    mod: Civ4Catalogue,
    parts: Iterable[TableSlice],
    tags: Iterable[str],
    values: Mapping[str, Suggestion | None],
) -> Iterator[Located]:
    """Where these values stand. Each comes with what to put in its place, if that is known."""
    asked = {}
    for part in parts if values else ():
        outside = part.digest.outside_values
        own_tags = sorted(outside.keys() & tags)
        wanted = {v: values[v] for tag in own_tags for v in unpacked(outside[tag]) if v in values}
        if wanted:
            search = EntrySearch(part.kind, part.digest.written.size, [*wanted])
            asked[part] = search, part.kind, mod.overrides(part), own_tags, wanted
    return mod.ask(_located_in, asked, of_entries)


def _located_in(
    file: XmlFile,
    first: int,
    kind: str,
    overrides: IdOverrides,
    tags: Iterable[str],
    wanted: Mapping[str, Suggestion | None],
) -> list[Located]:
    found, owners = [], Owners(file, kind, overrides, first)
    for element in file.document.root.iter(*("{*}" + tag for tag in tags)):
        if (value := text_of(element)) in wanted and (entry := owners.of(element)):
            origin, meant = XmlOrigin(file, element), wanted[value]
            fix = value_fix(origin, meant.name, is_certain=meant.is_certain) if meant else None
            found.append(Located(place_of(origin, of_value=True), entry, value, fix))
    return found

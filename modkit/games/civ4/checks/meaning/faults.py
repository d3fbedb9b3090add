"""Faults that are known by entry and field, and the look at the file that gives each its line."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from modkit.base.grouping import grouped_by
from modkit.checks.xml.element_findings import flag, place_of, value_fix
from modkit.checks.xml.queries import of_entries
from modkit.games.civ4.availability.fields import Fields
from modkit.games.civ4.checks.catalogue import Civ4Catalogue
from modkit.games.civ4.data.entries import entry_elements
from modkit.model.findings import Finding, FindingType
from modkit.xml.entries import XmlFile, XmlOrigin
from modkit.xml.index import Definition
from parsers.xml.document import child_named, children_of, text_of
from parsers.xml.slices import EntrySearch

T = TypeVar("T")

MOST_ALIKE = 60
"""More faults of one sort in one table have one cause, or are meant. Each costs a parse."""
_SHOWN_OF_MANY = 3


class Spot(NamedTuple):
    """A field of an entry element, or one value in it."""

    kind: str
    definition: Definition
    field: str
    value: str = ""
    row: int | None = None
    """In a list that goes by position."""

    @classmethod
    def of(cls, table: Fields, name: str, field: str = "", value: str = "") -> "Spot":
        return cls(table.kind, table.definition(name, field, value), field, value)

    @property
    def is_own(self) -> bool:
        return self.definition.source.is_own


class Fault(NamedTuple):
    """A finding that still lacks its place."""

    type: FindingType
    subject: str
    spot: Spot
    words: Mapping[str, object]
    meant: str = ""
    """The value that would mend it."""
    is_certain: bool = False
    others: int = 0
    """How many more of its sort are left out."""
    is_hidden: bool = False


def first_own(*spots: Spot) -> Spot:
    """A fault between two entries lies with the one that the mod has touched."""
    return next((spot for spot in spots if spot.is_own), spots[0])


def few_of(alike: Sequence[T]) -> tuple[Sequence[T], int]:
    """Those to list, and how many that leaves out."""
    if len(alike) > MOST_ALIKE:
        return alike[:_SHOWN_OF_MANY], len(alike) - _SHOWN_OF_MANY
    return alike, 0


def shortened(faults: Iterable[Fault]) -> list[Fault]:
    kept: list[Fault] = []
    for alike in grouped_by(
        faults, lambda f: (f.type.message, f.type.advice, f.spot.kind)
    ).values():
        (first, *rest), others = few_of(sorted(alike, key=lambda fault: not fault.spot.is_own))
        kept += [first._replace(others=first.others + others), *rest]
    return kept


def as_findings(mod: Civ4Catalogue, faults: Iterable[Fault]) -> Iterator[Finding]:
    located = ((*mod.locate(f.spot.kind, f.spot.definition), f) for f in faults)
    asked = {}
    by_slice = grouped_by(located, lambda found: found[0])
    for part in sorted(by_slice, key=lambda part: (part.kind, str(part.source.path), part.first)):
        numbered = [(number, fault) for _, number, fault in by_slice[part]]
        ids = part.digest.written.ids()
        words = sorted({ids[number] for number, _ in numbered})
        asked[part] = EntrySearch(part.kind, len(ids), words), part.kind, numbered
    return mod.ask(_placed, asked, of_entries)


def _placed(
    file: XmlFile, first: int, kind: str, faults: Sequence[tuple[int, Fault]]
) -> list[Finding]:
    entries, found = dict(enumerate(entry_elements(kind, file.document.root), first)), []
    for number, fault in faults:
        if number in entries:
            origin = _element_at(XmlOrigin(file, entries[number]), fault.spot)
            fix = fault.meant and value_fix(origin, fault.meant, is_certain=fault.is_certain)
            at = place_of(origin, of_value=True)
            finding = flag(fault.type, at, fault.subject, fix or None, **fault.words)
            more = f" This table has {fault.others:,} more like it, which are not listed."
            message = finding.message + more * bool(fault.others)
            found.append(replace(finding, message=message, is_hidden=fault.is_hidden))
    return found


def _element_at(entry: XmlOrigin, spot: Spot) -> XmlOrigin:
    field = child_named(entry.element, spot.field) if spot.field else None
    if field is None:
        return entry.part("Type")
    if spot.row is not None:
        inner = [*children_of(field)][spot.row :][:1]
    else:
        inner = [e for e in field.iter("*") if spot.value and text_of(e) == spot.value]
    return XmlOrigin(entry.file, inner[-1] if inner else field)

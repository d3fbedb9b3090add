"""Following each entry through the three versions, whichever file holds it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from modkit.merge.conflicts import ThreeWay, each_present
from modkit.merge.documents import Documents
from modkit.merge.folders import ModFile
from modkit.merge.rows import Elements
from modkit.merge.rules import FileGroup, MergeRules
from modkit.model.nodes import Node
from modkit.model.tables import Entry, Kind
from modkit.xml.data import XmlData
from modkit.xml.entries import XmlEntry
from parsers.xml.edits import copy_of
from parsers.xml.raw_elements import RawElement, with_line_ends


@dataclass(frozen=True, eq=False)
class TableFile:
    """A file that holds entries, in its three versions."""

    file: ModFile
    documents: Documents
    kinds: Mapping[str, tuple[Kind, FileGroup]]
    """By their group's name. Few files hold more than one."""

    def kind_of(self, tag: str) -> tuple[Kind, FileGroup]:
        return self.kinds.get(tag) or next(iter(self.kinds.values()))

    def identifier(self, element: RawElement) -> str:
        id_field = self.kind_of(element.tag)[0].id_field
        return element.value_of(id_field) if id_field else ""

    def is_container(self, element: RawElement, root: RawElement) -> bool:
        """`<UnitInfos>`, which holds the entries, and not an entry without an identifier."""
        if self.identifier(element) or sum(c.tag == element.tag for c in root.children) > 1:
            return False
        return any(c.tag in self.kinds or self.identifier(c) for c in element.children)

    def definitions(self, root: RawElement) -> Iterator["Definition"]:
        for child in root.children:
            tag = child.tag if self.is_container(child, root) else ""
            for element in child.children if tag else (child,):
                if entry_id := self.identifier(element):
                    yield Definition(entry_id, element, Container(self, tag))


class Container(NamedTuple):
    """The element of a file that holds its entries."""

    table: TableFile
    tag: str
    """Empty for the root."""


class Definition(NamedTuple):
    """An entry as one version of one file writes it."""

    id: str
    element: RawElement
    container: Container


@dataclass(eq=False)
class MatchedEntry:
    """One definition of an entry, in each version that has it."""

    versions: ThreeWay[Definition | None]

    def __post_init__(self) -> None:
        containers = each_present(self.versions, lambda version: version.container)
        original, mine, theirs = self.versions
        known = self.versions.of(containers.winner) or mine or theirs or original
        assert known
        self.id, self.container = known.id, known.container
        self.kind, self.file_group = known.container.table.kind_of(known.element.tag)

    @property
    def elements(self) -> ThreeWay[RawElement | None]:
        return each_present(self.versions, lambda version: version.element)


def match_entries(tables: Sequence[TableFile]) -> list[MatchedEntry]:
    found: dict[tuple[str, str], ThreeWay[list[Definition]]] = defaultdict(
        lambda: ThreeWay([], [], [])
    )
    for table in tables:
        for side, root in enumerate(table.documents.roots):
            for definition in table.definitions(root) if root else ():
                file_group = table.kind_of(definition.element.tag)[1]
                found[file_group.name, definition.id][side].append(definition)
    matches = [matched for definitions in found.values() for matched in _matched(definitions)]
    _follow_renamed_files(matches)
    return matches


def _matched(definitions: ThreeWay[list[Definition]]) -> Iterator[MatchedEntry]:
    originals, mine, theirs = definitions
    in_mine, in_theirs = _paired(originals, mine), _paired(originals, theirs)
    for original in originals:
        yield MatchedEntry(ThreeWay(original, in_mine.get(original), in_theirs.get(original)))
    my_new = [definition for definition in mine if definition not in in_mine.values()]
    their_new = [definition for definition in theirs if definition not in in_theirs.values()]
    in_both = _paired(my_new, their_new)
    yield from (MatchedEntry(ThreeWay(None, new, in_both.get(new))) for new in my_new)
    yield from (
        MatchedEntry(ThreeWay(None, None, new)) for new in their_new if new not in in_both.values()
    )


def _paired(
    first: Sequence[Definition], second: Sequence[Definition]
) -> dict[Definition, Definition]:
    """For an identifier that is defined more than once, the closest definitions go together."""
    candidates = sorted(
        ((one, other) for one in reversed(first) for other in reversed(second)),
        key=lambda pair: (
            pair[0].container != pair[1].container,
            pair[0].element.text != pair[1].element.text,
        ),
    )
    pairs: dict[Definition, Definition] = {}
    for one, other in candidates:
        if one not in pairs and other not in pairs.values():
            pairs[one] = other
    return pairs


def _follow_renamed_files(matches: Sequence[MatchedEntry]) -> None:
    """If a file's entries all went to one other file, what was added to it goes along."""
    destinations: dict[Container, set[Container]] = defaultdict(set)
    for matched in matches:
        if (original := matched.versions.original) and all(matched.versions):
            destinations[original.container].add(matched.container)
    for matched in matches:
        containers = destinations[matched.container]
        if not all(matched.container.table.documents.roots[1:]) and len(containers) == 1:
            (matched.container,) = containers


def with_overridden(
    matched: MatchedEntry,
    data: ThreeWay[XmlData],
    rules: MergeRules,
    read: Callable[[RawElement], Node],
) -> Elements:
    """An entry's elements, and for a version that lacks one, the definition in effect there.

    A new definition of an older entry would otherwise hide what the other side changes in that.
    """
    own, kind = matched.elements, matched.kind.name
    if own.original or matched.file_group.is_patch:
        return own
    entries = data.each(lambda side: side.table(kind).get(matched.id))
    roots = each_present(entries, lambda entry: entry.root)
    is_in_both = own.mine and own.theirs
    other = roots.theirs if own.mine else roots.mine
    if roots.original is None or (other == roots.original and not is_in_both):
        return own

    def last_definition(entry: Entry) -> RawElement:
        assert isinstance(entry, XmlEntry)
        origin = entry.definitions[-1]
        text = copy_of(origin.document, origin.element).text
        return RawElement("", with_line_ends(text, matched.container.table.documents.model.newline))

    for side, entry in zip(data, entries, strict=True):
        origins = entry.definitions if isinstance(entry, XmlEntry) else ()
        if any(rules.file_group(side, kind, origin.source).is_patch for origin in origins):
            return own
    found = each_present(entries, last_definition)
    if any(
        new and not (last and read(new) == read(last)) for new, last in zip(own, found, strict=True)
    ):
        return own  # It is overridden itself, and so hides nothing.
    lead = "" if is_in_both else next(element.lead for element in own if element)
    found = each_present(found, lambda element: replace(element, lead=lead))
    return ThreeWay(found.original, own.mine or found.mine, own.theirs or found.theirs)

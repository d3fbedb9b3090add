"""Finding text in the values in effect, and in the comments of the files that the game loads."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from modkit.base.errors import ModkitError, Place
from modkit.model.matches import Match, Searched, as_searched
from modkit.model.nodes import Node
from modkit.model.paths import path_to
from modkit.model.tables import GameData
from modkit.xml.data import XmlData
from modkit.xml.entries import XmlEntry, XmlFile, origin_of
from modkit.xml.layers import LayerFile
from parsers.text import searchable
from parsers.xml import scanner
from parsers.xml.comments import comment_after, comments_above
from parsers.xml.document import Element, XmlDocument, text_of

# What is spelled alike in every one-byte encoding and in UTF-8, and is never escaped.
_PLAIN_RUN = re.compile(r"[a-z0-9_./\\-]+")


class _Found(NamedTuple):
    """An element, a comment or an element's attribute that has the text."""

    item: Element
    text: str
    line: int
    attribute: str


def search(data: GameData, text: str) -> Iterator[Searched]:
    """File by file, from the highest layer down. Letter case and spacing do not matter."""
    if not isinstance(data, XmlData):
        raise ModkitError(
            "only a mod, a game's folder or a Civilization II file can be searched", data.place
        )
    wanted = as_searched(text)
    kinds: dict[LayerFile, list[str]] = {}
    for kind in data.kinds():
        for source in data.sources(kind.name):
            kinds.setdefault(source, []).append(kind.name)

    @cache
    def entries_of(kind: str) -> dict[Element, XmlEntry]:
        entries = data.entries_in(kind, data.load_all(data.sources(kind))[0])  # Of whole files.
        return {origin.element: entry for entry in entries for origin in entry.definitions}

    for source in sorted(kinds, key=lambda source: -data.layers.index(source.layer)):
        try:
            if not _may_hold(data.files.require(source.path), wanted):
                continue
            file = data.load(source)
        except ModkitError as error:
            yield Searched([], f"{error}. This file was not searched.")
            continue
        if found := list(_holders(file.document, wanted)):
            tables = [entries_of(kind) for kind in kinds[source]]
            specs = map(data.kind_spec, kinds[source] if any(f.attribute for f in found) else ())
            annotations = [name for spec in specs for name in spec.annotations]
            yield Searched(list(_matches(file, found, tables, annotations)))


def _may_hold(data: bytes, wanted: str) -> bool:
    data = searchable(data).lower()
    return all(run.encode() in data for run in _PLAIN_RUN.findall(wanted))


def _is_element(item: Element) -> bool:
    return isinstance(item.tag, str)


def _holders(document: XmlDocument, wanted: str) -> Iterator[_Found]:
    """Each element or comment with the text, and its line, counted in one pass over the file."""
    text, root, line_end = document.text, document.root, document.newline[-1]
    starts = iter(scanner.start_tags(text))
    before = reversed(list(root.itersiblings(preceding=True)))
    position, counted, line = -1, 0, 1
    for item in (*before, *root.iter(), *root.itersiblings()):
        if _is_element(item):
            position, own, below = next(starts), text_of(item), 0
        elif str(item).startswith("<!--"):
            position, own = text.find("<!--", position + 1), item.text or ""
            below = own.count("\n", 0, max(0, own.lower().find(wanted)))
        else:
            continue
        for attribute, value in (*item.items(), ("", own)):
            if value and wanted in as_searched(value):
                line, counted = line + text.count(line_end, counted, position), position
                yield _Found(item, " ".join(value.split()), line + below, attribute)
        if not _is_element(item):
            position = text.find("-->", position)


def _matches(
    file: XmlFile,
    found: Sequence[_Found],
    tables: Sequence[dict[Element, XmlEntry]],
    annotations: Sequence[str],
) -> Iterator[Match]:
    fields_of = cache(lambda entry: dict(_elements(entry.root, ())))
    for item, text, line, attribute in found:
        is_comment = not _is_element(item) or attribute in annotations
        subject = item if _is_element(item) else _subject_of(file.document, item)
        lineage = [] if subject is None else [subject, *subject.iterancestors()]
        entry = next((table[e] for e in lineage for table in tables if e in table), None)
        fields = fields_of(entry) if entry else {}
        if is_comment or item in fields:
            indexes = next((fields[element] for element in lineage if element in fields), ())
            steps = [path_to(entry.root, indexes) if entry else ""]
            steps += [f"@{attribute}"] if attribute and not is_comment else []
            address = entry.address._replace(field="/".join(filter(None, steps))) if entry else None
            source = file.source
            yield Match(address, Place(source.path, line), source.layer.name, is_comment, text)


def _elements(node: Node, at: tuple[int, ...]) -> Iterator[tuple[Element, tuple[int, ...]]]:
    yield origin_of(node).element, at
    for index, child in enumerate(node.children):
        yield from _elements(child, (*at, index))


def _subject_of(document: XmlDocument, comment: Element) -> Element | None:
    """The element that a comment is shown beside, or else the one that holds it."""
    previous, following = comment.getprevious(), next(comment.itersiblings("*"), None)
    if previous is not None and _is_element(previous) and comment_after(document, previous):
        return previous
    above = () if following is None else comments_above(document, following)
    return following if any(other.node is comment for other in above) else comment.getparent()

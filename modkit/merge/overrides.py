"""A new definition of an older entry, which would hide what the other side changes in that."""

from collections.abc import Callable
from dataclasses import replace

from modkit.merge.conflicts import ThreeWay, each_present
from modkit.merge.entries import MatchedEntry
from modkit.merge.fields import Elements
from modkit.merge.rules import MergeRules
from modkit.model.nodes import Node
from modkit.model.tables import Entry
from modkit.xml.data import XmlData
from modkit.xml.entries import XmlEntry
from parsers.xml.edits import copy_of
from parsers.xml.raw_elements import RawElement, with_line_ends


def with_overridden(
    matched: MatchedEntry,
    data: ThreeWay[XmlData],
    rules: MergeRules,
    read: Callable[[RawElement], Node],
) -> Elements:
    """An entry's elements, and for a version that lacks one, the definition in effect there."""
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

"""The fixes for an element whose children are missing or out of order."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from modkit.checks.xml.element_findings import splice_fix, step_to
from modkit.edits.xml.splicer import markup_of
from modkit.games.civ4.data.entries import id_field_for
from modkit.games.civ4.data.specs import Schema
from modkit.model.address import Address
from modkit.model.changes import blank
from modkit.model.findings import Fix
from modkit.model.nodes import Node
from modkit.xml.entries import XmlFile, XmlOrigin
from parsers.civ4.xdr import Declarations
from parsers.xml import edits
from parsers.xml.document import Element, child_named, children_of, tag_of, text_of
from schemas.civ4.numbers import field_scale
from schemas.civ4.tables import STOCK_KINDS

Children = Sequence[tuple[Element, str]]
"""Each with its tag, or with the one that a misspelt tag stands for."""


def adding(
    parent: XmlOrigin, children: Children, declarations: Declarations
) -> tuple[list[Node], Fix | None]:
    """The required children that an element lacks, and the fix that adds them all."""
    tag, lineage = tag_of(parent.element), [parent.element, *parent.element.iterancestors()]
    entry = next((e for e in lineage if tag_of(e) in STOCK_KINDS), parent.element)
    kind, present = tag_of(entry), {name: element for element, name in children}
    schema = Schema(declarations, kind)
    after: dict[Element | None, list[Node]] = {}
    previous = None
    for child in declarations[tag].children:
        if child.tag in present:
            previous = present[child.tag]
        elif child.required:
            after.setdefault(previous, []).append(blank(schema.describe(child, (tag,))))
    nodes = [node for run in after.values() for node in run]
    holds_entries = len(lineage) <= 2 and kind not in STOCK_KINDS
    if holds_entries or any(node.tag == id_field_for(kind) for node in nodes):
        return [], None  # No name is neutral, and nor is an entry without one.
    is_certain = (
        # An unknown tag may be one of the missing ones, with the value that was meant.
        all(tag_of(element) in declarations for element in children_of(parent.element))
        # What lacks most of its fields was perhaps meant to merge with another.
        and len(nodes) <= max(len(children), 1)
        and not any(node.children or field_scale(kind, tag, node.tag).is_guess for node in nodes)
    )
    if not parent.source.is_own:
        name = text_of(child_named(entry, id_field_for(kind)))
        path = "".join(f"{step_to(e)}/" for e in reversed(lineage[: lineage.index(entry)]))
        fields = tuple(Address(kind, name, path + node.tag) for node in nodes)
        is_found = name and kind in STOCK_KINDS
        return nodes, Fix(is_certain=is_certain, additions=fields) if is_found else None
    document, splices = parent.document, []
    for anchor, run in after.items():
        markup = markup_of(run, ascii_only=True)
        if anchor is not None:
            splices.append(edits.insert_after(document, anchor, markup))
        elif children:
            splices.append(edits.insert_before(document, children[0][0], markup))
        else:
            splices.append(edits.append_child(document, parent.element, markup))
    return nodes, splice_fix(parent.file, splices, is_certain=is_certain)


def reordering(
    file: XmlFile, children: Children, ordered: list[str]
) -> tuple[str, str, Fix | None]:
    """The one tag that disturbs the longest runs in order, where it belongs, and its move."""
    elements, document = {tag: element for element, tag in children}, file.document
    blocks = SequenceMatcher(None, list(elements), ordered, autojunk=False).get_matching_blocks()
    settled = [tag for _, start, size in blocks for tag in ordered[start : start + size]]
    stray = next(tag for tag in ordered if tag not in settled)
    is_first = ordered.index(stray) == 0
    anchor = settled[0] if is_first else ordered[ordered.index(stray) - 1]
    markup = edits.copy_of(document, elements[stray], with_comments=True)
    insert = edits.insert_before if is_first else edits.insert_after
    splices = (
        edits.remove(document, elements[stray], with_comments=True),
        insert(document, elements[anchor], markup),
    )
    where = f"{'before' if is_first else 'after'} <{anchor}>"
    return stray, where, splice_fix(file, splices, is_certain=True)


def as_one(fixes: Sequence[Fix]) -> Fix | None:
    if not fixes:
        return None
    return replace(
        fixes[0],
        is_certain=all(fix.is_certain for fix in fixes),
        splices=tuple(splice for fix in fixes for splice in fix.splices),
        additions=tuple(address for fix in fixes for address in fix.additions),
    )

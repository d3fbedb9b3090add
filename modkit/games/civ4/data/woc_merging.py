"""Entries that several elements define: what a later one leaves at its default is kept."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from modkit.games.civ4.data.entries import last_definition
from modkit.model.nodes import Node
from modkit.xml.entries import XmlOrigin, node_from
from parsers.xml.document import Element, child_named, children_of, text_of
from schemas.civ4 import woc
from schemas.fields import is_decimal, read_boolean

VARIANTS = "@Variants"
"""Added to a kind's name, for the table of its conditional variants.

Each stands in for its entry under a condition, and takes no position in the main table."""
_STEERING = ["{*}" + tag for tag in (*woc.LOADING_TAGS, woc.VARIANT_CONDITION)]


class LoadOptions(NamedTuple):
    """What an element says about how it is to be loaded."""

    is_deleted: bool
    overwrites: bool
    needs_own_type: bool
    needs_all: frozenset[str]
    needs_any: frozenset[str]
    variant: str | None

    @property
    def needed(self) -> frozenset[str]:
        return self.needs_all | self.needs_any


def options_of(element: Element) -> LoadOptions | None:
    if next(element.iterchildren(*_STEERING), None) is None:
        return None
    is_variant = child_named(element, woc.VARIANT_CONDITION) is not None
    return LoadOptions(
        _is_on(element, woc.DELETE),
        _is_on(element, woc.OVERWRITE),
        _is_on(element, woc.NEEDS_OWN_TYPE),
        _names(child_named(element, woc.NEEDS_ALL)),
        _names(child_named(element, woc.NEEDS_ANY)),
        text_of(child_named(element, woc.VARIANT_ID)) if is_variant else None,
    )


def options_of_each(elements: Sequence[Element]) -> dict[int, LoadOptions]:
    """By number, for those that have any."""
    tags = elements[0].getroottree().iter(*_STEERING) if elements else ()
    steered = {tag.getparent() for tag in tags}
    return {
        n: options for n, e in enumerate(elements) if e in steered and (options := options_of(e))
    }


def identify(
    kind: str, elements: Iterable[tuple[str, LoadOptions | None]], loaded: Collection[str]
) -> tuple[list[str], set[str]]:
    """The entry that each element belongs to, if any, and those entries that are variants.

    `loaded` has those of the dependencies that earlier tables define.
    """
    owners, entries, variants, known = [], set[str](), set(), set(loaded)
    for written, options in elements:
        if options and (options.is_deleted or not _has_dependencies(options, written, known)):
            owners.append("")
            continue
        entry_id = written or f"{kind}:{len(entries) + 1}"
        if options and options.variant is not None and entry_id in entries:
            entry_id = f"{entry_id}@{options.variant}"
            variants.add(entry_id)
        else:
            entries.add(entry_id)
        known.add(entry_id)
        owners.append(entry_id)
    return owners, variants


def first_in_effect(options: Iterable[LoadOptions | None]) -> int:
    """Among an entry's elements."""
    return max((n for n, own in enumerate(options) if own and own.overwrites), default=0)


def in_effect(definitions: Sequence[XmlOrigin]) -> Sequence[XmlOrigin]:
    return definitions[first_in_effect(options_of(element) for _, element in definitions) :]


def _is_on(element: Element, tag: str) -> bool:
    return bool(read_boolean(text_of(child_named(element, tag))))


def _has_dependencies(options: LoadOptions, entry_id: str, known: set[str]) -> bool:
    has_own_type = entry_id in known or not options.needs_own_type
    has_any = not options.needs_any or not options.needs_any.isdisjoint(known)
    return has_own_type and has_any and options.needs_all <= known


def _names(listing: Element | None) -> frozenset[str]:
    rows = () if listing is None else children_of(listing)
    return frozenset(filter(None, map(text_of, rows)))


def merged(definitions: Sequence[XmlOrigin]) -> Node:
    first, *later = in_effect(definitions)
    root = last_definition([first])
    for origin in later:
        fields = [n for n in node_from(*origin).children if n.tag not in woc.LOADING_TAGS]
        root = replace(root, children=tuple(_by_name(root.children, fields, by_key=False)))
    return root


def _over(earlier: Node, later: Node) -> Node:
    if earlier.children and later.children:
        return replace(earlier, children=tuple(_rows(earlier.children, later.children)))
    is_default = later.text in ("", "NONE") or (is_decimal(later.text) and not float(later.text))
    keeps_earlier = not later.children and (is_default or later.text == earlier.text)
    return earlier if keeps_earlier else later


def _rows(earlier: Sequence[Node], later: Sequence[Node]) -> Iterable[Node]:
    """The DLL has code for each list. Its shape tells which of three sorts it is."""
    rows = (*earlier, *later)
    if len({row.tag for row in rows}) > 1:
        return _by_name(earlier, later, by_key=False)
    if all(is_decimal(row.text) for row in rows):
        return (_over(old or new, new or old) for old, new in zip_longest(earlier, later))
    return _by_name(earlier, later, by_key=True)


def _by_name(earlier: Sequence[Node], later: Sequence[Node], *, by_key: bool) -> Iterator[Node]:
    def name(node: Node) -> object:
        return (node.key or node.text or node) if by_key else node.tag

    unmatched = {name(node): node for node in reversed(later)}
    for node in earlier:
        yield _over(node, unmatched.pop(name(node))) if name(node) in unmatched else node
    yield from (node for node in later if unmatched.get(name(node)) is node)

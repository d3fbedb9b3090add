"""The prerequisites that entries have once the game has loaded them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from modkit.games.civ4.data.second_pass import SecondRead, second_reads
from modkit.games.civ4.data.tables import Civ4Data
from modkit.model.nodes import Node
from modkit.rules.context import RuleContext
from modkit.xml.entries import XmlEntry

_FAULT = "The stock DLL gives prerequisites by position, so a module or a repeated Type moves them."


class Prerequisites(NamedTuple):
    """One field of an entry, as the game holds it."""

    names: tuple[str, ...]
    """A Type that the game did not know is blank, and still takes up its slot."""
    written_in: str
    """The entry in which the field is written."""


def as_written(root: Node, field: str) -> tuple[str, ...]:
    """The Types in a list, or the one in a plain field."""
    node = root.child(field)
    return () if node is None else tuple(row.text for row in node.children or [node] if row.text)


def misplaced(
    context: RuleContext, kind: str, fields: Sequence[str]
) -> dict[str, list[Prerequisites]]:
    """The fields of each entry that the stock DLL's second pass leaves other than as written.

    A mod's DLL whose source does not show its way is taken to match entries by Type, as most do.
    """
    data = context.data
    if not isinstance(data, Civ4Data) or data.assets.merges(kind):
        return {}
    index = data.xml_entries(kind).table_index
    positions, files = index.positions, [*index.owners.values()]
    if max(map(len, files), default=0) == sum(map(len, files)) == len(positions):
        return {}  # One file, and no Type twice.
    errs = data.second_pass_errs(kind)
    if errs is None:
        context.caveat(f"{_FAULT} This mod's DLL is taken to mend that, though not all do.")
    if not errs:
        return {}
    found = {}
    for name, given in second_reads(files).items():
        sources = [(read, _tree_of(context, kind, read)) for read in given]
        loaded = [_loaded(name, sources, field, positions) for field in fields]
        root = context.peek(kind, name)
        if any(
            _known(each.names, positions) != _known(as_written(root, field), positions)
            for each, field in zip(loaded, fields, strict=True)
        ):
            found[name] = loaded
    if found:
        context.note(f"{_FAULT} Here that changes those of {context.names(kind, found)}.")
    return found


def _tree_of(context: RuleContext, kind: str, read: SecondRead) -> Node:
    entry = context.data.table(kind).get(read.entry)
    assert isinstance(entry, XmlEntry)
    is_last = read.definition + 1 == len(entry.definitions)
    return context.peek(kind, entry.id) if is_last else entry.read_first(read.definition + 1)


def _loaded(
    name: str, sources: Sequence[tuple[SecondRead, Node]], field: str, positions: Mapping[str, int]
) -> Prerequisites:
    for read, root in reversed(sources):
        if root.child(field):
            names = as_written(root, field)
            known = (n if positions.get(n, read.loaded) < read.loaded else "" for n in names)
            return Prerequisites(tuple(known), read.entry)
    return Prerequisites((), name)


def _known(names: Sequence[str], positions: Mapping[str, int]) -> list[str]:
    return [name for name in names if name in positions]

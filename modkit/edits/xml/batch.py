"""Many edits at once. Reading a large file again costs far more than splicing it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from modkit.base.errors import ModkitError
from modkit.base.grouping import grouped_by
from modkit.edits.xml.splicer import FileSplice, NotAchievedError, Splicer, attribute_in
from modkit.model.address import Address
from modkit.model.changes import Change, Insert, Remove, SetText
from modkit.model.editor import FieldEdit
from modkit.model.nodes import Node
from modkit.xml.entries import XmlEntry, origin_of
from parsers.xml.document import children_of, has_children, tag_of

# An inherited list needs an entry in the mod, then a copy of the list, before a row can change.
_MOST_PREPARATIONS = 2


class _Plan(NamedTuple):
    """One entry's next write, and what it should achieve."""

    before: Node
    wanted: Node
    splices: list[FileSplice]
    edits: int
    """How many are made once the entry reads as wanted."""


def change_in_rounds(editor: Splicer[Any], edits: Sequence[FieldEdit]) -> None:
    """In each round every entry gets its next write, and then all are read back together.

    A write may also leave its entry as it was, by only bringing it into the mod. The edit is then
    planned again in the next round. Any other outcome raises NotAchievedError.
    """
    queues = grouped_by(edits, lambda edit: edit.address.without_field)
    preparations = Counter[Address]()
    while plans := {at: _plan(editor, at, queue) for at, queue in queues.items() if queue}:
        _write(editor, (plan.splices for plan in plans.values() if plan), plans)
        for at, plan in plans.items():
            if plan is None:
                editor.change_field(queues[at].pop(0))
                continue
            now = editor.comparable(editor.entry(at).root)
            if now == editor.comparable(plan.wanted):
                del queues[at][: plan.edits], preparations[at]
            elif now == editor.comparable(plan.before) and preparations[at] < _MOST_PREPARATIONS:
                preparations[at] += 1
            else:
                raise NotAchievedError


def withdraw(editor: Splicer[Any], wanted: Mapping[Address, Mapping[str, Node | None]]) -> None:
    """Take the mod's overrides of fields out, in each entry where that gives these values."""
    removals, results = {}, {}
    for at, fields in wanted.items():
        entry = editor.entry(at)
        others = [node for node in entry.root.children if node.tag not in fields]
        if splices := [*_removal_of_overrides(editor, entry, set(fields))]:
            removals[at], results[at] = splices, _filled([*others, *filter(None, fields.values())])
    while removals:
        tried, removals = removals, {}
        with suppress(NotAchievedError), editor.files.recording():
            _write(editor, tried.values(), tried)
            right = (at for at in tried if _filled(editor.entry(at).root.children) == results[at])
            removals = {at: tried[at] for at in right}
            if len(removals) < len(tried):
                raise NotAchievedError  # That takes all back, and the right ones are made again.
            return


def _write(
    editor: Splicer[Any], writes: Iterable[Sequence[FileSplice]], entries: Iterable[Address]
) -> None:
    splices = [splice for write in writes for splice in write]
    before = {kind: editor.ids(kind) for kind in {at.kind for at in entries}}
    try:
        editor.write(*splices)
        for path in {path for path, _ in splices}:
            editor.data.require_well_formed(path)
    except (ValueError, ModkitError) as error:  # The splices overlap, or do not go together.
        raise NotAchievedError from error
    if any(editor.ids(kind) != ids for kind, ids in before.items()):
        raise NotAchievedError


def _plan(editor: Splicer[Any], at: Address, edits: Sequence[FieldEdit]) -> _Plan | None:
    """As many edits as splices alone can make, or else the first. None if that must go alone."""
    entry = editor.entry(at)
    spec, root, count = editor.data.spec(entry), entry.root, 0
    for edit in edits:
        change = edit.change_for(root, spec)
        if change and change.applied_to(root) != root:
            if (changed := _applied_in_place(entry, root, change)) is None:
                break
            root = changed
        count += 1
    if count:
        return _Plan(entry.root, root, [*_splices_between(editor, entry.root, root)], count)
    assert change is not None
    root = change.applied_to(root)
    # What removing a field leaves is up to the game, if another definition lies underneath.
    uncovers = isinstance(change, Remove) and len(change.at) == 1 and entry.definitions[1:]
    if uncovers or editor.comparable(root) == editor.comparable(entry.root):
        return None
    return _Plan(entry.root, root, editor.first_write(entry, change), 1)


def _applied_in_place(entry: XmlEntry, root: Node, change: Change) -> Node | None:
    """The changed tree, in which what is new has no origin. None if more than splices is needed."""
    if attribute_in(root, change):
        return None
    if isinstance(change, SetText):
        node = root.at(change.at)
        is_own = not node.origin or origin_of(node).source.is_own
        return change.applied_to(root) if is_own else None
    # What a field's coming or going leaves is up to the game, if there is another definition.
    if not isinstance(change, Insert | Remove) or (len(change.at) == 1 and entry.definitions[1:]):
        return None
    if isinstance(change, Insert):
        change = replace(change, node=_as_new(change.node))
    before, changed = root.at(change.at[:-1]), change.applied_to(root)
    if before.origin is None:
        return changed
    (file, element), children = origin_of(before), changed.at(change.at[:-1]).children
    written = [origin_of(child).element for child in before.children if child.origin]
    if not file.source.is_own or any(child.getparent() is not element for child in written):
        return None
    # New rows are laid out like a neighbour, which must not be going at the same time.
    lacks_neighbour = has_children(element) and children and not any(c.origin for c in children)
    return None if lacks_neighbour else changed


def _as_new(node: Node) -> Node:
    return replace(node, origin=None, children=tuple(map(_as_new, node.children)))


def _splices_between(editor: Splicer[Any], old: Node, new: Node) -> Iterator[FileSplice]:
    """`new` comes from `old` by way of `_applied_in_place`."""
    if old is new:
        return
    if old.text != new.text:
        yield from editor.text_splices(origin_of(old), new.text)
    gone = {origin_of(child).element: child for child in old.children}
    kept = [child for child in new.children if child.origin]
    previous = None
    for is_new, run in groupby(new.children, lambda child: child.origin is None):
        if not is_new:
            for previous in run:
                yield from _splices_between(editor, gone.pop(origin_of(previous).element), previous)
        elif kept:
            anchor = origin_of(previous or kept[0])
            yield editor.beside(anchor, editor.markup_of(*run), after=previous is not None)
        else:
            yield editor.inside(origin_of(old), editor.markup_of(*run))
    yield from (editor.removal(origin_of(child)) for child in gone.values())


def _filled(fields: Iterable[Node]) -> list[Node]:
    return sorted((node for node in fields if not node.is_empty), key=lambda node: node.tag)


def _removal_of_overrides(
    editor: Splicer[Any], entry: XmlEntry, tags: set[str]
) -> Iterator[FileSplice]:
    in_effect = [origin_of(node).element for node in entry.root.children if node.tag in tags]
    for holder in (origin for origin in entry.definitions[1:] if origin.source.is_own):
        fields = [e for e in children_of(holder.element) if tag_of(e) in tags or e in in_effect]
        yield from editor.removal_of_fields(holder, fields, is_override=True)

"""Copying fields and rows from one entry into others."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from modkit.base.errors import ModkitError, did_you_mean
from modkit.base.words import counted
from modkit.edits import list_edits
from modkit.edits.field_edits import set_value
from modkit.edits.row_text import conformed, is_xml, line_of, lines_in, nodes_in_xml
from modkit.model.address import Address
from modkit.model.changes import Change, SetText, creating
from modkit.model.editor import Editor, FieldEdit
from modkit.model.nodes import Node
from modkit.model.paths import Location, numbered, path_to, step_name
from modkit.workspace.workspace import Workspace
from schemas.fields import FieldSpec


class Copied(NamedTuple):
    """One value, or one row of a list, taken out of its entry."""

    field: str
    """Its path. Of a row, that of its list's first row."""
    node: Node
    number: int = 0
    """Of a row, counted from 1."""


def copied(workspace: Workspace, addresses: Sequence[Address]) -> list[Copied]:
    """A list stands for its rows, and an omitted value for its default."""
    locations = [workspace.locate(address).whole_row() for address in addresses]
    present = {tuple(location.indexes) for location in locations if location.exists}
    parts: list[Copied] = []
    for address, location in zip(addresses, locations, strict=True):
        at, spec, node = tuple(location.indexes), location.spec, location.node
        if any(at[:depth] in present for depth in range(len(location.specs))):
            continue
        if node is None:
            is_value = not (spec.is_group or spec.repeats) and spec.is_default_known
            parts += [Copied(address.field, Node(spec.name, spec.default))] * is_value
            continue
        parent, _, step = path_to(location.root, at).rpartition("/")
        number = int(step.partition("[")[2].rstrip("]") or 1)
        parts += _parts(f"{parent}/" if parent else "", spec, node, number)
    return parts


def as_text(parts: Sequence[Copied]) -> str:
    """For other programs: a line for each, led by its path if there are several fields."""
    is_one_field = len({part.field for part in parts}) == 1
    return "\n".join(("" if is_one_field else f"{p.field}\t") + line_of(p.node) for p in parts)


def paste(
    workspace: Workspace, address: Address, text: str, parts: Sequence[Copied] = ()
) -> list[Address]:
    """Paste at the selection, and return what was set or added.

    `parts` is what the text was copied from, if that is known. Those go to their own fields, unless
    another list or value is selected that can take them.
    """
    entry, rows = address.without_field, list_edits.list_at(workspace, address)
    spec = workspace.locate(address).spec
    is_value = bool(address.field) and not spec.is_group
    if not parts and is_xml(text):
        parts = [*_parts_in_xml(workspace, address, nodes_in_xml(text))]
        return paste_into(workspace, [entry], parts)
    are_rows = all(part.number for part in parts) and len({part.field for part in parts}) <= 1
    is_own_list = bool(parts and rows and parts[0].field == rows.field)
    is_one_value = len(parts) == 1 and not parts[0].number
    if not parts and is_value and len(lines_in(text)) == 1:
        is_one_value = not rows or not (spec.repeats or any(gap in text.strip() for gap in " \t,"))
    if is_value and is_one_value:
        return [set_value(workspace, address, text)]
    if rows and are_rows and not is_own_list and text.strip():
        return list_edits.add_lines(
            workspace, rows, text, list_edits.row_number(workspace, address)
        )
    if not parts:
        empty = "the clipboard has no text"
        raise ModkitError("select the list that these lines are for" if text.strip() else empty)
    return paste_into(workspace, [entry], parts)


def paste_into(
    workspace: Workspace, entries: Sequence[Address], parts: Sequence[Copied]
) -> list[Address]:
    """Give each entry these values and rows, as one step. Returns their places in the first."""
    id_field = workspace.data.kind(entries[0].kind).id_field
    parts = [part for part in parts if part.field != id_field]
    if not parts:
        raise ModkitError("there is nothing to copy but an identifier or an empty list")
    fields = [(path, [*own]) for path, own in groupby(parts, lambda part: part.field)]
    whom = counted(len(entries), "entry", "entries") if entries[1:] else entries[0].entry
    label = f"Paste {counted(len(parts), 'line')} into {whom}"
    with workspace.editing(label, entries[0]._replace(field=parts[0].field)) as editor:
        for entry in entries:
            for path, own in fields:
                _paste_field(editor, entry._replace(field=path), own)
    return [
        place
        for path, own in fields
        for place in _places(workspace, entries[0]._replace(field=path), own)
    ]


def _paste_field(editor: Editor[Any], address: Address, parts: Sequence[Copied]) -> None:
    location = editor.locate(address)
    nodes = [conformed(location.spec, part.node) for part in parts]
    if not location.spec.repeats:
        editor.warnings += list_edits.dangling(editor.data, address.kind, location.specs, nodes[-1])
        editor.change_field(FieldEdit(address, partial(_set, nodes[-1])))
    elif list_edits.goes_by_place(location.spec):
        list_edits.set_places(editor, address, {part.number: part.node.text for part in parts})
    else:
        list_edits.put_rows(editor, address, nodes)


def _set(node: Node, location: Location) -> Change | None:
    if location.node:
        is_same = location.node.text == node.text
        return None if is_same else SetText(tuple(location.indexes), node.text)
    return None if node.text in ("", location.spec.implied) else creating(location, node)


def _places(workspace: Workspace, address: Address, parts: Sequence[Copied]) -> list[Address]:
    location = workspace.locate(address)
    if not location.spec.repeats:
        return [address]
    if list_edits.goes_by_place(location.spec):
        return [list_edits.row_address(address, part.number) for part in parts]
    return list_edits.addresses_of(location, address, [part.node for part in parts])


def _parts(prefix: str, spec: FieldSpec, node: Node, number: int) -> Iterator[Copied]:
    if spec.repeats and not spec.row:
        yield Copied(prefix + spec.name, conformed(spec, node), number)
    elif not spec.is_group:
        yield Copied(prefix + spec.name, conformed(spec, node))
    else:
        inside = f"{prefix}{step_name(spec.name, number)}/"
        for child, count in numbered(node.children):
            if (inner := spec.child(child.tag)) is None:
                hint = did_you_mean(child.tag, spec.ranks)
                raise ModkitError(f"{spec.name} has no field {child.tag}.{hint}")
            yield from _parts(inside, inner, child, count)


def _parts_in_xml(
    workspace: Workspace, address: Address, nodes: Sequence[Node]
) -> Iterator[Copied]:
    """Each element is a row of the selected list, a field, or a row that only one list has."""
    entry, rows = workspace.locate(address.without_field), list_edits.list_at(workspace, address)
    if len(nodes) == 1 and nodes[0].tag == entry.root.tag:
        nodes = nodes[0].children
    for node, number in numbered(nodes):
        lists = [spec for spec in entry.spec.children if spec.row and spec.row.name == node.tag]
        if rows and (row := workspace.locate(rows).spec).name == node.tag:
            yield Copied(rows.field, conformed(row, node), number)
        elif spec := entry.spec.child(node.tag):
            yield from _parts("", spec, node, number)
        elif len(lists) == 1:
            yield from _parts(f"{lists[0].name}/", lists[0].children[0], node, number)
        elif lists:
            raise ModkitError(f"several lists have a {node.tag}. Select the one that it is for.")
        else:
            hint = did_you_mean(node.tag, entry.spec.ranks)
            raise ModkitError(f"{address.entry} has no field {node.tag}.{hint}")

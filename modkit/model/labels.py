"""What fields and rows are called for people, and their help."""

from collections.abc import Iterator, Sequence

from modkit.model.nodes import Node
from modkit.model.paths import Location
from modkit.model.tables import GameData
from schemas.fields import FieldSpec


def row_label(data: GameData, row: FieldSpec, number: int) -> str:
    """`Gold` where its place says what a row is for, and otherwise `City 2`. Counted from 1."""
    names = data.row_names(row.named_by)
    return names[number - 1] if number <= len(names) else f"{row.label} {number}"


def label_at(data: GameData, location: Location) -> str:
    spec = location.spec
    return row_label(data, spec, location.number) if spec.named_by else spec.label


def help_of(specs: Sequence[FieldSpec]) -> str:
    """A part of a list that has no help of its own is explained by the list's."""
    return next((spec.help for spec in reversed(specs) if spec.help), "")


def named_lists(
    data: GameData, spec: FieldSpec, node: Node | None
) -> Iterator[tuple[str, list[str]]]:
    """The tag and the row names of each list, in or under a field, that goes by position."""
    if spec.row and (names := data.row_names(spec.row.named_by)):
        yield spec.name, [*names]
    for child in node.children if node else ():
        if child.children and (inner := spec.child(child.tag)):
            yield from named_lists(data, inner, child)

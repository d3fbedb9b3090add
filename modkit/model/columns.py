"""An entry's tree as a row of cells, each under the path that `set` takes."""

from collections.abc import Iterator

from modkit.model.nodes import Node, is_pair
from modkit.model.paths import numbered, step_name
from modkit.model.tables import Entry, GameData, Kind
from schemas.fields import FieldSpec, ValueType, is_decimal, read_boolean, read_integer

_Order = tuple[tuple[int, int, str], ...]


def unread_files(data: GameData, kind: Kind) -> list[str]:
    """A warning for each file whose entries the table lacks."""
    return [f"{problem.place}: {problem.message}" for problem in data.table(kind.name).problems]


def cells_of(data: GameData, entry: Entry, only: str | None = None) -> dict[str, str]:
    """All of an entry's values, or `only` those under one of its own children."""
    fields = tuple(node for node in entry.root.parts if only in (None, node.tag))
    return {path: text for path, text, _, _ in _leaves(Node("", "", fields), data.spec(entry))}


def typed_cells_of(data: GameData, entry: Entry) -> dict[str, str | float | None]:
    """With numbers as numbers. A value that is not of its field's type stays text."""
    return {
        path: typed(text, spec) for path, text, spec, _ in _leaves(entry.root, data.spec(entry))
    }


def typed(text: str, spec: FieldSpec) -> str | float | None:
    value: float | None
    match spec.type:
        case ValueType.INTEGER:
            value = read_integer(text)
        case ValueType.BOOLEAN:
            value = read_boolean(text)
        case ValueType.DECIMAL:
            value = float(text) if is_decimal(text) else None
        case _:
            return text
    return (text or None) if value is None else value


def columns_of(data: GameData, kind: Kind) -> list[str]:
    """Every plain field, and each list cell that some entry has, in the schema's order."""
    orders: dict[str, _Order] = {
        child.name: ((rank, 1, ""),)
        for rank, child in enumerate(data.kind_spec(kind.name).children)
        if not child.is_group
    }
    for entry in data.table(kind.name).entries:
        for path, _, _, order in _leaves(entry.root, data.spec(entry)):
            orders.setdefault(path, order)
    return sorted((path for path in orders if path != kind.id_field), key=orders.__getitem__)


def _leaves(
    node: Node, spec: FieldSpec, prefix: str = "", order: _Order = (), skip: int = 0
) -> Iterator[tuple[str, str, FieldSpec, _Order]]:
    """A repeated key comes twice. The last one counts, as it does in the games."""
    keyed = next((child for child in spec.children if child.keyed), None)
    for index, (child, number) in enumerate(numbered(node.parts)):
        inner = spec.child(child.tag)
        if inner is None or index < skip:
            continue
        rank = spec.ranks[child.tag]
        if inner is keyed and _goes_by_key(child, spec):
            path, place = prefix + child.key, (*order, (rank, 0, child.key))
            if is_pair(inner):
                text = "".join(value.text for value in child.children[1:2])
                yield path, text, inner.children[1], place
            else:
                yield from _leaves(child, inner, f"{path}/", place, skip=1)
            continue
        path = prefix + step_name(child.tag, number)
        place = (*order, (rank, number, ""))
        if child.children:
            yield from _leaves(child, inner, f"{path}/", place)
        elif not inner.is_group:
            yield path, child.text, inner, place


def _goes_by_key(row: Node, parent: FieldSpec) -> bool:
    """A row that is only a key, or whose key cannot stand in a path, goes by its number."""
    is_usable = bool(row.key) and "/" not in row.key and parent.child(row.key) is None
    return is_usable and len(row.children) > 1

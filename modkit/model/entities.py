"""The fields of a read-only table, declared once: on the dataclass that holds an entry's values."""

import dataclasses
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import cache
from types import NoneType, UnionType
from typing import Any, NamedTuple, get_args, get_type_hints

from modkit.model.nodes import Node, Origin
from schemas.fields import FieldSpec, Unit, ValueType

Identifiers = tuple[str, ...]

_LOCKED = "Modkit never changes these saves"
_VALUE_TYPES = {
    str: ValueType.TEXT,
    int: ValueType.INTEGER,
    bool: ValueType.BOOLEAN,
    Decimal: ValueType.DECIMAL,
    Identifiers: ValueType.GROUP,
}


class Field(NamedTuple):
    """One value that a table shows, and where an XML file keeps it."""

    spec: FieldSpec
    path: str
    """Under the entry's element, with `@` before an attribute. Empty for what is worked out."""
    default: object


def shown(
    help: str = "",
    unit: Unit | None = None,
    *,
    at: str = "",
    default: object = None,
    row: str = "item",
) -> Any:
    """A dataclass field that the table shows. `at` is its path, and `row` the tag of its rows."""
    metadata = {"help": help, "unit": unit, "path": at, "row": row}
    return dataclasses.field(default=default, metadata=metadata)


@cache
def shown_fields(entity_class: type) -> list[Field]:
    """In the order of their declaration, each with the type of its annotation."""
    hints, found = get_type_hints(entity_class), []
    for field in dataclasses.fields(entity_class):
        if not (given := field.metadata):
            continue
        hint = hints[field.name]
        if isinstance(hint, UnionType):
            [hint] = set(get_args(hint)) - {NoneType}
        row = FieldSpec(given["row"], repeats=True, locked=_LOCKED)
        spec = FieldSpec(
            field.name,
            _VALUE_TYPES[hint],
            (row,) if hint == Identifiers else (),
            required=True,
            unit=given["unit"],
            help=given["help"],
            unset_value="",  # What is not known must not look like 0.
            locked=_LOCKED,
        )
        found.append(Field(spec, given["path"], field.default))
    return found


def nodes_of(entity: object, origin_of: Callable[[Field], Origin]) -> Iterator[Node]:
    """The values that are not None. A switch is 0 or 1."""
    entity_class: type = type(entity)
    for field in shown_fields(entity_class):
        name, row = field.spec.name, field.spec.row
        if (value := getattr(entity, name)) is None:
            continue
        origin = origin_of(field)
        if row:
            yield Node(name, "", tuple(Node(row.name, text, (), origin) for text in value), origin)
        else:
            yield Node(name, str(int(value) if isinstance(value, bool) else value), (), origin)


def as_json(entity: object, *left_out: str) -> dict[str, Any]:
    def plain(value: object) -> object:
        if isinstance(value, Decimal):
            return float(value)
        return list(value) if isinstance(value, tuple) else value

    return {name: plain(value) for name, value in vars(entity).items() if name not in left_out}

"""A field that is to be declared for every entry of a kind."""

from typing import NamedTuple

from schemas.fields import ValueType

TYPES = {
    "integer": ValueType.INTEGER,
    "boolean": ValueType.BOOLEAN,
    "decimal": ValueType.DECIMAL,
    "text": ValueType.TEXT,
}
"""By the word that the user gives."""


class NewField(NamedTuple):
    """A tag with its type, the value that each entry gets, and the field that it follows."""

    kind: str
    tag: str
    type: ValueType
    value: str
    after: str
    """Empty for the last place."""

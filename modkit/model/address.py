"""How a table, an entry or a field is named."""

from collections.abc import Callable
from itertools import count
from typing import NamedTuple


class Address(NamedTuple):
    """A table, an entry or a field. Unlike an offset, it outlives edits to the file."""

    kind: str
    entry: str = ""
    field: str = ""

    @property
    def without_field(self) -> "Address":
        return self._replace(field="")

    def __str__(self) -> str:
        return f"{self.entry}/{self.field}" if self.field else self.entry or self.kind


def first_free(wanted: str, is_taken: Callable[[str], bool]) -> str:
    """That identifier, or else the first that a number after it makes free."""
    names = (f"{wanted}_{number}" if number > 1 else wanted for number in count(1))
    return next(name for name in names if not is_taken(name))

from typing import NamedTuple


class Address(NamedTuple):
    """A table, an entry or a field. Unlike an offset, it outlives edits to the file."""

    kind: str
    entry: str = ""
    field: str = ""

    def __str__(self) -> str:
        return f"{self.entry}/{self.field}" if self.field else self.entry or self.kind

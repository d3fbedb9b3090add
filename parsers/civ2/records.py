"""Reading and patching single fields of a record, with offsets taken from its construct layout.

Building a whole record again would lose unknown bits and whatever follows a name's NUL.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from construct import ConstructError

from parsers.splice import Splice
from parsers.text import WESTERN, Encoding


class Bits(NamedTuple):
    """A field that is some of the bits of another."""

    field: str
    mask: int

    @property
    def shift(self) -> int:
        return (self.mask & -self.mask).bit_length() - 1


class Layout:
    def __init__(self, struct: Any, **bits: Bits) -> None:
        self.struct = struct
        self.bits = bits
        self.fields: dict[str, tuple[int, Any]] = {}
        """Each field's offset in the record, and its construct."""
        self.size = 0
        for named in struct.subcons:
            self.fields[named.name] = self.size, named.subcon
            self.size += named.sizeof()

    def __contains__(self, name: str) -> bool:
        return name in self.fields or name in self.bits


@dataclass(frozen=True, eq=False)
class Record:
    layout: Layout
    data: bytes
    start: int
    encoding: Encoding = WESTERN

    def __getitem__(self, name: str) -> int:
        if bits := self.layout.bits.get(name):
            return (self[bits.field] & bits.mask) >> bits.shift
        return int(self._parsed(name))

    def get(self, name: str, default: int) -> int:
        """For a field that only some editions have."""
        return self[name] if name in self.layout else default

    def numbers(self, name: str) -> list[int]:
        return list(self._parsed(name))

    def text(self, name: str) -> str:
        return self.encoding.decode(self._parsed(name).partition(b"\0")[0])

    def offset(self, name: str) -> int:
        bits = self.layout.bits.get(name)
        return self.start + self.layout.fields[bits.field if bits else name][0]

    def with_number(self, name: str, value: int | list[int]) -> Splice:
        """Raises ValueError if the value does not fit the field."""
        if (bits := self.layout.bits.get(name)) and isinstance(value, int):
            if (value << bits.shift) & ~bits.mask:
                raise ValueError(f"{value} does not fit into {name}")
            return self.with_number(bits.field, self[bits.field] & ~bits.mask | value << bits.shift)
        try:
            built = self.layout.fields[name][1].build(value)
        except ConstructError as error:
            raise ValueError(f"{value} does not fit into {name}") from error
        return Splice(self.offset(name), self.offset(name) + len(built), built)

    def with_text(self, name: str, text: str) -> Splice:
        """Only the text and its NUL are written. Raises ValueError if they do not fit."""
        room = self.layout.fields[name][1].sizeof() - 1
        try:
            encoded = self.encoding.encode(text)
        except UnicodeEncodeError as error:
            raise ValueError(f"the game's character set has no '{text[error.start]}'") from error
        if len(encoded) > room:
            raise ValueError(f"{name} holds at most {room} characters, not {len(encoded)}")
        return Splice(self.offset(name), self.offset(name) + len(encoded) + 1, encoded + b"\0")

    @cached_property
    def _values(self) -> dict[str, Any]:
        return {}

    def _parsed(self, name: str) -> Any:
        if name not in self._values:
            offset, field = self.layout.fields[name]
            start = self.start + offset
            self._values[name] = field.parse(self.data[start : start + field.sizeof()])
        return self._values[name]

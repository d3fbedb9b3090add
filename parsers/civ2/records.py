"""Reading and patching single fields of a record, with offsets taken from its construct layout.

Building a whole record again would lose unknown bits and whatever follows a name's NUL.
"""

import struct
from dataclasses import dataclass
from typing import Any, NamedTuple

from construct import ConstructError, FormatField

from parsers.code_pages import WESTERN
from parsers.splice import Splice
from parsers.text import Encoding


class Bits(NamedTuple):
    """A field that is some of the bits of another."""

    field: str
    mask: int

    @property
    def shift(self) -> int:
        return (self.mask & -self.mask).bit_length() - 1


class Layout:
    """The offsets of a fixed-size `Struct`'s fields, and the names of some of their bits."""

    def __init__(self, construct: Any, **bits: Bits) -> None:
        self.struct = construct
        self.bits = bits
        self.fields: dict[str, tuple[int, Any]] = {}
        """Each field's offset in the record, and its construct."""
        self.scalars: dict[str, tuple[int, str]] = {}
        """The same for plain numbers, as `struct` formats: ten times as fast as a stream."""
        self.size = 0
        for named in construct.subcons:
            self.fields[named.name] = self.size, named.subcon
            if isinstance(named.subcon, FormatField):
                self.scalars[named.name] = self.size, named.subcon.fmtstr
            self.size += named.sizeof()

    def __contains__(self, name: str) -> bool:
        return name in self.fields or name in self.bits


@dataclass(frozen=True, eq=False)
class Record:
    """One record in a file's bytes. Its `with_` methods return splices, and change nothing."""

    layout: Layout
    data: bytes
    start: int
    code_page: str = WESTERN

    def __getitem__(self, name: str) -> int:
        if bits := self.layout.bits.get(name):
            return (self[bits.field] & bits.mask) >> bits.shift
        offset, form = self.layout.scalars[name]
        value: int = struct.unpack_from(form, self.data, self.start + offset)[0]
        return value

    def get(self, name: str, default: int) -> int:
        """For a field that only some editions have."""
        return self[name] if name in self.layout else default

    def numbers(self, name: str) -> list[int]:
        offset, array = self.layout.fields[name]
        order, code = array.subcon.fmtstr
        form = f"{order}{array.count}{code}"
        return list(struct.unpack_from(form, self.data, self.start + offset))

    def text(self, name: str) -> str:
        offset, field = self.layout.fields[name]
        start = self.start + offset
        written = self.data[start : start + field.length].partition(b"\0")[0]
        return Encoding(self.code_page).decode(written, "replace")

    def offset(self, name: str, index: int = 0) -> int:
        bits = self.layout.bits.get(name)
        offset, field = self.layout.fields[bits.field if bits else name]
        return self.start + offset + (index and index * field.subcon.sizeof())

    def with_number(self, name: str, value: int | list[int]) -> Splice:
        """Raises ValueError if the value does not fit the field."""
        if name in self.layout.bits and isinstance(value, int):
            return self.with_bits(**{name: value})
        try:
            built = self.layout.fields[name][1].build(value)
        except ConstructError as error:
            raise ValueError(f"{value} does not fit into {name}") from error
        return Splice(self.offset(name), self.offset(name) + len(built), built)

    def with_bits(self, **values: int) -> Splice:
        """Change several parts of one field at once."""
        [field] = {self.layout.bits[name].field for name in values}
        whole = self[field]
        for name, value in values.items():
            bits = self.layout.bits[name]
            if (value << bits.shift) & ~bits.mask:
                raise ValueError(f"{value} does not fit into {name}")
            whole = whole & ~bits.mask | value << bits.shift
        return self.with_number(field, whole)

    def with_item(self, name: str, index: int, value: int) -> Splice:
        """Change one number of an array."""
        item = self.layout.fields[name][1].subcon
        start = self.offset(name, index)
        return Splice(start, start + item.sizeof(), item.build(value))

    def with_bit(self, name: str, number: int, is_on: bool) -> Splice:
        """Change one bit of an array of bytes, counted from the first byte's lowest."""
        index, mask = number // 8, 1 << number % 8
        return self.with_item(name, index, self.numbers(name)[index] & ~mask | mask * is_on)

    def bits_on(self, name: str) -> list[int]:
        data = self.numbers(name)
        return [number for number in range(8 * len(data)) if data[number // 8] >> number % 8 & 1]

    def with_text(self, name: str, text: str) -> Splice:
        """Only the text and its NUL are written. Raises ValueError if they do not fit."""
        room = self.layout.fields[name][1].sizeof() - 1
        encoded = Encoding(self.code_page).encode_for_game(text)
        if len(encoded) > room:
            raise ValueError(f"{name} holds at most {room} characters, not {len(encoded)}")
        return Splice(self.offset(name), self.offset(name) + len(encoded) + 1, encoded + b"\0")

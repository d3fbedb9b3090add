"""The values that are no numbers: objects, pointers, arrays, vectors and strings."""

import re
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from types import MethodType
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from modkit.interpreter.numbers import COMPARISONS, EvaluationError, Unknown, whole

F = TypeVar("F", bound=Callable[..., Any])
MOST_ITEMS = 1_000_000
_FORMAT = re.compile(r"%(0?\d{0,2})l?([diusS])")


@dataclass(frozen=True, eq=False)
class Type:
    """What a variable does to the values that it is given."""

    name: str
    convert: Callable[[Any], Any]
    create: Callable[..., Any] | None = None
    """For a class: makes an object, from the machine and the constructor's arguments."""
    pointee: "Type | None" = None

    @property
    def is_pointer(self) -> bool:
        return self.pointee is not None


def copied(value: Any) -> Any:
    return value.copy() if isinstance(value, Value) else value


ANY = Type("", copied)
"""For a template's parameter, and for a member whose header is missing."""


def method(*names: str) -> Callable[[F], F]:
    """Offer a method of a `Value` to the interpreted code, under these names."""

    def offer(function: F) -> F:
        function.__dict__["offered_as"] = names
        return function

    return offer


class Value:
    """Anything that has methods. Only those marked with `method` can be called."""

    offered: ClassVar[dict[str, Callable[..., Any]]] = {}

    def __init_subclass__(cls) -> None:
        marked = ((getattr(each, "offered_as", ()), each) for each in vars(cls).values())
        cls.offered = cls.offered | {name: each for names, each in marked for name in names}

    def native(self, name: str) -> Callable[..., Any] | None:
        """The method of this name, if it is ours and not the source's."""
        function = self.offered.get(name)
        return MethodType(function, self) if function else None

    def copy(self) -> Self:
        return self

    def assign(self, value: Any) -> None:
        raise EvaluationError("this object cannot be assigned to")

    def pointee(self) -> Any:
        """What `*` and `->` lead to. A pointer to an object is that object."""
        return self

    def operate(self, symbol: str, left: Any, right: Any) -> Any:
        """An operator of which it is one operand."""
        if symbol in ("==", "!="):
            return (left is right) == (symbol == "==")
        raise EvaluationError(f"{symbol} cannot be applied to these")


class Object(Value):
    """An object of one of the source's classes."""

    def __init__(self, cls: str, fields: dict[str, Any]) -> None:
        self.cls, self.fields = cls, fields

    def __getitem__(self, name: str) -> Any:
        try:
            return self.fields[name]
        except KeyError:
            raise EvaluationError(f"{self.cls} has no member called {name}") from None

    def __setitem__(self, name: str, value: Any) -> None:
        self.fields[name] = value

    def copy(self) -> Self:
        return type(self)(self.cls, {name: copied(value) for name, value in self.fields.items()})

    def assign(self, value: Any) -> None:
        self.fields = value.copy().fields


class Location(NamedTuple):
    """Where a variable, a member or an element is."""

    holder: Any
    key: Any
    type: Type

    def load(self) -> Any:
        return self.holder[self.key]

    def store(self, value: Any) -> None:
        if self.type.create:  # Others may refer to the object, so it stays and changes.
            self.holder[self.key].assign(self.type.convert(value))
        else:
            self.holder[self.key] = self.type.convert(value)


class Pointer(Value):
    """The address of a variable or of an element. A vector's iterators are these too."""

    def __init__(self, location: Location) -> None:
        self.location = location

    def pointee(self) -> Any:
        return self.location.load()

    def at(self, offset: int) -> Location:
        holder, key, type_ = self.location
        return Location(holder, key + offset, type_) if offset else self.location

    def operate(self, symbol: str, left: Any, right: Any) -> Any:
        if isinstance(left, Pointer) and isinstance(right, Pointer):
            (ours, first, _), (theirs, second, _) = left.location, right.location
            if ours is theirs:
                return first - second if symbol == "-" else COMPARISONS[symbol](first, second)
        elif symbol in ("+", "-") and left is self:
            return Pointer(self.at(whole(right) if symbol == "+" else -whole(right)))
        return super().operate(symbol, left, right)


class Array(Value):
    """An array, or a pointer to one. It is sparse, so that its length costs nothing."""

    def __init__(self, element: Type, length: int | None, blank: Any) -> None:
        """`blank` is the model for an element that has not been written."""
        self.element, self.length, self.blank = element, length, blank
        self.items: dict[int, Any] = {}

    def __getitem__(self, index: int) -> Any:
        try:
            return self.items[index]
        except KeyError:
            self[index] = value = duplicate(self.blank)
            return value

    def __setitem__(self, index: int, value: Any) -> None:
        if whole(index) < 0 or (self.length is not None and index >= self.length):
            raise EvaluationError(f"element {int(index):,} lies outside its array")
        self.items[index] = value

    def pointee(self) -> Any:
        return self[0]


class Vector(Value):
    """A `std::vector`."""

    def __init__(self, element: Type, blank: Any) -> None:
        self.element, self.blank = element, blank
        self.items: list[Any] = []

    @method("at")
    def __getitem__(self, index: int) -> Any:
        if not 0 <= index < len(self.items):
            raise EvaluationError(f"element {whole(index):,} lies outside its vector")
        return self.items[index]

    def __setitem__(self, index: int, value: Any) -> None:
        self[index]  # Refuses an index that is outside.
        self.items[index] = value

    def copy(self) -> Self:
        twin = type(self)(self.element, self.blank)
        twin.items = [self.element.convert(item) for item in self.items]
        return twin

    def assign(self, value: Any) -> None:
        self.items = value.items

    @method("size")
    def size(self) -> int:
        return len(self.items)

    @method("empty")
    def is_empty(self) -> bool:
        return not self.items

    @method("begin")
    def begin(self) -> Pointer:
        return Pointer(Location(self, 0, self.element))

    @method("end")
    def end(self) -> Pointer:
        return Pointer(Location(self, len(self.items), self.element))

    @method("back")
    def back(self) -> Any:
        return self[len(self.items) - 1]

    @method("push_back")
    def append(self, value: Any) -> None:
        self.insert(self.end(), value)

    @method("insert")
    def insert(self, position: Pointer, *count_and_value: Any) -> None:
        *count, value = count_and_value
        index, times = position.location.key, whole(count[0]) if count else 1
        if len(self.items) + times > MOST_ITEMS:
            raise EvaluationError(f"a vector grows past {MOST_ITEMS:,} elements")
        self.items[index:index] = [self.element.convert(value) for _ in range(times)]

    @method("erase")
    def erase(self, position: Pointer) -> Pointer:
        del self.items[position.location.key]
        return position

    @method("resize", "clear")
    def resize(self, length: int = 0, *value: Any) -> None:
        del self.items[length:]
        if length > len(self.items):
            self.insert(self.end(), length - len(self.items), *(value or [self.blank]))

    @method("assign")
    def fill(self, length: int, value: Any) -> None:
        self.items = []
        self.resize(length, value)

    @method("reserve")
    def reserve(self, _length: int) -> None:
        """It changes only the speed."""


class Text(Value):
    """A string of any sort, narrow or wide."""

    def __init__(self, text: str = "") -> None:
        if len(text) > MOST_ITEMS:
            raise EvaluationError(f"a string grows past {MOST_ITEMS:,} characters")
        self.text = text

    def copy(self) -> Self:
        return type(self)(self.text)

    def assign(self, value: Any) -> None:
        self.text = text_in(value)

    def operate(self, symbol: str, left: Any, right: Any) -> Any:
        if symbol == "+":
            return Text(text_in(left) + text_in(right))
        if isinstance(left, Text) and isinstance(right, Text):
            return COMPARISONS[symbol](left.text, right.text)
        return super().operate(symbol, left, right)

    @method("c_str", "GetCString")
    def itself(self) -> Self:
        return self

    @method("size", "length", "GetLength")
    def length(self) -> int:
        return len(self.text)

    @method("empty", "IsEmpty")
    def is_empty(self) -> bool:
        return not self.text

    @method("clear")
    def clear(self) -> None:
        self.text = ""

    @method("insert")
    def insert(self, index: int, other: Any) -> None:
        self.assign(Text(self.text[:index] + text_in(other) + self.text[index:]))

    @method("append")
    def append(self, other: Any) -> None:
        self.insert(len(self.text), other)

    @method("Format", "format")
    def format(self, pattern: Any, *values: Any) -> Self:
        waiting = iter(values)

        def filled(slot: re.Match[str]) -> str:
            value = next(waiting, Unknown("a format has too few arguments"))
            return text_in(value) if slot[2] in "sS" else f"{whole(value):{slot[1]}d}"

        self.assign(Text(_FORMAT.sub(filled, text_in(pattern))))
        return self


def duplicate(value: Any) -> Any:
    """As `copied`, but of an array its elements too, and not only the pointer to them."""
    if not isinstance(value, Array):
        return copied(value)
    twin = copy(value)
    twin.items = {index: duplicate(item) for index, item in value.items.items()}
    return twin


def text_in(value: Any) -> str:
    """A null pointer is taken for an empty string."""
    return value.text if isinstance(value, Text) else chr(code) if (code := whole(value)) else ""

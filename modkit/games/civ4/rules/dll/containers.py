"""The containers of the game's C++ and of its descendants, which are too generic to follow."""

from typing import Any, Self

from modkit.interpreter import types
from modkit.interpreter.linker import Linker
from modkit.interpreter.numbers import whole
from modkit.interpreter.values import Array, Object, Type, Value, duplicate, method
from parsers.cpp.program import Scope


class EnumMap(Array):
    """An array by one or two enums, which is copied as a value."""

    def __setitem__(self, index: Any, value: Any) -> None:
        self.items[index] = value

    def copy(self) -> Self:
        return duplicate(self)  # type: ignore[no-any-return]

    def assign(self, value: Any) -> None:
        self.items, self.blank = value.items, value.blank

    @method("get")
    def get(self, *keys: int) -> Any:
        return self.items.get(_index(keys), self.blank)

    @method("set")
    def set(self, *keys_and_value: Any) -> None:
        self[_index(keys_and_value[:-1])] = self.element.convert(keys_and_value[-1])

    @method("add")
    def add(self, *keys_and_change: Any) -> None:
        keys = keys_and_change[:-1]
        self.set(*keys, self.get(*keys) + keys_and_change[-1])

    @method("reset")
    def reset(self) -> None:
        self.items = {}


class LinkedList(Value):
    """A `CLinkList`."""

    def __init__(self) -> None:
        self.nodes: list[Object] = []

    @method("insertAtEnd")
    def append(self, value: Any) -> None:
        self.nodes.append(Object("CLLNode", {"m_data": value}))

    @method("getLength")
    def length(self) -> int:
        return len(self.nodes)

    @method("clear")
    def clear(self) -> None:
        self.nodes = []

    @method("head", "next")
    def after(self, node: Any = None) -> Any:
        index = 0 if node is None else self.nodes.index(node) + 1
        return next(iter(self.nodes[index : index + 1]), 0)


def _index(keys: tuple[Any, ...]) -> Any:
    return whole(keys[0]) if len(keys) == 1 else tuple(map(whole, keys))


def _enum_map(keys: int) -> Any:
    """Its template takes the types of so many keys, that of the values, and perhaps a default."""

    def make(linker: Linker, arguments: tuple[str, ...], scope: Scope) -> Type:
        element = linker.type_in(arguments[keys], scope)
        none = -1 if element.name.startswith("enum ") else 0
        default = linker.constant_in(arguments[keys + 1], scope) if arguments[keys + 1 :] else none
        return types.of_objects(
            "EnumMap", lambda *_: EnumMap(element, None, element.convert(default))
        )

    return make


CONTAINERS = {
    **dict.fromkeys(("EnumMap", "EnumMapDefault"), _enum_map(keys=1)),
    **dict.fromkeys(("EnumMap2D", "EnumMap2DDefault"), _enum_map(keys=2)),
    **dict.fromkeys(("CivPlayerMap", "CivTeamMap"), _enum_map(keys=0)),
    "CLinkList": lambda *_: types.of_objects("CLinkList", lambda _: LinkedList()),
}

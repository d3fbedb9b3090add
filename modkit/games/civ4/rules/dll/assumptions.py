"""A member's value as an assumption, which is listed and which the user may change."""

from collections.abc import Callable
from typing import Any

from modkit.games.civ4.rules.dll.consulted import Assumed
from modkit.games.civ4.rules.dll.containers import EnumMap
from modkit.games.civ4.rules.dll.run import Run, kind_of
from modkit.interpreter.numbers import Enumerator, Unknown
from modkit.interpreter.values import Array, Vector, method
from parsers.cpp.program import Scope

Assume = Callable[[str, Any], Any]


class AssumedArray(EnumMap):
    """An array whose elements count as assumed, until the formula writes them."""

    def __init__(self, array: Array, name: str, run: Run, assume: Assume) -> None:
        super().__init__(array.element, array.length, array.blank)
        self._array, self._name, self._run, self._assume = array, name, run, assume

    def __getitem__(self, index: Any) -> Any:
        if index in self.items:
            return self.items[index]
        value = self._array[index]
        return (
            self._assume(self._name + self._subscript(index), value)
            if isinstance(value, int)
            else value
        )

    @method("get")
    def get(self, *keys: int) -> Any:
        return self[keys[0] if len(keys) == 1 else tuple(map(int, keys))]

    def _subscript(self, index: Any) -> str:
        """An array with an element for each entry of a table is one assumption, not thousands."""
        if not isinstance(index, Enumerator) or self._run.is_kind(kind_of(index.enum)):
            return ""
        name = self._run.linker.enumerator_name(index, index.enum, Scope())
        return name and f".{name}"


def as_assumed(run: Run, name: str, value: Any, assume: Assume) -> Any:
    if isinstance(value, Unknown):
        return Unknown(f"nothing gives {name} a value. To try one, set assume.{name}")
    if isinstance(value, Array):
        return AssumedArray(value, name, run, assume)
    if isinstance(value, Vector):
        run.consulted.append(Assumed(name, "as at the start" if value.items else "empty"))
    return assume(name, value) if isinstance(value, int) else value

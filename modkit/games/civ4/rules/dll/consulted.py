"""What a run has looked at: for its steps' links, and to tell if a remembered value still holds."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from modkit.base.memo import memoized
from modkit.games.civ4.rules.dll.containers import EnumMap
from modkit.interpreter.values import Array, Object, Text, Value, Vector
from modkit.model.address import Address
from modkit.model.paths import top_field
from modkit.model.tables import GameData
from modkit.rules.context import Read, RuleContext

_MOST_VERSIONS = 16


class Given(NamedTuple):
    """One of the rule's inputs."""

    name: str
    value: Any


class Assumed(NamedTuple):
    """State that no input gives."""

    name: str
    value: int | str


class Guessed(NamedTuple):
    """An assumption of 0 for which nothing speaks but that the game starts with it."""

    name: str


class Remark(NamedTuple):
    """Something to tell the user."""

    text: str
    is_caveat: bool = False


class Unrepeatable(NamedTuple):
    """Something whose sources are not recorded, so that no value which used it is remembered."""

    what: str


Fact = Read | Address | Given | Assumed | Guessed | Remark | Unrepeatable
"""An `Address` is a table, an entry or a field that was looked at, with no value to link to."""
Trail = list[Any]
"""Facts, and the trails of the members that were read."""


def facts_in(trail: Iterable[Any]) -> Iterator[Fact]:
    """In order. A member's trail counts once, however often the member was read."""
    seen: set[int] = set()
    waiting = [iter(trail)]
    while waiting:
        item = next(waiting[-1], None)
        if item is None:
            waiting.pop()
        elif not isinstance(item, list):
            yield item
        elif id(item) not in seen:
            seen.add(id(item))
            waiting.append(iter(item))


class Remembered(NamedTuple):
    """A member's value, with what it was worked out from."""

    value: Any
    trail: Trail
    inputs: tuple[Given, ...]
    fields: Mapping[Address, set[str]]
    """The outermost fields of each entry."""


class Memory:
    """The members that earlier runs on the same data worked out. A keystroke changes few."""

    def __init__(self, context: RuleContext, source: object, slot: int) -> None:
        self._context = context
        self._known = _known(context.data, source, (slot, *context.overrides.items()))

    def recall(self, key: object, inputs: Mapping[str, Any]) -> Remembered | None:
        for known in self._known.get(key, ()):
            if all(inputs.get(n) == value for n, value in known.inputs) and self._holds(known):
                return known
        return None

    def keep(self, key: object, value: Any, trail: Trail) -> None:
        """The value must be one that no run goes on to change."""
        facts = [*dict.fromkeys((type(fact), fact) for fact in facts_in(trail))]
        fields: dict[Address, set[str]] = {}
        for _, fact in facts:
            if isinstance(fact, Unrepeatable):
                return
            if isinstance(address := fact.address if isinstance(fact, Read) else fact, Address):
                fields.setdefault(address.without_field, set()).add(top_field(address.field))
        inputs = tuple(fact for sort, fact in facts if isinstance(fact, Given))
        known = Remembered(value, [fact for _, fact in facts], inputs, fields)
        if self._holds(known):
            self._known[key] = [known, *self._known.get(key, ())][:_MOST_VERSIONS]

    def _holds(self, known: Remembered) -> bool:
        """Whether none of the fields behind it is being tried."""
        for entry, tried in self._context.trials.items():
            if tags := known.fields.get(entry):
                root = self._context.data.entry(entry).root
                if any(
                    tried.child(tag) != root.child(tag) if tag else tried != root for tag in tags
                ):
                    return False
        return True


def is_plain(value: Any) -> bool:
    """Whether a value has nothing of the run that made it."""
    if type(value) in (Array, EnumMap, Vector):
        items = value.items.values() if isinstance(value, Array) else value.items
        return is_plain(value.blank) and all(map(is_plain, items))
    if type(value) is Object:
        return all(is_plain(each) and not isinstance(each, Array) for each in value.fields.values())
    return not isinstance(value, Value) or type(value) is Text


@memoized
def _known(data: GameData, source: object, overrides: object) -> dict[object, list[Remembered]]:
    return {}

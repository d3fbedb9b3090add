"""Which children of an element are the same field or row in the three versions."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from modkit.base.sequences import identities, unique_matches
from modkit.merge.conflicts import ThreeWay
from modkit.model.nodes import Node
from modkit.model.paths import step_name
from modkit.xml.comparing.fields import NUMBERS, Shape, aligned, meaning
from parsers.xml.raw_elements import RawElement


class Role(Enum):
    """What a child is to its parent, which decides how it is matched between versions."""

    FIELD = auto()
    NUMBER = auto()
    """In a list where the position says what each is for."""
    KEYED_ROW = auto()
    ROW = auto()
    ENTRY = auto()


class Key(NamedTuple):
    """What a child goes by, which is the same in each version that has it."""

    tag: str
    role: Role
    identity: Hashable


Elements = ThreeWay[RawElement | None]
Rows = ThreeWay[Mapping[Key, RawElement]]


def match_children(
    parents: Elements,
    shape_of: Callable[[str], Shape],
    read: Callable[[RawElement], Node],
    known: Mapping[RawElement, Key],
) -> tuple[Rows, dict[Key, str]]:
    """The children by key, and for those not `known`, their step in a path: mine, if I have one."""
    children = parents.each(lambda parent: parent.children if parent else ())
    by_tag: dict[str, ThreeWay[list[RawElement]]] = {}
    for side, elements in enumerate(children):
        for element in elements:
            if element not in known:
                by_tag.setdefault(read(element).tag, ThreeWay([], [], []))[side].append(element)
    keys, steps = dict(known), {}
    for tag, rows in by_tag.items():
        role, ids = _identify(rows.each(lambda side: [*map(read, side)]), shape_of(tag))
        for same_tag, names in zip(rows.swapped, ids.swapped, strict=True):
            for number, (element, name) in enumerate(zip(same_tag, names, strict=True), 1):
                key = keys[element] = Key(tag, role, name)
                steps[key] = str(name) if role is Role.KEYED_ROW else step_name(tag, number)
    return children.each(lambda side: {keys[element]: element for element in side}), steps


def versions_of(key: Key, rows: Rows) -> Elements:
    return rows.each(lambda side: side.get(key))


def _identify(
    rows: ThreeWay[list[Node]], shape: Shape
) -> tuple[Role, ThreeWay[Sequence[Hashable]]]:
    spec = shape.spec
    keys = rows.each(lambda side: [_key(row, shape) for row in side])
    if spec.keyed and any(map(any, keys)):
        return Role.KEYED_ROW, keys.each(_told_apart)
    if all(all(side) and len(set(side)) == len(side) for side in keys):
        return Role.KEYED_ROW, keys
    positions = rows.each(lambda side: range(len(side)))
    if not spec.repeats and max(map(len, rows)) == 1:
        return Role.FIELD, positions
    if spec.type in NUMBERS:
        return Role.NUMBER, positions
    original, mine, theirs = rows.each(lambda side: [meaning(row, shape) for row in side])
    return Role.ROW, ThreeWay(
        positions.original, _traced(original, mine), _traced(original, theirs)
    )


def _key(row: Node, shape: Shape) -> str:
    """A schema's declarations go by their first attribute."""
    if shape.spec.keyed:
        return row.key
    return row.attributes[0][1] if row.attributes and not row.text else ""


def _told_apart(keys: Sequence[Hashable]) -> list[Hashable]:
    """The last of a repeated key is the one in effect, and so keeps the plain name."""
    left, names = Counter(keys), list[Hashable]()
    for key in keys:
        names.append(step_name(str(key), left[key]))
        left[key] -= 1
    return names


def _traced(original: Sequence[Hashable], rows: Sequence[Hashable]) -> list[Hashable]:
    """Each row's position in the original. A new one goes by its content, on either side."""
    unique = unique_matches(original, rows)
    taken = {*unique.values()}
    pairs = aligned(original, rows)
    former = {j: i for i, j in pairs if i is not None and j is not None and i not in taken}
    return identities(rows, former | unique)

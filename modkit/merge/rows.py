"""Which children of an element are the same field or row in the three versions."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from modkit.merge.conflicts import ThreeWay
from modkit.model.nodes import Node
from modkit.model.paths import step_name
from modkit.xml.comparing.fields import NUMBERS, Shape, aligned, meaning
from parsers.xml.raw_elements import RawElement


class Role(Enum):
    FIELD = auto()
    NUMBER = auto()
    """In a list where the position says what each is for."""
    KEYED_ROW = auto()
    ROW = auto()
    ENTRY = auto()


class Key(NamedTuple):
    tag: str
    role: Role
    identity: Hashable


class Matched(NamedTuple):
    keys: dict[RawElement, Key]
    steps: dict[Key, str]
    """What each is called in a path: as I have it, if I do."""


def match_children(
    children: ThreeWay[Sequence[RawElement]],
    shape_of: Callable[[str], Shape],
    read: Callable[[RawElement], Node],
) -> Matched:
    by_tag: dict[str, ThreeWay[list[RawElement]]] = {}
    for side, elements in enumerate(children):
        for element in elements:
            by_tag.setdefault(read(element).tag, ThreeWay([], [], []))[side].append(element)
    found = Matched({}, {})
    for tag, rows in by_tag.items():
        role, identities = _identify(rows.each(lambda side: [*map(read, side)]), shape_of(tag))
        mine_last = (
            (rows.original, identities.original),
            (rows.theirs, identities.theirs),
            (rows.mine, identities.mine),
        )
        for same_tag, names in mine_last:
            for number, (element, name) in enumerate(zip(same_tag, names, strict=True), 1):
                key = found.keys[element] = Key(tag, role, name)
                found.steps[key] = str(name) if role is Role.KEYED_ROW else step_name(tag, number)
    return found


def _identify(
    rows: ThreeWay[list[Node]], shape: Shape
) -> tuple[Role, ThreeWay[Sequence[Hashable]]]:
    spec = shape.spec
    keys: ThreeWay[Sequence[Hashable]] = rows.each(lambda side: [_key(row, shape) for row in side])
    if spec.keyed and any(map(any, keys)):
        return Role.KEYED_ROW, keys.each(_told_apart)
    if all(all(side) and len(set(side)) == len(side) for side in keys):
        return Role.KEYED_ROW, keys
    positions: ThreeWay[Sequence[Hashable]] = rows.each(lambda side: range(len(side)))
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
    counts = Counter(original), Counter(rows)
    unique = {row: i for i, row in enumerate(original) if counts[0][row] == counts[1][row] == 1}
    pairs = [(i, j) for i, j in aligned(original, rows) if i is not None and j is not None]
    former = {j: i for i, j in pairs if original[i] not in unique}
    former |= {j: unique[row] for j, row in enumerate(rows) if row in unique}
    seen, names = Counter[Hashable](), list[Hashable]()
    for j, row in enumerate(rows):
        seen[row] += j not in former
        names.append(former.get(j, (row, seen[row])))
    return names

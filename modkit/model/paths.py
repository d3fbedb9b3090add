"""Field paths: `GameTurnInfos/GameTurnInfo[2]/iMonthIncrement`, `aiYieldRate/YIELD_FOOD`.

An XML attribute is `Subjects/Subject[2]/@alias`.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from modkit.base.errors import ModkitError, did_you_mean
from modkit.model.nodes import Node, is_pair
from schemas.fields import FieldSpec

_STEP = re.compile(r"([^\[\]]+)(?:\[([0-9]{1,9})])?")
# Keys are identifiers. Anything else that names no child is a misspelt tag.
_NEW_KEY = re.compile(r"[A-Z0-9][A-Z0-9_]*(_\w*)?")


@dataclass
class Location:
    """How far a path leads into an entry, and what would have to be added for the rest."""

    root: Node
    root_spec: FieldSpec
    specs: list[FieldSpec] = field(default_factory=list)
    """One for each step, present or not."""
    indexes: list[int] = field(default_factory=list)
    """The child taken at each step that is present."""
    keys: dict[int, str] = field(default_factory=dict)
    """The key of each step that goes by one, by the step's depth."""
    is_pair_value: bool = False
    """The path ends in a key, and so stands for the pair as well as for its value."""
    number: int = 1
    """Of the last step, among the fields of its tag."""

    @property
    def exists(self) -> bool:
        return len(self.indexes) == len(self.specs)

    @property
    def deepest(self) -> Node:
        return self.root.at(self.indexes)

    @property
    def node(self) -> Node | None:
        return self.deepest if self.exists else None

    @property
    def spec(self) -> FieldSpec:
        return self.specs[-1] if self.specs else self.root_spec

    @property
    def parent_spec(self) -> FieldSpec:
        return self.spec_at(len(self.specs) - 1)

    def spec_at(self, depth: int) -> FieldSpec:
        return self.specs[depth - 1] if depth else self.root_spec

    def whole_row(self) -> "Location":
        """The pair, if this is the value that its key leads to."""
        if not self.is_pair_value:
            return self
        depth = len(self.specs) - 1
        return Location(
            self.root, self.root_spec, self.specs[:depth], self.indexes[:depth], self.keys
        )

    def descend(self, spec: FieldSpec, index: int | None) -> None:
        if index is not None and self.exists:
            self.indexes.append(index)
        self.specs.append(spec)


def locate(root: Node, spec: FieldSpec, path: str) -> Location:
    """Follow a path. It may lead to a field that is omitted, but not to one that cannot be."""
    location = Location(root, spec)
    for step in path.split("/") if path else ():
        if step.startswith("@") and not (location.exists or location.spec.child(step)):
            raise ModkitError(f"there is no {location.spec.name} for {step}", root.place)
        if location.is_pair_value:
            location = location.whole_row()
        if not _descend_by_tag(location, step) and not _descend_by_key(location, step):
            raise _unknown_step(location, step)
    return location


def path_to(root: Node, indexes: Sequence[int]) -> str:
    steps, node = [], root
    for index in indexes:
        child = node.parts[index]
        number = 1 + sum(sibling.tag == child.tag for sibling in node.parts[:index])
        steps.append(step_name(child.tag, number))
        node = child
    return "/".join(steps)


def leaves(parent: Node, prefix: str = "") -> Iterator[tuple[str, Node]]:
    """Each single value under a node, with its path."""
    for node, number in numbered(parent.children):
        path = prefix + step_name(node.tag, number)
        yield from leaves(node, f"{path}/") if node.children else [(path, node)]


def numbered(siblings: Iterable[Node]) -> Iterator[tuple[Node, int]]:
    """Each with its number among those of its tag, from 1."""
    counts: dict[str, int] = {}
    for node in siblings:
        counts[node.tag] = number = counts.get(node.tag, 0) + 1
        yield node, number


def step_name(tag: str, number: int) -> str:
    return tag if number == 1 else f"{tag}[{number}]"


def top_field(path: str) -> str:
    return re.split(r"[/\[]", path, maxsplit=1)[0]


def _children(location: Location) -> Sequence[Node]:
    return location.deepest.parts if location.exists else ()


def _descend_by_tag(location: Location, step: str) -> bool:
    match = _STEP.fullmatch(step)
    spec = location.spec.child(match[1]) if match else None
    number = int(match[2] or 1) if match and spec else 1
    titled = (
        child for child in location.spec.children if child.title.lower() == step.lower() != ""
    )
    spec = spec or next(titled, None) or _undeclared_attribute(location, step)
    if spec is None:
        return False
    present = [index for index, node in enumerate(_children(location)) if node.tag == spec.name]
    highest = len(present) + 1 if spec.repeats else max(1, len(present))
    if not 1 <= number <= highest:
        raise ModkitError(
            f"there is no {step}: {location.spec.name} has {len(present)}, counted from 1",
            location.deepest.place,
        )
    location.number = number
    location.descend(spec, present[number - 1] if number <= len(present) else None)
    return True


def _undeclared_attribute(location: Location, step: str) -> FieldSpec | None:
    """A comment may go on anything. Any other must be there already, lest it be a slip."""
    if not step.startswith("@") or location.spec.name.startswith("@"):
        return None
    is_present = any(node.tag == step for node in _children(location))
    return FieldSpec(step) if is_present or step[1:] in location.root_spec.annotations else None


def _descend_by_key(location: Location, key: str) -> bool:
    row = next((child for child in location.spec.children if child.keyed), None)
    if row is None:
        return False
    children = _children(location)
    present = [index for index, node in enumerate(children) if node.children and node.key == key]
    if not present and not _NEW_KEY.fullmatch(key):
        return False
    location.keys[len(location.specs)] = key
    # Both games let the last of a repeated key win.
    location.descend(row, present[-1] if present else None)
    if is_pair(row):
        location.descend(row.children[1], 1 if len(_children(location)) > 1 else None)
        location.is_pair_value = True
    return True


def _unknown_step(location: Location, step: str) -> ModkitError:
    names = [*location.spec.ranks, *(child.key for child in _children(location) if child.key)]
    names += [child.title for child in location.spec.children if child.title]
    cause = f"{location.spec.name} has no field {step or 'without a name'}."
    return ModkitError(cause + did_you_mean(step, names), location.deepest.place)

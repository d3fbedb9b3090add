"""The files that set a value, from the lowest layer up, and the part that each plays."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

from modkit.base.errors import ModkitError, Place
from modkit.model.address import Address
from modkit.model.nodes import Node, one_line
from modkit.model.paths import Location, locate
from modkit.model.tables import GameData
from modkit.storage import disk
from modkit.xml.comparing.fields import Shape, meaning
from modkit.xml.data import XmlData
from modkit.xml.entries import XmlEntry, XmlOrigin, origin_of
from modkit.xml.layers import LayerFile
from modkit.xml.mentions import may_hold


class Role(StrEnum):
    """The part that one file plays in setting a value."""

    ORIGINAL = "original"
    COPY = "identical copy"
    """It repeats the value before it."""
    OVERRIDE = "override"
    """The only one that changes the value."""
    WINNER = "winner"
    """The last of several that do."""
    LOSER = "loser"


class Link(NamedTuple):
    """One file's say in a value."""

    role: Role
    node: Node | None
    """The value once this file is read. None if it leaves the field out."""
    origin: XmlOrigin
    is_hidden: bool
    """A higher layer has a file of this name, so the game never opens this one."""
    is_in_effect: bool

    @property
    def place(self) -> Place:
        return self.origin.place

    @property
    def text(self) -> str:
        return (one_line(self.node) or "(empty)") if self.node else "(omitted)"

    @property
    def status(self) -> str:
        return "in effect" if self.is_in_effect else "file hidden" if self.is_hidden else ""


class _Setting(NamedTuple):
    """A link whose role is not known yet."""

    node: Node | None
    origin: XmlOrigin
    is_hidden: bool


def chain(data: GameData, address: Address) -> list[Link]:
    """Ends with the link that is in effect. Empty for data without layers."""
    entry = data.lookup(address)
    if not isinstance(data, XmlData) or not isinstance(entry, XmlEntry):
        return []
    location = locate(entry.root, data.spec(entry), address.field)
    settings = list(_settings(entry, location, is_hidden=False))
    for hidden in filter(None, hidden_versions(data, address)):
        for setting in _settings(hidden, location, is_hidden=True):
            rank = _rank(data, setting)
            above = (i for i, other in enumerate(settings) if _rank(data, other) > rank)
            settings.insert(next(above, len(settings) - 1), setting)
    comments, shape = location.root_spec.annotations, Shape((location.spec,))
    values = (s.node and s.node.without_attributes(comments) for s in settings)
    roles = _roles([meaning(value, shape) for value in values])
    return [
        Link(role, *setting, is_in_effect=setting is settings[-1])
        for role, setting in zip(roles, settings, strict=True)
    ]


def hidden_versions(data: GameData, address: Address) -> Iterator[XmlEntry | None]:
    """The entry as each hidden file has it, if it does. One file is read for each item."""
    entry = data.lookup(address)
    # Nothing tells which entry of another file is the same as one without an identifier.
    if not isinstance(data, XmlData) or entry is None or entry.is_numbered:
        return
    key = ("hidden files", entry.kind, data.layers)
    for source in data.files.remember(key, [data], lambda: _hidden_files(data, address.kind)):
        found = None
        if may_hold(data.files, source.path, entry.id):
            with suppress(ModkitError):  # The game never reads it, so its faults do not matter.
                found = data.entries_in(entry.kind, [data.load(source)]).get(entry.id)
        yield found


def _hidden_files(data: XmlData, kind: str) -> list[LayerFile]:
    @cache
    def listing(layer: Path, inner: tuple[str, ...]) -> dict[str, Path]:
        folder = disk.find_child(layer, *inner)
        paths = data.files.list(folder, ".xml", recursive=False) if folder else []
        return {path.name.lower(): path for path in paths}

    read, found = data.sources(kind), []
    for source in read:
        *inner, name = source.path.parts[len(source.layer.folder.parts) :]
        for layer in data.layers[: data.layers.index(source.layer)]:
            if path := listing(layer.folder, tuple(inner)).get(name.lower()):
                found.append(LayerFile(layer, path))
    return [source for source in dict.fromkeys(found) if source not in read]


def _settings(entry: XmlEntry, location: Location, *, is_hidden: bool) -> Iterator[_Setting]:
    """The definitions that have a say in a field: one that only amends others has none."""
    last_node, last_origin = None, None
    for count, definition in enumerate(entry.definitions, 1):
        root = entry.read_first(count)
        node = _counterpart(location, root)
        origin = origin_of(node) if node else None
        if origin and origin != last_origin:
            yield _Setting(node, origin, is_hidden)
        elif node is root or node != last_node or root.origin == definition:
            yield _Setting(node, definition, is_hidden)
        last_node, last_origin = node, origin


def _counterpart(location: Location, root: Node) -> Node | None:
    """The same field in another version. A keyed row goes by its key, wherever it stands."""
    mine: Node | None = location.root
    for depth, spec in enumerate(location.specs):
        siblings = mine.parts if mine else ()
        index = location.indexes[depth] if depth < len(location.indexes) else None
        mine = None if index is None else siblings[index]
        rows = [child for child in root.parts if child.tag == spec.name]
        if key := location.keys.get(depth) or (mine.key if mine and spec.keyed else ""):
            rows = [row for row in reversed(rows) if row.key == key]
        else:
            rows = rows[sum(sibling.tag == spec.name for sibling in siblings[:index]) :]
        if not rows:
            return None
        root = rows[0]
    return root


def _rank(data: XmlData, setting: _Setting) -> int:
    return data.layers.index(setting.origin.source.layer)


def _roles(values: Sequence[Hashable]) -> list[Role]:
    changes = [i for i in range(1, len(values)) if values[i] != values[i - 1]]
    roles = [Role.ORIGINAL, *[Role.COPY] * (len(values) - 1)]
    for index in changes:
        roles[index] = Role.LOSER
    if changes:
        roles[changes[-1]] = Role.WINNER if len(changes) > 1 else Role.OVERRIDE
    return roles

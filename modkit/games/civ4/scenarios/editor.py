"""Turns a change to an entry into splices of its own lines."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from modkit.base.errors import ModkitError
from modkit.games.civ4.scenarios.data import ScenarioData
from modkit.games.civ4.scenarios.entries import BlockEntry, KeyOrigin
from modkit.model.address import Address
from modkit.model.changes import Change, Insert, Move, Remove, SetText
from modkit.model.editor import Editor, FieldEdit, RefusedEditError
from modkit.model.nodes import Node
from modkit.model.tables import Entry
from parsers.civ4 import worldbuilder_edits as splicing
from parsers.civ4.worldbuilder import Line
from parsers.splice import Splice, spliced
from schemas.civ4.worldbuilder import FLAGS, JOINED, KEYS

_FIRST_OF_PAIR = {partner: leader for leader, partner in JOINED.items()}


class ScenarioEditor(Editor[ScenarioData]):
    """The editor of a scenario's values, which can also delete its cities and units."""

    def change(self, entry: Entry, change: Change) -> None:
        self._write(self._checked_splices(entry, change))

    def change_fields(self, edits: Sequence[FieldEdit]) -> None:
        """Each round takes one edit of each entry, so a pasted column is read anew only once."""
        by_entry: dict[Address, list[FieldEdit]] = {}
        for edit in edits:
            by_entry.setdefault(edit.address.without_field, []).append(edit)
        for batch in zip_longest(*by_entry.values()):
            data, splices = self.data, []
            for edit in filter(None, batch):
                try:
                    entry = data.entry(edit.address)
                    change = edit.change_for(entry.root, data.spec(entry))
                    splices += self._checked_splices(entry, change) if change else []
                except ModkitError as error:
                    raise RefusedEditError(edit.address, error) from error
            self._write(splices)

    def delete(self, entry: Entry) -> None:
        """Only a city or a unit: the game counts the other blocks, or numbers them by position."""
        if not isinstance(entry, BlockEntry) or entry.block.plot is None:
            raise self.fixed(entry.kind)
        data, block = entry.file.data, entry.block
        start, end = data.rfind(b"\n", 0, block.start) + 1, data.find(b"\n", block.end) + 1
        around = data[start : block.start] + data[block.end : end]
        if around.strip() != f"End{block.name}".encode() or block in entry.file.unclosed:
            cause = f"Begin{block.name} and its End{block.name} need lines of their own first"
            raise ModkitError(cause, entry.root.place)
        self._write([Splice(start, end, b"")])

    def fixed(self, kind: str) -> ModkitError:
        cause = "a scenario's cities and units can be deleted, but no other entry, and none can be"
        return ModkitError(f"{cause} added or moved", self.data.place)

    def _write(self, splices: Sequence[Splice]) -> None:
        scenario = self.data.scenario
        self.files.write(scenario.path, spliced(scenario.file.data, splices))

    def _checked_splices(self, entry: Entry, change: Change) -> list[Splice]:
        if not isinstance(entry, BlockEntry):
            cause = f"{entry.id} is not the scenario's. Open its mod to edit it."
            raise ModkitError(cause, self.data.place)
        try:
            return list(self._splices(entry, change))
        except ValueError as error:
            at = change.at[:-1] if isinstance(change, Insert) else change.at
            raise ModkitError(str(error), entry.root.at(at).place) from error

    def _splices(self, entry: BlockEntry, change: Change) -> Iterator[Splice]:
        siblings, index = entry.root.at(change.at[:-1]).children, change.at[-1]
        match change:
            case SetText(text=text) if siblings[index].tag not in FLAGS:
                origin = _origin(siblings[index])
                assert origin.line
                assert origin.value
                yield splicing.with_value(entry.file, origin.line, origin.value, text)
            case SetText(text="0") | Remove():
                yield from self._removal(entry, siblings[index], is_row=len(change.at) > 1)
            case Insert(node=node) if len(change.at) > 1:
                before = _lines(siblings[index])[0].start if index < len(siblings) else None
                yield from _new_lines(entry, node, before or _lines(siblings[-1])[-1].end)
            case Insert(node=node):
                yield from _new_field(entry, node, siblings[:index])
            case Move(to=to):
                (moved,), (passed,) = _lines(siblings[index]), _lines(siblings[to])
                position = passed.end if to > index else passed.start
                yield splicing.without_line(entry.block, moved)
                yield Splice(position, position, entry.file.data[moved.start : moved.end])

    def _removal(self, entry: BlockEntry, node: Node, *, is_row: bool) -> Iterator[Splice]:
        if node.tag in _FIRST_OF_PAIR:
            raise ValueError(
                f"{node.tag} goes with {_FIRST_OF_PAIR[node.tag]}; remove that instead"
            )
        if _origin(node).line not in (own := list(entry.file.lines(entry.block))):
            raise ValueError(f"{node.tag} is the plot's, and cannot be removed")
        lines = _lines(node)
        if not is_row and not node.children:
            # An earlier line with the same key would otherwise come into effect.
            lines = [line for line in own if line.values[0].key == node.tag]
            if (partner := entry.root.text_of(JOINED.get(node.tag, ""))) not in ("", "0"):
                self.warnings.append(f"{JOINED[node.tag]}={partner} shares the line, and goes too.")
        return (splicing.without_line(entry.block, line) for line in lines)


def _origin(node: Node) -> KeyOrigin:
    assert isinstance(node.origin, KeyOrigin)
    return node.origin


def _lines(node: Node) -> list[Line]:
    lines = (_origin(part).line for part in node.children or (node,))
    return list(dict.fromkeys(line for line in lines if line))


def _new_field(entry: BlockEntry, node: Node, earlier: tuple[Node, ...]) -> Iterator[Splice]:
    """It follows the field that usually precedes it."""
    if node.tag in FLAGS and node.text == "0":
        return
    leader = entry.root.child(_FIRST_OF_PAIR.get(node.tag, ""))
    if leader:
        yield splicing.with_partner(entry.file, _lines(leader)[0], node.tag, node.text)
        return
    ends = (line.end for sibling in reversed(earlier) for line in reversed(_lines(sibling)))
    position = next((end for end in ends if entry.block.start < end <= entry.block.end), None)
    is_list = node.children and node.tag not in KEYS[entry.block.name]
    for row in node.children if is_list else (node,):
        yield from _new_lines(entry, row, position)


def _new_lines(entry: BlockEntry, row: Node, position: int | None) -> Iterator[Splice]:
    """A key that must share its line brings the other along, with its default."""
    given, specs = {part.tag: part.text for part in row.children or (row,)}, KEYS[entry.block.name]
    first = next(iter(given))
    leader = _FIRST_OF_PAIR.get(first, first)
    keys = [leader, JOINED[leader]] if leader in JOINED else [leader]
    values = [
        (key, given.get(key) or (specs[key].default if key in specs else "0")) for key in keys
    ]
    if leader not in given and not values[0][1]:
        raise ValueError(f"{first} goes with {leader}; set that first")
    yield splicing.with_line(entry.file, entry.block, position, values)

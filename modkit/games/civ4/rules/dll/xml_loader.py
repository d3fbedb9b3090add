"""`CvXMLLoadUtility`, with which an entry's `read` walks through its element."""

from typing import Any, NamedTuple

from modkit.games.civ4.rules.dll.run import Run
from modkit.interpreter.numbers import Unknown, whole
from modkit.interpreter.values import (
    ANY,
    Array,
    Location,
    Object,
    Pointer,
    Text,
    Type,
    method,
    text_in,
)
from modkit.model.address import Address
from modkit.model.nodes import Node
from modkit.model.paths import numbered, step_name
from modkit.rules.context import NoResultError, Read


class _Element(NamedTuple):
    """An element of the entry, and its path there."""

    node: Node
    path: str

    def children(self) -> list["_Element"]:
        lead = f"{self.path}/" if self.path else ""
        named = numbered(self.node.children)
        return [_Element(node, lead + step_name(node.tag, number)) for node, number in named]


class Pairs(Array):
    """An array from a list of keys and values. Only an element that is used counts as read."""

    def __init__(
        self, run: Run, element: Type, length: int, default: Any, whole_list: Read
    ) -> None:
        super().__init__(element, length, default)
        self.reads: dict[int, Read] = {}
        self._run, self._whole_list = run, whole_list

    def __getitem__(self, index: int) -> Any:
        self._run.consulted.append(self.reads.get(index, self._whole_list))
        return super().__getitem__(index)


class XmlLoader(Object):
    """A cursor in one entry. What a mod has built on these methods is run from its source."""

    def __init__(self, run: Run, entry: Address, root: Node) -> None:
        super().__init__("CvXMLLoadUtility", {})
        self._run, self._entry = run, entry
        self._levels: list[tuple[list[_Element], int]] = [([_Element(root, "")], 0)]
        """The siblings at each depth, and which of them the cursor is in."""

    def __getitem__(self, member: str) -> Any:
        return self if member == "m_pFXml" else self.fields.get(member, False)

    @property
    def _here(self) -> _Element:
        siblings, number = self._levels[-1]
        return siblings[number]

    @method("GetXML")
    def itself(self) -> "XmlLoader":
        return self

    @method("SkipToNextVal", "MapChildren")
    def skip_comments(self) -> bool:
        return True

    @method("TryMoveToXmlFirstChild", "SetToChild", "SetToChildByTagName")
    def down(self, tag: Any = None) -> bool:
        here = self._here
        if not here.path:  # An entry has hundreds of fields, so only the one is looked at.
            self._run.consulted.append(self._entry._replace(field=text_in(tag) if tag else ""))
        if tag and not here.node.child(text_in(tag)):
            return False
        children = here.children()
        found = (n for n, each in enumerate(children) if not tag or each.node.tag == text_in(tag))
        self._levels += [(children, number) for number in [*found][:1]]
        return bool(children)

    @method("TryMoveToXmlNextSibling", "NextSibling", "LocateNextSiblingNodeByTagName")
    def onward(self, tag: Any = None) -> bool:
        siblings, number = self._levels[-1]
        return self._move_to(range(number + 1, len(siblings)), tag)

    @method("TryMoveToXmlFirstOfSiblings", "LocateFirstSiblingNodeByTagName")
    def first(self, tag: Any = None) -> bool:
        return self._move_to(range(len(self._levels[-1][0])), tag)

    @method("MoveToXmlParent", "TryMoveToXmlParent", "SetToParent")
    def up(self) -> bool:
        return len(self._levels) > 1 and bool(self._levels.pop())

    @method("GetXmlChildrenNumber", "GetNumChildren", "NumOfChildrenByTagName")
    def count(self, tag: Any = None) -> int:
        return sum(not tag or each.tag == text_in(tag) for each in self._here.node.children)

    @method("GetNumSiblings")
    def count_siblings(self) -> int:
        return len(self._levels[-1][0]) - 1

    @method("GetXmlTagName")
    def tag(self) -> Text:
        return Text(self._here.node.tag)

    @method("GetChildXmlValByName", "GetOptionalChildXmlValByName")
    def named_value(self, target: Any, tag: Any, default: Any = 0) -> bool:
        here, name = self._here, text_in(tag)
        node, path = here.node.child(name), f"{here.path}/{name}" if here.path else name
        self._fill(target, node, path, default)
        return node is not None

    @method("GetXmlVal", "GetLastNodeValue")
    def value(self, target: Any, default: Any = 0) -> bool:
        self._fill(target, *self._here, default)
        return True

    @method("GetChildXmlVal")
    def first_value(self, target: Any, default: Any = 0) -> bool:
        return self.value(target) if self.down() else self._fill(target, None, "", default)

    @method("GetNextXmlVal")
    def next_value(self, target: Any, default: Any = 0) -> bool:
        return self.value(target) if self.onward() else self._fill(target, None, "", default)

    @method("FindInInfoClass", "GetInfoClass")
    def position_of(self, name: Any, *_: Any) -> int:
        return self._run.position_of(text_in(name))

    @method("InitList")
    def new_list(self, target: Pointer, length: int, value: Any = 0) -> Array:
        element = target.location.type.pointee or ANY
        target.location.store(array := Array(element, whole(length), element.convert(value)))
        return array

    @method("SetYields", "SetCommerce")
    def by_position(self, target: Pointer) -> int:
        array, rows = self.new_list(target, 0), self._here.children()
        array.length = None
        for index, row in enumerate(rows):
            self._fill(Pointer(Location(array, index, array.element)), *row, 0)
        return len(rows)

    @method("SetVariableListTagPair")
    def by_key(self, target: Pointer, tag: Any, *sizes: Any) -> None:
        """Some versions take an entry's size or a list of names before the length."""
        length, *default = sizes if isinstance(sizes[0], int) else sizes[1:]
        element, run = target.location.type.pointee or ANY, self._run
        unlisted = element.convert(default[0] if default else 0)
        whole_list = Read(self._entry._replace(field=text_in(tag)), str(unlisted))
        target.location.store(pairs := Pairs(run, element, whole(length), unlisted, whole_list))
        if self.down(tag):
            for key, value, *_ in (
                row.children() for row in self._here.children() if row.node.children[1:]
            ):
                if (index := run.position_of(key.node.text)) >= 0:
                    self._fill(Pointer(Location(pairs, index, element)), *value, 0)
                    pairs.reads[index] = run.consulted.pop()
            self.up()

    def _move_to(self, numbers: range, tag: Any) -> bool:
        siblings = self._levels[-1][0]
        found = next((n for n in numbers if not tag or siblings[n].node.tag == text_in(tag)), None)
        if found is not None:
            self._levels[-1] = siblings, found
        return found is not None

    def _fill(self, target: Any, node: Node | None, path: str, default: Any) -> bool:
        """False, as a convenience for where there is no element."""
        address, text = self._entry._replace(field=path), node.text if node else ""
        if isinstance(target, Pointer) and target.location.type.create:
            target = target.pointee()
        if isinstance(target, Text):
            target.assign(Text(text) if node else default)
        elif isinstance(target, Unknown):
            target.refuse()
        else:
            target.location.store(
                self._number(address, node, target.location.type) if node else default
            )
            text = text or str(int(default) if not node and isinstance(default, int) else 0)
        if path:
            self._run.consulted.append(Read(address, text))
        return False

    def _number(self, address: Address, node: Node, type_: Type) -> int | float:
        if type_.name not in ("float", "double"):
            return self._run.context.integer_at(address, node)
        try:
            return float(node.text or 0)
        except ValueError:
            raise NoResultError(f"{address} is '{node.text}', not a number.") from None


class XmlInterface(Object):
    """`gDLL->getXMLIFace()`. Each of its methods takes the cursor first."""

    def native(self, name: str) -> Any:
        return XmlLoader.offered.get(name)

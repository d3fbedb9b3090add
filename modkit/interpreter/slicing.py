"""Program slicing: the statements of a function that matter to a few members of its class.

A game sets a player up in thousands of lines, nearly all about other things. To learn what one
member holds, only the statements that may change it are run, with all that those depend on.
"""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from typing import NamedTuple, Protocol

from tree_sitter import Node

from modkit.interpreter.writes import (
    aliases,
    called_on,
    declared_by_value,
    names_in,
    statements_within,
    written,
)
from parsers.cpp.syntax import Signature, text_of, variables_in

_CALL = re.compile(r"(\.|->)?\s*+((?:\w++::)?\w++)\s*+\(")
_SETTER = re.compile(r"change|set|increment|decrement|add")
_OVERWRITTEN = re.compile(r"\bGet\w*Val\w*+\(\s*+&?(\w++)\s*+[,)]|\bfor\s*+\(\s*+(\w++)\s*+=")
"""By convention, a function that gets a value so fills its first argument."""
_JUMPS_OUT = ("return", "continue")
_LOOPS = ("for_statement", "while_statement", "do_statement", "switch_statement")


class Goal(NamedTuple):
    """What a slice is for."""

    cls: str
    names: frozenset[str]
    """Members, or functions whose calls matter."""
    opaque: frozenset[str]
    """Methods that are not the source's, so that what the source has in them does not count."""
    is_coarse: bool = False
    """Keep or drop each outermost statement whole, and ignore early returns. This suits a function
    that walks through XML, since such a statement leaves the cursor where it was."""


class Method(Protocol):
    """What slicing needs of a function."""

    text: str

    @property
    def signature(self) -> Signature: ...

    def takes_reference(self, function: str, position: int) -> bool: ...


class CallGraph:
    """Which of a class's methods may change a member, themselves or through others."""

    def __init__(self, methods: Callable[[str], Sequence[Method]], opaque: Collection[str]) -> None:
        self._methods, self._opaque = methods, opaque
        self._names = cache(self._names_in)
        self._callees = cache(self._called_by)
        self._writes = cache(self._written_by)
        self.reached = cache(self._reached_from)
        self.mentioned = cache(self._mentioned_from)

    def calls_in(self, text: str) -> set[str]:
        """On another object only a setter counts, since that may be of the same class."""
        found = _CALL.findall(text)
        return {name for mark, name in found if not mark or _SETTER.match(name)}

    def leads_to(self, name: str, wanted: frozenset[str]) -> bool:
        if name in wanted:
            return True
        if wanted.isdisjoint(self.mentioned(name)):
            return False
        near = (each for each in self.reached(name) if not wanted.isdisjoint(self._names(each)))
        return any(not wanted.isdisjoint(self._writes(each) | self._callees(each)) for each in near)

    def handed_out_by(self, name: str) -> set[str]:
        """The members to which a method may return a reference."""
        accessors = (m for m in self._own(name) if m.signature.result.is_reference)
        return set().union(*(names_in(accessor.text) for accessor in accessors))

    def _own(self, name: str) -> Sequence[Method]:
        return () if name in self._opaque else self._methods(name)

    def _names_in(self, name: str) -> set[str]:
        return set().union(*(names_in(each.text) for each in self._own(name)))

    def _called_by(self, name: str) -> set[str]:
        return set().union(
            *(self.calls_in(each.text.partition("{")[2]) for each in self._own(name))
        )

    def _reached_from(self, name: str) -> set[str]:
        found, waiting = {name}, [name]
        while waiting:
            new = self._callees(waiting.pop()) - found
            found |= new
            waiting += new
        return found

    def _mentioned_from(self, name: str) -> set[str]:
        return set().union(*map(self._names, self.reached(name)))

    def _written_by(self, name: str) -> set[str]:
        found = set[str]()
        for each in self._own(name):
            if body := each.signature.body:
                found.update(written(body, each.takes_reference), _called_on_within(body))
                found.update(target for _, target in aliases(body) if target.startswith("m_"))
        return found


class Slice(NamedTuple):
    """The part of one function that matters to a goal."""

    kept: set[int]
    """The ids of its statements."""
    calls: set[str]
    """The functions in it that are to be sliced in their turn."""


class _Flow(NamedTuple):
    """What the statements after some point need."""

    needed: frozenset[str]
    """The variables whose values they use."""
    in_function: bool
    """Some are kept, so a `return` matters."""
    in_loop: bool
    """Likewise for a `break` or a `continue`."""


class Slicer:
    """Goes backward through one function, and keeps what a later kept statement depends on."""

    def __init__(self, function: Method, goal: Goal, graph: CallGraph, keeps_result: bool) -> None:
        self._function, self._goal, self._graph = function, goal, graph
        self._keeps_result = keeps_result
        self._kept: set[int] = set()
        self._declared: set[str] = set()
        """Every name that a kept statement has, and whose declaration is thus needed."""
        self._by_value: set[str] = set()
        self._wanted = set(goal.names)
        candidates = graph.calls_in(function.text.partition("{")[2])
        self._calls = {name for name in candidates if graph.leads_to(name, goal.names)}
        self._accessors = {n for n in candidates if not goal.names.isdisjoint(graph.mentioned(n))}

    def cut(self, body: Node) -> Slice:
        if not self._wanted.isdisjoint(names_in(self._function.text)):
            self._wanted |= {name for name, target in aliases(body) if target in self._wanted}
        self._by_value = declared_by_value(body)
        flow = _Flow(frozenset(), False, False)
        for statement in reversed(body.named_children):
            flow = (
                self._whole(statement, flow) if self._goal.is_coarse else self._any(statement, flow)
            )
        return Slice(self._kept, self._calls)

    def _any(self, node: Node, flow: _Flow) -> _Flow:
        match node.type:
            case "compound_statement" | "else_clause" | "case_statement":
                inner = [each for each in node.named_children if each != _field(node, "value")]
                before = flow
                for statement in reversed(inner):
                    before = self._any(statement, before)
                if node.type == "case_statement" or any(each.id in self._kept for each in inner):
                    self._kept.add(node.id)
                return (
                    before._replace(needed=before.needed | flow.needed)
                    if node.type == "case_statement"
                    else before
                )
            case "if_statement":
                return self._branch(node, flow)
            case loop if loop in _LOOPS:
                return self._loop(node, flow)
            case "return_statement" if self._keeps_result:
                return self._keep(node, flow)
            case "return_statement" if not self._matters(node, flow):
                if flow.in_function:
                    self._kept.add(node.id)
                return flow
            case "break_statement" | "continue_statement" if flow.in_loop:
                self._kept.add(node.id)
                return flow
            case "goto_statement" | "labeled_statement" | "try_statement" if flow.in_function:
                return self._keep(node, flow)
        return self._whole(node, flow)

    def _whole(self, node: Node, flow: _Flow) -> _Flow:
        is_result = self._keeps_result and "return" in names_in(text_of(node))
        if not (is_result or self._matters(node, flow)):
            return flow
        self._kept.update(each.id for each in statements_within(node))
        return self._keep(node, flow._replace(needed=flow.needed - _assigned_by(node)))

    def _branch(self, node: Node, flow: _Flow) -> _Flow:
        condition, *branches = node.named_children
        befores = [self._any(branch, flow) for branch in branches] + [flow] * (len(branches) < 2)
        if not (any(each.id in self._kept for each in branches) or self._matters(condition, flow)):
            return flow
        self._kept.add(node.id)
        needed = frozenset[str]().union(*(before.needed for before in befores))
        return self._keep(condition, flow._replace(needed=needed))

    def _loop(self, node: Node, flow: _Flow) -> _Flow:
        body, start = _field(node, "body"), _field(node, "initializer")
        heads = [each for each in node.named_children if each not in (body, start)]
        if body is None:
            return self._whole(node, flow)
        if node.type != "switch_statement":
            self._any(body, flow._replace(in_loop=False))
            if body.id not in self._kept and not any(self._matters(h, flow) for h in heads):
                return self._whole(start, flow) if start else flow
        elif not self._matters(node, flow) and names_in(text_of(node)).isdisjoint(_JUMPS_OUT):
            return flow
        self._kept.add(node.id)
        around = _Flow(flow.needed, True, True)
        for head in heads:
            around = self._keep(head, around)
        while (needed := around.needed | self._any(body, around).needed) != around.needed:
            around = around._replace(needed=needed)
        if start is None:
            return around
        return self._keep(start, around._replace(needed=around.needed - _assigned_by(start)))

    def _keep(self, node: Node, flow: _Flow) -> _Flow:
        names = names_in(text_of(node))
        self._kept.add(node.id)
        self._declared |= names
        return _Flow(flow.needed | (names - _written_first(node)), True, True)

    def _matters(self, node: Node, flow: _Flow) -> bool:
        text = text_of(node)
        names = names_in(text)
        if self._calls and self._calls & self._graph.calls_in(text):
            return True
        if node.type == "declaration" and any(v.name in self._declared for v in variables_in(node)):
            return True
        targets = self._wanted | {name for name in flow.needed if not name.startswith("m_")}
        if names.isdisjoint(targets) and names.isdisjoint(self._accessors):
            return False
        if node.has_error:
            return True
        changed = set(written(node, self._function.takes_reference))
        changed.update(n for n in _called_on_within(node) if n in self._wanted | self._by_value)
        through = (self._graph.handed_out_by(name) for name in changed & self._accessors)
        return not targets.isdisjoint(changed) or any(each & self._wanted for each in through)


def _field(node: Node, name: str) -> Node | None:
    return node.child_by_field_name(name)


def _called_on_within(node: Node) -> Iterable[str]:
    return filter(None, map(called_on, statements_within(node)))


def _assigned_by(node: Node) -> set[str]:
    """The variables whose earlier value a statement surely replaces."""
    if node.type == "declaration":
        return {variable.name for variable in variables_in(node)}
    if node.type == "expression_statement" and node.named_children:
        node = node.named_children[0]
    if node.type == "call_expression":
        return {name for name, _ in _OVERWRITTEN.findall(text_of(node))}
    left, sign = _field(node, "left"), _field(node, "operator")
    is_plain = node.type == "assignment_expression" and sign is not None and sign.type == "="
    return {text_of(left)} if is_plain and left is not None else set()


def _written_first(node: Node) -> set[str]:
    """The variables that a statement has, but whose earlier value it never reads."""
    text = text_of(node)

    def places(name: str) -> list[int]:
        return [found.start() for found in re.finditer(rf"\b{re.escape(name)}\b", text)]

    starts = ((f[1] or f[2], f.start(f.lastindex or 0)) for f in _OVERWRITTEN.finditer(text))
    first = {name for name, start in starts if places(name)[0] == start}
    return first | {name for name in _assigned_by(node) if len(places(name)) == 1}

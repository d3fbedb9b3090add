"""Which variables and members a piece of code may change, judged from its syntax alone."""

import re
from collections.abc import Callable, Iterator

from tree_sitter import Node

from parsers.cpp.macros import LITERAL
from parsers.cpp.syntax import text_of, variables_in

_NAME = re.compile(rf"{LITERAL}|([A-Za-z_]\w*+)")
_THROUGH = {
    "subscript_expression": "argument",
    "pointer_expression": "argument",
    "field_expression": "argument",
    "cast_expression": "value",
    "call_expression": "function",
}
TakesReference = Callable[[str, int], bool]
"""Whether a function, as a call names it, may change its nth argument."""


def names_in(text: str) -> set[str]:
    return set(_NAME.findall(text))


def written(node: Node, takes_reference: TakesReference) -> Iterator[str]:
    """A write through a call, as in `row(1).x = 2`, yields the function's name."""
    waiting = [node]
    while waiting:
        node = waiting.pop()
        waiting += node.named_children
        targets: list[Node | None] = []
        match node.type:
            case "assignment_expression":
                targets = [node.child_by_field_name("left")]
            case "update_expression":
                targets = [node.child_by_field_name("argument")]
            case "pointer_expression" if text_of(node).startswith("&"):
                targets = [node]
            case "call_expression":
                function, arguments = node.named_children[0], node.named_children[-1]
                targets = [
                    argument
                    for number, argument in enumerate(arguments.named_children)
                    if argument.type in ("identifier", "subscript_expression", "cast_expression")
                    and takes_reference(text_of(function), number)
                ]
        yield from filter(None, map(root_of, targets))


def called_on(statement: Node) -> str:
    """The variable whose method a statement calls for its effect, as in `list.push_back(1);`."""
    call = statement.named_children[0] if statement.named_children else statement
    if statement.type != "expression_statement" or call.type != "call_expression":
        return ""
    function = call.named_children[0]
    is_direct = function.type == "field_expression" and "(" not in text_of(function)
    return root_of(function) if is_direct else ""


def aliases(body: Node) -> Iterator[tuple[str, str]]:
    """The references and pointers in a function, each with the variable that it may change."""
    waiting = [body]
    while waiting:
        node = waiting.pop()
        if node.type == "declaration":
            for name, type_, value, _ in variables_in(node):
                if (type_.is_reference or type_.pointers) and not type_.is_const:
                    yield name, root_of(value)
        elif node.type.endswith(("_statement", "_clause")) and node.type != "expression_statement":
            waiting += node.named_children


def root_of(node: Node | None) -> str:
    """The variable in which an element or a member lies."""
    while node is not None and node.type != "identifier":
        inner = node.child_by_field_name(_THROUGH.get(node.type, "none"))
        if inner is not None and inner.type == "this":
            inner = node.child_by_field_name("field")
            return text_of(inner) if inner else ""
        node = node.named_children[0] if node.type == "parenthesized_expression" else inner
    return text_of(node) if node else ""


def statements_within(node: Node) -> Iterator[Node]:
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        if (
            node.type.endswith(("_statement", "else_clause"))
            and node.type != "expression_statement"
        ):
            waiting += node.named_children


def declared_by_value(body: Node) -> set[str]:
    declarations = (each for each in statements_within(body) if each.type == "declaration")
    variables = (variable for each in declarations for variable in variables_in(each))
    return {v.name for v in variables if not v.type.is_reference and not v.type.pointers}


def calls_for_effect(body: Node) -> bool:
    """Whether a statement calls a method of some object, and does not use its result."""
    inner = (
        each.named_children
        for each in statements_within(body)
        if each.type == "expression_statement"
    )
    calls = (nodes[0] for nodes in inner if nodes and nodes[0].type == "call_expression")
    return any(call.named_children[0].type == "field_expression" for call in calls)

"""From a statement's syntax to a closure that runs it, and says where to go on."""

import re
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial

from tree_sitter import Node

from modkit.interpreter.context import Context, refuse
from modkit.interpreter.declarations import declaration
from modkit.interpreter.expressions import expression
from modkit.interpreter.linker import read_enumerators
from modkit.interpreter.machine import FAULTS, MACHINE, RESULT, THIS, Expression, Frame, located
from modkit.interpreter.numbers import whole
from modkit.interpreter.striding import repeat
from modkit.interpreter.tracing import traced
from modkit.interpreter.values import Object
from modkit.interpreter.writes import names_in
from parsers.cpp.syntax import child, text_of

_REPETITION = re.compile(
    r"for\s*\(\s*int\s+(?P<counter>\w+)\s*=\s*0\s*;\s*(?P=counter)\s*<\s*(?P<times>\w+)\s*;"
    r"\s*(?:(?P=counter)\+\+|\+\+(?P=counter))\s*\)\s*\{?\s*\w+\((?P<arguments>[\w\s,]*)\);\s*\}?"
)
"""A loop that only calls one of its object's methods so many times."""


class Jump(Enum):
    """Why a statement did not reach its end."""

    BREAK = auto()
    CONTINUE = auto()
    RETURN = auto()


Runner = Callable[[Frame], Jump | None]


def block(nodes: Sequence[Node], context: Context) -> Runner:
    """It adds the variables that it declares to the context."""
    kept = (node for node in nodes if context.slice is None or node.id in context.slice.kept)
    statements = [(_statement(node, context), context.line_of(node)) for node in kept]
    file = context.scope.file

    def run(frame: Frame) -> Jump | None:
        for statement, line in statements:
            try:
                if jump := statement(frame):
                    return jump
            except FAULTS as error:
                raise located(error, file, line) from None
        return None

    return run


def _nested(node: Node | None, context: Context) -> Runner:
    """Translated when it is first reached, as most branches never are."""
    if node is None:
        return lambda _: None
    is_list = node.type in ("compound_statement", "else_clause")
    inner, translated = context.inner(), list[Runner]()

    def run(frame: Frame) -> Jump | None:
        if not translated:
            translated.append(block(node.named_children if is_list else [node], inner))
        return translated[0](frame)

    return run


def _statement(node: Node, context: Context) -> Runner:
    try:
        match node.type:
            case "compound_statement":
                return _nested(node, context)
            case "if_statement":
                return _branch(node, context)
            case "for_statement" | "while_statement" | "do_statement":
                return _loop(node, context)
            case "switch_statement":
                return _switch(node, context)
            case "break_statement":
                return lambda _: Jump.BREAK
            case "continue_statement":
                return lambda _: Jump.CONTINUE
            case "enum_specifier":
                read_enumerators(node, "", context.constants, lambda v: expression(v, context)({}))
                return lambda _: None
        return (
            traced(node, context, _simple) if context.variant.is_traced else _simple(node, context)
        )
    except FAULTS as error:
        return partial(_raise, error)


def _simple(node: Node, context: Context) -> Runner:
    inner = node.named_children[0] if node.named_children else None
    if node.has_error:
        refuse(node)
    if node.type == "declaration":
        return declaration(node, context)
    if node.type == "return_statement":
        return _return(inner, context)
    if node.type != "expression_statement":
        refuse(node)
    if inner is None:
        return lambda _: None
    effect = expression(inner, context, is_used=False)

    def run(frame: Frame) -> None:
        effect(frame)

    return run


def _return(node: Node | None, context: Context) -> Runner:
    is_wanted = context.slice is None or context.variant.keeps_result
    if node is None or not (is_wanted or (context.slice and node.id in context.slice.kept)):
        return lambda _: Jump.RETURN
    value, convert = expression(node, context, is_used=is_wanted), context.result.convert

    def run(frame: Frame) -> Jump:
        frame[RESULT] = convert(value(frame))
        return Jump.RETURN

    return run


def _condition(node: Node, context: Context) -> Expression:
    return refuse(node) if node.has_error else expression(node, context)


def _branch(node: Node, context: Context) -> Runner:
    test = _condition(child(node, "condition"), context)
    then, otherwise = (
        _nested(node.child_by_field_name(f), context) for f in ("consequence", "alternative")
    )
    return lambda frame: then(frame) if test(frame) else otherwise(frame)


def _loop(node: Node, outer: Context) -> Runner:
    context, (first, condition, update) = (
        outer.inner(),
        map(node.child_by_field_name, ("initializer", "condition", "update")),
    )
    if any(each.has_error for each in node.children if each != node.child_by_field_name("body")):
        refuse(node)
    start = first and (declaration if first.type == "declaration" else expression)(first, context)
    for name, local in context.locals.items():
        outer.locals.setdefault(name, local)  # The game's compiler lets these outlive the loop.
    test, step = (each and expression(each, context) for each in (condition, update))
    body, tests_first = _nested(child(node, "body"), context), node.type != "do_statement"

    repeats = _REPETITION.fullmatch(text_of(node))
    if (
        repeats
        and repeats["counter"] not in names_in(repeats["arguments"])
        and repeats["times"] in outer.locals
    ):
        times = outer.locals[repeats["times"]].key
    else:
        times = ""

    def run(frame: Frame) -> Jump | None:
        if times and type(frame[THIS]) is Object and type(frame[times]) is int:
            repeat(partial(body, frame), frame[times], frame[THIS], frame[MACHINE])
            return None
        count_step = frame[MACHINE].count_step
        if start:
            start(frame)
        goes_on = not (tests_first and test) or test(frame)
        while goes_on:
            count_step()
            if (jump := body(frame)) and jump is not Jump.CONTINUE:
                return jump if jump is Jump.RETURN else None
            if step:
                step(frame)
            goes_on = not test or test(frame)
        return None

    return run


def _switch(node: Node, outer: Context) -> Runner:
    context, subject = outer.inner(), _condition(child(node, "condition"), outer)
    labels, bodies = [], []
    for case in child(node, "body").named_children:
        if case.type != "case_statement":
            refuse(case)
        value = case.child_by_field_name("value")
        labels.append(value and expression(value, context))
        bodies.append(block([each for each in case.named_children if each != value], context))
    default = labels.index(None) if None in labels else len(labels)

    def run(frame: Frame) -> Jump | None:
        value = whole(subject(frame))
        first = next(
            (n for n, label in enumerate(labels) if label and label(frame) == value), default
        )
        for body in bodies[first:]:
            if jump := body(frame):
                return None if jump is Jump.BREAK else jump
        return None

    return run


def _raise(error: Exception, _frame: Frame) -> None:
    raise error.with_traceback(None)

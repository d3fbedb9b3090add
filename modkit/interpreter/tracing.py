"""Statements that note their operands and their result as they run."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from tree_sitter import Node

from modkit.interpreter.context import Context
from modkit.interpreter.expressions import expression
from modkit.interpreter.machine import FAULTS, MACHINE, RESULT, Expression, Frame
from modkit.interpreter.trace import Line, Statement, Trace, in_words, operands_of
from modkit.interpreter.values import copied
from modkit.interpreter.writes import called_on, names_in, written
from parsers.cpp.syntax import child, text_of, variables_in

T = TypeVar("T")
Runner = Callable[[Frame], T]


def traced(
    node: Node, context: Context, translate: Callable[[Node, Context], Runner[T]]
) -> Runner[T]:
    if not node.named_children or node.has_error:
        return translate(node, context)
    pieces, operands = _worded(node)
    run = translate(
        node, replace(context, operands={each.id: n for n, each in enumerate(operands)})
    )
    changes, target = _changed_by(node, context)
    is_local = {name: name in context.locals and not _is_outside(name, context) for name in changes}
    statement = Statement(
        context.scope.file,
        context.line_of(node),
        " ".join(text_of(node).split()),
        tuple(pieces),
        tuple(map(text_of, operands)),
        frozenset(changes),
        replaces=node.type == "declaration"
        or (
            _operator(node) == "=" and node.named_children[0].named_children[0].type == "identifier"
        ),
        uses=frozenset(names_in(" ".join(map(text_of, _sources(node))))),
        is_an_effect=node.type == "return_statement"
        or not all(is_local.values())
        or (not changes and context.slice is not None),
    )
    compares = not statement.replaces and node.type != "return_statement"

    def run_traced(frame: Frame) -> T:
        machine = frame[MACHINE]
        trace: Trace = machine.trace
        line, outer = Line(statement, len(machine.consulted)), (trace.running, trace.calls)
        line.before = in_words(_peek(target, frame)) if compares else None
        trace.running, trace.calls, trace.count = line, line.calls, trace.count + 1
        try:
            jump = run(frame)
        finally:
            trace.running, trace.calls = outer
        line.last, line.value = len(machine.consulted), copied(_peek(target, frame))
        trace.lines.append(line)
        return jump

    return run_traced


def traced_call(body: Runner[T]) -> Runner[T]:
    def run(frame: Frame) -> T:
        trace: Trace = frame[MACHINE].trace
        outer, trace.lines = (trace.lines, trace.calls, trace.running), []
        trace.calls.append(trace.lines)
        trace.calls, trace.running = [], None  # The calls in its conditions are left out.
        try:
            return body(frame)
        finally:
            trace.lines, trace.calls, trace.running = outer

    return run


def _operator(node: Node) -> str:
    inner = node.named_children[0]
    is_assignment = node.type == "expression_statement" and inner.type == "assignment_expression"
    return child(inner, "operator").type if is_assignment else ""


def _sources(node: Node) -> list[Node]:
    """The parts of a statement whose values it uses."""
    if node.type == "declaration":
        return [variable.value for variable in variables_in(node) if variable.value]
    inner = node.named_children[0]
    return [child(inner, "right")] if _operator(node) == "=" else [inner]


def _worded(node: Node) -> tuple[list[str | int], list[Node]]:
    """`x *= a;` is worded `x = x * a`, so that the step can show what `x` was."""
    pieces: list[str | int] = []
    operands: list[Node] = []

    def add(part: Node, found: list[Node]) -> None:
        text, done = text_of(part), 0
        for operand in found:
            pieces.extend((text[done : operand.start_byte - part.start_byte], len(operands)))
            operands.append(operand)
            done = operand.end_byte - part.start_byte
        pieces.append(text[done:])

    inner = node.named_children[0]
    if symbol := _operator(node):
        left, right = child(inner, "left"), child(inner, "right")
        is_bracketed = symbol not in ("=", "+=") and right.type in (
            "binary_expression",
            "conditional_expression",
        )
        pieces.append(f"{text_of(left)} = ")
        pieces.extend(() if symbol == "=" else (-1, f" {symbol[:-1]} ", "(" * is_bracketed))
        add(right, [*operands_of(right)])
        pieces.append(")" * is_bracketed)
    elif node.type == "declaration":
        for name, _, value, _ in variables_in(node):
            pieces.append(f"{name} = " if value else "")
            if value:
                add(value, [*operands_of(value)])
    else:
        is_call = node.type == "expression_statement" and inner.type == "call_expression"
        pieces.append("return " * (node.type == "return_statement"))
        add(inner, [*operands_of(child(inner, "arguments") if is_call else inner)])
    return pieces, operands


def _changed_by(node: Node, context: Context) -> tuple[set[str], Expression | None]:
    """The variables that a statement may change, and a way to read the one that it is about."""
    plain, inner = replace(context, operands={}), node.named_children[0]
    if node.type == "return_statement":
        return set(), lambda frame: frame.get(RESULT)
    if node.type == "declaration":
        names = [variable.name for variable in variables_in(node)]
        local = context.locals[names[-1]]
        return set(names), None if local.is_location else lambda frame: frame[local.key]

    def takes_reference(name: str, position: int) -> bool:
        return context.linker.takes_reference(name, position, context.scope)

    changes = {*written(node, takes_reference), called_on(node)} - {""}
    if _operator(node) or inner.type == "update_expression":
        target = inner.named_children[0]
        is_repeatable = "(" not in text_of(target) and "++" not in text_of(target)
        return changes, expression(target, plain) if is_repeatable else None
    local_target = context.locals.get(called_on(node))
    return changes, local_target and (lambda frame: frame[local_target.key])


def _is_outside(name: str, context: Context) -> bool:
    """A reference or a pointer, through which the caller sees the change."""
    local = context.locals[name]
    return local.is_location or local.type.is_pointer or name in context.references


def _peek(target: Expression | None, frame: Frame) -> Any:
    with suppress(*FAULTS):
        return target and target(frame)
    return None

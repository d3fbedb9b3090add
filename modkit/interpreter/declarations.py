"""Declarations of variables, and their first values."""

from dataclasses import replace
from typing import Any

from tree_sitter import Node

from modkit.interpreter.context import Context
from modkit.interpreter.expressions import arguments_of, expression, location, made
from modkit.interpreter.machine import MACHINE, Expression, Frame
from modkit.interpreter.numbers import Unknown, whole
from modkit.interpreter.values import Array, Value
from parsers.cpp.syntax import Variable, child, parse_expression, text_of, variables_in


def declaration(node: Node, context: Context) -> Expression:
    """It adds the variables to the context. A static one is set afresh, since data may be tried."""
    is_static = any(each.type == "storage_class_specifier" for each in node.named_children)
    starts = []
    for variable in variables_in(node):
        type_, written = context.type_of(variable.type), variable.type
        is_location = written.is_reference and not written.is_const and not type_.create
        value = initial_value(variable, context, is_static=is_static)
        starts.append((context.declare(variable.name, type_, is_location=is_location).key, value))

    def run(frame: Frame) -> None:
        for key, value in starts:
            frame[key] = value(frame)

    return run


def initial_value(variable: Variable, context: Context, *, is_static: bool) -> Expression:
    name, written, node, sizes = variable
    type_ = context.type_of(written)
    if node is None or node.type == "initializer_list":
        unset = (
            type_.convert(0)
            if (is_static or node) and not type_.create
            else Unknown(f"{name} is read before it is set")
        )
        fill = _filler(node, context) if node else lambda value, _: value
        length = expression(sizes[0], context) if node and sizes and sizes[0] else None

        def create(frame: Frame) -> Any:
            value = fill(context.linker.blank(type_, len(sizes), frame[MACHINE], unset), frame)
            if node and sizes:  # Past the end of a listed table, the game would read garbage.
                value.length = whole(length(frame)) if length else len(value.items)
            return value

        return create
    if node.type == "parameter_list":  # `A b(c());` looks like the declaration of a function.
        node = child(parse_expression(f"_{text_of(node)}"), "arguments")
        context = replace(context, operands={})
    if node.type == "argument_list":
        values = arguments_of(node, context).values
        return lambda frame: made(type_, [value(frame) for value in values], frame)
    if written.is_reference and not written.is_const and not type_.create:
        return location(node, context)
    value, convert = expression(node, context), type_.convert
    if written.is_reference or sizes:
        return lambda f: given if isinstance(given := value(f), Value) else convert(given)
    if type_.create:
        return lambda f: convert(v) if isinstance(v := value(f), Value) else made(type_, [v], f)
    return lambda frame: convert(value(frame))


def _filler(listed: Node, context: Context) -> Any:
    """For the braces that give an array its elements."""
    fills = [
        _filler(each, context) if each.type == "initializer_list" else None
        for each in listed.named_children
    ]
    values = [expression(each, context) for each in listed.named_children]

    def fill(array: Array, frame: Frame) -> Array:
        for index, (inner, value) in enumerate(zip(fills, values, strict=True)):
            array[index] = (
                inner(array[index], frame) if inner else array.element.convert(value(frame))
            )
        return array

    return fill

"""From an expression's syntax to a closure that works it out in a frame."""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from tree_sitter import Node

from modkit.interpreter import calls, types
from modkit.interpreter.context import Context, refuse
from modkit.interpreter.machine import FAULTS, MACHINE, THIS, Expression, Frame
from modkit.interpreter.numbers import EvaluationError, Unknown, read_literal, whole
from modkit.interpreter.operators import binary, call_operator, operate, overloads
from modkit.interpreter.trace import in_words
from modkit.interpreter.values import ANY, Array, Location, Object, Pointer, Text, Type, Value
from parsers.cpp.outline import Sort
from parsers.cpp.syntax import TypeName, child, parse_expression, text_of, type_name

Locator = Callable[[Frame], Location]
_CASTS = ("static_cast", "reinterpret_cast", "const_cast", "dynamic_cast")
_WORDS = {"true": True, "false": False, "null": 0, "nullptr": 0}
_ESCAPES = {"n": "\n", "t": "\t", "0": ""}
_AN_OBJECT = Type("object", lambda value: value, lambda *_: None)
_NO_SIZE = Unknown("Modkit does not know the sizes of types")


def expression(node: Node, context: Context, *, is_used: bool = True) -> Expression:
    """What cannot be translated is an error only if it comes to be run."""
    try:
        run = (
            _call(node, context, is_used)
            if node.type == "call_expression"
            else _plain(node, context)
        )
    except FAULTS as error:
        return partial(_raise, error)
    return _watched(run, context.operands[node.id]) if node.id in context.operands else run


def location(node: Node, context: Context) -> Locator:
    """Where a value is. One that is nowhere gets a place of its own."""
    linker = context.linker
    match node.type:
        case "parenthesized_expression":
            return location(node.named_children[0], context)
        case "cast_expression" if type_name(child(node, "type")).is_reference:
            return location(child(node, "value"), context)
        case "identifier" | "qualified_identifier" if named := _named_location(
            text_of(node), context
        ):
            return named
        case "field_expression":
            holder, name = _receiver(node, context), text_of(child(node, "field"))
            return lambda f: Location(it := holder(f), name, linker.member_type(it.cls, name))
        case "subscript_expression":
            array, index = _subscript(node, context)
            return lambda frame: _element(array(frame), index(frame), frame, context)
        case "pointer_expression" if text_of(node).startswith("*"):
            pointer = expression(child(node, "argument"), context)
            return lambda frame: _pointed_at(pointer(frame))
    value = expression(node, context)
    return lambda frame: _held(value(frame))


def arguments_of(node: Node, context: Context, is_used: bool = True) -> calls.Arguments:
    nodes = node.named_children
    locate = cache(lambda position: location(nodes[position], context))
    return calls.Arguments([expression(each, context) for each in nodes], locate, is_used)


def made(type_: Type, values: list[Any], frame: Frame) -> Any:
    """A new value, from a constructor's arguments."""
    if type_.create:
        return type_.create(frame[MACHINE], *values)
    return type_.convert(values[0] if values else 0)


def _plain(node: Node, context: Context) -> Expression:
    match node.type:
        case "number_literal":
            return _constant(read_literal(text_of(node)))
        case "true" | "false" | "null" | "nullptr":
            return _constant(_WORDS[node.type])
        case "string_literal" | "concatenated_string":
            return _constant(Text(_string(node)))
        case "char_literal":
            return _constant(ord(_string(node) or "\0"))
        case "sizeof_expression":
            return _constant(_NO_SIZE)
        case "delete_expression":
            return _constant(0)
        case "this":
            return lambda frame: frame[THIS]
        case "identifier" | "qualified_identifier":
            return _name(re.sub(r"\s", "", text_of(node)), context)
        case "parenthesized_expression" | "condition_clause":
            return expression(node.named_children[0], context)
        case "comma_expression":
            first, second = (expression(each, context) for each in node.named_children)
            return lambda frame: (first(frame), second(frame))[1]
        case "conditional_expression":
            test, one, other = (expression(each, context) for each in node.named_children)
            return lambda frame: one(frame) if test(frame) else other(frame)
        case "binary_expression":
            left, right = (expression(each, context) for each in node.named_children)
            return binary(child(node, "operator").type, left, right, context.linker)
        case "unary_expression":
            return _unary(
                child(node, "operator").type, expression(child(node, "argument"), context), context
            )
        case "cast_expression":
            return _cast(type_name(child(node, "type")), child(node, "value"), context)
        case "field_expression":
            holder, name = _receiver(node, context), text_of(child(node, "field"))
            return lambda frame: holder(frame)[name]
        case "subscript_expression":
            array, index = _subscript(node, context)
            return lambda frame: _element(array(frame), index(frame), frame, context).load()
        case "pointer_expression" if text_of(node).startswith("*"):
            pointer = expression(child(node, "argument"), context)
            return lambda frame: _pointee(pointer(frame))
        case "pointer_expression":
            locate = location(child(node, "argument"), context)
            return lambda frame: _address(locate(frame))
        case "assignment_expression":
            right = expression(child(node, "right"), context)
            return _assignment(
                child(node, "left"), child(node, "operator").type[:-1], right, context
            )
        case "update_expression":
            return _update(node, context)
        case "new_expression":
            return _new(node, context)
    return refuse(node)


def _name(name: str, context: Context) -> Expression:
    linker, scope = context.linker, context.scope
    if local := context.locals.get(name):
        key = local.key
        return (lambda frame: frame[key].load()) if local.is_location else lambda frame: frame[key]
    if name in context.constants:
        return _constant(context.constants[name])
    if native := linker.library.names.get(name):
        return lambda frame: native(frame[MACHINE])
    if name in linker.program.headers.constants:
        return _constant(linker.constant_in(linker.program.headers.constants[name], scope))
    if _is_member(name, context):
        return lambda frame: frame[THIS][name]
    found = linker.program.find(name, scope)
    if found and found.sort is Sort.ENUMERATOR:
        return _constant(linker.enumerator(found))
    if found and found.sort is Sort.VARIABLE:
        return lambda frame: linker.global_value(found, frame[MACHINE])
    if fallback := linker.library.fallbacks.get(name) or linker.library.undeclared(name):
        return lambda frame: fallback(frame[MACHINE])
    raise EvaluationError(f"the source does not declare {name}")


def _is_member(name: str, context: Context) -> bool:
    program, owner = context.linker.program, context.scope.owner
    if not (found := program.member(owner, name) if owner else None):
        return bool(owner) and name.startswith("m_") and not program.members(owner)
    is_static = re.search(r"\bstatic\b", found.first.text) or not program.members(owner)
    return found.sort is Sort.VARIABLE and not is_static


def _named_location(name: str, context: Context) -> Locator | None:
    linker = context.linker
    if local := context.locals.get(name):
        key, type_, is_location = local
        return (lambda f: f[key]) if is_location else lambda frame: Location(frame, key, type_)
    if _is_member(name, context):
        member = linker.member_type(context.scope.owner, name)
        return lambda frame: Location(frame[THIS], name, member)
    found = linker.program.find(name, context.scope)
    if not found or found.sort is not Sort.VARIABLE or name in linker.library.names:
        return None
    variable = linker.variable(found.name, found.first, found.scope)
    own = ANY if variable.sizes else linker.type_of(variable.type, found.scope)

    def locate(frame: Frame) -> Location:
        linker.global_value(found, frame[MACHINE])
        return Location(frame[MACHINE].variables, found.name, own)

    return locate


def _call(node: Node, context: Context, is_used: bool) -> Expression:
    function, listed = child(node, "function"), child(node, "arguments")
    is_method = function.type == "field_expression"
    written = " ".join(text_of(child(function, "field") if is_method else function).split())
    name, template_arguments, nested = types.split_template(re.sub(r" ?:: ?", "::", written))
    if context.linker.silent.fullmatch(name.rpartition("::")[2]):
        return calls.skipped_call(name)
    if name in _CASTS:
        cast_to = child(function, "arguments").named_children[0]
        return _cast(type_name(cast_to), listed.named_children[0], context)
    arguments = arguments_of(listed, context, is_used)
    if (position := context.linker.library.out_parameters.get(name)) is not None:
        locate = arguments.locate(position)
        arguments.values[position] = lambda frame: Pointer(locate(frame))
    if is_method:
        return calls.method_call(
            _receiver(function, context), name.rpartition("::")[2], arguments, context
        )
    if function.type == "parenthesized_expression":
        refuse(node)
    if not nested and name not in context.linker.library.functions and context.is_type(name):
        type_, values = context.type_of(TypeName(written)), arguments.values
        return lambda frame: made(type_, [value(frame) for value in values], frame)
    holder, _, static = written.rpartition("::") if nested else name.rpartition("::")
    is_declared = (
        context.linker.program.members(holder) and holder not in context.linker.library.types
    )
    if holder and context.is_type(holder) and not is_declared:
        # One of the library's classes, whose static methods are called on a blank object.
        library_type = context.type_of(TypeName(holder.strip()))
        return calls.method_call(
            lambda f: made(library_type, [], f), static.strip(), arguments, context
        )
    # A template's values are passed as the first arguments, and its types are left to the values.
    constants = [text for text in template_arguments if not context.is_type(text)]
    values = [
        *(expression(parse_expression(text), context) for text in constants),
        *arguments.values,
    ]
    shifted = calls.Arguments(values, lambda n: arguments.locate(n - len(constants)), is_used)
    return calls.plain_call(name, shifted, context)


def _receiver(field: Node, context: Context) -> Expression:
    holder = expression(child(field, "argument"), context)
    if child(field, "operator").type == ".":
        return holder
    return lambda frame: _pointee(holder(frame))


def _subscript(node: Node, context: Context) -> tuple[Expression, Expression]:
    index = child(node, "indices").named_children[0]
    return expression(child(node, "argument"), context), expression(index, context)


def _element(array: Any, index: Any, frame: Frame, context: Context) -> Location:
    if isinstance(array, Pointer):
        return array.at(whole(index))
    if isinstance(array, Object):
        return _held(call_operator(array, "[]", [index], frame[MACHINE], context.linker))
    if not isinstance(array, Value):
        _pointee(array)  # Says what it is instead.
    return Location(array, whole(index), array.element)


def _pointee(pointer: Any) -> Any:
    if isinstance(pointer, Value):
        return pointer.pointee()
    raise EvaluationError(
        pointer.cause if isinstance(pointer, Unknown) else "it follows a null pointer"
    )


def _pointed_at(pointer: Any) -> Location:
    if isinstance(pointer, Pointer):
        return pointer.location
    return (
        Location(pointer, 0, pointer.element)
        if isinstance(pointer, Array)
        else _held(_pointee(pointer))
    )


def _held(value: Any) -> Location:
    """A call's result may be a reference. An object is then changed in place, a number never."""
    return (
        Location([value], 0, _AN_OBJECT) if isinstance(value, Value) else Location((value,), 0, ANY)
    )


def _address(at: Location) -> Any:
    is_object = at.type.create and isinstance(value := at.load(), Object)
    return value if is_object else Pointer(at)


def _unary(symbol: str, operand: Expression, context: Context) -> Expression:
    if symbol in ("!", "not"):
        return lambda frame: not operand(frame)
    if symbol == "~":
        return binary("^", _constant(-1), operand, context.linker)
    return binary(symbol, _constant(0), operand, context.linker)


def _cast(written: TypeName, node: Node, context: Context) -> Expression:
    value = expression(node, context)
    if written.is_reference or written.pointers or written.base == "void":
        return value
    convert = context.type_of(written).convert
    return lambda frame: convert(value(frame))


def _assignment(target: Node, symbol: str, right: Expression, context: Context) -> Expression:
    local = context.locals.get(text_of(target))
    if local and not local.is_location and not local.type.create:
        key, convert = local.key, local.type.convert
        value = binary(symbol, lambda frame: frame[key], right, context.linker) if symbol else right

        def assign_local(frame: Frame) -> Any:
            frame[key] = result = convert(value(frame))
            return result

        return assign_local
    locate, linker = location(target, context), context.linker

    def assign(frame: Frame) -> Any:
        value, at = right(frame), locate(frame)
        if symbol and overloads(at.load(), f"{symbol}=", linker):
            return call_operator(at.load(), f"{symbol}=", [value], frame[MACHINE], linker)
        at.store(operate(symbol, at.load(), value, frame[MACHINE], linker) if symbol else value)
        return at.load()

    return assign


def _update(node: Node, context: Context) -> Expression:
    target, symbol = child(node, "argument"), child(node, "operator").type[0]
    before, step = expression(target, context), _assignment(target, symbol, _constant(1), context)
    if node.children[0] != target:
        return step
    return lambda frame: (before(frame), step(frame))[0]


def _new(node: Node, context: Context) -> Expression:
    base = type_name(node).base
    type_ = context.type_of(TypeName(base, pointers=int(base == "void")))
    if sized := node.child_by_field_name("declarator"):
        length, unset = (
            expression(child(sized, "length"), context),
            Unknown("an element of a new array is read before it is set"),
        )

        def new_array(frame: Frame) -> Array:
            blank = context.linker.blank(type_, 0, frame[MACHINE], unset)
            return Array(type_, whole(length(frame)), blank)

        return new_array
    listed = node.child_by_field_name("arguments")
    values = arguments_of(listed, context).values if listed else ()
    return lambda frame: _address(
        Location([made(type_, [v(frame) for v in values], frame)], 0, type_)
    )


def _string(node: Node) -> str:
    pieces = re.findall(r""""((?:[^"\\]|\\.)*)"|'(.+)'""", text_of(node))
    text = "".join(string or character for string, character in pieces)
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), text)


def _watched(run: Expression, number: int) -> Expression:
    def watch(frame: Frame) -> Any:
        value, line = run(frame), frame[MACHINE].trace.running
        if line and (words := in_words(value)):
            line.operands[number] = words
        return value

    return watch


def _constant(value: Any) -> Expression:
    return lambda _: value


def _raise(error: Exception, _frame: Frame) -> Any:
    raise error.with_traceback(None)

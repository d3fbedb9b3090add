"""Calls of functions and of methods, be they the source's or the library's."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from modkit.interpreter.context import Context
from modkit.interpreter.functions import TRACED, WHOLE, Function, Variant
from modkit.interpreter.library import Native
from modkit.interpreter.machine import MACHINE, THIS, Expression, Frame
from modkit.interpreter.numbers import EvaluationError, Unknown
from modkit.interpreter.trace import MOST_LINES
from modkit.interpreter.values import Location, Object
from parsers.cpp.outline import Sort
from parsers.cpp.program import Scope


class Arguments(NamedTuple):
    """Those of one call."""

    values: list[Expression]
    locate: Callable[[int], Callable[[Frame], Location]]
    """Where the nth is, for a function that takes it by reference."""
    is_result_used: bool


def method_call(
    receiver: Expression, name: str, arguments: Arguments, context: Context
) -> Expression:
    """The object's own class decides, as for a virtual method."""
    values, invoke = arguments.values, _invoker(name, arguments, context)
    linker, chosen = context.linker, dict[Any, Function]()

    def call(frame: Frame) -> Any:
        this = receiver(frame)
        given = [value(frame) for value in values] if values else []
        try:
            native = this.native(name)
        except AttributeError:
            raise EvaluationError(f"{name} is called on a null pointer") from None
        if native:
            return native(*given)
        if not isinstance(this, Object):
            raise EvaluationError(f"Modkit does not know what {name} does here")
        key = (this.cls, *map(type, given)) if given else this.cls
        if (function := chosen.get(key)) is None:
            function = chosen[key] = linker.choose(f"{this.cls}::{name}", Scope(), given)
        return invoke(function, frame, this, given)

    return call


def plain_call(name: str, arguments: Arguments, context: Context) -> Expression:
    """One without an object: of the same object's method, or of a free or static function."""
    linker, scope, values = context.linker, context.scope, arguments.values
    found, bare = linker.program.find(name, scope), name.removeprefix("::")
    is_method = bool(
        found and found.scope.owner in linker.program.ancestry(scope.owner) and scope.owner
    )
    if not is_method and (native := linker.library.functions.get(bare)):
        return native_call(native, values)
    if not found and (native := linker.library.fallbacks.get(bare)):
        return native_call(native, values)
    invoke, chosen = _invoker(name, arguments, context), dict[Any, Function]()

    def call(frame: Frame) -> Any:
        given = [value(frame) for value in values]
        key = tuple([each.cls if isinstance(each, Object) else type(each) for each in given])
        if (function := chosen.get(key)) is None:
            if not linker.functions(name, scope) and (ours := linker.library.fallbacks.get(bare)):
                return ours(frame[MACHINE], *given)
            function = chosen[key] = linker.choose(name, scope, given)
        return invoke(function, frame, frame[THIS] if is_method else None, given)

    if "::" in name or not scope.owner or (found and not is_method):
        return call
    on_this = method_call(lambda frame: frame[THIS], name, arguments, context)
    if found and found.sort in (Sort.FUNCTION, Sort.PROTOTYPE):
        return lambda frame: call(frame) if frame[THIS] is None else on_this(frame)
    # Without the class's header, only the object can tell whether this is its method.
    return lambda f: on_this(f) if f[THIS] is not None and f[THIS].native(name) else call(f)


def native_call(native: Native, values: Sequence[Expression]) -> Expression:
    return lambda frame: native(frame[MACHINE], *[value(frame) for value in values])


def skipped_call(name: str) -> Expression:
    unknown = Unknown(f"the result of {name} is not known")
    return lambda _: unknown


def _invoker(
    name: str, arguments: Arguments, context: Context
) -> Callable[[Function, Frame, Any, list[Any]], Any]:
    is_sliced = context.slice is not None and name in context.slice.calls
    plain = Variant(context.variant.goal, arguments.is_result_used) if is_sliced else WHOLE
    traced = plain._replace(is_traced=True) if is_sliced else TRACED

    may_trace = context.variant.is_traced

    def invoke(function: Function, frame: Frame, this: Any, given: list[Any]) -> Any:
        for position in function.locations:
            if position < len(given):
                given[position] = arguments.locate(position)(frame)
        machine = frame[MACHINE]
        is_traced = may_trace and machine.trace and machine.trace.count < MOST_LINES
        variant = traced if is_traced else plain
        if function.is_a_long_getter and not is_sliced:
            return machine.const_call(
                function, this, partial(function.invoke, machine, this, (), variant)
            )
        return function.invoke(machine, this, given, variant)

    return invoke

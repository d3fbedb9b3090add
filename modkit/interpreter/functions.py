"""A function of the source, and the choice among overloads."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from modkit.base.memo import memoized
from modkit.interpreter.fixed_point import Fixed
from modkit.interpreter.machine import DEEPEST, MACHINE, RESULT, THIS, Expression, Frame, Machine
from modkit.interpreter.numbers import Enumerator, EvaluationError, Unknown, Unsigned, Wide
from modkit.interpreter.slicing import Goal
from modkit.interpreter.values import ANY, Array, Location, Object, Pointer, Text, Type, Value
from modkit.interpreter.writes import calls_for_effect, declared_by_value, written
from parsers.cpp.outline import Declaration
from parsers.cpp.program import Scope
from parsers.cpp.syntax import Signature, Variable

_UNFIT = 1000


class Variant(NamedTuple):
    """A way to run a function."""

    goal: Goal | None = None
    """Run only its slice for this."""
    keeps_result: bool = True
    is_traced: bool = False


WHOLE, TRACED = Variant(), Variant(is_traced=True)


class Parameter(NamedTuple):
    """One of a function's."""

    name: str
    type: Type
    is_location: bool
    """It is a reference to a number or a pointer, which the function may change."""
    bind: Callable[[Any], Any]
    default: Variable | None


class Translator(Protocol):
    """What turns a function's parts into closures."""

    def signature_of(self, function: "Function", declaration: Declaration) -> Signature: ...

    def prototypes_of(self, function: "Function") -> Sequence[Signature]: ...

    def type_of(self, variable: Variable, function: "Function") -> Type: ...

    def body_of(self, function: "Function", variant: Variant) -> Callable[[Frame], Any]: ...

    def default_of(self, function: "Function", parameter: Variable) -> Expression: ...

    def takes_reference(self, name: str, position: int, scope: Scope) -> bool: ...


class Function:
    """One overload. It is parsed when it is first looked at, and translated when first run."""

    def __init__(self, name: str, declaration: Declaration, translator: Translator) -> None:
        self.name, self.declaration, self.text = name, declaration, declaration.text
        self.scope = Scope(name.rpartition("::")[0], declaration.file)
        self._translator = translator
        self._bodies: dict[Variant, Callable[[Frame], Any]] = {}
        self._defaults: dict[str, Expression] = {}

    @cached_property
    def signature(self) -> Signature:
        return self._translator.signature_of(self, self.declaration)

    @cached_property
    def parameters(self) -> list[Parameter]:
        """The defaults are as a rule in the header."""
        own = self.signature.parameters
        shape = [(each.type.base, each.type.pointers) for each in own]
        twins = [own] + [
            prototype.parameters
            for prototype in self._translator.prototypes_of(self)
            if [(each.type.base, each.type.pointers) for each in prototype.parameters] == shape
        ]
        return [
            self._parameter(alike[0], next((each for each in alike if each.value), None))
            for alike in zip(*twins, strict=True)
        ]

    @cached_property
    def required(self) -> int:
        return sum(parameter.default is None for parameter in self.parameters)

    @cached_property
    def is_a_long_getter(self) -> bool:
        """It is const and takes nothing, but does more than return."""
        return self.signature.is_const and not self.parameters and self.text.count(";") > 2

    @cached_property
    def locations(self) -> list[int]:
        """The positions of the arguments that are passed by their location."""
        return [n for n, parameter in enumerate(self.parameters) if parameter.is_location]

    def takes_reference(self, function: str, position: int) -> bool:
        return self._translator.takes_reference(function, position, self.scope)

    def invoke(self, machine: Machine, this: Any, values: Sequence[Any], variant: Variant) -> Any:
        frame: Frame = {MACHINE: machine, THIS: this}
        if parameters := self.parameters:
            for parameter, value in zip(parameters, values, strict=False):
                frame[parameter.name] = parameter.bind(value)
            for parameter in parameters[len(values) :]:
                frame[parameter.name] = parameter.bind(self._default(parameter)(frame))
        if (body := self._bodies.get(variant)) is None:
            body = self._bodies[variant] = self._translator.body_of(self, variant)
        if machine.striding is not None and not self._keeps_to(this is machine.striding):
            raise EvaluationError("it may change something else")
        machine.steps_left -= 1
        if machine.depth >= DEEPEST or machine.steps_left < 0:
            machine.count_step()
            raise EvaluationError(f"its calls nest more than {DEEPEST} deep")
        machine.depth += 1
        try:
            body(frame)
        finally:
            machine.depth -= 1
        return frame.get(RESULT, _NO_RESULT)

    @memoized
    def _keeps_to(self, may_change_this: bool) -> bool:
        """Whether it changes nothing but its own variables, and perhaps its object's members."""
        body, by_value = self.signature.body, set[str]()
        assert body is not None
        by_value.update(
            p.name
            for p in self.signature.parameters
            if not (p.type.is_reference or p.type.pointers)
        )
        changed = set(written(body, self.takes_reference)) - by_value - declared_by_value(body)
        is_allowed = all(may_change_this and name.startswith("m_") for name in changed)
        return is_allowed and not calls_for_effect(body)

    def _parameter(self, variable: Variable, default: Variable | None) -> Parameter:
        if variable.sizes:
            variable = variable._replace(type=variable.type._replace(pointers=1))
        type_, written = self._translator.type_of(variable, self), variable.type
        is_location = written.is_reference and not written.is_const and not type_.create
        bind = type_.convert
        if is_location:
            bind = lambda v: v if isinstance(v, Location) else Location([v], 0, type_)  # noqa: E731
        elif written.is_reference and type_.create:
            bind = lambda v: v if isinstance(v, Value) else type_.convert(v)  # noqa: E731
        return Parameter(variable.name, type_, is_location, bind, default)

    def _default(self, parameter: Parameter) -> Expression:
        if parameter.default is None:
            unknown = Unknown(f"nothing tells what {self.name} is given as {parameter.name}")
            return lambda _: unknown
        if parameter.name not in self._defaults:
            self._defaults[parameter.name] = self._translator.default_of(self, parameter.default)
        return self._defaults[parameter.name]


_NO_RESULT = Unknown("a function's result is used, but it returned none")


def best_overload(
    overloads: Sequence[Function], values: Sequence[Any], ancestry: Callable[[str], Sequence[str]]
) -> Function | None:
    """Of twins, the const one: the other as a rule only passes the call on to it."""
    possible = [f for f in overloads if f.required <= len(values) <= len(f.parameters)]
    return possible[0] if len(possible) == 1 else nearest_overload(possible, values, ancestry)


def nearest_overload(
    overloads: Sequence[Function], values: Sequence[Any], ancestry: Callable[[str], Sequence[str]]
) -> Function | None:
    """The one whose first parameters suit the values best, however many it has."""

    def misfit(function: Function) -> tuple[int, int, bool]:
        pairs = zip(function.parameters, values, strict=False)
        unmatched = max(0, function.required - len(values), len(values) - len(function.parameters))
        return (
            sum(_misfit(p.type, v, ancestry) for p, v in pairs),
            unmatched,
            not function.signature.is_const,
        )

    suitable = [function for function in overloads if misfit(function)[0] < _UNFIT]
    return min(suitable, key=lambda function: (misfit(function)[1], misfit(function)), default=None)


def _misfit(wanted: Type, value: Any, ancestry: Callable[[str], Sequence[str]]) -> int:
    """0 for the very type, and more for each conversion that C++ likes less."""
    name, is_enum = wanted.name, wanted.name.startswith("enum ")
    is_number = not (wanted.is_pointer or wanted.create)
    if wanted is ANY or isinstance(value, Unknown):
        return 1
    match value:
        case Object():
            return 0 if name.rstrip("*") in ancestry(value.cls) else _UNFIT
        case Text():
            return 0 if name in ("string", "char*") else _UNFIT
        case Pointer() | Array():
            pointee = value.location.type if isinstance(value, Pointer) else value.element
            return _UNFIT if is_number else 0 if name == f"{pointee.name}*" else 5
        case Value():
            return (
                _UNFIT if is_number else 0 if isinstance(value, Fixed) == (name == "fixed") else 5
            )
        case Enumerator() if is_enum:
            return 0 if name == f"enum {value.enum}" else _UNFIT
    if not is_number or is_enum:  # An int may be a null pointer, or an enum that has lost its type.
        return (
            20 if value == 0 and wanted.is_pointer else 50 if is_enum or name == "fixed" else _UNFIT
        )
    own = {bool: "bool", int: "int", float: "double", Unsigned: "unsigned"}.get(type(value))
    is_promotion = name == ("float" if isinstance(value, float) else "int")
    return (
        0
        if name == own or (isinstance(value, Wide) and "long" in name)
        else 2
        if is_promotion
        else 3
    )

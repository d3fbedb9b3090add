"""A program made ready to run. It holds all that is translated, and no state of any run."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from tree_sitter import Node

from modkit.base.memo import memoized
from modkit.interpreter.context import Context, refuse
from modkit.interpreter.declarations import initial_value
from modkit.interpreter.expressions import arguments_of, expression, made
from modkit.interpreter.functions import Function, Variant
from modkit.interpreter.library import Library
from modkit.interpreter.linker import Linker
from modkit.interpreter.machine import FAULTS, MACHINE, THIS, Expression, Frame, Machine, located
from modkit.interpreter.numbers import EvaluationError
from modkit.interpreter.slicing import Goal, Slice, Slicer
from modkit.interpreter.statements import block
from modkit.interpreter.tracing import traced_call
from modkit.interpreter.values import Type, Value
from parsers.cpp.outline import Declaration, Sort
from parsers.cpp.program import Program, Scope
from parsers.cpp.syntax import Signature, Variable, parse_expression, signature_of, text_of

_STATEMENTS = ("statement", "clause", "declaration", "ERROR")


class Runtime:
    """Translates a program's functions as they are needed."""

    def __init__(self, program: Program, library: Library) -> None:
        self.program = program
        self.linker = Linker(program, library, self)
        self.sought: set[tuple[str, Goal | None]] = set()
        """The name of each function that has run, whole or for a goal."""

    def signature_of(self, function: Function, declaration: Declaration) -> Signature:
        owner, head = function.scope.owner.rpartition("::")[2], declaration.text.partition("(")[0]
        is_qualified = re.search(rf"\b{owner}\s*::\s*(?:operator\b.*|~?\w+\s*)$", head, re.S)
        in_class = bool(owner) and not is_qualified
        try:
            return signature_of(self.linker.parse(declaration, function.scope, in_class=in_class))
        except FAULTS as error:
            raise located(error, declaration.file, declaration.line) from None

    def prototypes_of(self, function: Function) -> Sequence[Signature]:
        """Those that have defaults."""
        found = self.program.find(function.name, Scope(file=function.scope.file))
        declared = (
            (each for each in found.declarations if each.sort is Sort.PROTOTYPE) if found else ()
        )
        return [self.signature_of(function, each) for each in declared if "=" in each.text]

    def type_of(self, variable: Variable, function: Function) -> Type:
        return self._context(function).type_of(variable.type)

    def default_of(self, function: Function, parameter: Variable) -> Expression:
        assert parameter.value is not None
        return expression(parameter.value, self._context(function))

    def takes_reference(self, name: str, position: int, scope: Scope) -> bool:
        return self.linker.takes_reference(name, position, scope)

    def evaluate(self, node: Node, scope: Scope, machine: Machine) -> Any:
        return expression(node, Context(self.linker, scope))({MACHINE: machine, THIS: None})

    def initial_value(self, variable: Variable, scope: Scope, machine: Machine) -> Any:
        value = initial_value(variable, Context(self.linker, scope), is_static=True)
        return value({MACHINE: machine, THIS: None})

    def evaluate_name(self, name: str, machine: Machine) -> Any:
        """A constant or a global."""
        return _named(self, name)({MACHINE: machine, THIS: None})

    def new(self, cls: str, machine: Machine, *arguments: Any) -> Any:
        return made(self.linker.type_named(cls, Scope()), [*arguments], {MACHINE: machine})

    def slice_of(self, function: Function, goal: Goal, keeps_result: bool = False) -> Slice:
        """It is empty for a method of another class, which has other members."""
        body, owner = function.signature.body, function.scope.owner
        is_related = owner in self.program.ancestry(goal.cls)
        if body is None or (not is_related and not keeps_result):
            return Slice(set(), set())
        graph = self.linker.call_graph(goal.cls, goal.opaque)
        return Slicer(
            function, goal if is_related else goal._replace(names=frozenset()), graph, keeps_result
        ).cut(body)

    def body_of(self, function: Function, variant: Variant) -> Callable[[Frame], Any]:
        signature, declaration = function.signature, function.declaration
        self.sought.add((function.name, variant.goal))
        # A getter's one line would only repeat what its caller's step shows.
        variant = variant._replace(is_traced=variant.is_traced and not _is_getter(function))
        line = declaration.line
        try:
            if signature.body is None:
                raise EvaluationError(f"{function.name} cannot be read")
            if variant.goal is None and signature.body.has_error:
                line += (fault := _first_fault(signature.body)).start_point[0]
                refuse(fault)
            part = variant.goal and self.slice_of(function, variant.goal, variant.keeps_result)
            context = self._body_context(function, variant, part)
            steps = [
                *self._initialisers(function, context),
                block(signature.body.named_children, context),
            ]
        except FAULTS as error:
            raise located(error, declaration.file, line) from None
        body = steps[0] if len(steps) == 1 else lambda frame: [step(frame) for step in steps]
        return traced_call(body) if variant.is_traced else body

    def _context(self, function: Function) -> Context:
        line, signature = function.declaration.line, function.signature
        return Context(self.linker, function.scope, line, type_parameters=signature.type_parameters)

    def _body_context(self, function: Function, variant: Variant, part: Slice | None) -> Context:
        context, signature = self._context(function), function.signature
        result = context.type_of(signature.result)
        if signature.result.is_reference:
            convert = result.convert
            result = replace(result, convert=lambda v: v if isinstance(v, Value) else convert(v))
        changeable = (
            p for p in signature.parameters if p.type.is_reference and not p.type.is_const
        )
        references = frozenset(parameter.name for parameter in changeable)
        context = replace(
            context, result=result, references=references, variant=variant, slice=part
        )
        for parameter in function.parameters:
            context.declare(parameter.name, parameter.type, is_location=parameter.is_location)
        return context

    def _initialisers(self, function: Function, context: Context) -> list[Expression]:
        """A constructor's: that of its base, and then those of its members."""
        cls, _, name = function.name.rpartition("::")
        if cls.rpartition("::")[2] != name:
            return []
        listed = {
            text_of(each.named_children[0]): each.named_children[-1]
            for each in function.signature.initialisers
        }
        goal, steps = context.variant.goal, []
        for base in self.program.ancestry(cls)[1:2]:
            given = listed.pop(base.rpartition("::")[2], None)
            steps.append(self._base_constructor(base, given, context))
        for member, arguments in listed.items():
            if goal is None or member in goal.names:
                steps.append(self._member_initialiser(cls, member, arguments, context))
        return steps

    def _base_constructor(self, base: str, given: Node | None, context: Context) -> Expression:
        values = arguments_of(given, context).values if given else ()
        variant = context.variant._replace(is_traced=False)
        return lambda f: self.linker.construct(
            base, f[MACHINE], f[THIS], [v(f) for v in values], variant
        )

    def _member_initialiser(self, cls: str, name: str, given: Node, context: Context) -> Expression:
        values, type_ = arguments_of(given, context).values, self.linker.member_type(cls, name)
        found = self.program.member(cls, name)
        is_reference = found and "&" in found.first.text

        def initialise(frame: Frame) -> None:
            arguments = [value(frame) for value in values]
            frame[THIS][name] = arguments[0] if is_reference else made(type_, arguments, frame)

        return initialise


@memoized
def _named(runtime: Runtime, name: str) -> Expression:
    return expression(parse_expression(name), Context(runtime.linker, Scope()))


def _is_getter(function: Function) -> bool:
    body = function.text.partition("{")[2].strip(" \t\n;}")
    return body.startswith("return") and not any(
        mark in body.replace("->", "") for mark in ";+-*/("
    )


def _first_fault(node: Node) -> Node:
    """The statement in which the parser first stumbled."""
    inner = (c for c in node.children if c.has_error and c.type.endswith(_STATEMENTS))
    return _first_fault(faulty) if (faulty := next(inner, None)) else node

"""What each name in a program stands for: a type, a constant, a global or some functions."""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, Protocol

from tree_sitter import Node

from modkit.interpreter import types
from modkit.interpreter.functions import WHOLE, Function, Translator, Variant, best_overload
from modkit.interpreter.library import Library
from modkit.interpreter.machine import FAULTS, Machine, located
from modkit.interpreter.numbers import EvaluationError, Unknown, enum_type, whole
from modkit.interpreter.slicing import CallGraph
from modkit.interpreter.values import ANY, Array, Object, Type
from parsers.cpp.outline import Declaration, Sort
from parsers.cpp.program import Found, Program, Scope
from parsers.cpp.syntax import (
    TypeName,
    Variable,
    child,
    parse,
    parse_expression,
    text_of,
    variables_in,
)

_NOT_OF_THE_NAME = re.compile(r"\b(?:const|struct|class|enum|typename)\b|[*&]")
_DEEPEST_TYPEDEF = 20


class Evaluator(Translator, Protocol):
    """A translator that can also work out an initialiser."""

    def evaluate(self, node: Node, scope: Scope, machine: Machine) -> Any: ...

    def initial_value(self, variable: Variable, scope: Scope, machine: Machine) -> Any: ...


class Linker:
    """Resolves names, and remembers each answer for as long as the source stays the same."""

    def __init__(self, program: Program, library: Library, evaluator: Evaluator) -> None:
        self.program, self.library, self._evaluator = program, library, evaluator
        self.silent = re.compile(library.silent)
        self.type_named = cache(self._type_named)
        self.functions = cache(self._functions)
        self.member_type = cache(self._member_type)
        self.variable = cache(self._variable)
        self.call_graph = cache(self._call_graph)
        self._function = cache(partial(Function, translator=evaluator))
        self._enumerators: dict[Declaration, dict[str, int]] = {}
        self._typedef_depth = 0

    def parse(self, declaration: Declaration, scope: Scope, *, in_class: bool = False) -> Node:
        own = set(re.findall(r"\b(?:class|typename|enum)\s+(\w+)", declaration.text))
        return parse(
            declaration.text, lambda n: n in own or self.is_type(n, scope), in_class=in_class
        )

    def is_type(self, name: str, scope: Scope) -> bool:
        head = types.split_template(name)[0]
        if head in types.PRIMITIVES or head in self.library.types:
            return True
        found = self.program.find(head, scope)
        return found.sort in (Sort.CLASS, Sort.ENUM, Sort.TYPEDEF) if found else _is_enum(head)

    def type_of(self, written: TypeName, scope: Scope) -> Type:
        type_ = self.type_named(written.base, scope)
        for _ in range(written.pointers):
            type_ = types.pointer_to(type_)
        return type_

    def type_in(self, text: str, scope: Scope) -> Type:
        """From a template's argument."""
        base = " ".join(_NOT_OF_THE_NAME.sub("", text).split()) if "<" not in text else text
        return self.type_of(TypeName(base, text.count("*") if "<" not in text else 0), scope)

    def constant_in(self, text: str, scope: Scope) -> Any:
        return self._evaluator.evaluate(
            parse_expression(text, partial(self.is_type, scope=scope)), scope, Machine()
        )

    def enumerator(self, found: Found) -> int:
        declaration, name = found.first, found.name.rpartition("::")[2]
        if declaration not in self._enumerators:
            self._read_enum(declaration, found.scope)
        return self._enumerators[declaration][name]

    def enumerator_name(self, value: int, enum: str, scope: Scope) -> str:
        found = self.program.find(enum, scope)
        if found and found.first not in self._enumerators:
            self._read_enum(found.first, found.scope)
        names = self._enumerators[found.first].items() if found else ()
        return next((name for name, number in names if number == value), "")

    def global_value(self, found: Found, machine: Machine) -> Any:
        if found.name not in machine.variables:
            own = self.variable(found.name, found.first, found.scope)
            if own.value is None and not own.sizes:
                defined = self.program.definitions(found.name, Scope(file=found.first.file))
                later = (self.variable(found.name, each, found.scope) for each in defined)
                own = next((each for each in later if each.value), own)
            machine.variables[found.name] = self._evaluator.initial_value(own, found.scope, machine)
        return machine.variables[found.name]

    def blank_member(self, cls: str, name: str, machine: Machine) -> Any:
        """What a member holds before any constructor has run."""
        unknown = Unknown(f"nothing gives {cls}::{name} a value")
        found = self.program.member(cls, name)
        if not found or found.sort is not Sort.VARIABLE:
            return unknown
        variable = self.variable(found.name, found.first, found.scope)
        return self.blank(
            self.type_of(variable.type, found.scope), len(variable.sizes), machine, unknown
        )

    def blank(self, type_: Type, dimensions: int, machine: Machine, plain: Any) -> Any:
        """A new variable. `plain` is what it holds if it is a number or a pointer."""
        if dimensions == 1 and type_.name == "char":
            return types.STRING.convert(0)
        if dimensions:
            inner = self.blank(type_, dimensions - 1, machine, plain)
            return Array(type_ if dimensions == 1 else ANY, None, inner)
        return type_.create(machine) if type_.create else plain

    def choose(self, name: str, scope: Scope, values: Sequence[Any]) -> Function:
        overloads = self.functions(name, scope)
        if function := best_overload(overloads, values, self.program.ancestry):
            return function
        lack = "takes these arguments" if overloads else "is in the source"
        raise EvaluationError(f"no function called {name} {lack}")

    def methods(self, cls: str, name: str) -> Sequence[Function]:
        """Unlike `functions`, it never finds one outside the class."""
        found = self.program.member(cls, name)
        return self.functions(found.name, Scope()) if found else ()

    def takes_reference(self, called: str, position: int, scope: Scope) -> bool:
        """Of a call on another object, whose class is not known, only the name can tell."""
        if method := re.search(r"(?:\.|->)\s*(\w+)$", called):
            return position == 0 and method[1].startswith(("Get", "Set"))
        found = self.program.find(called, scope) if re.fullmatch(r"[\w:]+", called) else None
        for declaration in found.declarations if found else ():
            listed = declaration.text.partition("(")[2].partition(")")[0].split(",")
            if any("&" in each and "const" not in each for each in listed[position : position + 1]):
                return True
        return False

    def construct(
        self, cls: str, machine: Machine, this: Any, values: Sequence[Any], variant: Variant = WHOLE
    ) -> None:
        """Run a constructor, if the class has one."""
        name = f"{cls}::{cls.rpartition('::')[2]}"
        constructors = self.functions(name, Scope())
        if (
            variant.goal and not values and constructors
        ):  # Its arguments may not matter to the goal.
            min(constructors, key=lambda each: each.required).invoke(machine, this, (), variant)
        elif values or constructors:
            self.choose(name, Scope(), values).invoke(machine, this, values, variant)
        else:
            for base in self.program.ancestry(cls)[1:2]:
                self.construct(base, machine, this, (), variant)

    def _functions(self, name: str, scope: Scope) -> Sequence[Function]:
        found = self.program.find(name, scope)
        if found and found.sort not in (Sort.FUNCTION, Sort.PROTOTYPE):
            return ()
        if not found and "::" in name:
            return ()
        definitions = self.program.definitions(name, scope)
        full = found.name if found else name
        return [self._function(full, each) for each in definitions if each.sort is Sort.FUNCTION]

    def _call_graph(self, cls: str, opaque: frozenset[str]) -> CallGraph:
        def methods(name: str) -> list[Function]:
            if "::" in name:
                holder, _, last = name.rpartition("::")
                return [*self.methods(holder, last)] if holder in self.program.ancestry(cls) else []
            holders = (
                each for each in self.program.ancestry(cls) if name in self.program.members(each)
            )
            return [f for holder in [*holders] or [cls] for f in self.methods(holder, name)]

        return CallGraph(cache(methods), opaque)

    def _variable(self, name: str, declaration: Declaration, scope: Scope) -> Variable:
        last = name.rpartition("::")[2]
        node = self.parse(
            declaration, scope, in_class="::" not in declaration.text.partition("=")[0]
        )
        named = (each for each in variables_in(node) if each.name.rpartition("::")[2] == last)
        if node.has_error or not (variable := next(named, None)):
            raise EvaluationError(f"the declaration of {name} cannot be read")
        return variable

    def _member_type(self, cls: str, name: str) -> Type:
        found = self.program.member(cls, name)
        if not found or found.sort is not Sort.VARIABLE:
            return types.INT if name.startswith("m_i") else ANY
        variable = self.variable(found.name, found.first, found.scope)
        return ANY if variable.sizes else self.type_of(variable.type, found.scope)

    def _type_named(self, name: str, scope: Scope) -> Type:
        head, arguments, nested = types.split_template(name)
        if nested:
            return types.pointer_to(ANY) if "iterator" in nested else types.PRIMITIVES["size_t"]
        if make := self.library.types.get(head):
            return make(self, arguments, scope)
        if head in types.PRIMITIVES:
            return types.PRIMITIVES[head]
        found = self.program.find(head, scope)
        if found and found.sort is Sort.TYPEDEF:
            return self._typedef(found)
        if found.sort is Sort.ENUM if found else _is_enum(head):
            return types.enum(found.name if found else head)
        if not found or found.sort is not Sort.CLASS or found.first.text.startswith("template"):
            return types.unsupported(name)
        return types.of_objects(found.name, partial(self._new_object, found.name))

    def _typedef(self, found: Found) -> Type:
        self._typedef_depth += 1
        try:
            if self._typedef_depth > _DEEPEST_TYPEDEF:
                return types.unsupported(found.name)
            text = re.sub(r"^typedef\s+|\w+\s*;$", "", found.first.text).strip()
            return self.type_in(" ".join(text.split()), found.scope)
        finally:
            self._typedef_depth -= 1

    def _new_object(self, cls: str, machine: Machine, *values: Any) -> Any:
        if len(values) == 1 and isinstance(values[0], Object) and values[0].cls == cls:
            return values[0].copy()
        names = (
            name
            for each in self.program.ancestry(cls)
            for name, declarations in self.program.members(each).items()
            if declarations[0].sort is Sort.VARIABLE and "static" not in declarations[0].text
        )
        machine.count_step()
        made = Object(cls, {name: self.blank_member(cls, name, machine) for name in names})
        self.construct(cls, machine, made, values)
        return made

    def _read_enum(self, declaration: Declaration, scope: Scope) -> None:
        values = self._enumerators[declaration] = dict[str, int]()
        try:
            node = self.parse(
                declaration._replace(text=declaration.text.removeprefix("typedef")), scope
            )
            read_enumerators(
                node, scope.owner, values, lambda v: self._evaluator.evaluate(v, scope, Machine())
            )
        except FAULTS as error:
            del self._enumerators[declaration]
            raise located(error, declaration.file, declaration.line) from None


def read_enumerators(
    node: Node, owner: str, values: dict[str, int], evaluate: Callable[[Node], Any]
) -> None:
    """Each goes into `values` at once, since a later one may be worked out from it."""
    if node.has_error:
        raise EvaluationError("this enum cannot be read")
    name = node.child_by_field_name("name")
    sort = enum_type("::".join(filter(None, [owner, text_of(name) if name else "unnamed"])))
    number = -1
    for enumerator in child(node, "body").named_children:
        value = enumerator.child_by_field_name("value")
        number = whole(evaluate(value)) if value else number + 1
        values[text_of(child(enumerator, "name"))] = sort(number)


def _is_enum(name: str) -> bool:
    """How one is known where its header is missing."""
    return name.endswith("Types")

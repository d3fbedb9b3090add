"""What the translation of one function knows at one of its lines."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, NoReturn

from tree_sitter import Node

from modkit.interpreter import types
from modkit.interpreter.functions import WHOLE, Variant
from modkit.interpreter.linker import Linker
from modkit.interpreter.numbers import EvaluationError
from modkit.interpreter.slicing import Slice
from modkit.interpreter.values import ANY, Type
from parsers.cpp.program import Scope
from parsers.cpp.syntax import TypeName, text_of

_LONGEST_QUOTE = 50


class Local(NamedTuple):
    """A variable of the function."""

    key: str
    """In the frame. It is not the name where that hides another variable's."""
    type: Type
    is_location: bool = False
    """The frame holds where the value is, as the variable is a reference."""


@dataclass(frozen=True)
class Context:
    """The names in sight, and the way in which the function is to run."""

    linker: Linker
    scope: Scope
    first_line: int = 1
    result: Type = ANY
    type_parameters: tuple[str, ...] = ()
    references: frozenset[str] = frozenset()
    """The parameters that are the caller's objects, which the function may change."""
    variant: Variant = WHOLE
    slice: Slice | None = None
    locals: dict[str, Local] = field(default_factory=dict)
    constants: dict[str, Any] = field(default_factory=dict)
    """The enumerators of the function's own enums."""
    operands: dict[int, int] = field(default_factory=dict)
    """By a node's id, its number among the operands of the statement that is traced."""

    def inner(self) -> "Context":
        return replace(self, locals=dict(self.locals))

    def declare(self, name: str, type_: Type, *, is_location: bool = False) -> Local:
        key = f"{self.locals[name].key}'" if name in self.locals else name
        local = self.locals[name] = Local(key, type_, is_location)
        return local

    def is_type(self, name: str) -> bool:
        if name in self.locals:
            return False
        return name in self.type_parameters or self.linker.is_type(name, self.scope)

    def type_of(self, written: TypeName) -> Type:
        if written.base in self.type_parameters:
            return types.pointer_to(ANY) if written.pointers else ANY
        return self.linker.type_of(written, self.scope)

    def line_of(self, node: Node) -> int:
        return self.first_line + node.start_point[0]


def refuse(node: Node) -> NoReturn:
    code = " ".join(text_of(node).split())
    quote = code if len(code) <= _LONGEST_QUOTE else f"{code[:_LONGEST_QUOTE]}…"
    raise EvaluationError(f"Modkit cannot read '{quote}'")

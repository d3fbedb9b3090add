"""Parsing one declaration with tree-sitter, and reading what it declares."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from tree_sitter import Language, Node, Parser

from parsers.cpp.macros import LITERAL
from parsers.errors import ParseError

_BRACKETED_NAME = re.compile(
    rf"{LITERAL}|(?:(?<=[-+*/%=()\[,?:!<&|])|(?<=\breturn))(\s*+)\( *+([A-Za-z_]\w*+) *+\)"
)
_PRIMITIVES = ("bool", "char", "short", "int", "long", "unsigned", "float", "double", "void")
_ARRAY_OF_POINTERS = re.compile(r"\bnew +[\w: ]++\*[* ]*+\[")
_A_BODY = re.compile(r"[^{]*\)[\w\s]*+\{")
_DELETE_ARRAY = re.compile(r"\bdelete *\[ *\]")


class SourceError(ParseError):
    """C++ that cannot be read or followed, with the name of its file."""

    def __init__(self, cause: str, file: str, line: int) -> None:
        super().__init__(cause, line=line)
        self.file = file


class TypeName(NamedTuple):
    """A type as it is written."""

    base: str
    pointers: int = 0
    is_reference: bool = False
    is_const: bool = False


class Variable(NamedTuple):
    """A declared variable, member or parameter."""

    name: str
    type: TypeName
    value: Node | None = None
    """Its initialiser, its constructor's arguments or its default."""
    sizes: tuple[Node | None, ...] = ()
    """One for each dimension of an array."""


class Signature(NamedTuple):
    """A function's declaration, with its body if it has one."""

    result: TypeName
    parameters: tuple[Variable, ...]
    is_const: bool
    type_parameters: tuple[str, ...]
    initialisers: tuple[Node, ...]
    """A constructor's."""
    body: Node | None


@cache
def _parser() -> Parser:
    import tree_sitter_cpp

    return Parser(Language(tree_sitter_cpp.language()))


def parse(text: str, is_type: Callable[[str], bool], *, in_class: bool = False) -> Node:
    """One declaration. Its rows count from that of the text's first line, as 0.

    The parser cannot tell whether `(a) - b` is a cast, so a type is marked as one first, and any
    other name loses its brackets. It also stumbles over `delete[] (a)`, and over
    `new int*[n]`, which becomes `new void[n]`.
    """

    def settled(found: re.Match[str]) -> str:
        gap, name = found.groups()
        if not name or name in _PRIMITIVES:
            return found[0]
        return f"{gap}(struct {name})" if is_type(name) else f"{gap} {name} "

    text = _ARRAY_OF_POINTERS.sub("new void[", _DELETE_ARRAY.sub("delete", text))
    text = _BRACKETED_NAME.sub(settled, text) + ("" if _A_BODY.match(text) else ";")
    if in_class:
        return _first_in(child(_first_in(_tree(f"struct _ {{ {text} }};")), "body"))
    return _first_in(_tree(text))


def parse_expression(text: str, is_type: Callable[[str], bool] | None = None) -> Node:
    whole = f"int _ = {text}"
    declaration = parse(whole, is_type) if is_type else _first_in(_tree(f"{whole};"))
    if declaration.has_error or declaration.type != "declaration":
        raise ParseError(f"'{text.strip()}' cannot be read")
    return child(child(declaration, "declarator"), "value")


def text_of(node: Node) -> str:
    return (node.text or b"").decode("latin-1")


def child(node: Node, field: str) -> Node:
    found = node.child_by_field_name(field)
    if found is None:
        raise ParseError(f"'{' '.join(text_of(node).split())[:60]}' cannot be read")
    return found


def type_name(node: Node) -> TypeName:
    """That of a cast or of a template's argument."""
    declarator = node.child_by_field_name("declarator")
    marks = text_of(declarator) if declarator else ""
    return _base_type(node)._replace(pointers=marks.count("*"), is_reference="&" in marks)


def variables_in(declaration: Node) -> Iterator[Variable]:
    base, default = _base_type(declaration), declaration.child_by_field_name("default_value")
    declarators = declaration.children_by_field_name("declarator")
    for declarator in declarators:
        yield _variable(declarator, base, default)[0]
    if not declarators:
        yield Variable("", base, default)


def signature_of(node: Node) -> Signature:
    """A template's values count as its first parameters."""
    type_parameters: list[str] = []
    constants: list[Variable] = []
    while node.type == "template_declaration":
        listed = child(node, "parameters").named_children
        constants += (
            v for each in listed if "type_parameter" not in each.type for v in variables_in(each)
        )
        types = (text_of(each) for each in listed if "type_parameter" in each.type)
        type_parameters += (text.split("=")[0].split()[-1] for text in types)
        node = node.named_children[-1]
    function, declarator = _variable(child(node, "declarator"), _base_type(node), None)
    if declarator is None or declarator.has_error:
        raise ParseError(f"the declaration of {function.name or 'this function'} cannot be read")
    parameters = (
        parameter
        for each in child(declarator, "parameters").named_children
        for parameter in variables_in(each)
        if parameter.type != TypeName("void")
    )
    lists = (each for each in node.named_children if each.type == "field_initializer_list")
    return Signature(
        function.type,
        (*constants, *parameters),
        any(each.type == "type_qualifier" for each in declarator.named_children),
        tuple(type_parameters),
        tuple(initialiser for each in lists for initialiser in each.named_children),
        node.child_by_field_name("body"),
    )


def _variable(node: Node, base: TypeName, value: Node | None) -> tuple[Variable, Node | None]:
    """With the part that has its brackets, if it looks like a function."""
    sizes: list[Node | None] = []
    brackets, inner = None, node
    while inner.type.endswith("_declarator"):
        if inner.type == "init_declarator":
            value = inner.child_by_field_name("value")
        elif inner.type.endswith("pointer_declarator"):
            base = base._replace(pointers=base.pointers + 1)
        elif inner.type.endswith("reference_declarator"):
            base = base._replace(is_reference=True)
        elif inner.type.endswith("array_declarator"):
            sizes.insert(0, inner.child_by_field_name("size"))
        elif inner.type.endswith("function_declarator"):
            brackets, value = inner, inner.child_by_field_name("parameters")
        deeper = (each for each in inner.named_children[-1:] if each.type != "type_qualifier")
        following = inner.child_by_field_name("declarator") or next(deeper, None)
        if following is None or following in sizes:
            return Variable("", base, value, tuple(sizes)), brackets
        inner = following
    return Variable(text_of(inner), base, value, tuple(sizes)), brackets


def _base_type(node: Node) -> TypeName:
    named = node.child_by_field_name("type")
    is_const = any(each.type == "type_qualifier" for each in node.named_children)
    base = (
        re.sub(r"^(?:enum|struct|class|typename) ", "", " ".join(text_of(named).split()))
        if named
        else ""
    )
    return TypeName(base or "void", is_const=is_const)


def _tree(text: str) -> Node:
    return _parser().parse(text.encode("latin-1")).root_node


def _first_in(node: Node) -> Node:
    if not node.named_children:
        raise ParseError("this cannot be read")
    return node.named_children[0]

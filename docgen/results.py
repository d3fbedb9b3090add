"""The page of JSON keys, from the `TypedDict`s of the API.

They are read from the source, since Python does not keep the docstring of a key.
"""

import ast
import inspect
from collections.abc import Iterator
from itertools import pairwise

from docgen.markdown import table
from modkit.api import results

INTRODUCTION = """\
These are the objects that commands print with `--json`, and that the [Python API](../api.md)
returns. [Command line](../command-line.md#json) says which command prints which."""

PLAIN_NAMES = {
    "str": "text",
    "int": "number",
    "bool": "true or false",
    "None": "null",
    "Any": "anything",
}


def page() -> Iterator[str]:
    yield from ("# JSON results", INTRODUCTION)
    for statement, about in _documented(ast.parse(inspect.getsource(results)).body):
        match statement:
            case ast.Assign(targets=[ast.Name(name)]):
                yield from (f"## {name}", about)
            case ast.ClassDef():
                yield from _object(statement)


def _object(declared: ast.ClassDef) -> Iterator[str]:
    bases = [_type(base) for base in declared.bases if ast.unparse(base) != "TypedDict"]
    inherited = (f"It also has the keys of {base}." for base in bases)
    yield f"## {declared.name}"
    yield " ".join([ast.get_docstring(declared) or "", *inherited])
    rows = (
        (f"`{ast.unparse(key.target)}`", _type(key.annotation), about)
        for key, about in _documented(declared.body)
        if isinstance(key, ast.AnnAssign)
    )
    yield table(("Key", "Holds", "Meaning"), rows)


def _documented(statements: list[ast.stmt]) -> Iterator[tuple[ast.stmt, str]]:
    """Each statement with the text of the string that follows it."""
    for statement, following in pairwise([*statements, ast.Pass()]):
        match following:
            case ast.Expr(ast.Constant(str(about))):
                yield statement, " ".join(about.split())
            case _:
                yield statement, ""


def _type(annotation: ast.expr) -> str:
    match annotation:
        case ast.BinOp(left, ast.BitOr(), right):
            return f"{_type(left)} or {_type(right)}"
        case ast.Subscript(ast.Name("NotRequired"), inner):
            return f"{_type(inner)} (optional)"
        case ast.Subscript(ast.Name("list"), item):
            return f"list of {_type(item)}"
        case ast.Subscript(ast.Name("dict"), ast.Tuple([_, value])):
            return f"object of {_type(value)}"
        case ast.Subscript(ast.Name("Literal"), ast.Tuple(choices)):
            return " or ".join(f"`{ast.literal_eval(choice)}`" for choice in choices)
    name = ast.unparse(annotation)
    return PLAIN_NAMES.get(name) or f"[{name}](#{name.lower()})"

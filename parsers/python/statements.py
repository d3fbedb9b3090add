"""What Python 2.4 refuses within a statement.

tree-sitter is given each statement by itself, on one line. So it cannot read on over a line's end,
which Python does not, or trip over a margin inside brackets, and a repeated one is parsed once.
"""

import re
from bisect import bisect
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import accumulate, groupby

import tree_sitter_python
from tree_sitter import Language, Node, Parser, Query, QueryCursor

from parsers.python.faults import Fault, too_new
from parsers.splice import Splice

_STRING = re.compile(rb'" *+"')
_KEYWORDS = """and as assert break class continue def del elif else except exec finally for from
    global if import in is lambda not or pass print raise return try while yield None"""
_NAME = rb'(?!(?:%s)\b)[A-Za-z_]\w*+(?!")' % "|".join(_KEYWORDS.split()).encode()
_DOTTED_NAME = re.compile(rb"\b%s(?:\.%s)*+" % (_NAME, _NAME))
_FEWER_DIGITS = bytes.maketrans(b"2345679", b"1111118")  # Only 0 and 8 have rules of their own.
_MOST_BYTES = 200_000
"""Parsed at once, as a tree can take 400 times its text. A longer statement is only data."""
_CLAUSE = re.compile(rb"(?:(?P<of_if>elif|else)|(?P<of_try>except|finally)|(?P<try>try))\b|@")
_LEADS = {"of_if": b"if 0:0\n", "of_try": b"try:0\n"}
_NEEDS_COLON = re.compile(rb"(?:if|elif|else|for|while|def|class|try|except|finally)\b[^:]*")
_ELSE_IF = re.compile(rb"else\s+if\b")
_NEW_STATEMENT = re.compile(rb"(with|nonlocal|async|match)\s+[\w(]")
# In 2.4 these are names like any other, and `exec` takes any expression, as `not` does.
_RESPELT = {
    b"True": b"Tru_",
    b"False": b"Fals_",
    b"with": b"wit_",
    b"async": b"asyn_",
    b"await": b"awai_",
    b"nonlocal": b"nonloca_",
    b"match": b"matc_",
    b"type": b"typ_",
}
_EXEC = re.compile(rb"exec(?<!\wexec)\b")
_AS_AS_A_NAME = re.compile(rb"as(?<!\was)\b(?!\s++(?!(?:and|for|if|in|is|not|or)\b)[\w(])")

_SPELL_IT_OUT = "Write it another way."
# By tree-sitter's name for it: what it is, and what to write instead.
_NEW_NODES = {
    "conditional_expression": ("`a if b else c`", "Use an if statement."),
    "set": ("sets in braces", "Write set([a, b])."),
    "set_comprehension": ("set comprehensions", "Write set(a for a in b)."),
    "dictionary_comprehension": ("dict comprehensions", "Write dict((a, b) for a, b in c)."),
    "relative_import": ("relative imports", "Name the module without the dot."),
    "type": ("annotations", "Remove it."),
    "named_expression": ("`:=`", "Assign it in a statement of its own."),
    "keyword_separator": ("a bare * among parameters", "Remove it."),
    "positional_separator": ("a / among parameters", "Remove it."),
}
_OTHER_NODES = (
    "as_pattern",
    "class_definition",
    "default_parameter",
    "dictionary_splat",
    "keyword_argument",
    "list_splat",
    "list_splat_pattern",
    "raise_statement",
    "yield",
)
_NEW_TOKENS = (
    (
        re.compile(rb'"(?:(?<=\W[bBfF]")|(?<=\W[bBfF][rR]")|(?<=\W[rR][bBfF]"))'),
        'strings such as b"" and f""',
        "Use a plain string, with % to fill it in.",
    ),
    (
        re.compile(rb"0(?<![\w.]0)[bBoO][0-9]"),
        "numbers such as 0b1 and 0o7",
        "Write it in decimal.",
    ),
)
_BAD_OCTAL = re.compile(rb"0(?<![\w.]0)(?<![0-9.][eE][-+]0)[0-7]*+[89][0-9]*+(?![.eEjJ])")
_STRAY_COMMA = re.compile(rb"\(\s*+,|\n(?:from [\w.]++ )?import [\w., ]*,(?=;)")


def faults_in(statements: Mapping[int, bytes]) -> Iterator[Fault]:
    """In the order of the file, and at most one for each statement."""
    texts = [*dict.fromkeys(statements.values())]
    # Most statements differ from many others only in their names, strings and numbers.
    code = _STRING.sub(b'""', _DOTTED_NAME.sub(b"A", b"\n".join(texts)))
    shapes = code.translate(_FEWER_DIGITS).split(b"\n") if texts else []
    distinct = [shape for shape in dict.fromkeys(shapes) if len(shape) <= _MOST_BYTES]
    ends = accumulate(map(len, distinct))
    lots = groupby(distinct, lambda _: next(ends) // _MOST_BYTES)
    if suspects := {shape for _, lot in lots for shape in _suspects([*lot])}:
        shape_of, is_faulty = dict(zip(texts, shapes, strict=True)), cache(_fault_in)
        for at, text in statements.items():
            shape = shape_of[text]
            if shape in suspects and is_faulty(shape) and (fault := _fault_in(text)):
                yield fault.moved(at)


def _suspects(shapes: list[bytes]) -> list[bytes]:
    """Those that may be at fault, after one parse of all."""
    programs = [*map(_as_program, shapes)]
    code = _respelt(b"".join([b"\n", *programs]))
    root = _parser().parse(code).root_node
    if root.has_error:  # Then the tree is a guess, and each has to be judged alone.
        return shapes
    starts = [*accumulate(map(len, programs), initial=1)]
    return [shapes[bisect(starts, fault.offset) - 1] for fault in _faults_under(root, code)]


def _fault_in(text: bytes) -> Fault | None:
    code, start = _respelt(b"\n" + _as_program(text)), 1 + len(_lead_of(text))
    root = _parser().parse(code).root_node
    if root.has_error:
        return _malformed(text, _first_error(root) - start)
    return next((fault.moved(-start) for fault in _faults_under(root, code)), None)


@cache
def _language() -> Language:
    return Language(tree_sitter_python.language())


def _parser() -> Parser:
    return Parser(_language())


@cache
def _query() -> Query:
    return Query(_language(), f"[{' '.join(f'({n})' for n in (*_NEW_NODES, *_OTHER_NODES))}] @node")


def _as_program(text: bytes) -> bytes:
    """With what it takes to stand alone."""
    ending = b"0\n" if text[-1:] == b":" else b"\n" if text[-1:] == b";" else b";\n"
    if not (clause := _CLAUSE.match(text)):
        return text + ending
    if clause[0] == b"@":
        return text + b"\ndef f():0\n"
    return _lead_of(text) + text + ending + (b"finally:0\n" if clause["try"] else b"")


def _lead_of(text: bytes) -> bytes:
    clause = _CLAUSE.match(text)
    return _LEADS.get(clause.lastgroup or "", b"") if clause else b""


def _respelt(code: bytes) -> bytes:
    for word, name in _RESPELT.items():
        code = code.replace(word, name)
    # tree-sitter allows letters beyond ASCII in a name.
    plain = code if code.isascii() else re.sub(rb"[\x80-\xff]", b"$", code)
    return _AS_AS_A_NAME.sub(b"a_", _EXEC.sub(b"not ", plain))


def _first_error(node: Node) -> int:
    while not node.is_error and (inner := next((c for c in node.children if c.has_error), None)):
        node = inner
    return node.start_byte


def _malformed(text: bytes, offset: int) -> Fault:
    end = len(text)
    if found := _NEW_STATEMENT.match(text):
        advice = "Use try and finally." if found[1] == b"with" else _SPELL_IT_OUT
        return too_new(0, f"the {found[1].decode()} statement", advice)
    if found := _ELSE_IF.match(text):
        return Fault(0, "there is no `else if`", "Write elif.", Splice(0, found.end(), b"elif"))
    if _NEEDS_COLON.fullmatch(text) and _is_well_formed(text + b":"):
        return Fault(end, "this line lacks its colon", "Add it.", Splice(end, end, b":"))
    if found := re.search(rb"[^\t\f -~]", text):
        cause = "this character can stand only in a string or a comment"
        return Fault(found.start(), cause, "Type it again. It may only look like a space or quote.")
    return Fault(min(max(offset, 0), end), "this statement is malformed")


def _is_well_formed(text: bytes) -> bool:
    return not _parser().parse(_respelt(_as_program(text))).root_node.has_error


def _faults_under(root: Node, code: bytes) -> Iterator[Fault]:
    """What is wrong with code that tree-sitter accepts."""
    nodes = QueryCursor(_query()).captures(root).get("node", [])
    yield from filter(None, map(_fault_at, sorted(nodes, key=lambda node: node.start_byte)))
    for pattern, what, advice in _NEW_TOKENS:
        yield from (too_new(found.start(), what, advice) for found in pattern.finditer(code))
    for found in _BAD_OCTAL.finditer(code):
        cause = "a number that starts with 0 is octal, and has no 8 or 9"
        mend = Splice(*found.span(), found[0].lstrip(b"0"))
        yield Fault(found.start(), cause, "Leave out the 0.", mend)
    for found in _STRAY_COMMA.finditer(code):
        comma = found.end() - 1
        yield Fault(comma, "this comma parts nothing", "Remove it.", Splice(comma, comma + 1, b""))


def _fault_at(node: Node) -> Fault | None:
    at = node.start_byte
    match node.type:
        case "as_pattern":
            mend = Splice(node.children[0].end_byte, node.children[1].end_byte, b",")
            return too_new(mend.end - len("as"), "`except E as e`", "Write `except E, e`.", mend)
        case "class_definition":
            bases = node.child_by_field_name("superclasses")
            if bases and not bases.named_child_count:
                mend = Splice(bases.start_byte, bases.end_byte, b"")
                return too_new(mend.start, "`class A():`", "Leave out the brackets.", mend)
        case "default_parameter":
            after = node.next_named_sibling
            if after and after.type in ("identifier", "tuple_pattern"):
                cause = "a parameter without a default follows one that has one"
                return Fault(after.start_byte, cause, "Put it first, or give it a default.")
        case "keyword_argument" | "list_splat" | "dictionary_splat" | "list_splat_pattern":
            return _misplaced_argument(node)
        case "raise_statement":
            if cause_node := node.child_by_field_name("cause"):
                return too_new(cause_node.start_byte, "`raise E from e`", "Leave out the from.")
        case "yield":
            is_statement = node.parent and node.parent.type == "expression_statement"
            if not is_statement or node.child_count != 2:
                return too_new(at, "yield without a value, or as a value", _SPELL_IT_OUT)
        case other:
            return too_new(at, *_NEW_NODES[other])
    return None


def _misplaced_argument(node: Node) -> Fault | None:
    holder, after = node.parent, node.next_named_sibling
    if not holder or holder.type not in ("argument_list", "parameters", "lambda_parameters"):
        return too_new(node.start_byte, "unpacking with * here", _SPELL_IT_OUT)
    call = holder.prev_sibling
    if call and call.type == "identifier" and call.text == b"print":
        return too_new(node.start_byte, "print as a function", "Use the print statement.")
    if after is None or after.type.startswith("dictionary_splat"):
        return None
    if node.type != "keyword_argument":
        return too_new(after.start_byte, "arguments after *args", "Put this one before it.")
    if after.type not in ("keyword_argument", "list_splat"):
        cause = "an argument without a name follows one that has one"
        return Fault(after.start_byte, cause, "Put it first, or name it.")
    return None

"""The files that the loading code names. This is a plain search, quick enough for opening a mod."""

import re
from typing import NamedTuple

from parsers.text import searchable

LOADER = "cvxmlloadutilityset.cpp"
_TEXT_OR_COMMENT = re.compile(r'("(?:[^"\\\n]|\\.)*+")|//[^\n]*+|/\*.*?(?:\*/|\Z)', re.S)
_CONDITION = re.compile(r"^[ \t]*+#[ \t]*+(if|endif)", re.M)
_DEFINES_READ = re.compile(
    r'ReadGlobalDefines\s*+\(\s*+"([^"]++)"|enumerateFiles\s*+\([^;"]*+"(xml[^"]*defines[^"]*)"',
    re.I,
)
_STRING = r'\s*+,\s*+L?"([^"]*+)"'
_TABLE_READ = re.compile(rf'(Load\w++)\s*+\(([^,;"{{]++){_STRING * 3}(\s*+,\s*+true)?')
# What the stock code, and code that splits tables, give as the pattern of files to search for.
_MODULE_SEARCH = re.compile(r"modules\\{1,2}\*_%s")
_SPLIT_SEARCH = re.compile(r"xml[\\/]{1,2}%s[\\/]{1,2}\*_?%s")


class TableLoad(NamedTuple):
    """A call that loads a table."""

    function: str
    container: str
    """The member or the getter of the list that it fills."""
    file: str
    """Its path under `Assets/XML`."""
    entry_path: str
    has_second_pass: bool

    @property
    def kind(self) -> str:
        return self.entry_path.rpartition("/")[2]


class Loads(NamedTuple):
    """What a search of the code's text shows of the files that it reads."""

    define_files: tuple[str, ...] = ()
    """In its order: lower-case paths under `Assets`, perhaps with a `*`."""
    tables: tuple[TableLoad, ...] = ()
    splits_tables: bool | None = None
    is_conditional: bool = False
    """Some of it lies under an `#if`, so only the preprocessed text tells what holds."""


def loads_in_source(source: bytes) -> Loads:
    text = searchable(source).decode("latin-1").replace("\r", "\n")
    code = _TEXT_OR_COMMENT.sub(lambda found: found[1] or " ", text)
    depth, start, conditional = 0, 0, []
    for directive in _CONDITION.finditer(code):
        start = start if depth else directive.start()
        depth += 1 if directive[1] == "if" else -1
        if not depth:
            conditional.append(code[start : directive.end()])
    under_if = loads_in("".join(conditional))
    is_conditional = bool(under_if.define_files or under_if.tables or under_if.splits_tables)
    return loads_in(code)._replace(is_conditional=is_conditional)


def loads_in(code: str) -> Loads:
    """`code` has no comments."""
    tables = (
        TableLoad(
            function,
            re.findall(r"\w+", container)[-1],
            _with_slashes(f"{folder}/{name}.xml").lstrip("/"),
            path.lstrip("/"),
            bool(twice),
        )
        for function, container, name, folder, path, twice in _TABLE_READ.findall(code)
        if "/" in path and re.search(r"\w", container)
    )
    defines = (_with_slashes("".join(groups)).lower() for groups in _DEFINES_READ.findall(code))
    return Loads(tuple(defines), tuple(dict.fromkeys(tables)), _splits(code))


def loads_in_dll(dll: bytes) -> Loads:
    return Loads(splits_tables=_splits(dll.decode("latin-1")))


def _splits(code: str) -> bool | None:
    lower = code.lower()
    return True if _SPLIT_SEARCH.search(lower) else False if _MODULE_SEARCH.search(lower) else None


def _with_slashes(path: str) -> str:
    return re.sub(r"[\\/]+", "/", path)

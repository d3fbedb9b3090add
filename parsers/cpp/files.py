"""The outlines of a folder's headers, which all its other files share, and of one such file."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from parsers.cpp.macros import Macro
from parsers.cpp.outline import Outline, outline
from parsers.cpp.preprocessor import Dialect, Preprocessor

_MAKEFILE_FLAGS = re.compile(
    r"^(?:global|project|custom|(?:final_)?release)_\w+\s*\+?=.*", re.I | re.M
)
_VARIABLE = re.compile(r"^(\w++)[ \t]*+=(.*)", re.M)
_SYMBOL = re.compile(r"(?<!\S)[/-]D(?!EBUG\b|LL\b|EF:)\s?(\w+)(?:=(\w+))?")


class Headers(NamedTuple):
    """All that a folder's headers declare."""

    outline: Outline
    macros: dict[str, Macro]
    constants: dict[str, str]
    """The macros that were left unexpanded."""


def read_headers(headers: Mapping[str, bytes], dialect: Dialect) -> Headers:
    """Each is read once, in the order given, or where an earlier one includes it."""
    waiting = {name.lower(): name for name in headers}
    declared: Outline = {}

    def include(path: str) -> None:
        if name := waiting.pop(re.split(r"[\\/]", path)[-1].lower(), None):
            text = preprocessor.run(headers[name], name)
            for key, declarations in outline(text, name).items():
                declared.setdefault(key, []).extend(declarations)

    preprocessor = Preprocessor(dialect, dict(dialect.predefined), include)
    for name in headers:
        include(name)
    return Headers(declared, preprocessor.macros, preprocessor.constants)


def read_implementation(data: bytes, name: str, headers: Headers, dialect: Dialect) -> Outline:
    preprocessor = Preprocessor(dialect, dict(headers.macros), include=lambda _: None)
    return outline(preprocessor.run(data, name), name)


def symbols_in(makefile: bytes) -> dict[str, Macro]:
    """Those that a Makefile defines for a release build."""
    text = re.sub("#.*", "", makefile.decode("latin-1"))
    flags, variables = " ".join(_MAKEFILE_FLAGS.findall(text)), dict(_VARIABLE.findall(text))
    used = (variables.get(name, "") for name in dict.fromkeys(re.findall(r"\$\((\w+)\)", flags)))
    symbols = _SYMBOL.findall(" ".join([flags, *used]))
    return {name: Macro(None, value or "1") for name, value in symbols}

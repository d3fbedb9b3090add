"""A mod's C++ as a program whose names can be looked up. A file is read only when it is needed."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from modkit.base.errors import ModkitError, Place
from modkit.storage.contents import fingerprint_of
from modkit.storage.working_copy import WorkingCopy
from parsers.cpp.files import Headers, read_headers, read_implementation, symbols_in
from parsers.cpp.macros import Macro
from parsers.cpp.outline import Outline
from parsers.cpp.preprocessor import Dialect
from parsers.cpp.program import Program
from parsers.cpp.syntax import SourceError
from parsers.text import searchable

T = TypeVar("T")
MAIN_HEADER = "cvgamecoredll.h"
_SUFFIXES = (".cpp", ".h", ".hpp", "makefile", ".settings", ".project", ".mk")
_FOR_PYTHON = re.compile(r"Cy[A-Z]")
_WITH_ARGUMENTS = Macro(("arguments",), "")
# As Visual C++ 2003 makes a release build. The rest is for a source without its main header.
_PREDEFINED = {
    **dict.fromkeys(("WIN32", "_WIN32", "_USRDLL", "NDEBUG", "FINAL_RELEASE"), Macro(None, "1")),
    **dict.fromkeys(("__forceinline", "__inline", "__cdecl", "DllExport"), Macro(None, "")),
    **dict.fromkeys(("__declspec", "__pragma", "BOOST_STATIC_ASSERT"), _WITH_ARGUMENTS),
    **dict.fromkeys(("FAssert", "FAssertMsg", "PROFILE", "PROFILE_FUNC"), _WITH_ARGUMENTS),
    "_MSC_VER": Macro(None, "1310"),
    "__int64": Macro(None, "long long"),
    "__LINE__": Macro(None, "0"),
    "__FUNCTION__": Macro(None, '""'),
}
_DROPPED = r"FAssert|FErrorMsg|PROFILE|MEMORY_TRAC|DllExport|BOOST_STATIC_ASSERT"
_UNEXPANDED = (
    *("GC", "gDLL", "GET_PLAYER", "GET_TEAM", "fixp"),
    # So that a DLL which only allows more players still has the stock functions.
    *("MAX_PLAYERS", "MAX_CIV_PLAYERS", "MAX_TEAMS", "MAX_CIV_TEAMS"),
    *("BARBARIAN_PLAYER", "BARBARIAN_TEAM"),
)


def read_source(files: WorkingCopy, folder: Path, stock: Path | None = None) -> "DllSource":
    """The same object for as long as none of the files changes.

    Many mods publish only the files that they change, to be copied over the game's own, in `stock`.
    """
    paths = _listed(files, folder)
    if stock and paths and MAIN_HEADER not in paths:
        paths = _listed(files, stock) | paths
    fingerprints = {path: files.fingerprint(path) for path in paths.values()}
    return files.remember(
        (DllSource, folder), fingerprints, lambda: DllSource(files, folder, fingerprints)
    )


def _listed(files: WorkingCopy, folder: Path) -> dict[str, Path]:
    listed = files.list(folder, _SUFFIXES, recursive=False)
    return {path.name.lower(): path for path in listed if not _FOR_PYTHON.match(path.name)}


class DllSource:
    """The folder of C++ from which a mod's DLL is built, as it is at one moment."""

    def __init__(self, files: WorkingCopy, folder: Path, contents: Mapping[Path, str]) -> None:
        """`contents` has the fingerprint of each file."""
        self.folder, self._files = folder, files
        self._paths = {path.name: path for path in contents}
        self._fingerprints = fingerprints = {path.name: each for path, each in contents.items()}
        self.implementations = [name for name in fingerprints if name.lower().endswith(".cpp")]
        self.is_whole = MAIN_HEADER in map(str.lower, fingerprints)
        """Otherwise it is only the files that the mod changes."""
        self._fingerprint = fingerprint_of(repr(fingerprints).encode())
        self._shared = {n: f for n, f in fingerprints.items() if n not in self.implementations}

    @cached_property
    def program(self) -> Program:
        """Its methods raise `SourceError`, which `explained` turns into a message for the user."""
        return Program(self._headers, self.implementations, self._outline_of, self._files_with)

    def remember(self, purpose: object, build: Callable[[], T]) -> T:
        """Plain data that is worked out from the source alone, which is kept between runs."""
        return self._remember(purpose, self._fingerprint, build)

    def read(self, name: str) -> bytes:
        return self._files.peek(self._paths[name])

    def place(self, file: str, line: int | None) -> Place:
        return Place(self._paths.get(file, self.folder / file), line)

    def explained(self, error: SourceError) -> ModkitError:
        return ModkitError(error.cause, self.place(error.file, error.line))

    def _remember(self, purpose: object, inputs: object, build: Callable[[], T]) -> T:
        known = self._files.remember_each(
            ("C++", self.folder), {purpose: inputs}, lambda _: [build()]
        )
        return known[purpose]

    @cached_property
    def _dialect(self) -> Dialect:
        makefiles = (name for name in self._shared if "makefile" in name.lower())
        symbols = {k: v for name in makefiles for k, v in symbols_in(self.read(name)).items()}
        return Dialect(tuple((_PREDEFINED | symbols).items()), _DROPPED, _UNEXPANDED)

    @cached_property
    def _headers(self) -> Headers:
        def read() -> Headers:
            names = [name for name in self._shared if name.lower().endswith((".h", ".hpp"))]
            names.sort(key=lambda name: name.lower() != MAIN_HEADER)
            return read_headers({name: self.read(name) for name in names}, self._dialect)

        return self._remember(Headers.__name__, self._shared, read)

    def _outline_of(self, name: str) -> Outline:
        return self._remember(
            name,
            (self._fingerprints[name], self._shared),
            lambda: read_implementation(self.read(name), name, self._headers, self._dialect),
        )

    def _files_with(self, name: str) -> Iterator[str]:
        wanted = name.encode("latin-1")
        yield from self.remember(
            ("files with", name),
            lambda: [file for file, data in self._contents.items() if wanted in data],
        )

    @cached_property
    def _contents(self) -> dict[str, bytes]:
        return {name: searchable(self.read(name)) for name in self.implementations}

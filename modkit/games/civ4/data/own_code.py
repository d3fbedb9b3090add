"""A mod's own game code, built or as source, and the files that it plainly reads."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from modkit.base.errors import ModkitError
from modkit.games.civ4.data.source_folders import source_folders
from modkit.storage import disk
from modkit.storage.working_copy import WorkingCopy
from modkit.xml.layers import Layer, Owner

if TYPE_CHECKING:
    from modkit.games.civ4.data.dll_source import DllSource

_LOADER = "CvXMLLoadUtilitySet.cpp"
_DLL = "CvGameCoreDLL.dll"
_TEXT_OR_COMMENT = re.compile(rb'("(?:[^"\\\n]|\\.)*+")|//[^\n]*+|/\*.*?(?:\*/|\Z)', re.S)
_DEFINES_READ = re.compile(
    rb'ReadGlobalDefines\s*+\(\s*+"([^"]++)"|enumerateFiles\s*+\([^;"]*+"(xml[^"]*defines[^"]*)"',
    re.I,
)
# What the stock code, and code that splits tables, give as the pattern of files to search for.
_MODULE_SEARCH = re.compile(rb"modules\\{1,2}\*_%s")
_SPLIT_SEARCH = re.compile(rb"xml[\\/]{1,2}%s[\\/]{1,2}\*_?%s")


class _FilesRead(NamedTuple):
    """What a search of the code's text shows of the files that it reads."""

    define_files: tuple[str, ...] = ()
    splits_tables: bool | None = None


class OwnCode:
    """A mod's DLL and its C++. A checkout often has only the one, and a release the other."""

    def __init__(self, files: WorkingCopy, layers: Sequence[Layer]) -> None:
        self._files = files
        self._mods = [layer for layer in reversed(layers) if layer.owner is not Owner.GAME]

    @cached_property
    def dll(self) -> Path | None:
        found = (disk.find_child(mod.folder, _DLL) for mod in self._mods)
        return next(filter(None, found), None)

    @cached_property
    def source_folders(self) -> Sequence[Path]:
        """Those of the last mod that has C++ or a DLL. With several, the user has to choose."""
        for mod in self._mods:
            search = partial(source_folders, mod.mod_folder)
            found = [mod.source] if mod.source else self._files.remember((OwnCode, mod), (), search)
            if found or disk.find_child(mod.folder, _DLL):
                return found
        return ()

    @cached_property
    def source(self) -> "DllSource | None":
        if len(self.source_folders) != 1:
            return None
        from modkit.games.civ4.data.dll_source import read_source  # Most mods need no C++ parser.

        source = read_source(self._files, self.source_folders[0])
        return source if source.implementations else None

    @property
    def is_present(self) -> bool:
        return bool(self.dll or self.source_folders)

    @property
    def define_files(self) -> tuple[str, ...]:
        """Those that the source names, in its order: lower-case paths, perhaps with a `*`."""
        return self._files_read(self._loader).define_files

    @property
    def splits_tables(self) -> bool | None:
        """Whether `XML/<folder>/*_<table's file>` is read. None if the code does not show it."""
        if not self.is_present:
            return False
        shown = (self._files_read(path).splits_tables for path in (self._loader, self.dll))
        return next((answer for answer in shown if answer is not None), None)

    @cached_property
    def _loader(self) -> Path | None:
        """The file of C++ that loads the XML."""
        folders = self.source_folders
        return disk.look_for(folders[0], _LOADER) if len(folders) == 1 else None

    def _files_read(self, path: Path | None) -> _FilesRead:
        with suppress(ModkitError):
            if path:
                return self._files.parsed(
                    path, _in_dll if path == self.dll else _in_source, hold=False
                )
        return _FilesRead()


def _in_source(source: bytes) -> _FilesRead:
    code = _TEXT_OR_COMMENT.sub(lambda found: found[1] or b" ", source)
    paths = (b"".join(groups).decode("latin-1") for groups in _DEFINES_READ.findall(code))
    return _FilesRead(tuple(re.sub(r"[\\/]+", "/", path).lower() for path in paths), _splits(code))


def _in_dll(dll: bytes) -> _FilesRead:
    return _FilesRead(splits_tables=_splits(dll))


def _splits(code: bytes) -> bool | None:
    lower = code.lower()
    return True if _SPLIT_SEARCH.search(lower) else False if _MODULE_SEARCH.search(lower) else None

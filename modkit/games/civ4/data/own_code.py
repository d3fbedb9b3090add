"""A mod's own game code, built or as source, and the files that it plainly reads."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from modkit.base.errors import ModkitError
from modkit.games.civ4.data.dll_reading.loads import LOADER, Loads, loads_in_dll, loads_in_source
from modkit.games.civ4.data.source_folders import source_folders
from modkit.storage import disk
from modkit.storage.working_copy import WorkingCopy
from modkit.xml.layers import Layer, Owner

if TYPE_CHECKING:
    from modkit.games.civ4.data.dll_reading.reading import DllReading
    from modkit.games.civ4.data.dll_source import DllSource

_DLL, _STOCK_SOURCE = "CvGameCoreDLL.dll", "CvGameCoreDLL"


class OwnCode:
    """A mod's DLL and its C++. A checkout often has only the one, and a release the other."""

    def __init__(self, files: WorkingCopy, layers: Sequence[Layer]) -> None:
        self._files = files
        self._mods = [layer for layer in reversed(layers) if layer.owner is not Owner.GAME]
        self._games = [layer for layer in layers if layer.owner is Owner.GAME]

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

        stock = (disk.find_child(game.mod_folder, _STOCK_SOURCE) for game in self._games[-1:])
        source = read_source(self._files, self.source_folders[0], next(stock, None))
        return source if source.implementations else None

    @property
    def is_present(self) -> bool:
        return bool(self.dll or self.source_folders)

    @cached_property
    def reading(self) -> "DllReading | None":
        """What the source shows of the way in which the XML is read."""
        if not (source := self.source):
            return None
        from modkit.games.civ4.data.dll_reading.reading import DllReading

        return self._files.remember((DllReading, source.folder), source, lambda: DllReading(source))

    @cached_property
    def loads(self) -> Loads:
        """The files that the source names. The rest of it is read only if an `#if` has a say."""
        folders = self.source_folders
        loader = disk.look_for(folders[0], LOADER) if len(folders) == 1 else None
        found = self._search(loader, loads_in_source)
        return (found.is_conditional and self.reading and self.reading.loads) or found

    @property
    def splits_tables(self) -> bool | None:
        """Whether `XML/<folder>/*_<table's file>` is read. None if the code does not show it."""
        if not self.is_present:
            return False
        shown = self.loads.splits_tables
        return self._search(self.dll, loads_in_dll).splits_tables if shown is None else shown

    def _search(self, path: Path | None, search: Callable[[bytes], Loads]) -> Loads:
        with suppress(ModkitError):
            if path:
                return self._files.parsed(path, search, hold=False)
        return Loads()

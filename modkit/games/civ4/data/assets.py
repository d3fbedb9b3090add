"""Which file the game reads for each path under `Assets`, and which files make each table."""

import posixpath
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path

from modkit.base.errors import ModkitError
from modkit.base.memo import memoized
from modkit.games.civ4.data.own_code import OwnCode
from modkit.storage import disk
from modkit.storage.working_copy import WorkingCopy
from modkit.xml.layers import Layer, LayerFile, Owner
from parsers.xml.document import scan_values
from schemas.civ4.editions import Edition
from schemas.civ4.families import STOCK
from schemas.civ4.tables import DEFINE, TEXT

_READ = (".xml", ".xsd")
LISTED = (*_READ, ".py")
"""Modules hold scripts too, and one walk of their folders serves both."""
_DEFINE_MODULES = ("globaldefines.xml", "pythoncallbackdefines.xml")


def relative_path(source: LayerFile) -> str:
    return "/".join(source.path.parts[len(source.layer.folder.parts) :])


def is_module(source: LayerFile) -> bool:
    return relative_path(source).lower().startswith("modules/")


def _is_text(path: str) -> bool:
    return path.startswith("xml/text/") and path.endswith(".xml")


def _last_word(path: str) -> str:
    return path.rpartition("/")[2].rpartition("_")[2]


def _winners(listed: Sequence[tuple[Layer, Sequence[Path]]]) -> dict[str, LayerFile]:
    return {
        "/".join(path.parts[len(layer.folder.parts) :]).lower(): LayerFile(layer, path)
        for layer, paths in listed
        for path in paths
        if path.name.lower().endswith(_READ)
    }


class Assets:
    """The files that the game reads. The highest layer with a path, in any case, supplies it."""

    def __init__(
        self, files: WorkingCopy, layers: Sequence[Layer], modules: bool, edition: Edition
    ) -> None:
        self.layers = layers
        self.edition = edition
        self.loads_modules = modules and edition.has_modules
        self.code = OwnCode(files, layers)
        self._files = files
        self.family = STOCK
        self.known_tables: Mapping[str, str] = edition.table_files
        listed = [
            (layer, files.list(disk.spelled_as_on_disk(layer.folder, name), LISTED, recursive=True))
            for layer in layers
            for name in ("XML", "Modules")
        ]
        self.winners = files.remember((_winners, *layers), listed, lambda: _winners(listed))
        """By lower-case path under `Assets`."""

    @property
    def has_own_code(self) -> bool:
        """With that, the stock rules may not hold."""
        return self.code.is_present or self.family is not STOCK

    @cached_property
    def table_files(self) -> Mapping[str, str]:
        """The known ones, and those that the mod's C++ adds or moves."""
        loads, found = self.code.loads.tables, dict(self.known_tables)
        named = {load.file.lower() for load in loads}
        for load in loads:
            path = f"xml/{load.file}".lower()
            is_there = path in self.winners or path in self._prefixed
            if is_there and found.get(load.kind, "").lower() not in named:
                found[load.kind] = load.file
        return found

    @cached_property
    def kinds(self) -> tuple[str, ...]:
        """The tables that the DLL reads."""
        return (*self.table_files, DEFINE, TEXT)

    @cached_property
    def loaded_modules(self) -> list[str]:
        return self.module_paths if self.loads_modules else []

    @cached_property
    def module_paths(self) -> list[str]:
        return sorted(path for path in self.winners if path.startswith("modules/"))

    def merges(self, kind: str) -> bool:
        return self.family.merges_entries and kind in self.table_files

    @memoized
    def sources(self, kind: str) -> list[LayerFile]:
        if kind == TEXT:
            return self._text_sources()
        if kind == DEFINE:
            return self._define_sources()
        path = f"xml/{self.table_files[kind]}".lower()
        return [*self.main_files(path), *self.modules(posixpath.basename(path))]

    def main_files(self, path: str) -> list[LayerFile]:
        """A table's own file, then the parts that a mod's DLL adds, as `Rome_<that name>`."""
        main, parts = self.present(path), self.present(*self._prefixed.get(path, ()))
        splits = self.code.splits_tables if parts else False
        if splits is None:
            return [*main, *(part for part in parts if not self._is_backup(part, main))]
        return [*main, *parts] if splits else main

    @cached_property
    def _prefixed(self) -> dict[str, list[str]]:
        """The mods' files that are named `<anything>_<name>`, by the path without that prefix."""
        found: dict[str, list[str]] = {}
        own = (p for p, source in self.winners.items() if source.layer.owner is not Owner.GAME)
        # The game lists a folder as NTFS sorts it: by upper case, so letters precede `_`.
        for path in sorted((path for path in own if path.startswith("xml/")), key=str.upper):
            folder, name = posixpath.split(path)
            if start := name.rfind("_civ4") + 1:
                found.setdefault(f"{folder}/{name[start:]}", []).append(path)
        return found

    def _is_backup(self, part: LayerFile, main: Sequence[LayerFile]) -> bool:
        """`Old_CIV4UnitInfos.xml` is named like a part, but repeats most of the table."""
        with suppress(ModkitError):  # An unreadable file is reported with its table.
            *whole, own = (
                set(self._files.parsed(source.path, scan_values, "Type", hold=False))
                for source in (*main, part)
            )
            types = set().union(*whole)
            return 2 * len(types & own) > len(types)
        return False

    def modules(self, name: str) -> list[LayerFile]:
        """The module files that join the table whose own file has this name."""
        return self.present(*(path for path in self.ending_like(name) if path.endswith(f"_{name}")))

    def ending_like(self, name: str) -> Sequence[str]:
        """The loaded modules whose names have the same last word, which narrows the search."""
        return self._modules_by_ending.get(_last_word(name), ())

    @cached_property
    def _modules_by_ending(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self.loaded_modules:
            found.setdefault(_last_word(path), []).append(path)
        return found

    def text_modules(self) -> list[LayerFile]:
        return self.modules("civ4gametext.xml")

    def beside(self, source: LayerFile, name: str) -> LayerFile | None:
        """The file that a relative name leads to, which may lie in another layer."""
        folder = posixpath.dirname(relative_path(source))
        return self.winners.get(posixpath.normpath(posixpath.join(folder, name)).lower())

    def files_without_table(self) -> list[LayerFile]:
        """Data files that belong to none of the game's tables."""
        used = {source for kind in self.kinds for source in self.sources(kind)}
        modules = set(self.loaded_modules)
        return [
            source
            for path, source in sorted(self.winners.items())
            if source not in used
            and path.endswith(".xml")
            and "schema" not in posixpath.basename(path)
            and (path in modules or not path.startswith("modules/"))
        ]

    def _define_sources(self) -> list[LayerFile]:
        stock = [f"xml/{name.lower()}" for name in self.edition.define_files]
        if named := self.code.loads.define_files:
            paths = sorted(path for path in self.winners if path.startswith("xml/"))
            read = [path for pattern in named for path in paths if fnmatchcase(path, pattern)]
        else:
            read = [*stock, *(self._customary_defines() if self.has_own_code else ())]
        modules = [source for name in _DEFINE_MODULES for source in self.modules(name)]
        return [*self.present(*dict.fromkeys(read)), *modules]

    def _customary_defines(self) -> list[str]:
        """Without its source, nothing says which further files a DLL reads. As a rule, these."""
        return [
            path
            for path in sorted(self.winners)
            if posixpath.dirname(path) == "xml" and "globaldefines" in path and "schema" not in path
        ]

    def _text_sources(self) -> list[LayerFile]:
        paths = sorted(path for path in self.winners if _is_text(path))
        sources = [*self.present(*paths), *self.text_modules()]
        return sorted(sources, key=lambda source: self.layers.index(source.layer))

    def present(self, *paths: str) -> list[LayerFile]:
        return [self.winners[path] for path in paths if path in self.winners]

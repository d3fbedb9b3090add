"""Which files make each table, under module lists and with split tables."""

import posixpath
from collections.abc import Sequence
from functools import cached_property

from modkit.games.civ4.data.assets import Assets
from modkit.games.civ4.data.module_lists import ModuleLists
from modkit.storage import disk
from modkit.storage.working_copy import WorkingCopy
from modkit.xml.layers import Layer, LayerFile, Owner
from schemas.civ4.editions import Edition
from schemas.civ4.families import C2C, WOC
from schemas.civ4.tables import TABLE_FILES
from schemas.civ4.woc import C2C_TABLE_FILES, MODULE_LIST


def has_module_list(files: WorkingCopy, layers: Sequence[Layer]) -> bool:
    """What tells the family: its DLL is often left out of a checkout."""
    mods = (layer.folder for layer in layers if layer.owner is not Owner.GAME)
    folders = (disk.spelled_as_on_disk(mod, "Modules") for mod in mods)
    return any(files.list(folder, MODULE_LIST, recursive=False) for folder in folders)


class WocAssets(Assets):
    """The files that a World of Civilization DLL reads."""

    def __init__(
        self, files: WorkingCopy, layers: Sequence[Layer], modules: bool, edition: Edition
    ) -> None:
        super().__init__(files, layers, True, edition)
        in_modules = {path: self.winners[path] for path in self.module_paths}
        # With the ini's switch on, the DLL searches for modules as the stock game does.
        self.module_lists = None if modules else ModuleLists(files, in_modules)
        has_xsd = any(path.endswith(".xsd") for path in self.winners)
        is_split = any(path not in parts for path, parts in self._parts.items())
        self.family = C2C if has_xsd or is_split else WOC
        if self.family is C2C:
            self.known_tables = C2C_TABLE_FILES

    @cached_property
    def loaded_modules(self) -> list[str]:
        paths = self.module_lists.paths if self.module_lists else self.module_paths
        return [path for path in paths if posixpath.basename(path) != MODULE_LIST]

    def main_files(self, path: str) -> list[LayerFile]:
        return self.present(*(self._parts.get(path, [path]) if self.family is C2C else [path]))

    def modules(self, name: str) -> list[LayerFile]:
        """Under a list, a module's file needs no prefix."""
        endings = (f"_{name}", f"/{name}") if self.module_lists else (f"_{name}",)
        return self.present(*(path for path in self.ending_like(name) if path.endswith(endings)))

    def text_modules(self) -> list[LayerFile]:
        """Text is read from every folder, whatever the lists say."""
        paths = (p for p in self.module_paths if "_civ4gametext" in posixpath.basename(p))
        return self.present(*paths)

    def files_without_table(self) -> list[LayerFile]:
        """Without the game's files for the tables that were split, moved or dropped."""
        tables = (self.winners.get(f"xml/{path}".lower()) for path in TABLE_FILES.values())
        unused = {source for source in tables if source and source.layer.owner is Owner.GAME}
        return [source for source in super().files_without_table() if source not in unused]

    @cached_property
    def _parts(self) -> dict[str, list[str]]:
        """The mods' own files for each table, such as `Regular_CIV4BuildingInfos.xml`."""
        parts = {}
        for table in (f"xml/{path}".lower() for path in C2C_TABLE_FILES.values()):
            own = [table for s in self.present(table) if s.layer.owner is not Owner.GAME]
            if paths := sorted([*own, *self._prefixed.get(table, ())], key=str.upper):
                parts[table] = paths
        return parts

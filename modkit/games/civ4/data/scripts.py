"""The Python that the game loads with a mod: which files those are, and what each says."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from modkit.checks.xml.queries import FileQueries, of_file
from modkit.checks.xml.sliced import SlicedFile
from modkit.games.civ4.data.assets import Assets
from modkit.model.findings import Finding
from modkit.storage import disk
from modkit.storage.working_copy import WorkingCopy, parse_file
from modkit.xml.layers import Layer, LayerFile, Owner
from parsers.python.script import Script, read_script
from schemas.civ4.scripts import LOOKUPS

_COMPILED = (".pyc", ".pyd")
_PACKAGE = "__init__"
_MAP_FOLDERS = ("PublicMaps", "PrivateMaps")


class Scripts:
    """A module goes by its file's name, in any folder and any case. The highest layer's wins."""

    def __init__(self, files: WorkingCopy, assets: Assets) -> None:
        self._files, self._layers = files, assets.layers
        self._mods = [layer for layer in assets.layers if layer.owner is not Owner.GAME]

    @cached_property
    def own(self) -> list[LayerFile]:
        """The mod's, with its map scripts. If the game itself is open, those that it loads."""
        if not self._mods:
            return [*self.modules.values()]
        return self._all_in(self._mods[-1])

    @cached_property
    def inherited(self) -> list[LayerFile]:
        """The modules that the game loads from the layers below the mod."""
        return [source for source in self.modules.values() if self._mods and not source.is_own]

    @cached_property
    def modules(self) -> dict[str, LayerFile]:
        """By their names in lower case."""
        found = (source for layer in self._layers for source in self.under_python(layer))
        return {module_of(source).lower(): source for source in found}

    @cached_property
    def has_the_games(self) -> bool:
        """Without them, nothing can be said of what is not in the mod."""
        return any(self.under_python(layer) for layer in self._layers if layer not in self._mods)

    @cached_property
    def importable(self) -> set[str]:
        """In lower case: every module, compiled or not, wherever the game may find it."""
        sources = (source for mod in self._mods for source in self._all_in(mod))
        compiled = (
            LayerFile(layer, path)
            for layer in self._layers
            for path in self._listed(layer.folder, "Python", _COMPILED)
        )
        return {*self.modules, *(module_of(source).lower() for source in (*sources, *compiled))}

    @cached_property
    def quoted_names(self) -> frozenset[str]:
        """Each string of one word in the mods' scripts. `UNIT_%` stands for a pattern."""
        return self._quoted_in(source for mod in self._mods for source in self._all_in(mod))

    @cached_property
    def quoted_names_with_the_games(self) -> frozenset[str]:
        return self.quoted_names | self._quoted_in(self.modules.values())

    def under_python(self, layer: Layer) -> list[LayerFile]:
        """All in a layer's `Python`, even two of one name."""
        return [LayerFile(layer, path) for path in self._listed(layer.folder, "Python")]

    def attempt(self, sources: Sequence[LayerFile]) -> dict[LayerFile, Script | Finding]:
        """With a finding for each file that cannot be read."""
        found = FileQueries.of(self._files).attempt(of_file(_script, source) for source in sources)
        return dict(zip(sources, found, strict=True))

    def read(self, sources: Iterable[LayerFile]) -> Iterator[tuple[LayerFile, Script]]:
        """Those that can be read."""
        found = self.attempt([*dict.fromkeys(sources)]).items()
        return ((source, script) for source, script in found if isinstance(script, Script))

    def _quoted_in(self, sources: Iterable[LayerFile]) -> frozenset[str]:
        return frozenset(" ".join(found.quoted_words for _, found in self.read(sources)).split())

    def _all_in(self, mod: Layer) -> list[LayerFile]:
        folders = [(mod.folder, "Python"), (mod.folder, "Modules")]
        folders += [(mod.mod_folder, name) for name in _MAP_FOLDERS]
        return [LayerFile(mod, path) for folder in folders for path in self._listed(*folder)]

    def _listed(self, folder: Path, name: str, suffix: disk.Suffix = ".py") -> list[Path]:
        paths = self._files.list(disk.spelled_as_on_disk(folder, name), suffix, recursive=True)
        return [path for path in paths if not path.name.startswith("._")]  # A Mac's side files.


def module_of(source: LayerFile) -> str:
    return source.path.parent.name if source.path.stem == _PACKAGE else source.path.stem


def _script(file: SlicedFile) -> Script:
    return parse_file(file.source.path, file.data, read_script, LOOKUPS)

"""The Python that the game loads with a mod: which files those are, and what each says."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from modkit.base.errors import Place
from modkit.base.memo import memoized
from modkit.checks.xml.queries import FileQueries, of_file
from modkit.checks.xml.sliced import SlicedFile
from modkit.games.civ4.data.assets import LISTED, Assets
from modkit.model.findings import Finding
from modkit.storage import disk
from modkit.storage.working_copy import WorkingCopy, parse_file
from modkit.xml.layers import Layer, LayerFile, Owner
from parsers.civ4.bug_config import BugConfig, read_config
from parsers.errors import ParseError
from parsers.python.script import Call, Script, read_script
from parsers.text import decode
from schemas.civ4.scripts import ANY_TYPE, LOOKUPS, MAP_FOLDERS, POSITION_TAKERS

_COMPILED = (".pyc", ".pyd")
_LONGEST_LINE = 2000
_PACKAGE = "__init__"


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

    @property
    def may_be_inherited(self) -> bool:
        """Told without listing them."""
        return any(disk.find_child(layer.folder, "Python") for layer in self._layers[:-1])

    @cached_property
    def modules(self) -> dict[str, LayerFile]:
        """By their names in lower case."""
        return self._by_name(self._layers)

    @cached_property
    def of_the_game(self) -> dict[str, LayerFile]:
        """As `modules`, without any mod."""
        return self._by_name(layer for layer in self._layers if layer not in self._mods)

    @cached_property
    def everything(self) -> list[LayerFile]:
        """Every layer's, even those that a higher one replaces."""
        in_mods = (source for mod in self._mods for source in self._all_in(mod))
        return [*self.of_the_game.values(), *in_mods]

    @cached_property
    def configs(self) -> list[LayerFile]:
        """The files of mods built on BUG that load modules and export functions."""
        return [
            LayerFile(mod, path)
            for mod in self._mods
            for path in self._listed(mod.folder, "Config", ".xml")
        ]

    @cached_property
    def configuration(self) -> BugConfig:
        found = FileQueries.of(self._files).attempt(of_file(_config, s) for s in self.configs)
        read = [config for config in found if isinstance(config, BugConfig)]
        return BugConfig(
            frozenset(word for config in read for word in config.words),
            frozenset(export for config in read for export in config.exports),
        )

    @cached_property
    def has_the_games(self) -> bool:
        """Without them, nothing can be said of what is not in the mod."""
        return bool(self.of_the_game)

    @cached_property
    def importable(self) -> set[str]:
        """In lower case: every module, compiled or not, wherever the game may find it."""
        compiled = (
            LayerFile(layer, path)
            for layer in self._layers
            for path in self._listed(layer.folder, "Python", _COMPILED)
        )
        return {module_of(source).lower() for source in (*self.everything, *compiled)}

    @cached_property
    def quoted_names(self) -> frozenset[str]:
        """Each string of one word in the mods' scripts. `UNIT_%` stands for a pattern."""
        read = self.read(source for mod in self._mods for source in self._all_in(mod))
        return frozenset(" ".join(script.quoted_words for _, script in read).split())

    @memoized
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

    def _by_name(self, layers: Iterable[Layer]) -> dict[str, LayerFile]:
        return {module_of(s).lower(): s for layer in layers for s in self.under_python(layer)}

    @memoized
    def _all_in(self, mod: Layer) -> list[LayerFile]:
        modules = self._listed(mod.folder, "Modules", LISTED)
        paths = [path for path in modules if path.name.lower().endswith(".py")]
        paths += (path for name in MAP_FOLDERS for path in self._listed(mod.mod_folder, name))
        return [*self.under_python(mod), *(LayerFile(mod, path) for path in paths)]

    def _listed(self, folder: Path, name: str, suffix: disk.Suffix = ".py") -> list[Path]:
        paths = self._files.list(disk.spelled_as_on_disk(folder, name), suffix, recursive=True)
        return [path for path in paths if not path.name.startswith("._")]  # A Mac's side files.


class ScriptText:
    """A script's bytes, and the places of offsets in them."""

    def __init__(self, files: WorkingCopy, source: LayerFile) -> None:
        self.data, self._path, self._files = files.peek(source.path), source.path, files
        plain = self.data.replace(b"\r\r\n", b"  \n").replace(b"\r\n", b" \n")
        self._plain = plain.replace(b"\r", b"\n")
        """With one kind of line end, and the same offsets."""

    def place(self, offset: int) -> Place:
        before = self._decoded(self.data[self._start_of_line(offset) : offset])
        return Place(self._path, self._plain.count(b"\n", 0, offset) + 1, column=len(before) + 1)

    def line_at(self, offset: int) -> str:
        start = self._start_of_line(offset)
        return self._decoded(b"".join(self.data[start : start + _LONGEST_LINE].splitlines()[:1]))

    def _start_of_line(self, offset: int) -> int:
        return self._plain.rfind(b"\n", 0, offset) + 1

    def _decoded(self, part: bytes) -> str:
        with suppress(ParseError):
            return decode(part, code_page=self._files.code_page)[0]
        return ""


def wanted_kind(call: Call) -> str:
    """The table that a looked-up name should be in, going by what is done with its position."""
    target = LOOKUPS[call.method]
    return POSITION_TAKERS.get(call.first or call.outer, target) if target == ANY_TYPE else target


def module_of(source: LayerFile) -> str:
    return source.path.parent.name if source.path.stem == _PACKAGE else source.path.stem


def _config(file: SlicedFile) -> BugConfig:
    return read_config(file.whole.document.root)


def _script(file: SlicedFile) -> Script:
    return parse_file(file.source.path, file.data, read_script, LOOKUPS)

"""Which file the game finds for a path to art or sound: loose in a layer, or in its archives."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from modkit.base.errors import ModkitError, Place, file_error
from modkit.base.memo import memoized
from modkit.model.icons import PackedFile
from modkit.storage import disk
from modkit.storage.retrying import retried
from modkit.storage.working_copy import WorkingCopy
from modkit.xml.layers import Layer, Owner
from parsers.civ4.fpk import Member, read_index
from parsers.errors import ParseError
from schemas.civ4.art import ART_SUFFIXES, SOUND_SUFFIXES

_SUFFIXES = (*ART_SUFFIXES, *SOUND_SUFFIXES)
_ATLAS_FORM = re.compile(r",?([^,]*),([^,]+),\s*(-?[0-9]{1,4})\s*,\s*(-?[0-9]{1,4})")


class ArtValue(NamedTuple):
    """A field's value: `path`, or for a button also `,path,atlas,column,row`."""

    path: str
    atlas: str = ""
    cell: tuple[int, int] | None = None
    """Its column and row, from 1."""

    @classmethod
    def of(cls, value: str) -> "ArtValue":
        if not (form := _ATLAS_FORM.fullmatch(value)):
            return cls(value.strip(",").partition("::")[0].strip())  # After `::`, a model's node.
        column, row = int(form[3]), int(form[4])
        return cls(
            form[1].strip(), form[2].strip(), (column, row) if min(column, row) > 0 else None
        )


class ArtFile(NamedTuple):
    """A loose file, or else the archive that has it."""

    layer: Layer
    path: Path
    packed: PackedFile | None = None


class Archive(NamedTuple):
    """An FPK file, and what it holds or why that is not known."""

    layer: Layer
    path: Path
    members: Mapping[str, Member]
    fault: str = ""


def key_of(written: str) -> str:
    """A path as it is compared: in lower case, with forward slashes. Empty if it leads outside."""
    key = posixpath.normpath(written.strip().lower().replace("\\", "/").lstrip("/"))
    return "" if key.startswith(".") or ":" in key else key.removeprefix("assets/")


class ArtFiles:
    """The highest layer with a path supplies it, and in a layer a loose file beats a packed one."""

    def __init__(self, files: WorkingCopy, layers: Sequence[Layer]) -> None:
        self._files, self._layers = files, layers
        self._opened: dict[Layer, list[Archive]] = {}

    def find(self, written: str) -> ArtFile | None:
        """It lists only the folders on that path, and reads only the archives that it must."""
        key = key_of(written)
        folder, _, name = key.rpartition("/")
        for layer in reversed(self._layers) if key else ():
            if path := self._in_folder(layer, folder).get(name):
                return ArtFile(layer, path)
            if packed := self._packed(layer, key):
                return packed
        return None

    def find_among_many(self, key: str) -> ArtFile | None:
        """As `find`, after listing all below the path's first folder."""
        top = key.partition("/")[0]
        for layer in reversed(self._layers):
            if path := self.loose(layer, top).get(key):
                return ArtFile(layer, path)
            if packed := self._packed(layer, key):
                return packed
        return None

    @memoized
    def loose(self, layer: Layer, top: str) -> Mapping[str, Path]:
        """By key, the files below one of a layer's folders, such as `art`."""
        paths = self._files.list(self._folder(layer, top), _SUFFIXES, recursive=True)
        depth = len(layer.folder.parts)
        return self._files.remember(
            (ArtFiles, layer, top),
            paths,
            lambda: {"/".join(path.parts[depth:]).lower(): path for path in paths},
        )

    def keys_below(self, top: str) -> Iterator[str]:
        for layer in self._layers:
            yield from self.loose(layer, top)
            yield from (key for archive in self.archives(layer) for key in archive.members)

    def archives(self, layer: Layer) -> list[Archive]:
        if layer not in self._opened:
            self._opened[layer] = [self._archive(layer, p) for p in self.archive_paths(layer)]
        return self._opened[layer]

    def has_opened(self, layer: Layer) -> bool:
        return layer in self._opened

    @memoized
    def archive_paths(self, layer: Layer) -> list[Path]:
        paths = self._files.list(layer.folder, ".fpk", recursive=False)
        return [path for path in paths if not path.name.startswith("._")]  # A Mac's side files.

    @cached_property
    def has_the_games(self) -> bool:
        """The original game packs most of its art, so a copy without archives lacks that."""
        return self._layers[0].owner is Owner.GAME and bool(self.archive_paths(self._layers[0]))

    @cached_property
    def is_complete(self) -> bool:
        """Whether a file that is not found is missing."""
        archives = (archive for layer in self._layers for archive in self.archives(layer))
        return self.has_the_games and not any(archive.fault for archive in archives)

    def _packed(self, layer: Layer, key: str) -> ArtFile | None:
        for archive in reversed(self.archives(layer)):
            if member := archive.members.get(key):
                return ArtFile(layer, archive.path, PackedFile(key, *member))
        return None

    def _archive(self, layer: Layer, path: Path) -> Archive:
        def read() -> Archive:
            try:
                return Archive(layer, path, _index_of(path, self._files.code_page))
            except (ModkitError, ParseError) as error:
                return Archive(layer, path, {}, error.cause)

        return self._files.remember((Archive, layer, path), self._files.stamp(path), read)

    @memoized
    def _in_folder(self, layer: Layer, folder: str) -> dict[str, Path]:
        with suppress(ModkitError):  # An icon is not worth an error.
            paths = self._files.list(self._folder(layer, folder), _SUFFIXES, recursive=False)
            return {path.name.lower(): path for path in paths}
        return {}

    def _folder(self, layer: Layer, folder: str) -> Path:
        """One that only an unsaved edit makes is spelt as that has it."""
        found = disk.spelled_as_on_disk(layer.folder, *filter(None, folder.split("/")))
        depth, wanted = len(found.parts), str(found).lower()
        planned = (Path(*path.parts[:depth]) for path in self._files.edits if not found.exists())
        return next((path for path in planned if str(path).lower() == wanted), found)


def _index_of(path: Path, code_page: str) -> dict[str, Member]:
    if not path.is_file():  # Opening a pipe would wait for ever.
        raise ModkitError("it is no file on the disk", Place(path))
    try:
        with retried(path, lambda: path.open("rb")) as stream:
            return read_index(stream, path.stat().st_size, code_page)
    except OSError as error:
        raise file_error("read", path, error) from error

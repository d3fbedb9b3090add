"""Which files make each table, as told by their names."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from modkit.base.memo import memoized
from modkit.games.oldworld.data.folders import MOD_INFO
from modkit.games.oldworld.data.merge import ID_FIELD, in_reading_order
from modkit.model.tables import Kind
from modkit.storage.working_copy import WorkingCopy
from modkit.xml.layers import Layer, LayerFile
from parsers.oldworld.filenames import Mode, role_of
from schemas.fields import words_of
from schemas.oldworld.meanings import group_of


class Layout:
    """The tables that some folders have, each with its files."""

    def __init__(self, listed: Sequence[tuple[Layer, Sequence[Path]]]) -> None:
        self.removal_files: list[LayerFile] = []
        self.spellings: dict[str, str] = {}
        """Each kind, which is in lower case, as its first file spells it."""
        self.files_by_kind: dict[str, list[LayerFile]] = {}
        """In load order, and with those that a later file replaces."""
        for layer, paths in listed:
            for path in paths:
                table, mode = role_of(path.stem)
                if mode is Mode.REMOVE:
                    self.removal_files.append(LayerFile(layer, path))
                elif path.name.lower() != MOD_INFO.lower():
                    self.spellings.setdefault(table.lower(), table)
                    self.files_by_kind.setdefault(table.lower(), []).append(LayerFile(layer, path))

    @memoized
    def sources(self, kind: str) -> Sequence[LayerFile]:
        return in_reading_order(self.files_by_kind.get(kind, ()))

    @cached_property
    def kinds(self) -> list[Kind]:
        return [
            Kind(
                kind,
                words_of(self.spellings[kind]),
                group_of(kind),
                ID_FIELD,
                is_modded=any(source.is_own for source in sources),
            )
            for kind, sources in sorted(self.files_by_kind.items())
        ]


def layout_of(files: WorkingCopy, layers: Sequence[Layer]) -> Layout:
    """The same object until a file comes or goes."""
    listed = [(layer, files.list(layer.folder, ".xml", recursive=False)) for layer in layers]
    return files.remember((Layout, *layers), listed, lambda: Layout(listed))

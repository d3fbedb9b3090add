"""Tables in files outside the game's own list: audio, name lists, and whatever a mod adds."""

from dataclasses import replace
from typing import NamedTuple

from modkit.checks.xml.queries import FileQueries, of_file
from modkit.checks.xml.sliced import SlicedFile
from modkit.games.civ4.data.assets import Assets, relative_path
from modkit.games.civ4.data.entries import discover_elements
from modkit.model.findings import Finding, Severity
from modkit.xml.data import XmlData
from modkit.xml.layers import LayerFile
from schemas.civ4.tables import OTHER_FILES


class OtherTable(NamedTuple):
    source: LayerFile
    is_read: bool


class OtherFiles:
    def __init__(self, data: XmlData, assets: Assets) -> None:
        self.tables: dict[str, OtherTable] = {}
        """By kind: the entry tag, or `Tag@File` where another file has that tag already."""
        self.problems: list[Finding] = []
        self._taken = assets.kinds
        paths = (f"xml/{path.lower()}" for path in OTHER_FILES)
        known = [assets.winners[path] for path in paths if path in assets.winners]
        sources = [*known, *(source for source in assets.leftovers() if source not in known)]
        found = FileQueries.of(data.files).attempt(
            of_file(_entry_tags, source) for source in sources
        )
        for source, tags in zip(sources, found, strict=True):
            if not isinstance(tags, Finding):
                self._add(source, tags, is_read=source in known)
            elif source in known:
                self.problems.append(tags)
            else:
                message = f"{tags.message} The stock game does not read it either."
                self.problems.append(replace(tags, severity=Severity.NOTE, message=message))

    def _add(self, source: LayerFile, tags: list[str], *, is_read: bool) -> None:
        whole_path = relative_path(source).replace("/", ".")
        for tag in tags:
            names = (tag, f"{tag}@{source.path.stem}", f"{tag}@{whole_path}")
            name = next(
                name for name in names if name not in self.tables and name not in self._taken
            )
            self.tables[name] = OtherTable(source, is_read)


def _entry_tags(file: SlicedFile) -> list[str]:
    return list(discover_elements(file.whole.document.root))

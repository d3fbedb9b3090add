"""Tables in files outside the game's own list: audio, name lists, and whatever a mod adds."""

from dataclasses import replace
from typing import NamedTuple

from modkit.checks.xml.queries import FileQueries, of_file
from modkit.checks.xml.sliced import SlicedFile
from modkit.games.civ4.data.assets import Assets, relative_path
from modkit.games.civ4.data.entries import discover_elements
from modkit.model.findings import Finding, Severity
from modkit.storage.working_copy import WorkingCopy
from modkit.xml.layers import LayerFile
from schemas.civ4.tables import OTHER_FILES


class OtherTable(NamedTuple):
    """The file of such a table, and whether the stock game reads it."""

    source: LayerFile
    is_read: bool


class OtherFiles(NamedTuple):
    """All such tables, and a finding for each file that cannot be read."""

    tables: dict[str, OtherTable]
    """By kind: the entry tag, or `Tag@File` where another file has that tag already."""
    problems: list[Finding]


def other_files(files: WorkingCopy, assets: Assets) -> OtherFiles:
    tables, problems = others = OtherFiles({}, [])
    known = assets.present(*(f"xml/{path.lower()}" for path in OTHER_FILES))
    sources = [*known, *(source for source in assets.files_without_table() if source not in known)]
    found = FileQueries.of(files).attempt(of_file(_entry_tags, source) for source in sources)
    for source, tags in zip(sources, found, strict=True):
        if not isinstance(tags, Finding):
            whole_path = relative_path(source).replace("/", ".")
            for tag in tags:
                names = (tag, f"{tag}@{source.path.stem}", f"{tag}@{whole_path}")
                kind = next(n for n in names if n not in tables and n not in assets.kinds)
                tables[kind] = OtherTable(source, source in known)
        elif source in known:
            problems.append(tags)
        else:
            message = f"{tags.message} The stock game does not read it either."
            problems.append(replace(tags, severity=Severity.NOTE, message=message))
    return others


def _entry_tags(file: SlicedFile) -> list[str]:
    return list(discover_elements(file.whole.document.root))

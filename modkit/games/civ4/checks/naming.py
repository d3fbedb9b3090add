"""The entry and field of a finding, where its element alone does not tell them."""

from collections.abc import Iterable, Iterator
from functools import cache

from modkit.games.civ4.checks.catalogue import Civ4Catalogue
from modkit.games.civ4.data.entries import VALUE
from modkit.model.findings import Finding
from modkit.model.paths import leaves
from modkit.model.tables import Entry
from modkit.xml.layers import LayerFile
from schemas.civ4.tables import DEFINE_VALUE_TAGS


def named(mod: Civ4Catalogue, findings: Iterable[Finding]) -> Iterator[Finding]:
    """An entry without a Type goes by its number in the table, and a define's value by `value`."""
    parts = mod.slices(*mod.data.assets.table_files)
    numbered = {p.source.path: (p.kind, p.source) for p in parts if p.digest.first_words}

    @cache
    def spans(kind: str, source: LayerFile) -> list[tuple[int, int, Entry]]:
        return [
            (document.line(element), document.line([*element.iter("*")][-1]), entry)
            for entry in mod.data.xml_entries(kind)
            for (file, element) in entry.definitions
            if entry.is_numbered and file.source == source and (document := file.document)
        ]

    for finding in findings:
        path, line = finding.place.file, finding.place.line or 0
        if finding.field in DEFINE_VALUE_TAGS:
            yield finding.about(finding.entry, VALUE)
        elif not finding.entry and finding.place.column and path in numbered:
            around = (e for first, last, e in spans(*numbered[path]) if first <= line <= last)
            entry = next(around, None)
            yield finding.about(entry.id, _field_on(line, entry)) if entry else finding
        else:
            yield finding


def _field_on(line: int, entry: Entry) -> str:
    fields = [path for path, node in leaves(entry.root) if node.place and node.place.line == line]
    return fields[0] if len(fields) == 1 else ""

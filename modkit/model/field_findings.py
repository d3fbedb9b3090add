"""Telling which field of an entry a finding is about."""

from collections.abc import Iterable, Sequence

from modkit.model.findings import Finding, worst_first
from modkit.model.outline import Field, walk
from modkit.model.tables import Entry


def findings_in(entry: Entry, findings: Iterable[Finding]) -> list[Finding]:
    """The worst first. Entries of two kinds may share an identifier, but not a file."""
    own = [found for found in findings if found.entry == entry.id and not found.is_hidden]
    if not own:
        return []
    places = (node.place for node in (entry.root, *entry.root.children))
    files = {place.file for place in places if place}
    return worst_first(found for found in own if found.place.file in files or _has(entry, found))


def field_of(finding: Finding, fields: Sequence[Field]) -> Field | None:
    """The line with its path or on its line of the file, or else the nearest one around that."""
    lines = {
        part.address.field: shown
        for shown in walk(fields)
        for part in (shown.row, shown.key, shown)
        if part
    }
    path = finding.field
    if path not in lines and finding.place.line:
        there = [shown for shown in walk(fields) if _is_written_at(shown, finding)]
        if len(there) == 1:
            return there[0]
    while path and path not in lines:
        path = path.rpartition("/")[0]
    return lines.get(path)


def _has(entry: Entry, finding: Finding) -> bool:
    return entry.root.child(finding.field.partition("/")[0]) is not None


def _is_written_at(shown: Field, finding: Finding) -> bool:
    places = (part.node.place for part in (shown.row, shown.key, shown) if part and part.node)
    return any(p and (p.file, p.line) == (finding.place.file, finding.place.line) for p in places)

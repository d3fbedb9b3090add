"""What a comparison finds, and how that is put in words."""

from collections.abc import Sequence
from typing import NamedTuple

from modkit.base.words import listed
from modkit.model.comparison import ChangeType, Difference, SaveRisk
from modkit.model.nodes import Node, one_line
from modkit.xml.comparing.fields import FieldChange
from modkit.xml.data import XmlData
from modkit.xml.entries import XmlEntry

_LONGEST_SHOWN = 100


class EntryChange(NamedTuple):
    """What became of one entry. One that was both moved and edited has two of these."""

    type: ChangeType
    old: XmlEntry | None
    new: XmlEntry | None
    fields: Sequence[FieldChange] = ()

    @property
    def entry(self) -> XmlEntry:
        entry = self.new or self.old
        assert entry
        return entry


class SaveImpact(NamedTuple):
    """The changes to a table that affect existing saves, and how they do."""

    changes: Sequence[EntryChange]
    verified: bool
    effect: str


def describe(change: EntryChange, label: str, before: XmlData, after: XmlData) -> list[Difference]:
    if change.type is ChangeType.EDITED:
        return [_field_difference(label, field) for field in change.fields]
    kind, entry_id = change.entry.kind, change.entry.id
    if change.type is ChangeType.REMOVED:
        return [Difference(label, "", entry_id, None, f"{label}: removed from {kind}")]
    if change.type is ChangeType.RENAMED and change.old:
        text = f"{label}: renamed from {change.old.id}"
        return [Difference(label, "", change.old.id, entry_id, text)]
    position = after.table(kind).positions[entry_id]
    place = f"after {after.table(kind).entries[position - 1].id}" if position else "first"
    if change.old:
        old, new = str(before.table(kind).positions[change.old.id] + 1), str(position + 1)
        text = f"{label}: moved from position {old} to {new}, {place}"
        return [Difference(label, "", old, new, text)]
    how = (
        f"inserted in {kind}, {place}" if change.type is ChangeType.INSERTED else f"added to {kind}"
    )
    return [Difference(label, "", None, entry_id, f"{label}: {how}")]


def _field_difference(label: str, change: FieldChange) -> Difference:
    old, new = value_in_words(change.old), value_in_words(change.new)
    if change.is_row:
        what = f"added {_shown(new)}" if change.new else f"removed {_shown(old)}"
    else:
        omitted = f"{change.spec.default} (omitted)" if change.spec.default else "(omitted)"
        before = omitted if old is None else _shown(old, new or "")
        after = omitted if new is None else _shown(new, old or "")
        what = f"{before} -> {after}"
    return Difference(label, change.path, old, new, f"{label} {change.path}".strip() + f": {what}")


def value_in_words(node: Node | None) -> str | None:
    if node is None:
        return None
    attributes = [f'{name}="{value}"' for name, value in node.attributes]
    inner = one_line(node, len(node.children)) if node.children else node.text
    return " ".join([*attributes, inner]).strip()


def _shown(value: str | None, other: str = "") -> str:
    """On one line. A long text is cut to the part where it starts to differ from the other."""
    text, other = " ".join((value or "").split()), " ".join(other.split())
    if len(text) > _LONGEST_SHOWN:
        differing = (i for i, (a, b) in enumerate(zip(text, other, strict=False)) if a != b)
        start = max(0, next(differing, min(len(text), len(other))) - _LONGEST_SHOWN // 4)
        end = start + _LONGEST_SHOWN
        text = "…" * (start > 0) + text[start:end] + "…" * (end < len(text))
    return text or "(empty)"


def risk_of(kind: str, impact: SaveImpact) -> SaveRisk:
    entries = list(dict.fromkeys(change.entry.id for change in impact.changes))
    summary = listed(f"{change.entry.id} {change.type}" for change in impact.changes)
    return SaveRisk(kind, entries, impact.verified, f"{kind} ({summary}): {impact.effect}")

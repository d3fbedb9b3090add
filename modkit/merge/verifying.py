"""Reading a merged mod as the game would, to see that it holds what both sides changed."""

from collections.abc import Collection, Iterator, Sequence

from lxml.etree import tostring

from modkit.base.errors import ModkitError
from modkit.merge.conflicts import ThreeWay
from modkit.merge.rules import MergeRules
from modkit.merge.tables import shape_of
from modkit.model.nodes import Node
from modkit.model.streaming import trees_dropped
from modkit.model.tables import Entry
from modkit.xml.comparing.fields import Shape, meaning
from modkit.xml.data import XmlData
from modkit.xml.entries import XmlEntry


def verify(
    data: ThreeWay[XmlData],
    result: XmlData,
    rules: MergeRules,
    entries: Collection[tuple[str, str]],
) -> list[str]:
    """Raises if one of these entries, each a kind and an identifier, is not as it should be.

    Where it is defined more than once, another definition can rightly hide a change that was
    brought in. That is returned as a warning.
    """
    warnings, sides = [], (*data, result)
    for kind, entry_id in entries:
        tables = [side.table(kind) for side in sides]
        found = [table.get(entry_id) for table in tables]
        if any(table.problems for table in tables) or _is_taken_as_written(found):
            continue
        with trees_dropped(found):
            original, mine, theirs, merged = (entry.root if entry else None for entry in found)
            shape = shape_of(sides, rules, kind, entry_id)
            wrong = list(_wrong_fields(ThreeWay(original, mine, theirs), merged, shape))
        if not wrong:
            continue
        subject = f"{entry_id} {', '.join(wrong)}".strip()
        present = [entry for entry in found if isinstance(entry, XmlEntry)]
        is_layered = any(len(entry.definitions) > 1 for entry in present)
        if not is_layered and merged and mine and theirs:
            cause = f"the merged {subject} did not read back as it should, so nothing was changed"
            raise ModkitError(cause, present[-1].definitions[-1].place)
        warnings.append(f"{subject}: another file overrides or removes what the merge gave it.")
    return warnings


def _is_taken_as_written(entries: Sequence[Entry | None]) -> bool:
    """The merged entry has the very elements of the one side that changed any."""
    *versions, merged = (
        [
            (o.source.path.name.lower(), tostring(o.element, with_tail=False))
            for o in entry.definitions
        ]
        if isinstance(entry, XmlEntry)
        else []
        for entry in entries
    )
    written = ThreeWay(*versions)
    return written.winner is not None and written.of(written.winner) == merged


def _wrong_fields(roots: ThreeWay[Node | None], merged: Node | None, shape: Shape) -> Iterator[str]:
    """The fields that only one side changed, and which lack that change."""
    exists = roots.each(bool)
    if exists.of(exists.winner) != bool(merged):
        yield ""
    elif merged:
        fields, got = roots.each(shape.by_tag), shape.by_tag(merged)
        for tag in fields.original | fields.mine | fields.theirs | got:
            values = ThreeWay(*(_meaning(side.get(tag, ()), shape) for side in fields))
            if values.winner and values.of(values.winner) != _meaning(got.get(tag, ()), shape):
                yield tag


def _meaning(rows: Sequence[Node], shape: Shape) -> object:
    return meaning(Node("", children=tuple(rows)), shape)

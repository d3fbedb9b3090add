"""A new entry that has no effect until it is given one."""

from collections import Counter
from dataclasses import replace

from modkit.model.changes import blank
from modkit.model.nodes import Node
from modkit.model.tables import GameData
from schemas.fields import ValueType

_USUAL_NEUTRALS = ("-1", "100")
_SAMPLES = 40


def blank_entry(data: GameData, kind: str, *given: Node) -> Node:
    """A mod's own tag starts at -1 or 100 if that is what most of its entries have."""
    spec, entries = data.kind_spec(kind), data.table(kind).entries
    roots = [entries[n].root for n in range(0, len(entries), len(entries) // _SAMPLES + 1)]
    fields = []
    for field in spec.children:
        if field.type is ValueType.INTEGER and field.neutral_value is None:
            commonest = Counter(root.text_of(field.name) for root in roots).most_common(1)
            usual = next((text for text, _ in commonest if text in _USUAL_NEUTRALS), None)
            fields.append(replace(field, neutral_value=usual))
        else:
            fields.append(field)
    return blank(replace(spec, children=tuple(fields)), *given)

"""The colours that an entry or a field stands for."""

import re

from modkit.model.outline import Field
from modkit.model.tables import Entry, GameData
from schemas.colours import CHANNELS, COLOUR_FIELDS
from schemas.fields import is_decimal

_HEX = re.compile("(#[0-9a-fA-F]{6})([0-9a-fA-F]{2})?")
_DEEPEST = 3


def colours_of_field(data: GameData, shown: Field) -> list[str]:
    """Each as `#rrggbb`. Most fields have none."""
    kind = shown.address.kind
    if kind in COLOUR_FIELDS and shown.spec.name in CHANNELS:
        return colours_of_entry(data, data.lookup(shown.address))
    if written := _HEX.fullmatch(shown.text):
        return [written[1]]
    target = data.reference_target(kind, shown.specs) if "COLOR" in shown.text else None
    return colours_of_entry(data, data.table(target).get(shown.text)) if target else []


def colours_of_entry(data: GameData, entry: Entry | None, depth: int = 0) -> list[str]:
    """The main one first."""
    if entry is None or entry.kind not in COLOUR_FIELDS or depth > _DEEPEST:
        return []
    tags, colours = COLOUR_FIELDS[entry.kind], []
    texts = [entry.root.text_of(tag) for tag in tags]
    if tags == CHANNELS:
        shares = (min(1, max(0, float(text))) if is_decimal(text) else 0 for text in texts)
        return ["#" + "".join(f"{round(share * 255):02x}" for share in shares)]
    for tag, text in zip(tags, texts, strict=True):
        spec = data.spec(entry).child(tag)
        if written := _HEX.fullmatch(text):
            colours.append(written[1])
        elif spec and (target := data.reference_target(entry.kind, [spec])):
            colours += colours_of_entry(data, data.table(target).get(text), depth + 1)
    return colours

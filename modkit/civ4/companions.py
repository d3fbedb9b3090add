"""What a clone of a Civilization IV entry needs in other tables."""

from collections.abc import Iterator

from modkit.civ4.data import Civ4Data
from modkit.data.paths import leaves
from modkit.data.tables import Entry
from modkit.data.uses import uses_in
from modkit.xml.editing.content_editor import Companion
from schemas.civ4.content import CLASSES, CULTURE_LEVELS, OWN_ART_KINDS, SPEEDS
from schemas.civ4.references import field_target


def companions_of(data: Civ4Data, model: Entry) -> Iterator[Companion]:
    if model.kind in CLASSES:
        field, kind, owner_field = CLASSES[model.kind]
        if found := data.table(kind).get(model.root.text_of(field)):
            title = f"Its own class, like {found.id}"
            yield Companion("class", title, found.address, owner_field)
    art = dict.fromkeys(
        definition
        for _, node in leaves(model.root)
        if (target := field_target(model.kind, "", node.tag)) in OWN_ART_KINDS
        if (definition := data.table(target).get(node.text))
    )
    for entry in art:
        yield Companion("art", f"Its own art definition, like {entry.id}", entry.address)
    if model.kind == SPEEDS:
        levels = data.table(CULTURE_LEVELS).entries
        rows = [use.address for e in levels for use in uses_in(e.address, e.root, None, model.id)]
        if rows:
            yield Companion("thresholds", f"Culture thresholds, as for {model.id}", rows=rows)

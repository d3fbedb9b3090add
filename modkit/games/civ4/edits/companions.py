"""What a clone of a Civilization IV entry needs in other tables."""

from collections.abc import Iterator

from modkit.edits.xml.mod_editor import Companion, uses_in_table
from modkit.games.civ4.data.tables import Civ4Data
from modkit.model.address import Address
from modkit.model.paths import leaves
from modkit.model.tables import Entry
from schemas.civ4.content import (
    CIVILIZATIONS,
    CLASSES,
    CULTURE_LEVELS,
    DIPLOMACY,
    OWN_ART_KINDS,
    SPEAKERS,
    SPEEDS,
)
from schemas.civ4.references import field_target


def companions_of(data: Civ4Data, model: Entry) -> Iterator[Companion]:
    if model.kind in CLASSES:
        field, kind, owner_field = CLASSES[model.kind]
        if found := data.table(kind).get(model.root.text_of(field)):
            title = f"Its own class, like {found.id}"
            yield Companion("class", title, found.address, owner_field, _bans(data, found))
    art = dict.fromkeys(
        definition
        for _, node in leaves(model.root)
        if (target := field_target(model.kind, "", node.tag)) in OWN_ART_KINDS
        if (definition := data.table(target).get(node.text))
    )
    for entry in art:
        yield Companion("art", f"Its own art definition, like {entry.id}", entry.address)
    if model.kind == SPEEDS and (rows := _rows_naming(data, CULTURE_LEVELS, model)):
        yield Companion("thresholds", f"Culture thresholds, as for {model.id}", rows=rows)
    if model.kind in SPEAKERS and (rows := _rows_naming(data, DIPLOMACY, model)):
        title = f"The greetings and other diplomacy lines of {model.id}"
        yield Companion("diplomacy", title, rows=rows)


def _rows_naming(data: Civ4Data, kind: str, named: Entry) -> list[Address]:
    return [use.address for use in uses_in_table(data, kind, named.id)]


def _bans(data: Civ4Data, of_class: Entry) -> list[Address]:
    """The rows in which a civilization has no unit or building of a class, as barbarians do."""
    return [
        use.address
        for use in uses_in_table(data, CIVILIZATIONS, of_class.id)
        if len(row := data.entry(use.address).root.at(use.indexes[:-1]).children) == 2
        if row[1].text in ("", "NONE")
    ]

"""What a clone of a Civilization IV entry needs in other tables, and what goes with one."""

from collections.abc import Iterator

from modkit.edits.xml.mod_editor import Companion, uses_in_table
from modkit.games.civ4.data.tables import Civ4Data
from modkit.model.address import Address
from modkit.model.nodes import Node
from modkit.model.paths import leaves
from modkit.model.tables import Entry
from schemas.civ4.availability import EVENTS, LEADERS, TRIGGERS, UNIQUES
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
    yield from art_of(data, model)
    for event in events_of(data, model) if model.kind == TRIGGERS else ():
        yield Companion("events", f"Its own event, like {event.id}", event.address)
    if model.kind == SPEEDS and (rows := rows_naming(data, CULTURE_LEVELS, model)):
        yield Companion("thresholds", f"Culture thresholds, as for {model.id}", rows=rows)
    if model.kind in SPEAKERS and (rows := rows_naming(data, DIPLOMACY, model)):
        title = f"The greetings and other diplomacy lines of {model.id}"
        yield Companion("diplomacy", title, rows=rows)


def dependents_of(data: Civ4Data, entry: Entry) -> Iterator[Address]:
    if entry.kind == CIVILIZATIONS:
        for kind in UNIQUES:
            yield from (Address(kind, name) for name in uniques_of(data, entry, kind))
        yield from (Address(LEADERS, n) for n in _named_only_by(data, entry, "Leaders", LEADERS))
    if entry.kind == TRIGGERS:
        yield from (event.address for event in events_of(data, entry))


def art_of(data: Civ4Data, model: Entry) -> list[Companion]:
    art = dict.fromkeys(
        definition
        for _, node in leaves(model.root)
        if (target := field_target(model.kind, "", node.tag)) in OWN_ART_KINDS
        if (definition := data.table(target).get(node.text))
    )
    return [Companion("art", f"Its own art definition, like {e.id}", e.address) for e in art]


def events_of(data: Civ4Data, trigger: Entry) -> list[Entry]:
    """Those that it offers, then those that only follow from them."""
    table = data.table(EVENTS)
    offered = {row.text for each in data.table(TRIGGERS).entries for row in rows_of(each, "Events")}
    found = [
        *filter(None, map(table.get, dict.fromkeys(r.text for r in rows_of(trigger, "Events"))))
    ]
    for event in found:
        for row in rows_of(event, "AdditionalEvents"):
            later = table.get(row.key)
            if later and later.id not in {*offered, *(each.id for each in found)}:
                found.append(later)
    return found


def short_name(data: Civ4Data, civilization: Entry) -> str:
    """Rome, where its name is the Roman Empire."""
    return data.english(civilization.root.text_of("ShortDescription")) or civilization.id


def rows_of(entry: Entry, field: str) -> tuple[Node, ...]:
    return (entry.root.child(field) or Node(field)).children


def rows_naming(data: Civ4Data, kind: str, named: Entry) -> list[Address]:
    return [use.address for use in uses_in_table(data, kind, named.id)]


def _bans(data: Civ4Data, of_class: Entry) -> list[Address]:
    """The rows in which a civilization has no unit or building of a class, as barbarians do."""
    return [
        use.address
        for use in uses_in_table(data, CIVILIZATIONS, of_class.id)
        if len(row := data.entry(use.address).root.at(use.indexes[:-1]).children) == 2
        if row[1].text in ("", "NONE")
    ]


def uniques_of(data: Civ4Data, civilization: Entry, kind: str) -> list[str]:
    """The units or buildings that it lists, and that nobody else has."""
    _, class_kind, default_field = CLASSES[kind]
    defaults = {each.root.text_of(default_field) for each in data.table(class_kind).entries}
    own = _named_only_by(data, civilization, UNIQUES[kind], kind)
    return [name for name in own if name not in defaults]


def _named_only_by(data: Civ4Data, owner: Entry, field: str, kind: str) -> list[str]:
    """The entries of a kind that are in this list of the owner's, and in no other entry's."""

    def names(entry: Entry) -> list[str]:
        return [node.text for row in rows_of(entry, field) for node in row.children or (row,)]

    others = (entry for entry in data.table(owner.kind).entries if entry.id != owner.id)
    shared, known = {name for other in others for name in names(other)}, data.table(kind).positions
    return [name for name in dict.fromkeys(names(owner)) if name in known and name not in shared]

"""A unit or building that one civilization has in place of the usual one."""

from functools import partial

from modkit.base.errors import ModkitError
from modkit.edits.additions import Addition, design_of, model_of, new_address, shown_name
from modkit.edits.cloning import insert_whole
from modkit.edits.xml.mod_editor import AnyModEditor, Companion
from modkit.games.civ4.data.tables import Civ4Data
from modkit.games.civ4.edits.companions import art_of, rows_naming, rows_of, short_name, uniques_of
from modkit.model.address import Address
from modkit.model.tables import Entry
from modkit.rules.designers import Design, Designer, FreeText
from modkit.rules.inputs import OneEntry
from schemas.civ4.availability import BUILDINGS, CIVILIZATIONS, UNIQUES, UNITS
from schemas.civ4.content import CLASSES

NOUNS = {UNITS: "unit", BUILDINGS: "building"}
USUAL_MODELS = {UNITS: "UNIT_SWORDSMAN", BUILDINGS: "BUILDING_GRANARY"}


def unique(
    data: Civ4Data, model: Entry, name: str, owner: Address, owner_name: str, entry_id: str = ""
) -> Addition:
    """It keeps its model's class, under which the civilization lists it."""
    kind, noun = model.kind, NOUNS[model.kind]
    added = new_address(data, kind, noun.upper(), name, entry_id)
    group = _class_of(data, model)
    usual = group.root.text_of(CLASSES[kind][2])
    replaced = shown_name(data, kind, usual) if data.table(kind).get(usual) else ""
    about = f"The unique {noun} of {owner_name}" + (
        f", in place of {replaced}." if replaced else "."
    )

    def make(editor: AnyModEditor) -> None:
        now = editor.data
        original = now.entry(model.address)
        companions = art_of(now, original)
        if kind == BUILDINGS:  # Great people and missionaries name the building, not its class.
            rows = rows_naming(now, UNITS, original)
            builders = [
                row for row in rows if row.field.startswith(("Buildings/", "ForceBuildings/"))
            ]
            companions.append(Companion("builders", "The units that build it", rows=builders))
        words = {model.address._replace(field=f): about for f in ("Civilopedia", "Strategy")}
        insert_whole(editor, added, original, name, companions, words=words)
        editor.set_field(owner._replace(field=f"{UNIQUES[kind]}/{group.id}"), added.entry)

    facts = {
        "Replaces": f"{replaced or 'Nothing'} ({group.id})",
        "Values and art": f"Those of {shown_name(data, kind, model.id)}",
    }
    return Addition(added, f"Unique {noun}: {name}", facts, make)


def _class_of(data: Civ4Data, model: Entry) -> Entry:
    field, kind, _ = CLASSES[model.kind]
    if found := data.table(kind).get(model.root.text_of(field)):
        return found
    cause = f"{model.id} has no class, so nothing can take its place. Start from another"
    raise ModkitError(cause, model.root.place)


def _design(kind: str, data: Civ4Data, name: str, civilization: str, like: str, id: str) -> Design:
    owner, model = model_of(data, CIVILIZATIONS, civilization), model_of(data, kind, like)
    owner_name = short_name(data, owner)
    addition, group = (
        unique(data, model, name, owner.address, owner_name, id),
        _class_of(data, model),
    )
    listed = {row.key: row.children[-1].text for row in rows_of(owner, UNIQUES[kind]) if row.key}
    before = listed.get(group.id)
    if before and before in uniques_of(data, owner, kind):
        cause = (
            f"{owner_name} already has {shown_name(data, kind, before)} for {group.id}, which "
            f"nobody could then get. Edit or delete {before}, or start from another {NOUNS[kind]}"
        )
        raise ModkitError(cause, owner.root.place)
    if before is not None:
        had = shown_name(data, kind, before) if data.table(kind).get(before) else "nothing"
        addition = addition._replace(notes=[f"Until now {owner_name} had {had} for {group.id}."])
    return design_of(f"{name}, the unique {NOUNS[kind]} of {owner_name}", [addition])


def _designer(kind: str) -> Designer:
    noun = NOUNS[kind]
    return Designer(
        f"unique_{noun}",
        f"Unique {noun.capitalize()}",
        f"Adds a {noun} that one civilization has in place of the usual one, with text and art.",
        (
            FreeText("name", "Name"),
            OneEntry("civilization", "Civilization", CIVILIZATIONS),
            OneEntry("like", "Starts as", kind, USUAL_MODELS[kind]),
            FreeText("id", "Identifier", "From the name"),
        ),
        partial(_design, kind),
        adds_content=True,
    )


UNIQUE_UNIT = _designer(UNITS)
UNIQUE_BUILDING = _designer(BUILDINGS)

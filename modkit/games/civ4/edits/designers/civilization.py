"""A playable civilization, with its leader, uniques and text."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from modkit.base.grouping import grouped_by
from modkit.base.words import listed
from modkit.edits.additions import (
    Addition,
    design_of,
    model_of,
    new_address,
    replacing_rows,
    setting_fields,
    shown_name,
)
from modkit.edits.cloning import insert_whole
from modkit.edits.entry_edits import stem_of
from modkit.edits.text_edits import storable
from modkit.edits.xml.mod_editor import AnyModEditor, Companion
from modkit.games.civ4.data.tables import Civ4Data
from modkit.games.civ4.edits.companions import art_of, rows_naming, rows_of, short_name, uniques_of
from modkit.games.civ4.edits.designers.leader import (
    GREETING_INPUT,
    TRAITS_INPUT,
    leader,
    switched_on,
)
from modkit.games.civ4.edits.designers.unique import NOUNS, USUAL_MODELS, unique
from modkit.games.civ4.edits.texts import Civ4Texts
from modkit.model.address import Address, first_free
from modkit.model.changes import Remove
from modkit.model.editor import FieldEdit
from modkit.model.tables import Entry
from modkit.rules.designers import Design, Designer, FreeText, Lines, UnfinishedError
from modkit.rules.inputs import OneEntry
from schemas.civ4.availability import BUILDINGS, CIVILIZATIONS, DIPLOMACY, LEADERS, UNIQUES, UNITS
from schemas.civ4.content import CLASSES

_COLOURS, _COLOUR = "PlayerColorInfo", "DefaultPlayerColor"
_LOOKS = (
    "ArtDefineTag",
    "ArtStyleType",
    "UnitArtStyleType",
    "CivilizationSelectionSound",
    "CivilizationActionSound",
)
_DETAILS = {
    "leader": ("leader_like", "traits", "greeting"),
    "unit": ("unit_like",),
    "building": ("building_like",),
}
"""The inputs that mean nothing without another."""
_USUAL_MODEL = "CIVILIZATION_ROME"  # Its uniques come early, and so are soon seen in play.
_CITY_KEY = "TXT_KEY_CITY_NAME"


def _design(data: Civ4Data, **given: Any) -> Design:
    playable = (each.id for each in data.table(CIVILIZATIONS).entries if _is_playable(each))
    model, name = (
        model_of(data, CIVILIZATIONS, given["like"], _USUAL_MODEL, *playable),
        given["name"],
    )
    added = new_address(data, CIVILIZATIONS, "CIVILIZATION", name, given["id"])
    additions = [_civilization(data, model, added, given)]
    if given["leader"]:
        like = model_of(data, LEADERS, given["leader_like"], *switched_on(model, "Leaders"))
        traits, greeting = given["traits"], given["greeting"]
        additions.append(leader(data, like, given["leader"], added, name, traits, greeting))
    for kind, noun in NOUNS.items():
        if given[noun]:
            own, usual = uniques_of(data, model, kind), USUAL_MODELS[kind]
            like = model_of(data, kind, given[f"{noun}_like"], *own, usual)
            additions.append(unique(data, like, given[noun], added, name))
    return design_of(f"{name}, a playable civilization", additions)


def _civilization(
    data: Civ4Data, model: Entry, added: Address, given: Mapping[str, Any]
) -> Addition:
    name, cities = given["name"], [*dict.fromkeys(map(storable, given["cities"]))]
    adjective = given["adjective"] or name
    full_name = given["full_name"] or (f"{adjective} Empire" if given["adjective"] else name)
    looks = model_of(data, CIVILIZATIONS, given["art"], model.id)
    colours = _colours_in_use(data)
    free = (each for each in data.table(_COLOURS).positions if each not in colours)
    colour = given["colour"] or next(free, model.root.text_of(_COLOUR))
    values = {field: looks.root.text_of(field) for field in _LOOKS}
    values |= {_COLOUR: colour, "DerivativeCiv": "NONE", "bPlayable": "1", "bAIPlayable": "1"}
    words = {
        "Description": full_name,
        "ShortDescription": name,
        "Adjective": adjective,
        "Civilopedia": f"{full_name}.",
    }

    def make(editor: AnyModEditor) -> None:
        now = editor.data
        original = now.entry(model.address)
        edits = [*setting_fields(now, added, values), *_without_uniques(now, original, added)]
        if cities:
            edits += replacing_rows(added._replace(field="Cities"), zip(_keys_of(editor, cities)))
        if given["leader"]:
            edits += replacing_rows(added._replace(field="Leaders"), ())
        now = editor.data
        lines = Companion("diplomacy", "Its lines", rows=rows_naming(now, DIPLOMACY, model))
        insert_whole(
            editor,
            added,
            original,
            name,
            [*art_of(now, looks), lines],
            edits=edits,
            words={model.address._replace(field=field): words[field] for field in words},
        )

    model_name, leaders = short_name(data, model), switched_on(model, "Leaders")
    shared_leaders = listed(shown_name(data, LEADERS, each) for each in leaders)
    facts = {
        "Full name": full_name,
        "Adjective": adjective,
        "Cities": listed(cities, 4) or f"Those of {model_name}",
        "Colour": colour,
        "Flag, styles and sounds": f"Those of {short_name(data, looks)}",
        "First technologies, civics and units": f"Those of {model_name}",
        "Leaders": "" if given["leader"] else f"{shared_leaders}, as for {model_name}",
    }
    if not (given["leader"] or leaders):
        raise UnfinishedError(f"name a leader, since {model_name} has none to share")
    notes = (
        [f"{colour} is also the colour of {listed(colours[colour])}."] if colour in colours else []
    )
    if not data.has_stock_dll:
        notes.append(
            "A mod's own DLL or Python may keep a list of civilizations. Add it there too."
        )
    notes += [
        f"No {part} is added until it has a name."
        for part, details in _DETAILS.items()
        if not given[part] and any(given[detail] for detail in details)
    ]
    return Addition(added, f"Civilization: {name}", facts, make, notes)


def _is_playable(civilization: Entry) -> bool:
    return civilization.root.text_of("bPlayable") == "1"


def _colours_in_use(data: Civ4Data) -> dict[str, list[str]]:
    users = grouped_by(data.table(CIVILIZATIONS).entries, lambda each: each.root.text_of(_COLOUR))
    return {colour: [each.id for each in users[colour]] for colour in users if colour}


def _without_uniques(data: Civ4Data, model: Entry, added: Address) -> Iterator[FieldEdit]:
    """The model keeps what only it has. What it shares with others, or may not have, is copied."""
    starts_with = {
        row.key for f in ("FreeUnitClasses", "FreeBuildingClasses") for row in rows_of(model, f)
    }
    for kind, field in UNIQUES.items():
        own, (_, class_kind, default_field) = uniques_of(data, model, kind), CLASSES[kind]
        for index, row in reversed([*enumerate(rows_of(model, field))]):
            group = data.table(class_kind).get(row.key)
            has_default = group and data.table(kind).get(group.root.text_of(default_field))
            is_own = row.key and row.children[-1].text in own
            if is_own and (has_default or row.key not in starts_with):
                yield FieldEdit.below(added._replace(field=field), Remove((index,)))


def _keys_of(editor: AnyModEditor, cities: Sequence[str]) -> list[str]:
    """A name that the game has already keeps its translations. The others are created."""
    data, texts = editor.data, editor.texts
    assert isinstance(texts, Civ4Texts)
    keys: dict[str, str] = {}

    def is_taken(city: str, key: str) -> bool:
        return key in keys or bool(texts.find(key) and data.english(key) != city)

    for city in cities:
        keys[first_free(f"{_CITY_KEY}_{stem_of(city) or 'NEW'}", partial(is_taken, city))] = city
    new = (key for key in keys if not texts.find(key))
    texts.create_all({key: texts.name_wordings(keys[key], {}) for key in new})
    return [*keys]


CIVILIZATION = Designer(
    "civilization",
    "Civilization",
    "Adds a playable civilization with its leader, its unique unit and building, and their text.",
    (
        FreeText("name", "Name", "Such as Illyria"),
        FreeText("adjective", "Adjective", "Such as Illyrian"),
        Lines("cities", "Cities", "One on each line, the capital first", ",;"),
        FreeText("leader", "Leader", "Those of the model"),
        FreeText("unit", "Unique unit", "None"),
        FreeText("building", "Unique building", "None"),
        OneEntry("like", "Starts as", CIVILIZATIONS, None, "Rome, or any that is playable"),
        OneEntry("leader_like", "Leader starts as", LEADERS, None, "The model's first"),
        OneEntry("unit_like", "Unit starts as", UNITS, None, "The model's unique unit"),
        OneEntry(
            "building_like", "Building starts as", BUILDINGS, None, "The model's unique building"
        ),
        TRAITS_INPUT,
        GREETING_INPUT,
        OneEntry("colour", "Colour", _COLOURS, None, "One that nobody has"),
        OneEntry("art", "Flag and styles of", CIVILIZATIONS, None, "The model"),
        FreeText("full_name", "Full name", "Such as Illyrian Empire"),
        FreeText("id", "Identifier", "From the name"),
    ),
    _design,
    adds_content=True,
)

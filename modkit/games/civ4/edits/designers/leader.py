"""A leader of a civilization, with traits and a first greeting."""

from collections.abc import Sequence

from modkit.base.errors import ModkitError
from modkit.edits.additions import (
    Addition,
    design_of,
    model_of,
    new_address,
    new_text,
    replacing_rows,
    shown_name,
)
from modkit.edits.cloning import insert_whole
from modkit.edits.text_edits import storable
from modkit.edits.xml.mod_editor import AnyModEditor, Companion
from modkit.games.civ4.data.tables import Civ4Data
from modkit.games.civ4.edits.companions import art_of, rows_naming, rows_of, short_name
from modkit.model.address import Address
from modkit.model.changes import blank, creating
from modkit.model.editor import FieldEdit
from modkit.model.paths import step_name
from modkit.model.tables import Entry
from modkit.rules.designers import Design, Designer, FreeText
from modkit.rules.inputs import OneEntry, SomeEntries
from schemas.civ4.availability import CIVILIZATIONS, DIPLOMACY, GREETINGS, LEADERS

_TRAITS = "TraitInfo"
_FIRST_CONTACT = Address(DIPLOMACY, GREETINGS[0])
TRAITS_INPUT = SomeEntries("traits", "Traits", _TRAITS, when_blank="Those of the model")
GREETING_INPUT = FreeText("greeting", "First greeting", "That of the model")


def leader(
    data: Civ4Data,
    model: Entry,
    name: str,
    owner: Address,
    owner_name: str,
    traits: Sequence[str],
    greeting: str,
    entry_id: str = "",
) -> Addition:
    added, greeting = new_address(data, LEADERS, "LEADER", name, entry_id), storable(greeting)
    if greeting and not data.lookup(_FIRST_CONTACT):
        raise ModkitError(f"there is no {_FIRST_CONTACT.entry} to hold a greeting", data.place)

    def make(editor: AnyModEditor) -> None:
        now = editor.data
        original = now.entry(model.address)
        lines = rows_naming(now, DIPLOMACY, original)
        lines = [row for row in lines if not (greeting and row.without_field == _FIRST_CONTACT)]
        companions = [*art_of(now, original), Companion("diplomacy", "Its lines", rows=lines)]
        rows = [(trait, "1") for trait in traits]
        edits = replacing_rows(added._replace(field="Traits"), rows) if rows else []
        words = {model.address._replace(field="Civilopedia"): f"A leader of {owner_name}."}
        insert_whole(editor, added, original, name, companions, edits=edits, words=words)
        editor.set_field(owner._replace(field=f"Leaders/{added.entry}"), "1")
        if greeting:
            _add_greeting(editor, added, greeting)

    model_name = shown_name(data, LEADERS, model.id)
    shown_traits = traits or switched_on(model, "Traits")
    facts = {
        "Traits": ", ".join(shown_name(data, _TRAITS, each) for each in shown_traits) or "None",
        "First greeting": greeting or _greeting_of(data, model),
        "Personality, portrait and other lines": f"Those of {model_name}",
    }
    is_mute = not facts["First greeting"] and data.lookup(_FIRST_CONTACT)
    notes = [f"{model_name} has no first greeting to share, so write one."] if is_mute else []
    return Addition(added, f"Leader: {name}", facts, make, notes)


def switched_on(entry: Entry, field: str) -> list[str]:
    return [row.key for row in rows_of(entry, field) if row.key and row.children[-1].text != "0"]


def _greeting_of(data: Civ4Data, speaker: Entry) -> str:
    """The first of the speaker's own, or else of those that are for anybody."""
    comment, found = data.lookup(_FIRST_CONTACT), dict[str, str]()
    for response in rows_of(comment, "Responses") if comment else ():
        lists = {node.tag: node.children for node in response.children}
        if not lists.get("Civilizations") and (texts := lists.get("DiplomacyText")):
            for name in [row.key for row in lists.get("Leaders", ())] or [""]:
                found.setdefault(name, texts[0].text)
    key = found.get(speaker.id) or found.get("")
    return data.english(key) if key else ""


def _add_greeting(editor: AnyModEditor, speaker: Address, greeting: str) -> None:
    """A response of the leader's own, whoever is met and in whatever mood."""
    key = new_text(editor, speaker, "Greeting", greeting)
    count = len(rows_of(editor.data.entry(_FIRST_CONTACT), "Responses"))
    response = f"Responses/{step_name('Response', count + 1)}"

    def at(path: str) -> Address:
        return _FIRST_CONTACT._replace(field=path)

    editor.change_fields(
        [
            FieldEdit(at(response), lambda location: creating(location, blank(location.spec))),
            *replacing_rows(at(f"{response}/Leaders"), [(speaker.entry, "1")]),
            *replacing_rows(at(f"{response}/DiplomacyText"), [(key,)]),
        ]
    )


def _design(
    data: Civ4Data,
    name: str,
    civilization: str,
    like: str | None,
    traits: Sequence[str],
    greeting: str,
    id: str,
) -> Design:
    owner = model_of(data, CIVILIZATIONS, civilization)
    owner_name = short_name(data, owner)
    model = model_of(data, LEADERS, like, *switched_on(owner, "Leaders"))
    addition = leader(data, model, name, owner.address, owner_name, traits, greeting, id)
    return design_of(f"{name}, a leader of {owner_name}", [addition])


LEADER = Designer(
    "leader",
    "Leader",
    "Adds a leader to a civilization, with text, art and all that the leader says.",
    (
        FreeText("name", "Name"),
        OneEntry("civilization", "Civilization", CIVILIZATIONS),
        OneEntry("like", "Starts as", LEADERS, None, "Its first leader"),
        TRAITS_INPUT,
        GREETING_INPUT,
        FreeText("id", "Identifier", "From the name"),
    ),
    _design,
    adds_content=True,
)

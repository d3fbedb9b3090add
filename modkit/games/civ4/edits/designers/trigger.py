"""A random event: the trigger that says when it happens, and the events that are its choices."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from modkit.base.words import counted, listed
from modkit.edits.additions import (
    Addition,
    design_of,
    model_of,
    new_address,
    new_text,
    replacing_rows,
    setting_fields,
)
from modkit.edits.cloning import insert_whole
from modkit.edits.text_edits import storable
from modkit.edits.xml.mod_editor import AnyModEditor
from modkit.games.civ4.data.tables import Civ4Data
from modkit.games.civ4.edits.companions import events_of, rows_of
from modkit.model.address import Address
from modkit.model.paths import step_name
from modkit.model.tables import Entry
from modkit.rules.designers import Design, Designer, FreeText, Lines, UnfinishedError
from modkit.rules.inputs import OneEntry
from schemas.civ4.availability import EVENTS, TRIGGERS

_TEXTS, _NEWS = "TriggerTexts", "WorldNewsTexts"
_PURPOSES = {_TEXTS: "Text", _NEWS: "News"}
_ANY_TIME = {"iPercentGamesActive": "100", "iWeight": "100"}
_PLAIN_CHOICE = {
    "Button": ",Art/Interface/Buttons/Process/Blank.dds,"
    "Art/Interface/Buttons/Beyond_the_Sword_Atlas.dds,8,5",
    "iAIValue": "1000",
}
"""As the game's own events have them."""


def _design(
    data: Civ4Data,
    name: str,
    like: str | None,
    text: str,
    choices: Sequence[str],
    news: str,
    id: str,
) -> Design:
    added = new_address(data, TRIGGERS, "EVENTTRIGGER", name, id)
    model, choices = model_of(data, TRIGGERS, like) if like else None, [*map(storable, choices)]
    own = {field: storable(words) for field, words in ((_TEXTS, text), (_NEWS, news)) if words}
    if not (model or (_TEXTS in own and choices)):
        raise UnfinishedError("write its text and at least one choice, or start from a trigger")
    events = events_of(data, model) if model else []
    offered = {row.text for row in rows_of(model, "Events")} if model else set()
    options = [event for event in events if event.id in offered]
    reworded = dict(zip(options, choices, strict=False))
    extra = choices[len(options) :]

    def make(editor: AnyModEditor) -> None:
        _add_trigger(editor, added, model, own, reworded)
        for choice in extra:
            _add_choice(editor, added, choice)

    def shown(field: str) -> str:
        keys = (row.key or row.text for row in rows_of(model, field)) if model else ()
        return own.get(field) or next(map(data.english, keys), "")

    said = [
        *(f"{reworded.get(e) or data.name(e)} (with the effects of {e.id})" for e in options),
        *(f"{choice} (with no effect yet)" for choice in extra),
    ]
    facts = {
        "When it happens": f"As {model.id} does" if model else "By chance, once to each player",
        "Text": shown(_TEXTS),
        "World news": shown(_NEWS),
        **{f"Choice {number}": words for number, words in enumerate(said, 1)},
        "Events that follow": listed(f"like {e.id}" for e in events if e.id not in offered),
    }
    notes = [*_notes(data, model, events)] if model else []
    headline = f"{name}, with {counted(len(events) + len(extra), 'event')} of its own"
    return design_of(headline, [Addition(added, f"Trigger: {name}", facts, make, notes)])


def _add_trigger(
    editor: AnyModEditor,
    added: Address,
    model: Entry | None,
    texts: Mapping[str, str],
    choices: Mapping[Entry, str],
) -> None:
    """The game picks one of a list's texts by chance, so a given one is left as the only one."""
    edits = [] if model else setting_fields(editor.data, added, _ANY_TIME)
    for field in texts:
        edits += replacing_rows(added._replace(field=field), ())
    words = {event.address._replace(field="Description"): choices[event] for event in choices}
    original = model and editor.data.entry(model.address)
    insert_whole(editor, added, original, "", edits=edits, words=words)
    for field, text in texts.items():
        key, era = new_text(editor, added, _PURPOSES[field], text), "NONE"
        editor.change_fields(replacing_rows(added._replace(field=field), [(key, era)]))


def _add_choice(editor: AnyModEditor, trigger: Address, words: str) -> None:
    data = editor.data
    number = len(rows_of(data.entry(trigger), "Events")) + 1
    names = (f"EVENT_{trigger.entry.removeprefix('EVENTTRIGGER_')}_{n}" for n in count(number))
    event = Address(EVENTS, next(name for name in names if not data.table(EVENTS).get(name)))
    insert_whole(editor, event, None, words, edits=setting_fields(data, event, _PLAIN_CHOICE))
    editor.set_field(trigger._replace(field=f"Events/{step_name('Event', number)}"), event.entry)


def _notes(data: Civ4Data, model: Entry, events: Sequence[Entry]) -> Iterator[str]:
    fields = (node for entry in (model, *events) for node in entry.root.children)
    if calls := dict.fromkeys(n.text for n in fields if n.tag.startswith("Python") and n.text):
        yield (
            f"The copies call the same Python, {listed(calls)}. "
            "Where that looks a trigger or an event up by name, it finds the model's."
        )
    names = {event.id for event in events}
    sequels = [
        trigger.id
        for trigger in data.table(TRIGGERS).entries
        if trigger.id != model.id and names & {r.text for r in rows_of(trigger, "PrereqEvents")}
    ]
    if sequels:
        yield f"The model's events lead on to {listed(sequels)}, but the copies do not."


TRIGGER = Designer(
    "trigger",
    "Trigger with Events",
    "Adds a random event: a trigger, an event for each choice that it offers, and their text.",
    (
        FreeText("name", "Name", "For the identifiers; players do not see it"),
        OneEntry("like", "Starts as", TRIGGERS, None, "Nothing: no conditions, and no effects"),
        FreeText("text", "Text", "What the player is told"),
        Lines("choices", "Choices", "One on each line"),
        FreeText("news", "World news", "What the other players are told"),
        FreeText("id", "Identifier", "From the name"),
    ),
    _design,
    adds_content=True,
)

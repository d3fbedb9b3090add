"""A random event: the trigger that says when it happens, and the events that are its choices."""

from collections.abc import Iterator, Sequence

from modkit.base.errors import ModkitError
from modkit.base.words import counted, listed
from modkit.edits.additions import Addition, design_of, model_of, new_address, replacing_rows
from modkit.edits.cloning import insert_whole
from modkit.edits.text_edits import storable
from modkit.edits.xml.mod_editor import AnyModEditor
from modkit.games.civ4.data.tables import Civ4Data
from modkit.games.civ4.edits.companions import events_of, rows_of
from modkit.model.tables import Entry
from modkit.rules.designers import Design, Designer, FreeText, Lines
from modkit.rules.inputs import OneEntry
from schemas.civ4.availability import TRIGGERS
from schemas.civ4.content import KEY_PREFIX

_TEXTS, _NEWS = "TriggerTexts", "WorldNewsTexts"


def _design(
    data: Civ4Data, name: str, like: str, text: str, choices: Sequence[str], news: str, id: str
) -> Design:
    model = model_of(data, TRIGGERS, like)
    added = new_address(data, TRIGGERS, "EVENTTRIGGER", name, id)
    events, offered = events_of(data, model), {row.text for row in rows_of(model, "Events")}
    options = [event for event in events if event.id in offered]
    if len(choices) > len(options):
        cause = f"{model.id} has {counted(len(options), 'choice')}, and not {len(choices)}"
        raise ModkitError(f"{cause}. Start from a trigger that has more", model.root.place)
    words = {
        event.address._replace(field="Description"): storable(choice)
        for event, choice in zip(options, choices, strict=False)
    }
    # The game picks one of several texts by chance, so a given one is left as the only one.
    edits, own = [], {_TEXTS: storable(text), _NEWS: storable(news)}
    for field, path in ((_TEXTS, "TriggerText/Text"), (_NEWS, "Text")):
        if own[field]:
            edits += replacing_rows(added._replace(field=field), [(f"{KEY_PREFIX}_", "NONE")])
            words[model.address._replace(field=f"{field}/{path}")] = own[field]

    def make(editor: AnyModEditor) -> None:
        insert_whole(editor, added, editor.data.entry(model.address), "", edits=edits, words=words)

    def first_text(field: str) -> str:
        return next((data.english(row.key or row.text) for row in rows_of(model, field)), "")

    facts = {
        "When it happens": f"As {model.id} does",
        "Text": own[_TEXTS] or first_text(_TEXTS),
        "World news": own[_NEWS] or first_text(_NEWS),
    }
    for number, event in enumerate(options, 1):
        said = words.get(event.address._replace(field="Description")) or data.name(event)
        facts[f"Choice {number}"] = f"{said} (with the effects of {event.id})".lstrip()
    facts["Events that follow"] = listed(f"like {e.id}" for e in events if e.id not in offered)
    addition = Addition(added, f"Trigger: {name}", facts, make, [*_notes(data, model, events)])
    return design_of(f"{name}, with {counted(len(events), 'event')} of its own", [addition])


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
        OneEntry("like", "Starts as", TRIGGERS, "EVENTTRIGGER_FOREST_FIRE"),
        FreeText("text", "Text", "That of the model"),
        Lines("choices", "Choices", "One on each line, or else those of the model"),
        FreeText("news", "World news", "That of the model"),
        FreeText("id", "Identifier", "From the name"),
    ),
    _design,
    adds_content=True,
)

"""Reading and editing in-game text, and finding what a language lacks."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from modkit.data.address import Address
from modkit.data.changes import setting
from modkit.data.paths import locate
from modkit.data.tables import Entry
from modkit.errors import ModkitError, did_you_mean
from modkit.workspace import Workspace
from modkit.xml.editing.content_editor import AnyContentEditor, for_content
from modkit.xml.editing.texts import AnyTexts, TextSlot, Wording
from modkit.xml.entries import XmlEntry
from schemas.fields import FieldSpec

MISSING, UNTRANSLATED, OUTDATED = "missing", "untranslated", "outdated"


class Gap(NamedTuple):
    text: Entry
    language: str
    state: str
    original: str
    """The text in the first language."""


def content_of(workspace: Workspace) -> AnyContentEditor:
    """For reading. Edits go through `Workspace.editing`."""
    return for_content(workspace.game.editor_for(workspace.files, lambda: workspace.data))


def wordings_of(texts: AnyTexts, slot: TextSlot) -> dict[str, Wording]:
    """Every language, with an empty wording where there is none."""
    text = texts.find(slot.key)
    literal = Wording("" if texts.is_key(slot.key) else slot.key)
    blanks = dict.fromkeys(texts.languages(), literal)
    return blanks | texts.read(text) if text else blanks


def language_named(texts: AnyTexts, name: str, others: Sequence[str] = ()) -> str:
    known = dict.fromkeys((*texts.languages(), *texts.optional_languages(), *others))
    if found := next((each for each in known if each.lower() == name.lower()), None):
        return found
    hint = did_you_mean(name, known) or f" There are: {', '.join(known)}."
    raise ModkitError(f"there is no language called {name}.{hint}", texts.data.place)


def set_text(workspace: Workspace, slot: TextSlot, language: str, typed: Wording) -> None:
    """One undo step. A key that the field or the text table lacks is created."""
    wording, before = storable(typed), wordings_of(content_of(workspace).texts, slot)
    old = before.get(language, Wording())
    if wording == old:
        return
    label = f"Set the {language} text of {slot.address.entry}"
    with workspace.editing(label, slot.address) as editor:
        texts = for_content(editor).texts
        if (wording.gender or wording.plural) and not texts.has_grammar:
            raise ModkitError(f"this game's texts have no gender or plural. {texts.hint}")
        is_first = language == texts.languages()[0]
        if text := texts.find(slot.key):
            # In the mod's own texts, stand-ins follow the first language until they are translated.
            is_followed = is_first and old.text and not workspace.baseline.lookup(text.address)
            followers = [name for name in before if is_followed and before[name] == old]
            for name in followers or [language]:
                texts.write(text.address, name, wording)
        elif texts.is_key(slot.key):
            texts.create(slot.key, dict.fromkeys(before, wording) | {language: wording})
        elif slot.key and is_first and texts.shows_literals and wording == Wording(wording.text):
            set_field(for_content(editor), slot.address, wording.text)
        else:
            others = before if slot.key and not is_first else dict.fromkeys(before, wording)
            key = free_key(texts, usual_key(texts, slot.address))
            texts.create(key, others | {language: wording})
            set_field(for_content(editor), slot.address, key)


def storable(wording: Wording) -> Wording:
    try:
        return Wording(*map(FieldSpec("A text").accept, wording))
    except ValueError as error:
        raise ModkitError(str(error)) from error


def set_field(editor: AnyContentEditor, address: Address, value: str) -> None:
    entry = editor.data.entry(address)
    editor.change(entry, setting(locate(entry.root, editor.data.spec(entry), address.field), value))


def usual_key(texts: AnyTexts, field: Address) -> str:
    words = f"{texts.key_prefix}_{field.entry}{texts.key_ending(field.field)}"
    return re.sub(r"\W+", "_", words).rstrip("_").upper()


def free_key(texts: AnyTexts, wanted: str) -> str:
    return first_free(wanted, lambda key: texts.find(key) is not None)


def first_free(wanted: str, is_taken: Callable[[str], bool]) -> str:
    names = (f"{wanted}_{number}" if number > 1 else wanted for number in count(1))
    return next(name for name in names if not is_taken(name))


def states_of(
    workspace: Workspace, texts: AnyTexts, key: str, wordings: Mapping[str, Wording]
) -> dict[str, str]:
    """What is amiss with each language that needs work. `wordings` starts with the first one."""
    if texts.find(key) and not any(wording.text for wording in wordings.values()):
        return {}  # Empty on purpose, as a feminine form is where it does not differ.
    first, original = next(iter(wordings.items()))
    inherited = next(
        filter(None, (workspace.baseline.table(k).get(key) for k in texts.kinds)), None
    )
    before = texts.read(inherited) if inherited else {}
    is_reworded = bool(before) and before.get(first, Wording()).text != original.text
    states = {}
    for language, wording in wordings.items():
        if not wording.text:
            states[language] = MISSING
        elif language != first and wording == original and (is_reworded or not before):
            states[language] = UNTRANSLATED
        elif language != first and is_reworded and wording == before.get(language):
            states[language] = OUTDATED
    return states


def gaps(
    workspace: Workspace, languages: Sequence[str] = (), *, everything: bool = False
) -> Iterator[Gap]:
    """In the texts that the mod writes, or in the game's too."""
    texts = content_of(workspace).texts
    usual = texts.languages()
    everything = everything or bool(workspace.data.read_only())
    blanks = dict.fromkeys((*usual, *languages), Wording())
    for text in (entry for kind in texts.kinds for entry in workspace.data.table(kind).entries):
        assert isinstance(text, XmlEntry)
        if not everything and not any(origin.source.is_own for origin in text.definitions):
            continue
        wordings = blanks | texts.read(text)
        states = states_of(workspace, texts, text.id, wordings)
        for language in (name for name in languages or usual if name in states):
            yield Gap(text, language, states[language], wordings[usual[0]].text)

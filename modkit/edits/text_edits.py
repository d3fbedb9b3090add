"""Reading and editing in-game text, and finding what a language lacks."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from modkit.base.errors import ModkitError, did_you_mean
from modkit.base.words import listed
from modkit.edits.xml.mod_editor import AnyModEditor, Companion, as_mod_editor
from modkit.edits.xml.texts import AnyTexts, TextSlot, Wording
from modkit.model.address import Address, first_free
from modkit.model.tables import Entry
from modkit.workspace.workspace import Workspace
from modkit.xml.entries import XmlEntry
from schemas.fields import FieldSpec

MISSING, UNTRANSLATED, OUTDATED = "missing", "untranslated", "outdated"


class TranslationGap(NamedTuple):
    """A text that is missing, untranslated or outdated in one language."""

    text: Entry
    language: str
    state: str
    original: str
    """The text in the first language."""


def mod_editor_of(workspace: Workspace) -> AnyModEditor:
    """For reading. Edits go through `Workspace.editing`."""
    return as_mod_editor(workspace.editor())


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
    """One undo step. A key that the field lacks, or shares with other entries, is created."""
    wording = Wording(*map(storable, typed))
    before = wordings_of(mod_editor_of(workspace).texts, slot)
    old = before.get(language, Wording())
    if wording == old:
        return
    label = f"Set the {language} text of {slot.address.entry}"
    with workspace.editing(label, slot.address) as editor:
        texts = as_mod_editor(editor).texts
        if (wording.gender or wording.plural) and not texts.has_grammar:
            raise ModkitError(f"this game's texts have no gender or plural. {texts.hint}")
        is_first = language == texts.languages()[0]
        # What a clone has in other languages are the words for its model.
        copied = _copied_languages(workspace, texts, slot, before) if is_first else []
        slot = _unshared(as_mod_editor(editor), slot, before)
        if text := texts.find(slot.key):
            # In the mod's own texts, stand-ins follow the first language until they are translated.
            is_followed = is_first and old.text and not workspace.baseline.lookup(text.address)
            followers = [name for name in before if is_followed and before[name] == old]
            for name in dict.fromkeys((language, *followers, *copied)):
                texts.write(text.address, name, wording)
        elif texts.is_key(slot.key):
            texts.create(slot.key, dict.fromkeys(before, wording) | {language: wording})
        elif slot.key and is_first and texts.shows_literals and wording == Wording(wording.text):
            editor.set_field(slot.address, wording.text)
        else:
            others = before if slot.key and not is_first else dict.fromkeys(before, wording)
            key = texts.new_key(slot.address)
            texts.create(key, others | {language: wording})
            editor.set_field(slot.address, key)


def _unshared(editor: AnyModEditor, slot: TextSlot, wordings: Mapping[str, Wording]) -> TextSlot:
    """The slot with a key of its own. The entry's companions go on sharing that with it."""
    texts = editor.texts
    if not slot.address.field or not texts.is_key(slot.key):
        return slot
    owner = editor.data.entry(slot.owner)
    companions = {
        each.entry for each in editor.companions(owner) if _is_part_of(editor, each, owner)
    }

    def other_fields(value: str, own: Address) -> tuple[list[Address], list[Address]]:
        """Those of its companions, and the rest."""
        found = [u.address for u in editor.data.uses(value) if u.node.text == value]
        found = [field for field in found if field != own and field.kind not in texts.kinds]
        ours = [field for field in found if field.without_field in companions]
        return ours, [field for field in found if field not in ours]

    sharers: list[Address] = []
    if slot.via:
        ours, sharers = other_fields(slot.address.entry, slot.via)
        if sharers:
            holder = _copy_for(editor, slot.address, owner)
            for field in (slot.via, *ours):
                editor.set_field(field, holder)
            slot = slot._replace(address=slot.address._replace(entry=holder))
    ours, others = other_fields(slot.key, slot.address)
    if not others:
        return slot
    key = texts.new_key(slot.via or slot.address)
    if texts.find(slot.key):
        texts.create(key, wordings)
    for field in (slot.address, *ours):
        editor.set_field(field, key)
    names = dict.fromkeys(f.field if f.entry == owner.id else f.entry for f in sharers or others)
    editor.warnings.append(
        f"{slot.key} is also the text of {listed(names, 5)}, so {owner.id} gets a key of its own, "
        f"{key}. To reword them all, edit {slot.key} itself."
    )
    return slot._replace(key=key)


def _is_part_of(editor: AnyModEditor, companion: Companion, owner: Entry) -> bool:
    """A bare clone has its model's class and effects, which go on naming the model."""
    part = editor.data.entry(companion.entry).root if companion.entry else None
    return part is not None and any(node.text == owner.id for node in part.children)


def _copy_for(editor: AnyModEditor, original: Address, owner: Entry) -> str:
    data = editor.data
    taken = data.table(original.kind).positions
    prefix, found, _ = original.entry.partition(f"{editor.texts.key_prefix}_")
    copy = first_free(f"{prefix}{found or '_'}{owner.id}", taken.__contains__)
    editor.add(data.kind(original.kind), copy, data.entry(original), None)
    return copy


def _copied_languages(
    workspace: Workspace, texts: AnyTexts, slot: TextSlot, wordings: Mapping[str, Wording]
) -> list[str]:
    """Those in which a new entry's text is still that of an older entry with the same English."""
    (first, original), *translations = wordings.items()
    if not (slot.address.field and original.text) or workspace.baseline.lookup(slot.owner):
        return []
    kind, entry_id, _ = slot.address
    positions = texts.data.table(kind).positions
    inherited = workspace.baseline.table(kind).positions
    copied = []
    for key, users in texts.entries_by_value(slot.address).items():
        is_older = any(user in inherited or positions[user] < positions[entry_id] for user in users)
        text = texts.find(key) if is_older else None
        if text and (older := texts.read(text)).get(first) == original:
            copied += [name for name, each in translations if each.text and older.get(name) == each]
    return copied


def storable(typed: str) -> str:
    try:
        return FieldSpec("A text").accept(typed)
    except ValueError as error:
        raise ModkitError(str(error)) from error


def states_of(
    workspace: Workspace, texts: AnyTexts, key: str, wordings: Mapping[str, Wording]
) -> dict[str, str]:
    """What is amiss with each language that needs work. `wordings` starts with the first one."""
    if texts.find(key) and not any(wording.text for wording in wordings.values()):
        return {}  # Empty on purpose, as a feminine form is where it does not differ.
    first, original = next(iter(wordings.items()))
    inherited = texts.find(key, workspace.baseline)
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
) -> Iterator[TranslationGap]:
    """In the texts that the mod writes, or in the game's too."""
    texts = mod_editor_of(workspace).texts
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
            yield TranslationGap(text, language, states[language], wordings[usual[0]].text)

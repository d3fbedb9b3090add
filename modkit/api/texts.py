"""A mod's in-game texts, in each language."""

from collections.abc import Iterator, Mapping, Sequence

from modkit.api import results
from modkit.api.reading import origin_of
from modkit.base.errors import ModkitError
from modkit.base.words import listed
from modkit.edits import text_edits
from modkit.edits.xml.texts import AnyTexts, TextSlot, Wording
from modkit.model.address import Address
from modkit.workspace.workspace import Workspace


def texts_of(
    workspace: Workspace, entry: str, field: str | None, language: str | None
) -> Iterator[results.Text]:
    texts = text_edits.mod_editor_of(workspace).texts
    slots = _slots(texts, entry, field)
    only = language and _language(texts, slots, language)
    for slot in slots:
        wordings = text_edits.wordings_of(texts, slot)
        wordings |= {only: wordings.get(only, Wording())} if only else {}
        states = text_edits.states_of(workspace, texts, slot.key, wordings)
        for name in [only] if only else wordings:
            yield {
                "field": slot.label,
                "key": slot.key,
                "language": name,
                "text": wordings[name].text,
                "gender": wordings[name].gender,
                "plural": wordings[name].plural,
                "state": states.get(name),
            }


def reword(
    workspace: Workspace,
    entry: str,
    field: str | None,
    language: str | None,
    parts: Mapping[str, str],
) -> None:
    """`parts` has the new `text`, `gender` or `plural`."""
    texts = text_edits.mod_editor_of(workspace).texts
    if not field and texts.is_key(entry) and entry.isidentifier():
        slots = [TextSlot(Address(texts.kinds[0], entry), entry, "Text")]
    else:
        slots = _slots(texts, entry, field)
    language = _language(texts, slots, language) if language else texts.languages()[0]
    old = text_edits.wordings_of(texts, slots[0]).get(language, Wording())
    text_edits.set_text(workspace, slots[0], language, old._replace(**parts))


def missing(
    workspace: Workspace, language: str | None, everything: bool
) -> Iterator[results.MissingText]:
    texts = text_edits.mod_editor_of(workspace).texts
    chosen = [text_edits.language_named(texts, language)] if language else []
    for gap in text_edits.gaps(workspace, chosen, everything=everything):
        yield {
            "key": gap.text.id,
            "language": gap.language,
            "state": gap.state,
            "original": gap.original,
            **origin_of(gap.text.root),
        }


def _slots(texts: AnyTexts, name: str, field: str | None) -> list[TextSlot]:
    entry = texts.data.find(name)
    slots = texts.slots(entry)
    chosen = [
        slot
        for slot in slots
        if not field or field.lower() in (slot.label.lower(), slot.key.lower())
    ]
    if not chosen:
        known = f" It has {listed((slot.label for slot in slots), 12)}." if slots else ""
        raise ModkitError(
            f"{name} has no text{f' in {field}' if field else ''}.{known}", entry.root.place
        )
    return chosen


def _language(texts: AnyTexts, slots: Sequence[TextSlot], name: str) -> str:
    """A text may have a language that the game's own do not."""
    others = [language for slot in slots for language in text_edits.wordings_of(texts, slot)]
    return text_edits.language_named(texts, name, others)

"""A mod's in-game texts, in each language."""

from collections.abc import Sequence

from modkit.api import results
from modkit.api.reading import origin_of
from modkit.api.topic import Topic
from modkit.api.values import as_text, optional_text
from modkit.base.errors import ModkitError
from modkit.base.words import listed
from modkit.edits import text_edits
from modkit.edits.xml.texts import AnyTexts, TextSlot, Wording
from modkit.model.address import Address


class Texts(Topic):
    """Reading, translating and rewording in-game texts."""

    def texts(
        self, entry: str, field: str | None = None, *, language: str | None = None
    ) -> list[results.Text]:
        """The in-game texts of an entry or a text key, in each language."""
        texts = self._mod_editor.texts
        slots = _slots(texts, as_text(entry, "entry"), optional_text(field, "field"))
        only = _language(texts, slots, language)
        found: list[results.Text] = []
        for slot in slots:
            wordings = text_edits.wordings_of(texts, slot)
            wordings |= {only: wordings.get(only, Wording())} if only else {}
            states = text_edits.states_of(self._workspace, texts, slot.key, wordings)
            found += [
                {
                    "field": slot.label,
                    "key": slot.key,
                    "language": name,
                    "text": wordings[name].text,
                    "gender": wordings[name].gender,
                    "plural": wordings[name].plural,
                    "state": states.get(name),
                }
                for name in ([only] if only else wordings)
            ]
        return found

    def missing_texts(
        self, language: str | None = None, *, everything: bool = False
    ) -> list[results.MissingText]:
        """What is left to translate among the mod's texts, or with `everything` the game's too."""
        only = _language(self._mod_editor.texts, [], language)
        return [
            {
                "key": gap.text.id,
                "language": gap.language,
                "state": gap.state,
                "original": gap.original,
                **origin_of(gap.text.root),
            }
            for gap in text_edits.gaps(
                self._workspace, [only] if only else [], everything=everything
            )
        ]

    def set_text(
        self,
        entry: str,
        text: str | None = None,
        *,
        field: str | None = None,
        language: str | None = None,
        gender: str | None = None,
        plural: str | None = None,
    ) -> list[str]:
        """Reword an entry's name or another `field`, or a text key. English is the default."""
        given = {"text": text, "gender": gender, "plural": plural}
        parts = {part: as_text(value, part) for part, value in given.items() if value is not None}
        if not parts:
            raise ModkitError("give a text, a gender or a plural to set")
        entry, field = as_text(entry, "entry"), optional_text(field, "field")
        texts = self._mod_editor.texts
        if not field and texts.is_key(entry) and entry.isidentifier():
            slots = [TextSlot(Address(texts.kinds[0], entry), entry, "Text")]
        else:
            slots = _slots(texts, entry, field)
        language = _language(texts, slots, language) or texts.languages()[0]
        old = text_edits.wordings_of(texts, slots[0]).get(language, Wording())
        with self._edit() as warnings:
            text_edits.set_text(self._workspace, slots[0], language, old._replace(**parts))
        return warnings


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


def _language(texts: AnyTexts, slots: Sequence[TextSlot], given: object) -> str | None:
    """A text may have a language that the game's own do not."""
    name = optional_text(given, "language")
    others = [language for slot in slots for language in text_edits.wordings_of(texts, slot)]
    return text_edits.language_named(texts, name, others) if name else None

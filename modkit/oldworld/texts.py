"""Old World's text: a field for each language, and separate keys for the grammatical genders."""

import re
from collections.abc import Mapping, Sequence

from modkit.data.address import Address
from modkit.data.changes import Insert, SetText
from modkit.data.nodes import Node
from modkit.data.paths import leaves
from modkit.data.tables import Entry, Kind
from modkit.errors import ModkitError
from modkit.oldworld.data import OldWorldData
from modkit.oldworld.merge import ID_FIELD
from modkit.xml.editing.texts import Texts, TextSlot, Wording
from schemas.oldworld import content
from schemas.oldworld.content import FORM_SEPARATOR, GENDERED_TABLE, LANGUAGE_TABLE, NAME_FIELDS
from schemas.oldworld.meanings import (
    ANNOTATION_TAGS,
    ENGLISH,
    LANGUAGE_TAGS,
    TEXT_TABLE,
    TEXT_TABLES,
)

_ARTICLE = re.compile(r"^an? ")


class OldWorldTexts(Texts[OldWorldData]):
    kinds = TEXT_TABLES
    key_prefix = content.KEY_PREFIX
    name_fields = NAME_FIELDS
    hint = "~ separates forms, as in Settler~a Settler~Settlers. link(TYPE) names an entry."

    def languages(self) -> Sequence[str]:
        """Those that the loaded text files have."""
        known = {*LANGUAGE_TAGS, *self.optional_languages()}
        used = (tag for tag in self.data.kind_spec(TEXT_TABLE).ranks if tag in known)
        return [*dict.fromkeys((ENGLISH, *used))]

    def optional_languages(self) -> Sequence[str]:
        tags = (e.root.text_of("zFieldName") for e in self.data.table(LANGUAGE_TABLE).entries)
        return [*dict.fromkeys((*LANGUAGE_TAGS, *(t for t in tags if re.fullmatch(r"[\w-]+", t))))]

    def can_hold_text(self, entry: Entry, tag: str) -> bool:
        field = self.data.spec(entry).child(tag)
        if field is None or not content.may_hold_text(tag):
            return False
        if tag == NAME_FIELDS[0] and not entry.root.text_of(tag):
            return not entry.root.text_of("GenderedName")
        return self.data.reference_target(entry.kind, [field]) in TEXT_TABLES

    def slots(self, entry: Entry) -> list[TextSlot]:
        """A `Gendered...` field leads to its keys through an entry of another table."""
        slots = [_labelled(slot, entry, slot.label) for slot in super().slots(entry)]
        for path, node in leaves(entry.root) if entry.kind != GENDERED_TABLE else ():
            if forms := self.data.table(GENDERED_TABLE).get(node.text):
                slots += [
                    _labelled(slot, forms, path)._replace(is_name=path in NAME_FIELDS)
                    for slot in super().slots(forms)
                ]
        return sorted(slots, key=lambda slot: not slot.is_name)

    def read(self, text: Entry) -> dict[str, Wording]:
        nodes = (n for n in text.root.children if n.tag not in (ID_FIELD, *ANNOTATION_TAGS))
        return {node.tag: Wording(node.text) for node in nodes}

    def name_wordings(self, name: str, model: Mapping[str, Wording]) -> dict[str, Wording]:
        """Other texts ask for a form by its number, so a name needs as many as its model has."""
        if FORM_SEPARATOR in name:
            return super().name_wordings(name, model)
        named = {}
        for language in self.languages():
            forms = model.get(language, Wording()).text.split(FORM_SEPARATOR)
            words = _english_forms(name, forms) if language == ENGLISH else [name] * len(forms)
            named[language] = Wording(FORM_SEPARATOR.join(words))
        return named

    def create(self, key: str, wordings: Mapping[str, Wording]) -> None:
        if key in self.data.removed:
            raise ModkitError(f"{key} is listed in remove.xml, so it never loads", self.data.place)
        nodes = [Node(language, found.text) for language, found in wordings.items() if found.text]
        markup = self.editor.markup_of(Node("Entry", children=(Node(ID_FIELD, key), *nodes)))
        self.editor.append_entry(Kind(TEXT_TABLE, ""), markup)

    def write(self, text: Address, language: str, wording: Wording) -> None:
        entry = self.data.entry(text)
        nodes = entry.root.children
        at = next((at for at, node in enumerate(nodes) if node.tag == language), None)
        if at is None:
            self.editor.change(entry, Insert((len(nodes),), Node(language, wording.text)))
        elif nodes[at].children:
            raise ModkitError("this text holds XML elements, which would be lost", nodes[at].place)
        else:
            self.editor.change(entry, SetText((at,), wording.text))


def _labelled(slot: TextSlot, holder: Entry, path: str) -> TextSlot:
    """`GenderedNames/Pair/zValue` as `GenderedNames/female`."""
    row = f"{slot.address.field.rpartition('/')[0]}/"
    gender = next((node.text for at, node in leaves(holder.root) if at.startswith(row)), "")
    if "GENDER_" not in gender:
        return slot
    return slot._replace(label=f"{path.partition('/')[0]}/{gender.rpartition('_')[2].lower()}")


def _english_forms(name: str, model: Sequence[str]) -> list[str]:
    """A guess by the model's pattern: its article, and an `s` where it has one."""
    article = "an " if name[0].lower() in "aeiou" else "a "
    forms = [name]
    for form in model[1:]:
        if _ARTICLE.match(form):
            forms.append(article + name)
        else:
            forms.append(form.replace(model[0], name) if model[0] and model[0] in form else name)
    return forms

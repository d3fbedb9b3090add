"""Old World's text: a field for each language, and separate keys for the grammatical genders."""

import re
from collections.abc import Mapping, Sequence

from modkit.base.errors import ModkitError
from modkit.edits.xml.texts import Texts, TextSlot, Wording
from modkit.games.oldworld.data.merge import ID_FIELD
from modkit.games.oldworld.data.tables import OldWorldData
from modkit.games.oldworld.edits import english
from modkit.model.address import Address
from modkit.model.changes import Insert, SetText
from modkit.model.nodes import Node
from modkit.model.paths import leaves
from modkit.model.tables import Entry, Kind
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
    """Reads and writes the text tables of an Old World mod."""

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
                via = entry.address._replace(field=path)
                slots += [
                    _labelled(slot, forms, path)._replace(is_name=path in NAME_FIELDS, via=via)
                    for slot in super().slots(forms)
                ]
        return sorted(slots, key=lambda slot: not slot.is_name)

    def read(self, text: Entry) -> dict[str, Wording]:
        nodes = (n for n in text.root.children if n.tag not in (ID_FIELD, *ANNOTATION_TAGS))
        return {node.tag: Wording(node.text) for node in nodes}

    def name_wordings(self, name: str, model: Mapping[str, Wording]) -> dict[str, Wording]:
        """Other texts ask for a form by its number, so a name needs as many as its model has."""
        typed, named = name.split(FORM_SEPARATOR), {}
        for language in self.languages():
            forms = model.get(language, Wording()).text.split(FORM_SEPARATOR)
            guess = _english_forms(typed, forms) if language == ENGLISH else typed[:1] * len(forms)
            named[language] = Wording(FORM_SEPARATOR.join([*typed, *guess[len(typed) :]]))
            if language == ENGLISH and len(typed) == 1 and _is_of_a_people(forms):
                self.editor.warnings.append(
                    f"The adjective is a guess: {named[language].text}. To settle it, give the "
                    "name with its adjective, as in Greece~Greek."
                )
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


def _is_of_a_people(forms: Sequence[str]) -> bool:
    """A nation, tribe or religion, as in Persia~Persian~a Persian~Persians."""
    return len(forms) > 3 and bool(_ARTICLE.match(forms[2]))


def _english_forms(typed: Sequence[str], model: Sequence[str]) -> list[str]:
    """The model shows what each form is for. How its own words bend says nothing of the new."""
    name, first = typed[0], model[0]
    if _is_of_a_people(model):
        person = typed[1] if typed[1:] else english.adjective(name)
        is_plural = first == model[3]
        people = name if is_plural else english.plural(person)
        return [name, person, english.with_article(person), people, *[person] * len(model[4:])]
    is_noun = len(model) > 1 and bool(_ARTICLE.match(model[1]))
    # A disciple's article comes with the name of his religion.
    if is_noun or (len(model) == 3 and first != model[1] and model[2] == english.plural(first)):
        usual = [name, english.with_article(name), english.plural(name)]
        return [*usual, *[name] * len(model[3:])][: len(model)]

    def like(form: str) -> str:
        if form != first and form in (english.plural(first), f"{first}s"):
            return english.plural(name)
        if form != first and first == english.plural(form):
            return english.singular(name)
        if form != first and form == english.adjective(first):
            return english.adjective(name)
        return form.removesuffix(first) + name if first and form.endswith(first) else name

    return [*map(like, model)]

"""Civilization IV's text: five languages in a fixed order, each plain or with its grammar."""

from collections.abc import Mapping, Sequence

from modkit.civ4.data import Civ4Data
from modkit.data.address import Address
from modkit.data.changes import Change, Insert, Move, Remove, SetText
from modkit.data.nodes import Node
from modkit.data.tables import Entry
from modkit.xml.editing.texts import Texts, Wording
from schemas.civ4.content import FORM_TAGS, KEY_ENDINGS, KEY_PREFIX, NAME_FIELDS
from schemas.civ4.references import field_target
from schemas.civ4.tables import LANGUAGES, TEXT

_KEY_TAG = "Tag"


class Civ4Texts(Texts[Civ4Data]):
    kinds = (TEXT,)
    key_prefix = KEY_PREFIX
    name_fields = NAME_FIELDS
    has_grammar = shows_literals = True
    hint = "[NEWLINE] breaks a line. With a gender or plural, a colon separates forms."

    def languages(self) -> Sequence[str]:
        return LANGUAGES

    def can_hold_text(self, entry: Entry, tag: str) -> bool:
        field = self.data.spec(entry).child(tag)
        return bool(field and not field.is_group) and field_target(entry.kind, "", tag) == TEXT

    def key_ending(self, tag: str) -> str:
        return KEY_ENDINGS.get(tag, super().key_ending(tag))

    def read(self, text: Entry) -> dict[str, Wording]:
        nodes = text.root.children
        return {language: _wording(nodes[at]) for language, at in _places(text.root).items()}

    def create(self, key: str, wordings: Mapping[str, Wording]) -> None:
        first = wordings.get(LANGUAGES[0], Wording())
        whole = {**dict.fromkeys(LANGUAGES, first), **wordings}
        nodes = (Node(_KEY_TAG, key), *(_node(*item) for item in whole.items()))
        markup = self.editor.markup_of(Node(TEXT, children=nodes))
        self.editor.append_entry(self.data.kind(TEXT), markup)

    def write(self, text: Address, language: str, wording: Wording) -> None:
        self._make_room(text, language)
        root = self.data.entry(text).root
        at = _places(root).get(language)
        if at is None:
            self._change(text, Insert((len(root.children),), _node(language, wording)))
            return
        old = root.children[at]
        new = _node(old.tag, wording, is_group=bool(old.children))
        if [part.tag for part in old.children] != [part.tag for part in new.children]:
            self._change(text, Insert((at + 1,), new))
            self._change(text, Remove((at,)))
        elif not new.children:
            self._change(text, SetText((at,), new.text))
        else:
            for index, part in enumerate(new.children):
                if part != old.children[index]:
                    self._change(text, SetText((at, index), part.text))

    def _make_room(self, text: Address, language: str) -> None:
        """The game counts its way to a language, so that one and all before it must be in place."""
        needed = LANGUAGES[: LANGUAGES.index(language) + 1] if language in LANGUAGES else LANGUAGES
        for place, name in enumerate(needed, 1):
            entry = self.data.entry(text)
            at = _places(entry.root).get(name)
            if at is None:
                stand_in = self.read(entry).get(LANGUAGES[0], Wording())
                self._change(text, Insert((place,), _node(name, stand_in)))
            elif at > place:
                self._change(text, Move((at,), place))

    def _change(self, text: Address, change: Change) -> None:
        self.editor.change(self.data.entry(text), change)


def _places(root: Node) -> dict[str, int]:
    """Where each language is. In a full set, a misspelt or repeated tag goes by its position."""
    tags = [node.tag for node in root.children]
    places: dict[str, int] = {}
    for at, tag in enumerate(tags):
        meant = LANGUAGES[at - 1] if 0 < at <= len(LANGUAGES) < len(tags) else tag
        is_stray = tag not in LANGUAGES or tag in places
        if tag != _KEY_TAG and tag not in FORM_TAGS:
            places.setdefault(meant if is_stray and meant not in tags else tag, at)
    return places


def _wording(node: Node) -> Wording:
    return Wording(*map(node.text_of, FORM_TAGS)) if node.children else Wording(node.text)


def _node(tag: str, wording: Wording, *, is_group: bool = False) -> Node:
    if not (is_group or wording.gender or wording.plural):
        return Node(tag, wording.text)
    text, *grammar = map(Node, FORM_TAGS, wording)
    return Node(tag, children=(text, *(part for part in grammar if part.text)))

"""Civilization IV's text: languages that go by their order, each plain or with its grammar."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from modkit.edits.xml.texts import Texts, Wording
from modkit.games.civ4.data.tables import Civ4Data
from modkit.model.address import Address
from modkit.model.changes import Change, Insert, Move, Remove, SetText
from modkit.model.nodes import Node
from modkit.model.tables import Entry
from modkit.xml.entries import origin_of
from parsers.xml.document import Element, children_of, tag_of
from schemas.civ4.content import FORM_TAGS, KEY_ENDINGS, KEY_PREFIX, NAME_FIELDS
from schemas.civ4.languages import INNER_TEXT_TAGS, OTHER_LANGUAGES
from schemas.civ4.references import field_target
from schemas.civ4.tables import LANGUAGES, TEXT

_KEY_TAG = "Tag"
_SAMPLE = 200


class Civ4Texts(Texts[Civ4Data]):
    """Reads and writes the TEXT entries of a Civilization IV mod."""

    kinds = (TEXT,)
    key_prefix = KEY_PREFIX
    name_fields = NAME_FIELDS
    has_grammar = shows_literals = True
    hint = "[NEWLINE] breaks a line. With a gender or plural, a colon separates forms."

    def languages(self) -> Sequence[str]:
        return LANGUAGES

    def optional_languages(self) -> Sequence[str]:
        return OTHER_LANGUAGES

    def can_hold_text(self, entry: Entry, tag: str) -> bool:
        field = self.data.spec(entry).child(tag)
        return bool(field and not field.is_group) and field_target(entry.kind, "", tag) == TEXT

    def key_ending(self, tag: str) -> str:
        return KEY_ENDINGS.get(tag, super().key_ending(tag))

    def read(self, text: Entry) -> dict[str, Wording]:
        nodes = text.root.children
        return {language: _wording(nodes[at]) for language, at in _places(text.root).items()}

    def create(self, key: str, wordings: Mapping[str, Wording]) -> None:
        self.create_all({key: wordings})

    def create_all(self, texts: Mapping[str, Mapping[str, Wording]]) -> None:
        """By key. One write for them all spares reading the file again after each."""
        languages, entries = (*self._order_of_mod(), *LANGUAGES), []
        for key, wordings in texts.items():
            whole = {**dict.fromkeys(languages, wordings.get(LANGUAGES[0], Wording())), **wordings}
            nodes = (Node(_KEY_TAG, key), *(_node(*item) for item in whole.items()))
            entries.append(Node(TEXT, children=nodes))
        if entries:
            self.editor.append_entry(self.data.kind(TEXT), self.editor.markup_of(*entries))

    def write(self, text: Address, language: str, wording: Wording) -> None:
        self._make_room(text, language)
        root = self.data.entry(text).root
        at = _places(root).get(language)
        if at is None:
            early, place = self._order_of_mod()[: len(LANGUAGES)], len(root.children)
            if language in early:
                place = min(place, 1 + early.index(language))
            self._change(text, Insert((place,), _node(language, wording)))
            return
        old = root.children[at]
        inner = next((part.tag for part in old.children if part.tag in INNER_TEXT_TAGS), "")
        new = _node(old.tag, wording, inner or (FORM_TAGS[0] if old.children else ""))
        if [part.tag for part in old.children] != [part.tag for part in new.children]:
            self._change(text, Insert((at + 1,), new))
            self._change(text, Remove((at,)))
        elif not new.children:
            self._change(text, SetText((at,), new.text))
        else:
            for index, part in enumerate(new.children):
                if part != old.children[index]:
                    self._change(text, SetText((at, index), part.text))

    def _order_of_mod(self) -> tuple[str, ...]:
        texts = (entry.definitions[-1] for entry in self.data.xml_entries(TEXT))
        return _edition_order(origin.element for origin in texts if origin.source.is_own)

    def _make_room(self, text: Address, language: str) -> None:
        """The game counts its way to a language, so that one and all before it must be in place."""
        if _has_another_editions_order(self.data.entry(text).root):
            return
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


def _order_of(text: Element) -> tuple[str, ...]:
    return tuple(map(tag_of, islice(children_of(text), 1, None)))


def _edition_order(texts: Iterable[Element]) -> tuple[str, ...]:
    """The languages of most of these texts, if they are complete in an order of their own."""
    orders = Counter(map(_order_of, islice(texts, _SAMPLE)))
    for order, count in orders.most_common(1):
        is_complete = set(LANGUAGES) <= set(order) or _has_other_language_early(order)
        if is_complete and order[: len(LANGUAGES)] != LANGUAGES and 2 * count > orders.total() > 1:
            return order
    return ()


def _has_other_language_early(order: Sequence[str]) -> bool:
    return any(language in OTHER_LANGUAGES for language in order[: len(LANGUAGES)])


def _has_another_editions_order(root: Node) -> bool:
    text = origin_of(root).element
    order, file = _order_of(text), text.getparent()
    return _has_other_language_early(order) or (
        file is not None and order == _edition_order(children_of(file))
    )


def _places(root: Node) -> dict[str, int]:
    """Where each language is. In a full set, a misspelt or repeated tag goes by its position."""
    tags = [node.tag for node in root.children]
    places: dict[str, int] = {}
    for at, tag in enumerate(tags):
        meant = LANGUAGES[at - 1] if 0 < at <= len(LANGUAGES) < len(tags) else tag
        is_stray = tag not in (*LANGUAGES, *OTHER_LANGUAGES) or tag in places
        if tag != _KEY_TAG and tag not in FORM_TAGS:
            places.setdefault(meant if is_stray and meant not in tags else tag, at)
    return places


def _wording(node: Node) -> Wording:
    words = next(filter(None, map(node.text_of, INNER_TEXT_TAGS)), node.text)
    return Wording(words, *map(node.text_of, FORM_TAGS[1:]))


def _node(tag: str, wording: Wording, inner_tag: str = "") -> Node:
    if not (inner_tag or wording.gender or wording.plural):
        return Node(tag, wording.text)
    text, *grammar = map(Node, (inner_tag or FORM_TAGS[0], *FORM_TAGS[1:]), wording)
    return Node(tag, children=(text, *(part for part in grammar if part.text)))

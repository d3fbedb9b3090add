"""What the designers that add content share, in any game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from modkit.base.errors import ModkitError
from modkit.edits.entry_edits import identifier_from, require_free_identifier
from modkit.edits.text_edits import storable
from modkit.edits.xml.mod_editor import AnyModEditor, as_mod_editor
from modkit.model.address import Address
from modkit.model.changes import Insert, Remove, creating
from modkit.model.editor import Editor, FieldEdit
from modkit.model.nodes import Node
from modkit.model.paths import Location
from modkit.model.sections import Section
from modkit.model.tables import Entry, GameData
from modkit.rules.designers import Design, UnfinishedError


class Addition(NamedTuple):
    """One new entry of a design: what it will be like, and the edit that makes it."""

    address: Address
    title: str
    facts: Mapping[str, str]
    """For people, by label. Those that are empty are not shown."""
    make: Callable[[AnyModEditor], None]
    notes: Sequence[str] = ()


def design_of(headline: str, additions: Sequence[Addition]) -> Design:
    """They are made in this order, and the first is shown afterwards."""

    def make(editor: Editor[Any]) -> None:
        for addition in additions:
            addition.make(as_mod_editor(editor))

    first = additions[0].address
    sections = [
        Section(
            each.title,
            ("Identifier", each.address.entry),
            [(label, fact) for label, fact in each.facts.items() if fact],
        )
        for each in additions
    ]
    result = {"entries": [each.address.entry for each in additions]}
    notes = [note for each in additions for note in each.notes]
    return Design(headline, result, sections, notes, f"Add {first.entry}", first, make)


def new_address(data: GameData, kind: str, prefix: str, name: str, entry_id: str = "") -> Address:
    """For an entry of this name, unless an identifier is given."""
    if not storable(name):
        raise UnfinishedError("give it a name, and all else can stay as it is")
    entry_id = entry_id or identifier_from(data, kind, prefix, name, "NEW")
    require_free_identifier(data, data.kind(kind), entry_id)
    return Address(kind, entry_id)


def model_of(data: GameData, kind: str, *entry_ids: str | None) -> Entry:
    """The first of these that exists, or else the table's first."""
    table = data.table(kind)
    found = (table.get(entry_id) for entry_id in (*entry_ids, *table.positions) if entry_id)
    if model := next(filter(None, found), None):
        return model
    if table.problems:
        raise ModkitError(f"mend this first: {table.problems[0].message}", table.problems[0].place)
    raise ModkitError(f"there is no {kind} to start from. {data.why_absent()}".strip(), data.place)


def shown_name(data: GameData, kind: str, entry_id: str) -> str:
    return data.name_of(kind, entry_id) or entry_id


def new_text(editor: AnyModEditor, entry: Address, purpose: str, words: str) -> str:
    """The key of a text with these words in every language, named for an entry and a purpose."""
    texts = editor.texts
    key = texts.new_key(entry._replace(field=purpose))
    texts.create(key, texts.name_wordings(words, {}))
    return key


def setting_fields(data: GameData, entry: Address, values: Mapping[str, str]) -> list[FieldEdit]:
    """A field that this mod's entries lack is passed over."""
    known = data.kind_spec(entry.kind).ranks
    return [FieldEdit.setting(entry._replace(field=f), values[f]) for f in values if f in known]


def replacing_rows(field: Address, rows: Iterable[Sequence[str]]) -> list[FieldEdit]:
    """Give a list other rows, each made of the values of its fields in their order."""
    wanted = [*rows]

    def removal(location: Location) -> Remove | None:
        return Remove(tuple(location.indexes)) if location.exists else None

    def insertion(location: Location) -> Insert:
        spec = location.spec.row
        if spec is None:
            raise ModkitError(f"{field.field} is not a list", location.deepest.place)
        tags = [child.name for child in spec.children]
        nodes = (
            Node(spec.name, children=tuple(map(Node, tags, row)))
            if tags
            else Node(spec.name, row[0])
            for row in wanted
        )
        return creating(location, Node(location.spec.name, children=tuple(nodes)))

    return [FieldEdit(field, removal), FieldEdit(field, insertion)]

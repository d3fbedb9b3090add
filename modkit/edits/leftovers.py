"""What a mod added for the sake of one entry: its texts and companions."""

from collections.abc import Iterator

from modkit.edits.xml.mod_editor import AnyModEditor
from modkit.model.address import Address
from modkit.model.tables import Entry, GameData
from modkit.xml.entries import XmlEntry
from modkit.xml.mentions import SCRIPTS, lines_with


def leftovers_of(editor: AnyModEditor, baseline: GameData, entry: Entry) -> list[Address]:
    """Never what the game or another mod defines, nor what anything that stays still names."""
    data, family = editor.data, [entry]
    for member in family:
        for part in _parts(editor, member):
            if part not in family and _is_own(part, baseline) and not _is_scripted(editor, part):
                family.append(part)
    rows = {row for companion in editor.companions(entry) for row in companion.rows}
    users = {
        part.address: {
            use.address.without_field for use in data.uses(part.id) if use.address not in rows
        }
        for part in family[1:]
    }
    while needed := {part for part in users if not users[part] <= {entry.address, *users}}:
        users = {part: users[part] for part in users if part not in needed}
    return [*users]


def _parts(editor: AnyModEditor, entry: Entry) -> Iterator[Entry]:
    texts = editor.texts
    yield from (editor.data.entry(each.entry) for each in editor.companions(entry) if each.entry)
    for slot in texts.slots(entry):
        yield editor.data.entry(slot.address)  # A name's forms can be an entry of their own.
        if text := texts.find(slot.key):
            yield text


def _is_own(entry: Entry, baseline: GameData) -> bool:
    assert isinstance(entry, XmlEntry)
    return all(o.source.is_own for o in entry.definitions) and not baseline.lookup(entry.address)


def _is_scripted(editor: AnyModEditor, entry: Entry) -> bool:
    return any(lines_with(editor.files, editor.data.mod_folder, entry.id, SCRIPTS))

"""A civilization's first civics go by position, one for each civic option in the table's order."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from modkit.games.civ4.data.tables import Civ4Data
from modkit.model.changes import Change, Insert, Remove, SetText
from modkit.model.editor import Editor, FieldEdit
from modkit.model.nodes import Node
from schemas.civ4.content import CIVILIZATIONS

_OPTIONS, _FIELD = "CivicOptionInfo", "InitialCivics"


@contextmanager
def initial_civics_following(editor: Editor[Civ4Data], kind: str) -> Iterator[None]:
    """Around an edit that adds, moves or deletes an entry of this kind."""
    before = [*editor.data.table(_OPTIONS).positions] if kind == _OPTIONS else []
    yield
    after = [*editor.data.table(_OPTIONS).positions] if before else []
    if after[: len(before)] != before:
        edits = [
            FieldEdit.below(civilization.address, change)
            for civilization in editor.data.table(CIVILIZATIONS).entries
            for change in _changes(civilization.root, before, after)
        ]
        editor.change_fields(edits)


def _changes(civilization: Node, before: Sequence[str], after: Sequence[str]) -> Iterator[Change]:
    at = next((at for at, node in enumerate(civilization.children) if node.tag == _FIELD), None)
    if at is None or len(rows := civilization.children[at].children) != len(before):
        return
    held = {option: row.text for option, row in zip(before, rows, strict=True)}
    for index, option in enumerate(after):
        civic = held.get(option, "NONE")
        if index == len(rows):
            yield Insert((at, index), Node(rows[0].tag, civic))
        elif civic != rows[index].text:
            yield SetText((at, index), civic)
    if len(after) < len(rows):
        yield Remove((at, len(after)))

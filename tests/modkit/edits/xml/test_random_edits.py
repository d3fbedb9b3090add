"""Any run of edits saves what lxml alone reads back, and undoing it gives the same bytes."""

import os
import re
from itertools import cycle
from random import Random

import pytest

from modkit import ModkitError
from modkit.edits import cloning, comment_edits, entry_edits, field_edits, text_edits
from modkit.edits.cell_edits import CellChange, change_cells
from modkit.edits.renaming import rename_entry
from modkit.edits.xml.texts import Wording
from modkit.games.catalogue import open_workspace
from modkit.model.outline import outline, walk
from modkit.workspace.game import Request
from tests import plain_reading
from tests.corpus import snapshot
from tests.helpers import write
from tests.modkit.games.civ2 import samples as civ2_samples
from tests.modkit.games.civ4.scenarios import samples as worldbuilder_samples

SEEDS = range(int(os.environ.get("MODKIT_TEST_SEEDS", "1")))
KINDS = {
    "civ4": ("GameSpeedInfo", "CultureLevelInfo", "BuildingInfo", "Define", "TEXT"),
    "old_world": ("culture", "effectcity", "turnscale", "text"),
}
# The codec, the byte-order mark, the declared name, and letters for the files to hold.
ENCODINGS = {
    "ascii": ("ascii", "", None, "e"),
    "utf-8": ("utf-8", "", "UTF-8", "é€Ж😀"),
    "utf-8 marked": ("utf-8", "\ufeff", None, "é€Ж😀"),
    "latin-1": ("latin-1", "", "ISO-8859-1", "éß"),
    "latin-1 undeclared": ("latin-1", "", None, "éß"),
    "1252": ("cp1252", "", "windows-1252", "é€"),
    "1252 undeclared": ("cp1252", "", None, "é€"),
    "utf-16-le": ("utf-16-le", "\ufeff", "UTF-16", "é€Ж😀"),
    "utf-16-be": ("utf-16-be", "\ufeff", None, "é€Ж😀"),
}
LINE_ENDS = {
    "lf": ["\n"],
    "crlf": ["\r\n"],
    "cr": ["\r"],
    "mixed": ["\r\n", "\n", "\n", "\r", "\r\n"],
    "none": [""],
}
NUMBERS = ("7", "1", "0", "-12")
WORDS = ("é <&>", "€ Ж 😀", "a\nb", "]]> \"'", "word", "")


def saved_as(text, encoding, line_ends):
    codec, mark, declared, _ = ENCODINGS[encoding]
    ends = cycle(LINE_ENDS[line_ends])
    text = text.replace('"1.0"?>', f'"1.0" encoding="{declared}"?>') if declared else text
    return (mark + re.sub("\n", lambda _: next(ends), text)).encode(codec)


class Edits:
    """Each public method makes one kind of edit to a random entry."""

    def __init__(self, workspace, kinds, random):
        self.workspace, self.random, data = workspace, random, workspace.data
        self.kind = data.kind(random.choice([k for k in kinds if data.table(k).entries]))
        entries = data.table(self.kind.name).entries
        self.entry, self.place = random.choice(entries), random.randint(0, len(entries))
        fields = [*walk(outline(data, workspace.baseline, self.entry))]
        self.values = [
            f for f in fields if not f.spec.is_group and f.spec.name != self.kind.id_field
        ]
        self.field = random.choice(fields).whole.address
        self.row = random.choice(
            [f for f in fields if f.whole.spec.repeats] or fields
        ).whole.address
        self.new_id = f"NEW_{random.randrange(10**6)}"

    def set(self):
        field, typed = self._some_values(1)[0]
        address = field_edits.set_value(self.workspace, field.address, typed)
        if self.workspace.game.has_mods and not any(spec.keyed for spec in field.specs):
            node = self.workspace.locate(address).node
            assert (node.text if node else "") in (typed, "" if field.spec.is_default(typed) else 0)

    def set_several(self):
        values = [(field.address, typed) for field, typed in self._some_values(3)]
        field_edits.set_values(self.workspace, values, "Set")

    def remove_field(self):
        field_edits.remove_field(self.workspace, self.random.choice((self.field, self.row)))

    def add_row(self):
        field_edits.add_row(self.workspace, self.row)

    def move_row(self):
        field_edits.move_row(self.workspace, self.row, self.random.choice((-1, 1)))

    def add(self):
        model = self.random.choice((self.entry, None))
        entry_edits.add_entry(self.workspace, self.kind, self.new_id, model, self.place)

    def move(self):
        entry_edits.move_entry(self.workspace, self.entry.address, self.place)

    def delete(self):
        entry_edits.delete_entry(self.workspace, self.entry.address)

    def _some_values(self, count):
        if not self.values:
            raise ModkitError("the entry has no value to set")
        return [
            (field, self.random.choice(WORDS if field.spec.type.value == "text" else NUMBERS))
            for field in self.random.sample(self.values, min(count, len(self.values)))
        ]


class ModEdits(Edits):
    def column(self):
        field, typed = self._some_values(1)[0]
        cells = [
            CellChange(field.address._replace(entry=entry.id), "", typed or "0")
            for entry in self.workspace.data.table(self.kind.name).entries[:4]
        ]
        change_cells(self.workspace, cells, "Fill")

    def clone(self):
        name = self.random.choice(WORDS)
        cloning.add_whole(self.workspace, self.kind, self.new_id, self.entry, name=name)

    def rename(self):
        rename_entry(self.workspace, self.entry.address, self.new_id)

    def text(self):
        texts = text_edits.mod_editor_of(self.workspace).texts
        for slot in texts.slots(self.entry)[:1]:
            wording = Wording(self.random.choice(WORDS))
            text_edits.set_text(self.workspace, slot, texts.languages()[0], wording)

    def comment(self):
        address = self.random.choice((self.entry.address, self.field))
        comment_edits.set_comment(self.workspace, address, self.random.choice(WORDS))


def edit_at_random(workspace, edits, kinds, random):
    """Every kind of edit once, in any order. One that is refused must leave no trace."""
    names = [name for name in dir(edits) if not name.startswith("_")]
    for name in random.sample(names, len(names)):
        before = workspace.files.edits
        try:
            getattr(edits(workspace, kinds, random), name)()
        except ModkitError:
            assert workspace.files.edits == before


def undo_everything(workspace):
    while workspace.history.undo():
        pass
    workspace.save()


def fields_of(node):
    return [(child.tag, fields_of(child) or child.text) for child in node.children]


def tables(workspace, kinds):
    return {k: [(e.id, fields_of(e.root)) for e in workspace.data.table(k).entries] for k in kinds}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("line_ends", LINE_ENDS)
@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("game", KINDS)
def test_mods(demo, game, encoding, line_ends, seed):
    request, kinds, letters = getattr(demo, game), KINDS[game], ENCODINGS[encoding][-1]
    for file in request.path.parent.rglob("*.xml"):
        text = re.sub("(<English>|<en-US>)", rf"\1{letters}", file.read_text())
        text = text.replace("?>\n", f"?>\n<!-- {letters} -->\n", 1)
        file.write_bytes(saved_as(text, encoding, line_ends))
    original, workspace = snapshot(demo.folder), open_workspace(request)

    edit_at_random(workspace, ModEdits, kinds, Random(f"{encoding} {line_ends} {seed}"))
    assert workspace.save()

    read = getattr(plain_reading, f"{game}_table")
    undeclared = "cp1252" if "undeclared" in encoding else None
    for kind, entries in tables(workspace, kinds).items():
        in_order = sorted if kind.lower() == "text" else list  # Texts are only ever looked up.
        assert in_order(entries) == in_order(read(request, kind, undeclared).items())
    undo_everything(workspace)
    assert snapshot(demo.folder) == original


def assert_saved_and_undone(request, kinds, folder, random):
    original, workspace = snapshot(folder), open_workspace(request)
    for _ in range(3):
        edit_at_random(workspace, Edits, kinds, random)
    assert workspace.save()
    assert tables(open_workspace(request), kinds) == tables(workspace, kinds)
    undo_everything(workspace)
    assert snapshot(folder) == original


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("line_ends", ["lf", "crlf", "mixed"])
@pytest.mark.parametrize("encoding", ["ascii", "utf-8", "utf-8 marked", "1252"])
def test_worldbuilder_scenarios(tmp_path, encoding, line_ends, seed):
    """The game reads neither UTF-16 nor lines that end in CR alone."""
    text = worldbuilder_samples.text("GameTurn=3").replace("Roma", ENCODINGS[encoding][-1])
    data = re.sub(rb"\r(?!\n)", b"\n", saved_as(text, encoding, line_ends))
    request = Request(write(tmp_path / worldbuilder_samples.NAME, data))
    kinds = ("game", "player", "plot", "city", "unit")
    assert_saved_and_undone(request, kinds, tmp_path, Random(f"{encoding} {line_ends} {seed}"))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("line_ends", ["lf", "crlf", "cr", "mixed"])
@pytest.mark.parametrize("encoding", ["ascii", "utf-8", "utf-8 marked", "1252", "utf-16-le"])
def test_civ2_text_files(demo, encoding, line_ends, seed):
    events = civ2_samples.events("TURN\nturn=3", "TURNINTERVAL\ninterval=4", "TURN\nturn=9")
    folder, letters = demo.civ2.path.parent, ENCODINGS[encoding][-1]
    for name, text in (("RULES.TXT", civ2_samples.RULES), ("EVENTS.TXT", events)):
        write(folder / name, saved_as(re.sub("Raft|Hello", letters, text), encoding, line_ends))
    data = open_workspace(demo.civ2).data
    kinds = [
        kind.name
        for kind in data.kinds()
        if any(e.root.place.file.suffix == ".TXT" for e in data.table(kind.name).entries[:1])
    ]
    assert_saved_and_undone(demo.civ2, kinds, folder, Random(f"{encoding} {line_ends} {seed}"))

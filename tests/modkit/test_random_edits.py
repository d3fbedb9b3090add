"""Any run of edits saves what a fresh reading sees, and undoing it gives the same bytes."""

import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from modkit import ModkitError, entry_edits, field_edits
from modkit.data.outline import outline, walk
from modkit.workspace import Workspace
from tests.corpus import snapshot

KINDS = {
    "civ4": ("GameSpeedInfo", "CultureLevelInfo", "BuildingInfo", "Define", "TEXT"),
    "old_world": ("culture", "effectcity", "turnscale", "text"),
}
STYLES = {
    "crlf-bom": lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "one-line": lambda text: "".join(line.strip() for line in text.splitlines()).encode(),
}


def make_an_edit(workspace, kinds, draw, number):
    data = workspace.data
    kind = data.kind(draw(st.sampled_from(kinds)))
    entries = data.table(kind.name).entries
    if not entries:
        return
    entry = draw(st.sampled_from(entries))
    fields = list(walk(outline(data, workspace.baseline, entry)))
    field = fields[draw(st.integers(0, len(fields) - 1))]
    place, text = draw(st.integers(0, len(entries))), draw(st.sampled_from(["7", "1", "é <&>", ""]))
    edits = [
        lambda: field_edits.set_value(workspace, field.address, text),
        lambda: field_edits.remove_field(workspace, field.whole.address),
        lambda: field_edits.add_row(workspace, field.whole.address),
        lambda: field_edits.move_row(workspace, field.whole.address, place % 3 - 1),
        lambda: entry_edits.add_entry(workspace, kind, f"NEW_{number}", entry, place),
        lambda: entry_edits.move_entry(workspace, entry.address, place),
        lambda: entry_edits.delete_entry(workspace, entry.address),
    ]
    before = workspace.files.edits
    try:
        draw(st.sampled_from(edits))()
    except ModkitError:
        assert workspace.files.edits == before


def contents(workspace, kinds):
    return {kind: [entry.root for entry in workspace.data.table(kind).entries] for kind in kinds}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("game", KINDS)
def test_random_edits(demo, game, style):
    request, kinds = getattr(demo, game), KINDS[game]
    clean = contents(Workspace(request), kinds)
    for file in request.path.parent.rglob("*.xml"):
        file.write_bytes(STYLES[style](file.read_text()))
    original = snapshot(demo.folder)
    assert contents(Workspace(request), kinds) == clean

    @settings(max_examples=25)
    @given(st.data())
    def check(data):
        workspace = Workspace(request)
        for number in range(6):
            make_an_edit(workspace, kinds, data.draw, number)
        workspace.save()
        try:
            assert contents(Workspace(request), kinds) == contents(workspace, kinds)
        finally:
            while workspace.history.undo():
                pass
            workspace.save()
        assert snapshot(demo.folder) == original

    check()

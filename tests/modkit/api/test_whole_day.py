"""The features of a day's work, one after another."""

import shutil

import pytest

from modkit.base.errors import ModkitError, Place
from modkit.edits.cloning import add_whole
from modkit.edits.drafts import draft_rename
from modkit.edits.entry_edits import delete_entry
from modkit.edits.field_edits import set_value
from modkit.edits.renaming import rename_entry
from modkit.edits.text_edits import mod_editor_of, set_text
from modkit.edits.upstream import propose
from modkit.edits.xml.texts import Wording
from modkit.games.catalogue import open_workspace
from modkit.model.address import Address
from modkit.spreadsheets.exporting import export_table
from modkit.spreadsheets.importing import draft_import
from modkit.workspace.game import Request
from tests.corpus import (
    CIV4,
    CIV4_GAME,
    OLD_WORLD,
    OLD_WORLD_GAME,
    needs_corpus,
    snapshot,
    writable,
)
from tests.helpers import opened, replace_in, write
from tests.modkit.games.civ4.data.test_world_of_civilization import MLF, module_list, units

EPIC = Address("GameSpeedInfo", "GAMESPEED_EPIC")


def clone(workspace, model_id, new_id):
    model = workspace.data.find(model_id)
    return add_whole(workspace, workspace.data.kind(model.kind), new_id, model, name="Gärd & <Ж>")


def changes(workspace, earlier):
    return workspace.game.mods.compare(earlier.data, workspace.data).changes


@needs_corpus
@pytest.mark.parametrize(
    ("source", "base", "model", "field"),
    [
        (CIV4 / "mods" / "PBMod_v10", CIV4_GAME, "UNIT_AXEMAN", "iCost"),
        (OLD_WORLD / "mods" / "Siege-vs-Forts", OLD_WORLD_GAME, "UNIT_WARRIOR", "iProduction"),
    ],
)
def test_a_day_of_edits_is_undone_to_the_same_bytes(tmp_path, source, base, model, field):
    mine, old, new = (writable(source, tmp_path / name) for name in ("Мой", "old", "new"))
    upstream = open_workspace(Request(new, base))
    clone(upstream, model, "UNIT_THEIRS")
    upstream.save()
    before, workspace = snapshot(mine), open_workspace(Request(mine, base))

    unit = rename_entry(workspace, clone(workspace, model, "UNIT_GUARD"), "UNIT_WARD")
    texts = mod_editor_of(workspace).texts
    slot = texts.slots(workspace.data.entry(unit))[0]
    set_text(workspace, slot, texts.languages()[0], Wording("=Wärd"))
    cost, sheet = unit._replace(field=field), tmp_path / "ü.csv"
    set_value(workspace, cost, "4242")
    export_table(workspace.data, workspace.data.kind(unit.kind), sheet)
    replace_in(sheet, "4242", "77")
    table = draft_import(workspace, sheet, None)
    assert table.changes == [(cost, "4242", "77")]
    table.draft.make(workspace)
    proposal = propose(workspace, old, new, {})
    assert (proposal.conflicts, proposal.new_findings) == ({}, [])
    proposal.draft.make(workspace)
    workspace.save()

    saved = open_workspace(Request(mine, base))
    assert saved.data.name_of(unit.kind, unit.entry) == "=Wärd"
    assert saved.locate(cost).node.text == "77"
    found = changes(saved, open_workspace(Request(new, base)))
    assert "UNIT_WARD" in [change.entry for change in found]
    assert [c for c in found if c.old or "THEIRS" in c.entry] == []
    while workspace.history.undo():
        pass
    workspace.save()
    assert snapshot(mine) == before


@needs_corpus
@pytest.mark.parametrize(
    ("source", "base", "model"),
    [
        (CIV4 / "mods" / "PBMod_v10", CIV4_GAME, "UNIT_AXEMAN"),
        (CIV4 / "mods" / "PBMod_v10", CIV4_GAME, "GAMESPEED_EPIC"),
        (OLD_WORLD / "mods" / "Siege-vs-Forts", OLD_WORLD_GAME, "LAW_SLAVERY"),
        (OLD_WORLD / "mods" / "Siege-vs-Forts", OLD_WORLD_GAME, "TRAIT_BOLD"),
    ],
)
def test_a_clone_that_is_deleted_whole_leaves_nothing(source, base, model):
    workspace = open_workspace(Request(source, base))
    assert delete_entry(workspace, clone(workspace, model, f"{model}_TWO"), whole=True).parts
    assert changes(workspace, open_workspace(Request(source, base))) == []


def test_removing_a_clone_names_only_what_nothing_else_needs(demo):
    workspace = open_workspace(demo.civ4)
    clone(workspace, EPIC.entry, "GAMESPEED_SAGA")
    workspace.save()

    def warnings():
        return " ".join(opened(demo.civ4).remove("GAMESPEED_SAGA"))

    assert "TXT_KEY_GAMESPEED_SAGA" in warnings()
    script = write(demo.civ4.path / "Assets/Python/Own.py", 'text("TXT_KEY_GAMESPEED_SAGA")')
    assert "TXT_KEY_GAMESPEED_SAGA" not in warnings()
    script.unlink()
    set_value(workspace, EPIC._replace(field="Description"), "TXT_KEY_GAMESPEED_SAGA")
    workspace.save()
    assert "TXT_KEY_GAMESPEED_SAGA" not in warnings()


def test_a_merge_reports_my_use_of_what_upstream_removed(demo, tmp_path):
    request = demo.old_world
    workspace = open_workspace(request)
    clone(workspace, "EFFECTCITY_CULTURE_WEAK", "EFFECTCITY_GONE")
    workspace.save()
    old, new = (shutil.copytree(request.path, tmp_path / name) for name in ("old", "new"))
    upstream = open_workspace(Request(new, request.base))
    delete_entry(upstream, upstream.data.find("EFFECTCITY_GONE").address)
    upstream.save()
    set_value(
        workspace,
        workspace.data.find("CULTURE_WEAK").address._replace(field="EffectCity"),
        "EFFECTCITY_GONE",
    )
    proposal = propose(workspace, old, new, {})
    [error] = proposal.new_findings
    assert "EFFECTCITY_GONE" in error


def test_a_draft_is_refused_once_its_file_has_changed(demo):
    draft = draft_rename(open_workspace(demo.civ4), EPIC, "GAMESPEED_SAGA")
    workspace = open_workspace(demo.civ4)
    set_value(workspace, EPIC._replace(field="iGrowthPercent"), "123")
    edits = workspace.files.edits
    with pytest.raises(ModkitError, match="has changed since"):
        draft.make(workspace)
    assert workspace.files.edits == edits


@pytest.mark.parametrize("name", ["NONE", "150", "1.5"])
def test_an_identifier_is_never_spelt_like_another_value(demo, name):
    with pytest.raises(ModkitError, match="cannot be an identifier"):
        rename_entry(open_workspace(demo.civ4), EPIC, name)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_mention_has_its_line_whatever_ends_the_lines(demo, end):
    script = write(demo.civ4.path / "Assets/Python/Own.py", f"#{end}speed = '{EPIC.entry}'{end}")
    assert Place(script, 2) in open_workspace(demo.civ4).data.mentions(EPIC.entry)


def test_an_export_leaves_empty_cells_bare(demo, tmp_path):
    """A large mod's table has millions of them."""
    data, sheet = open_workspace(demo.old_world).data, tmp_path / "effects.csv"
    export_table(data, data.kind("effectcity"), sheet)
    assert b",," in sheet.read_bytes()
    assert b',"",' not in sheet.read_bytes()


def test_a_rename_leaves_the_spelling_of_a_text_that_links_to_it(demo):
    words = "é &#233; &quot; > [LINK={0}]a [LINK={0}]b"
    text = f"<Civ4GameText><TEXT><Tag>T</Tag><English>{words}</English></TEXT></Civ4GameText>"
    path = write(demo.civ4.path / "Assets/XML/Text/Own.xml", text.format(EPIC.entry))
    workspace = open_workspace(demo.civ4)
    rename_entry(workspace, EPIC, "GAMESPEED_SAGA")
    assert workspace.files.read(path).decode() == text.format("GAMESPEED_SAGA")


def test_a_rename_reaches_dependencies_variants_and_covered_values(demo, tmp_path):
    needs = "<AndDependencyTypes><DependencyType>OLD</DependencyType></AndDependencyTypes>"
    variant = "OLD <ReplacementID>R</ReplacementID><ReplacementCondition/>"
    files = {
        f"Modules/{MLF}": module_list("A"),
        "XML/Units/CIV4UnitInfos.xml": units("OLD", "U <Capture>OLD</Capture>"),
        "Modules/A/A_CIV4UnitInfos.xml": units(
            f"OLD {needs}<iCost>4</iCost>", variant, "U <Capture>U</Capture>", f"V {needs}"
        ),
    }
    for name, text in files.items():
        write(tmp_path / "Woc/Assets" / name, text)
    workspace = open_workspace(Request(tmp_path / "Woc", demo.civ4.base))
    rename_entry(workspace, Address("UnitInfo", "OLD"), "NEW")
    for name, text in files.items():
        written = workspace.files.read(tmp_path / "Woc/Assets" / name)
        assert written.decode() == text.replace("OLD", "NEW")

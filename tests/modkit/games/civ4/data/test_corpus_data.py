from functools import lru_cache
from pathlib import Path

import pytest

import modkit
from modkit.edits import entry_edits, field_edits
from modkit.edits.removing import Uses
from modkit.games.catalogue import open_workspace
from modkit.model.address import Address
from modkit.model.outline import outline
from modkit.workspace.game import Request
from schemas.civ4.field_help import EXPLAINED_TABLES, help_in
from schemas.civ4.references import field_target
from schemas.civ4.tables import TABLE_FILES
from schemas.fields import ValueType
from tests.corpus import CIV4, CIV4_GAME, cases, expected, needs_corpus, snapshot, writable

pytestmark = needs_corpus
EXPECTED = expected("civ4/expected-data.json")
SETS = EXPECTED.get("sets", {})
MODS = [name for name in SETS if name != "base"]


def request_for(name):
    path = CIV4_GAME if name == "base" else CIV4 / "mods" / name
    # Only CivMegaPack needs forcing; Yezur's own ini must switch its modules on.
    return Request(path, CIV4_GAME, modules=name == "CivMegaPack")


@lru_cache(maxsize=2)
def project(name):
    request = request_for(name)
    return modkit.open(request.path, base=request.base, modules=request.modules)


@cases("name", SETS)
def test_counts(name):
    wanted, summary = SETS[name], project(name).inspect()
    counts = wanted["entries"] | wanted["other_entries"]
    counts |= {"Define": wanted["defines"], "TEXT": wanted["text_keys"]}
    assert {kind: summary["entries"][kind] for kind in counts} == counts
    assert summary["modular_loading"] == wanted["modular_loading"]
    assert [problem for problem in summary["problems"] if problem["severity"] != "note"] == []


@cases("name", SETS)
def test_types_and_files_after_layering(name):
    data = open_workspace(request_for(name)).data
    types = {
        e.id for kind in TABLE_FILES for e in data.table(kind).entries if e.root.text_of("Type")
    }
    assert len(types) == SETS[name]["types"]
    assert len(data.assets.winners) == SETS[name]["files_after_layering"]


@cases("name", SETS)
def test_values_and_origins(name):
    for sample in SETS[name]["value_samples"]:
        assert project(name).get(sample["type"], sample["field"])["value"] == sample["value"]
    for sample in SETS[name]["origin_samples"]:
        assert Path(project(name).get(sample["type"])["file"]) == CIV4 / sample["file"]


@cases("name", MODS)
def test_a_repeated_type_is_read_from_its_later_line(name):
    faults = [fault for fault in SETS[name]["real_faults"] if fault["kind"] == "duplicate_type"]
    latest = {fault["token"]: (CIV4 / fault["file"], fault["line"]) for fault in faults}
    found = {token: project(name).get(token, "Type") for token in latest}
    assert {token: (Path(v["file"]), v["line"]) for token, v in found.items()} == latest


def test_tables_and_references_are_the_games():
    order = [{"entry": tag, "file": file.lower()} for tag, file in TABLE_FILES.items()]
    assert order == EXPECTED["load_order"]
    for field, kind in EXPECTED["reference_fields"].items():
        outer, _, tag = field.replace("*", "Any").rpartition("/")
        assert field_target(outer, outer, tag) == (None if kind == "-" else kind)


@cases("name", SETS)
def test_every_value_of_every_kind_has_a_line_in_the_form(name):
    workspace = open_workspace(request_for(name))
    data = workspace.data

    def leaves(node):
        return sum(map(leaves, node.children)) if node.children else 1

    def lines(field):
        if field.node and field.node.children:
            return sum(map(lines, field.children))
        assert workspace.locate(field.address).node is field.node
        return (field.node is not None) + (field.key is not None)

    for kind in data.kinds():
        for entry in data.table(kind.name).entries[:: 1 + len(data.table(kind.name).entries) // 4]:
            shown = sum(map(lines, outline(data, workspace.baseline, entry)))
            assert shown == sum(map(leaves, entry.root.children)), entry.id


def test_names_comments_and_types_come_from_the_mod():
    workspace = open_workspace(request_for("AdvCiv"))
    data = workspace.data
    marathon = data.find("GAMESPEED_MARATHON")
    fields = {field.spec.name: field for field in outline(data, workspace.baseline, marathon)}
    assert data.name(marathon) == "Marathon"
    assert "Reduced to 300 (was 400)" in fields["iBarbPercent"].comment
    assert (fields["iBarbPercent"].differs, fields["iBarbPercent"].baseline_text) == (True, "400")
    added = set(data.kind_spec("HandicapInfo").ranks) - set(
        workspace.baseline.kind_spec("HandicapInfo").ranks
    )
    assert "iBuildTimePercent" in added


def test_further_defines_count_only_with_a_dll(tmp_path):
    mod = writable(CIV4 / "mods" / "AdvCiv", tmp_path)
    assert modkit.open(mod, base=CIV4_GAME).get("SAVE_VERSION", "value")["value"] == "302"
    (mod / "Assets" / "cvgamecoredll.DLL").touch()
    with_dll = modkit.open(mod, base=CIV4_GAME)
    assert with_dll.get("SAVE_VERSION", "value")["value"] == "14223"
    assert "own DLL" in with_dll.preview("anarchy")["notes"][0]


@cases("name", MODS)
def test_edits_and_their_undo_give_the_same_bytes(name, tmp_path):
    mod = writable(CIV4 / "mods" / name, tmp_path)
    before = snapshot(mod)
    workspace = open_workspace(Request(mod, CIV4_GAME, modules=name == "CivMegaPack"))
    epic = Address("GameSpeedInfo", "GAMESPEED_EPIC")
    field_edits.set_value(workspace, epic._replace(field="iAnarchyPercent"), "321")
    field_edits.move_row(
        workspace, field_edits.add_row(workspace, epic._replace(field="GameTurnInfos")), -1
    )
    field_edits.set_value(workspace, Address("Define", "START_YEAR", "value"), "-3000")
    field_edits.set_value(workspace, Address("TEXT", "TXT_KEY_GAMESPEED_EPIC", "English"), "Épique")
    units = workspace.data.table("UnitInfo").entries
    clone = entry_edits.add_entry(
        workspace, workspace.data.kind("UnitInfo"), "UNIT_TWIN", units[-1], 2
    )
    entry_edits.move_entry(workspace, clone, 0)
    entry_edits.delete_entry(workspace, units[-1].address, uses=Uses.REMOVE)
    workspace.save()
    assert snapshot(mod) != before
    while workspace.history.undo():
        pass
    workspace.save()
    assert snapshot(mod) == before


@pytest.mark.parametrize("table", EXPLAINED_TABLES)
def test_every_stock_field_has_help_and_every_whole_number_a_unit(table):
    def leaves(spec):
        return [leaf for child in spec.children for leaf in leaves(child)] or [spec]

    spec = project("base")._workspace.data.kind_spec(table)
    assert len(spec.children) > 20
    assert [field.name for field in spec.children if not (field.help and field.section)] == []
    numbers = [leaf for leaf in leaves(spec) if leaf.type is ValueType.INTEGER]
    assert [leaf.name for leaf in numbers if not leaf.unit] == []
    earlier_editions = {"bDiploVote", "Button"}
    assert {tag for tag in help_in(table) if "/" not in tag} - earlier_editions <= set(spec.ranks)


def test_get_names_the_rows_of_a_commerce_list_and_explains_it():
    library = project("base").get("BUILDING_LIBRARY", "CommerceModifiers/iCommerce[2]")
    assert (library["title"], library["value"], library["unit"]) == ("Research", "25", "%")
    assert "commerce" in library["help"]
    names = project("base").get("BUILDING_LIBRARY")["row_names"]
    assert names["CommerceModifiers"] == ["Gold", "Research", "Culture", "Espionage"]

import csv
import io
import json
import pickle

import pytest

from modkit.base.errors import ModkitError
from modkit.cli.main import main
from modkit.games.catalogue import open_workspace
from modkit.model.address import Address
from modkit.model.columns import cells_of
from modkit.spreadsheets.cells import guarded, value_of
from modkit.spreadsheets.encodings import Dialect
from modkit.spreadsheets.exporting import export_table
from modkit.spreadsheets.importing import draft_import, make_import, read_import
from modkit.workspace.game import Request
from schemas.fields import FieldSpec, ValueType
from tests.corpus import CIV4, CIV4_GAME, OLD_WORLD, OLD_WORLD_GAME, needs_corpus, snapshot
from tests.helpers import changed_lines, opened, write

SPEEDS = "GameSpeedInfo"
ROW = "GameTurnInfos/GameTurnInfo[{0}]"
TURN = f"{ROW}/iMonthIncrement,{ROW}/iTurnsPerIncrement"
ADVCIV = Request(CIV4 / "mods" / "AdvCiv", CIV4_GAME)
DUNE = Request(OLD_WORLD / "mods" / "Dynasties-of-Dune", OLD_WORLD_GAME)


@pytest.fixture
def load(tmp_path):
    def call(workspace, kind, content):
        file = write(tmp_path / "table.csv", content)
        changes = make_import(workspace, read_import(workspace, file, kind))
        return [(str(change.address), change.old, change.new) for change in changes]

    return call


@pytest.fixture
def run(capsys):
    def call(command, request, *words, status=0):
        base = ["--base", str(request.base)] if request.base else []
        assert main([command, str(request.path), *base, *map(str, words)]) == status
        out, err = capsys.readouterr()
        return err if status else out

    return call


def exported(workspace, kind, file):
    export_table(workspace.data, workspace.data.kind(kind), file)
    return list(csv.reader(io.StringIO(file.read_bytes().decode("utf-8-sig"), newline="")))


def as_csv(rows):
    stream = io.StringIO()
    csv.writer(stream).writerows(rows)
    return stream.getvalue()


def cells(workspace, kind, entry):
    data = workspace.data
    return cells_of(data, data.entry(Address(data.kind(kind).name, entry)))


@needs_corpus
@pytest.mark.parametrize(
    ("mod", "kind", "name"),
    [(ADVCIV, "UnitInfo", "t.csv"), (ADVCIV, "TEXT", "t.tsv"), (DUNE, "unit", "t.csv")],
)
def test_a_real_table_comes_back_unchanged(mod, kind, name, tmp_path):
    workspace = open_workspace(mod)
    kind = workspace.data.kind(kind)
    assert len(export_table(workspace.data, kind, tmp_path / name)) > 4
    assert read_import(workspace, tmp_path / name).changes == {}
    assert not workspace.is_modified


@needs_corpus
def test_a_changed_cell_changes_only_its_bytes(load, tmp_path):
    workspace = open_workspace(ADVCIV)
    rows = exported(workspace, "UnitInfo", tmp_path / "units.csv")
    row, column = next(r for r in rows if r[0] == "UNIT_AXEMAN"), rows[0].index("iCost")
    old, row[column] = row[column], "1,234"
    assert load(workspace, "UnitInfo", as_csv(rows)) == [("UNIT_AXEMAN/iCost", old, "1234")]
    [(path, new)] = workspace.files.edits.items()
    removed, added = changed_lines(path.read_bytes(), new)
    assert added[1:] == removed[1:].replace(f">{old}<", ">1234<")


def test_the_commands(run, demo, tmp_path):
    file = tmp_path / "speeds.tsv"
    run("export", demo.civ4, SPEEDS, "-o", file)
    assert run("import", demo.civ4, file) == "Nothing changes.\n"
    write(file, file.read_bytes().replace(b'"200"\t"125"', b'"250"\t"125"'))
    before = snapshot(demo.folder)
    lines = run("import", demo.civ4, file, "--dry-run").splitlines()
    assert lines[1].split() == ["GAMESPEED_EPIC", "iAnarchyPercent", "200", "250"]
    assert snapshot(demo.folder) == before
    assert json.loads(run("import", demo.civ4, file, "--json"))["cells"] == [
        {"entry": "GAMESPEED_EPIC", "field": "iAnarchyPercent", "old": "200", "new": "250"}
    ]
    assert opened(demo.civ4).get("GAMESPEED_EPIC", "iAnarchyPercent")["value"] == "250"


def test_an_export_replaces_only_an_export(run, demo):
    own = write(demo.civ4.path / "Assets" / "names.csv", "Rome,Antium\n")
    before = snapshot(demo.folder)
    for target in (own, next(demo.civ4.path.rglob("*.xml")), own.with_suffix(".xml")):
        assert target.name in run("export", demo.civ4, SPEEDS, "-o", target, status=2)
    assert snapshot(demo.folder) == before
    for _ in range(2):
        run("export", demo.civ4, SPEEDS, "-o", demo.folder / "speeds.csv")


FORMAT_1 = '"entry (Modkit table 1: GameSpeedInfo)","iTrainPercent"\r\n"GAMESPEED_EPIC","1000"\r\n'


@pytest.mark.parametrize(
    "content",
    [
        FORMAT_1.encode("utf-8-sig"),
        FORMAT_1.replace(",", "\t").encode("utf-16"),
        FORMAT_1.encode("utf-16-be"),
        "Übersicht\nentry;iTrainPercent\nGAMESPEED_EPIC;1.000\n".encode("cp1252"),
        "sep=;\nentry;iTrainPercent\nGAMESPEED_EPIC;1\u00a0000,0\n",
        'entry,iTrainPercent\rGAMESPEED_EPIC,"1,000"\r',
        "ENTRY,ITRAINPERCENT\nGAMESPEED_EPIC,1000",
        "iTrainPercent,# why,Type\n1000.00,slow,GAMESPEED_EPIC",
        "Speeds; draft,,\n,,\n,entry , iTrainPercent\n\n,GAMESPEED_EPIC, 1000 ,\n,,\n",
    ],
)
def test_each_way_of_saving_is_read(content, load, demo):
    changes = load(open_workspace(demo.civ4), SPEEDS, content)
    assert changes == [("GAMESPEED_EPIC/iTrainPercent", "150", "1000")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("entry;iTrainPercent\nGAMESPEED_EPIC;1,000", r"table.csv:2: cell B2: .* may be 1 or 1000"),
        ("entry,iTrainPercent\nGAMESPEED_EPIC,1.500", "may be 1.5 or 1500"),
        ("entry,iTrainPercent\nGAMESPEED_EPIC,1,000", "cell C2: .* without a heading"),
        ("entry,iTrainPercent\nGAMESPEED_EPIC,1.23E+06", "rounded"),
        ("entry,iTrainPercent\nGAMESPEED_EPIC,50%", "whole number"),
        ("entry,Description\nGAMESPEED_EPIC,#NAME?", "spreadsheet's error"),
        ("entry,iTrainPercent\nGAMESPEED_EPIC", "cut short"),
        ('entry,iTrainPercent\nGAMESPEED_EPIC,"1\n', "csv:2: the quotation marks"),
        ("entry,iTrainPercnt\nGAMESPEED_EPIC,1", "Did you mean iTrainPercent"),
        ("entry,iTrainPercent\nGAMESPEED_EPIK,1", "Did you mean GAMESPEED_EPIC"),
        ("entry,iTrainPercent\nGAMESPEED_EPIC,1\nGAMESPEED_EPIC,2", "also in row 2"),
        ("entry,iTrainPercent,iTrainPercent\nGAMESPEED_EPIC,1,2", "two columns"),
        ("entry,Type\nGAMESPEED_EPIC,GAMESPEED_LONG", "does not rename"),
        ("GAMESPEED_EPIC,1", "no row of headings"),
        (FORMAT_1.replace("table 1", "table 3"), "later Modkit"),
        (FORMAT_1.replace(SPEEDS, "EraInfo"), "a table of EraInfo"),
        (b"PK\x03\x04", "workbook"),
        (f"entry,iTrainPercent,{TURN.format(12)}\nGAMESPEED_EPIC,1,2,3", "cell C2: .* has 7"),
    ],
)
def test_what_is_in_doubt_changes_nothing(content, message, load, demo):
    workspace = open_workspace(demo.civ4)
    with pytest.raises(ModkitError, match=message):
        load(workspace, SPEEDS, content)
    assert not workspace.is_modified


@pytest.mark.parametrize(
    ("kind", "old", "cell", "mark", "new"),
    [
        (ValueType.BOOLEAN, "0", "TRUE", ".", "1"),
        (ValueType.BOOLEAN, "1", "FALSCH", ",", "0"),
        (ValueType.BOOLEAN, "true", "TRUE", ".", "true"),
        (ValueType.INTEGER, "+05", "5", ".", "+05"),
        (ValueType.INTEGER, "1", "\u22121,000", ".", "-1000"),
        (ValueType.DECIMAL, "0.50", "0,5", ",", "0.50"),
        (ValueType.DECIMAL, "1", "1,125", ",", "1.125"),
        (ValueType.DECIMAL, "1", "1,234.5", ".", "1234.5"),
        (ValueType.TEXT, "1.50", "1,5", ",", "1.50"),
        (ValueType.TEXT, "true", "TRUE", ".", "true"),
        (ValueType.TEXT, "", "e\u0301", ".", "é"),
        (ValueType.TEXT, "", "1,000", ".", "1,000"),
    ],
)
def test_a_cell_is_read_by_its_field(kind, old, cell, mark, new):
    assert value_of(cell, old, FieldSpec("field", kind), Dialect(mark)) == new


@pytest.mark.parametrize("text", ["=1+1", "+1 food", "-a", "@x", "'=x", "'Tis", "1/2", "007"])
def test_text_like_a_formula_stays_text(text, load, demo, tmp_path):
    workspace, key = open_workspace(demo.civ4), "TXT_KEY_GAMESPEED_EPIC"
    load(workspace, "TEXT", as_csv([["entry", "English"], [key, guarded(text)]]))
    assert cells(workspace, "TEXT", key)["English"] == text
    rows = exported(workspace, "TEXT", tmp_path / "text.csv")
    assert next(row[1] for row in rows if row[0] == key) == f"'{text}"
    assert load(workspace, "TEXT", as_csv(rows)) == []


def test_letters_lost_in_saving_are_not_imported(load, demo):
    workspace, table = (
        open_workspace(demo.civ4),
        "entry,English,French\nTXT_KEY_GAMESPEED_EPIC,{},{}",
    )
    load(workspace, "TEXT", table.format("Эпос", "Épique"))
    assert load(workspace, "TEXT", table.format("????", "Épique").encode("cp1252")) == []
    for damaged in (
        table.format("???? 2", "Épique").encode("cp1252"),
        table.format("Эпос", "Epique").encode("cp1251"),
        table.format("Эпос", "Ã‰pique").encode(),
    ):
        with pytest.raises(ModkitError, match="letters"):
            load(workspace, "TEXT", damaged)
    changes = load(workspace, "TEXT", table.format("????", "Très épique").encode("cp1252"))
    assert [new for _, _, new in changes] == ["Très épique"]


def test_rows_are_added_and_removed_in_one_undo_step(load, demo):
    workspace = open_workspace(demo.civ4)
    headings = ",".join(TURN.format(number) for number in (9, 8, 7))
    table = f"entry,{headings}\nGAMESPEED_EPIC,1,2,3,4,6,220\nGAMESPEED_QUICK,,,,,,"
    assert len(load(workspace, SPEEDS, table)) == 8
    assert list(cells(workspace, SPEEDS, "GAMESPEED_EPIC").values())[-4:] == ["3", "4", "1", "2"]
    assert list(cells(workspace, SPEEDS, "GAMESPEED_QUICK").values())[-2:] == ["60", "40"]
    assert load(workspace, SPEEDS, table) == []
    workspace.history.undo()
    assert not workspace.is_modified


def test_pairs_are_set_added_and_removed(load, demo):
    workspace, entry = open_workspace(demo.old_world), "EFFECTCITY_CULTURE_DEVELOPING"
    fields = [f"aiYieldRatePopulation/YIELD_{name}" for name in ("FOOD", "IRON", "WOOD")]
    load(workspace, "effectCity", as_csv([["zType", *fields], [entry, "", "-5", "7"]]))
    assert [*map(cells(workspace, "effectCity", entry).get, fields)] == [None, "-5", "7"]


@needs_corpus
def test_a_list_of_numbers_is_filled_up_and_keeps_its_positions(load):
    workspace = open_workspace(ADVCIV)
    headings = "entry,YieldChanges/iYield,YieldChanges/iYield[2],YieldChanges/iYield[3]\n"
    for count in (1, 0):
        assert len(load(workspace, "BuildingInfo", f"{headings}BUILDING_WALLS,,,2")) == count
    load(workspace, "BuildingInfo", f"{headings}BUILDING_WALLS,1,0,2")
    with pytest.raises(ModkitError, match="by position"):
        load(workspace, "BuildingInfo", f"{headings}BUILDING_WALLS,,0,2")


def test_a_table_without_fields_comes_back(load, demo):
    table = "entry (Modkit table 1: GameSpeedInfo)\nGAMESPEED_EPIC\n"
    assert load(open_workspace(demo.civ4), SPEEDS, table) == []


def test_the_kind_is_told_from_the_entries_or_asked_for(run, demo, tmp_path):
    file = write(tmp_path / "own.csv", "zType;iThreshold\nCULTURE_WEAK;150\n")
    assert json.loads(run("import", demo.old_world, file, "--json"))["kind"] == "culture"
    twin = "<Root><Entry><zType>CULTURE_WEAK</zType><iThreshold>1</iThreshold></Entry></Root>"
    write(demo.old_world.path / "Infos" / "unit-add.xml", twin)
    assert "culture, unit. Say which with --kind" in run("import", demo.old_world, file, status=2)
    assert "unit-add.xml" in run("import", demo.old_world, file, "--kind", "unit")
    write(file, "zType,iThreshold\nCULTURE_WEEK,150\n")
    assert "Did you mean CULTURE_WEAK" in run("import", demo.old_world, file, status=2)


def test_the_kinds_to_choose_from_survive_the_way_from_another_process(demo, tmp_path):
    file = write(tmp_path / "own.csv", "zType;iThreshold\nCULTURE_WEAK;150\n")
    twin = "<Root><Entry><zType>CULTURE_WEAK</zType><iThreshold>1</iThreshold></Entry></Root>"
    write(demo.old_world.path / "Infos" / "unit-add.xml", twin)
    question = pickle.loads(pickle.dumps(draft_import(open_workspace(demo.old_world), file, None)))
    assert (question.kinds, question.conflicts) == (["culture", "unit"], ())

"""An import brings the sheet's edits, and takes back none that the mod has had since."""

import csv
import io
import json
import os
import shutil

import pytest

from modkit.cli.main import main
from tests.capped import on
from tests.corpus import snapshot
from tests.helpers import opened, replace_in, write

EPIC, QUICK = "GAMESPEED_EPIC", "GAMESPEED_QUICK"
ANARCHY, TRAINING = "iAnarchyPercent", "iTrainPercent"
SPEEDS = "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml"
MONTHS = "GameTurnInfos/GameTurnInfo[{}]/iMonthIncrement"


class Modder:
    """Works on the demo and on a sheet of it."""

    def __init__(self, request, sheet, capsys):
        self.request, self.sheet, self._capsys = request, sheet, capsys

    def run(self, *words, status=0):
        assert main([*map(str, on(self.request, *words, "--json"))]) == status
        out, err = self._capsys.readouterr()
        return err if status else json.loads(out)

    def imports(self, *words):
        return [tuple(cell.values()) for cell in self.run("import", self.sheet, *words)["cells"]]

    def get(self, entry, field):
        return opened(self.request).get(entry, field)["value"]

    def resave(self, change, delimiter=",", encoding="utf-8-sig"):
        rows = [*csv.reader(io.StringIO(self.sheet.read_bytes().decode("utf-8-sig"), newline=""))]
        stream = io.StringIO()
        csv.writer(stream, delimiter=delimiter).writerows(change(rows))
        write(self.sheet, stream.getvalue().encode(encoding))

    def types(self, entry, field, value):
        def change(rows):
            next(row for row in rows if row[0] == entry)[rows[0].index(field)] = value
            return rows

        self.resave(change)


@pytest.fixture
def me(demo, tmp_path, capsys):
    modder = Modder(demo.civ4, tmp_path / "speeds.csv", capsys)
    modder.run("export", "GameSpeedInfo", "-o", modder.sheet)
    return modder


def test_an_untouched_sheet_changes_nothing(me):
    me.run("set", EPIC, ANARCHY, 222)
    report = me.run("import", me.sheet)
    assert (report["files"], me.get(EPIC, ANARCHY)) == ([], "222")
    assert f"kept: {EPIC}/{ANARCHY}" in report["warnings"][0]
    assert me.imports("--all-cells") == [(EPIC, ANARCHY, "222", "200")]


def test_after_a_trip_through_a_spreadsheet_on_another_computer(me, tmp_path, monkeypatch):
    me.types(EPIC, TRAINING, "175")
    me.types(EPIC, ANARCHY, "200,00")
    me.resave(lambda rows: [r[::-1] for r in (rows[0], *sorted(rows[1:]))], ";", "utf-16")
    me.sheet = me.sheet.rename(tmp_path / "renamed.csv")
    replace_in(me.request.path / SPEEDS, "-->\n\t\t\t<iAnarchyPercent>200", "--><iAnarchyPercent>2")
    monkeypatch.setenv("MODKIT_HOME", str(tmp_path / "another home"))
    assert me.imports() == [(EPIC, TRAINING, "150", "175")]
    assert me.get(EPIC, ANARCHY) == "2"


@pytest.mark.parametrize(("side", "value"), [("sheet", "333"), ("mod", "222")])
def test_a_cell_edited_on_both_sides_is_refused_until_a_side_is_chosen(me, side, value):
    me.run("set", EPIC, ANARCHY, 222)
    me.run("set", QUICK, ANARCHY, 5)
    me.types(EPIC, ANARCHY, "333")
    me.types(EPIC, TRAINING, "175")
    before = snapshot(me.request.path)
    said = me.run("import", me.sheet, status=2)
    assert f"{EPIC}/{ANARCHY} is 222 in the mod, and 333 in the sheet" in said
    assert snapshot(me.request.path) == before
    me.imports("--prefer", side)
    cells = ((EPIC, ANARCHY), (EPIC, TRAINING), (QUICK, ANARCHY))
    assert [me.get(*cell) for cell in cells] == [value, "175", "5"]


def test_a_sheet_is_edited_and_imported_again_and_again(me):
    for old, new in (("200", "1"), ("1", "2"), ("2", "200"), ("200", "3")):
        me.types(EPIC, ANARCHY, new)
        assert me.imports() == [(EPIC, ANARCHY, old, new)]
    me.run("set", EPIC, ANARCHY, 4)
    assert me.imports() == []


def test_a_dry_run_does_not_count_as_an_import(me):
    me.types(EPIC, ANARCHY, "1")
    me.imports("--dry-run")
    me.run("set", EPIC, ANARCHY, 4)
    assert "is 4 in the mod" in me.run("import", me.sheet, status=2)


def test_two_copies_of_one_export_do_not_undo_each_other(me, tmp_path):
    copy = shutil.copy(me.sheet, tmp_path / "copy.csv")
    me.types(EPIC, ANARCHY, "1")
    me.imports()
    me.sheet = copy
    me.types(EPIC, TRAINING, "2")
    assert me.imports() == [(EPIC, TRAINING, "150", "2")]


def test_a_list_that_has_lost_a_row_is_not_edited_by_number(me):
    me.run("set", EPIC, MONTHS.format(3), me.get(EPIC, MONTHS.format(2)))
    me.run("export", "GameSpeedInfo", "-o", me.sheet)
    me.run("remove", EPIC, "GameTurnInfos/GameTurnInfo")
    assert me.imports() == []
    me.types(EPIC, MONTHS.format(2), "7")
    assert MONTHS.format(2) in me.run("import", me.sheet, status=2)


def test_an_untouched_row_of_an_entry_that_is_gone_is_skipped(me):
    me.run("add", "GameSpeedInfo", "GAMESPEED_LONG", "--from", EPIC)
    me.run("export", "GameSpeedInfo", "-o", me.sheet)
    me.run("remove", "GAMESPEED_LONG")
    assert me.imports() == []
    me.types("GAMESPEED_LONG", ANARCHY, "1")
    assert "no GameSpeedInfo called" in me.run("import", me.sheet, status=2)


def test_checksums_that_were_sorted_apart_from_their_rows_are_not_believed(me):
    def swap(rows):
        rows[1][-1], rows[2][-1] = rows[2][-1], rows[1][-1]
        return rows

    me.resave(swap)
    first = opened(me.request).entries("GameSpeedInfo")[0]
    me.run("set", first, ANARCHY, 222)
    assert "may be from before" in me.run("import", me.sheet, status=2)


@pytest.mark.parametrize(
    ("game", "kind", "entry", "field"),
    [
        ("old_world", "culture", "CULTURE_STRONG", "iThreshold"),
        ("civ2", "scenario", "scenario", "max_turns"),
    ],
)
def test_in_the_other_games(demo, tmp_path, capsys, game, kind, entry, field):
    me = Modder(getattr(demo, game), tmp_path / "t.csv", capsys)
    me.run("export", kind, "-o", me.sheet)
    me.run("set", entry, field, 77)
    assert (me.imports(), me.get(entry, field)) == ([], "77")


class TestFormat1:
    def sheet(self, me, anarchy, training=150):
        headings = f'"entry (Modkit table 1: GameSpeedInfo)",{ANARCHY},{TRAINING}'
        write(me.sheet, f"{headings}\r\n{EPIC},{anarchy},{training}\r\n")

    def test_its_edits_are_imported(self, me):
        self.sheet(me, 200, 175)
        me.run("set", QUICK, ANARCHY, 5)
        assert me.imports() == [(EPIC, TRAINING, "150", "175")]

    def test_a_value_from_before_a_save_is_refused(self, me):
        me.run("set", EPIC, ANARCHY, 222)
        self.sheet(me, 200, 175)
        assert "222 in the mod, and 200 in the sheet" in me.run("import", me.sheet, status=2)
        assert me.imports("--prefer", "mod") == [(EPIC, TRAINING, "150", "175")]

    def test_so_is_one_from_before_a_hand_edit(self, me):
        self.sheet(me, 200)
        os.utime(me.sheet, (0, 0))
        file = me.request.path / SPEEDS
        replace_in(file, "-->\n\t\t\t<iAnarchyPercent>200", "--><iAnarchyPercent>222")
        assert "222 in the mod" in me.run("import", me.sheet, status=2)


class TestExportingOverIt:
    def export(self, me, status=0):
        return me.run("export", "EraInfo", "-o", me.sheet, status=status)

    def test_an_edit_that_was_not_imported_is_spared(self, me):
        me.types(EPIC, ANARCHY, "4242")
        assert "1 value that the mod lacks" in self.export(me, status=2)
        me.imports()
        assert self.export(me)["entries"]

    @pytest.mark.parametrize(
        "add",
        [
            lambda rows: [["Draft 3"], *rows],
            lambda rows: [*rows, ["# ask the forum"]],
            lambda rows: [[*rows[0], "# why"], *([*row, "agreed"] for row in rows[1:])],
            lambda rows: [*rows, ["GAMESPEED_PLANNED", "1"]],
        ],
    )
    def test_so_are_notes(self, me, add):
        me.resave(add)
        before = me.sheet.read_bytes()
        assert "left alone" in self.export(me, status=2)
        assert me.sheet.read_bytes() == before

    def test_one_that_is_only_resaved_and_out_of_date_is_replaced(self, me):
        me.resave(lambda rows: rows, ";")
        me.run("set", EPIC, ANARCHY, 222)
        self.export(me)
        assert b"ERA_ANCIENT" in me.sheet.read_bytes()


def test_a_kind_whose_name_has_brackets(me):
    ideas = "<R><Ideas><Idea><Type>IDEA_A</Type><iCost>1</iCost></Idea></Ideas></R>"
    for name in ("A.xml", "Ideas (2).xml"):
        write(me.request.path / "Assets/XML/GameInfo" / name, ideas)
    me.run("export", "Idea@Ideas (2)", "-o", me.sheet)
    me.types("IDEA_A", "iCost", "2")
    assert me.imports() == [("IDEA_A", "iCost", "1", "2")]


class TestLongText:
    KEY = "TXT_KEY_GAMESPEED_EPIC"
    TEXT = " ".join(f"word{number}" for number in range(20_000))

    @pytest.fixture(autouse=True)
    def exported(self, me):
        me.run("set", self.KEY, "English", self.TEXT)
        me.run("export", "TEXT", "-o", me.sheet)

    @pytest.mark.parametrize("length", [None, 32_767, 50_000])
    def test_whole_or_cut_it_is_no_change(self, me, length):
        me.types(self.KEY, "English", self.TEXT[:length])
        assert me.imports() == []

    def test_an_edit_of_a_cut_one_is_refused(self, me):
        me.types(self.KEY, "English", self.TEXT[:32_767].replace("word1 ", ""))
        assert "cut at the most" in me.run("import", me.sheet, status=2)

    @pytest.mark.parametrize("new", [TEXT + " more", TEXT[:100], TEXT[:40_000].strip()], ids=len)
    def test_other_edits_are_imported(self, me, new):
        me.types(self.KEY, "English", new)
        assert me.imports() == [(self.KEY, "English", self.TEXT, new)]

"""Another program changes files that have unsaved edits."""

import shutil

import pytest

import modkit
from modkit.base.errors import ModkitError
from modkit.edits.renaming import rename_entry
from modkit.games.catalogue import open_workspace
from modkit.merge.changesets import WHOLE_EDIT
from modkit.merge.conflicts import Side
from modkit.model.address import Address
from modkit.storage.mod_folders import contents_of
from modkit.workspace.game import Request
from modkit.workspace.outside_changes import FolderGoneError
from modkit.workspace.unsaved import UnsavedCopy
from tests.corpus import snapshot
from tests.helpers import changed_lines, opened, replace_in, write
from tests.modkit.games.civ4.scenarios import samples

SPEEDS = "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml"
EPIC, QUICK = ("GAMESPEED_EPIC", "iAnarchyPercent"), ("GAMESPEED_QUICK", "iAnarchyPercent")
EVENTS = "@BEGINEVENTS\r\n\r\n{}\r\n@ENDEVENTS\r\n"


class Open(modkit.Project):
    """A mod or save that stays open while others change it."""

    def __init__(self, request):
        self.request, self.workspace = request, open_workspace(request)
        self.outside = self.workspace.outside
        super().__init__(self.workspace)

    def value(self, *address):
        return self.get(*address)["value"]

    def rename(self, kind, old, new):
        rename_entry(self.workspace, Address(kind, old), new)

    def meanwhile(self, *setting):
        other = opened(self.request)
        other.set(*setting)
        other.save()

    def answer(self, side):
        choices = {}
        while questions := self.outside.settle(choices).open_questions:
            choices |= dict.fromkeys(questions, side)
        return [(conflict.entry, conflict.field) for conflict in choices]


@pytest.fixture
def mod(demo):
    return Open(demo.civ4)


@pytest.fixture
def units(demo):
    """With units and their classes as the mod's own files."""
    shutil.copytree(demo.civ4.base / "Assets/XML/Units", demo.civ4.path / "Assets/XML/Units")
    return Open(demo.civ4)


@pytest.fixture
def scenario(demo, tmp_path):
    return Open(Request(samples.scenario(tmp_path.resolve(), "GameTurn=0"), demo.civ4.base))


@pytest.fixture
def civ2(demo):
    event = "@IF\r\nTURN\r\nturn=13\r\n@THEN\r\nTEXT\r\nWar.\r\nENDTEXT\r\n@ENDIF\r\n"
    write(demo.civ2.path.with_name("EVENTS.TXT"), EVENTS.format(event))
    rows = "Militia, nil, 0, 1.,0, 1a,1d, 1h,1f, 1,0, 1, nil, 000000000000000\r\n" * 3
    write(demo.civ2.path.with_name("RULES.TXT"), f"@UNITS\r\n{rows}")
    return Open(demo.civ2)


APART = {
    "another entry": ("civ4", (*EPIC, "111"), (*QUICK, "68")),
    "another field": ("civ4", (*EPIC, "111"), ("GAMESPEED_EPIC", "iGrowthPercent", "7")),
    "the same value": ("civ4", (*EPIC, "111"), (*EPIC, "111")),
    "a file both copy in": ("civ4", ("UNIT_ARCHER", "iCost", "3"), ("UNIT_AXEMAN", "iCost", "4")),
    "a change entry": ("old_world", ("CULTURE_WEAK", "iVP", "8"), ("CULTURE_WEAK", "iXP", "9")),
    "two numbers": ("civ2", ("tribe:1", "treasury", "300"), ("city:0", "size", "4")),
    "bits of one byte": ("civ2", ("tribe:1", "advances/1", "1"), ("tribe:1", "advances/2", "1")),
    "bits of one tile": ("civ2", ("tile:2,0", "pollution", "1"), ("tile:2,0", "terrain", "2")),
    "a name and a number": ("civ2", ("city:0", "size", "4"), ("city:0", "name", "Ur")),
}


@pytest.mark.parametrize("case", APART)
def test_saving_keeps_both_sides(demo, case):
    game, mine, theirs = APART[case]
    project = Open(getattr(demo, game))
    project.set(*mine)
    project.meanwhile(*theirs)
    project.save()
    saved = Open(project.request)
    assert [saved.value(*each[:2]) for each in (mine, theirs)] == [mine[2], theirs[2]]


def test_only_my_edit_is_written_into_their_file(mod):
    mod.set(*EPIC, 111)
    file = mod.workspace.path / SPEEDS
    theirs = write(
        file, file.read_bytes().replace(b"\t", b"  ").replace(b"\n", b"\r\n")
    ).read_bytes()
    mod.save()
    assert [line.split() for line in changed_lines(theirs, file.read_bytes())] == [
        ["-", "<iAnarchyPercent>200</iAnarchyPercent>"],
        ["+", "<iAnarchyPercent>111</iAnarchyPercent>"],
    ]


def test_a_conflict_stops_a_save_and_is_named(mod):
    mod.set(*EPIC, 111)
    mod.meanwhile(*EPIC, 222)
    theirs = snapshot(mod.workspace.path)
    with pytest.raises(ModkitError, match=r"changed GAMESPEED_EPIC iAnarchyPercent .* 222 .* 111"):
        mod.save()
    assert (snapshot(mod.workspace.path), mod.value(*EPIC)) == (theirs, "111")


@pytest.mark.parametrize(("side", "kept", "lost"), [("mine", "111", 222), ("theirs", "222", 111)])
def test_an_answer_is_about_one_field_and_the_loser_is_backed_up(mod, side, kept, lost):
    mod.set(*EPIC, 111)
    mod.set("GAMESPEED_EPIC", "iGrowthPercent", 7)
    mod.meanwhile(*EPIC, 222)
    mod.meanwhile(*QUICK, 68)
    assert mod.answer(Side(side)) == [EPIC]
    backup = mod.workspace.backups.all()[-1]
    mod.save()
    saved = Open(mod.request)
    values = [saved.value(*at) for at in (EPIC, QUICK, ("GAMESPEED_EPIC", "iGrowthPercent"))]
    assert values == [kept, "68", "7"]
    assert f">{lost}<".encode() in contents_of(backup, is_mod=False)[mod.workspace.path / SPEEDS]


def test_a_file_that_was_left_broken_is_one_question_until_it_is_mended(mod):
    mod.set(*EPIC, 111)
    file = mod.workspace.path / SPEEDS
    replace_in(file, ">67<", ">68&<")
    mod.outside.refresh()
    assert [(c.entry, c.field) for c in mod.outside.conflicts] == [(SPEEDS, "")]
    replace_in(file, ">68&<", ">68<")
    assert (mod.outside.refresh(), mod.outside.conflicts) == ([file], [])


class TestRenames:
    USE = ("UNITCLASS_ARCHER", "DefaultUnit")

    def test_mine_takes_their_edit_and_their_new_use(self, units):
        units.rename("UnitInfo", "UNIT_ARCHER", "UNIT_BOWMAN")
        units.meanwhile("UNIT_ARCHER", "iCost", 77)
        units.meanwhile("UNITCLASS_AXEMAN", "DefaultUnit", "UNIT_ARCHER")
        units.save()
        assert b">UNIT_ARCHER<" not in b"".join(snapshot(units.workspace.path).values())
        assert units.value("UNIT_BOWMAN", "iCost") == "77"
        assert units.value("UNITCLASS_AXEMAN", "DefaultUnit") == "UNIT_BOWMAN"
        assert units.undo()
        assert units.value("UNIT_ARCHER", "iCost") == "77"
        assert units.value("UNITCLASS_AXEMAN", "DefaultUnit") == "UNIT_ARCHER"

    def test_theirs_reaches_my_new_use(self, units):
        units.set("UNIT_SETTLER", "Combat", "UNITCOMBAT_RANGED")
        other = Open(units.request)
        other.rename("UnitCombatInfo", "UNITCOMBAT_RANGED", "UNITCOMBAT_MISSILE")
        other.save()
        units.save()
        assert Open(units.request).value("UNIT_SETTLER", "Combat") == "UNITCOMBAT_MISSILE"

    @pytest.mark.parametrize(("side", "name"), [("mine", "UNIT_BOWMAN"), ("theirs", "UNIT_YEOMAN")])
    def test_two_new_names_are_one_question(self, units, side, name):
        units.rename("UnitInfo", "UNIT_ARCHER", "UNIT_BOWMAN")
        other = Open(units.request)
        other.rename("UnitInfo", "UNIT_ARCHER", "UNIT_YEOMAN")
        other.save()
        assert len(units.answer(Side(side))) == 1
        assert (units.entries("UnitInfo")[2], units.value(*self.USE)) == (name, name)

    @pytest.mark.parametrize(("side", "name"), [("mine", "UNIT_BOWMAN"), ("theirs", "UNIT_ARCHER")])
    def test_a_whole_file_of_theirs_takes_back_the_whole_rename(self, units, side, name):
        units.rename("UnitInfo", "UNIT_ARCHER", "UNIT_BOWMAN")
        units.set("UNITCLASS_AXEMAN", "DefaultUnit", "UNIT_WARRIOR")
        file = units.workspace.path / "Assets/XML/Units/CIV4UnitInfos.xml"
        replace_in(file, "</UnitInfos>", "</UnitInfo>")
        assert units.answer(Side(side)) == [("Rename UNIT_ARCHER", WHOLE_EDIT)]
        assert f">{name}<".encode() in units.workspace.files.read(file)
        assert units.value(*self.USE) == name
        assert units.value("UNITCLASS_AXEMAN", "DefaultUnit") == "UNIT_WARRIOR"

    def test_a_conflict_beside_a_rename_leaves_it_alone(self, units):
        units.rename("UnitInfo", "UNIT_ARCHER", "UNIT_BOWMAN")
        units.set("UNIT_BOWMAN", "iCost", 5)
        units.meanwhile("UNIT_ARCHER", "iCost", 77)
        assert units.answer(Side.THEIRS) == [("UNIT_BOWMAN", "iCost")]
        assert (units.value("UNIT_BOWMAN", "iCost"), units.value(*self.USE)) == (
            "77",
            "UNIT_BOWMAN",
        )


@pytest.mark.parametrize(("side", "default"), [("mine", "UNIT_ARCHER"), ("theirs", "UNIT_AXEMAN")])
def test_their_removal_stays_or_goes_with_what_they_saved_along(units, side, default):
    units.set("UNIT_ARCHER", "iCost", 5)
    other = opened(units.request)
    other.set("UNITCLASS_ARCHER", "DefaultUnit", "UNIT_AXEMAN")
    other.remove("UNIT_ARCHER")
    other.save()
    assert units.answer(Side(side)) == [("UNIT_ARCHER", WHOLE_EDIT)]
    units.save()
    saved = Open(units.request)
    assert saved.value("UNITCLASS_ARCHER", "DefaultUnit") == default
    assert ("UNIT_ARCHER" in saved.entries("UnitInfo")) == (side == "mine")


class TestUndo:
    def test_it_takes_back_my_edits_and_never_theirs(self, mod):
        for value in (111, 112):
            mod.set(*EPIC, value)
            mod.meanwhile(*QUICK, value * 100)
            mod.outside.refresh()
        seen = []
        for move in (mod.undo, mod.undo, mod.undo, mod.redo, mod.redo):
            seen.append((move(), mod.value(*EPIC), mod.value(*QUICK), mod.workspace.is_modified))
        expected = [(True, "111"), (True, "200"), (False, "200"), (True, "111"), (True, "112")]
        assert seen == [(did, value, "11200", value != "200") for did, value in expected]

    def test_it_steps_back_across_a_save_and_a_reload(self, mod):
        file = mod.workspace.path / SPEEDS
        original = file.read_bytes()
        mod.set(*EPIC, 111)
        mod.save()
        replace_in(file, "<GameSpeedInfos>", "<!-- theirs --><GameSpeedInfos>")
        assert mod.outside.refresh() == [file]
        assert (mod.undo(), mod.undo()) == (True, False)
        commented = original.replace(b"<GameSpeedInfos>", b"<!-- theirs --><GameSpeedInfos>")
        assert mod.workspace.files.read(file) == commented

    def test_it_passes_over_an_edit_that_gave_way(self, mod):
        mod.set(*QUICK, 1)
        mod.set(*EPIC, 111)
        mod.meanwhile(*EPIC, 222)
        mod.answer(Side.THEIRS)
        assert (mod.undo(), mod.value(*EPIC), mod.value(*QUICK)) == (True, "222", "67")

    def test_it_leaves_no_half_of_an_edit(self, civ2):
        civ2.set("scenario", "increment", -2, keep_event_dates=True)
        civ2.save()
        civ2.meanwhile("scenario", "increment", -3)
        civ2.outside.refresh()
        with pytest.raises(ModkitError, match="as a whole"):
            civ2.undo()
        assert (civ2.workspace.is_modified, civ2.undo()) == (False, False)

    def test_a_step_is_never_replayed_on_other_bytes(self, mod):
        mod.set(*EPIC, 111)
        mod.workspace.files.write(mod.workspace.path / SPEEDS, b"<other/>")
        with pytest.raises(ModkitError, match="no longer fits"):
            mod.undo()


class TestScenarios:
    def test_keys_of_one_line_and_new_keys_of_one_block(self, scenario):
        scenario.set("unit:0", "UnitType", "UNIT_ARCHER")
        scenario.set("player:3", "StartingGold", 5)
        scenario.set("game", "MaxTurns", 9)
        replace_in(scenario.workspace.path, "UnitOwner=0", "UnitOwner=1")
        scenario.meanwhile("player:4", "StartingGold", 6)
        scenario.meanwhile("game", "StartYear", 1)
        scenario.save()
        text = scenario.workspace.path.read_text()
        assert "\t\tUnitType=UNIT_ARCHER, UnitOwner=1\n" in text
        assert [scenario.value(f"player:{n}", "StartingGold") for n in (3, 4)] == ["5", "6"]
        assert (scenario.value("game", "MaxTurns"), scenario.value("game", "StartYear")) == (
            "9",
            "1",
        )

    def test_a_unit_is_followed_when_one_comes_before_it(self, scenario):
        scenario.set("unit:0", "Damage", 10)
        newcomer = "\tBeginUnit\n\t\tUnitType=UNIT_AXEMAN, UnitOwner=0\n\tEndUnit\n"
        replace_in(scenario.workspace.path, "\tBeginUnit", f"{newcomer}\tBeginUnit")
        scenario.save()
        assert scenario.value("unit:1", "UnitType") == "UNIT_WARRIOR"
        assert scenario.value("unit:1", "Damage") == "10"

    def test_one_key_that_both_add_is_a_conflict(self, scenario):
        scenario.set("city:0", "CityPopulation", 4)
        scenario.set("game", "MaxTurns", 9)
        scenario.meanwhile("city:0", "CityPopulation", 5)
        replace_in(scenario.workspace.path, "BeginGame\n", "BeginGame\n\tMaxTurns=8\n")
        assert scenario.answer(Side.MINE) == [
            ("Game", "MaxTurns"),
            ("Plot 0,0", "City/CityPopulation"),
        ]
        scenario.save()
        assert scenario.workspace.path.read_text().count("MaxTurns") == 1

    def test_no_password_is_shown(self, scenario):
        scenario.set("game", "MaxTurns", 9)
        replace_in(
            scenario.workspace.path,
            "BeginGame\n",
            "BeginGame\n\tMaxTurns=8\n\tAdminPassword=swordfish\n",
        )
        scenario.outside.refresh()
        assert "swordfish" not in repr(scenario.outside.conflicts)


class TestCivilizationII:
    def test_cells_of_one_row_of_the_rules(self, civ2):
        civ2.set("unit_type:1", "attack", 7)
        civ2.meanwhile("unit_type:1", "defence", 8)
        civ2.meanwhile("unit_type:0", "attack", 2)
        civ2.save()
        rows = civ2.workspace.path.with_name("RULES.TXT").read_bytes().split(b"\r\n")[1:4]
        assert [row.split()[4] for row in rows] == [b"2a,1d,", b"7a,8d,", b"1a,1d,"]

    def test_both_add_an_event(self, civ2):
        civ2.add_event("turn 20", "Mine.")
        other = opened(civ2.request)
        other.add_event("turn 30", "Theirs.")
        other.save()
        civ2.save()
        assert sorted(civ2.value(event, "turn") for event in civ2.entries("event")) == [
            "13",
            "20",
            "30",
        ]

    def test_the_bytes_of_one_number_are_not_mixed(self, civ2):
        was = int(civ2.value("tribe:1", "treasury"))
        civ2.set("tribe:1", "treasury", was + 1)
        civ2.meanwhile("tribe:1", "treasury", was + 256)
        [(entry, field)] = civ2.answer(Side.THEIRS)
        assert (entry.split()[0], field) == ("tribe:1", "treasury")
        assert civ2.value("tribe:1", "treasury") == str(was + 256)

    def test_the_stored_date_follows_both_sides(self, demo, tmp_path):
        alone = modkit.open(shutil.copy(demo.civ2.path, tmp_path))
        project, settings = Open(demo.civ2), [("game", "turn", 9), ("scenario", "increment", -2)]
        project.set(*settings[0])
        project.meanwhile(*settings[1])
        for setting in settings:
            alone.set(*setting)
        assert project.save()[0].read_bytes() == alone.save()[0].read_bytes()

    def test_their_calendar_takes_back_my_moved_events_too(self, civ2):
        civ2.set("scenario", "increment", -2, keep_event_dates=True)
        assert civ2.value(civ2.entries("event")[0], "turn") == "7"
        civ2.set("city:0", "size", 4)
        civ2.meanwhile("scenario", "increment", -3)
        assert [field for _, field in civ2.answer(Side.THEIRS)] == [WHOLE_EDIT]
        fields = [("scenario", "increment"), (civ2.entries("event")[0], "turn"), ("city:0", "size")]
        assert [civ2.value(*field) for field in fields] == ["-3", "13", "4"]

    def test_my_calendar_takes_back_their_moved_events_too(self, civ2):
        civ2.set("scenario", "increment", -3)
        other = opened(civ2.request)
        other.set("scenario", "increment", -2, keep_event_dates=True)
        assert len(other.save()) == 2
        assert [field for _, field in civ2.answer(Side.MINE)] == [WHOLE_EDIT]
        civ2.save()
        saved = Open(civ2.request)
        assert saved.value("scenario", "increment") == "-3"
        assert saved.value(saved.entries("event")[0], "turn") == "13"

    def test_a_save_of_another_length_is_one_question(self, demo):
        project = Open(demo.civ2)
        project.set("city:0", "size", 4)
        write(demo.civ2.path, demo.civ2.path.read_bytes() + bytes(4))
        assert project.answer(Side.MINE) == [(demo.civ2.path.name, "")]

    def test_a_half_written_save_does_not_replace_the_open_one(self, demo):
        project = Open(demo.civ2)
        demo.civ2.path.write_bytes(demo.civ2.path.read_bytes()[:5000])
        with pytest.raises(ModkitError, match="cut short"):
            project.outside.refresh()
        assert (project.value("scenario", "increment"), project.workspace.is_modified) == (
            "-1",
            False,
        )

    def test_a_deleted_save_is_written_again(self, demo):
        before, project = demo.civ2.path.read_bytes(), Open(demo.civ2)
        demo.civ2.path.unlink()
        assert (project.save(), demo.civ2.path.read_bytes()) == ([demo.civ2.path], before)


def test_new_and_deleted_files_are_noticed(mod):
    file = mod.workspace.path / SPEEDS
    contents = file.read_bytes()
    assert mod.value(*EPIC) == "200"
    file.unlink()
    mod.outside.refresh()
    assert mod.value(*EPIC) == "150"
    write(file, contents)
    mod.outside.refresh()
    assert mod.value(*EPIC) == "200"


def test_recovered_edits_are_merged_with_what_changed_since_the_crash(units):
    workspace = units.workspace
    units.rename("UnitInfo", "UNIT_ARCHER", "UNIT_BOWMAN")
    copy = UnsavedCopy(workspace.files, workspace.backups)
    copy.note_edits(workspace.history.unsaved_changesets)
    copy.wait()
    [stored] = workspace.backups.folder.glob("*.zip")
    shutil.copy(stored, stored.with_name("unsaved-dead.zip"))
    copy.close()
    units.meanwhile("UNIT_ARCHER", "iCost", 77)
    later = Open(units.request)
    [found] = UnsavedCopy(later.workspace.files, workspace.backups).recover()
    found.load(later.workspace.files, later.workspace.history)
    later.save()
    assert later.value("UNIT_BOWMAN", "iCost") == "77"
    assert later.value("UNITCLASS_ARCHER", "DefaultUnit") == "UNIT_BOWMAN"


@pytest.mark.parametrize(
    ("game", "setting"),
    [
        ("civ4", (*EPIC, "111")),
        ("old_world", ("CULTURE_WEAK", "iVP", "8")),
        ("civ2", ("city:0", "size", "4")),
    ],
)
def test_a_renamed_folder_gets_no_ghost_and_the_edits_can_follow_it(demo, game, setting):
    project = Open(getattr(demo, game))
    was = project.value(*setting[:2])
    project.set(*setting)
    old = project.workspace.backups.root
    new = old.rename(old.with_name("Renamed"))
    with pytest.raises(FolderGoneError, match="renamed"):
        project.save()
    assert not old.exists()
    with pytest.raises(ModkitError):
        project.workspace.moved_to(demo.civ4.base)
    moved = project.workspace.moved_to(new)
    assert moved.save()[0].is_relative_to(new)
    assert Open(moved.request).value(*setting[:2]) == setting[2]
    moved.history.undo()
    assert (modkit.Project(moved).get(*setting[:2])["value"], old.exists()) == (was, False)

import pytest

import modkit
from modkit import ModkitError
from modkit.edits import entry_edits, field_edits
from modkit.games.catalogue import open_workspace
from modkit.model.address import Address
from tests.corpus import snapshot
from tests.helpers import changed_lines, opened, replace_in, write

SPEEDS = "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml"
LEVELS = "Assets/XML/GameInfo/CIV4CultureLevelInfo.xml"
BUILDINGS = "Assets/XML/Buildings/CIV4BuildingInfos.xml"
EPIC = Address("GameSpeedInfo", "GAMESPEED_EPIC")


@pytest.fixture
def mod(demo):
    """The demo mod. Whatever a test does, the game's own files must come out the same."""
    before = snapshot(demo.civ4.base)
    yield demo.civ4
    assert snapshot(demo.civ4.base) == before


def test_an_own_value_changes_alone(mod):
    before, project = (mod.path / SPEEDS).read_bytes(), opened(mod)
    project.set("GAMESPEED_EPIC", "GameTurnInfos/GameTurnInfo[2]/iMonthIncrement", 120)
    assert (mod.path / SPEEDS).read_bytes() == before
    assert project.save() == [mod.path / SPEEDS]
    assert changed_lines(before, (mod.path / SPEEDS).read_bytes()) == [
        "-\t\t\t\t\t<iMonthIncrement>180</iMonthIncrement>\n",
        "+\t\t\t\t\t<iMonthIncrement>120</iMonthIncrement>\n",
    ]


def test_an_inherited_value_copies_its_file_into_the_mods_own_spelling(mod):
    # In two steps, as Wine ignores a change of letter case alone.
    (mod.path / "Assets/XML").rename(mod.path / "moved").rename(mod.path / "Assets/xml")
    project = opened(mod)
    project.set("CULTURELEVEL_REFINED", "SpeedThresholds/GAMESPEED_EPIC", 900)
    [copy] = project.save()
    assert copy.relative_to(mod.path).as_posix() == LEVELS.replace("XML/", "xml/")
    lines = changed_lines((mod.base / LEVELS).read_bytes(), copy.read_bytes())
    assert [line.split()[-1] for line in lines] == [
        f"<iThreshold>{n}</iThreshold>" for n in (750, 900)
    ]


def test_setting_the_value_that_it_has_copies_nothing(mod):
    project = opened(mod)
    project.set("ERA_ANCIENT", "iAnarchyPercent", "050")
    assert project.save() == []


def test_an_inherited_define_goes_into_the_alt_file(mod):
    project = opened(mod)
    project.set("MAX_ANARCHY_TURNS", "value", 2)
    project.set("START_YEAR", "value", -3000)
    [alt] = project.save()
    assert alt == mod.path / "Assets/XML/GlobalDefinesAlt.xml"
    assert alt.read_text().count("<Define>") == 2
    assert opened(mod).preview("anarchy", {"civics": 2, "cities": 60})["result"] == 2
    with pytest.raises(ModkitError, match="whole number"):
        project.set("START_YEAR", "value", "early")


@pytest.mark.parametrize(
    ("value", "tag"), [(3, "iDefineIntVal"), (0.5, "fDefineFloatVal"), ("A", "DefineTextVal")]
)
def test_a_new_define_goes_into_the_alt_file_and_takes_its_first_values_type(mod, value, tag):
    write(
        mod.path / "Assets/XML/PythonCallbackDefines.xml",
        "<Civ4Defines><Define><DefineName>LATER</DefineName></Define></Civ4Defines>",
    )
    project = opened(mod)
    project.add("Define", "MINE", after="START_YEAR")
    project.set("MINE", "value", value)
    [file] = project.save()
    assert (file.name, f"<{tag}>{value}</{tag}>" in file.read_text()) == (
        "GlobalDefinesAlt.xml",
        True,
    )


def test_a_list_of_numbers_goes_by_position(mod):
    replace_in(
        mod.path / SPEEDS, "<GameTurnInfos>", "<iYields><iYield>1</iYield></iYields><GameTurnInfos>"
    )
    project = opened(mod)
    project.set("GAMESPEED_QUICK", "iYields/iYield[3]", 5)
    assert project.get("GAMESPEED_QUICK", "iYields")["value"] == ["1", "0", "5"]
    assert "change meaning" in project.remove("GAMESPEED_QUICK", "iYields/iYield")[0]


def test_a_table_that_the_games_code_mirrors_is_warned_of(mod):
    assert "needs a new DLL" in opened(mod).remove("WORLDSIZE_DUEL")[0]


def test_inherited_text_is_overridden_with_numeric_references(mod):
    project = opened(mod)
    project.set("TXT_KEY_GAMESPEED_EPIC", "English", "Épique & <long>")
    [file] = project.save()
    assert b"<English>&#201;pique &amp; &lt;long&gt;</English>" in file.read_bytes()
    assert opened(mod).get("GAMESPEED_EPIC")["name"] == "Épique & <long>"


def test_an_omitted_field_goes_where_the_schema_wants_it(mod):
    project = opened(mod)
    project.remove("BUILDING_GRANARY", "iAnarchyModifier")
    found = project.get("BUILDING_GRANARY", "iAnarchyModifier")
    assert (found["value"], found["default"]) == (None, "0")
    project.set("BUILDING_GRANARY", "iAnarchyModifier", 0)
    project.save()
    assert (mod.path / BUILDINGS).read_bytes() == (
        mod.base / "Beyond the Sword" / BUILDINGS
    ).read_bytes()


def test_what_the_schema_requires_cannot_be_removed(mod):
    with pytest.raises(ModkitError, match="needs its iAnarchyPercent"):
        opened(mod).remove("GAMESPEED_EPIC", "iAnarchyPercent")


def test_rows_are_added_moved_and_removed(mod):
    workspace = open_workspace(mod)
    project = modkit.Project(workspace)

    def months():
        return [
            int(row["iMonthIncrement"]) for row in project.get(EPIC.entry, "GameTurnInfos")["value"]
        ]

    assert months() == [300, 180, 120, 60, 24, 12, 6]
    added = field_edits.add_row(workspace, EPIC._replace(field="GameTurnInfos/GameTurnInfo[2]"))
    project.set(EPIC.entry, f"{added.field}/iMonthIncrement", 150)
    assert field_edits.move_row(workspace, added, -2).field == "GameTurnInfos/GameTurnInfo"
    project.remove(EPIC.entry, "GameTurnInfos/GameTurnInfo[8]")
    project.set(EPIC.entry, "GameTurnInfos/GameTurnInfo[8]/iMonthIncrement", 1)
    assert months() == [150, 300, 180, 120, 60, 24, 12, 1]
    with pytest.raises(ModkitError, match=r"no GameTurnInfo\[10\]: GameTurnInfos has 8"):
        project.set(EPIC.entry, "GameTurnInfos/GameTurnInfo[10]/iMonthIncrement", 1)


def test_entries_are_cloned_added_moved_and_deleted(mod):
    workspace = open_workspace(mod)
    project = modkit.Project(workspace)
    project.add(
        "GameSpeedInfo", "GAMESPEED_SAGA", clone=EPIC.entry, after=EPIC.entry, companions=[]
    )
    project.add("gamespeedinfo", "GAMESPEED_BLANK", before="GAMESPEED_QUICK")
    entry_edits.move_entry(workspace, EPIC, 0)
    project.remove("GAMESPEED_NORMAL")
    project.save()
    again = opened(mod)
    order = [name.removeprefix("GAMESPEED_") for name in again.entries("GameSpeedInfo")]
    assert order == ["EPIC", "BLANK", "QUICK", "SAGA", "MARATHON"]
    assert (mod.path / SPEEDS).read_text().count("Raised from 150") == 2
    assert (
        again.get("GAMESPEED_BLANK", "GameTurnInfos/GameTurnInfo/iMonthIncrement")["value"] == "12"
    )
    preview = again.preview("culture_thresholds", {"speed": "saga"})
    assert preview["result"]["CULTURELEVEL_LEGENDARY"] == 0
    assert "lists no threshold" in preview["notes"][0]
    assert preview["baseline"]["result"] is None


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("GAMESPEED_EPIC", "already a GameSpeedInfo"),
        ("ERA_ANCIENT", "already a EraInfo"),
        ("A B", "cannot be"),
    ],
)
def test_an_identifier_must_be_free_and_well_formed(mod, name, reason):
    project = opened(mod)
    with pytest.raises(ModkitError, match=reason):
        project.add("GameSpeedInfo", name)
    with pytest.raises(ModkitError, match=reason):
        project.set("GAMESPEED_QUICK", "Type", name)
    assert project.changes() == {}


def test_a_reference_to_nothing_is_warned_of(mod):
    [warning] = opened(mod).set("CIVIC_SLAVERY", "CivicOptionType", "CIVICOPTION_LABOUR")
    assert "Did you mean CIVICOPTION_LABOR?" in warning


def test_a_module_replaces_its_type_in_place_and_is_edited_there(mod):
    module = write(
        mod.path / "Assets/Modules/deep/My_civ4traitinfos.XML",
        "<Civ4TraitInfos><TraitInfos><TraitInfo><Type>TRAIT_SPIRITUAL</Type>"
        "<iMaxAnarchy>2</iMaxAnarchy></TraitInfo></TraitInfos></Civ4TraitInfos>",
    )
    assert opened(mod).get("TRAIT_SPIRITUAL", "iMaxAnarchy")["value"] == "0"
    assert [problem["key"] for problem in opened(mod).inspect()["problems"]] == ["modules-off"]
    assert opened(mod, modules=True).get("TRAIT_SPIRITUAL", "iMaxAnarchy")["value"] == "2"
    replace_in(mod.path / "Long Revolutions.ini", "ModularLoading = 0", "modularloading=1 ; on")
    project = opened(mod)
    assert project.entries("TraitInfo")[0] == "TRAIT_SPIRITUAL"
    project.set("TRAIT_SPIRITUAL", "iMaxAnarchy", 3)
    assert project.save() == [module]


def test_custom_assets_lie_under_the_mod_unless_it_opts_out(mod, private_home):
    custom = private_home / "Documents/My Games/Beyond the Sword/CustomAssets"
    file = write(custom / LEVELS.removeprefix("Assets/"), (mod.base / LEVELS).read_bytes())
    assert opened(mod).get("CULTURELEVEL_POOR")["layer"] == "Civilization IV"
    replace_in(mod.path / "Long Revolutions.ini", "NoCustomAssets = 1", "NoCustomAssets = 0")
    project = opened(mod)
    assert project.get("CULTURELEVEL_POOR")["file"] == str(file)
    [warning] = project.set("CULTURELEVEL_POOR", "iCityDefenseModifier", 5)
    assert "from CustomAssets" in warning


def test_one_broken_file_is_reported_with_its_line_and_the_rest_opens(mod):
    replace_in(mod.path / SPEEDS, "</Type>", "</Typo>")
    project = opened(mod)
    summary = project.inspect()
    [problem] = summary["problems"]
    assert (problem["file"], problem["line"]) == (str(mod.path / SPEEDS), 5)
    assert (summary["entries"]["GameSpeedInfo"], summary["entries"]["EraInfo"]) == (0, 7)
    assert "CIV4GameSpeedInfo.xml:5" in project.preview("anarchy")["notes"][0]
    with pytest.raises(ModkitError, match="mend this first"):
        project.add("GameSpeedInfo", "GAMESPEED_NEW")


def test_the_games_folder_opens_read_only(mod):
    game = modkit.open(mod.base / "Beyond the Sword")
    assert game.get("GAMESPEED_EPIC", "iAnarchyPercent")["value"] == "150"
    with pytest.raises(ModkitError, match="never changes"):
        game.set("GAMESPEED_EPIC", "iAnarchyPercent", 1)

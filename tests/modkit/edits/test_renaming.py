import json
import re

import pytest

import modkit
from modkit.cli.main import main
from modkit.model.uses import naming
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


def run(capsys, command, mod, base, *words):
    status = main([command, str(mod), *words, "--base", str(base), "--json"])
    output = capsys.readouterr()
    return output.err if status else json.loads(output.out)


@pytest.mark.parametrize(
    ("text", "is_use"),
    [
        ("TECH_A", True),
        ("TECH_B, TECH_A", True),
        ("See [LINK=TECH_A]this", True),
        ("See link(TECH_A,2)", True),
        ("icon(TECH_A) and int(TECH_B)", True),
        ("Up to int(TECH_A)", True),
        ("<p.is_sub.S1=TECH_A>wise<end>", True),
        ("<p.is_sub.S1=TECH_AB>wise<end>", False),
        ("TECH_AB", False),
        ("TXT_KEY_TECH_A", False),
        ("Art/TECH_A.dds", False),
    ],
)
def test_what_counts_as_a_use(text, is_use):
    assert bool(naming("TECH_A").search(text)) == is_use


def test_an_old_world_text_uses_the_keys_that_it_includes():
    assert naming("TEXT_A").sub("B", "{TEXT_A} {TEXT_A,1} {TEXT_AB}") == "{B} {B,1} {TEXT_AB}"


def test_renaming_follows_inherited_uses_and_names_what_it_leaves(demo, capsys):
    mod, base = demo.civ4.path, demo.civ4.base
    script = write(mod / "Assets/Python/Events.py", "\nspeed = 'GAMESPEED_EPIC'\n")
    game = snapshot(base)
    found = run(capsys, "refs", mod, base, "GAMESPEED_EPIC")
    assert {use["kind"] for use in found["references"]} == {"CultureLevelInfo"}
    assert found["mentions"] == [{"file": str(script), "line": 2}]
    report = run(capsys, "rename", mod, base, "GAMESPEED_EPIC", "GAMESPEED_SAGA")
    assert "GAMESPEED_EPIC is left unchanged in Events.py:2." in report["warnings"]
    assert len(run(capsys, "refs", mod, base, "GAMESPEED_SAGA")["references"]) == len(
        found["references"]
    )
    assert snapshot(base) == game


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("CULTURE_WEAK", "CULTURE_STRONG", "already"),
        ("CULTURE_WEAK", "two words", "cannot be an identifier"),
        ("CITY_BASE_CAPTURE_TURNS", "CAPTURE_TURNS", "fetches it by that name"),
    ],
)
def test_a_refused_rename_writes_nothing(demo, capsys, old, new, cause):
    before = snapshot(demo.folder)
    assert cause in run(capsys, "rename", demo.old_world.path, demo.old_world.base, old, new)
    assert snapshot(demo.folder) == before


def test_an_unreadable_file_stops_a_rename(demo, capsys):
    write(demo.civ4.path / "Assets/XML/GameInfo/CIV4CultureLevelInfo.xml", "<a>GAMESPEED_EPIC")
    error = run(capsys, "rename", demo.civ4.path, demo.civ4.base, "GAMESPEED_EPIC", "GAMESPEED_X")
    assert "CIV4CultureLevelInfo.xml:1" in error


def test_renaming_an_overridden_define_brings_back_the_games(demo, capsys):
    stock = opened(demo.civ4).get("START_YEAR", "value")["value"]
    define = "<Define><DefineName>START_YEAR</DefineName><iDefineIntVal>1</iDefineIntVal></Define>"
    write(
        demo.civ4.path / "Assets/XML/GlobalDefinesAlt.xml", f"<Civ4Defines>{define}</Civ4Defines>"
    )
    report = run(capsys, "rename", demo.civ4.path, demo.civ4.base, "START_YEAR", "FIRST_YEAR")
    assert "inherits stays" in report["warnings"][0]
    values = [
        opened(demo.civ4).get(name, "value")["value"] for name in ("FIRST_YEAR", "START_YEAR")
    ]
    assert values == ["1", stock]


def test_a_repeated_entry_is_renamed_in_each_place(demo, capsys):
    file = demo.civ4.path / "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml"
    replace_in(file, ">GAMESPEED_MARATHON<", ">GAMESPEED_EPIC<")
    before = file.read_bytes()
    run(capsys, "rename", demo.civ4.path, demo.civ4.base, "GAMESPEED_EPIC", "GAMESPEED_SAGA")
    assert file.read_bytes() == before.replace(b">GAMESPEED_EPIC<", b">GAMESPEED_SAGA<")


@pytest.mark.parametrize(
    ("kind", "old"), [("effectcity", "EFFECTCITY_CULTURE_WEAK"), ("culture", "CULTURE_DEVELOPING")]
)
def test_an_inherited_old_world_entry_is_replaced_by_a_copy(demo, capsys, kind, old):
    mod, base = demo.old_world.path, demo.old_world.base
    before, game = opened(demo.old_world).entries(kind), snapshot(base)
    uses = run(capsys, "refs", mod, base, old)["references"]
    run(capsys, "rename", mod, base, old, "RENAMED")
    after = opened(demo.old_world)
    renamed = ["RENAMED" if name == old else name for name in before]
    # Culture levels are compared by position, so theirs must be kept.
    assert after.entries(kind) == sorted(
        renamed, key=lambda n: n == "RENAMED" and kind != "culture"
    )
    assert len(run(capsys, "refs", mod, base, "RENAMED")["references"]) == len(uses) > 0
    assert [found for found in after.check()["findings"] if found["severity"] == "error"] == []
    assert snapshot(base) == game


@needs_corpus
def test_an_icon_that_is_called_like_the_entry_keeps_its_name(tmp_path, capsys):
    modkit.new(mod := tmp_path / "Mine", game="oldworld")
    run(capsys, "rename", mod, OLD_WORLD_GAME, "LAW_SLAVERY", "LAW_BONDAGE")
    project = modkit.open(mod, base=OLD_WORLD_GAME)
    assert project.get("LAW_BONDAGE", "zIconName")["value"] == "LAW_SLAVERY"
    assert project.get("EFFECTPLAYER_LAW_SLAVERY", "SourceLaw")["value"] == "LAW_BONDAGE"
    assert project.check()["findings"] == []


@needs_corpus
def test_a_key_that_the_game_defines_twice_is_renamed_without_copying_its_files(tmp_path, capsys):
    modkit.new(mod := tmp_path / "Mine", game="civ4")
    report = run(capsys, "rename", mod, CIV4_GAME, "TXT_KEY_TECH_MINING", "TXT_KEY_DIGGING")
    assert len(report["files"]) == 2
    tech = modkit.open(mod, base=CIV4_GAME).get("TECH_MINING", "Description")
    assert (tech["value"], tech["name"]) == ("TXT_KEY_DIGGING", "Mining")


@pytest.mark.parametrize(
    ("game", "old", "field", "user", "place"),
    [
        ("civ4", "UNIT_WARRIOR", "Type", "UNITCLASS_WARRIOR", "DefaultUnit"),
        ("old_world", "CULTURE_STRONG", "zType", "UNIT_HOPLITE", "CultureObsolete"),
    ],
)
def test_setting_an_identifier_renames(demo, game, old, field, user, place):
    project = opened(getattr(demo, game))
    project.set(old, field, "RENAMED")
    assert project.get(user, place)["value"] == "RENAMED"
    assert (project.undo(), project.changes()) == (True, {})


@pytest.mark.parametrize(
    "name", ["PrivateMaps/A.CivBeyondSwordWBSave", "b.civwarlordswbsave", "c.Civ4WorldBuilderSave"]
)
def test_a_rename_reaches_the_mods_scenarios(demo, capsys, name):
    lines = (
        "BeginUnit\r\n\t\tUnitType={0}, UnitOwner=0\r\n\t\tUnitName=UNIT_ARCHER\r\n"
        "\t\tScriptData=a, kind=UNIT_ARCHER\r\n\t\tUnitType=UNIT_ARCHER_2, UnitOwner=0\r\n"
        "\tCityName=K\xf6ln\r\n\tProductionUnit={0} \r\n\tOwnKey={0}"
    )
    mod, base = demo.civ4.path, demo.civ4.base
    scenario = write(mod / name, lines.format("UNIT_ARCHER").encode("latin-1"))
    found = run(capsys, "refs", mod, base, "UNIT_ARCHER")["mentions"]
    fields = {mention["line"]: mention.get("field") for mention in found}
    assert fields == {2: "UnitType", 3: None, 4: None, 7: "ProductionUnit", 8: "OwnKey"}
    run(capsys, "rename", mod, base, "UNIT_ARCHER", "UNIT_BOWMAN")
    assert scenario.read_bytes() == lines.format("UNIT_BOWMAN").encode("latin-1")


def test_a_renamed_text_key_is_followed_into_a_scenarios_names(demo):
    scenario = write(demo.civ4.path / "A.CivBeyondSwordWBSave", "UnitName=TXT_KEY_UNIT_ARCHER\n")
    project = opened(demo.civ4)
    project.rename("TXT_KEY_UNIT_ARCHER", "TXT_KEY_BOW")
    project.save()
    assert scenario.read_text() == "UnitName=TXT_KEY_BOW\n"


@pytest.mark.parametrize("name", ["CIV4PlotLSystem.xml", "CIV4CityLSystem.xml"])
def test_a_rename_reaches_every_form_of_a_name_in_inherited_art(demo, name):
    layout = """<LSystemInfos><LNode Name="A"><!-- <ArtRef Name="goal:UNIT_ARCHER"> -->
        <ArtRef Name="goal:{0}"><Attribute Class="Bonus">{0}</Attribute></ArtRef>
        <ArtRef Name="art:UNIT_ARCHER"><Attribute Class="Era">NO_ERA,!{0},
            {0} ,!UNIT_ARCHER_2</Attribute></ArtRef></LNode><LNode Name="B"/></LSystemInfos>"""
    path = f"Assets/XML/Buildings/{name}"
    write(demo.civ4.base / path, layout.format("UNIT_ARCHER"))
    project = opened(demo.civ4)
    project.rename("UNIT_ARCHER", "UNIT_BOWMAN")
    project.save()
    assert (demo.civ4.path / path).read_text() == layout.format("UNIT_BOWMAN")
    assert (demo.civ4.base / path).read_text() == layout.format("UNIT_ARCHER")


@pytest.fixture
def global_types(demo):
    """A name that is both a global type and the Type of an entry, as the game's are."""
    xml = demo.civ4.base / "Assets/XML"
    names = "<AutomateType>AUTOMATE_A</AutomateType><AutomateType>AUTOMATE_B</AutomateType>"
    write(xml / "GlobalTypes.xml", f"<Civ4Types><AutomateTypes>{names}</AutomateTypes></Civ4Types>")
    entry = "<AutomateInfo><Type>AUTOMATE_A</Type><Automate>AUTOMATE_A</Automate></AutomateInfo>"
    table = f"<Civ4AutomateInfos><AutomateInfos>{entry}</AutomateInfos></Civ4AutomateInfos>"
    write(xml / "Units/CIV4AutomateInfos.xml", table)
    return opened(demo.civ4)


@pytest.mark.parametrize("is_set", [False, True])
def test_a_global_type_is_renamed_with_its_uses(global_types, is_set):
    project, name = global_types, "AutomateType:AUTOMATE_A"
    project.set(name, "value", "AUTOMATE_Z") if is_set else project.rename(name, "AUTOMATE_Z")
    assert project.entries("AutomateType") == ["AUTOMATE_Z", "AUTOMATE_B"]
    assert project.get("AutomateInfo:AUTOMATE_A", "Automate")["value"] == "AUTOMATE_Z"


def test_a_rename_leaves_the_uses_of_a_namesake(global_types):
    global_types.rename("AutomateInfo:AUTOMATE_A", "AUTOMATE_Z")
    assert global_types.entries("AutomateType") == ["AUTOMATE_A", "AUTOMATE_B"]
    assert global_types.get("AUTOMATE_Z", "Automate")["value"] == "AUTOMATE_A"


def test_a_rename_reaches_a_value_that_a_later_definition_covers(demo):
    unit = "<UnitInfo><Type>UNIT_X</Type><Class>{}</Class></UnitInfo>"
    both = unit.format("UNITCLASS_ARCHER") + unit.format("UNITCLASS_WARRIOR")
    path = demo.civ4.path / "Assets/XML/Units/CIV4UnitInfos.xml"
    write(path, f"<Civ4UnitInfos><UnitInfos>{both}</UnitInfos></Civ4UnitInfos>")
    project = opened(demo.civ4)
    project.rename("UNITCLASS_ARCHER", "UNITCLASS_BOW")
    project.save()
    assert unit.format("UNITCLASS_BOW") in path.read_text()


@needs_corpus
@pytest.mark.parametrize(
    ("source", "base", "old"),
    [
        (CIV4 / "mods" / "AdvCiv", CIV4_GAME, "TECH_GUNPOWDER"),
        (OLD_WORLD / "mods" / "Dynasties-of-Dune", OLD_WORLD_GAME, "NATION_ATREIDES"),
    ],
)
def test_renaming_a_much_used_entry_changes_no_other_byte(tmp_path, capsys, source, base, old):
    def findings():
        found = modkit.open(mod, base=base).check(everything=True)["findings"]
        return sorted(finding["key"] for finding in found if finding["key"] != "missing-languages")

    mod = writable(source, tmp_path)
    before, known = snapshot(mod), findings()
    assert len(run(capsys, "refs", mod, base, old)["references"]) > 5
    run(capsys, "rename", mod, base, old, "RENAMED_ENTRY")
    after = snapshot(mod)
    assert findings() == known
    assert [
        n for n in before if after[n].replace(b"RENAMED_ENTRY", old.encode()) != before[n]
    ] == []
    assert [
        name
        for name in after
        if re.search(f">{old}<".encode(), re.sub(rb"(?s)<!--.*?-->", b"", after[name]))
    ] == []


def test_a_dry_run_shows_no_password_from_a_scenario(demo):
    write(demo.civ4.path / "A.CivBeyondSwordWBSave", "Password=hunter2\nUnitType=UNIT_ARCHER\n")
    project = opened(demo.civ4)
    project.rename("UNIT_ARCHER", "UNIT_BOWMAN")
    shown = "".join(project.changes().values())
    assert "+UnitType=UNIT_BOWMAN" in shown
    assert "hunter2" not in shown


def test_a_text_follows_its_colour(demo):
    write(
        demo.civ4.path / "Assets/XML/Interface/CIV4ColorVals.xml",
        "<Civ4ColorVals><ColorVals><ColorVal><Type>COLOR_MINE</Type><fRed>1</fRed></ColorVal>"
        "</ColorVals></Civ4ColorVals>",
    )
    write(
        demo.civ4.path / "Assets/XML/Text/Mine.xml",
        "<Civ4GameText><TEXT><Tag>TXT_KEY_X</Tag>"
        "<English>A [COLOR_MINE]red[COLOR_REVERT] flag</English></TEXT></Civ4GameText>",
    )
    mod = opened(demo.civ4)
    mod.rename("COLOR_MINE", "COLOR_OURS")
    assert mod.get("TXT_KEY_X", "English")["value"] == "A [COLOR_OURS]red[COLOR_REVERT] flag"
    mod.remove("COLOR_OURS")
    assert mod.get("TXT_KEY_X", "English")["value"] == "A red flag"

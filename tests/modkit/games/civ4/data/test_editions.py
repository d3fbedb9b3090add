"""A mod is loaded as the edition that it is for would load it."""

import shutil

import pytest

import modkit
from modkit.base.errors import ModkitError
from modkit.games.catalogue import open_workspace
from modkit.workspace.game import Request
from tests.corpus import snapshot
from tests.helpers import make_link, write

HURRIES = "Assets/XML/GameInfo/CIV4HurryInfo.xml"
FIELDS = {
    "": ["iGold"],
    "Warlords": ["iGold", "iAnger"],
    "Beyond the Sword": ["iGold", "iAnger", "iSpies"],
}
BTS = "Beyond the Sword"


def hurries(edition, name="HURRY_GOLD"):
    fields = "".join(f"<{tag}>{len(FIELDS[edition])}</{tag}>" for tag in FIELDS[edition])
    return (
        '<Civ4HurryInfo xmlns="x-schema:HurrySchema.xml"><HurryInfos>\n'
        f"<HurryInfo><Type>{name}</Type>{fields}</HurryInfo>\n</HurryInfos></Civ4HurryInfo>"
    )


def schema(edition):
    inner = {
        "Civ4HurryInfo": ["HurryInfos"],
        "HurryInfos": ["HurryInfo"],
        "HurryInfo": ["Type", *FIELDS[edition]],
    } | {tag: [] for tag in ["Type", *FIELDS[edition]]}
    types = (
        f'<ElementType name="{tag}" content="{"eltOnly" if children else "textOnly"}">'
        + "".join(f'<element type="{child}"/>' for child in children)
        + "</ElementType>"
        for tag, children in inner.items()
    )
    return f'<Schema xmlns="urn:schemas-microsoft-com:xml-data">{"".join(types)}</Schema>'


@pytest.fixture
def game(demo):
    """The demo's game, with a table that each edition has in another form."""
    for edition in FIELDS:
        file = write(demo.civ4.base / edition / HURRIES, hurries(edition))
        write(file.with_name("HurrySchema.xml"), schema(edition))
    return demo.civ4.base


def mod_at(folder):
    (folder / "Assets/XML").mkdir(parents=True)
    return folder


def edition_of(mod, base=None, **request):
    return open_workspace(Request(mod, base, **request)).data.edition.name


def colony(folder):
    fathers = "<FatherInfo><Type>FATHER_SCOUT</Type><iCost>5</iCost></FatherInfo>"
    write(
        folder / "Assets/XML/GameInfo/CIV4FatherInfos.xml",
        '<Civ4FatherInfos xmlns="x-schema:CIV4GameInfoSchema.xml">'
        f"<FatherInfos>{fathers}</FatherInfos></Civ4FatherInfos>",
    )
    return folder


@pytest.mark.parametrize("edition", FIELDS)
def test_an_edit_copies_the_file_of_the_edition_that_the_mod_lies_in(game, edition):
    mod = mod_at(game / edition / "Mods/Mine")
    project = modkit.open(mod)
    project.set("HURRY_GOLD", "iGold", "9")
    project.save()
    old = f"<iGold>{len(FIELDS[edition])}<"
    assert (mod / HURRIES).read_text() == hurries(edition).replace(old, "<iGold>9<")
    assert [f for f in project.check()["findings"] if "Hurry" in f["file"]] == []


@pytest.mark.parametrize(
    ("home", "edition"),
    [("Warlords", "Warlords"), ("Sid Meier's Civilization 4", "Civilization IV"), (BTS, BTS)],
)
def test_the_players_folder_tells_the_edition(game, private_home, home, edition):
    assert (
        edition_of(mod_at(private_home / "Documents/My Games" / home / "MODS/M"), game) == edition
    )


def test_only_its_own_editions_custom_assets_count(game, private_home):
    for edition in ("Warlords", BTS):
        custom = private_home / "Documents/My Games" / edition / "CustomAssets"
        write(custom / HURRIES.removeprefix("Assets/"), hurries(edition, f"HURRY_{edition[0]}"))
    data = open_workspace(Request(mod_at(game / "Warlords/Mods/Mine"))).data
    assert [*data.table("HurryInfo").positions] == ["HURRY_W"]


def test_a_link_tells_the_edition_from_either_end(game, tmp_path):
    mod, link = mod_at(tmp_path / "checkout"), game / "Warlords/Mods/Mine"
    link.parent.mkdir()
    make_link(link, mod)
    assert edition_of(link) == edition_of(mod, game) == "Warlords"


@pytest.mark.parametrize("edition", FIELDS)
def test_a_mod_kept_elsewhere_is_told_by_its_tables(game, tmp_path, edition):
    write(tmp_path / "Mine" / HURRIES, hurries(edition))
    assert edition_of(tmp_path / "Mine", game) == (edition or "Civilization IV")


def test_one_entry_pasted_from_warlords_is_a_fault_and_no_edition(game, tmp_path):
    pasted = hurries("Warlords", "HURRY_OLD").splitlines()[1]
    write(tmp_path / "Mine" / HURRIES, hurries(BTS).replace("\n", f"\n{pasted}\n", 1))
    findings = modkit.open(tmp_path / "Mine", base=game).check()["findings"]
    assert ("missing-element", "HURRY_OLD") in [(f["key"], f["entry"]) for f in findings]


def test_the_base_or_another_version_settles_what_the_files_leave_open(game, tmp_path):
    mod, installed = mod_at(tmp_path / "Mine"), mod_at(game / "Warlords/Mods/Mine")
    assert edition_of(mod, game) == BTS
    assert edition_of(mod, game / "Warlords") == "Warlords"
    assert edition_of(mod, other_version=installed) == "Warlords"


def test_an_install_may_lack_the_expansions(game, tmp_path):
    mod = mod_at(tmp_path / "Mine")
    shutil.rmtree(game / BTS)
    assert edition_of(mod, game) == edition_of(game) == "Warlords"
    shutil.rmtree(game / "Warlords")
    assert edition_of(mod, game) == edition_of(mod_at(game / "Mods/Old")) == "Civilization IV"
    assert open_workspace(Request(game)).data.read_only()
    with pytest.raises(ModkitError, match="for Warlords, which is not installed"):
        edition_of(mod_at(tmp_path / "My Games/Warlords/MODS/Mine"), game)


def test_warlords_has_no_modules(game):
    mod = mod_at(game / "Warlords/Mods/Mine")
    write(mod / "Mine.ini", "[CONFIG]\nModularLoading = 1\n")
    write(mod / "Assets/Modules/My_CIV4HurryInfo.xml", hurries("Warlords", "HURRY_NEW"))
    workspace = open_workspace(Request(mod))
    assert workspace.data.search("HURRY_NEW") is None
    assert any("Warlords has no modules" in found.message for found in workspace.findings())


def test_a_scenario_is_read_against_the_edition_that_it_lies_with(game, tmp_path):
    text = "Version=11\nBeginGame\nEndGame\n"
    for folder, edition in ((game / "Warlords/PublicMaps", "Warlords"), (tmp_path, BTS)):
        scenario = write(folder / "a.CivWarlordsWBSave", text)
        assert open_workspace(Request(scenario, game)).data.infos.edition.name == edition
    in_mod = write(mod_at(game / "Mods/Mine") / "PrivateMaps/a.Civ4WorldBuilderSave", text)
    assert open_workspace(Request(in_mod)).data.infos.edition.name == "Civilization IV"


def test_a_colonization_mod_is_edited_without_any_game(tmp_path):
    project = modkit.open(colony(tmp_path / "Mine"))
    project.set("FATHER_SCOUT", "iCost", "6")
    project.save()
    assert "<iCost>6<" in (tmp_path / "Mine/Assets/XML/GameInfo/CIV4FatherInfos.xml").read_text()
    assert project.check()["findings"] == []


def test_nothing_is_copied_into_a_colonization_mod(game, tmp_path):
    mod = colony(tmp_path / "Mine")
    before, project = snapshot(mod), modkit.open(mod, base=game)
    with pytest.raises(ModkitError, match="Colonization"):
        project.set("HURRY_GOLD", "iGold", "9")
    project.save()
    assert snapshot(mod) == before


def test_colonization_is_told_by_its_fields_or_its_folder(game, tmp_path):
    fields = "<iGoldPerCross>1</iGoldPerCross><iYieldCostEuropePercent/></HurryInfo>"
    write(tmp_path / "Mine" / HURRIES, hurries("").replace("</HurryInfo>", fields))
    assert edition_of(tmp_path / "Mine", game) == "Colonization"
    install = colony(tmp_path / "New World")
    write(install / "Assets/XML/CIV4GlobalDefinesSchema.xml", schema(""))
    assert edition_of(mod_at(install / "Mods/Mine"), game) == "Colonization"
    assert open_workspace(Request(install)).data.read_only()


def test_a_renamed_folder_keeps_its_ini_and_check_says_what_the_game_wants(demo, tmp_path):
    mod = mod_at(tmp_path / "Dawn-main")
    write(mod / "Dawn.ini", "[CONFIG]\nModularLoading = 1\n")
    write(mod / "Notes.ini", "[CONFIG]\nColour = 1\n")
    workspace = open_workspace(Request(mod, demo.civ4.base))
    assert workspace.data.assets.loads_modules
    [note] = [found for found in workspace.findings() if found.key == "ini-misnamed"]
    assert "Dawn-main.ini" in note.message


def test_the_earlier_editions_keep_several_tables_in_one_file(game, tmp_path):
    tables = (
        f"<{kind}s><{kind}><Type>{kind.upper()}</Type><Description>a</Description></{kind}></{kind}s>"
        for kind in ("ConceptInfo", "DomainInfo")
    )
    text = f"<Civ4BasicInfos>{''.join(tables)}</Civ4BasicInfos>"
    file = write(tmp_path / "Mine/Assets/XML/BasicInfos/CIV4BasicInfos.xml", text)
    data = open_workspace(Request(tmp_path / "Mine", game)).data
    assert data.edition.name == "Warlords"
    assert data.kind("DomainInfo").is_read
    assert data.find("DOMAININFO").root.place.file == file


@pytest.mark.parametrize("edition", ["Warlords", "Colonization"])
def test_no_formula_of_beyond_the_sword_gives_a_number(game, edition):
    mod = colony(game.parent / "Mine") if edition == "Colonization" else game / "Warlords/Mods/M"
    speeds = "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml"
    write(mod / speeds, (game / BTS / speeds).read_text().replace("iMonthInc", "iYearInc"))
    project = modkit.open(mod, base=game)
    with pytest.raises(ModkitError, match=f"do not apply to {edition}"):
        project.calendar()
    assert not [f for f in project.check()["findings"] if f["key"].startswith("calendar")]


@pytest.mark.parametrize(("edition", "keys"), [("", []), (BTS, ["wrong-kind"])])
def test_a_field_names_the_kind_that_its_own_edition_wants(game, edition, keys):
    mod = game / edition / "Mods/Mine"
    entry = "<Type>BUILDING_STELE</Type><FreeBuilding>BUILDING_STELE</FreeBuilding>"
    file = write(
        mod / "Assets/XML/Buildings/CIV4BuildingInfos.xml",
        f"<Civ4BuildingInfos><BuildingInfos><BuildingInfo>{entry}</BuildingInfo>"
        "</BuildingInfos></Civ4BuildingInfos>",
    )
    found = open_workspace(Request(mod)).findings()
    assert [f.key for f in found if f.place.file == file and f.field == "FreeBuilding"] == keys


def test_a_new_mod_for_an_earlier_edition_stays_one(game, tmp_path):
    mod = tmp_path / "Mine"
    modkit.new(mod, base=game / "Warlords")
    project = modkit.open(mod, base=game / "Warlords")
    project.set("HURRY_GOLD", "iGold", 9)
    project.save()
    assert edition_of(mod, game) == "Warlords"

"""A clone gets what it needs to be played: a place, families, greetings and a name's forms."""

import pytest

import modkit
from tests.corpus import OLD_WORLD_GAME, needs_corpus
from tests.helpers import opened, write
from tests.xml_files import entries, infos


def cell(project, tech, *fields):
    return tuple(int(project.get(tech, field)["value"] or 0) for field in fields)


def test_a_technology_gets_the_nearest_free_cell(demo):
    project, cells = opened(demo.civ4), []
    for name in "ABC":
        project.add("TechInfo", f"TECH_{name}", clone="TECH_HERDING")
        cells.append(cell(project, f"TECH_{name}", "iGridX", "iGridY"))
    # The first column has boxes in rows 1, 5 and 9, each two rows high, and no row is lower.
    assert cells[:2] == [(1, 7), (1, 3)]
    assert cells[2][0] == 2
    assert cell(project, "TECH_HERDING", "iGridX", "iGridY") == (1, 5)


def test_an_old_world_technology_moves_unless_it_is_hidden(demo):
    techs = ("<zType>A</zType>", "<zType>B</zType><iColumn>1</iColumn><iRow>1</iRow>")
    write(
        demo.old_world.base / "Infos/tech.xml", entries(*techs, "<zType>C</zType><bHide>1</bHide>")
    )
    project = opened(demo.old_world)
    for model in "AC":
        project.add("tech", f"{model}2", clone=model)
    assert [cell(project, name, "iColumn", "iRow") for name in ("A2", "C2")] == [(0, 1), (0, 0)]


def test_the_first_entry_of_a_table_that_shares_its_file_goes_into_its_own_list(demo):
    path = demo.civ4.path / "Assets/XML/BasicInfos/CIV4UnitCombatInfos.xml"
    write(path, "<Civ4BasicInfos><DomainInfos/><UnitCombatInfos/></Civ4BasicInfos>")
    project = opened(demo.civ4)
    project.add("UnitCombatInfo", "")
    project.save()
    assert "<DomainInfos/><UnitCombatInfos>" in path.read_text()


@pytest.fixture
def speakers(demo):
    def response(*leaders):
        rows = (
            f"<Leader><LeaderType>{n}</LeaderType><bLeaderType>1</bLeaderType></Leader>"
            for n in leaders
        )
        return f"<Response><Leaders>{''.join(rows)}</Leaders><Line>{len(leaders)}</Line></Response>"

    xml = demo.civ4.base / "Assets/XML"
    leaders = infos("LeaderHeadInfo", "<Type>LEADER_A</Type>", "<Type>LEADER_B</Type>")
    write(xml / "Civilizations/CIV4LeaderHeadInfos.xml", leaders)
    responses = response("LEADER_A") + response("LEADER_A", "LEADER_B")
    greeting = f"<Type>GREETING</Type><Responses>{responses}</Responses>"
    write(xml / "GameInfo/CIV4DiplomacyInfos.xml", infos("DiplomacyInfo", greeting))
    return opened(demo.civ4)


def speakers_by_response(project):
    responses = project.get("GREETING", "Responses")["value"]
    return [[row["LeaderType"] for row in response["Leaders"]] for response in responses]


def test_a_leader_gets_his_models_lines(speakers):
    speakers.add("LeaderHeadInfo", "LEADER_C", clone="LEADER_A")
    assert speakers_by_response(speakers) == [
        ["LEADER_A", "LEADER_C"],
        ["LEADER_A", "LEADER_B", "LEADER_C"],
    ]


def test_a_removed_leaders_own_line_does_not_become_everybodys(speakers):
    speakers.remove("LEADER_A")
    assert speakers_by_response(speakers) == [["LEADER_B"]]


def test_a_new_class_is_barred_to_whoever_its_model_is_barred_to(demo):
    def civilization(name, unit):
        row = f"<UnitClassType>UNITCLASS_ARCHER</UnitClassType><UnitType>{unit}</UnitType>"
        return f"<Type>{name}</Type><Units><Unit>{row}</Unit></Units>"

    both = civilization("WILD", "NONE"), civilization("TAME", "UNIT_AXEMAN")
    path = demo.civ4.base / "Assets/XML/Civilizations/CIV4CivilizationInfos.xml"
    write(path, infos("CivilizationInfo", *both))
    project = opened(demo.civ4)
    project.add("UnitInfo", "UNIT_X", clone="UNIT_ARCHER", companions=["class"])
    wild, tame = (project.get(name, "Units")["value"] for name in ("WILD", "TAME"))
    assert (wild[1:], tame[1:]) == ([{"UnitClassType": "UNITCLASS_X", "UnitType": "NONE"}], [])


def test_a_nation_gets_families_and_rulers(demo):
    infos = demo.old_world.base / "Infos"
    rulers = "<Founder>CHARACTER_ILIA</Founder><FirstRuler>CHARACTER_SON</FirstRuler>"
    write(infos / "nation.xml", entries(f"<zType>NATION_ROME</zType>{rulers}"))
    son = "<PlayerNation>NATION_ROME</PlayerNation><Mother>CHARACTER_ILIA</Mother>"
    write(
        infos / "character.xml",
        entries("<zType>CHARACTER_ILIA</zType>", f"<zType>CHARACTER_SON</zType>{son}"),
    )
    member = "<abNation><Pair><zIndex>NATION_ROME</zIndex><bValue>1</bValue></Pair></abNation>"
    write(
        infos / "family.xml", entries(f"<zType>FAMILY_A</zType>{member}", "<zType>FAMILY_B</zType>")
    )
    project = opened(demo.old_world)
    project.add("nation", "NATION_VEII", clone="NATION_ROME")
    assert project.get("FAMILY_A", "abNation")["value"] == {"NATION_ROME": "1", "NATION_VEII": "1"}
    assert not project.get("FAMILY_B", "abNation")["value"]
    ruler = project.get(project.get("NATION_VEII", "FirstRuler")["value"])["value"]
    assert ruler == {
        "zType": "CHARACTER_SON_VEII",
        "PlayerNation": "NATION_VEII",
        "Mother": "CHARACTER_ILIA_VEII",
    }


@pytest.mark.parametrize(
    ("model", "typed", "forms"),
    [
        ("Axeman~an Axeman~Axemen", "Halberdier", "Halberdier~a Halberdier~Halberdiers"),
        ("Scout~a Scout~Scouts", "Oarsman", "Oarsman~an Oarsman~Oarsmen"),
        ("Barracks~a Barracks~Barracks", "University", "University~a University~Universities"),
        ("Hastatus~a Hastatus~Hastati", "Man-at-Arms", "Man-at-Arms~a Man-at-Arms~Men-at-Arms"),
        ("Scout~a Scout~Scouts", "Shaman II", "Shaman II~a Shaman II~Shamans II"),
        ("Scout~a Scout~Scouts", "Ox~an Ox~Oxen", "Ox~an Ox~Oxen"),
        ("{A,1} Monk~{A,2} Monk~{A,1} Monks", "Witch", "Witch~a Witch~Witches"),
        ("Spy~a Spy", "Envoy", "Envoy~an Envoy"),
        ("Statesmen~Statesman", "Bankers", "Bankers~Banker"),
        ("Fabius~Fabii~Fabian", "Cornelius", "Cornelius~Cornelii~Cornelian"),
        ("Greece~Greek~a Greek~Greeks", "Lydia", "Lydia~Lydian~a Lydian~Lydians"),
        (
            "Egypt~Egyptian~an Egyptian~Egyptians",
            "Elam~Elamite",
            "Elam~Elamite~an Elamite~Elamites",
        ),
        ("Rome~Roman~a Roman~Romans", "China~Chinese", "China~Chinese~a Chinese~Chinese"),
        ("Gauls~Gallic~a Gallic~Gauls~Gaul", "Huns", "Huns~Hun~a Hun~Huns~Hun"),
    ],
)
def test_a_name_is_bent_by_its_own_ending(demo, model, typed, forms):
    text = f"<zType>TEXT_UNIT_HOPLITE</zType><en-US>{model}</en-US>"
    write(demo.old_world.path / "Infos/text-change.xml", entries(text))
    project = opened(demo.old_world)
    warnings = project.add("unit", "UNIT_X", clone="UNIT_HOPLITE", name=typed)
    assert project.get("TEXT_UNIT_X", "en-US")["value"] == forms
    assert bool(warnings) == (typed in ("Lydia", "Huns"))


@needs_corpus
@pytest.mark.parametrize(
    "model", ["ASSYRIA", "BABYLONIA", "CARTHAGE", "EGYPT", "GREECE", "PERSIA", "ROME"]
)
def test_each_of_the_games_nations_can_be_a_model(tmp_path, model):
    modkit.new(tmp_path / "Mine", base=OLD_WORLD_GAME)
    project = modkit.open(tmp_path / "Mine", base=OLD_WORLD_GAME)
    project.add("nation", "NATION_LYDIA", clone=f"NATION_{model}", name="Lydia")
    assert project.get("TEXT_NATION_LYDIA", "en-US")["value"] == "Lydia~Lydian~a Lydian~Lydians"
    members = [project.get(name, "abNation")["value"] for name in project.entries("family")]
    assert sum("NATION_LYDIA" in (nations or ()) for nations in members) == 4
    ruler = project.get("NATION_LYDIA", "FirstRuler")["value"]
    assert project.get(ruler, "PlayerNation")["value"] == "NATION_LYDIA"

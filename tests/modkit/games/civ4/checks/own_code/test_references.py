"""Fields of a mod's own that name entries."""

import pytest

from modkit.games.catalogue import open_workspace
from modkit.games.civ4.data.dll_source import DllSource
from tests.helpers import opened
from tests.modkit.games.civ4.checks.own_code.small_dll import load

READ = 'pXML->GetChildXmlValByName(szText, "Rival");'
STORED = f"{READ} m_iRival = pXML->FindInInfoClass(szText);"
GETTER = "int m_iRival; int getRival() const { return m_iRival; }"
CAST = f"{READ} m_iRival = (UnitTypes)pXML->FindInInfoClass(szText);"
PLAIN = "<Rival>UNIT_ARCHR</Rival>"
LISTED = "<Rivals><Rival>UNIT_ARCHR</Rival></Rivals>"
KEYED = "<Rivals><Row><Rival>UNIT_ARCHR</Rival><Said>UNIT_X</Said></Row></Rivals>"


def use(statement):
    return f"void CvPlayer::doTurn(CvPromotionInfo& kInfo) {{ {statement} }}"


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        (PLAIN, {"read": CAST}),
        (PLAIN, {"read": STORED, "members": "UnitTypes m_iRival;"}),
        (PLAIN, {"read": STORED, "members": GETTER.replace("int get", "UnitTypes get")}),
        (
            PLAIN,
            {"read": STORED, "members": GETTER, "other": use("f((UnitTypes)kInfo.getRival());")},
        ),
        (
            PLAIN,
            {"read": STORED, "members": GETTER, "other": use("b = kInfo.getRival() != NO_UNIT;")},
        ),
        (
            PLAIN,
            {
                "read": f"{READ} m_aszLater.push_back(szText);",
                "members": "UnitTypes m_e; bool readPass3() "
                "{ m_e = GC.getInfoTypeForString(m_aszLater[0]); }",
            },
        ),
        (KEYED, {"read": 'pXML->SetVariableListTagPair(&m_p, "Rivals", GC.getNumUnitInfos());'}),
        (
            LISTED,
            {
                "read": 'pXML->SetNames(m_aiRivals, "Rivals");',
                "members": "bool isRival(int i) const { return has(m_aiRivals, i); }",
                "other": use("for (i = 0; i < GC.getNumUnitInfos(); i++) kInfo.isRival(i);"),
            },
        ),
        (
            LISTED,
            {
                "read": 'if (pXML->TryMoveToXmlFirstChild(L"Rivals")) { pXML->GetChildXmlVal(sz);'
                "m_aeRivals.push_back(GC.getInfoTypeForString(sz)); }",
                "members": "std::vector<UnitTypes> m_aeRivals;",
            },
        ),
    ],
)
def test_the_signs_of_which_table_is_meant(dll, fields, code):
    dll.code(**code)
    dll.promotions(fields)
    [finding] = dll.found("dangling-reference")
    assert (finding["severity"], finding["fix"]) == ("error", "Did you mean UNIT_ARCHER?")
    assert "There is no UnitInfo called UNIT_ARCHR" in finding["message"]


@pytest.mark.parametrize(
    "other",
    [
        "",
        use("f((UnitTypes)kInfo.getRival(), (TechTypes)kInfo.getRival());"),
        "void f(CvTechInfo& kTech) { g((UnitTypes)kTech.getRival()); }",
    ],
)
def test_no_table_without_a_clear_sign(dll, other):
    dll.code(STORED, GETTER, other=other)
    dll.promotions(PLAIN)
    assert dll.found("dangling-reference") == []


def test_the_source_outweighs_the_guess_from_a_tags_name(dll):
    dll.code(CAST.replace("Rival", "PrereqBuilding").replace("UnitTypes", "BuildingClassTypes"))
    names = ("BUILDINGCLASS_GRANARY", "BUILDING_GRANARY")
    dll.promotions(*(f"<PrereqBuilding>{name}</PrereqBuilding>" for name in names))
    assert [(f["entry"], f["severity"]) for f in dll.found("wrong-kind")] == [
        ("PROMOTION_1", "warning")
    ]


def test_a_field_full_of_another_tables_names_was_misjudged(dll):
    dll.code(CAST)
    names = ("HERDING", "RITUAL", "SCRIPT", "MARKETS")
    dll.promotions(*(f"<Rival>TECH_{name}</Rival>" for name in names))
    assert dll.found("wrong-kind") == []


def test_a_type_within_an_entry_may_be_one_that_the_code_makes(dll):
    dll.code(CAST)
    dll.promotions(PLAIN)
    dll.table("Unit", "Units", "<Type>UNIT_A</Type><Variant><Type>UNIT_ARCHR</Type></Variant>")
    assert [f for f in dll.found("dangling-reference") if f["field"] == "Rival"] == []


def test_a_table_of_the_mods_own_is_read_and_can_be_named(dll):
    dll.code(CAST.replace("UnitTypes", "MoodTypes"), loads=load("Mood", "Units"))
    dll.table("Mood", "Units", "<Type>MOOD_CALM</Type>")
    dll.promotions("<Rival>MOOD_CALN</Rival>")
    assert [f["fix"] for f in dll.found("dangling-reference")] == ["Did you mean MOOD_CALM?"]
    assert dll.found("file-not-read") == []


def test_editing_knows_the_table(dll):
    dll.code(CAST)
    dll.promotions("<Rival>UNIT_ARCHER</Rival>")
    dll.table("Tech", "Technologies", "<Type>UNIT_ARCHER</Type>")
    project = opened(dll.request)
    assert project.references("TechInfo:UNIT_ARCHER")["references"] == []
    project.rename("UnitInfo:UNIT_ARCHER", "UNIT_BOWMAN")
    assert project.get("PROMOTION_0", "Rival")["value"] == "UNIT_BOWMAN"
    [warning] = project.set("PROMOTION_0", "Rival", "UNIT_BOWMEN")
    assert warning.startswith("There is no UnitInfo called UNIT_BOWMEN.")


def test_the_source_is_read_only_for_a_tag_that_the_game_lacks(dll, monkeypatch):
    dll.code(CAST)
    dll.promotions("<Description>TXT_KEY_A</Description><iLuck>1</iLuck><Rival/>")
    opened_sources, start = [], DllSource.__init__
    monkeypatch.setattr(DllSource, "__init__", lambda *a: opened_sources.append(start(*a)))
    data = open_workspace(dll.request).data
    spec = data.spec(data.table("PromotionInfo").get("PROMOTION_0"))
    specs = {child.name: [child] for child in spec.children}
    assert data.reference_target("PromotionInfo", specs["Description"]) == "TEXT"
    assert data.reference_target("PromotionInfo", specs["iLuck"]) is None
    assert not opened_sources
    assert data.reference_target("PromotionInfo", specs["Rival"]) == "UnitInfo"

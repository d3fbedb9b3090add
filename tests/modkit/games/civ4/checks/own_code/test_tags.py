"""Tags that a mod's C++ never reads."""

import pytest

from tests.modkit.games.civ4.checks.own_code.small_dll import load

ENTER = 'if (gDLL->getXMLIFace()->SetToChildByTagName(pXML->GetXML(), "Auras"))'
AURAS = "<Auras><Aura><iRange>1</iRange><iMorale>2</iMorale></Aura></Auras>"


def unread(dll):
    return [finding["field"].rpartition("/")[2] for finding in dll.found("tag-not-read")]


def test_one_finding_at_the_first_value_that_is_not_blank(dll):
    dll.code('pXML->GetChildXmlValByName(&m_iMorale, "iMorale");')
    dll.promotions(*(f"<iMoral>{n}</iMoral><Rival>NONE</Rival>" for n in (0, 5, 6)))
    [finding] = dll.found("tag-not-read")
    assert (finding["at"], finding["severity"]) == (("CIV4PromotionInfos.xml", 3), "warning")
    assert finding["fix"] == "Did you mean iMorale?"


@pytest.mark.parametrize(
    "code",
    [
        {"read": '// pXML->GetChildXmlValByName(&m_i, "iMorale");\n'},
        {"read": '\n#if 0\npXML->GetChildXmlValByName(&m_i, "iMorale");\n#endif\n'},
        {"other": 'bool CvUnitInfo::read(CvXMLLoadUtility* p) { p->GetByName(&m, "iMorale"); }'},
    ],
)
def test_dead_code_and_other_tables_do_not_count(dll, code):
    dll.code(**code)
    dll.promotions("<iMorale>1</iMorale><iInTheCache>1</iInTheCache>")
    assert unread(dll) == ["iMorale", "iInTheCache"]


@pytest.mark.parametrize(
    "code",
    [
        {"read": 'pXML->GetOptionalChildXmlValByName(&m_i, L"iMorale");'},
        {
            "passes": "pInfo->readPass4(this);",
            "members": 'void readPass4(CvXMLLoadUtility* p) { p->Get(&m_i, "iMorale"); }',
        },
        {
            "read": "readMorale(pXML, m_i);",
            "header": 'void readMorale(CvXMLLoadUtility* p, int& i) { p->Get(&i, "iMorale"); }',
        },
        {
            "read": "m_mood.read(pXML);",
            "members": "CvMood m_mood;",
            "header": 'class CvMood { void read(CvXMLLoadUtility* p, char* tag = "iMorale"); };',
            "other": "void CvMood::read(CvXMLLoadUtility* p, char* tag) { p->Get(&m_i, tag); }",
        },
        {
            "read": 'addElements(r); sz.insert(0, "i"); pXML->GetChildXmlValByName(&i, sz);',
            "members": 'void addElements(List& r) { r.push_back(new IntElement(A, "Morale")); }',
        },
        {"read": 'pXML->GetChildXmlValByName(&m_i, CvString::format("iMor%s", szEnd));'},
    ],
)
def test_the_ways_of_reading_a_tag(dll, code):
    dll.code(**code)
    dll.promotions("<iMorale>1</iMorale><iLuck>1</iLuck>")
    assert unread(dll) == ["iLuck"]


@pytest.mark.parametrize("read", ["m_pUnknown->load(pXML);", "pXML->GetChildXmlVal(szText);"])
def test_silence_where_the_way_of_reading_is_not_understood(dll, read):
    dll.code(read)
    dll.promotions("<iLuck>1</iLuck>")
    assert unread(dll) == []


@pytest.mark.parametrize(
    ("rows", "wanted"),
    [
        ('pXML->GetChildXmlValByName(&m_i, "iRange");', ["iMorale"]),
        ("pXML->GetChildXmlVal(&m_i); pXML->GetNextXmlVal(&m_j);", []),
        ("pXML->SetYields(&m_pi);", []),
    ],
)
def test_a_tag_in_a_list_counts_only_if_the_list_is_read_by_name(dll, rows, wanted):
    dll.code(f"{ENTER} {{ {rows} }}")
    dll.promotions(AURAS)
    assert unread(dll) == wanted


def test_a_tag_of_the_games_is_a_note_unless_the_source_is_partial(dll):
    dll.promotions("<iFirstStrikesChange>1</iFirstStrikesChange>")
    assert [finding["severity"] for finding in dll.found("tag-not-read")] == ["note"]
    (dll.request.path / "Source/CvGameCoreDLL.h").unlink()
    assert unread(dll) == []


def test_what_the_stock_game_ignores_too_is_left_alone(dll):
    dll.code(loads=load("Bonus", "Terrain"), header="class CvBonusInfo : public CvInfoBase {};")
    dll.table("Bonus", "Terrain", "<Type>BONUS_A</Type><bUseLSystem>1</bUseLSystem><bNew>1</bNew>")
    assert unread(dll) == ["bNew"]

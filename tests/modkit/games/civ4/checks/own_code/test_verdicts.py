"""What a mod's C++ settles of the findings that rest on the stock DLL."""

import shutil

import pytest

from tests.helpers import opened, write
from tests.modkit.games.civ4.checks.own_code.small_dll import BY_POSITION, BY_TYPE, load

EXCUSE = "its own DLL"
ZERO = (
    "<Civ4Defines><Define><DefineName>MAX_HIT_POINTS</DefineName>"
    "<iDefineIntVal>0</iDefineIntVal></Define></Civ4Defines>"
)
RECURSION = """
int CvPlayer::findPathLength(TechTypes e) { return findPathLength(eOr); }
bool isPromotionValid(PromotionTypes e) { return isPromotionValid(ePrereq); }
"""


def verdicts(dll, key):
    """The severity of each finding, marked if it is excused."""
    return [f["severity"] + "?" * (EXCUSE in f["message"]) for f in dll.found(key)]


def tech(name, *needs):
    rows = "".join(f"<PrereqTech>{each}</PrereqTech>" for each in needs)
    return f"<Type>{name}</Type><iCost>10</iCost><OrPreReqs>{rows}</OrPreReqs>"


def with_the_stock_formulas(dll):
    """What a source of only the changed files lacks is the game's."""
    for name in ("CvGameCoreDLL.h", "CvInfos.cpp"):
        (dll.request.path / "Source" / name).unlink()


def without_source(dll):
    shutil.rmtree(dll.request.path / "Source")


def test_a_name_that_the_source_looks_up_is_an_error_again(dll):
    dll.table("Tech", "Technologies", tech("TECH_A", "TECH_GONE"))
    assert verdicts(dll, "dangling-reference") == ["error"]
    without_source(dll)
    dll.write("Assets/CvGameCoreDLL.dll", "MZ")
    assert verdicts(dll, "dangling-reference") == ["warning?"]


def test_a_name_in_a_tag_that_is_not_read_does_no_harm(dll):
    dll.promotions("<TechPrereq>TECH_GONE</TechPrereq>")
    assert verdicts(dll, "dangling-reference") == []
    dll.code('pXML->GetChildXmlValByName(m_szTech, "TechPrereq");')
    assert verdicts(dll, "dangling-reference") == ["note?"]


@pytest.mark.parametrize(
    ("passes", "wanted"), [("", ["warning"]), ("pClassInfo->copyNonDefaults(aInfos[iIndex]);", [])]
)
def test_a_repeated_type(dll, passes, wanted):
    dll.code(passes=passes)
    dll.table("Tech", "Technologies", tech("TECH_A"), tech("TECH_A"))
    assert verdicts(dll, "duplicate-type") == wanted


@pytest.mark.parametrize(
    ("passes", "wanted", "queue"),
    [
        (BY_POSITION, ["warning"], ["TECH_NEW"]),
        (BY_TYPE, [], ["TECH_HERDING", "TECH_NEW"]),
        ("next()->readPass2(this); p->readPass2(this);", ["note?"], ["TECH_HERDING", "TECH_NEW"]),
    ],
)
def test_the_second_pass(dll, passes, wanted, queue):
    dll.code(passes=passes)
    with_the_stock_formulas(dll)
    dll.write("Long Revolutions.ini", "[CONFIG]\nModularLoading = 1\n")
    module = "Assets/Modules/My_CIV4TechInfos.xml"
    dll.table("Tech", "", tech("TECH_NEW", "TECH_HERDING"), path=module)
    assert verdicts(dll, "module-second-pass") == wanted
    preview = opened(dll.request).preview("research_queue", {"tech": "TECH_NEW"})
    assert preview["result"]["techs"] == queue
    assert any("taken to mend" in note for note in preview["notes"]) == ("note?" in wanted)


@pytest.mark.parametrize(
    ("enum", "use", "wanted"),
    [
        ("MOOD_A, MOOD_B", "NUM_DOMAIN_TYPES", []),
        ("MOOD_B, MOOD_A", "", ["warning"]),
        ("MOOD_A, MOOD_B, MOOD_C", "", ["warning"]),
        ("MOOD_A", "NUM_DOMAIN_TYPES", ["warning"]),
        ("MOOD_A", "", []),
    ],
)
def test_a_table_is_compared_with_the_mods_own_enum(dll, enum, use, wanted):
    header = f"enum DomainTypes {{ NO_DOMAIN = -1, {enum}, NUM_DOMAIN_TYPES }};"
    dll.code(header=header, loads=load("Domain", "BasicInfos"), other=f"int a[{use}];")
    dll.table("Domain", "BasicInfos", "<Type>MOOD_A</Type>", "<Type>MOOD_B</Type>")
    assert verdicts(dll, "enumeration-changed") == wanted


@pytest.mark.parametrize(("other", "wanted"), [("", ["note"]), (r'char* p = "xml\\Luck.xml";', [])])
def test_a_file_that_the_source_names_may_be_read(dll, other, wanted):
    dll.code(other=other)
    dll.write("Assets/XML/Luck.xml", "<Lucks><Luck/></Lucks>")
    assert verdicts(dll, "file-not-read") == wanted


@pytest.mark.parametrize(
    ("body", "wanted"),
    [
        ("if (j == GAMETEXT.getCurrentLanguage()) {}", ["note"]),
        ("pXML->TryMoveToXmlFirstChild(m_szLanguage);", []),
        ("", ["note?"]),
    ],
)
def test_how_a_language_is_picked(dll, body, wanted):
    dll.code(other=f"bool CvGameText::read(CvXMLLoadUtility* pXML) {{ {body} }}")
    text = "<TEXT><Tag>TXT_KEY_A</Tag><English>A</English></TEXT>"
    dll.write("Assets/XML/Text/Mine.xml", f"<Civ4GameText>{text}</Civ4GameText>")
    assert verdicts(dll, "missing-languages") == wanted


@pytest.mark.parametrize(("sign", "wanted"), [("/", ["error"]), ("*", ["warning?"])])
def test_a_define_that_the_source_divides_by(dll, sign, wanted):
    dll.code(other=f"int f(int a) {{ return a {sign} GC.getMAX_HIT_POINTS(); }}")
    dll.write("Assets/XML/GlobalDefines.xml", ZERO)
    assert verdicts(dll, "division-by-zero") == wanted


def test_no_error_rests_on_a_stock_formula_if_the_mod_needs_a_dll(dll, demo):
    without_source(dll)
    dll.write("Assets/XML/GlobalDefinesAlt.xml", ZERO)
    assert verdicts(dll, "division-by-zero") == ["error"]
    schema = "Assets/XML/Units/UnitsSchema.xml"
    stock = (demo.civ4.base / schema).read_text()
    write(demo.civ4.path / schema, stock.replace("</Schema>", '<ElementType name="iA"/></Schema>'))
    assert verdicts(dll, "division-by-zero") == ["warning?"]


def test_a_cycle_that_the_second_pass_makes_goes_when_the_source_is_mended(dll):
    dll.code(other=RECURSION)
    dll.write("Long Revolutions.ini", "[CONFIG]\nModularLoading = 1\n")
    module = "Assets/Modules/My_CIV4TechInfos.xml"
    dll.table("Tech", "", tech("TECH_NEW", "TECH_CODE_OF_LAWS"), path=module)
    assert verdicts(dll, "prerequisite-cycle") == ["error"]
    dll.code(other=RECURSION, passes=BY_TYPE)
    assert verdicts(dll, "prerequisite-cycle") == []


@pytest.mark.parametrize(
    ("other", "wanted"),
    [
        ("", ["note"]),
        ("bool CvPlayer::canEverResearch(TechTypes e) const { return true; }", []),
        ('void CvPlayer::init() { give(GC.getInfoTypeForString("TECH_A")); }', []),
    ],
)
def test_what_is_switched_off_is_told_only_under_the_stock_rules(dll, other, wanted):
    dll.code(other=other)
    with_the_stock_formulas(dll)
    dll.table("Tech", "Technologies", "<Type>TECH_A</Type><iCost>1</iCost><bDisable>1</bDisable>")
    assert verdicts(dll, "switched-off") == wanted

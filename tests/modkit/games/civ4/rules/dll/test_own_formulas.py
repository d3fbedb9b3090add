"""The demo's C++ mod needs (20 + 2 × size) food, and 5% more for each citizen past the fourth."""

import shutil

import pytest

import modkit
from modkit import ModkitError
from modkit.games.catalogue import open_workspace
from modkit.games.civ4.rules.dll import stock
from modkit.model.address import Address
from modkit.rules.field_readers import rule_reading
from tests.helpers import opened, replace_in, write

TEN, CROWDING = {"population": 10}, "WORLDSIZE_STANDARD/iCrowdingPercent"
PLAYER = """class CvPlayer {
public:
    void init(PlayerTypes eID) { reset(); }
    void reset() { m_iAppetite = 3; m_iLuck = 0; m_iMood = 2; }
    void doTurn() { m_iMood++; }
    int getGrowthThreshold(int iSize) const;
    int calculateInflationRate() const { return m_iMood * 10; }
protected:
    int m_iAppetite;
    int m_iLuck;
    int m_iMood;
};"""
CALENDAR = """
int getTurnMonthForGame(int iTurn, int iStartYear, CalendarTypes eCalendar, GameSpeedTypes eSpeed)
{ return iStartYear * 12 + iTurn * MONTHS; }
int getTurnYearForGame(int iTurn, int iStartYear, CalendarTypes eCalendar, GameSpeedTypes eSpeed)
{ return getTurnMonthForGame(iTurn, iStartYear, eCalendar, eSpeed) / 12; }
"""
DATE_TEXT = """void CvGameTextMgr::setDateStr(CvWString& szString, int iTurn, bool bSave,
    CalendarTypes eCalendar, int iStartYear, GameSpeedTypes eSpeed)
{
    int iYear = getTurnYearForGame(iTurn, iStartYear, eCalendar, eSpeed);
    szString = gDLL->getText(iYear < 0 ? "TXT_KEY_TIME_BC" : "TXT_KEY_TIME_AD", abs(iYear));
}"""


def source(demo):
    return demo.cpp.path / "Source"


def with_player(demo, formula):
    write(source(demo) / "CvPlayer.h", PLAYER)
    text = f"int CvPlayer::getGrowthThreshold(int iSize) const\n{{\n{formula}\n}}"
    write(source(demo) / "CvPlayer.cpp", text)
    return opened(demo.cpp)


def with_calendar(demo, months):
    write(source(demo) / "CvGameCoreUtils.cpp", CALENDAR.replace("MONTHS", str(months)))
    write(source(demo) / "CvGameTextMgr.cpp", DATE_TEXT)
    return opened(demo.cpp)


def without_source(demo):
    moved = shutil.move(source(demo), demo.folder.parent / "elsewhere")
    write(demo.cpp.path / "Assets/CvGameCoreDLL.dll", b"MZ")
    return moved


def test_a_changed_formula_is_the_mods_own_with_links_to_its_lines_and_fields(demo):
    preview = opened(demo.cpp).preview("growth_threshold", TEN)
    assert (preview["result"], preview["baseline"]["result"]) == (52, 40)
    assert (preview["formula"], preview["notes"]) == ("mod", [])
    step = next(step for step in preview["steps"] if "40 * 6 * 5 / 100" in step["text"])
    assert (step["value"], step["code"]["line"]) == (52, 10)
    assert "iCrowdingPercent" in str(step)


def test_an_unchanged_formula_is_ours_and_has_no_caveat(demo):
    write(demo.cpp.path / "Assets/CvGameCoreDLL.dll", b"MZ")
    preview = opened(demo.cpp).preview("anarchy")
    assert (preview["formula"], preview["notes"], preview["assumed"]) == ("stock", [], [])


def test_a_function_counts_as_changed_by_its_code_and_not_by_its_looks(demo):
    def hashed():
        code = open_workspace(demo.cpp).data.assets.code
        return stock.hashes_of(stock.runtime_of(code.source), [("CvCity::growthThreshold", None)])

    first, file = hashed(), source(demo) / "CvCity.cpp"
    replace_in(file, "getOwnerINLINE()", "getOwner( /* mine */ )")
    replace_in(file, "\treturn", "\tFAssert(iFood > 0);\r\n\treturn")
    assert hashed() == first
    replace_in(file, "- 4", "- 5")
    assert hashed() != first


def test_trying_grids_solving_and_effects_follow_the_mods_formula(demo):
    mod = opened(demo.cpp)
    assert mod.preview("growth_threshold", TEN, trying={CROWDING: 10})["result"] == 64
    assert mod.preview("growth_threshold", TEN)["result"] == 52
    assert "52" in str(mod.preview("growth_threshold", TEN, grid=["speed"])["grid"])
    mod.solve_for(CROWDING, "growth_threshold", TEN, target=64, apply=True)
    assert mod.get(*CROWDING.split("/"))["value"] == "10"
    assert "size 5 needs 33 food" in str(mod.effects())


def test_selecting_a_new_tag_finds_the_rule_that_reads_it(demo):
    workspace, field = open_workspace(demo.cpp), Address("WorldInfo", *CROWDING.split("/"))
    rule, _ = rule_reading(field, "", workspace.rules, {}, workspace.data)
    assert rule.name == "growth_threshold"


def test_a_new_tag_of_any_entry_finds_the_rule_with_that_entry_assumed(demo):
    workspace = open_workspace(demo.cpp)
    field = Address("WorldInfo", "WORLDSIZE_HUGE", "iCrowdingPercent")
    rule, given = rule_reading(field, "", workspace.rules, {}, workspace.data)
    assert (rule.name, given) == ("growth_threshold", {"assume.world": "WORLDSIZE_HUGE"})


def test_state_comes_from_the_sources_own_reset_and_can_be_changed(demo):
    mod = with_player(demo, "return iSize * m_iAppetite + m_iLuck;")
    preview = mod.preview("growth_threshold", {"population": 4})
    assert preview["result"] == 12
    assert {"name": "player.m_iAppetite", "value": 3} in preview["assumed"]
    for name in ("player.m_iAppetite", "appetite"):
        assert (
            mod.preview("growth_threshold", {"population": 4, f"assume.{name}": 5})["result"] == 20
        )
    with pytest.raises(ModkitError, match=r"nothing called apetite.*m_iAppetite"):
        mod.preview("growth_threshold", {"assume.apetite": 5})


def test_there_is_no_number_where_a_guess_would_decide_it(demo):
    mod = with_player(demo, "return iSize * m_iLuck;")
    preview = mod.preview("growth_threshold", {"population": 4})
    assert preview["result"] is None
    assert "assume.player.m_iLuck" in preview["no_result"]
    assert mod.preview("growth_threshold", {"population": 4, "assume.luck": 2})["result"] == 8


def test_what_changes_each_turn_is_not_taken_from_the_start_of_the_game(demo):
    mod = with_player(demo, "return 1;")
    assert "assume.player.m_iMood" in mod.preview("inflation", {"turn": 200})["no_result"]
    assert mod.preview("inflation", {"turn": 200, "assume.mood": 7})["result"] == 70


def test_a_formula_that_depends_on_the_players_slot_asks_for_it(demo):
    mod = with_player(demo, 'return GC.getDefineINT("CITY_GROWTH_MULTIPLIER") + (getID() == 3);')
    assert "assume.player" in mod.preview("growth_threshold", {"population": 4})["no_result"]
    assert mod.preview("growth_threshold", {"population": 4, "assume.player": 3})["result"] == 3


def test_code_that_cannot_be_followed_names_its_file_and_line(demo):
    preview = with_player(demo, "__asm { nop }\nreturn 1;").preview("growth_threshold")
    assert preview["result"] is None
    assert "CvPlayer.cpp:3" in preview["no_result"]


def test_changed_files_are_laid_over_the_games_own_source(demo):
    stock_source = demo.cpp.base / "Beyond the Sword/CvGameCoreDLL"
    write(stock_source / "CvGameCoreDLL.h", "int twice(int n);")
    write(stock_source / "CvGameCoreUtils.cpp", "int twice(int n) { return 2 * n; }")
    write(stock_source / "CVCITY.CPP", "int CvCity::growthThreshold() const { return 1; }")
    write(
        source(demo) / "CvPlayer.cpp", "int CvPlayer::getGrowthThreshold(int n) const {return 40;}"
    )
    replace_in(source(demo) / "CvCity.cpp", "std::max(1, iFood)", "twice(iFood)")
    assert opened(demo.cpp).preview("growth_threshold", TEN)["result"] == 104


def test_the_calendar_its_checks_and_its_designer_follow_the_mods_dates(demo):
    mod = with_calendar(demo, 120)
    assert mod.preview("date", {"turn": 100})["result"] == "3000 BC"
    assert mod.calendar(turn=450)["turns"][0]["date_label"] == "500 AD"
    with pytest.raises(ModkitError, match="counts time in its own way"):
        mod.design("calendar", {"turns": 300})
    found = {each["key"]: each for each in with_calendar(demo, -12).check()["findings"]}
    assert found["calendar-nonpositive-months"]["severity"] == "warning"


def test_without_source_the_headline_says_whose_formula_it_is(demo):
    moved = without_source(demo)
    preview = opened(demo.cpp).preview("growth_threshold", TEN)
    assert (preview["result"], preview["formula"]) == (40, "unknown")
    assert "stock formula" in preview["headline"]
    assert opened(demo.cpp, source=moved).preview("growth_threshold", TEN)["result"] == 52


def test_without_source_there_is_no_number_where_the_xml_shows_another_formula(demo):
    without_source(demo)
    speeds, defines = "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml", "Assets/XML/GlobalDefines.xml"
    for name, old, new in (
        (speeds, "<iMonthIncrement>", "<iDayIncrement>5</iDayIncrement><iMonthIncrement>"),
        (defines, "CITY_GROWTH_MULTIPLIER", "SOMETHING_ELSE"),
    ):
        text = (demo.cpp.base / "Beyond the Sword" / name).read_text()
        write(demo.cpp.path / name, text.replace(old, new))
    mod = opened(demo.cpp)
    assert "iDayIncrement" in mod.preview("date")["no_result"]
    assert "CITY_GROWTH_MULTIPLIER" in mod.preview("growth_threshold")["no_result"]


def test_the_source_is_found_beside_the_mod_in_its_repository(demo, tmp_path):
    repository = tmp_path / "repository"
    shutil.move(without_source(demo), repository / "DLL")
    mod = shutil.move(demo.cpp.path, repository / "Mod")
    assert modkit.open(mod, base=demo.cpp.base).preview("growth_threshold")["formula"] == "unknown"
    write(repository / ".gitignore", "")
    assert modkit.open(mod, base=demo.cpp.base).preview("growth_threshold")["formula"] == "mod"


def test_of_two_sources_neither_is_chosen_but_a_backup_does_not_count(demo):
    backup = shutil.copytree(source(demo), demo.cpp.path / "Source backup")
    assert opened(demo.cpp).preview("growth_threshold")["formula"] == "mod"
    backup.rename(demo.cpp.path / "Trial")
    preview = opened(demo.cpp).preview("growth_threshold")
    assert preview["formula"] == "unknown"
    assert "Source and Trial" in preview["notes"][0]


def test_a_folder_without_cpp_is_refused_as_a_source(demo):
    with pytest.raises(ModkitError, match=r"no CvPlayer\.cpp"):
        opened(demo.civ4, source=demo.old_world.path)

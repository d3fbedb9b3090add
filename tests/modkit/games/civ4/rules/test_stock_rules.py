"""What the stock DLL does beyond the plain formulas. Each value is worked out from its source."""

import re
import shutil

import pytest

import modkit
from tests.corpus import CIV4_GAME, needs_corpus
from tests.helpers import opened, write

TECHS, UNITS, CIVICS = "CIV4TechInfos.xml", "CIV4UnitInfos.xml", "CIV4CivicInfos.xml"
HANDICAPS, BUILDINGS = "CIV4HandicapInfo.xml", "CIV4BuildingInfos.xml"
# So that only a computer player's era scales what it pays.
ONLY_THE_ERA = {
    f"HANDICAP_DEITY/{field}": 100
    for field in ("iAIGrowthPercent", "iAICivicUpkeepPercent", "iAIUnitSupplyPercent")
} | {"HANDICAP_DEITY/iAIPerEraModifier": -10}
DEITY_AI = {"ai": True, "handicap": "deity"}


class Mod:
    """The demo's mod, with changed copies of the game's files."""

    def __init__(self, request):
        self.request = request

    def change(self, name, old, new, count=1):
        [stock] = self.request.base.rglob(name)
        own = self.request.path.joinpath(*stock.parts[stock.parts.index("Assets") :])
        text, made = re.subn(old, new, (own if own.exists() else stock).read_text(), count=count)
        assert made
        write(own, text)

    def give(self, name, entry, xml):
        self.change(name, f"<Type>{entry}</Type>", rf"\g<0>{xml}")

    def define(self, name, value, tag="iDefineIntVal"):
        define = f"<Define><DefineName>{name}</DefineName><{tag}>{value}</{tag}></Define>"
        self.write("XML/GlobalDefinesAlt.xml", f"<Civ4Defines>{define}</Civ4Defines>")

    def civilization(self, xml):
        entry = f"<CivilizationInfo><Type>CIVILIZATION_OURS</Type>{xml}</CivilizationInfo>"
        self.write("XML/Civilizations/CIV4CivilizationInfos.xml", table("Civilization", entry))

    def module(self, *techs):
        self.write("Modules/New/New_CIV4TechInfos.xml", table("Tech", "".join(techs)))

    def write(self, path, text):
        write(self.request.path / "Assets" / path, text)

    def preview(self, rule, trying=None, **inputs):
        return opened(self.request, modules=True).preview(rule, inputs, trying=trying or {})

    def result(self, rule, trying=None, **inputs):
        return self.preview(rule, trying, **inputs)["result"]

    def queue(self, tech, **inputs):
        return [t[5:].lower() for t in self.result("research_queue", tech=tech, **inputs)["techs"]]


@pytest.fixture
def mod(demo):
    return Mod(demo.civ4)


def table(noun, entries):
    return f"<Civ4{noun}Infos><{noun}Infos>{entries}</{noun}Infos></Civ4{noun}Infos>"


def pairs(field, **values):
    rows = (f"<Row><Key>{key}</Key><bValue>{value}</bValue></Row>" for key, value in values.items())
    return f"<{field}>{''.join(rows)}</{field}>"


def tech(name, *one_of):
    rows = "".join(f"<PrereqTech>{each}</PrereqTech>" for each in one_of)
    lists = f"<OrPreReqs>{rows}</OrPreReqs><AndPreReqs/>"
    return f"<TechInfo><Type>{name}</Type><iCost>10</iCost>{lists}</TechInfo>"


def step_texts(preview):
    return [step["text"] for step in preview["steps"]]


@pytest.mark.parametrize("named", [[], ["veteran"], ["veteran", "veteran"]])
def test_a_free_promotion_counts_and_counts_once(mod, named):
    free = pairs("FreePromotions", PROMOTION_VETERAN=1, PROMOTION_AMBUSHER=0)
    mod.give(UNITS, "UNIT_WARRIOR", free)
    fight = mod.result("combat_odds", attacker="warrior", defender=2, attacker_promotions=named)
    assert (fight["attacker_strength"], fight["odds"]) == (220, 681)


def test_a_trait_promotes_only_its_own_sorts_of_unit(mod):
    free = pairs("FreePromotions", PROMOTION_VETERAN=1)
    free += pairs("FreePromotionUnitCombats", UNITCOMBAT_MELEE=1)
    mod.give("CIV4TraitInfos.xml", "TRAIT_CREATIVE", free)
    fight = mod.result("combat_odds", attacker_traits="creative", defender_traits="creative")
    assert (fight["attacker_strength"], fight["defender_strength"]) == (660, 300)


def test_a_promotion_that_cannot_be_earned_is_named(mod):
    needs = "<PromotionPrereq>PROMOTION_VETERAN</PromotionPrereq>"
    mod.give("CIV4PromotionInfos.xml", "PROMOTION_AMBUSHER", needs)
    assert "cannot earn" in str(mod.preview("combat_odds", attacker_promotions="ambusher")["notes"])
    both = mod.preview("combat_odds", attacker_promotions="ambusher,veteran")
    assert "cannot earn" not in str(both["notes"])


@pytest.mark.parametrize(
    ("attacker", "defender", "reason"),
    [
        ("<Domain>DOMAIN_SEA</Domain>", "<Domain>DOMAIN_LAND</Domain>", "Ships"),
        ("<Domain>DOMAIN_LAND</Domain>", "<Domain>DOMAIN_SEA</Domain>", "Ships"),
        ("<Domain>DOMAIN_AIR</Domain>", "", "Aircraft"),
        ("<bOnlyDefensive>1</bOnlyDefensive>", "", "only defend"),
        ("<bAnimal>1</bAnimal>", "<bAnimal>1</bAnimal>", "Animals"),
    ],
)
def test_units_that_cannot_meet_have_no_odds(mod, attacker, defender, reason):
    mod.give(UNITS, "UNIT_SWORDSMAN", attacker)
    mod.give(UNITS, "UNIT_ARCHER", defender)
    assert reason in mod.preview("combat_odds")["no_result"]


def test_check_finds_an_overflow_in_a_ship_too(mod):
    for unit, domain in {"AXEMAN": "SEA", "ARCHER": "LAND", "SWORDSMAN": "LAND"}.items():
        mod.give(UNITS, f"UNIT_{unit}", f"<Domain>DOMAIN_{domain}</Domain>")
    mod.change(UNITS, "<iCombat>5<", "<iCombat>500000<")
    messages = [finding["message"] for finding in opened(mod.request).check()["findings"]]
    assert any("UNIT_AXEMAN/iCombat is so large" in message for message in messages)


def test_a_number_of_civics_takes_the_commonest_length_and_the_smaller_on_a_tie(mod):
    def anarchy():
        return mod.preview("anarchy", civics=2, cities=6)

    mod.change(CIVICS, "<iAnarchyLength>1<", "<iAnarchyLength>3<", count=3)
    assert anarchy()["result"] == (1 + 2 * 1) // 2
    mod.change(CIVICS, "<iAnarchyLength>1<", "<iAnarchyLength>3<")
    assert anarchy()["result"] == (1 + 2 * 3) // 2
    assert "1 to 3" in step_texts(anarchy())[0]


@pytest.mark.parametrize(
    ("rule", "inputs", "reason"),
    [
        ("anarchy", {"civics": 9}, "one civic of each option"),
        ("anarchy", {"civics": "slavery,caste_system"}, "only one civic"),
        ("unit_cost", {"civics": "slavery,caste_system"}, "only one civic"),
        ("city_maintenance", {"civics": "slavery,caste_system"}, "only one civic"),
        ("anarchy", {"buildings": "cristo_redentor,cristo_redentor"}, "at most 1 building"),
        ("city_maintenance", {"buildings": "granary,granary"}, "at most 1 building"),
        ("city_maintenance", {"cities": 0}, "include this one"),
        ("city_maintenance", {"cities": 3, "colony_cities": 4}, "include this one"),
        ("city_maintenance", {"distance": 500}, "apart"),
        ("revolution_cooldown", {"anarchy_turns": 101}, "MAX_ANARCHY_TURNS"),
        ("civic_upkeep", {"cities": 10, "population": 9}, "at least 10"),
        ("unit_cost", {"units": 5, "military_units": 6}, "among the units"),
        ("research_rate", {"teams_knowing": 3, "teams_alive": 3}, "include your own"),
        ("inflation", {"era": "industrial", "turn": 249}, "begins on turn 250"),
    ],
)
def test_what_is_no_state_of_the_game_has_no_result(mod, rule, inputs, reason):
    preview = mod.preview(rule, **inputs)
    assert preview["result"] is None
    assert reason in preview["no_result"]


def test_civics_of_one_option_are_priced_alone(mod):
    both = mod.preview("civic_upkeep", civics="slavery,caste_system")
    alone = [mod.result("civic_upkeep", civics=civic) for civic in ("slavery", "caste_system")]
    assert (both["result"], both["headline"]) == (alone[0] | alone[1], "No total")


def test_a_civic_named_twice_is_adopted_once(mod):
    assert mod.preview("anarchy", civics="slavery,slavery")["steps"][0]["value"] == 2


def test_a_cost_of_minus_one_is_no_price_unless_python_may_allow_it(mod):
    trying = {"UNIT_WARRIOR/iCost": -1}
    assert "no city can build" in mod.preview("unit_production", trying)["no_result"]
    mod.define("USE_CAN_TRAIN_CALLBACK", 1)
    assert mod.result("unit_production", trying) == 1


def test_a_civilization_builds_its_own_of_a_class(mod):
    mod.civilization(pairs("Units", UNITCLASS_WARRIOR="UNIT_AXEMAN"))
    assert "instead" in mod.preview("unit_production", civilization="ours")["no_result"]
    assert mod.result("unit_production", civilization="ours", unit="archer") == 25


def test_a_civilization_cannot_build_anothers_unique_unit(mod):
    mod.change(UNITS, "<Class>UNITCLASS_ARCHER<", "<Class>UNITCLASS_WARRIOR<")
    mod.civilization("")
    preview = mod.preview("unit_production", civilization="ours", unit="archer")
    assert "it has Warrior instead" in preview["no_result"]


def test_a_later_start_knows_the_earlier_eras(mod):
    mod.give(TECHS, "TECH_STARGAZING", "<Era>ERA_ANCIENT</Era>")
    mod.give(TECHS, "TECH_RITUAL", "<Era>ERA_CLASSICAL</Era>")
    assert mod.queue("ritual") == ["stargazing", "ritual"]
    assert mod.queue("ritual", era="classical") == ["ritual"]
    assert mod.queue("ritual", era="classical", free_techs=False) == ["stargazing", "ritual"]
    assert mod.result("cheapest_research", tech="ritual", era="medieval")["cost"] == 0
    assert mod.result("research_rate", tech="ritual", era="classical")["modifier"] == 120


def test_a_technology_of_no_era_is_free_in_every_start(mod):
    mod.give(TECHS, "TECH_STARGAZING", "<Era>NONE</Era>")
    assert mod.queue("ritual") == ["ritual"]


def test_difficulty_and_civilization_give_technologies(mod):
    mod.give(HANDICAPS, "HANDICAP_SETTLER", pairs("FreeTechs", TECH_STARGAZING=1))
    mod.give(HANDICAPS, "HANDICAP_DEITY", pairs("AIFreeTechs", TECH_STARGAZING=1))
    mod.civilization(pairs("FreeTechs", TECH_STARGAZING=1))
    given = [{"handicap": "settler"}, {"handicap": "settler", "ai": True}, DEITY_AI]
    for inputs in (*given, {"civilization": "ours"}):
        assert mod.queue("ritual", **inputs) == ["ritual"]
    assert mod.queue("ritual", handicap="deity") == ["stargazing", "ritual"]


def test_a_civilization_may_be_barred_from_a_technology(mod):
    mod.civilization(pairs("DisableTechs", TECH_STARGAZING=1))
    preview = mod.preview("research_queue", tech="ritual", civilization="ours")
    assert (preview["result"], preview["no_result"]) == (None, "Out of reach")


@pytest.mark.parametrize("rule", ["research_cost", "city_maintenance"])
def test_a_computer_player_pays_as_on_noble(mod, rule):
    assert mod.result(rule, **DEITY_AI) == mod.result(rule) != mod.result(rule, handicap="deity")


def test_a_module_gives_its_prerequisites_to_the_first_technology(mod):
    mod.module(tech("TECH_NEW", "TECH_HERDING"))
    assert mod.queue("new") == ["new"]
    assert mod.queue("code_of_laws") == ["herding", "code_of_laws"]
    assert mod.result("research_rate", known="herding")["modifier"] == 120
    assert "by position" in str(mod.preview("research_queue")["notes"])
    tried = mod.result("research_queue", {"TECH_NEW/OrPreReqs/PrereqTech": "TECH_QUARRYING"})
    assert tried["techs"] == ["TECH_QUARRYING", "TECH_CODE_OF_LAWS"]


def test_a_module_that_restates_a_technology_leaves_it_without_prerequisites(mod):
    mod.module(tech("TECH_RITUAL", "TECH_STARGAZING"))
    assert mod.queue("ritual") == ["ritual"]


def test_a_module_can_make_the_first_technology_need_itself(mod):
    mod.module(tech("TECH_NEW", "TECH_CODE_OF_LAWS"))
    assert "circle" in mod.preview("research_queue")["no_result"]


def test_a_repeated_type_shifts_the_later_lists(mod):
    a, b, c = tech("TECH_A"), tech("TECH_B", "TECH_A"), tech("TECH_C", "TECH_B")
    mod.write(f"XML/Technologies/{TECHS}", table("Tech", a + b + a + c + tech("TECH_D")))
    assert [mod.queue(goal) for goal in "bcd"] == [["a", "b"], ["c"], ["a", "b", "d"]]


def test_a_type_from_a_later_file_is_dropped(mod):
    mod.write(f"XML/Technologies/{TECHS}", table("Tech", tech("TECH_A") + tech("TECH_B", "TECH_C")))
    mod.module(tech("TECH_C"))
    assert mod.queue("b") == ["b"]


def test_a_dll_of_its_own_is_taken_to_match_by_type(mod):
    mod.module(tech("TECH_NEW", "TECH_HERDING"))
    mod.write("CvGameCoreDLL.dll", "MZ")
    assert mod.queue("new") == ["herding", "new"]


def test_prerequisites_beyond_the_slots_do_not_count(mod):
    defines = "".join(
        f"<Define><DefineName>NUM_{sort}_TECH_PREREQS</DefineName>"
        "<iDefineIntVal>1</iDefineIntVal></Define>"
        for sort in ("AND", "OR")
    )
    mod.write("XML/GlobalDefinesAlt.xml", f"<Civ4Defines>{defines}</Civ4Defines>")
    assert mod.result("research_rate", known="ritual,markets")["modifier"] == 120


@pytest.mark.parametrize(
    ("rule", "inputs"),
    [("growth_threshold", {"population": 40}), ("unit_supply", {"outside_units": 204})],
)
def test_a_computer_player_is_in_the_era_of_its_free_technologies(mod, rule, inputs):
    mod.give(TECHS, "TECH_RITUAL", "<Era>ERA_CLASSICAL</Era>")
    mod.give(TECHS, "TECH_SCRIPT", "<Era>ERA_MEDIEVAL</Era>")
    assert mod.result(rule, ONLY_THE_ERA, **inputs, **DEITY_AI) == 100
    assert mod.result(rule, ONLY_THE_ERA, **inputs, **DEITY_AI, era="medieval") == 90
    early = mod.preview(rule, **inputs, **DEITY_AI, era="medieval", current_era="ancient")
    assert "Only a scenario" in str(early["notes"])
    mod.give(HANDICAPS, "HANDICAP_DEITY", pairs("AIFreeTechs", TECH_SCRIPT=1))
    assert mod.result(rule, ONLY_THE_ERA, **inputs, **DEITY_AI) == 80


def test_a_settler_is_priced_before_any_technology_is_given(mod):
    inputs = {"unit": "settler", "era": "medieval", "current_era": "modern"}
    human = mod.result("unit_production", **inputs)
    assert mod.result("unit_production", ONLY_THE_ERA, **inputs, **DEITY_AI) == human


def test_a_leader_who_builds_faster_pays_less_for_a_settlers_buildings(mod):
    free = "<FreeStartEra>ERA_ANCIENT</FreeStartEra>" + pairs(
        "ProductionTraits", TRAIT_CREATIVE=100
    )
    mod.give(BUILDINGS, "BUILDING_GRANARY", free)
    assert mod.result("unit_production", unit="settler") == 100 + 24
    assert mod.result("unit_production", unit="settler", traits="creative") == 100 + 12


def test_a_government_centre_and_an_only_city_pay_no_distance(mod):
    mod.give(BUILDINGS, "BUILDING_GRANARY", "<bGovernmentCenter>1</bGovernmentCenter>")
    preview = mod.preview("city_maintenance", buildings="granary", colony_cities=3)
    parts = preview["result"]
    assert (parts["distance"], parts["colony"], parts["total"]) == (0, 0, parts["cities"])
    by_distance = preview["chart"]["series"][1]["points"]
    assert {gold for _, gold in by_distance} == {parts["total"] / 100}
    assert mod.result("city_maintenance", cities=1)["distance"] == 0


def test_nothing_is_paid_in_anarchy(mod):
    assert mod.result("city_maintenance", exempt=True)["total"] == 0
    assert mod.result("unit_cost", in_anarchy=True) == 0 < mod.result("unit_cost")
    assert mod.result("unit_supply", in_anarchy=True) == 0 < mod.result("unit_supply")
    assert mod.preview("civic_upkeep", in_anarchy=True, cities=20)["headline"] == "0 gold"


def test_meeting_a_human_frees_a_unit_for_each_city(mod):
    met = mod.result("unit_cost", ai=True, met_human=True, cities=10, units=50)
    assert met == mod.result("unit_cost", ai=True, units=40)


def test_inflation_counts_from_a_games_own_first_turn_and_limit(mod):
    usual = mod.result("inflation", turn=250)
    assert mod.result("inflation", turn=300, start_turn=100) == usual
    assert mod.result("inflation", turn=400, max_turns=250) == usual


@pytest.mark.parametrize("tag", ["fDefineFloatVal", "DefineTextVal"])
@pytest.mark.parametrize(
    ("rule", "name"), [("anarchy", "BASE_CIVIC_ANARCHY_LENGTH"), ("date", "START_YEAR")]
)
def test_a_define_of_the_wrong_kind_gives_no_result(mod, rule, name, tag):
    mod.define(name, 3, tag)
    assert f"{name} is given as {tag}" in mod.preview(rule)["no_result"]
    assert mod.result(rule, {f"{name}/value": 4}) is None


@pytest.mark.parametrize(
    ("rule", "switch", "function"),
    [
        ("unit_production", "USE_GET_UNIT_COST_MOD_CALLBACK", "getUnitCostMod"),
        ("building_production", "USE_GET_BUILDING_COST_MOD_CALLBACK", "getBuildingCostMod"),
        ("research_queue", "USE_CANNOT_RESEARCH_CALLBACK", "cannotResearch"),
        ("cheapest_research", "USE_CAN_RESEARCH_CALLBACK", "canResearch"),
    ],
)
def test_a_python_callback_is_named_only_while_it_is_on(mod, rule, switch, function):
    for value in (0, 1):
        mod.define(switch, value)
        assert (function in str(mod.preview(rule)["notes"])) == bool(value)


def test_a_step_shows_the_fraction_that_the_game_drops(mod):
    texts = step_texts(mod.preview("anarchy", speed="quick", civics=2, cities=0))
    assert texts[2].endswith("(2.01, rounded down)")
    assert "rounded" not in texts[3]
    texts = step_texts(mod.preview("city_maintenance"))
    assert "For each city, at size 5 (122.22…, rounded down)" in texts
    below = mod.preview("golden_age_length", {"GOLDEN_AGE_LENGTH/value": -8}, speed="quick")
    assert step_texts(below)[1].endswith("(-6.4, rounded toward zero)")


def test_technologies_in_one_cell_are_named(mod):
    assert "share a cell" not in str(mod.preview("research_queue")["notes"])
    notes = mod.preview("research_queue", {"TECH_HERDING/iGridY": 1})["notes"]
    assert "Stargazing and Herding" in str(notes)
    assert "overlap" in str(mod.preview("research_queue", {"TECH_HERDING/iGridY": 2})["notes"])
    hidden = {"TECH_HERDING/iGridY": 1, "TECH_HERDING/iGridX": -1, "TECH_STARGAZING/iGridX": -1}
    assert "share a cell" not in str(mod.preview("research_queue", hidden)["notes"])


def test_another_editions_mod_gets_no_number(demo):
    folder = shutil.copytree(demo.civ4.path, demo.civ4.base / "Warlords/Mods/Old")
    project = modkit.open(folder, base=demo.civ4.base)
    for rule in project.rules():
        assert "Warlords" in project.preview(rule["name"])["no_result"]
    with pytest.raises(modkit.ModkitError, match="Warlords"):
        project.calendar()


@needs_corpus
@pytest.mark.parametrize(
    ("rule", "inputs", "headline"),
    [
        ("combat_odds", {"attacker": "tank", "defender": "at_infantry"}, "30.8% to win"),
        ("research_queue", {"tech": "guilds", "era": "medieval"}, "2,496 beakers"),
        ("cheapest_research", {"tech": "pottery", "handicap": "settler"}, "62 beakers"),
        ("growth_threshold", {"population": 10, "era": "industrial", **DEITY_AI}, "21 food"),
        ("unit_production", {"unit": "settler", "era": "industrial", **DEITY_AI}, "240 hammers"),
        ("city_maintenance", {"buildings": "versailles"}, "1.50 gold"),
    ],
)
def test_the_real_game(rule, inputs, headline):
    assert modkit.open(CIV4_GAME).preview(rule, inputs)["headline"] == headline

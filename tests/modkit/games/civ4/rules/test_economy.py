import sys
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import modkit
from modkit.games.civ4.rules.paths import Needs, cheapest, game_queue, leading_to
from modkit.rules.context import NoResultError
from tests.corpus import CIV4_GAME, needs_corpus
from tests.helpers import opened, replace_in, write


@st.composite
def trees(draw):
    tree = {}
    for name in "abcdefgh":
        earlier = (
            st.lists(st.sampled_from([*tree]), unique=True, max_size=3) if tree else st.just([])
        )
        is_barred = draw(st.integers(0, 9)) == 9
        tree[name] = Needs(tuple(draw(earlier)[:1]), tuple(draw(earlier)), is_barred)
    return tree, {name: draw(st.integers(1, 5)) for name in tree}


@given(trees())
def test_the_cheapest_path_is_the_cheapest_of_all_sets(tree_and_costs):
    tree, costs = tree_and_costs

    def is_met(needs, techs):
        has_one = not needs.one_of or techs & set(needs.one_of)
        return not needs.is_barred and techs >= set(needs.all_of) and has_one

    sets = [{"h", *others} for size in range(8) for others in combinations("abcdefg", size)]
    prices = sorted(sum(map(costs.get, s)) for s in sets if all(is_met(tree[t], s) for t in s))
    path = cheapest("h", leading_to("h", tree, ()), costs)
    found = path and (sum(map(costs.get, path.techs)), path.is_unique)
    assert found == ((prices[0], prices.count(prices[0]) == 1) if prices else None)


@pytest.mark.parametrize("rule", ["cheapest_research", "research_queue"])
def test_a_circle_of_prerequisites_is_named(demo, rule):
    trying = {"TECH_RITUAL/OrPreReqs/PrereqTech": "TECH_SCRIPT"}
    reason = opened(demo.civ4).preview(rule, trying=trying)["no_result"]
    assert "circle" in reason
    assert "TECH_RITUAL" in reason


@pytest.mark.parametrize(
    ("units", "numbers"),
    [
        (
            {"attacker": "axeman", "defender": "swordsman", "attacker_promotions": "veteran"},
            {"attacker": 5, "defender": 6, "attacker_modifier": 10, "defender_modifier": -50},
        ),
        (
            {"attacker": "axeman", "defender": "archer", "in_city": True},
            {"attacker": 5, "defender": 3, "defender_modifier": 50, "defender_first_strikes": 1},
        ),
    ],
)
def test_units_bring_their_bonuses_to_a_fight(demo, units, numbers):
    project = opened(demo.civ4)
    by_name, by_number = (project.preview("combat_odds", i)["result"] for i in (units, numbers))
    assert by_name["odds"] == by_number["odds"]
    assert by_name == by_number


def test_check_finds_a_cost_that_overflows(demo):
    project = opened(demo.civ4)
    assert project.check()["findings"] == []
    project.set("TECH_SCRIPT", "iCost", 30_000_000)
    [finding] = project.check()["findings"]
    assert finding["key"] == "formula-overflow"
    assert "TECH_SCRIPT/iCost" in finding["message"]
    project.set("TECH_SCRIPT", "iCost", 30)
    assert project.check()["findings"] == []


@needs_corpus
@pytest.mark.parametrize(
    ("units", "strengths"),
    [
        # On Noble an animal has -40%, and -10% as a barbarian. A scout has +100% against it.
        ({"attacker": "warrior", "defender": "lion"}, (200, 2 * 10_000 // 150)),
        ({"attacker": "lion", "defender": "scout"}, (200, 250)),
        ({"attacker": "lion", "defender": "warrior", "handicap": "settler"}, (200, 2 * 210)),
        # Hills give 25%, an archer has 25% more there, and Guerilla I 20%.
        ({"defender": "archer", "on_hills": True, "defender_promotions": "guerilla1"}, (600, 510)),
        ({"defender": "knight", "on_hills": True}, (600, 1000)),
        ({"defender": "warrior", "on_hills": True, "attacker_promotions": "guerilla3"}, (600, 200)),
    ],
)
def test_animals_and_hills_count_as_in_max_combat_str(units, strengths):
    fight = modkit.open(CIV4_GAME).preview("combat_odds", units)["result"]
    assert (fight["attacker_strength"], fight["defender_strength"]) == strengths


def test_a_unit_without_strength_has_no_odds(demo):
    preview = opened(demo.civ4).preview("combat_odds", trying={"UNIT_SWORDSMAN/iCombat": "0"})
    assert "no strength" in preview["no_result"]


def test_an_attack_that_the_game_forbids_has_no_odds(demo):
    def reason(hp):
        inputs = {"combat_limit": 75, "defender_hp": hp}
        return opened(demo.civ4).preview("combat_odds", inputs)["no_result"]

    assert "would not allow" in reason(25)
    assert reason(26) is None


def test_maintenance_at_its_edges(demo):
    def parts(**inputs):
        return opened(demo.civ4).preview("city_maintenance", inputs)["result"]

    assert parts(population=0)["total"] == 0
    # The game takes the span as at least 1, which is what a map of 2 by 1 has.
    one, two = (parts(map_width=width, map_height=1, distance=1) for width in (1, 2))
    assert one == two
    assert one["distance"] > 0


def test_a_bad_value_in_another_speed_leaves_the_result(demo):
    speeds = demo.civ4.path / "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml"
    before = opened(demo.civ4).preview("unit_production")["result"]
    replace_in(speeds, "<iTrainPercent>150<", "<iTrainPercent>1.5<")
    assert opened(demo.civ4).preview("unit_production")["result"] == before


def test_an_endless_chain_of_prerequisites_is_no_crash():
    chain = {str(n): Needs((str(n + 1),), (), False) for n in range(sys.getrecursionlimit())}
    with pytest.raises(NoResultError, match="too long"):
        game_queue("0", leading_to("0", chain, ()), dict.fromkeys(chain, 1))


def test_a_stray_element_in_a_list_does_not_shift_the_rows_that_steps_link_to(demo):
    file = "Assets/XML/GameInfo/CIV4CultureLevelInfo.xml"
    [stock] = demo.civ4.base.rglob("CIV4CultureLevelInfo.xml")
    text = stock.read_text().replace("<SpeedThresholds>", "<SpeedThresholds><Note>x</Note>")
    write(demo.civ4.path / file, text)
    project = opened(demo.civ4)
    steps = project.preview("culture_thresholds", {"speed": "epic"})["steps"]
    [read] = steps[-1]["inputs"]
    assert project.get(read["entry"], read["field"])["value"] == read["value"]

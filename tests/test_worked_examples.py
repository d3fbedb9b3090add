"""The rules against sums that were worked by hand, in which `x ▷ p` is x × p ÷ 100, rounded down.

The reference pages print whatever Modkit computes, so their results are held against these too.
"""

import re

import pytest

import modkit
from docgen import FOLDER
from tests.corpus import CIV4_GAME, OLD_WORLD_GAME, needs_corpus

ON_THE_GAMES = {
    "civ2": {
        # 23,297 + 6 - 1 = 1941 × 12 + 10
        "date turn=6": "Nov 1941",
        # turns 1 and 49 are 23,297 and 23,345
        "game_length": "Jun 1941 to Jun 1945",
        # Prince on a small map
        "schedule": "470 turns to 2020 AD",
        # turn 8 is next
        "revolution turn=7": "1 turn, to Jan 1942",
        # 23,297 + 10 × 3 - 1 + 39 months
        "spaceship launch_turn=10 --set scenario/increment=-3": "Ends on turn 49, Feb 1947",
        # white, green and blue are alive
        "order_of_play": "3 tribes, barbarians first",
    },
    "civ4": {
        # 1 + 2 + 1 = 4, and 4 ▷ 150 ▷ 50
        "anarchy speed=epic civics=2 cities=13": "3 turns",
        # 1 + 3 = 4, and 4 ▷ 100 ▷ 50
        "religion_anarchy cities=38": "2 turns",
        # 5 + 2
        "revolution_cooldown anarchy_turns=2": "7 turns",
        # 5 ▷ 0, but at least 1
        "conversion_cooldown buildings=cristo_redentor": "1 turn",
        # 8 ▷ 125 ▷ 150
        "golden_age_length speed=epic buildings=mausoleum_of_maussollos": "15 turns",
        # 50,000 ▷ 200
        "culture_thresholds no_espionage=true": "Legendary at 100,000",
        # 50,000 ÷ 3
        "culture_turns rate=3": "Legendary: 16,667 turns",
        # past 100, short of 500
        "culture_level culture=499": "Developing",
        # iNumCultureCities at CityCulture
        "cultural_victory speed=epic": "3 cities at 75,000",
        # -48,000 + 75 × 480 + 40 × 300 = 0 months
        "date turn=115": "1 AD",
        # 500 ▷ 37 = 185
        "game_length era=renaissance": "315 turns, to Jan 2050",
        # 40 ▷ 130 ▷ 130
        "research_cost tech=hunting handicap=deity": "67 beakers",
        # 38 ▷ 132
        "research_rate tech=writing beakers=37 known=pottery teams_knowing=3 teams_alive=7": (
            "50 beakers a turn"
        ),
        # Writing by way of Animal Husbandry
        "research_queue tech=code_of_laws": "1,040 beakers",
        # Priesthood leads to Writing too
        "cheapest_research tech=code_of_laws": "858 beakers",
        # only Feudalism and Machinery come first
        "research_queue tech=guilds era=medieval": "2,496 beakers",
        # 24,000 ▷ 80 ▷ 75 ÷ 72 = 200, and 6 × (122 ▷ 30 ▷ 70) = 150
        "city_maintenance population=5 cities=6 distance=8": "3.50 gold",
        # no distance
        "city_maintenance population=5 cities=6 buildings=versailles": "1.50 gold",
        # 51 ▷ 16 + 8 ▷ 60 = 12, and 12 ▷ 80
        "civic_upkeep civics=bureaucracy population=60 cities=10": "9 gold",
        # (10 + 15) ▷ 50
        "unit_cost units=24 military_units=18 population=10 civics=pacifism": "12 gold",
        # 6 ▷ 50
        "unit_supply outside_units=10": "3 gold",
        # T = 210 and r = 27, so 56 + 15
        "inflation turn=300": "71%",
        # 22 ▷ 150
        "growth_threshold speed=epic population=1": "33 food",
        # 67 ▷ 150 + 33 ▷ 150
        "unit_production unit=settler speed=epic": "149 hammers",
        # 60 ▷ 67
        "building_production building=granary speed=quick": "40 hammers",
        # 1,600 ▷ 67
        "project_production project=apollo_program speed=quick": "1,072 hammers",
        # 100 ▷ (100 + 11 × 100)
        "great_people_threshold born=10": "1,200 points",
        # at least 5 of 10 rounds at 52.4%
        "combat_odds attacker=5 defender=5 attacker_modifier=10": "68.1% to win",
        # its free Ambush makes +125%
        "combat_odds attacker=tank defender=at_infantry": "30.8% to win",
    },
    "oldworld": {
        # 100 + 500 + 2,000
        "culture_thresholds": "Legendary at 2,600",
        # 2,600 ÷ 20
        "culture_turns rate=20": "Legendary: 130 turns",
        # it eats 30 × 10 ÷ 10 food
        "culture_effects level=strong population=10": "3 VP, 8 XP",
        # (4 + 2) × 3
        "victory_points level=legendary step=2 cities=3": "18 points",
        # 4 wonders + 4 improvements + 10 projects
        "culture_unlocks level=legendary": "18 unlocks",
        # 2 + 2 + 1
        "capture_turns level=strong": "5 turns",
        # 20 + 20
        "assimilation founder_level=strong": "40 turns, from -40%",
        # iAvgCities and iTechs
        "development development=established": "3 cities, 3 techs",
        # 5 ÷ 2 + 1
        "date turn=6 speed=semester": "Late Year 3",
        # 199 ÷ 2 + 1
        "game_length speed=semester": "200 turns, to Late Year 100",
    },
}

# The demo has the games' own numbers, but for these.
ON_THE_DEMO = {
    "civ2": ON_THE_GAMES["civ2"]
    | {
        # The turns are months already, so the launch changes nothing
        "spaceship launch_turn=10": "Ends on turn 49, Jun 1945",
    },
    "civ4": ON_THE_GAMES["civ4"]
    | {
        # 40 ▷ 130 ▷ 130
        "research_cost tech=herding handicap=deity": "67 beakers",
        # 38 ▷ (100 + 30 × 3 ÷ 7 + 20)
        "research_rate tech=script beakers=37 known=tallies teams_knowing=3 teams_alive=7": (
            "50 beakers a turn"
        ),
        # Script by way of Tallies, and then Ritual: (40 + 70 + 120 + 50 + 110 + 300) ▷ 130
        "research_queue": "897 beakers",
        # Ritual leads to Script too: (50 + 110 + 120 + 300) ▷ 130
        "cheapest_research": "754 beakers",
        # 52 ▷ 16 + 8 ▷ 60 = 12, and 12 ▷ 80
        "civic_upkeep civics=representation population=60 cities=10": "9 gold",
        # 8 + 4 + 10 ▷ 24 are free, and the other 10 ▷ 50
        "unit_cost units=24 population=10": "5 gold",
        # 1,400 ▷ 67
        "project_production project=world_fair speed=quick": "938 hammers",
    },
    "oldworld": ON_THE_GAMES["oldworld"]
    | {
        # Only the fourth council names it
        "culture_unlocks level=legendary": "1 unlock",
    },
}


@pytest.mark.parametrize(
    ("game", "path"),
    [
        pytest.param("civ4", CIV4_GAME, marks=needs_corpus),
        pytest.param("oldworld", OLD_WORLD_GAME, marks=needs_corpus),
        ("civ2", None),
    ],
)
def test_the_games_give_the_worked_results(game, path, demo):
    project, found = modkit.open(path or demo.civ2.path), {}
    for example in ON_THE_GAMES[game]:
        rule, *words = example.split()
        inputs = dict(word.split("=") for word in words if word != "--set")
        trying = {name: inputs.pop(name) for name in [*inputs] if "/" in name}
        found[example] = project.preview(rule, inputs, trying=trying)["headline"]
    assert found == ON_THE_GAMES[game]


@pytest.mark.parametrize("game", ON_THE_DEMO)
def test_the_reference_prints_the_worked_results(game):
    page = (FOLDER / f"{game}-rules.md").read_text("utf-8")
    printed = re.findall(
        r"^modkit preview PATH (.+?)$.*?The result is \*\*(.+?)\*", page, re.M | re.S
    )
    assert len(printed) == page.count("\n## ")
    assert printed == [(example, ON_THE_DEMO[game].get(example)) for example, _ in printed]

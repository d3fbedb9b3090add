"""The effects of a change, as release notes would put them."""

from modkit.rules.phrases import EffectWording, Phrase, Rival

_COST = "the cost is {new}"

WORDING = EffectWording(
    {
        "anarchy": Phrase(
            onset="{civics} {new} from the {nth} city",
            usual={"civics": 2},
            unusual=[{"civics": 1}, {"civics": 3}],
            spelled={
                "civics": {
                    1: "one civic takes",
                    2: "two civics take",
                    3: "three civics take",
                    None: "adopting it takes",
                }
            },
        ),
        "religion_anarchy": Phrase(onset="changing religion takes {new} from the {nth} city"),
        "revolution_cooldown": Phrase("the wait between revolutions is {new}", along=None),
        "conversion_cooldown": Phrase("the wait between conversions is {new}", along=None),
        "golden_age_length": Phrase("a golden age lasts {new}"),
        "culture_thresholds": Phrase(each="{label} needs {new} culture"),
        "culture_turns": Phrase("at {rate} culture a turn,", each="{label} takes {new}"),
        "culture_level": Phrase(
            "a city with {culture} culture is {new}",
            unusual=[{"culture": n * 10**power} for power in range(1, 6) for n in (1, 3)],
            lines={
                "Border radius": "its border's radius is {new}",
                "Plots": "it reaches {new} plots",
                "Defence": "its defence is {new}",
            },
            is_derived=True,
        ),
        "cultural_victory": Phrase("a cultural victory needs {new}", is_derived=True),
        "game_length": Phrase("the game lasts {new}"),
        "date": Phrase(
            onset="the dates change from turn {x}, which is {new}",
            unusual=[{"calendar": "CALENDAR_WEEKS"}],
        ),
        "research_cost": Phrase("research takes {new}", unusual=[{"team_size": 2}]),
        "cheapest_research": Phrase(
            "the cheapest path to it takes {new}", is_derived=True, is_sum=True
        ),
        "research_queue": Phrase(
            "the path that the game queues takes {new}", is_derived=True, is_sum=True
        ),
        "research_rate": Phrase(
            "{beakers} research gives {new}",
            along=None,
            unusual=[{"teams_knowing": 4, "teams_alive": 8}, {"known": ("TECH_PRIESTHOOD",)}],
        ),
        "city_maintenance": Phrase(
            "one of {cities} cities, of size {population} and {distance} plots out, costs {new}",
            "the difference starts at the {nth} city",
            along="cities",
            unusual=[{"colony_cities": 4}],
        ),
        "civic_upkeep": Phrase(
            "civic upkeep is {new} for {cities} cities with {population} people", along=None
        ),
        "unit_cost": Phrase(
            "{units} units cost {new} a turn",
            "the difference starts at the {nth} unit",
            unusual=[{"military_units": 20}],
        ),
        "unit_supply": Phrase(
            "supplying {outside_units} units abroad costs {new}",
            "the difference starts at the {nth}",
        ),
        "inflation": Phrase(
            "inflation is {new} on turn {turn}",
            "the difference starts on turn {x}",
            lines={"On the last turn": "it is {new} on the last turn"},
            adds_details=True,
        ),
        "growth_threshold": Phrase(
            onset="a city of size {x} needs {new} to grow",
            unusual=[{"ai": True}, {"ai": True, "current_era": "ERA_MEDIEVAL"}],
        ),
        "great_people_threshold": Phrase(onset="with {x} born before, a great person takes {new}"),
        "unit_production": Phrase(_COST, unusual=[{"owned": 5}, {"unit": "UNIT_SETTLER"}]),
        "building_production": Phrase(
            _COST, unusual=[{"building": "BUILDING_PYRAMID", "ai": True}]
        ),
        "project_production": Phrase(
            _COST, unusual=[{"project": "PROJECT_MANHATTAN_PROJECT", "ai": True}]
        ),
        "combat_odds": Phrase(
            "the odds are {new}",
            along=None,
            unusual=[{"attacker": "UNIT_LION"}],
            rivals={
                "attacker": Rival("defender", "iCombat", "against a plain strength of {}"),
                "defender": Rival("attacker", "iCombat", "a plain strength of {} attacking"),
            },
        ),
    },
    {
        "speed": "{}",
        "world": "{} map",
        "era": "{} start",
        "handicap": "{}",
        "current_era": "{} era",
        "own_handicap": "playing on {}",
        "civilization": "{}",
        "attacker_traits": "{} attacker",
        "defender_traits": "{} defender",
        "tech": "{}",
        "unit": "{}",
        "building": "{}",
        "project": "{}",
        "civics": "{}",
        "known": "knowing {}",
        "calendar": "{} calendar",
        "traits": "{} leader",
        "buildings": "with {}",
        "attacker": "{} attacking",
        "defender": "{} defending",
        "attacker_promotions": "attacker with {}",
        "defender_promotions": "defender with {}",
        "team_size": "team of {}",
        "colony_cities": "colony of {} cities",
        "military_units": "{} military units",
        "owned": "{} already owned",
    },
    ("tech", "unit", "building", "project", "attacker", "defender"),
    ("speed", "world"),
)

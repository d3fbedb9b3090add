"""A game's page of rules: what each declares, and its steps in an example on the demo."""

import inspect
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import modkit
from docgen.markdown import code_block, code_list, escaped, table
from modkit.api.results import Read, Step
from modkit.demo import writable_copy
from modkit.games.catalogue import game_by_key
from modkit.rules.inputs import Input, Number, Numbers, OneEntry, SomeEntries, Switch
from modkit.rules.rule import Rule
from schemas.fields import INT32_MAX

DEMOS = {"civ2": "civ2/Island War.scn", "civ4": "civ4/game", "oldworld": "oldworld/game"}

# A rule that is not here is shown with its defaults.
EXAMPLES = {
    "civ2": {"date": "turn=6", "revolution": "turn=7", "spaceship": "launch_turn=10"},
    "civ4": {
        "anarchy": "speed=epic civics=2 cities=13",
        "religion_anarchy": "cities=38",
        "revolution_cooldown": "anarchy_turns=2",
        "conversion_cooldown": "buildings=cristo_redentor",
        "golden_age_length": "speed=epic buildings=mausoleum_of_maussollos",
        "culture_thresholds": "no_espionage=true",
        "culture_turns": "rate=3",
        "culture_level": "culture=499",
        "cultural_victory": "speed=epic",
        "date": "turn=115",
        "game_length": "era=renaissance",
        "research_cost": "tech=herding handicap=deity",
        "research_rate": "tech=script beakers=37 known=tallies teams_knowing=3 teams_alive=7",
        "city_maintenance": "population=5 cities=6 distance=8",
        "civic_upkeep": "civics=representation population=60 cities=10",
        "unit_cost": "units=24 population=10",
        "unit_supply": "outside_units=10",
        "inflation": "turn=300",
        "growth_threshold": "speed=epic population=1",
        "great_people_threshold": "born=10",
        "unit_production": "unit=settler speed=epic",
        "building_production": "building=granary speed=quick",
        "project_production": "project=world_fair speed=quick",
        "combat_odds": "attacker=5 defender=5 attacker_modifier=10",
    },
    "oldworld": {
        "culture_turns": "rate=20",
        "culture_effects": "level=strong population=10",
        "victory_points": "level=legendary step=2 cities=3",
        "culture_unlocks": "level=legendary",
        "capture_turns": "level=strong",
        "assimilation": "founder_level=strong",
        "development": "development=established",
        "date": "turn=6 speed=semester",
        "game_length": "speed=semester",
    },
}

INTRODUCTION = """\
Each rule is one of the game's formulas, which you can [preview or solve](../guides/previews.md).
The examples were run on the demo, whose data is partly invented. Put your own mod or scenario in
place of PATH."""


def page(key: str) -> Iterator[str]:
    game = game_by_key(key)
    yield f"# {game.title}'s rules"
    yield INTRODUCTION
    yield table(
        ("Topic", "Rule", "Shows"),
        ((rule.topic, f"[`{rule.name}`](#{rule.name})", rule.title) for rule in game.rules),
    )
    with TemporaryDirectory() as folder:
        demo = modkit.open(writable_copy(Path(folder)) / DEMOS[key])
        for rule in game.rules:
            yield f"## {rule.name}"
            yield f"**{rule.title}.** {inspect.getdoc(rule.compute) or ''}".strip()
            yield from _example(demo, rule, EXAMPLES[key].get(rule.name, "").split())
            if rule.inputs:
                rows = ((f"`{each.name}`", each.label, *_values(each)) for each in rule.inputs)
                yield table(("Input", "Meaning", "Takes", "Default"), rows)


def _example(demo: modkit.Project, rule: Rule, words: list[str]) -> Iterator[str]:
    preview = demo.preview(rule.name, dict(word.split("=") for word in words))
    yield code_block(" ".join(["modkit preview PATH", rule.name, *words]))
    yield "\n".join(f"{number}. {_step(step)}" for number, step in enumerate(preview["steps"], 1))
    yield " ".join([f"The result is **{preview['headline']}**.", *map(escaped, preview["notes"])])
    if isinstance(preview["result"], dict):
        yield f"With `--json`, `result` has {code_list(preview['result'])}."


def _step(step: Step) -> str:
    text = step["text"] if step["value"] is None else f"{step['text']} = {step['value']}"
    names = dict.fromkeys(map(_name, step["inputs"]))
    return escaped(text) + (f" (from {code_list(names)})" if names else "")


def _name(read: Read) -> str:
    """A define or global goes by its own name, and a field of a list by its tag."""
    return read["entry"] if read["field"] in ("value", "iValue") else read["field"].split("/")[-1]


def _values(given: Input) -> tuple[str, str]:
    """What an input takes, and its default."""
    match given:
        case Number():
            return _bounds(given), given.when_blank or str(given.default)
        case Numbers():
            return "a list of numbers", "none"
        case Switch():
            return "true or false", str(given.default).lower()
        case OneEntry():
            default = f"`{given.preferred}`" if given.preferred else given.when_blank or "the first"
            return f"one `{given.kind}`" + ", or a number" * given.takes_number, default
        case SomeEntries(count=None):
            return f"a list of `{given.kind}`", "none"
        case SomeEntries():
            return f"a list of `{given.kind}`, or how many", str(given.count)
    return "a file", "none"


def _bounds(number: Number) -> str:
    decimals = f", in steps of {10**-number.places}" if number.places else ""
    if number.maximum < INT32_MAX:
        return f"{number.minimum:,} to {number.maximum:,}{decimals}"
    return (f"{number.minimum:,} or more" if number.minimum >= 0 else "any number") + decimals

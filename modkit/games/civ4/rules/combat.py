"""Combat odds between two units, or between two plain strengths."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from itertools import chain
from typing import Any

from modkit.games.civ4.rules.fight import CombatSettings, shown_odds
from modkit.games.civ4.rules.fighter import Fighter
from modkit.games.civ4.rules.following import own_formula
from modkit.games.civ4.rules.inputs import AI, HANDICAP
from modkit.games.civ4.rules.kinds import HANDICAPS, PROMOTIONS, TRAITS, UNITS
from modkit.games.civ4.rules.own import combat as by_dll
from modkit.games.civ4.rules.reading import define
from modkit.rules.context import NoResultError, RuleContext
from modkit.rules.inputs import Input, Number, OneEntry, SomeEntries, Switch
from modkit.rules.rule import Chart, Outcome, ResultPart, rule

TOPIC = "Combat"
_LAND, _SEA, _AIR = "DOMAIN_LAND", "DOMAIN_SEA", "DOMAIN_AIR"
_AT_WATER_CITIES = "LAND_UNITS_CAN_ATTACK_WATER_CITIES"
_CHARTED_MODIFIERS = range(-100, 201, 5)


def _for_both_sides() -> Iterator[Input]:
    """Side by side, so that in the window each has a column."""

    def inputs(side: str, unit: str) -> tuple[Input, ...]:
        own = f"{side[:3].title()}."
        return (
            OneEntry(side, side.title(), UNITS, unit, takes_number=True),
            SomeEntries(f"{side}_promotions", f"{own} promotions", PROMOTIONS),
            Number(f"{side}_modifier", f"{own} bonus, %", 0, -10_000, 10_000),
            SomeEntries(f"{side}_traits", f"{own} traits", TRAITS, is_minor=True),
            Number(f"{side}_hp", f"{own} hit points", None, 1, when_blank="full", is_minor=True),
            Number(f"{side}_first_strikes", f"{own} first strikes", maximum=20, is_minor=True),
            Number(f"{side}_chance_first_strikes", f"{own} chances", maximum=20, is_minor=True),
            Switch(f"{side}_immune", f"{own} ignores first strikes", is_minor=True),
        )

    sides = inputs("attacker", "UNIT_SWORDSMAN"), inputs("defender", "UNIT_ARCHER")
    return chain.from_iterable(zip(*sides, strict=True))


@rule(
    TOPIC,
    "Odds of an attack",
    *_for_both_sides(),
    Switch("in_city", "Defending a city"),
    Switch("on_hills", "Defending hills"),
    replace(HANDICAP, is_minor=True),
    AI,
    Number("combat_limit", "Combat limit", None, when_blank="the attacker's", is_minor=True),
    main=ResultPart("odds", "thousandths", to_a_percent=10),
)
def combat_odds(
    context: RuleContext,
    *,
    in_city: bool,
    on_hills: bool,
    handicap: str,
    ai: bool,
    combat_limit: int | None,
    **sides: Any,
) -> Outcome:
    """The chance that the attacker lands enough hits first, as the game shows it.

    Each side is a unit or a plain strength. Add forests, rivers, fortifying and a city's defences
    to `defender_modifier`. Odds are in thousandths, and strengths in hundredths.
    """
    own = own_formula(context, "combat_odds")
    attacker, defender = _unit(context, "attacker", sides), _unit(context, "defender", sides)
    if obstacle := _obstacle(attacker, defender, in_city, on_hills):
        raise NoResultError(f"{obstacle}, so the game would not allow this attack.")
    attacker.announce()
    defender.announce()
    context.caveat("Add forests, rivers, fortifying and a city's defences to the defender's bonus.")
    if own:
        for side in (attacker, defender):
            side.require_strength()
        wild = {
            "attacker_is_animal": attacker.is_on("bAnimal"),
            "defender_is_animal": defender.is_on("bAnimal"),
        }
        fight_inputs = {"in_city": in_city, "on_hills": on_hills, "combat_limit": combat_limit}
        return by_dll.odds(
            own, handicap=handicap, ai=ai, traits=attacker.traits, **fight_inputs, **wild, **sides
        )
    settings = _settings(context, attacker, combat_limit)
    ours = attacker.side(defender, settings.full_health)
    theirs = defender.side(attacker, settings.full_health)
    if max(ours.hit_points, theirs.hit_points) > settings.full_health:
        raise NoResultError(f"No unit has more than {settings.full_health:,} hit points.")
    if settings.full_health - theirs.hit_points >= settings.combat_limit:
        raise NoResultError(
            "The defender is at the combat limit, so the game would not allow this attack."
        )
    places = ["City"] * in_city + ["Hills"] * on_hills
    net = _net_modifier(attacker, defender, theirs.modifier, handicap, ai, places)
    theirs = replace(theirs, modifier=net)

    fight = settings.fight(ours, theirs, partial(context.wrapped, what="a product of strengths"))
    strengths = f"{fight.attacker_strength / 100:,.2f} against {fight.defender_strength / 100:,.2f}"
    context.step("The strengths, rounded down to hundredths", strengths)
    context.step("The chance to win a round, rounded up", f"{fight.round_odds / 10}%")
    damage = f"{fight.damage_dealt:,} dealt, {fight.damage_taken:,} taken"
    context.step("The damage of a hit, rounded down", damage)
    context.step("Hits to win, rounded up", fight.hits_to_win)
    context.step("Hits to lose, rounded up", fight.hits_to_lose)
    shown = shown_odds(fight.odds)
    context.step("The chance to land those hits first, each term rounded to 0.1%", shown)

    points = []
    for modifier in context.charted(sorted({*_CHARTED_MODIFIERS, theirs.modifier})):
        with suppress(NoResultError):
            odds = settings.fight(ours, replace(theirs, modifier=modifier)).odds
            points.append((modifier, odds / 10))
    chart = Chart.line("The defender's net bonus, %", "Odds, %", points, theirs.modifier)
    goal = "to retreat" if settings.combat_limit < settings.full_health else "to win"
    return Outcome(asdict(fight), f"{shown} {goal}", chart, {"Strength": strengths})


def _unit(context: RuleContext, side: str, given: Mapping[str, Any]) -> Fighter:
    prefix = f"{side}_"
    own = {name.removeprefix(prefix): v for name, v in given.items() if name.startswith(prefix)}
    return Fighter(context, given[side], **own)


def _obstacle(attacker: Fighter, defender: Fighter, in_city: bool, on_hills: bool) -> str:
    """Why these two can never meet so (`CvUnit::canMoveInto`, `canAttack` and `canDefend`)."""
    ours, theirs = attacker.text("Domain"), defender.text("Domain")
    if _AIR in (ours, theirs):
        return "Aircraft strike and intercept, by other rules"
    if ours == "DOMAIN_IMMOBILE" or attacker.is_on("bOnlyDefensive"):
        return f"{attacker.name} can only defend"
    if attacker.is_on("bAnimal") and (in_city or defender.is_on("bAnimal")):
        return "Animals keep out of cities, and are all on one side"
    # Land and water may meet where a unit goes everywhere, or where a mod has cities at sea.
    context = attacker.context.unrecorded()
    if {ours, theirs} == {_LAND, _SEA} or (theirs == _SEA and (in_city or on_hills)):
        is_amphibious = any(side.is_on("bCanMoveAllTerrain") for side in (attacker, defender))
        if not is_amphibious and not (in_city and define(context, _AT_WATER_CITIES)):
            return "Ships fight only at sea, and land units only ashore"
    return ""


def _settings(context: RuleContext, attacker: Fighter, limit: int | None) -> CombatSettings:
    health, sides = define(context, "MAX_HIT_POINTS"), define(context, "COMBAT_DIE_SIDES")
    if min(health, sides) <= 0:
        raise NoResultError("MAX_HIT_POINTS and COMBAT_DIE_SIDES must be above 0.")
    damage = define(context, "COMBAT_DAMAGE")
    if limit is None:
        limit = attacker.own("iCombatLimit") if attacker.id else health
    context.step(
        f"An even hit takes {damage:,} of {health:,} points; the attacker stops at {limit:,}"
    )
    return CombatSettings(health, sides, damage, limit)


def _net_modifier(
    attacker: Fighter, defender: Fighter, net: int, handicap: str, ai: bool, places: Sequence[str]
) -> int:
    """The game takes the attacker's special bonuses from the defender's."""
    context = defender.context
    if "Hills" in places and not defender.is_on("bNoDefensiveBonus"):
        net += (hills := define(context, "HILLS_EXTRA_DEFENSE"))
        context.step(f"{hills:+,}% for the hills", f"{net:+,}%")
    if sign := defender.is_on("bAnimal") - attacker.is_on("bAnimal"):
        # Animals belong to the barbarians, so both of the difficulty's bonuses count.
        fields = (f"i{'AI' * ai}{foe}Bonus" for foe in ("Animal", "Barbarian"))
        wild = sum(context.integer(HANDICAPS, handicap, field) for field in fields) * sign
        net += wild
        level, owner = context.name(HANDICAPS, handicap), "computer" if ai else "human"
        context.step(f"{wild:+,}% for a {owner} against an animal on {level}", f"{net:+,}%")
    own = defender.bonus_against(attacker, "UnitClassDefenseMods", [f"i{p}Defense" for p in places])
    context.step(f"The defender's {net:+,}%, and {own:+,}% in this fight", f"{net + own:+,}%")
    taken = attacker.bonus_against(defender, "UnitClassAttackMods", [f"i{p}Attack" for p in places])
    taken -= attacker.promoted("iKamikazePercent")  # On the ground, it helps the defender.
    context.step(f"Less the attacker's {taken:+,}% in this fight", f"{net + own - taken:+,}%")
    return net + own - taken

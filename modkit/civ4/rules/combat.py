"""Combat odds between two units, or between two plain strengths."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any

from modkit.civ4.rules.common import HANDICAP, HANDICAPS, UNITS, define, paired, total
from modkit.civ4.rules.fight import Arena, Side
from modkit.rules.inputs import Input, Number, OneEntry, SomeEntries, Switch
from modkit.rules.rule import Chart, ChartStyle, Outcome, Part, Series, rule
from modkit.rules.work import NoResultError, Work

TOPIC = "Combat"
_PROMOTIONS = "PromotionInfo"
_AGAINST_ANIMALS = ("iAnimalBonus", "iBarbarianBonus")
_CHARTED_MODIFIERS = range(-100, 201, 5)


def _for_both_sides() -> Iterator[Input]:
    """Side by side, so that in the window each has a column."""

    def inputs(side: str, unit: str) -> tuple[Input, ...]:
        own = f"{side[:3].title()}."
        return (
            OneEntry(side, side.title(), UNITS, unit, takes_number=True),
            SomeEntries(f"{side}_promotions", f"{own} promotions", _PROMOTIONS),
            Number(f"{side}_modifier", f"{own} bonus, %", 0, -10_000, 10_000),
            Number(f"{side}_hp", f"{own} hit points", None, 1, when_blank="full", is_minor=True),
            Number(f"{side}_first_strikes", f"{own} first strikes", maximum=20, is_minor=True),
            Number(f"{side}_chance_first_strikes", f"{own} chances", maximum=20, is_minor=True),
            Switch(f"{side}_immune", f"{own} ignores first strikes", is_minor=True),
        )

    for pair in zip(
        inputs("attacker", "UNIT_SWORDSMAN"), inputs("defender", "UNIT_ARCHER"), strict=True
    ):
        yield from pair


@dataclass(frozen=True)
class _Unit:
    """A unit with its promotions. A plain strength has no fields, so they all count as 0."""

    work: Work
    unit: str | int
    promotions: Sequence[str]
    modifier: int
    hp: int | None
    first_strikes: int
    chance_first_strikes: int
    immune: bool

    @property
    def name(self) -> str:
        return self.work.name(UNITS, self.unit) if isinstance(self.unit, str) else "Plain strength"

    def own(self, field: str) -> int:
        return self.work.integer(UNITS, self.unit, field) if isinstance(self.unit, str) else 0

    def promoted(self, field: str) -> int:
        return total(self.work, _PROMOTIONS, self.promotions, field)

    def text(self, field: str) -> str:
        return self.work.peek(UNITS, self.unit).text_of(field) if isinstance(self.unit, str) else ""

    def is_marked(self, field: str) -> bool:
        """A switch that is off is not worth a link in the steps."""
        return self.text(field) == "1" and bool(self.own(field))

    def bonus_against(self, other: "_Unit", class_field: str, place_fields: Sequence[str]) -> int:
        plain = sum(self.own(field) + self.promoted(field) for field in place_fields)
        plain += self.own("iAnimalCombat") if other.is_marked("bAnimal") else 0
        lists = {"UnitCombatMods": other.text("Combat"), "DomainMods": other.text("Domain")}
        sources = [(_PROMOTIONS, promotion, lists) for promotion in self.promotions]
        if isinstance(self.unit, str):
            sources.append((UNITS, self.unit, lists | {class_field: other.text("Class")}))
        return plain + sum(
            paired(self.work, kind, entry_id, field, key)
            for kind, entry_id, keys in sources
            for field, key in keys.items()
            if key
        )

    def side(self, other: "_Unit", full_health: int) -> Side:
        combat = self.own("iCombat") if isinstance(self.unit, str) else self.unit
        if combat <= 0:
            raise NoResultError(f"{self.name} has no strength, so there is no fight on the ground.")
        modifier = self.modifier + self.promoted("iCombatPercent")
        self.work.step(f"{self.name}, with {modifier:+,}%", combat)
        sure = self.first_strikes + self.own("iFirstStrikes") + self.promoted("iFirstStrikesChange")
        chances = self.chance_first_strikes + self.own("iChanceFirstStrikes")
        chances += self.promoted("iChanceFirstStrikesChange")
        if (
            other.immune
            or other.own("bFirstStrikeImmune")
            or other.promoted("bImmuneToFirstStrikes")
        ):
            sure = chances = 0
        least, most = max(0, sure), max(0, sure) + max(0, chances)
        self.work.step("Its first strikes", least if least == most else f"{least:,} to {most:,}")
        return Side(combat, modifier, self.hp or full_health, range(least, most + 1))


@rule(
    TOPIC,
    "Odds of an attack",
    *_for_both_sides(),
    Switch("in_city", "Defending a city"),
    Switch("on_hills", "Defending hills"),
    replace(HANDICAP, is_minor=True),
    Number("combat_limit", "Combat limit", None, when_blank="the attacker's", is_minor=True),
    main=Part("odds", "thousandths", to_a_percent=10),
)
def combat_odds(
    work: Work, in_city: bool, on_hills: bool, handicap: str, combat_limit: int | None, **sides: Any
) -> Outcome:
    attacker, defender = _unit(work, "attacker", sides), _unit(work, "defender", sides)
    arena = _arena(work, attacker, combat_limit)
    ours = attacker.side(defender, arena.full_health)
    theirs = defender.side(attacker, arena.full_health)
    if max(ours.hit_points, theirs.hit_points) > arena.full_health:
        raise NoResultError(f"No unit has more than {arena.full_health:,} hit points.")
    if attacker.is_marked("bOnlyDefensive"):
        work.note(f"{attacker.name} can only defend, so the game would not allow this attack.")
    elif arena.full_health - theirs.hit_points >= arena.combat_limit:
        work.note("The defender is at the combat limit, so the game would not allow this attack.")
    places = ["City"] * in_city + ["Hills"] * on_hills
    net = _net_modifier(attacker, defender, theirs.modifier, handicap, places)
    theirs = replace(theirs, modifier=net)

    fight = arena.fight(
        ours, theirs, lambda product: work.wrapped(product, "a product of strengths")
    )
    strengths = f"{fight.attacker_strength / 100:,.2f} against {fight.defender_strength / 100:,.2f}"
    work.step("The strengths, rounded down to hundredths", strengths)
    work.step("The chance to win a round, rounded up", f"{fight.round_odds / 10}%")
    damage = f"{fight.damage_dealt:,} dealt, {fight.damage_taken:,} taken"
    work.step("The damage of a hit, rounded down", damage)
    work.step("Hits to win, rounded up", fight.hits_to_win)
    work.step("Hits to lose, rounded up", fight.hits_to_lose)
    shown = "> 99.9%" if fight.odds > 999 else "< 0.1%" if fight.odds < 1 else f"{fight.odds / 10}%"
    work.step("The chance to land those hits first, each term rounded to 0.1%", shown)
    work.caveat("Add forests, rivers, fortifying and a city's defences to the defender's bonus.")

    points = []
    for modifier in work.charted(sorted({*_CHARTED_MODIFIERS, theirs.modifier})):
        with suppress(NoResultError):
            points.append(
                (modifier, arena.fight(ours, replace(theirs, modifier=modifier)).odds / 10)
            )
    x_label = "The defender's net bonus, %"
    chart = Chart(ChartStyle.LINE, x_label, "Odds, %", [Series(points)], theirs.modifier)
    goal = "to retreat" if arena.combat_limit < arena.full_health else "to win"
    return Outcome(asdict(fight), f"{shown} {goal}", chart, {"Strength": strengths})


def _unit(work: Work, side: str, given: Mapping[str, Any]) -> _Unit:
    prefix = f"{side}_"
    own = {name.removeprefix(prefix): v for name, v in given.items() if name.startswith(prefix)}
    return _Unit(work, given[side], **own)


def _arena(work: Work, attacker: _Unit, limit: int | None) -> Arena:
    health, sides = define(work, "MAX_HIT_POINTS"), define(work, "COMBAT_DIE_SIDES")
    if min(health, sides) <= 0:
        raise NoResultError("MAX_HIT_POINTS and COMBAT_DIE_SIDES must be above 0.")
    damage = define(work, "COMBAT_DAMAGE")
    if limit is None:
        limit = attacker.own("iCombatLimit") if isinstance(attacker.unit, str) else health
    work.step(f"An even hit takes {damage:,} of {health:,} points; the attacker stops at {limit:,}")
    return Arena(health, sides, damage, limit)


def _net_modifier(
    attacker: _Unit, defender: _Unit, net: int, handicap: str, places: Sequence[str]
) -> int:
    """The game takes the attacker's special bonuses from the defender's."""
    work = defender.work
    if "Hills" in places and not defender.is_marked("bNoDefensiveBonus"):
        net += (hills := define(work, "HILLS_EXTRA_DEFENSE"))
        work.step(f"{hills:+,}% for the hills", f"{net:+,}%")
    if sign := defender.is_marked("bAnimal") - attacker.is_marked("bAnimal"):
        # Animals belong to the barbarians, so both of the difficulty's bonuses count.
        wild = sum(work.integer(HANDICAPS, handicap, f) for f in _AGAINST_ANIMALS) * sign
        net += wild
        level = work.name(HANDICAPS, handicap)
        work.step(f"{wild:+,}% for a human against an animal on {level}", f"{net:+,}%")
    own = defender.bonus_against(attacker, "UnitClassDefenseMods", [f"i{p}Defense" for p in places])
    work.step(f"The defender's {net:+,}%, and {own:+,}% in this fight", f"{net + own:+,}%")
    taken = attacker.bonus_against(defender, "UnitClassAttackMods", [f"i{p}Attack" for p in places])
    taken -= attacker.promoted("iKamikazePercent")  # On the ground, it helps the defender.
    work.step(f"Less the attacker's {taken:+,}% in this fight", f"{net + own - taken:+,}%")
    return net + own - taken


RULES = (combat_odds,)

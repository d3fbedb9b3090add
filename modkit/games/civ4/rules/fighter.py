"""A unit in a fight, with all the promotions that it has."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from modkit.games.civ4.rules.fight import Side
from modkit.games.civ4.rules.kinds import PROMOTIONS, TRAITS, UNITS
from modkit.games.civ4.rules.prerequisites import as_written, misplaced
from modkit.games.civ4.rules.reading import pair_value, switched_on
from modkit.rules.context import NoResultError, RuleContext

_PREREQUISITES = ("PromotionPrereq", "PromotionPrereqOr1", "PromotionPrereqOr2")


@dataclass(frozen=True)
class Fighter:
    """A unit, or a plain strength. That has no fields, so they all count as 0."""

    context: RuleContext
    unit: str | int
    promotions: Sequence[str]
    """Those that it has earned."""
    traits: Sequence[str]
    modifier: int
    hp: int | None
    first_strikes: int
    chance_first_strikes: int
    immune: bool

    @property
    def id(self) -> str:
        """Blank for a plain strength."""
        return self.unit if isinstance(self.unit, str) else ""

    @property
    def name(self) -> str:
        return self.context.name(UNITS, self.id) if self.id else "Plain strength"

    @cached_property
    def free_promotions(self) -> list[str]:
        """Those that it is born with (`CvUnit::init`)."""
        context = self.context
        free = switched_on(context, UNITS, self.id, "FreePromotions") if self.id else []
        for trait in self.traits:
            if self.text("Combat") in switched_on(
                context, TRAITS, trait, "FreePromotionUnitCombats"
            ):
                free += switched_on(context, TRAITS, trait, "FreePromotions")
        return [each for each in dict.fromkeys(free) if context.has(PROMOTIONS, each)]

    @cached_property
    def all_promotions(self) -> list[str]:
        """Each counts once, however it was gained."""
        return [*dict.fromkeys((*self.free_promotions, *self.promotions))]

    def own(self, field: str) -> int:
        return self.context.integer(UNITS, self.id, field) if self.id else 0

    def promoted(self, field: str) -> int:
        return self.context.total(PROMOTIONS, self.all_promotions, field)

    def text(self, field: str) -> str:
        return self.context.peek(UNITS, self.id).text_of(field) if self.id else ""

    def is_on(self, field: str) -> bool:
        return bool(self.id) and self.context.is_on(UNITS, self.id, field)

    def bonus_against(self, other: "Fighter", class_field: str, place_fields: Sequence[str]) -> int:
        plain = sum(self.own(field) + self.promoted(field) for field in place_fields)
        plain += self.own("iAnimalCombat") if other.is_on("bAnimal") else 0
        lists = {"UnitCombatMods": other.text("Combat"), "DomainMods": other.text("Domain")}
        sources = [(PROMOTIONS, promotion, lists) for promotion in self.all_promotions]
        if self.id:
            sources.append((UNITS, self.id, lists | {class_field: other.text("Class")}))
        return plain + sum(
            pair_value(self.context, kind, entry_id, field, key)
            for kind, entry_id, keys in sources
            for field, key in keys.items()
            if key
        )

    def announce(self) -> None:
        """Say which promotions it is born with, and which it could not have earned."""
        context = self.context
        if free := self.free_promotions:
            context.step(f"{self.name} is born with {context.names(PROMOTIONS, free)}")
        for promotion, lack in self._unearnable():
            context.caveat(
                f"{self.name} cannot earn {context.name(PROMOTIONS, promotion)}{lack}. It could "
                "only be given it, or keep it through an upgrade."
            )

    def require_strength(self) -> int:
        combat = self.own("iCombat") if isinstance(self.unit, str) else self.unit
        if combat <= 0:
            raise NoResultError(f"{self.name} has no strength, so there is no fight on the ground.")
        return combat

    def side(self, other: "Fighter", full_health: int) -> Side:
        combat = self.require_strength()
        modifier = self.modifier + self.promoted("iCombatPercent")
        self.context.step(f"{self.name}, with {modifier:+,}%", combat)
        sure = self.first_strikes + self.own("iFirstStrikes") + self.promoted("iFirstStrikesChange")
        chances = self.chance_first_strikes + self.own("iChanceFirstStrikes")
        chances += self.promoted("iChanceFirstStrikesChange")
        is_immune = other.immune or other.own("bFirstStrikeImmune")
        if is_immune or other.promoted("bImmuneToFirstStrikes"):
            sure = chances = 0
        least, most = max(0, sure), max(0, sure) + max(0, chances)
        self.context.step("Its first strikes", least if least == most else f"{least:,} to {most:,}")
        return Side(combat, modifier, self.hp or full_health, range(least, most + 1))

    def _unearnable(self) -> Iterator[tuple[str, str]]:
        """Each with the prerequisite that it lacks, in words (`CvUnit::canAcquirePromotion`)."""
        context, held = self.context.unrecorded(), self.all_promotions
        earned = [each for each in self.promotions if each not in self.free_promotions]
        if not earned or not self.id:
            return
        moved = misplaced(context, PROMOTIONS, _PREREQUISITES)
        for promotion in earned:
            root = context.peek(PROMOTIONS, promotion)
            lists = [each.names for each in moved.get(promotion, ())]
            needed, either, other = (
                [name for name in names if context.has(PROMOTIONS, name)]
                for names in lists or [as_written(root, field) for field in _PREREQUISITES]
            )
            lacking = [name for name in needed if name not in held]
            lacking += either if {*either, *other}.isdisjoint(held) else []
            sorts = switched_on(context, PROMOTIONS, promotion, "UnitCombats")
            if root.child("UnitCombats") and self.text("Combat") not in sorts:
                yield promotion, ""
            elif lacking:
                yield promotion, f" without {context.name(PROMOTIONS, lacking[0])}"

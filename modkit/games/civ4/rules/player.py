"""Who pays: a human at the game's difficulty, or a computer player with its discounts."""

from dataclasses import dataclass, replace
from typing import Any

from modkit.games.civ4.data.entries import VALUE
from modkit.games.civ4.rules.common import (
    CIVILIZATIONS,
    ERA,
    ERAS,
    HANDICAP,
    HANDICAPS,
    SPEEDS,
    TECHS,
    position,
    ticked,
)
from modkit.model.nodes import Node
from modkit.rules.context import RuleContext
from modkit.rules.inputs import OneEntry, Switch
from modkit.rules.scaling import Scaling
from schemas.civ4.tables import DEFINE

AI = Switch("ai", "Computer player", is_minor=True)
OWN_HANDICAP = OneEntry(
    "own_handicap", "Its own difficulty", HANDICAPS, None, "usual", is_minor=True
)
CIVILIZATION = OneEntry("civilization", "Civilization", CIVILIZATIONS, None, "any", is_minor=True)
MINOR_ERA = replace(ERA, is_minor=True)
"""For rules in which the starting era only decides a computer player's own."""
PLAYER = (
    HANDICAP,
    AI,
    OneEntry("current_era", "Its era now", ERAS, None, "as it starts", is_minor=True),
    CIVILIZATION,
)


@dataclass(frozen=True)
class Player:
    """A player, with the settings of its game that tell what it starts with."""

    handicap: str
    """The game's."""
    ai: bool
    era: str = ""
    """The one that the game started in."""
    current_era: str | None = None
    own_handicap: str | None = None
    civilization: str | None = None

    def level(self, context: RuleContext) -> str:
        """The difficulty that it plays on."""
        if self.own_handicap:
            return self.own_handicap
        return context.text(DEFINE, "AI_HANDICAP", VALUE) if self.ai else self.handicap

    def free_techs(self, context: RuleContext) -> set[str]:
        """What it knows on the first turn (`CvGame::initFreeState`)."""
        reached = set(context.ids(ERAS)[position(context, ERAS, self.era) :])
        # To the game, a technology of no era is of era -1, and so comes before any start.
        eras = context.map_entries(TECHS, _era_of)
        free = {tech for tech, era in eras.items() if era is not None and era not in reached}
        free.update(ticked(context, HANDICAPS, self.handicap, "FreeTechs"))
        if self.ai:
            free.update(ticked(context, HANDICAPS, self.handicap, "AIFreeTechs"))
        if self.civilization:
            free.update(ticked(context, CIVILIZATIONS, self.civilization, "FreeTechs"))
        return free & eras.keys()

    def discount(self, scaling: Scaling, field: str) -> Scaling:
        """The two further steps that only a computer player gets."""
        if self.ai:
            scaling.by_field(HANDICAPS, self.handicap, field, "a computer player on {}")
            context, era = scaling.context, self.current_era or self.first_era(scaling.context)
            per_era = context.integer(HANDICAPS, self.handicap, "iAIPerEraModifier")
            percent = max(0, 100 + per_era * position(context, ERAS, era))
            scaling.by(percent, f"its being in {context.name(ERAS, era)}")
        return scaling

    def before_any_tech(self, context: RuleContext) -> "Player":
        """As it is while the game is being set up."""
        return replace(self, current_era=context.ids(ERAS)[0])

    def first_era(self, context: RuleContext) -> str:
        """That of its latest free technology (`CvTeam::setHasTech`)."""
        eras = context.map_entries(TECHS, _era_of)
        known = {eras[tech] for tech in self.free_techs(context.unrecorded())}
        return next(
            (era for era in reversed(context.ids(ERAS)) if era in known), context.ids(ERAS)[0]
        )


def player_in(context: RuleContext, era: str, **who: Any) -> Player:
    """A rule's player, with a note if no ordinary game has it in so early an era."""
    player = Player(era=era, **who)
    now = player.current_era
    if player.ai and now and position(context, ERAS, now) < position(context, ERAS, era):
        first = player.first_era(context)
        if position(context, ERAS, now) < position(context, ERAS, first):
            context.note(
                f"Its free technologies already put it in {context.name(ERAS, first)}. "
                f"Only a scenario can leave it in {context.name(ERAS, now)}."
            )
    return player


def _era_of(tech: Node) -> str | None:
    era = tech.child("Era")
    return era.text if era else None


def paced(scaling: Scaling, speed: str, era: str, field: str) -> Scaling:
    """Most costs are scaled by a field of the speed, then by the era's of the same name."""
    scaling.by_field(SPEEDS, speed, field, "{} speed")
    return scaling.by_field(ERAS, era, field, "starting in {}")

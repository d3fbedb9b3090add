"""Who pays: a human at the game's difficulty, or a computer player with its discounts."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from modkit.games.civ4.data.entries import VALUE
from modkit.games.civ4.rules.kinds import CIVILIZATIONS, ERAS, HANDICAPS, TECHS
from modkit.games.civ4.rules.reading import switched_on
from modkit.model.nodes import Node
from modkit.rules.context import RuleContext
from modkit.rules.scaling import Scaling
from schemas.civ4.tables import DEFINE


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
        reached = set(context.ids(ERAS)[context.position(ERAS, self.era) :])
        # To the game, a technology of no era is of era -1, and so comes before any start.
        eras = context.map_entries(TECHS, _era_of)
        free = {tech for tech, era in eras.items() if era is not None and era not in reached}
        return (free | self._given_techs(context)) & eras.keys()

    def _given_techs(self, context: RuleContext) -> set[str]:
        given = set(switched_on(context, HANDICAPS, self.handicap, "FreeTechs"))
        if self.ai:
            given.update(switched_on(context, HANDICAPS, self.handicap, "AIFreeTechs"))
        if self.civilization:
            given.update(switched_on(context, CIVILIZATIONS, self.civilization, "FreeTechs"))
        return given

    def discount(self, scaling: Scaling, field: str) -> Scaling:
        """The two further steps that only a computer player gets."""
        if self.ai:
            scaling.by_field(HANDICAPS, self.handicap, field, "a computer player on {}")
            context, era = scaling.context, self.current_era or self.first_era(scaling.context)
            per_era = context.integer(HANDICAPS, self.handicap, "iAIPerEraModifier")
            percent = max(0, 100 + per_era * context.position(ERAS, era))
            scaling.by(percent, f"its being in {context.name(ERAS, era)}")
        return scaling

    def before_any_tech(self, context: RuleContext) -> "Player":
        """As it is while the game is being set up."""
        return replace(self, current_era=context.ids(ERAS)[0])

    def first_era(self, context: RuleContext) -> str:
        """That of its latest free technology (`CvTeam::setHasTech`)."""
        order = context.ids(ERAS)
        if self.era == order[0] and not self._given_techs(context.unrecorded()):
            return order[0]  # This spares reading a large table.
        eras = context.map_entries(TECHS, _era_of)
        known = {eras[tech] for tech in self.free_techs(context.unrecorded())}
        return next((era for era in reversed(order) if era in known), order[0])


def player_in(context: RuleContext, era: str, **who: Any) -> Player:
    """A rule's player, with a note if no ordinary game has it in so early an era."""
    player = Player(era=era, **who)
    now, position = player.current_era, partial(context.position, ERAS)
    if player.ai and now and position(now) < position(era):
        first = player.first_era(context)
        if position(now) < position(first):
            context.note(
                f"Its free technologies already put it in {context.name(ERAS, first)}. "
                f"Only a scenario can leave it in {context.name(ERAS, now)}."
            )
    return player


def _era_of(tech: Node) -> str | None:
    era = tech.child("Era")
    return era.text if era else None

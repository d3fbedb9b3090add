"""The two units of a made-up fight, and the plots that they stand on."""

from collections.abc import Iterator
from typing import Any

from modkit.games.civ4.rules.dll.entity import Answer, Call, Entity, always
from modkit.games.civ4.rules.dll.infos import MADE_UP, Globals, Info
from modkit.games.civ4.rules.dll.run import Run, enum_of
from modkit.games.civ4.rules.dll.slots import Slots
from modkit.games.civ4.rules.kinds import PROMOTIONS, UNITS
from modkit.interpreter.numbers import enum_type
from modkit.interpreter.values import method
from modkit.model.nodes import Node

_SIDES = ("attacker", "defender")
_CHANGES = {
    "modifier": "changeExtraCombatPercent",
    "first_strikes": "changeExtraFirstStrikes",
    "chance_first_strikes": "changeExtraChanceFirstStrikes",
    "immune": "changeImmuneToFirstStrikesCount",
}
"""What each side's further inputs do to its unit."""


def _if_defended(name: str) -> Answer:
    return lambda plot, *_: plot.key == "defender" and bool(plot.run.given(name))


def _against_a_class(name: str) -> Answer:
    """A plain strength has none."""
    return lambda unit, unit_class: unit.call(name, unit_class) if unit_class >= 0 else 0


class Ground(Entity):
    """A plot of no particular terrain, with no feature, river or improvement."""

    offered = {  # noqa: RUF012
        "isCity": _if_defended("in_city"),
        "isHills": _if_defended("on_hills"),
        **dict.fromkeys(("isPeak", "isWater", "isRiverCrossing", "isRiver"), always(False)),
        **dict.fromkeys(("getX", "getY", "getPlotCity"), always(0)),
        "getOwner": always(enum_type("PlayerTypes")(-1)),
        "getTeam": always(enum_type("TeamTypes")(-1)),
        "getTerrainType": always(enum_of("TerrainInfo")(0)),
        "getFeatureType": always(enum_of("FeatureInfo")(-1)),
        "getImprovementType": always(enum_of("ImprovementInfo")(-1)),
    }

    @method("defenseModifier")
    def defence(self, *_: Any) -> int:
        """The rule's user adds that of the terrain and of a city to the defender's bonus."""
        return self.run.define("HILLS_EXTRA_DEFENSE") if self.offered["isHills"](self) else 0


class Unit(Entity):
    """The attacker or the defender. A plain strength is a land unit that has nothing else."""

    not_followed = ("setXY", "setupGraphical", "AI_init", "setName", "joinGroup")
    offered = dict.fromkeys(
        ("terrainAttackModifier", "terrainDefenseModifier", "AI_getBirthmark"), always(0)
    ) | {
        name: _against_a_class(name)
        for name in ("unitClassAttackModifier", "unitClassDefenseModifier")
    }

    def __init__(self, run: Run, tables: Globals, slots: Slots, side: str) -> None:
        super().__init__(run, "CvUnit", side, side)
        self._side, self._plot = side, Ground(run, "CvPlot", side, f"{side}_plot")
        self._tables, self._slots = tables, slots

    def calls(self) -> Iterator[Call]:
        run, side = self.run, self._side
        headings = (each.text.partition("{")[0] for each in run.linker.methods(self.cls, "init"))
        role = [enum_type("UnitAITypes")(-1)] * any("UnitAITypes" in each for each in headings)
        direction = enum_type("DirectionTypes")(-1)
        yield Call(self, "init", [0, self.type(), *role, self.owner(), 0, 0, direction])
        for promotion in run.given(f"{side}_promotions"):
            yield Call(self, "setHasPromotion", [run.entry(PROMOTIONS, promotion), True])
        for name, change in _CHANGES.items():
            if value := run.given(f"{side}_{name}"):
                yield Call(self, change, [int(value)])

    def __getitem__(self, member: str) -> Any:
        return self.info() if member == "m_pUnitInfo" else super().__getitem__(member)

    @method("getUnitType")
    def type(self) -> Any:
        unit = self.run.given(self._side)
        if isinstance(unit, str):
            return self.run.entry(UNITS, unit)
        limit = str(self.run.define("MAX_HIT_POINTS"))
        fields = (
            Node("iCombat", str(unit)),
            Node("iCombatLimit", limit),
            Node("Domain", "DOMAIN_LAND"),
        )
        position = MADE_UP + _SIDES.index(self._side)
        self._tables.add(UNITS, position, Node(UNITS, children=fields))
        return enum_of(UNITS)(position)

    @method("getUnitInfo")
    def info(self) -> Info:
        return self._tables.info(UNITS, self.type())

    @method("getOwner")
    def owner(self) -> Any:
        """The attacker's is the player, and the defender's has the traits that are given for it."""
        is_wild = self.run.given(f"{self._side}_is_animal")
        return self._slots.player_id(
            self._slots.barbarians if is_wild else _SIDES.index(self._side)
        )

    @method("isHuman")
    def is_human(self) -> bool:
        return not self.run.given(f"{self._side}_is_animal") and not self.run.given("ai")

    @method("plot", "getPlot")
    def plot(self) -> Ground:
        return self._plot

    @method("getDamage")
    def damage(self) -> Any:
        health = self.run.given(f"{self._side}_hp")
        return 0 if health is None else self.call("maxHitPoints") - health

    @method("combatLimit")
    def combat_limit(self) -> Any:
        limit = self.run.given("combat_limit") if self._side == _SIDES[0] else None
        return self.call("combatLimit") if limit is None else limit

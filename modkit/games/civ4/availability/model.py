"""Who can get each technology, civic, project, building, unit, build, promotion and event.

It follows a game that starts in the first era. It leaves out what depends on the map or on the
course of a game, such as resources and religions, so it errs towards calling an entry reachable.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, reduce
from operator import and_, or_

from modkit.base.memo import memoized
from modkit.base.words import listed
from modkit.games.civ4.availability.classes import Civilizations, Classes, Who
from modkit.games.civ4.availability.fields import Tables
from modkit.games.civ4.availability.obstacles import COST, Obstacles
from modkit.games.civ4.availability.prerequisites import Prerequisites
from modkit.games.civ4.availability.ways import Cause, Need, Reason, Way
from schemas.civ4.availability import (
    BUILDINGS,
    BUILDS,
    CIVICS,
    CIVILIZATIONS,
    EVENTS,
    GIFTS,
    OBTAINABLE,
    OFFERS,
    PROMOTIONS,
    TECHS,
    UNIQUES,
    UNITS,
    GivingFields,
)

OUTSIDE_THE_XML = "the mod's scripts, scenarios or defines"
"""Stands for the giver of what they name."""

_NOT_OFFERED = {
    BUILDS: "no unit has it among its Builds",
    PROMOTIONS: "it comes only with a leader, and is no unit's LeaderPromotion",
    EVENTS: "no trigger has it among its Events, and no event leads to it",
}
# These reach another player than the one who has the giver.
_TO_ANYONE = ("Capture", "AnyonePrereqProject", "BarbarianClass")


class Availability:
    """The ways to each entry of a mod, and the civilizations that can go them."""

    def __init__(
        self, tables: Tables, *, has_stock_rules: bool = True, named_outside: Collection[str] = ()
    ) -> None:
        """`named_outside` has the entries and classes that scripts or scenarios may hand out."""
        self.tables, self.has_stock_rules = tables, has_stock_rules
        self._named_outside = named_outside
        self.civilizations = Civilizations(tables(CIVILIZATIONS).ids)
        self.classes = {kind: Classes(tables, kind, self.civilizations) for kind in UNIQUES}
        self._prerequisites = Prerequisites(tables, self.classes[BUILDINGS])
        self._obstacles = Obstacles(tables, self.classes, self._prerequisites, has_stock_rules)

    @cached_property
    def kinds(self) -> dict[str, str]:
        """Of each entry that a player might get."""
        return {name: kind for kind in OBTAINABLE for name in self.tables(kind).ids}

    def needs(self, name: str) -> Sequence[Need]:
        return self._prerequisites.of(self.kinds[name]).get(name, ())

    def ways(self, name: str) -> Sequence[Way]:
        """Those that nothing bars outright. Their needs may still be out of reach."""
        return self._ways.get(name, ())

    def unlocks(self, name: str) -> Sequence[str]:
        """The entries that need it, or that it hands out."""
        return self._unlocks.get(name, ())

    def who_gets(self, name: str) -> list[str]:
        return self.civilizations.names(self._who.get(name, 0))

    def is_reachable(self, name: str) -> bool:
        return name in self._who

    def unreachable(self) -> list[str]:
        return [name for name in self.kinds if name not in self._who]

    def takers(self, way: Way) -> Who:
        """Those who can meet its needs."""
        return reduce(and_, map(self._meeting, way.needs), way.who)

    def makers(self, name: str) -> Who:
        """Those who can make, research or earn it without its being handed out."""
        return reduce(or_, (self.takers(way) for way in self.ways(name) if not way.giver), 0)

    def why_not_made(self, name: str) -> list[Reason]:
        """Nothing if somebody can, or if it is of a sort that is only ever offered."""
        kind = self.kinds[name]
        return [] if self.makers(name) or self._must_be_offered(kind, name) else self._barring(name)

    def _barring(self, name: str) -> list[Reason]:
        kind = self.kinds[name]
        reasons = [*self._obstacles.of(kind).get(name, ())]
        is_offered = any(way.giver for way in self.ways(name))
        if not self._entitled(kind, name):
            reasons.append(self._not_entitled(kind, name))
        elif self._must_be_offered(kind, name) and not is_offered and not reasons:
            reasons.append(Reason(Cause.UNLISTED, _NOT_OFFERED[kind]))
        else:
            reasons += self._unmet(name, self._entitled(kind, name))
        return reasons

    def why_not(self, name: str) -> list[Reason]:
        """Nothing if somebody can get it."""
        if self.is_reachable(name):
            return []
        reasons = self._barring(name)
        givers = tuple({way.giver: None for way in self.ways(name) if way.giver})
        if givers and all(
            reason.cause in (Cause.SWITCHED_OFF, Cause.UNLISTED) for reason in reasons
        ):
            text = f"it comes only from {listed(givers)}, which those who may have it cannot get"
            reasons.append(Reason(Cause.GIVER, text, blockers=givers))
        return reasons

    def _unmet(self, name: str, who: Who) -> Iterator[Reason]:
        for need in self.needs(name):
            value = need.written or next(iter(need.one_of))
            wanted, able = need.written or " or ".join(need.one_of), self._meeting(need)
            if not any(map(self.is_reachable, need.one_of)) and not able & who:
                text = f"it needs {wanted}, which nobody can get"
                yield Reason(Cause.PREREQUISITE, text, need.field, value, need.one_of)
            elif who & able:
                who &= able
            else:
                text = (
                    f"it needs {wanted}, which {listed(self.civilizations.names(who))} cannot get"
                )
                yield Reason(Cause.OTHER_CIVILIZATIONS, text, need.field, value)

    def _not_entitled(self, kind: str, name: str) -> Reason:
        if kind == TECHS:
            return Reason(Cause.SWITCHED_OFF, "every civilization has it among its DisableTechs")
        classes = self.classes[kind]
        group = classes.class_of[name]
        text = f"it is not the default of {group}, and no civilization lists it for that class"
        if classes.defaults.get(group) == name:
            text = f"every civilization lists something else for {group}"
        for civilization, rows in classes.uniques.items():
            if other := next((g for g, member in rows.items() if member == name), None):
                text = f"its class is {group}, but the list of {civilization} has it under {other}"
                return Reason(Cause.UNLISTED, text, classes.member_field, group)
        return Reason(Cause.UNLISTED, text, classes.member_field)

    def _entitled(self, kind: str, name: str) -> Who:
        """Those who may make or research it, once they have what it needs."""
        if kind in self.classes:
            return self.classes[kind].owners(name)
        return self.civilizations.everyone & ~self._barred_techs.get(name, 0)

    @cached_property
    def _barred_techs(self) -> dict[str, Who]:
        barred = self.civilizations.by_row(self.tables(CIVILIZATIONS).lists("DisableTechs"))
        return {tech: who for tech, who in barred.items() if tech in self.tables(TECHS).ids}

    def _must_be_offered(self, kind: str, name: str) -> bool:
        if kind == PROMOTIONS:
            return name in self.tables(kind).values("bLeader")
        return kind in _NOT_OFFERED

    @cached_property
    def _ways(self) -> dict[str, list[Way]]:
        found: dict[str, list[Way]] = {}
        for ways in (self._own_ways(), self._offers(), self._gifts(), self._special_ways()):
            for name, way in ways:
                if way.who:
                    found.setdefault(name, []).append(way)
        return found

    def _own_ways(self) -> Iterator[tuple[str, Way]]:
        for kind in OBTAINABLE:
            barred, needs = self._obstacles.of(kind), self._prerequisites.of(kind)
            for name in self.tables(kind).ids:
                who = name not in barred and self._entitled(kind, name)
                if who and not self._must_be_offered(kind, name):
                    yield name, Way(who, (*needs.get(name, ()),))

    def _offers(self) -> Iterator[tuple[str, Way]]:
        for name, way in self._handed_out(OFFERS):
            kind = self.kinds[name]
            reasons = self._obstacles.of(kind).get(name, ())
            if all(reason.field == COST for reason in reasons):
                who = way.who & self._entitled(kind, name)
                yield name, way._replace(who=who, needs=(*way.needs, *self.needs(name)))

    def _gifts(self) -> Iterator[tuple[str, Way]]:
        adding = self.tables(EVENTS).values("iBuildingChange")
        for name, way in self._handed_out(GIFTS):
            if way.field != "BuildingClass" or adding.get(way.giver) == "1":
                yield name, way

    def _handed_out(self, fields: GivingFields) -> Iterator[tuple[str, Way]]:
        bits, everyone = self.civilizations.bits, self.civilizations.everyone
        for target, kind, field in (
            (target, kind, field)
            for target, by_kind in fields.items()
            for kind, tags in by_kind.items()
            for field in tags
        ):
            for giver, rows in self.tables(kind).lists(field).items():
                needs = (Need(field, (giver,)),) if kind in OBTAINABLE else ()
                able = bits[giver] if kind == CIVILIZATIONS else everyone
                for row in rows:
                    for name, who in self._meant_by(target, row).items():
                        if name != giver:
                            yield name, Way(who & able, needs, giver, field)

    @memoized
    def _meant_by(self, kind: str, name: str) -> dict[str, Who]:
        """The entries that a name stands for, and to whom."""
        for classes in self.classes.values():
            if classes.kind == kind:
                return classes.members(name)
        return {name: self.civilizations.everyone} if name in self.tables(kind).ids else {}

    def _special_ways(self) -> Iterator[tuple[str, Way]]:
        units, everyone = self.tables(UNITS), self.civilizations.everyone
        # The game itself makes animals, and a great general of any unit that can lead.
        for field in ("bAnimal", "LeaderPromotion", "iLeaderExperience"):
            for unit, value in units.values(field).items():
                if value != "0":
                    yield unit, Way(self._entitled(UNITS, unit), (), unit, field)
        columns = self.tables(CIVICS).values("CivicOptionType")
        for building, column in self.tables(BUILDINGS).values("CivicOption").items():
            way = Way(everyone, (Need("CivicOption", (building,)),), building, "CivicOption")
            yield from ((civic, way) for civic, its in columns.items() if its == column)
        for word in self._named_outside:
            meant = [word] if word in self.kinds else []
            for classes in self.classes.values():
                meant += classes.members(word) if word in classes.ids else ()
            yield from ((name, Way(everyone, (), OUTSIDE_THE_XML)) for name in meant)

    @cached_property
    def _unlocks(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in self.kinds:
            needed = [option for need in self.needs(name) for option in need.one_of]
            givers = (way.giver for way in self.ways(name) if way.giver not in ("", name))
            for earlier in dict.fromkeys([*needed, *givers]):
                found.setdefault(earlier, []).append(name)
        return found

    def _meeting(self, need: Need, who: dict[str, Who] | None = None) -> Who:
        who, able = self._who if who is None else who, need.waived_for
        for option in need.one_of:
            able |= who.get(option, 0)
        return self.civilizations.everyone if able and need.field in _TO_ANYONE else able

    @cached_property
    def _who(self) -> dict[str, Who]:
        """From nothing, each entry is tried again whenever more players get what it waits for."""
        who: dict[str, Who] = {}
        waiting: dict[str, set[str]] = {}
        queue = [*self._ways]
        for name in queue:
            before = reached = who.get(name, 0)
            for way in self._ways[name]:
                able = way.who & ~reached
                for need in way.needs:
                    if able & ~(meeting := self._meeting(need, who)):
                        able &= meeting
                        for option in need.one_of:
                            waiting.setdefault(option, set()).add(name)
                    if not able:
                        break
                reached |= able
            if reached != before:
                who[name] = reached
                queue += waiting.pop(name, ())
        return who

"""What keeps every player from making, researching or earning something, whatever else it has."""

from collections.abc import Iterator, Mapping
from functools import cached_property, reduce
from operator import or_

from modkit.base.memo import memoized
from modkit.games.civ4.availability.classes import Classes, Who
from modkit.games.civ4.availability.fields import Tables
from modkit.games.civ4.availability.prerequisites import Prerequisites
from modkit.games.civ4.availability.ways import Cause, Reason
from schemas.civ4.availability import (
    BUILDINGS,
    CITY_CONDITIONS,
    CLASS_LIMITS,
    PROJECTS,
    PROMOTIONS,
    SPECIAL_BUILDINGS,
    TECHS,
    TRIGGERS,
    UNITS,
)

COST = "iCost"
_Found = Iterator[tuple[str, Reason]]

_OFF, _IMPOSSIBLE = Cause.SWITCHED_OFF, Cause.IMPOSSIBLE
_NO_COST = (COST, "-1", _OFF, "its cost is -1")
# By kind: a field, the value or sign that bars the entry, and why.
_BARRING_VALUES = {
    TECHS: [("bDisable", "1", _OFF, "it is disabled")],
    UNITS: [_NO_COST],
    BUILDINGS: [
        _NO_COST,
        ("iMaxLatitude", "-1", _IMPOSSIBLE, "no city lies below latitude 0. For no limit, use 90"),
    ],
    PROJECTS: [
        _NO_COST,
        *(
            (limit, "0", _IMPOSSIBLE, f"its {limit} is 0. Only -1 means no limit")
            for limit in CLASS_LIMITS[:2]
        ),
    ],
    TRIGGERS: [
        ("iPercentGamesActive", "0", _OFF, "it is active in 0% of games"),
        ("iPercentGamesActive", "-1", _OFF, "it is active in no game"),
        ("iWeight", "0", _OFF, "its weight is 0"),
        ("iWeight", "-2", _OFF, "its weight is below -1"),
        (
            "iMaxOurLandmass",
            "0",
            _IMPOSSIBLE,
            "it is for players with cities on no landmass. Only -1 means no limit",
        ),
    ],
}


class Obstacles:
    """The reasons that lie in an entry's own values, or in those of its class."""

    def __init__(
        self,
        tables: Tables,
        classes: Mapping[str, Classes],
        prerequisites: Prerequisites,
        has_stock_rules: bool,
    ) -> None:
        self._tables, self._classes, self._prerequisites = tables, classes, prerequisites
        self._has_stock_rules = has_stock_rules

    @memoized
    def of(self, kind: str) -> Mapping[str, list[Reason]]:
        found: dict[str, list[Reason]] = {}
        for name, reason in self._reasons(kind):
            found.setdefault(name, []).append(reason)
        return found

    def _reasons(self, kind: str) -> _Found:
        table = self._tables(kind)
        for field, barring, cause, text in _BARRING_VALUES.get(kind, ()):
            reason = Reason(cause, text, field)
            yield from ((n, reason) for n, value in table.values(field).items() if value == barring)
        if kind in self._classes:
            yield from self._limited_to_none(self._classes[kind])
        if kind in (BUILDINGS, TRIGGERS):
            yield from self._obsolete(kind)
        # DLLs often add further prerequisites and kinds of combat, in tags of their own.
        if kind == UNITS and self._has_stock_rules:
            yield from self._superseded()
        if kind == PROMOTIONS and self._has_stock_rules:
            yield from self._for_no_unit()

    def _limited_to_none(self, classes: Classes) -> _Found:
        for limit in CLASS_LIMITS:
            limits = self._tables(classes.kind).values(limit)
            for name, group in classes.class_of.items() if "0" in limits.values() else ():
                if limits.get(group) == "0":
                    text = f"the {limit} of {group} is 0. Only -1 means no limit"
                    yield name, Reason(_IMPOSSIBLE, text, classes.member_field)

    def _obsolete(self, kind: str) -> _Found:
        table, prerequisites = self._tables(kind), self._prerequisites
        needs, field = prerequisites.of(kind), "ObsoleteTech" + "s" * (kind == TRIGGERS)
        ends = [(n, field, tech, tech) for n, rows in table.lists(field).items() for tech in rows]
        if kind == BUILDINGS:
            of_specials = self._tables(SPECIAL_BUILDINGS).values(field)
            ends += (
                (name, "SpecialBuildingType", special, of_specials[special])
                for name, special in table.values("SpecialBuildingType").items()
                if special in of_specials
            )
        for name, blamed, value, tech in ends:
            if prerequisites.known_before(needs.get(name, ())) & prerequisites.bit(tech):
                text = f"whoever has its prerequisites knows {tech}, which makes it obsolete"
                yield name, Reason(_IMPOSSIBLE, text, blamed, value)

    def _superseded(self) -> _Found:
        """`CvCity::allUpgradesAvailable`: no city offers a unit once it offers all its upgrades."""
        classes, field = self._classes[UNITS], "UnitClassUpgrades"
        for unit, groups in self._tables(UNITS).lists(field).items():
            owners = classes.owners(unit)
            upgrades = [
                (upgrade, group, who & owners)
                for group in groups
                for upgrade, who in classes.members(group).items()
                if who & owners
            ]
            if not owners or reduce(or_, (who for _, _, who in upgrades), 0) != owners:
                continue
            if all(self._comes_with(upgrade, unit, who) for upgrade, _, who in upgrades):
                upgrade, group, _ = upgrades[0]
                text = f"its upgrade {upgrade} needs no more than it does, and so replaces it"
                yield unit, Reason(_IMPOSSIBLE, text, field, group)

    def _comes_with(self, upgrade: str, unit: str, who: Who) -> bool:
        """Whether a city that could train the unit is sure to be able to train the upgrade."""
        table, classes, needs = self._tables(UNITS), self._classes[UNITS], self._prerequisites
        limits = (self._tables(classes.kind).values(limit) for limit in CLASS_LIMITS)
        known, wanted = (needs.known_before(needs.of(UNITS).get(u, ())) for u in (unit, upgrade))
        return (
            upgrade != unit
            and not wanted & ~known
            and bool(wanted or upgrade not in needs.of(UNITS))
            and table.values(COST).get(upgrade) != "-1"
            and not who & ~classes.owners(upgrade)
            and all(of.get(classes.class_of.get(upgrade, ""), "-1") == "-1" for of in limits)
            and all(
                of.get(upgrade) in (None, "-1", of.get(unit))
                for of in map(table.values, CITY_CONDITIONS)
            )
        )

    def _for_no_unit(self) -> _Found:
        """`isPromotionValid`: a unit's kind of combat must suit it and its prerequisites."""
        table, field = self._tables(PROMOTIONS), "UnitCombats"
        in_use = {*self._tables(UNITS).values("Combat").values()}
        for name in table.ids:
            combats = in_use.intersection(table.lists(field).get(name, ()))
            if not combats:
                yield name, Reason(Cause.UNLISTED, "no unit is of one of its UnitCombats", field)
                continue
            for need in self._prerequisites.of(PROMOTIONS).get(name, ()):
                if need.one_of[0] in table.ids:
                    combats &= set().union(*(self._combats_with.get(p, ()) for p in need.one_of))
                if not combats:
                    text = f"no unit of its UnitCombats can have {' or '.join(need.one_of)}"
                    yield name, Reason(_IMPOSSIBLE, text, need.field, blockers=need.one_of)
                    break

    @cached_property
    def _combats_with(self) -> dict[str, set[str]]:
        """For each promotion, the kinds of combat that it lists or that start with it."""
        lists, units = self._tables(PROMOTIONS).lists("UnitCombats"), self._tables(UNITS)
        found = {name: {*combats} for name, combats in lists.items()}
        for unit, promotions in units.lists("FreePromotions").items():
            for promotion in promotions:
                found.setdefault(promotion, set()).add(units.values("Combat").get(unit, ""))
        return found

"""What the game asks of a player who wants to make, research or earn something."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, reduce
from graphlib import CycleError, TopologicalSorter
from operator import and_, or_

from modkit.base.memo import memoized
from modkit.games.civ4.availability.classes import Classes
from modkit.games.civ4.availability.fields import Tables
from modkit.games.civ4.availability.ways import Need
from schemas.civ4.availability import (
    BUILDINGS,
    BUILDS,
    CIVICS,
    EVENTS,
    GIFTS,
    PROJECTS,
    PROMOTIONS,
    SPECIAL_BUILDINGS,
    TECHS,
    TRIGGERS,
    UNITS,
)

# By kind: the fields of which every row is needed, with the kind of that row.
_ALL_OF = {
    TECHS: {"AndPreReqs": TECHS},
    CIVICS: {"TechPrereq": TECHS},
    PROJECTS: {"TechPrereq": TECHS, "AnyonePrereqProject": PROJECTS, "PrereqProjects": PROJECTS},
    BUILDINGS: {"PrereqTech": TECHS, "TechTypes": TECHS},
    UNITS: {"PrereqTech": TECHS, "TechTypes": TECHS, "PrereqBuilding": BUILDINGS},
    BUILDS: {"PrereqTech": TECHS},
    PROMOTIONS: {"PromotionPrereq": PROMOTIONS, "TechPrereq": TECHS},
    TRIGGERS: {"AndPreReqs": TECHS, "PrereqEvents": EVENTS, "Civic": CIVICS},
    EVENTS: {"PrereqTech": TECHS},
}
_IN_THE_CITY, _IN_THE_EMPIRE = "BuildingClassNeededs", "PrereqBuildingClasses"


class Prerequisites:
    """Each entry's needs. A name that its table lacks is none, as in the game."""

    def __init__(self, tables: Tables, building_classes: Classes) -> None:
        self._tables, self._classes = tables, building_classes

    @memoized
    def of(self, kind: str) -> Mapping[str, Sequence[Need]]:
        found: dict[str, list[Need]] = {}
        for name, need in self._needs(kind):
            found.setdefault(name, []).append(need)
        return found

    def known_before(self, needs: Sequence[Need]) -> int:
        """The technologies that a player who meets these needs is sure to have, as bits."""
        forced, techs = self._forced, 0
        for _, one_of, _, _ in needs:
            if one_of:
                techs |= reduce(and_, [forced.get(name, 0) for name in one_of])
        return techs

    def bit(self, tech: str) -> int:
        position = self._tables(TECHS).index.positions.get(tech)
        return 0 if position is None else 1 << position

    def _needs(self, kind: str) -> Iterator[tuple[str, Need]]:
        table = self._tables(kind)
        for field, target in _ALL_OF[kind].items():
            needs: dict[str, Need | None] = {}
            for name, rows in table.lists(field).items():
                for row in rows:
                    if row not in needs:
                        needs[row] = self._need_of(field, target, row)
                    if need := needs[row]:
                        yield name, need
        if kind in (TECHS, TRIGGERS):
            techs = self._tables(TECHS).ids
            for name, rows in table.lists("OrPreReqs").items():
                if options := tuple(row for row in rows if row in techs):
                    yield name, Need("OrPreReqs", options)
        if kind == PROMOTIONS:
            yield from self._either_promotion()
        if kind == BUILDINGS:
            yield from self._of_buildings()

    def _need_of(self, field: str, kind: str, name: str) -> Need | None:
        if name not in self._tables(kind).ids:
            return None
        # A civic can spare a unit the special building that it needs.
        is_special = name in self._tables(BUILDINGS).values("SpecialBuildingType")
        return Need(field, (name,), waived_for=self._classes.everyone if is_special else 0)

    def _either_promotion(self) -> Iterator[tuple[str, Need]]:
        """`CvUnit::canAcquirePromotion` looks at the second only if there is a first."""
        table = self._tables(PROMOTIONS)
        seconds = table.values("PromotionPrereqOr2")
        for name, first in table.values("PromotionPrereqOr1").items():
            if first in table.ids:
                options = (first, *([seconds[name]] if seconds.get(name) in table.ids else ()))
                yield name, Need("PromotionPrereqOr1", options)

    def _of_buildings(self) -> Iterator[tuple[str, Need]]:
        table, classes = self._tables(BUILDINGS), self._classes
        of_specials = self._tables(SPECIAL_BUILDINGS).values("TechPrereq")
        for name, special in table.values("SpecialBuildingType").items():
            if self.bit(tech := of_specials.get(special, "")):
                yield name, Need("SpecialBuildingType", (tech,), special)
        for field in (_IN_THE_CITY, _IN_THE_EMPIRE):
            for name, rows in table.lists(field).items():
                for group in (row for row in rows if row in classes.ids):
                    # A city is not asked for what its civilization does not have at all.
                    waived = classes.without(group) if field == _IN_THE_CITY else 0
                    yield name, Need(field, tuple(classes.members(group)), group, waived)

    @cached_property
    def _forced(self) -> dict[str, int]:
        """For each technology: itself, and those on every way to it. None that is in a cycle."""
        needs, forced = self.of(TECHS), dict[str, int]()
        given = {
            tech
            for kind, fields in GIFTS[TECHS].items()
            for field in fields
            for rows in self._tables(kind).lists(field).values()
            for tech in rows
        }
        asked = {t: () if t in given else needs.get(t, ()) for t in self._tables(TECHS).ids}
        sorter = TopologicalSorter({t: [o for n in asked[t] for o in n.one_of] for t in asked})
        with suppress(CycleError):
            sorter.prepare()
        while ready := sorter.get_ready():
            for tech in ready:
                before = (reduce(and_, map(forced.__getitem__, n.one_of)) for n in asked[tech])
                forced[tech] = reduce(or_, before, self.bit(tech))
            sorter.done(*ready)
        return forced

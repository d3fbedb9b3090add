"""Prerequisites and upgrades that form a cycle."""

from collections.abc import Iterator, Mapping
from functools import reduce
from itertools import pairwise
from operator import and_

from modkit.base.cycles import cycles_in
from modkit.games.civ4.availability.fields import Fields, Tables
from modkit.games.civ4.availability.model import Availability
from modkit.games.civ4.checks.meaning.faults import Fault, Spot
from modkit.model.findings import error, warning
from schemas.civ4.availability import UNITS
from schemas.civ4.references import PREREQUISITE_FIELDS

_UPGRADES = "UnitClassUpgrades"

CYCLE = error(
    "prerequisite-cycle",
    "These need each other, and the game follows them without end: {chain}.",
    "Remove one of the links.",
)
SHIFTED_CYCLE = error(
    CYCLE.key,
    "The game gives this prerequisite to {name}, since a module or a repeated Type shifts them. It "
    "then follows these without end: {chain}.",
    "Define each entry once, in the table's main file.",
)
UPGRADE_CYCLE = warning(
    "upgrade-cycle",
    "These upgrade in a circle: {chain}. A city does not offer a unit while it offers all its "
    "upgrades, so it may offer none of them.",
    "Remove one of the upgrades.",
)


def among_prerequisites(tables: Tables) -> Iterator[Fault]:
    for kind, fields in PREREQUISITE_FIELDS.items():
        table, links = tables(kind), dict[str, dict[str, str]]()
        for field in fields:
            for name, rows in table.lists(field).items():
                links.setdefault(name, {}).update((row, field) for row in rows if row in table.ids)
        for cycle in cycles_in(_in_order(table, links)):
            # Tables run from early to late, so the link that leaps furthest ahead is the mistake.
            name, needed = max(pairwise(cycle), key=lambda link: _leap(table, *link))
            spot = Spot.of(table, name, links[name][needed], needed)
            is_its_own = spot.definition in table.index.definitions(name)
            words = {"chain": " needs ".join(cycle), "name": name}
            yield Fault(CYCLE if is_its_own else SHIFTED_CYCLE, subject_of(cycle), spot, words)


def among_upgrades(model: Availability) -> Iterator[Fault]:
    table, classes = model.tables(UNITS), model.classes[UNITS]
    links = {
        unit: {
            upgrade: group
            for group in groups
            for upgrade, who in classes.members(group).items()
            if who & classes.owners(unit)
        }
        for unit, groups in table.lists(_UPGRADES).items()
    }
    for cycle in cycles_in(links):
        if reduce(and_, map(classes.owners, cycle)):
            unit, upgrade = min(pairwise(cycle), key=lambda link: _leap(table, *link))
            spot = Spot.of(table, unit, _UPGRADES, links[unit][upgrade])
            words = {"chain": " to ".join(cycle)}
            yield Fault(UPGRADE_CYCLE, subject_of(cycle), spot, words)


def subject_of(cycle: list[str]) -> str:
    return ",".join(sorted(set(cycle)))


def _in_order(table: Fields, links: Mapping[str, dict[str, str]]) -> dict[str, dict[str, str]]:
    return {name: links[name] for name in table.ids if name in links}


def _leap(table: Fields, start: str, end: str) -> int:
    return table.index.positions[end] - table.index.positions[start]

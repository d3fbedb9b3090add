"""Building the model from the digests, and running each check on it."""

from functools import cache

from modkit.games.civ4.availability.fields import Fields, TablePart, Tables
from modkit.games.civ4.availability.model import Availability
from modkit.games.civ4.checks.catalogue import Civ4Catalogue
from modkit.games.civ4.checks.dll_verdicts import has_stock_rules
from modkit.games.civ4.checks.meaning import civics, cycles, greetings, reach, tech_tree, uniques
from modkit.games.civ4.checks.meaning.faults import Fault, shortened
from modkit.games.civ4.checks.meaning.outside import OutsideNames
from schemas.civ4.availability import BUILDING_CLASSES, OBTAINABLE, READ_KINDS, UNIT_CLASSES
from schemas.civ4.editions import COLONIZATION

_HANDED_OUT = (*OBTAINABLE, UNIT_CLASSES, BUILDING_CLASSES)


def tables_of(mod: Civ4Catalogue) -> Tables:
    @cache
    def table(kind: str) -> Fields:
        parts = [TablePart(p.digest.written.size, p.digest.columns) for p in mod.slices(kind)]
        return Fields(mod.data, kind, mod.index(kind), parts)

    return table


def model_of(mod: Civ4Catalogue, outside: OutsideNames, tables: Tables) -> Availability | None:
    """None for Colonization, which has other rules, and if a file's contents are not known."""
    if mod.data.edition is COLONIZATION or any(map(mod.problems_of, READ_KINDS)):
        return None
    named = outside.among(name for kind in _HANDED_OUT for name in mod.index(kind).ids)
    return Availability(tables, has_stock_rules=has_stock_rules(mod.data), named_outside=named)


def all_faults(mod: Civ4Catalogue, outside: OutsideNames) -> list[Fault]:
    data, tables = mod.data, tables_of(mod)
    found = [*cycles.among_prerequisites(tables), *tech_tree.faults(tables)]
    if model := model_of(mod, outside, tables):
        wrong = [uniques.WrongClasses(model, classes) for classes in model.classes.values()]
        circles = [*cycles.among_upgrades(model)]
        explained = {name for each in wrong for name in each.explained()}
        explained.update(name for circle in circles for name in circle.subject.split(","))
        found += [
            *(fault for each in wrong for fault in each.faults()),
            *circles,
            *reach.faults(model, explained),
            # World of Civilization puts each first civic into its own column.
            *(() if data.assets.family.merges_entries else civics.faults(model)),
            *greetings.faults(tables),
        ]
    if data.read_only():  # The game has switched off some of its events, which is no mistake.
        found = [fault._replace(is_hidden=fault.type is reach.SWITCHED_OFF) for fault in found]
    return shortened(found)

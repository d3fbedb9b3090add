"""What the entries mean together: who can get what. No tree is read until a fault is found."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache

from modkit.games.civ4.availability.fields import Fields, TablePart
from modkit.games.civ4.availability.model import Availability
from modkit.games.civ4.checks.catalogue import Civ4Catalogue
from modkit.games.civ4.checks.meaning import civics, cycles, greetings, reach, tech_tree, uniques
from modkit.games.civ4.checks.meaning.faults import Fault, as_findings, shortened
from modkit.games.civ4.checks.meaning.outside import OutsideNames
from modkit.model.findings import Finding
from modkit.storage.contents import fingerprint_of
from modkit.xml.index import packed
from schemas.civ4.availability import CIVIC_OPTIONS, FIELDS, LEADERS
from schemas.civ4.editions import COLONIZATION

_KINDS = (*FIELDS, CIVIC_OPTIONS, LEADERS)


def findings(mod: Civ4Catalogue) -> Iterator[Finding]:
    """The faults are remembered by the fields that they rest on, which few edits touch."""
    data = mod.data
    outside = OutsideNames(data)
    inputs = (
        [_fingerprint(mod, kind) for kind in _KINDS],
        outside.fingerprint(),
        (data.edition.name, data.assets.family, data.has_stock_dll),
    )
    faults = data.files.remember_each(
        (Fault.__name__, data.layers), {"": inputs}, lambda _: [_faults(mod, outside.read())]
    )
    found = as_findings(mod, faults[""])
    # The game has switched off some of its own events, which is nobody's mistake.
    meant = reach.SWITCHED_OFF.key if data.read_only() else ""
    return (replace(f, is_hidden=True) if f.key == meant else f for f in found)


def _fingerprint(mod: Civ4Catalogue, kind: str) -> str:
    parts = [f"{len(mod.problems_of(kind))}"]
    for source, slices in mod.files(kind).items():
        parts += [repr(source), packed(mod.index(kind).owners[source])]
        for part in slices:
            parts += [repr(part.digest.written.options), part.digest.columns_fingerprint]
    return fingerprint_of(packed(parts).encode(errors="backslashreplace"))


def _faults(mod: Civ4Catalogue, outside: Collection[str]) -> list[Fault]:
    data = mod.data

    @cache
    def tables(kind: str) -> Fields:
        parts = [TablePart(p.digest.written.size, p.digest.columns) for p in mod.slices(kind)]
        return Fields(data, kind, mod.index(kind), parts)

    found = [*cycles.among_prerequisites(tables), *tech_tree.faults(tables)]
    # What an unreadable file holds is not known, and Colonization has other rules.
    if data.edition is not COLONIZATION and not any(map(mod.problems_of, _KINDS)):
        model = Availability(tables, has_stock_rules=data.has_stock_dll, named_outside=outside)
        causes = [*uniques.faults(model), *cycles.among_upgrades(model)]
        found += [
            *causes,
            *reach.faults(model, {name for fault in causes for name in fault.explains}),
            # World of Civilization puts each first civic into its own column.
            *(() if data.assets.family.merges_entries else civics.faults(model)),
            *greetings.faults(tables),
        ]
    return shortened(found)

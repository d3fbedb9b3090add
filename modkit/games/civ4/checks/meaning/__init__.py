"""What the entries mean together: who can get what. No tree is read until a fault is found."""

from collections.abc import Iterator

from modkit.games.civ4.availability.fields import is_misread
from modkit.games.civ4.checks.catalogue import Civ4Catalogue
from modkit.games.civ4.checks.dll_verdicts import has_stock_rules
from modkit.games.civ4.checks.meaning.faults import Fault, as_findings
from modkit.games.civ4.checks.meaning.outside import OutsideNames
from modkit.model.findings import Finding
from modkit.storage.contents import fingerprint_of
from modkit.xml.index import packed
from schemas.civ4.availability import READ_KINDS
from schemas.civ4.references import PREREQUISITE_FIELDS


def findings(mod: Civ4Catalogue) -> Iterator[Finding]:
    """The faults are remembered by the fields that they rest on, which few edits touch."""
    data, outside = mod.data, OutsideNames(mod.data)

    def work_out(_: object) -> list[list[Fault]]:
        from modkit.games.civ4.checks.meaning.every_check import all_faults  # Seldom needed.

        return [all_faults(mod, outside)]

    inputs = model_inputs(mod, outside)
    faults = data.files.remember_each(Fault.__name__, {data.layers: inputs}, work_out)
    return as_findings(mod, faults[data.layers])


def model_inputs(mod: Civ4Catalogue, outside: OutsideNames) -> object:
    """All that the model of who gets what rests on."""
    data = mod.data
    return (
        [_fingerprint(mod, kind) for kind in READ_KINDS],
        [kind for kind in READ_KINDS if is_misread(data, kind, mod.index(kind))],
        outside.fingerprint(),
        (data.edition.name, data.assets.family, has_stock_rules(data)),
        [data.second_pass_errs(kind) for kind in PREREQUISITE_FIELDS],
    )


def _fingerprint(mod: Civ4Catalogue, kind: str) -> str:
    inputs = mod.index(kind), mod.digests(kind), mod.problems_of(kind)
    purpose = _fingerprint, kind, mod.data.layers
    return mod.data.files.remember(purpose, inputs, lambda: _of_columns(mod, kind))


def _of_columns(mod: Civ4Catalogue, kind: str) -> str:
    parts = [f"{len(mod.problems_of(kind))}"]
    for source, slices in mod.files(kind).items():
        parts += [repr(source), packed(mod.index(kind).owners[source])]
        for part in slices:
            options = part.digest.written.options
            overwriting = [number for number, own in options.items() if own.overwrites]
            parts += [repr(overwriting), part.digest.columns_fingerprint]
    return fingerprint_of(packed(parts).encode(errors="backslashreplace"))

"""Everything that `check` looks for in a Civilization IV mod. Each module has one subject."""

from collections.abc import Sequence
from dataclasses import replace

from modkit.checks.overflow import overflows
from modkit.civ4.checks import digests, files, references, sense, tables
from modkit.civ4.checks.abridged import Abridged
from modkit.civ4.checks.catalogue import Civ4Catalogue, Stock
from modkit.civ4.data import Civ4Data
from modkit.findings import Finding, Severity
from modkit.rules.rule import Rule
from modkit.xml.checking.flagging import up_to_a_dll, with_repairs
from modkit.xml.checking.roster import packed
from modkit.xml.checking.studies import Studies


def findings(data: Civ4Data, baseline: Civ4Data, rules: Sequence[Rule] = ()) -> list[Finding]:
    studies = Studies.of(data.files)
    stock = studies.remembered("stock", baseline.fingerprint(), lambda: _study(baseline))
    mod = digests.catalogue(data)
    known = () if data.read_only() else stock.known_faults
    return [
        *(
            replace(finding, is_hidden=True) if finding.identity in known else finding
            for finding in _in(mod, stock, baseline)
        ),
        *(() if data.why_no_formulas() else overflows(rules, Abridged(mod, rules), data.files)),
    ]


def _study(baseline: Civ4Data) -> Stock:
    game, kinds = digests.catalogue(baseline), [kind.name for kind in baseline.kinds()]
    stock = Stock(
        {kind: packed(game.roster(kind).ids) for kind in kinds},
        {kind: baseline.declared_tags(kind) for kind in kinds},
    )
    # An unreadable file of the game's is shown all the same: it explains why others are hidden.
    known = frozenset(
        f.identity
        for f in _in(game, stock, baseline)
        if f.severity is not Severity.ERROR and f.key != "missing-layer"
    )
    return stock._replace(known_faults=known)


def _in(mod: Civ4Catalogue, stock: Stock, baseline: Civ4Data) -> list[Finding]:
    data = mod.data
    # The executable parses and validates; only what happens after that is up to a DLL.
    by_the_executable = [*with_repairs(data, mod.problems()), *mod.form]
    # Every part says what it needs before any is read, so that a file is parsed once for all.
    parts = [part.findings(mod, stock) for part in (files, references, tables)]
    by_the_dll = [finding for part in (*parts, sense.findings(data, baseline)) for finding in part]
    return by_the_executable + [
        up_to_a_dll(f) if data.assets.code.is_present else f for f in by_the_dll
    ]

"""Everything that `check` looks for in a Civilization IV mod. Each module has one subject."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from modkit.checks.overflow import overflows
from modkit.checks.xml.element_findings import with_repairs
from modkit.games.civ4.checks import (
    art,
    defines,
    digests,
    dll_texts,
    files,
    gameplay,
    layout,
    lsystems,
    meaning,
    missing_defines,
    naming,
    references,
    scripts,
    tables,
    tags,
    texts,
    values,
)
from modkit.games.civ4.checks.catalogue import Civ4Catalogue, Stock
from modkit.games.civ4.checks.dll_verdicts import judged
from modkit.games.civ4.checks.sampling import SampledData
from modkit.games.civ4.data.tables import Civ4Data
from modkit.games.civ4.rules.following import has_changed_rule
from modkit.model.findings import Finding, Severity
from modkit.rules.rule import Rule
from modkit.xml.index import packed
from schemas.civ4.editions import COLONIZATION


def findings(data: Civ4Data, baseline: Civ4Data, rules: Sequence[Rule] = ()) -> list[Finding]:
    inputs = {"stock": baseline.fingerprint()}
    stock = data.files.remember_each("game", inputs, lambda _: [_stock_of(baseline)])["stock"]
    mod = digests.catalogue(data)
    known = () if data.read_only() else stock.known_faults
    return [
        *(
            replace(finding, is_hidden=True) if finding.identity in known else finding
            for finding in naming.named(mod, _findings_in(mod, stock, baseline))
        ),
        *scripts.findings(mod, stock),
        *dll_texts.findings(mod),
        *naming.named(mod, art.findings(mod, baseline)),
        *(() if data.why_no_formulas() else _overflows(mod, rules)),
    ]


def _overflows(mod: Civ4Catalogue, rules: Sequence[Rule]) -> Iterable[Finding]:
    """Only of the stock formulas: interpreting a mod's own for every entry would take minutes."""
    stock = [
        rule for rule in rules if rule.is_checked and not has_changed_rule(mod.data, rule.name)
    ]
    return overflows(stock, SampledData(mod, stock), mod.data.files)


def _stock_of(baseline: Civ4Data) -> Stock:
    game, kinds = digests.catalogue(baseline), [kind.name for kind in baseline.kinds()]
    stock = Stock(
        {kind: packed(game.index(kind).ids) for kind in kinds},
        {kind: baseline.declared_tags(kind) for kind in kinds},
        layout.entry_paths(game),
        texts.keys_by_file(game),
    )
    # An unreadable file of the game's is shown all the same: it explains why others are hidden.
    known = frozenset(
        f.identity
        for f in _findings_in(game, stock, baseline)
        if f.severity is not Severity.ERROR and f.key != "missing-layer"
    )
    return stock._replace(known_faults=known)


def _findings_in(mod: Civ4Catalogue, stock: Stock, baseline: Civ4Data) -> list[Finding]:
    data = mod.data
    # The executable parses and validates; only what happens after that is up to a DLL.
    problems = with_repairs(data, mod.problems())
    misplaced = [*layout.findings(mod, stock)]
    # The parser may tolerate misplaced entries, but it must not sound as if all were well.
    unread = {finding.place.file for finding in misplaced if finding.key == layout.NOT_FOUND.key}
    form = (f for f in mod.form if f.severity is Severity.ERROR or f.place.file not in unread)
    # Every part says what it needs before any is read, so that a file is parsed once for all.
    parts = [part.findings(mod, stock) for part in (tags, references, tables, lsystems)]
    parts += files.findings(data), meaning.findings(mod), missing_defines.findings(mod)
    if data.edition is not COLONIZATION:  # There, other fields may be left unset.
        parts.append(values.findings(mod))
    parts.append(texts.findings(mod, stock))  # It reads at once, so it comes after those.
    parts.append(defines.findings(data, baseline))
    if not data.why_no_formulas():
        parts.append(gameplay.findings(data, baseline))
    by_the_dll = (*misplaced, *(finding for part in parts for finding in part))
    return [*problems, *form, *judged(mod, by_the_dll)]

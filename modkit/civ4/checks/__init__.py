"""Everything that `check` looks for in a Civilization IV mod. Each module has one subject."""

from dataclasses import replace

from modkit.civ4.checks import files, references, schema, sense, tables
from modkit.civ4.data import Civ4Data
from modkit.findings import Finding, Severity
from modkit.xml.flagging import up_to_a_dll, with_repairs


def findings(data: Civ4Data, stock: Civ4Data) -> list[Finding]:
    found = _in(data, stock)
    if data.read_only():
        return found
    # An unreadable file of the game's is shown all the same: it explains why others are hidden.
    known = {
        f.identity
        for f in _in(stock, stock)
        if f.severity is not Severity.ERROR and f.key != "missing-layer"
    }
    return [
        replace(finding, is_hidden=True) if finding.identity in known else finding
        for finding in found
    ]


def _in(data: Civ4Data, stock: Civ4Data) -> list[Finding]:
    # The executable parses and validates; only what happens after that is up to a DLL.
    by_the_executable = [*with_repairs(data, data.problems()), *schema.findings(data)]
    by_the_dll = [
        finding
        for part in (files, references, tables, sense)
        for finding in part.findings(data, stock)
    ]
    return by_the_executable + [up_to_a_dll(f) if data.assets.dll else f for f in by_the_dll]

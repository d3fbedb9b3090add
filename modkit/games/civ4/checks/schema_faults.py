"""Making one finding of a schema fault that a file has many times."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from modkit.games.civ4.checks.schema import MISSING
from modkit.model.findings import Finding, Fix, Severity

_FLOOD = 4


def folded(found: list[Finding], schema_name: str) -> Iterator[Finding]:
    """The same error all over a file has one cause, as a rule in the schema."""
    alike = defaultdict(list)
    for finding in found:
        if finding.severity is Severity.ERROR and (finding.key == MISSING.key or not finding.fix):
            alike[finding.message].append(finding)
    for finding in found:
        flood = alike[finding.message]
        if len(flood) < _FLOOD:
            yield finding
        elif finding is not flood[0]:
            yield replace(finding, is_hidden=True)
        else:
            fixes = [other.fix for other in flood if other.fix]
            advice = f"This file has it {len(flood):,} times, so look at {schema_name}."
            if fixes:
                advice += f" If that is right, the fix mends them all. {finding.advice}"
            yield replace(finding, advice=advice, fix=_as_one(fixes) if fixes else None)


def _as_one(fixes: Sequence[Fix]) -> Fix:
    return replace(
        fixes[0],
        is_certain=all(fix.is_certain for fix in fixes),
        splices=tuple(splice for fix in fixes for splice in fix.splices),
        additions=tuple(address for fix in fixes for address in fix.additions),
    )

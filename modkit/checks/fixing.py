"""Applying the fixes that findings carry."""

import zlib
from collections.abc import Sequence

from modkit.base.errors import ModkitError
from modkit.base.grouping import grouped_by
from modkit.edits.field_edits import add_fields, set_values
from modkit.model.findings import Finding
from modkit.workspace.workspace import Workspace
from parsers.splice import Splice, spliced

_MOST_ROUNDS = 20


def apply_fix(workspace: Workspace, finding: Finding) -> None:
    """As one undo step."""
    assert finding.fix is not None
    if finding.fix.values:
        set_values(workspace, finding.fix.values, f"Fix {finding.key}")
    elif finding.fix.additions:
        add_fields(workspace, finding.fix.additions, f"Fix {finding.key}")
    elif not _splice_all(workspace, [finding]):
        raise ModkitError(
            "the file has changed since it was checked; try again in a moment", finding.place
        )


def fix_all(workspace: Workspace) -> tuple[list[Finding], list[Finding]]:
    """Apply every certain fix. Returns what was mended, and the findings that are left."""
    fixed: list[Finding] = []
    found = workspace.findings()
    for _ in range(_MOST_ROUNDS):  # One fault can hide the next.
        certain = [f for f in found if f.fix and f.fix.is_certain and not f.is_hidden]
        by_value = [finding for finding in certain if finding.fix and not finding.fix.splices]
        mended = _splice_all(workspace, [finding for finding in certain if finding not in by_value])
        for finding in by_value:
            apply_fix(workspace, finding)
        if not mended and not by_value:
            break
        fixed += [*mended, *by_value]
        found = workspace.findings()
    return fixed, found


def _splice_all(workspace: Workspace, findings: Sequence[Finding]) -> list[Finding]:
    """Those that still fit their file and do not overlap an earlier one."""
    applied = []
    with workspace.history.step(f"Fix {', '.join(dict.fromkeys(f.key for f in findings))}"):
        for path, in_file in grouped_by(findings, lambda finding: finding.place.file).items():
            data, taken = workspace.files.require(path), list[Splice]()
            checksum = zlib.crc32(data)
            for finding in in_file:
                fix = finding.fix
                if fix and fix.checksum == checksum and not _overlap(fix.splices, taken):
                    taken += fix.splices
                    applied.append(finding)
            workspace.files.write(path, spliced(data, taken))
    return applied


def _overlap(some: Sequence[Splice], others: Sequence[Splice]) -> bool:
    return any(a.start <= b.end and b.start <= a.end for a in some for b in others)

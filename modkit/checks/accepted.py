"""A baseline file: findings that a mod has accepted, known by their subject and not their line."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from modkit.base.errors import ModkitError, Place
from modkit.model.findings import Finding
from modkit.storage import disk, stored
from modkit.storage.exports import write_output

FORMAT = 1


def write_baseline(findings: Iterable[Finding], path: Path) -> Path:
    if path.exists():
        _read(path)  # Nothing but a baseline is replaced.
    accepted = [
        {"key": key, "subject": subject} for key, subject in sorted(f.identity for f in findings)
    ]
    text = json.dumps({"format": FORMAT, "accepted": accepted}, indent=2)
    return write_output(path, f"{text}\n".encode())


def not_accepted(findings: Sequence[Finding], baseline: Path) -> list[Finding]:
    """A fault that was accepted once is still new the second time that it is made."""
    left, fresh = _read(baseline), []
    for finding in findings:
        left[finding.identity] -= 1
        if left[finding.identity] < 0:
            fresh.append(finding)
    return fresh


def _read(path: Path) -> Counter[tuple[str, str]]:
    data = disk.read_if_present(path)
    if data is None:
        raise ModkitError("there is no such baseline. Make it with --write-baseline.", Place(path))
    try:
        accepted = stored.part(stored.read_versioned(data, FORMAT), "accepted", list)
        return Counter(
            (stored.part(i, "key", str), stored.part(i, "subject", str)) for i in accepted
        )
    except stored.LaterFormatError as error:
        raise ModkitError("this baseline was written by a later Modkit", Place(path)) from error
    except ValueError as error:
        line = error.lineno if isinstance(error, json.JSONDecodeError) else None
        raise ModkitError("this is not a baseline that Modkit wrote", Place(path, line)) from error

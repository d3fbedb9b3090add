"""Findings, with their fixes and baselines."""

from typing import cast

from modkit.api import results
from modkit.api.topic import Topic
from modkit.api.values import PathLike, optional_path
from modkit.checks import accepted
from modkit.checks.fixing import fix_all
from modkit.model.findings import Finding
from modkit.workspace.excerpts import source_line


class Checking(Topic):
    """Looking for mistakes."""

    def check(
        self,
        *,
        fix: bool = False,
        everything: bool = False,
        baseline: PathLike | None = None,
        write_baseline: PathLike | None = None,
    ) -> results.Check:
        """The findings, the worst first. `fix` first makes the edits that are certain.

        `everything` adds those that the base game has too, or that another finding speaks for.
        Those in the `baseline` file are left out, and `write_baseline` accepts all into a new one.
        """
        workspace = self._workspace
        old, new = optional_path(baseline, "baseline"), optional_path(write_baseline, "baseline")
        with self._edit() as warnings:  # A bad baseline takes the fixes back too.
            fixed, found = fix_all(workspace) if fix else ([], workspace.findings())
            shown = [finding for finding in found if everything or not finding.is_hidden]
            file = accepted.write_baseline(shown, new) if new else old
            fresh = accepted.not_accepted(shown, file) if file else shown
        return {
            "findings": [
                {**as_result(each), "source": each.source or source_line(workspace, each.place)}
                for each in fresh
            ],
            "hidden": len(found) - len(shown),
            "accepted": len(shown) - len(fresh),
            "fixed": [*map(as_result, fixed)],
            "warnings": warnings,
        }


def as_result(finding: Finding) -> results.Finding:
    return cast(results.Finding, finding.as_json())

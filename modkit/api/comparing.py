"""What differs between two versions of a mod or a saved game, and bringing that in."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, Self, cast

from modkit.api import results
from modkit.api.checking import as_result
from modkit.api.topic import Topic
from modkit.api.values import PathLike, as_choice, as_path, optional_text
from modkit.base.errors import ModkitError, Place
from modkit.merge.conflicts import Side
from modkit.model.comparison import Difference
from modkit.workspace.paths import full_path
from modkit.workspace.workspace import Workspace

if TYPE_CHECKING:
    from modkit.diff.versions import ModDiff


class Comparing(Topic):
    """Comparing versions, reporting on them and merging them."""

    def diff(self, other: Self | None = None, *, revision: str | None = None) -> results.Diff:
        """What changed from this mod or save to the other.

        Alone, from the game to this mod, or from a git `revision` of it.
        """
        workspace, later = self._workspace, self._later(other)
        game, place = workspace.game, Place(workspace.path)
        if later and later.game is not game:
            cause = f"this is for {game.title}, but {later.path.name} is for {later.game.title}"
            if later.game.key == game.key:
                cause = f"{later.path.name} is not the same kind of file as this"
            raise ModkitError(cause, place)
        if game.has_mods or revision is not None:
            return cast(results.Diff, self._mod_diff(other, revision).comparison.as_json())
        if later is None:
            raise ModkitError("name a later saved game to compare this with", place)
        return {"changes": _changes(later.changes_since(workspace))}

    def effects(self, other: Self | None = None, *, revision: str | None = None) -> results.Effects:
        """As `diff`, for mods, with what the changes do in play."""
        from modkit.diff.effects.search import find_effects

        compared = self._mod_diff(other, revision)
        found, caveats = find_effects(compared)
        return {
            **cast(results.Diff, compared.comparison.as_json()),
            "effects": [cast(results.Effect, effect.as_json()) for effect in found],
            "caveats": list(caveats),
        }

    def report(
        self, path: PathLike, other: Self | None = None, *, revision: str | None = None
    ) -> results.Report:
        """Write a web page of the `effects` and the findings."""
        from modkit.html_report.writing import write_report

        target = full_path(as_path(path, "path"))
        return cast(results.Report, write_report(self._mod_diff(other, revision), target))

    def merge(
        self, old: PathLike, new: PathLike, *, prefer: Literal["mine", "theirs"] | None = None
    ) -> results.Merge:
        """Bring in upstream's changes from the `old` folder to the `new` one.

        If there are `conflicts`, nothing changes unless `prefer` settles them.
        """
        from modkit.edits.upstream import propose

        side = as_choice(prefer, Side, "prefer")
        proposal = propose(self._workspace, as_path(old, "old"), as_path(new, "new"), {}, side)
        if side or not proposal.conflicts:
            proposal.draft.make(self._workspace)
        conflicts = [
            {"entry": c.entry, "field": c.field, "file": c.file}
            | c.values._asdict()
            | {"kept": side and side.value}
            for c in proposal.conflicts
        ]
        return {
            "conflicts": cast(list[results.Conflict], conflicts),
            "incoming": _changes(proposal.incoming.changes),
            "incoming_files": dict(proposal.statuses),
            "saves": [cast(results.SaveRisk, risk._asdict()) for risk in proposal.incoming.saves],
            "new_findings": [*map(as_result, proposal.findings)],
            "warnings": list(proposal.warnings),
        }

    def _later(self, other: object) -> Workspace | None:
        if not isinstance(other, Topic | None):
            raise ModkitError(f"other takes a project from modkit.open, not {other!r}")
        return other._workspace if other else None

    def _mod_diff(self, other: object, revision: str | None) -> ModDiff:
        """From this mod to a later one, or else from a git revision or the game to this mod."""
        from modkit.diff.versions import ModDiff, compared_with

        workspace, later = self._workspace, self._later(other)
        revision = optional_text(revision, "revision")
        if later and revision is not None:
            raise ModkitError("compare with another version or with a revision, not with both")
        return ModDiff(later, workspace) if later else compared_with(workspace, revision)


def _changes(differences: Iterable[Difference]) -> list[results.Change]:
    return [cast(results.Change, each._asdict()) for each in differences]

"""What differs between two versions of a mod or a saved game, and what that does in play."""

from typing import cast

from modkit.api import results
from modkit.base.errors import ModkitError, Place
from modkit.diff.effects.search import find_effects
from modkit.diff.versions import ModDiff, compared_with
from modkit.workspace.workspace import Workspace


def mod_diff(workspace: Workspace, later: Workspace | None, revision: str | None) -> ModDiff:
    """From this mod to a later one, or else from a git revision or the game to this mod."""
    if later and revision is not None:
        raise ModkitError("compare with another version or with a revision, not with both")
    return ModDiff(later, workspace) if later else compared_with(workspace, revision)


def diff(workspace: Workspace, later: Workspace | None, revision: str | None) -> results.Diff:
    game, place = workspace.game, Place(workspace.path)
    if later and later.game is not game:
        cause = f"this is for {game.title}, but {later.path.name} is for {later.game.title}"
        if later.game.key == game.key:
            cause = f"{later.path.name} is not the same kind of file as this"
        raise ModkitError(cause, place)
    if game.has_mods or revision is not None:
        return cast(results.Diff, mod_diff(workspace, later, revision).comparison.as_json())
    if later is None:
        raise ModkitError("name a later saved game to compare this with", place)
    return {"changes": [cast(results.Change, c._asdict()) for c in later.changes_since(workspace)]}


def effects(workspace: Workspace, later: Workspace | None, revision: str | None) -> results.Effects:
    compared = mod_diff(workspace, later, revision)
    found, caveats = find_effects(compared)
    return {
        **cast(results.Diff, compared.comparison.as_json()),
        "effects": [cast(results.Effect, effect.as_json()) for effect in found],
        "caveats": list(caveats),
    }

"""Two versions of a mod, or a mod and its game, with what differs between them."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from modkit.data.address import Address
from modkit.data.comparison import Comparison
from modkit.data.difference import Difference
from modkit.data.tables import GameData
from modkit.errors import ModkitError, Place
from modkit.storage.revisions import turn_back
from modkit.workspace import Workspace


@dataclass(frozen=True)
class Compared:
    later: Workspace
    earlier: Workspace | None = None
    """None stands for the unmodded game."""
    revision: str = ""
    """The git revision that `earlier` has been turned back to."""
    left_out: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        game, other = self.later.game, self.earlier
        if other and other.game is not game:
            cause = f"this is for {other.game.title}, not for {game.title}"
            raise ModkitError(cause, Place(other.path))
        if not game.has_mods:
            raise ModkitError("this is for mods, not for saved games", Place(self.later.path))

    @cached_property
    def old(self) -> GameData:
        return self.earlier.data if self.earlier else self.later.baseline

    @cached_property
    def new(self) -> GameData:
        return self.later.data

    @cached_property
    def comparison(self) -> Comparison:
        found = self.later.game.compare_mods(self.old, self.new)
        return found._replace(warnings=[*self.left_out, *found.warnings])

    def name_of(self, kind: str, entry_id: str) -> str:
        """The same for both versions, so that a new name is no effect."""
        return self.new.name_of(kind, entry_id) or self.old.name_of(kind, entry_id)

    def address(self, change: Difference) -> Address:
        return self._entries[change.entry]._replace(field=change.field)

    @cached_property
    def _entries(self) -> dict[str, Address]:
        return {
            label: entry.address
            for data in (self.old, self.new)
            for kind in data.kinds()
            for entry in data.table(kind.name).entries
            for label in (entry.id, f"{entry.kind}:{entry.id}")
        }


def compared_with(workspace: Workspace, earlier: Path | str | None) -> Compared:
    """From another folder, a git revision or else the game, to this mod as it now is."""
    if earlier is None:
        return Compared(workspace)
    if isinstance(earlier, Path):
        # A copy that lies elsewhere is still meant for the game that this mod was found in.
        base = workspace.request.base or _game_above(workspace)
        return Compared(workspace, Workspace(replace(workspace.request, path=earlier, base=base)))
    if not workspace.game.has_mods:
        raise ModkitError(
            "--revision is for mods; name a later save instead", Place(workspace.path)
        )
    then = Workspace(workspace.request)
    return Compared(workspace, then, earlier, tuple(turn_back(then.files, then.path, earlier)))


def _game_above(workspace: Workspace) -> Path | None:
    folders = (workspace.path, *workspace.path.parents)
    return next(filter(None, map(workspace.game.game_folder, folders)), None)

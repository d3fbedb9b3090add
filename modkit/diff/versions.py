"""Opening two versions of a mod to compare them."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from modkit.base.errors import ModkitError, Place
from modkit.model.address import Address
from modkit.model.comparison import Comparison, Difference
from modkit.model.tables import GameData
from modkit.storage import disk
from modkit.storage.mod_folders import ModFolder
from modkit.storage.revisions import Revision, is_data_file, load_revision
from modkit.storage.versions import Version
from modkit.storage.working_copy import WorkingCopy
from modkit.workspace.workspace import Workspace
from modkit.xml.data import XmlData


@dataclass(frozen=True)
class ModDiff:
    """Two versions of a mod, or the game and a mod, and what differs between them."""

    later: Workspace
    earlier: Workspace | None = None
    """None stands for the unmodded game."""
    git: Revision | None = None
    """What `earlier` has been turned back to."""

    def __post_init__(self) -> None:
        game, other = self.later.game, self.earlier
        if other and other.game is not game:
            cause = f"this is for {other.game.title}, not for {game.title}"
            raise ModkitError(cause, Place(other.path))
        self.later.require_mods()

    @cached_property
    def old(self) -> GameData:
        return self.earlier.data if self.earlier else self.later.baseline

    @cached_property
    def new(self) -> GameData:
        return self.later.data

    @cached_property
    def comparison(self) -> Comparison:
        found = self.later.require_mods().compare(self.old, self.new)
        warnings = [*(self.git.left_out if self.git else ()), *found.warnings]
        return found._replace(warnings=warnings, other_files=self._other_files())

    @property
    def revision(self) -> str:
        return self.git.name if self.git else ""

    def name_of(self, kind: str, entry_id: str) -> str:
        """The same for both versions, so that a new name is no effect."""
        return self.new.name_of(kind, entry_id) or self.old.name_of(kind, entry_id)

    def address(self, change: Difference) -> Address:
        return self._entries[change.entry]._replace(field=change.field)

    def _other_files(self) -> dict[str, str]:
        """Whatever differs and feeds no table, by its name within the mod."""
        sides = [side for side in (self.old, self.new) if isinstance(side, XmlData)]
        tables = {s.path for data in sides for k in data.kinds() for s in data.sources(k.name)}
        before, after = _folder_of(self.earlier), _folder_of(self.later)
        old, new = (mod.listing() if mod else {} for mod in (before, after))
        statuses = {}
        for key in old | new:
            was, now = old.get(key), new.get(key)
            if was in tables or now in tables or (self.git and not is_data_file(was or now)):
                continue
            if after and now and not before:
                status = self._against_game(after, now)
            elif before and was and after and now:
                status = "" if before.reads_alike(was, after, now) else "changed"
            else:
                status = "added" if now else "deleted"
            mod, path = (after, now) if now else (before, was)
            if status and mod and path:
                statuses[path.relative_to(mod.path).as_posix()] = status
        if self.git and after:
            statuses |= self.git.other_files(after)
        return dict(sorted(statuses.items(), key=lambda item: item[0].lower()))

    def _against_game(self, mod: ModFolder, path: Path) -> str:
        """The files that make a folder a mod are no change to the game."""
        assert isinstance(self.old, XmlData)
        assert isinstance(self.new, XmlData)
        name, own = path.relative_to(mod.path).as_posix().lower(), self.new.layers[-1].folder
        if "/" not in name and path.suffix.lower() in (".ini", ".xml"):
            return ""
        parts = path.relative_to(own).parts if path.is_relative_to(own) else ()
        found = (disk.find_child(layer.folder, *parts) for layer in reversed(self.old.layers))
        if games := next(filter(None, found), None) if parts else None:
            return "" if mod.reads_alike(games, mod, path) else "changed"
        return "added"

    @cached_property
    def _entries(self) -> dict[str, Address]:
        return {
            label: entry.address
            for data in (self.old, self.new)
            for kind in data.kinds()
            for entry in data.table(kind.name).entries
            for label in (entry.id, f"{entry.kind}:{entry.id}")
        }


def compared_with(workspace: Workspace, earlier: Path | str | None) -> ModDiff:
    """From another folder, a git revision or else the game, to this mod as it now is."""
    if earlier is None:
        return ModDiff(workspace)
    if isinstance(earlier, Path):
        return ModDiff(workspace, Workspace(workspace.request_for(earlier), workspace.games))
    if not workspace.game.has_mods:
        raise ModkitError(
            "--revision is for mods; name a later save instead", Place(workspace.path)
        )
    then = Workspace(workspace.request, workspace.games)
    return ModDiff(workspace, then, load_revision(then.files, then.path, earlier))


def _folder_of(workspace: Workspace | None) -> ModFolder | None:
    """Read apart from the workspace, which would otherwise hold and watch all of its files."""
    if workspace is None or workspace.game.game_folder(workspace.path):
        return None
    files = Version(WorkingCopy(workspace.files.code_page), workspace.files.edits)
    return ModFolder(workspace.path, files)

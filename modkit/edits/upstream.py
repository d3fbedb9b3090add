"""Merging upstream's next version into a mod that was copied from an earlier one."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from modkit.base.errors import ModkitError, Place
from modkit.edits.drafts import Draft, draft_over
from modkit.merge.conflicts import Conflict, Resolver, Side, ThreeWay
from modkit.merge.mods import MergeResult, ModMerge
from modkit.model.comparison import Comparison
from modkit.model.findings import Finding, Severity
from modkit.model.tables import GameData
from modkit.storage.disk import real_path
from modkit.storage.mod_folders import ModFolder
from modkit.storage.versions import Version
from modkit.storage.working_copy import WorkingCopy
from modkit.workspace.workspace import Workspace


class UpstreamMerge:
    """A merge of upstream's changes into the open mod, which changes only once a draft is made."""

    def __init__(self, workspace: Workspace, old: Path, new: Path) -> None:
        self._workspace, self._mods = workspace, workspace.require_mods()
        if reason := workspace.data.read_only():
            raise ModkitError(reason, Place(workspace.path))
        shared = WorkingCopy(workspace.files.code_page)
        self._files = Version(shared, workspace.files.edits)
        folders = ThreeWay(self._upstream_folder(old), workspace.path, self._upstream_folder(new))
        mods = folders.each(lambda folder: ModFolder(folder, self._files))
        self._merge = ModMerge(shared, mods, self._load, self._mods.merge_rules)

    def outcome(self, choices: Mapping[Conflict, Side], otherwise: Side = Side.MINE) -> MergeResult:
        return self._merge.outcome(Resolver(choices, otherwise))

    def statuses(self, outcome: MergeResult) -> dict[str, str]:
        """Whether each file is added, deleted or changed, by its name within the mod."""
        return {
            path.relative_to(self._workspace.path).as_posix(): (
                "deleted" if new is None else "changed" if self._files.has(path) else "added"
            )
            for path, new in outcome.contents.items()
        }

    def incoming(self, outcome: MergeResult) -> Comparison:
        """My data before, against after."""
        return self._mods.compare(self._merge.data.mine, outcome.result)

    def new_findings(self, outcome: MergeResult) -> list[Finding]:
        """The errors and warnings that `check --all` gives after the merge and not before."""
        after = self._findings(outcome.result.files) if outcome.contents else []
        known = {found.identity for found in self._findings(self._files)} if after else set()
        return [found for found in after if found.identity not in known]

    def draft(self, outcome: MergeResult) -> Draft:
        return draft_over(self._files, outcome.contents, "Merge upstream")

    def _findings(self, files: WorkingCopy) -> list[Finding]:
        setup = self._workspace.setup
        found = self._workspace.findings_in(setup.load(files), setup.load_baseline(files))
        return [each for each in found if each.severity is not Severity.NOTE]

    def _upstream_folder(self, given: Path) -> Path:
        game, folder = self._workspace.games.identify(given)
        if game is not self._workspace.game or game.game_folder(folder):
            cause = f"this is no mod for {self._workspace.game.title}, so it cannot be upstream"
            raise ModkitError(cause, Place(given))
        if real_path(folder) == real_path(self._workspace.path):
            cause = "this is the mod being merged into. Upstream's versions need their own folders."
            raise ModkitError(cause, Place(given))
        return folder

    def _load(self, mod: ModFolder) -> GameData:
        """Over my mod's game, and with modules, whose entries are merged even while unloaded."""
        request = replace(self._workspace.request_for(mod.path), modules=True)
        return self._workspace.game.reader.set_up(request).load(mod.files)

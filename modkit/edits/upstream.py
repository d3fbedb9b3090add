"""Merging upstream's next version into a mod that was copied from an earlier one."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from modkit.base.errors import ModkitError, Place
from modkit.base.progress import report_progress
from modkit.edits.drafts import Draft, draft_over
from modkit.merge.conflicts import Conflict, Resolver, Side, ThreeWay
from modkit.merge.mods import ModMerge
from modkit.model.comparison import Comparison
from modkit.model.findings import Finding, Severity
from modkit.model.tables import GameData
from modkit.storage.disk import real_path
from modkit.storage.mod_folders import ModFolder
from modkit.storage.versions import Version
from modkit.storage.working_copy import WorkingCopy
from modkit.workspace.workspace import Workspace


@dataclass(frozen=True)
class Proposal:
    """A merge that has been worked out but not made, with what the user should see of it."""

    draft: Draft
    conflicts: Mapping[Conflict, Side]
    statuses: Mapping[str, str]
    """Whether each file is added, deleted or changed, by its name within the mod."""
    incoming: Comparison
    findings: list[Finding]
    """The errors and warnings that `check --all` gives after the merge and not before."""
    warnings: list[str]

    @property
    def new_findings(self) -> list[str]:
        return [f"{f.place.short}: {f.severity}: {f.text}" for f in self.findings]


def propose(
    workspace: Workspace,
    old: Path,
    new: Path,
    choices: Mapping[Conflict, Side],
    otherwise: Side | None = Side.MINE,
) -> Proposal:
    """`otherwise` is kept where there is no choice. With None, a conflict spares the check."""
    mods = workspace.require_mods()
    if reason := workspace.data.read_only():
        raise ModkitError(reason, Place(workspace.path))
    report_progress("Reading the three versions…")
    shared = WorkingCopy(workspace.files.code_page)
    files = Version(shared, workspace.files.edits)
    paths = ThreeWay(_upstream(workspace, old), workspace.path, _upstream(workspace, new))
    folders = paths.each(lambda path: ModFolder(path, files))
    merge = ModMerge(shared, folders, partial(_load, workspace), mods.merge_rules)
    report_progress("Merging the entries…")
    contents, conflicts, result, warnings = merge.run(Resolver(choices, otherwise or Side.MINE))
    report_progress("Listing what comes in…")
    incoming = mods.compare(merge.data.mine, result)
    statuses = {
        path.relative_to(workspace.path).as_posix(): (
            "deleted" if data is None else "changed" if files.has(path) else "added"
        )
        for path, data in contents.items()
    }
    report_progress("Checking the result…")
    after = _findings(workspace, result.files) if contents and (otherwise or not conflicts) else []
    known = {found.identity for found in _findings(workspace, files)} if after else set()
    findings = [found for found in after if found.identity not in known]
    draft = draft_over(files, contents, "Merge upstream")
    return Proposal(draft, conflicts, statuses, incoming, findings, warnings)


def _upstream(workspace: Workspace, given: Path) -> Path:
    game, folder = workspace.games.identify(given)
    if game is not workspace.game or game.game_folder(folder):
        cause = f"this is no mod for {workspace.game.title}, so it cannot be upstream"
        raise ModkitError(cause, Place(given))
    if real_path(folder) == real_path(workspace.path):
        cause = "this is the mod being merged into. Upstream's versions need their own folders."
        raise ModkitError(cause, Place(given))
    return folder


def _load(workspace: Workspace, mod: ModFolder) -> GameData:
    """Over my mod's game, and with modules, whose entries are merged even while unloaded."""
    request = replace(workspace.request_for(mod.path), modules=True)
    return workspace.game.reader.set_up(request).load(mod.files)


def _findings(workspace: Workspace, files: WorkingCopy) -> list[Finding]:
    found = workspace.findings_in(workspace.setup.load(files), workspace.setup.load_baseline(files))
    return [each for each in found if each.severity is not Severity.NOTE]

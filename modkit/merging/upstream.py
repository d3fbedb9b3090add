"""Merging upstream's next version into a mod that was copied from an earlier one."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from modkit.data.comparison import Comparison
from modkit.data.tables import Kind
from modkit.edits.drafts import Draft, draft_over
from modkit.errors import ModkitError, Place
from modkit.findings import Finding, Severity, worst_first
from modkit.games import full_path, identify
from modkit.merging.conflicts import Conflict, Referee, Side, Three
from modkit.merging.dialect import Family
from modkit.merging.documents import Documents
from modkit.merging.fields import FieldMerger
from modkit.merging.folders import ModFile, differing_files
from modkit.merging.plain_files import merge_plain_file
from modkit.merging.tables import TableMerger
from modkit.merging.tracks import TableFile, follow
from modkit.merging.verifying import verify
from modkit.merging.versions import Version
from modkit.storage.working_copy import Contents, WorkingCopy, parse_file
from modkit.workspace import Workspace
from modkit.xml.data import XmlData
from parsers.xml.document import XmlDocument


@dataclass(frozen=True)
class Outcome:
    """What a merge does with one set of choices."""

    contents: Mapping[Path, Contents]
    """Of the files that change. None deletes one."""
    fates: Mapping[str, str]
    """Whether each of them is added, deleted or changed, by its name within the mod."""
    conflicts: Mapping[Conflict, Side]
    result: XmlData
    warnings: list[str]


class UpstreamMerge:
    """Changes nothing until an outcome's draft is made."""

    def __init__(self, workspace: Workspace, old: Path, new: Path) -> None:
        self._workspace, self._dialect = workspace, workspace.game.merge_dialect()
        if reason := workspace.data.read_only():
            raise ModkitError(reason, Place(workspace.path))
        self._shared = WorkingCopy(workspace.files.code_page)
        self._files = Version(self._shared, workspace.files.edits)
        folders = Three(self._upstream_folder(old), workspace.path, self._upstream_folder(new))
        self._data = folders.each(lambda folder: self._load(folder, self._files))
        self._warnings: list[str] = []
        changed = differing_files(self._files, folders, self._data.mine)
        kinds = self._kinds_by_file()
        tables = (self._as_table(file, kinds) for file in changed)
        self._tables = {table.file: table for table in tables if table}
        self._changed, self._tracks = changed, follow(list(self._tables.values()))

    def outcome(self, choices: Mapping[Conflict, Side], otherwise: Side = Side.MINE) -> Outcome:
        """The result has been read back. Which conflicts there are does not depend on choices."""
        referee = Referee(choices, otherwise)
        fields = FieldMerger(self._dialect, referee)
        tables = TableMerger(self._data, self._tracks, fields)
        contents, fates = {}, {}
        for file in self._changed:
            table = self._tables.get(file)
            merged = tables.merge(table) if table else merge_plain_file(file, fields)
            if table and merged and merged not in file.contents:
                parse_file(file.target, merged, XmlDocument)
            if merged == file.inherited and file.paths.original and None in file.paths:
                merged = None  # One side went back to the game's file, and the other follows.
            if merged != self._files.read(file.target):
                contents[file.target] = merged
                fates[file.name] = _fate(file, merged)
        workspace = self._workspace
        result = self._load(workspace.path, Version(self._shared, self._files.edits | contents))
        disputed = {conflict.entry for conflict in referee.asked}
        touched = dict.fromkeys(
            (track.kind.name, track.id)
            for track in self._tracks
            if track.id not in disputed and len({p and p.text for p in track.pieces}) > 1
        )
        hidden = verify(self._data, result, self._dialect, touched)
        return Outcome(contents, fates, referee.asked, result, [*self._warnings, *hidden])

    def incoming(self, outcome: Outcome) -> Comparison:
        """My data before, against after."""
        return self._workspace.game.compare_mods(self._data.mine, outcome.result)

    def new_findings(self, outcome: Outcome) -> list[Finding]:
        """The errors and warnings that `check --all` gives after the merge and not before."""
        after = self._findings(outcome.result.files) if outcome.contents else []
        known = {found.identity for found in self._findings(self._files)} if after else set()
        return [found for found in after if found.identity not in known]

    def draft(self, outcome: Outcome) -> Draft:
        return draft_over(self._files, outcome.contents, "Merge upstream")

    def _findings(self, files: WorkingCopy) -> list[Finding]:
        setup = self._workspace.setup
        found = self._workspace.game.check(setup.load(files), setup.load_baseline(files))
        return worst_first(each for each in found if each.severity is not Severity.NOTE)

    def _upstream_folder(self, given: Path) -> Path:
        game, folder = identify(full_path(given))
        if game is not self._workspace.game or game.game_folder(folder):
            cause = f"this is no mod for {self._workspace.game.title}, so it cannot be upstream"
            raise ModkitError(cause, Place(given))
        if folder == self._workspace.path:
            cause = "this is the mod being merged into. Upstream's versions need their own folders."
            raise ModkitError(cause, Place(given))
        return folder

    def _load(self, folder: Path, files: WorkingCopy) -> XmlData:
        """Over my mod's game, and with modules, whose entries are merged even while unloaded."""
        workspace, own = self._workspace, self._workspace.data
        assert isinstance(own, XmlData)
        base = own.layers[0].folder
        base = workspace.game.game_folder(base) or base.parent
        request = replace(workspace.request, path=folder, base=base, modules=True)
        data = workspace.game.set_up(request).load(files)
        assert isinstance(data, XmlData)
        return data

    def _kinds_by_file(self) -> dict[Path, dict[str, tuple[Kind, Family]]]:
        found: dict[Path, dict[str, tuple[Kind, Family]]] = defaultdict(dict)
        for data in self._data:
            for kind in data.kinds():
                for source in data.sources(kind.name):
                    family = self._dialect.family(data, kind.name, source)
                    found[source.path].setdefault(family.name, (kind, family))
        return found

    def _as_table(
        self, file: ModFile, kinds: Mapping[Path, Mapping[str, tuple[Kind, Family]]]
    ) -> TableFile | None:
        held = {k: v for path in file.paths if path for k, v in kinds.get(path, {}).items()}
        if not held:
            return None
        try:
            documents = Three(*(self._document(file, path) for path in file.paths))
        except ModkitError as error:
            if file.contents.winner is None:
                raise
            if file.contents.winner is Side.THEIRS:
                self._warnings.append(f"{error}. Upstream's file is taken as it is.")
            return None
        table = TableFile(file, Documents(documents), held)
        roots = table.documents.roots
        has_entries = any(root and any(table.definitions(root)) for root in roots)
        return table if has_entries or all(roots[1:]) else None

    def _document(self, file: ModFile, path: Path | None) -> XmlDocument | None:
        if path:
            return self._files.decoded(path, XmlDocument)
        page = self._files.code_page
        return (
            parse_file(file.target, file.inherited, XmlDocument, page) if file.inherited else None
        )


def _fate(file: ModFile, merged: Contents) -> str:
    return "deleted" if merged is None else "changed" if file.paths.mine else "added"

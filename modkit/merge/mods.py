"""Three versions of a mod, merged file by file and entry by entry."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from modkit.base.errors import ModkitError
from modkit.base.progress import stoppable
from modkit.merge.dialect import Dialect, Family
from modkit.merge.documents import Documents, XmlText
from modkit.merge.fields import FieldMerger
from modkit.merge.folders import ModFile, differing_files
from modkit.merge.plain_files import merge_plain_file
from modkit.merge.renames import Names, find_renames, settled_names, with_names
from modkit.merge.tables import TableMerger
from modkit.merge.tracks import TableFile, follow
from modkit.merge.verifying import verify
from modkit.model.tables import Kind
from modkit.storage.conflicts import Conflict, Referee, Side, Three
from modkit.storage.mod_folders import ModFolder
from modkit.storage.versions import Version
from modkit.storage.working_copy import Stored, WorkingCopy, are_same, parse_file
from modkit.xml.data import XmlData

PLACE = "(place)"
Kinds = Mapping[str, tuple[Kind, Family]]


@dataclass(frozen=True)
class Outcome:
    """What a merge does with one set of choices."""

    contents: Mapping[Path, Stored]
    """Of my files that change. None deletes one."""
    conflicts: Mapping[Conflict, Side]
    result: XmlData
    warnings: list[str]


class ModMerge:
    """Writes nothing. The versions may lie in three folders, or be three states of one."""

    def __init__(
        self,
        shared: WorkingCopy,
        mods: Three[ModFolder],
        load: Callable[[ModFolder], XmlData],
        dialect: Dialect,
        only: Collection[Path] | None = None,
    ) -> None:
        """The mods' files are versions of `shared`. `only` spares looking at the other files."""
        self._shared, self._mods, self._load, self._dialect = shared, mods, load, dialect
        self.data = mods.each(load)
        self._files = differing_files(mods, self.data.mine, only, with_my_text=False)
        kinds = {kind.name for file in self._files for kind, _ in self._kinds_in(file).values()}
        self._renames = find_renames(self.data, sorted(kinds), dialect)
        if self._renames:
            self._files = differing_files(mods, self.data.mine, only, with_my_text=True)

    def outcome(self, referee: Referee) -> Outcome:
        """The result has been read back. An answer about a rename may raise other conflicts."""
        names = settled_names(self._renames, referee)
        files, data = self._renamed(names)
        warnings: list[str] = []
        tables = {file: table for file in files if (table := self._as_table(file, warnings))}
        tracks = follow(list(tables.values()))
        fields, page = FieldMerger(self._dialect, referee), self._shared.code_page
        merger = TableMerger(data, tracks, fields)
        contents: dict[Path, Stored] = {}
        for file in stoppable(files):
            table = tables.get(file)
            merged = merger.merge(table) if table else merge_plain_file(file, fields, page)
            if table and isinstance(merged, bytes) and merged not in file.contents:
                parse_file(file.target, merged, XmlText.of, page)
            if merged == file.inherited and file.paths.original and None in file.paths:
                merged = None  # One side went back to the game's file, and the other follows.
            contents |= {file.target: None, self._place(file, referee): merged}
        mine = self._mods.mine
        contents = {
            p: new for p, new in contents.items() if not are_same(new, mine.files.stored(p))
        }
        result = self._load(self._edited(mine, contents))
        disputed = {conflict.entry for conflict in referee.asked}
        renamed = set(names.original.values())
        touched = dict.fromkeys(
            (track.kind.name, track.id)
            for track in tracks
            if track.id not in disputed and len({p and p.text for p in track.pieces}) > 1
            # An entry of the game's that was renamed has its old name in the other versions.
            if track.id not in renamed or data.original.table(track.kind.name).get(track.id)
        )
        warnings += verify(data, result, self._dialect, touched)
        return Outcome(contents, referee.asked, result, warnings)

    def _renamed(self, names: Three[Names]) -> tuple[list[ModFile], Three[XmlData]]:
        if not any(names):
            return self._files, self.data
        files: list[ModFile] = []
        edits: Three[dict[Path, Stored]] = Three({}, {}, {})
        for file in self._files:
            renamed = with_names(file, names, self._shared.code_page)
            files.append(replace(file, contents=Three(*renamed)) if renamed else file)
            for side, contents in enumerate(renamed or ()):
                if contents != file.contents[side]:
                    edits[side][file.paths[side] or self._mods[side].path / file.name] = contents
        mods = Three(*map(self._edited, self._mods, edits))
        return files, mods.each(self._load)

    def _edited(self, mod: ModFolder, contents: Mapping[Path, Stored]) -> ModFolder:
        return ModFolder(mod.path, Version(self._shared, {**mod.files.edits, **contents}))

    def _place(self, file: ModFile, referee: Referee) -> Path:
        names = file.places.each(lambda path: path.relative_to(self._mods.mine.path).as_posix())
        conflict = Conflict(file.name, names.original, PLACE, Three(*names), names)
        return file.places.of(names.winner or referee.ask(conflict))

    def _kinds_in(self, file: ModFile) -> Kinds:
        by_file = self._kinds_by_file
        return {k: v for path in file.paths if path for k, v in by_file.get(path, {}).items()}

    @cached_property
    def _kinds_by_file(self) -> Mapping[Path, Kinds]:
        found: dict[Path, dict[str, tuple[Kind, Family]]] = defaultdict(dict)
        for data in self.data:
            for kind in data.kinds():
                for source in data.sources(kind.name):
                    family = self._dialect.family(data, kind.name, source)
                    found[source.path].setdefault(family.name, (kind, family))
        return found

    def _as_table(self, file: ModFile, warnings: list[str]) -> TableFile | None:
        held, contents, page = self._kinds_in(file), file.in_memory, self._shared.code_page
        if not held or not contents:
            return None
        try:
            texts = [
                None if data is None else parse_file(path or file.target, data, XmlText.of, page)
                for path, data in zip(file.paths, contents, strict=True)
            ]
        except ModkitError as error:
            if contents.winner is None:
                raise
            if contents.winner is Side.THEIRS:
                warnings.append(f"{error}. Upstream's file is taken as it is.")
            return None
        table = TableFile(file, Documents(Three(*texts)), held)
        roots = table.documents.roots
        has_entries = any(root and any(table.definitions(root)) for root in roots)
        return table if has_entries or all(roots[1:]) else None

"""Three versions of a mod, merged file by file and entry by entry."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, cast

from modkit.base.errors import ModkitError
from modkit.base.progress import stoppable
from modkit.merge.conflicts import Conflict, Resolver, Side, ThreeWay
from modkit.merge.documents import Documents, XmlText
from modkit.merge.entries import TableFile, match_entries
from modkit.merge.fields import FieldMerger
from modkit.merge.folders import ModFile, differing_files
from modkit.merge.plain_files import merge_plain_file
from modkit.merge.renames import Names, find_renames, settled_names, with_names
from modkit.merge.rules import FileGroup, MergeRules
from modkit.merge.tables import TableMerger
from modkit.merge.verifying import verify
from modkit.model.tables import GameData, Kind
from modkit.storage.contents import Stored, are_same
from modkit.storage.mod_folders import ModFolder
from modkit.storage.versions import Version
from modkit.storage.working_copy import WorkingCopy, parse_file
from modkit.xml.data import XmlData

PLACE = "(place)"
Kinds = Mapping[str, tuple[Kind, FileGroup]]


class MergeResult(NamedTuple):
    """What a merge does with one set of choices."""

    contents: dict[Path, Stored]
    """Of my files that change. None deletes one."""
    conflicts: Mapping[Conflict, Side]
    result: XmlData
    warnings: list[str]


class ModMerge:
    """A three-way merge of a mod, from three folders or three states of one. It writes nothing."""

    def __init__(
        self,
        shared: WorkingCopy,
        mods: ThreeWay[ModFolder],
        load: Callable[[ModFolder], GameData],
        rules: MergeRules,
        only: Collection[Path] | None = None,
    ) -> None:
        """The mods' files are versions of `shared`. `only` spares looking at the other files."""
        self._shared, self._mods, self._rules = shared, mods, rules
        self._load = cast(Callable[[ModFolder], XmlData], load)
        self.data = mods.each(self._load)
        self._files = differing_files(mods, self.data.mine, only, with_my_text=False)
        kinds = {kind.name for file in self._files for kind, _ in self._kinds_in(file).values()}
        self._renames = [r for kind in sorted(kinds) for r in find_renames(self.data, kind, rules)]
        if self._renames:
            self._files = differing_files(mods, self.data.mine, only, with_my_text=True)

    def run(self, resolver: Resolver) -> MergeResult:
        """The result has been read back. An answer about a rename may raise other conflicts."""
        names = settled_names(self._renames, resolver)
        files, data = self._renamed(names)
        warnings: list[str] = []
        tables = {file: table for file in files if (table := self._as_table(file, warnings))}
        matches = match_entries(list(tables.values()))
        fields, page = FieldMerger(self._rules, resolver), self._shared.code_page
        merger = TableMerger(data, matches, fields)
        contents: dict[Path, Stored] = {}
        for file in stoppable(files):
            table = tables.get(file)
            merged = merger.merge(table) if table else merge_plain_file(file, fields, page)
            if table and isinstance(merged, bytes) and merged not in file.contents:
                parse_file(file.target, merged, XmlText.of, page)
            if merged == file.inherited and file.paths.original and None in file.paths:
                merged = None  # One side went back to the game's file, and the other follows.
            contents |= {file.target: None, self._place(file, resolver): merged}
        mine = self._mods.mine
        contents = {
            p: new for p, new in contents.items() if not are_same(new, mine.files.stored(p))
        }
        result = self._load(self._edited(mine, contents))
        in_conflict = {conflict.entry for conflict in resolver.conflicts}
        renamed = set(names.original.values())
        touched = dict.fromkeys(
            (matched.kind.name, matched.id)
            for matched in matches
            if matched.id not in in_conflict and len({p and p.text for p in matched.elements}) > 1
            # An entry of the game's that was renamed has its old name in the other versions.
            if matched.id not in renamed or data.original.table(matched.kind.name).get(matched.id)
        )
        warnings += verify(data, result, self._rules, touched)
        return MergeResult(contents, resolver.conflicts, result, warnings)

    def _renamed(self, names: ThreeWay[Names]) -> tuple[list[ModFile], ThreeWay[XmlData]]:
        if not any(names):
            return self._files, self.data
        files: list[ModFile] = []
        edits: ThreeWay[dict[Path, Stored]] = ThreeWay({}, {}, {})
        for file in self._files:
            renamed = with_names(file, names, self._shared.code_page)
            files.append(replace(file, contents=renamed) if renamed else file)
            for side, contents in enumerate(renamed or ()):
                if contents != file.contents[side]:
                    edits[side][file.paths[side] or self._mods[side].path / file.name] = contents
        mods = ThreeWay(*map(self._edited, self._mods, edits))
        return files, mods.each(self._load)

    def _edited(self, mod: ModFolder, contents: Mapping[Path, Stored]) -> ModFolder:
        return ModFolder(mod.path, Version(self._shared, {**mod.files.edits, **contents}))

    def _place(self, file: ModFile, resolver: Resolver) -> Path:
        names = file.places.each(lambda path: path.relative_to(self._mods.mine.path).as_posix())
        conflict = Conflict(file.name, names.original, PLACE, names, names)
        return file.places.of(names.winner or resolver.resolve(conflict))

    def _kinds_in(self, file: ModFile) -> Kinds:
        by_file = self._kinds_by_file
        return {k: v for path in file.paths if path for k, v in by_file.get(path, {}).items()}

    @cached_property
    def _kinds_by_file(self) -> Mapping[Path, Kinds]:
        found: dict[Path, dict[str, tuple[Kind, FileGroup]]] = defaultdict(dict)
        for data in self.data:
            for kind in data.kinds():
                for source in data.sources(kind.name):
                    file_group = self._rules.file_group(data, kind.name, source)
                    found[source.path].setdefault(file_group.name, (kind, file_group))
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
        table = TableFile(file, Documents(ThreeWay(*texts)), held)
        roots = table.documents.roots
        has_entries = any(root and any(table.definitions(root)) for root in roots)
        return table if has_entries or all(roots[1:]) else None

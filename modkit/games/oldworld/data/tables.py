"""Old World's tables: the base game's files and each mod's, merged."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from weakref import proxy

from modkit.base.memo import memoized
from modkit.games.oldworld.data import merge
from modkit.games.oldworld.data.folders import MOD_INFO
from modkit.games.oldworld.data.layout import layout_of
from modkit.games.oldworld.data.merge import ID_FIELD, entry_elements
from modkit.games.oldworld.data.naming import Naming
from modkit.games.oldworld.data.specs import describe_table, explained, guess, usage_in
from modkit.games.oldworld.data.targets import Target, infer_target
from modkit.model.findings import Finding
from modkit.model.tables import Entry, Kind
from modkit.storage import disk
from modkit.storage.working_copy import WorkingCopy
from modkit.xml.data import XmlData
from modkit.xml.entries import Listing, Merge, widened
from modkit.xml.index import TableIndex, Written
from modkit.xml.layers import Layer, LayerFile, Owner
from parsers.oldworld.filenames import Mode, role_of
from parsers.xml.document import XmlDocument, text_of
from schemas.fields import FieldSpec, ValueType
from schemas.oldworld.events import INLINE_OPTIONS, OPTIONS, SHAPES, STORIES
from schemas.oldworld.meanings import TEXT_TABLE, meaning_of
from schemas.oldworld.table_rules import TABLE_RULES


class OldWorldData(XmlData):
    """The tables of the game and of any mods, where later files amend the earlier entries."""

    table_rules = TABLE_RULES

    def __init__(self, files: WorkingCopy, layers: Sequence[Layer]) -> None:
        super().__init__(files, layers)
        self._layout = layout_of(files, layers)
        self.removal_files, self.spellings = self._layout.removal_files, self._layout.spellings

    def kinds(self) -> Sequence[Kind]:
        return self._layout.kinds

    def sources(self, kind: str) -> Sequence[LayerFile]:
        return self._layout.sources(kind)

    def shared_inputs(self) -> Sequence[object]:
        return (self.removed,)

    @cached_property
    def removed(self) -> frozenset[str]:
        files = self.load_all(self.removal_files)[0]
        return frozenset(name for file in files for name, _ in entry_elements(file) if name)

    def listing(self, kind: str, document: XmlDocument) -> Listing:
        return document.extract(merge.listing_in)

    def index(self, kind: str, written: Written) -> TableIndex:
        # A mod that removes nothing shares the index of each table that it leaves to the game.
        purpose = TableIndex, kind, bool(self.removed), *written
        inputs = written, self.removed
        return self.files.remember(purpose, inputs, lambda: merge.index_table(*inputs))

    def merge_for(self, kind: str) -> Merge:
        return partial(merge.merge_entry, removed=self.removed)

    @memoized
    def kind_spec(self, kind: str) -> FieldSpec:
        # Every file counts, since a main file that a mod replaces still has the game's template.
        files = self.load_all(self._layout.files_by_kind.get(kind, ()), kind)[0]
        usages = [file.document.extract(usage_in) for file in files]
        key = ("spec", kind, self.layers)
        has_inline = any(INLINE_OPTIONS in fields for usage in usages for fields in usage)
        option = self.kind_spec(OPTIONS) if kind == STORIES and has_inline else None
        return self.files.remember(
            key, (usages, option), lambda: describe_table(kind, usages, option)
        )

    @memoized
    def spec(self, entry: Entry) -> FieldSpec:
        spec = widened(self.kind_spec(entry.kind), entry.root, guess)
        unit, help_text = meaning_of("", entry.id)
        if entry.kind == "globalsint" and help_text:
            values = (explained(value, unit, help_text) for value in spec.children[1:])
            return replace(spec, children=(spec.children[0], *values))
        return spec

    def reference_target(self, kind: str, specs: Sequence[FieldSpec]) -> str | None:
        """The table that most values in this place name, since the files do not declare it."""
        tags = [spec.name for spec in specs]
        if specs[-1].type is not ValueType.TEXT or tags == [ID_FIELD] or kind == TEXT_TABLE:
            return None
        if kind == STORIES and tags[0] == INLINE_OPTIONS and specs[2:]:
            return self.reference_target(OPTIONS, specs[2:])
        if tags[0] in SHAPES.get(kind, ()) or tags[-1].startswith("@"):
            return specs[-1].refers_to
        target = self._target(kind, tuple(tags))
        return (
            (target.kind if target.is_one_kind else None) if target else self._target_by_name(tags)
        )

    @memoized
    def _target(self, kind: str, tags: tuple[str, ...]) -> Target | None:
        """What the values in one place of a table refer to. None if no entry fills it.

        The game's own values decide, as in the checks, which spares searching all the mod's files.
        """
        known = self._game._target(kind, tags) if self.layers[1:] else None
        return known or infer_target(kind, tags, self._values_at(kind, tags), self.likely_kinds)

    def inherited_bytes(self, path: Path) -> bytes | None:
        return super().inherited_bytes(path) if role_of(path.stem).mode is Mode.MAIN else None

    def is_dangling(self, target: str, text: str) -> bool:
        is_excused = text in ("", "NONE") or text in self.removed
        return not is_excused and not self._naming.defines(target, text)

    def name(self, entry: Entry) -> str:
        return self._naming.of_entry(entry)

    def name_of(self, kind: str, entry_id: str) -> str:
        if kind in self._tables:
            return super().name_of(kind, entry_id)
        return self._naming.of(kind, entry_id)

    def all_names(self, kinds: Iterable[str]) -> Iterator[Iterable[tuple[str, str]]]:
        return Naming(self, self.removed).of_all(kinds)

    def general_problems(self) -> Sequence[Finding]:
        mods = (layer for layer in self.layers if layer.owner is not Owner.GAME)
        infos = [
            LayerFile(layer, path)
            for layer in mods
            for folder in (layer.folder, layer.folder.parent)
            if (path := disk.find_child(folder, MOD_INFO))
        ]
        return self.load_all([*infos, *self.removal_files])[1]

    @cached_property
    def _naming(self) -> Naming:
        return Naming(proxy(self), self.removed)  # No cycle, so an outdated view is freed at once.

    @cached_property
    def _game(self) -> "OldWorldData":
        return OldWorldData(self.files, self.layers[:1])

    def _values_at(self, kind: str, tags: Sequence[str]) -> Iterator[str]:
        path = "Entry/" + "/".join(tags)
        for file in self.load_all(self.sources(kind), kind)[0]:
            yield from map(text_of, file.document.root.iterfind(path))

    def _target_by_name(self, tags: list[str]) -> str | None:
        """For a field that no entry fills: `CultureObsolete` most likely names a culture."""
        name = tags[0].lstrip("abefiz").lower()
        if tags[-1] == "zSubIndex" or (len(tags) == 1 and not tags[0][0].isupper()):
            return None
        return max(
            (kind for kind in self.spellings if name.startswith(kind)), key=len, default=None
        )

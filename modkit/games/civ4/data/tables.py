"""Civilization IV's tables, as the stock game loads them."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import islice, takewhile
from pathlib import Path
from typing import Any
from weakref import proxy

from modkit.base.errors import ModkitError
from modkit.base.memo import memoized
from modkit.games.civ4.data import woc_merging
from modkit.games.civ4.data.assets import Assets, is_module, relative_path
from modkit.games.civ4.data.dll_reading.lookups import lookup_at
from modkit.games.civ4.data.entries import (
    VALUE,
    entry_tag_of,
    examples_in,
    fields_in,
    id_field_for,
    last_definition,
)
from modkit.games.civ4.data.indexing import index_table, listing_in
from modkit.games.civ4.data.loading_problems import game_name, problems_in
from modkit.games.civ4.data.missing_dll import missing_dll_caveats
from modkit.games.civ4.data.mod_code import ModCode, RunsOnADll
from modkit.games.civ4.data.naming import TextKeys, Texts, key_of, name_by_keys, text_keys_in
from modkit.games.civ4.data.other_files import OtherFiles, other_files
from modkit.games.civ4.data.specs import Schema
from modkit.model.address import Address
from modkit.model.findings import Finding
from modkit.model.tables import Entry, Kind
from modkit.storage.working_copy import WorkingCopy
from modkit.xml.data import XmlData
from modkit.xml.entries import Listing, Merge, XmlEntry, XmlFile, XmlOrigin, origin_of, widened
from modkit.xml.index import TableIndex, Written, unpacked
from modkit.xml.layers import Layer, LayerFile, Owner
from modkit.xml.mentions import SCENARIOS
from parsers.civ4.worldbuilder_privacy import without_secrets
from parsers.civ4.xdr import Child, Declaration, read_schema, schema_name
from parsers.civ4.xsd import xsd_name
from parsers.xml.document import XmlDocument, bare_root, tag_of
from schemas.civ4.editions import BEYOND_THE_SWORD, COLONIZATION, Edition
from schemas.civ4.meanings import describe_define
from schemas.civ4.needed import TEMPLATE_SUFFIX
from schemas.civ4.table_rules import TABLE_RULES
from schemas.civ4.tables import DEFINE, LANGUAGES, TEXT
from schemas.fields import FieldSpec, ValueType, words_of

# What files without a schema need: text never has one, and a define's varies with its value.
_BUILT_IN = {
    TEXT: Declaration("", tuple(Child(tag, True, False) for tag in ("Tag", *LANGUAGES))),
    DEFINE: Declaration("", (Child("DefineName", True, False), Child(VALUE, False, False))),
}
_PLAIN_TAGS = ("Type", "Description", "Civilopedia", "Strategy", "Help", "Button")
_NOT_STOCK = (
    "which the stock formula needs. So the mod's DLL has another, and its C++ is not at hand."
)


class Civ4Data(XmlData, RunsOnADll):
    """The tables of a mod or of the game, where a repeated entry replaces the earlier one."""

    table_rules = TABLE_RULES

    assets_type = Assets

    def __init__(
        self,
        files: WorkingCopy,
        layers: Sequence[Layer],
        modules: bool,
        edition: Edition = BEYOND_THE_SWORD,
    ) -> None:
        super().__init__(files, layers)
        self.edition = edition
        self.assets = self.assets_type(files, layers, modules, edition)

    def kinds(self) -> Sequence[Kind]:
        return self._kinds

    def typed_kinds(self) -> Sequence[str]:
        """The tables whose entries have a Type, and fields that may name one."""
        return [*self.assets.table_files]

    def main_kind(self, kind: str) -> str:
        """The kind whose files a table is read from."""
        return kind

    def sources(self, kind: str) -> Sequence[LayerFile]:
        if kind in self.assets.kinds:
            return self.assets.sources(kind)
        return [self._others.tables[kind].source] if kind in self._others.tables else []

    def listing(self, kind: str, document: XmlDocument) -> Listing:
        return document.extract(listing_in, self.main_kind(kind), self._merges(kind))

    def index(
        self,
        kind: str,
        written: Written,
        defined_in: Callable[[str, set[str]], Iterable[str]] | None = None,
    ) -> TableIndex:
        """`defined_in` may know more quickly which of some names an earlier table has."""
        main, loaded = self.main_kind(kind), None
        if self.assets.merges(main):
            options = (own for some in written.values() for own in some.options.values())
            needed = {name for own in options for name in own.needed}
            earlier = takewhile(lambda other: other != main, self.assets.table_files)
            found = ((defined_in or self._defined_in)(other, needed) for other in earlier)
            loaded = frozenset[str]().union(*found if needed else ())
        purpose = TableIndex, kind, loaded is None, *written
        return self.files.remember(
            purpose, (written, loaded), lambda: index_table(kind, written, loaded)
        )

    def merge_for(self, kind: str) -> Merge:
        return woc_merging.merged if self._merges(kind) else last_definition

    def fingerprint(self) -> str:
        return self.fingerprint_of(self.assets.winners.values())

    def in_effect(self, entry: XmlEntry) -> Sequence[XmlOrigin]:
        """The elements that an entry's values come from."""
        every = entry.definitions
        return woc_merging.in_effect(every) if self._merges(entry.kind) else every[-1:]

    @memoized
    def kind_spec(self, kind: str) -> FieldSpec:
        """The schema's fields, then those that entries use although their parent omits them."""
        schema = self._main_schema(kind)
        if entry_tag_of(kind) in _BUILT_IN:
            return schema.entry
        if not schema.entry.children:
            return self._described_by_entries(kind, schema)
        main = self.load_all(self.sources(kind)[:1], kind)[0]
        used = (
            tag for file in main for tag in file.document.extract(fields_in, self.main_kind(kind))
        )
        extras = [
            schema.describe(Child(tag, False, False), (schema.entry.name,))
            for tag in dict.fromkeys(used)
            if tag not in schema.entry.ranks
        ]
        return replace(
            schema.entry, type=ValueType.GROUP, children=(*schema.entry.children, *extras)
        )

    @memoized
    def spec(self, entry: Entry) -> FieldSpec:
        root = entry.root
        schema = self.schema(origin_of(root).file, entry.kind)
        # A module brings its own schema, which may declare more than the main file's.
        is_main = schema is self._main_schema(entry.kind)
        spec = widened(self.kind_spec(entry.kind) if is_main else schema.entry, root, schema.guess)
        value = root.child(VALUE)
        if value and root.tag == DEFINE:
            typed = describe_define(entry.id, tag_of(origin_of(value).element))
            return replace(spec, children=(spec.children[0], typed, *spec.children[2:]))
        return self._with_template(entry, spec) if entry.kind == "LeaderHeadInfo" else spec

    def _with_template(self, entry: Entry, spec: FieldSpec) -> FieldSpec:
        """In AdvCiv's DLL, a `..._DEFAULTS` gives the file's later leaders what they omit."""
        table, source = self.table(entry.kind), origin_of(entry.root).source
        earlier = islice(table.positions, table.positions.get(entry.id, 0))
        name = next((name for name in reversed([*earlier]) if name.endswith(TEMPLATE_SUFFIX)), "")
        template = table.get(name)
        if not template or origin_of(template.root).source != source or self.has_stock_dll:
            return spec
        given = {node.tag: node.text for node in template.root.children if node.text}
        children = (
            replace(child, unset_value=given[child.name])
            if child.name in given and not child.required
            else child
            for child in spec.children
        )
        return replace(spec, children=tuple(children))

    def schema(self, file: XmlFile, kind: str) -> Schema:
        tag = entry_tag_of(kind)
        declarations = _BUILT_IN if tag in _BUILT_IN else self.declarations(file) or {}
        key = ("schema", file.source.path, tag)
        return self.files.remember(key, declarations, lambda: Schema(declarations, tag))

    def declarations(self, file: XmlFile) -> dict[str, Declaration] | None:
        """What the file's schema declares. None if it names none, or that cannot be read."""
        return self._declared_in(file.source, schema_name(file.document))

    def schemas(self) -> Sequence[LayerFile]:
        files = self.assets.winners.items()
        return [s for p, s in files if "schema" in p.rpartition("/")[2] or p.endswith(".xsd")]

    def schema_of(self, path: Path) -> Path | None:
        for source in (source for source in self.assets.winners.values() if source.path == path):
            with suppress(ModkitError):
                root = self.files.parsed(path, bare_root, hold=False)
                name = xsd_name(root) or schema_name(root)
                return (
                    schema.path if name and (schema := self.assets.beside(source, name)) else None
                )
        return None

    def declared_tags(self, kind: str) -> Collection[str]:
        """Every tag in the schema of a table's main file."""
        for source in self.sources(kind)[:1]:
            with suppress(ModkitError):
                name = schema_name(self.files.parsed(source.path, bare_root, hold=False))
                return frozenset(self._declared_in(source, name) or ())
        return ()

    def name(self, entry: Entry) -> str:
        assert isinstance(entry, XmlEntry)
        if entry.kind == TEXT:
            return self._texts.of_element(entry.definitions[-1].element)
        # Read from the elements: naming thousands of entries should not build all their trees.
        keys = [key_of(element) for _, element in self.in_effect(entry)]
        return name_by_keys(keys, self._texts.get)

    def name_of(self, kind: str, entry_id: str) -> str:
        if kind == TEXT:
            return self._texts.get(entry_id) or ""
        return super().name_of(kind, entry_id)

    def english(self, key: str) -> str:
        """With its markup. The game shows what is no key as it is written."""
        return self._texts.as_written(key) or key

    @memoized
    def written_text(self, key: str) -> str | None:
        """The English, with its markup."""
        return self._texts.as_written(key)

    def all_names(self, kinds: Iterable[str]) -> Iterator[Iterable[tuple[str, str]]]:
        texts = self._texts.read_all()
        for kind in kinds:
            yield (texts if kind == TEXT else self._names_in(kind, texts.get)).items()

    def reference_target(self, kind: str, specs: Sequence[FieldSpec]) -> str | None:
        parent = specs[-2].name if specs[1:] else entry_tag_of(kind)
        stock = self.edition.targets.get((parent, specs[-1].name), specs[-1].refers_to)
        return self._own_target(self.main_kind(kind), specs) or stock

    def is_dangling(self, target: str, text: str) -> bool:
        if not self.knows_all(target):
            return False
        names = [name.strip() for name in text.split(",")]
        if target == TEXT:
            keys = (name for name in names if name not in ("", "NONE"))
            return text.startswith("TXT_KEY") and any(self._texts.get(k) is None for k in keys)
        is_missing = super().is_dangling
        return any(is_missing(target, name) for name in names)

    def knows_all(self, kind: str) -> bool:
        """Whether a name that a table lacks is undefined, rather than in a file that is unread."""
        if self.edition is not COLONIZATION:
            return True
        return kind != TEXT and any(not is_module(source) for source in self.sources(kind))

    def why_absent(self) -> str:
        if self.edition is COLONIZATION:
            return (
                "This is a mod for Colonization. Modkit reads only its own files, and copies "
                "nothing into it: copy the table from that game's Assets yourself."
            )
        game = game_name(self.edition)
        return "" if self.edition is BEYOND_THE_SWORD else f"This is loaded as {game} does."

    def why_no_formulas(self) -> str:
        game = game_name(self.edition)
        why = f"Modkit has Beyond the Sword's formulas, which do not apply to {game}."
        return "" if self.edition is BEYOND_THE_SWORD else why

    def second_pass_errs(self, kind: str) -> bool | None:
        """Whether prerequisites go to entries by position. None if the mod's DLL is not known."""
        if self.assets.merges(kind):
            return False
        if reading := self.assets.code.reading:
            return reading.pairs_by_position(kind)
        return self.has_stock_dll or None

    @property
    def declares_new_tags(self) -> bool:
        return bool(self._signs_of_a_dll)

    @property
    def has_stock_dll(self) -> bool:
        """Nothing suggests that the mod has game code of its own."""
        return not self.assets.has_own_code and not self.declares_new_tags

    @property
    def mod_code(self) -> ModCode | None:
        return None if self.has_stock_dll else ModCode(self.assets.code.source, self)

    @property
    def may_have_own_formulas(self) -> bool:
        return self.assets.code.source is not None

    @property
    def lacks_source(self) -> bool:
        return not self.has_stock_dll and self.assets.code.source is None

    def caveats(self) -> Sequence[str]:
        """With the source, each rule says for itself whose formula it has."""
        code = self.assets.code
        if not self.assets.has_own_code or code.source:
            return () if code.source else self._signs_of_a_dll
        caveat = "This mod ships its own DLL. These are the stock rules; its results may differ."
        folders = " and ".join(folder.name for folder in code.source_folders[:2])
        found = (
            f"There is C++ in {folders}. Say which"
            if code.source_folders[1:]
            else "If you have its C++, name it"
        )
        return [f"{caveat} {found} with --source, or in the window's File menu."]

    def why_gone(self, address: Address) -> str:
        kind, name, field = address
        if kind == DEFINE:
            return f"No file defines {name}, {_NOT_STOCK}"
        tags, tag = self.declared_tags(kind), re.split(r"[/\[]", field.rpartition("/")[2])[0]
        return f"The mod's schema has no <{tag}>, {_NOT_STOCK}" if tags and tag not in tags else ""

    def public_text(self, text: str) -> str:
        """The change to one of the mod's scenarios starts with that file's name."""
        is_scenario = any(line.lower().endswith(SCENARIOS) for line in text.split("\n", 2)[:2])
        return without_secrets(text) if is_scenario else text

    def general_problems(self) -> Sequence[Finding]:
        return [*self._others.problems, *problems_in(self.files, self.assets)]

    def summary(self) -> dict[str, Any]:
        return super().summary() | {
            "edition": self.edition.name,
            "modular_loading": self.assets.loads_modules,
            "own_dll": bool(self.assets.code.dll),
            "loading_rules": self.assets.family.name,
        }

    @cached_property
    def _kinds(self) -> list[Kind]:
        kinds = []
        for name in (*self.assets.kinds, *self._others.tables):
            tag, sources = entry_tag_of(name), self.sources(name)
            if not sources and name not in _BUILT_IN:
                continue
            other = self._others.tables.get(name)
            main = self.assets.table_files.get(name, "")
            path = relative_path(other.source) if other else f"XML/{main}"
            folders = path.split("/")[1:-1]
            group = words_of(folders[0]) if folders else "Global"
            title = "Text" if tag == TEXT else words_of(tag.removesuffix("Info"))
            if other and not other.is_read:
                group = "Not read by the stock game"
            if other and name != tag:
                title = f"{title} ({other.source.path.stem})"
            is_modded = any(source.is_own for source in sources)
            is_read = other.is_read if other else True
            kinds.append(Kind(name, title, group, id_field_for(tag), is_modded, is_read))
        return kinds

    @cached_property
    def _signs_of_a_dll(self) -> list[str]:
        return missing_dll_caveats(self.files, self.assets)

    @cached_property
    def _others(self) -> OtherFiles:
        return other_files(self.files, self.assets)

    @cached_property
    def _texts(self) -> Texts:
        # No cycle, so that an outdated view is freed at once.
        return Texts(proxy(self), self.assets.family.picks_language_by_name)

    @cached_property
    def _game(self) -> "Civ4Data":
        layers = [layer for layer in self.layers if layer.owner is Owner.GAME]
        return Civ4Data(self.files, layers, False, self.edition)

    def _own_target(self, kind: str, specs: Sequence[FieldSpec]) -> str | None:
        """By the mod's C++, which is read only for a field that the game lacks."""
        assets, path = self.assets, [spec.name for spec in specs]
        is_a_name = specs[-1].type is ValueType.TEXT and kind in assets.table_files
        if not (is_a_name and assets.code.source_folders) or self._stock_tags(kind) >= set(path):
            return None
        is_first = not specs[1:] or specs[-2].children[0].name == path[-1]
        lookups = assets.code.reading.lookups(kind) if assets.code.reading else {}
        found = lookup_at(lookups, path, is_first=is_first)
        return found.kind if found and found.kind and self.sources(found.kind) else None

    @memoized
    def _stock_tags(self, kind: str) -> frozenset[str]:
        is_stock = kind in self.edition.table_files
        return frozenset((*(self._game.declared_tags(kind) if is_stock else ()), *_PLAIN_TAGS))

    def _merges(self, kind: str) -> bool:
        return self.assets.merges(self.main_kind(kind))

    def _text_keys(self, kind: str) -> Iterator[tuple[LayerFile, TextKeys]]:
        arguments = self.files.code_page, kind, self.assets.merges(kind)
        for source in self.sources(kind):
            with suppress(ModkitError):  # It is reported with its table.
                yield source, self.files.parsed(source.path, text_keys_in, *arguments, hold=False)

    @memoized
    def _index_without_trees(self, kind: str) -> TableIndex:
        files = self._text_keys(self.main_kind(kind))
        return self.index(kind, {source: keys.written for source, keys in files})

    def _defined_in(self, kind: str, names: set[str]) -> set[str]:
        likely = self._files_by_id(kind, id_field_for(kind)).keys() & names
        return likely and self._index_without_trees(kind).ids.keys() & likely

    def _names_in(self, kind: str, text_for: Callable[[str], str | None]) -> dict[str, str]:
        index = self._index_without_trees(kind)
        keys: dict[str, list[str]] = {name: [] for name in index.ids}
        for source, found in self._text_keys(self.main_kind(kind)):
            overrides, owners = index.overrides(source), index.owners[source]
            for number, key in enumerate(unpacked(found.packed)):
                if owners[number] in keys and overrides.get(number) != "":
                    keys[owners[number]].append(key)
        return {name: name_by_keys(its_keys, text_for) for name, its_keys in keys.items()}

    def _declared_in(self, source: LayerFile, name: str | None) -> dict[str, Declaration] | None:
        schema = self.assets.beside(source, name) if name else None
        try:
            return self.files.parsed(schema.path, read_schema) if schema else None
        except ModkitError:
            return None

    def _main_schema(self, kind: str) -> Schema:
        loaded, _ = self.load_all(self.sources(kind)[:1], kind)
        return self.schema(loaded[0], kind) if loaded else Schema(_BUILT_IN, entry_tag_of(kind))

    def _described_by_entries(self, kind: str, schema: Schema) -> FieldSpec:
        spec = schema.entry
        for file in self.load_all(self.sources(kind), kind)[0]:
            for element in file.document.extract(examples_in, self.main_kind(kind)):
                spec = widened(spec, last_definition([XmlOrigin(file, element)]), schema.guess)
        return spec

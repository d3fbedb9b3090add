"""Telling which edition a mod is for: by where it lies, or else by what its files hold."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from modkit.base.errors import GameNotFoundError, ModkitError, Place
from modkit.games.civ4.data import folders
from modkit.games.civ4.data.assets import Assets
from modkit.storage import disk
from modkit.storage.working_copy import WorkingCopy
from modkit.xml.layers import Owner
from parsers.civ4.xdr import Declaration, read_schema, schema_name
from parsers.xml.document import bare_root
from schemas.civ4.editions import (
    BEYOND_THE_SWORD,
    COLONIAL_FIELDS,
    COLONIAL_TABLES,
    COLONIZATION,
    WARLORDS,
    Edition,
)
from schemas.civ4.tables import TABLE_FILES


class ModEdition:
    """The evidence on which edition one mod is for."""

    def __init__(self, mod: Path, base: Path | None, other_version: Path | None = None) -> None:
        """`base` is the game's folder, if the user named one."""
        self._mod, self._base = mod, base
        self._other = other_version and ModEdition(other_version, base)
        self._files = WorkingCopy()

    def is_colonization(self) -> bool:
        """This is asked first, since such a mod needs no Civilization IV."""
        if COLONIZATION in (self._by_place, self._by_base):
            return True
        colonial = self._tables.keys() & COLONIAL_TABLES
        # A mod of either game may borrow a table from the other.
        if others := self._tables.keys() - COLONIZATION.table_files:
            return len(colonial) > len(others)
        if colonial or (self._other and self._other.is_colonization()):
            return True
        return any(
            all(self._has(kind, tag) for tag in tags)
            for kind, tags in COLONIAL_FIELDS.items()
            if kind in self._tables
        )

    @property
    def stated(self) -> Edition | None:
        """By where the mod lies, or by the folder that the user named."""
        return self._by_place or self._by_base

    def among(self, root: Path) -> Edition:
        """Of those that are installed in a folder."""
        installed = folders.installed_editions(root)
        edition = (
            self._by_place
            or folders.edition_linking_to(self._mod, root)
            or self._by_base
            or self._by_contents(root, installed)
        )
        if edition not in installed:
            cause = f"this is a mod for {edition.name}, which is not installed in {root}."
            raise GameNotFoundError(
                f"{cause} Name the game's folder with --base.", "civ4", Place(self._mod)
            )
        return edition

    @cached_property
    def _by_place(self) -> Edition | None:
        is_in_mods = self._mod.parent.name.lower() == "mods"
        return folders.edition_at(self._mod.parent.parent) if is_in_mods else None

    @cached_property
    def _by_base(self) -> Edition | None:
        """The folder that holds all editions says nothing for the original game."""
        if self._base is None or folders.chosen_root(self._base) == self._base:
            return None
        return folders.edition_at(self._base)

    def _by_contents(self, root: Path, installed: Sequence[Edition]) -> Edition:
        """The likeliest, unless its schemas refuse the mod's tables and another's take all."""
        has_switch = "modularloading" in folders.settings_in(self._read(self._ini))
        if any(TABLE_FILES.get(kind) != WARLORDS.table_files.get(kind) for kind in self._tables):
            return BEYOND_THE_SWORD
        likely = self._other.among(root) if self._other else installed[-1]
        if has_switch or not self._tables:
            return likely
        fitting = []
        later_tags: dict[str, set[str]] = {kind: set() for kind in self._tables}
        for edition in reversed(installed):
            schemas = dict(self._schemas(root, edition))
            fits = all(self._fits(kind, schemas[kind], later_tags[kind]) for kind in schemas)
            if fits and not (edition is BEYOND_THE_SWORD and self._has_tables_in_one_file):
                if edition is likely:
                    return edition
                fitting.append(edition)
            for kind, schema in schemas.items():
                later_tags[kind].update(schema)
        return next(iter(fitting), likely)

    @property
    def _has_tables_in_one_file(self) -> bool:
        """As only the earlier editions have them."""
        return any(
            self._has(kind, other)
            for kind in self._tables
            for other, path in WARLORDS.table_files.items()
            if path == TABLE_FILES.get(kind) and other != kind
        )

    def _fits(self, kind: str, schema: Mapping[str, Declaration], later_tags: set[str]) -> bool:
        """Any entry may supply a field, so that a slip in one does not change the verdict."""
        required = (child.tag for child in schema[kind].children if child.required)
        return all(self._has(kind, tag) for tag in required) and not any(
            self._has(kind, tag) for tag in later_tags - schema.keys()
        )

    def _schemas(
        self, root: Path, edition: Edition
    ) -> Iterator[tuple[str, dict[str, Declaration]]]:
        """The game's own, for each of the mod's tables that has entries."""
        game = Assets(self._files, folders.game_layers(root, edition), False, edition)
        for kind in (kind for kind in self._tables if kind in game.kinds and self._has(kind, kind)):
            for source in game.sources(kind):
                with suppress(ModkitError):
                    name = schema_name(self._files.parsed(source.path, bare_root, hold=False))
                    found = game.beside(source, name or "")
                    if found and kind in (schema := self._files.parsed(found.path, read_schema)):
                        yield kind, schema

    @property
    def _ini(self) -> Path:
        return folders.ini_file(self._mod)

    @cached_property
    def _tables(self) -> dict[str, Path]:
        """The mod's own main file of each table that any edition has."""
        xml = disk.spelled_as_on_disk(folders.mod_layer(self._mod, Owner.THIS_MOD).folder, "XML")
        present = {
            path.relative_to(xml).as_posix().lower(): path
            for path in self._files.list(xml, ".xml", recursive=True)
        }
        tables = (TABLE_FILES | COLONIAL_TABLES).items()
        return {kind: present[path.lower()] for kind, path in tables if path.lower() in present}

    def _has(self, kind: str, tag: str) -> bool:
        written = self._read(self._tables[kind])
        return any(f"<{tag}{ending}".encode() in written for ending in ">/ ")

    def _read(self, path: Path) -> bytes:
        with suppress(ModkitError):  # It is reported with its table.
            return self._files.read(path) or b""
        return b""

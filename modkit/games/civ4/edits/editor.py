"""Edits to a Civilization IV mod. An inherited file is copied into the mod, then edited there."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from modkit.base.errors import ModkitError, Place
from modkit.base.words import listed
from modkit.edits.xml.mod_editor import MOST_NAMED, Companion, FileUse, ModEditor
from modkit.edits.xml.splicer import NotAchievedError, Way
from modkit.games.civ4.data.assets import relative_path
from modkit.games.civ4.data.entries import VALUE, entry_elements, entry_tag_of, id_field_for
from modkit.games.civ4.data.tables import Civ4Data
from modkit.games.civ4.edits.blank_entries import blank_entry
from modkit.games.civ4.edits.civic_columns import initial_civics_following
from modkit.games.civ4.edits.companions import companions_of, dependents_of
from modkit.games.civ4.edits.emptied_files import delete_if_refused
from modkit.games.civ4.edits.file_uses import art_uses, covered_uses, scenario_uses, script_uses
from modkit.games.civ4.edits.texts import Civ4Texts
from modkit.model.address import Address
from modkit.model.changes import Change
from modkit.model.nodes import Node
from modkit.model.tables import Entry, Kind
from modkit.storage import disk
from modkit.xml.entries import XmlEntry, XmlOrigin
from modkit.xml.layers import LayerFile, Owner
from parsers.splice import Splice, spliced
from parsers.xml import edits
from parsers.xml.document import children_of, tag_of
from parsers.xml.edits import Markup
from schemas.civ4.content import CONTENT_RULES
from schemas.civ4.editions import COLONIZATION
from schemas.civ4.meanings import define_value_tag
from schemas.civ4.tables import DEFINE, MIRRORED_GLOBAL_TYPES, MIRRORED_IN_THE_DLL, TEXT

# These two tables merge name by name, so a mod need not copy a large file to change one entry.
_OVERRIDE_FILES = {
    DEFINE: ("XML/GlobalDefinesAlt.xml", "Civ4Defines", "x-schema:CIV4GlobalDefinesSchema.xml"),
    TEXT: ("XML/Text/CIV4GameText_Overrides.xml", "Civ4GameText", "http://www.firaxis.com"),
}
_EMPTY_FILE = '<?xml version="1.0"?>\r\n<{0} xmlns="{1}">\r\n</{0}>\r\n'


class Civ4Editor(ModEditor[Civ4Data]):
    """The editor of Civilization IV mods."""

    writes_ascii = True  # The game seems to read the system's code page, whatever a file declares.
    content_rules = CONTENT_RULES

    @property
    def texts(self) -> Civ4Texts:
        return Civ4Texts(self)

    def companions(self, model: Entry) -> list[Companion]:
        return [*companions_of(self.data, model)]

    def dependents(self, entry: Entry) -> list[Address]:
        return [*dependents_of(self.data, entry)]

    def ways_to_change(self, entry: XmlEntry, change: Change) -> Iterable[Way]:
        def by_override() -> None:
            self._override(entry)
            self.change_in_place(entry, change)

        def in_own_copy() -> None:
            self._own(entry.definitions[-1].source)
            self.change_in_place(entry, change)

        if _can_be_overridden(entry):
            yield by_override
        yield in_own_copy

    def own_field(self, entry: XmlEntry, at: Sequence[int]) -> None:
        if _can_be_overridden(entry):
            self._override(entry)
        self._own(self.fresh(entry).definitions[-1].source)

    def why_not_copied(self, source: LayerFile) -> str:
        relative = relative_path(source)
        if self.data.edition is COLONIZATION:
            return self.data.why_absent()
        if relative.partition("/")[0].lower() not in ("xml", "python", "modules"):
            return "Modkit copies only XML and Python into a mod."
        winner = self.data.assets.winners.get(relative.lower(), source)
        if winner != source or self.files.has(self._path_in_mod(relative)):
            return "The game never opens this file, as a higher layer has one of the same name."
        return ""

    def copy_with(self, source: LayerFile, splices: Sequence[Splice]) -> Path:
        return self._own(source, splices).path

    def unfit_for_comments(self, entry: Entry, at: Sequence[int]) -> str:
        """The game's reader skips comments in most places, but not in these."""
        if at and (entry.kind == TEXT or (entry.kind == DEFINE and at[0] == 0)):
            return "the game may misread a comment here. Put it on the whole entry"
        if len(at) > 1:
            top = entry.root.children[at[0]].tag
            return f"the game may misread a comment inside a list. Put it on {top}"
        return ""

    def file_uses(self, entry: Entry) -> list[FileUse]:
        finders = scenario_uses, art_uses, covered_uses, script_uses
        return [use for finder in finders for use in finder(self.data, entry)]

    def rename_in_files(self, entry: Entry, new_id: str) -> None:
        uses, name = self.file_uses(entry), new_id.encode()
        paths = {source: self._own(source).path for source in {use.source for use in uses}}
        if copied := sorted({u.source.path.name for u in uses if u.script and not u.source.is_own}):
            self.warnings.append(
                f"Inherited scripts look up {entry.id}, so the mod gets its own copy of "
                f"{listed(copied, MOST_NAMED)}, with the new name."
            )
        size = len(entry.id)
        self.write(*((paths[u.source], Splice(u.offset, u.offset + size, name)) for u in uses))

    def rename(self, entry: Entry, new_id: str) -> None:
        assert isinstance(entry, XmlEntry)
        self._warn_of_unseen_uses(entry)
        id_field = id_field_for(entry_tag_of(entry.kind))
        own = [origin for origin in entry.definitions if origin.source.is_own]
        # A text or an overridden define needs no copy of the game's files, which keep the old name.
        is_left = len(own) < len(entry.definitions) and (
            entry.kind == TEXT or (entry.kind == DEFINE and bool(own))
        )
        if is_left:
            self.warnings.append(
                f"The {entry.id} that this mod inherits stays, for whatever asks for it by name."
            )
            if not entry.definitions[-1].source.is_own:
                self.append_entry(self.data.kind(entry.kind), self._copy_as(entry, new_id))
        else:
            self._own_all(entry)
        holders = [o.part(id_field) for o in self.fresh(entry).definitions if o.source.is_own]
        self.set_texts(holders, new_id)

    def new_entry(self, kind: Kind, entry_id: str, model: XmlEntry | None) -> Markup:
        if model:
            return self._copy_as(model, entry_id)
        spec = self.data.kind_spec(kind.name)
        if list(spec.ranks) == [VALUE]:
            return self.markup_of(Node(spec.name, entry_id))
        identity = [Node(kind.id_field, entry_id)] if kind.id_field and entry_id else []
        return self.markup_of(blank_entry(self.data, kind.name, *identity))

    def markup_of(self, *nodes: Node) -> Markup:
        return super().markup_of(*map(_as_written, nodes))

    def add(self, kind: Kind, entry_id: str, model: Entry | None, position: int | None) -> None:
        self._warn_if_built_in(kind.name)
        # The game fetches these by name, so a place among its own is not worth copying a file.
        if kind.name in _OVERRIDE_FILES and position is not None:
            position = position if self._is_own_place(kind, position) else None
        with initial_civics_following(self, kind.name):
            super().add(kind, entry_id, model, position)

    def move(self, entry: Entry, position: int) -> None:
        self._warn_if_built_in(entry.kind)
        with initial_civics_following(self, entry.kind):
            super().move(entry, position)

    def own_definition(self, entry: XmlEntry) -> None:
        source = entry.definitions[0].source
        if entry.kind in _OVERRIDE_FILES and not source.is_own:
            raise NotAchievedError(
                "the game fetches these by name, so only the mod's own can be reordered"
            )
        self._own(source)

    def append_entry(self, kind: Kind, markup: Markup) -> None:
        if kind.name in _OVERRIDE_FILES:
            self.write(self.inside(self._override_root(kind.name), markup))
            return
        sources = self.data.sources(kind.name)
        if not sources:
            cause = f"no layer has a file of {kind.name} to add to. {self.data.why_absent()}"
            raise ModkitError(cause.strip(), self.data.place)
        file, root = self.root_of(self._own(sources[0]))
        present = entry_elements(kind.name, root)
        if present:
            self.write(self.beside(XmlOrigin(file, present[-1]), markup, after=True))
        else:
            containers = [e for e in children_of(root) if tag_of(e).endswith("s")]
            # One file may hold several tables.
            containers.sort(key=lambda e: tag_of(e) != f"{entry_tag_of(kind.name)}s")
            self.write(self.inside(XmlOrigin(file, containers[0] if containers else root), markup))

    def delete(self, entry: Entry) -> None:
        assert isinstance(entry, XmlEntry)
        names = {relative_path(origin.source).lower() for origin in entry.definitions}
        with initial_civics_following(self, entry.kind):
            super().delete(entry)
        for name in sorted(names):
            delete_if_refused(self.data, entry.kind, self.data.assets.winners[name])

    def remove_entry(self, entry: XmlEntry) -> None:
        self._warn_if_built_in(entry.kind)
        self._warn_of_unseen_uses(entry)
        self._own_all(entry)
        self.write(*map(self.removal, self.fresh(entry).definitions))

    def _copy_as(self, entry: XmlEntry, entry_id: str) -> Markup:
        id_field = id_field_for(entry_tag_of(entry.kind))
        markup = self.renamed_copy(entry.definitions[-1], id_field, entry_id)
        if "<![CDATA[" in markup.text:  # There, a reference would be read as it is written.
            return markup
        return replace(markup, text=markup.text.encode("ascii", "xmlcharrefreplace").decode())

    def _override(self, entry: XmlEntry) -> None:
        self.warn_of_foreign(entry.root.children)
        self.write(self.inside(self._override_root(entry.kind), self._copy_as(entry, entry.id)))

    def _warn_if_built_in(self, kind: str) -> None:
        if kind in (*MIRRORED_IN_THE_DLL, *MIRRORED_GLOBAL_TYPES):
            self.warnings.append(
                f"The game's code has its own list of {kind}, so this needs a new DLL."
            )

    def _warn_of_unseen_uses(self, entry: Entry) -> None:
        if self.data.edition is COLONIZATION:
            self.warnings.append(
                f"Modkit does not read Colonization's own files, which may still name {entry.id}."
            )

    def _is_own_place(self, kind: Kind, position: int) -> bool:
        near = self.data.xml_entries(kind.name)[max(0, position - 1) : position + 1]
        return any(entry.definitions[0].source.is_own for entry in near)

    def _own_all(self, entry: XmlEntry) -> None:
        for definition in entry.definitions:
            self._own(definition.source)

    def _own(self, source: LayerFile, splices: Sequence[Splice] = ()) -> LayerFile:
        """The mod's own version of a file, copied from the layer below if need be."""
        if source.is_own:
            return source
        if self.data.edition is COLONIZATION:
            raise ModkitError(self.data.why_absent(), self.data.place)
        if source.layer.owner is Owner.OTHER_MOD:
            self.warnings.append(
                f"This copies {source.path.name}, with every identifier in it, from "
                f"{source.layer.name} into {self.mod.name}."
            )
        copy = self._path_in_mod(relative_path(source))
        stale = self._removal_of_reworded(source) if source in self.data.sources(TEXT) else []
        if any(a.start < b.end and b.start < a.end for a in splices for b in stale):
            cause = "the mod rewords this text in another file, so edit it there"
            raise ModkitError(cause, Place(source.path))
        self.files.write(copy, spliced(self.files.require(source.path), [*splices, *stale]))
        return LayerFile(self.mod, copy)

    def _removal_of_reworded(self, source: LayerFile) -> list[Splice]:
        """Or a copy's old wording would compete with the mod's own, and might win."""
        return [
            edits.remove(origin.document, origin.element)
            for entry in self.data.xml_entries(TEXT)
            if any(other.source.is_own for other in entry.definitions)
            for origin in entry.definitions
            if origin.source == source
        ]

    def _override_root(self, kind: str) -> XmlOrigin:
        relative, root_tag, namespace = _OVERRIDE_FILES[kind]
        if existing := self.data.assets.winners.get(relative.lower()):
            return self.root_of(self._own(existing))
        path = self._path_in_mod(relative)
        self.files.write(path, _EMPTY_FILE.format(root_tag, namespace).encode())
        return self.root_of(LayerFile(self.mod, path))

    def _path_in_mod(self, relative: str) -> Path:
        top, *rest = relative.split("/")
        top = {"xml": "XML", "python": "Python"}.get(top.lower(), "Modules")
        return disk.spelled_as_on_disk(self.mod.folder, top, *rest)


def _as_written(node: Node) -> Node:
    """A define's value goes under the tag for its type."""
    tag = define_value_tag(node.text) if node.tag == VALUE else node.tag
    return replace(node, tag=tag, children=tuple(map(_as_written, node.children)))


def _can_be_overridden(entry: XmlEntry) -> bool:
    source, override = entry.definitions[-1].source, _OVERRIDE_FILES.get(entry.kind)
    if override is None or source.is_own:
        return False
    return relative_path(source).lower() != override[0].lower()

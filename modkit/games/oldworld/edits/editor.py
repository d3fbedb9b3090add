"""Edits to an Old World mod: whole entries, and what must follow from a change to a field."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from modkit.base.errors import ModkitError, Place
from modkit.edits.xml.mod_editor import Companion
from modkit.edits.xml.splicer import FileSplice, NotAchievedError
from modkit.games.oldworld.data.merge import ADDING, ID_FIELD, mode_of
from modkit.games.oldworld.edits.companions import companions_of
from modkit.games.oldworld.edits.edited_fields import EditedFields
from modkit.games.oldworld.edits.overrides import removal_of_needless
from modkit.games.oldworld.edits.patching import PatchEditor
from modkit.games.oldworld.edits.renumbering import Renumbering
from modkit.games.oldworld.edits.subjects import SubjectShift, shift_of, without_taken_alias
from modkit.games.oldworld.edits.texts import OldWorldTexts
from modkit.model.address import Address
from modkit.model.changes import Change, Remove
from modkit.model.editor import FieldEdit
from modkit.model.nodes import Node
from modkit.model.paths import top_field
from modkit.model.tables import Entry, Kind
from modkit.xml.entries import XmlEntry, XmlOrigin, origin_of
from modkit.xml.layers import LayerFile, Owner
from parsers.oldworld.filenames import Mode
from parsers.splice import Splice, spliced
from parsers.xml.document import child_named
from parsers.xml.edits import Markup
from schemas.oldworld.content import CONTENT_RULES, GLOBALS_PREFIX, RANKED_TABLES, may_name_art
from schemas.oldworld.events import STORIES


class OldWorldEditor(PatchEditor):
    """The editor of Old World mods."""

    _is_editing = False
    content_rules = CONTENT_RULES

    @property
    def texts(self) -> OldWorldTexts:
        return OldWorldTexts(self)

    def companions(self, model: Entry) -> list[Companion]:
        return companions_of(self.data, model)

    def is_reference(self, field: Address, value: str) -> bool:
        is_art = may_name_art(field.kind, top_field(field.field), field.field.rpartition("/")[2])
        return not is_art or self.texts.is_key(value)

    def rename(self, entry: Entry, new_id: str) -> None:
        """A mod cannot touch an inherited identifier, so a copy takes that entry's place."""
        assert isinstance(entry, XmlEntry)
        if all(origin.source.is_own for origin in entry.definitions):
            self._require_loadable(new_id)
            ids = ((o.file, e) for o in entry.definitions for e in o.element.iterchildren(ID_FIELD))
            self.set_texts((XmlOrigin(*each) for each in ids), new_id)
            return
        if entry.kind.startswith(GLOBALS_PREFIX):
            cause = f"{entry.id} is inherited, and the game's code fetches it by that name"
            raise ModkitError(cause, entry.root.place)
        position = self.data.table(entry.kind).positions[entry.id]
        is_ranked = entry.kind in RANKED_TABLES
        self.add(self.data.kind(entry.kind), new_id, entry, position + 1 if is_ranked else None)
        if entry.kind in self.texts.kinds:
            self.warnings.append(
                f"The inherited {entry.id} stays, for whatever asks for it by name."
            )
            return
        self.delete(self.fresh(entry))
        self.warnings.append(
            f"{entry.id} is inherited, so the mod removes it and adds {new_id}, a copy that will "
            f"not follow updates{'' if is_ranked else ' and that comes last in its table'}."
        )

    def change(self, entry: Entry, change: Change) -> None:
        assert isinstance(entry, XmlEntry)
        tag = change.top_tag(entry.root)
        setters = [o for o in entry.definitions if child_named(o.element, tag) is not None]
        is_override = any(not o.source.is_own for o in setters) and setters[-1].source.is_own
        if isinstance(change, Remove) and len(change.at) == 1 and is_override:
            with self._editing([entry.address], is_revert=True):
                self.write(*self._removal_of(setters[-1], tag))
            return
        change = without_taken_alias(entry.root, change)
        with self._editing([entry.address], change):
            super().change(entry, change)

    def change_fields(self, edits: Sequence[FieldEdit]) -> None:
        with self._editing([edit.address for edit in edits]):
            super().change_fields([*map(self._edited.watching, edits)])

    def withdraw(self, wanted: Mapping[Address, Mapping[str, Node | None]]) -> None:
        with self._editing([*wanted], is_revert=True):
            super().withdraw(wanted)

    def delete(self, entry: Entry) -> None:
        super().delete(entry)
        self._remove_emptied_files()
        self._remove_unchanged_copy(entry.kind)

    def move(self, entry: Entry, position: int) -> None:
        super().move(entry, position)
        self._remove_unchanged_copy(entry.kind)

    def new_entry(self, kind: Kind, entry_id: str, model: XmlEntry | None) -> Markup:
        self._require_loadable(entry_id)
        if model and len(model.definitions) == 1:
            return self.renamed_copy(model.definitions[0], ID_FIELD, entry_id)
        fields = [node for node in model.root.children if node.tag != ID_FIELD] if model else []
        return self._entry_markup(entry_id, *map(self._copy_of, fields))

    def own_definition(self, entry: XmlEntry) -> None:
        source = entry.definitions[0].source
        if source.is_own:
            return
        if mode_of(source) is not Mode.MAIN:
            raise NotAchievedError(
                f"the game gives a mod no way to reorder the entries of {source.path.name}"
            )
        self._copy(source, (), "Old World puts a mod's entries last, so this order")

    def why_not_copied(self, source: LayerFile) -> str:
        if mode_of(source) is not Mode.MAIN:
            return "Old World lets no mod replace this file. Change its values in the Entry tab."
        if not any(source in self.data.sources(kind.name) for kind in self.data.kinds()):
            return "The game never reads this file, as a later one replaces it."
        return ""

    def copy_with(self, source: LayerFile, splices: Sequence[Splice]) -> Path:
        return self._copy(source, splices, "Unlike the Entry tab, editing the file's text")

    def _copy(self, source: LayerFile, splices: Sequence[Splice], purpose: str) -> Path:
        self.warnings.append(
            f"{purpose} needs a whole copy of "
            f"{source.path.name} in the mod. The copy replaces the file of {source.layer.name} "
            "and will not follow its updates; whether DLC entries survive that is unverified."
        )
        if source.layer.owner is Owner.OTHER_MOD:
            self.warnings.append(f"The copy holds the identifiers of the mod {source.layer.name}.")
        copy = self.mod.folder / source.path.name
        self.files.write(copy, spliced(self.files.require(source.path), splices))
        return copy

    def append_entry(self, kind: Kind, markup: Markup) -> None:
        own = [s for s in self.data.sources(kind.name) if s.is_own and mode_of(s) is Mode.ADD]
        spelling = self.data.spellings.get(kind.name, kind.name)
        name = own[-1].path.name if own else f"{spelling}-add.xml"
        self.write(self.inside(self._own_root(name), markup))

    def remove_entry(self, entry: XmlEntry) -> None:
        definitions = entry.definitions
        self.write(*(self.removal(origin) for origin in definitions if origin.source.is_own))
        adders = [origin.source for origin in definitions if mode_of(origin.source) in ADDING]
        if not all(source.is_own for source in adders):
            self.warn_of_foreign([Node(ID_FIELD, entry.id)])
            self.write(self.inside(self._own_root("remove.xml"), self._entry_markup(entry.id)))

    @cached_property
    def _edited(self) -> EditedFields:
        return EditedFields()

    @contextmanager
    def _editing(
        self, fields: Sequence[Address], change: Change | None = None, *, is_revert: bool = False
    ) -> Iterator[None]:
        """Does what one change, or many edits, call for once they are made."""
        if self._is_editing:
            yield
            return
        found = map(self.data.lookup, dict.fromkeys(at.without_field for at in fields))
        before = {
            entry.address: entry.root
            for entry in found
            if isinstance(entry, XmlEntry) and (entry.definitions[1:] or entry.kind == STORIES)
        }
        self._is_editing = True
        try:
            yield
        finally:
            self._is_editing = False
        data, removals, shifts = self.data, list[FileSplice](), dict[Address, SubjectShift]()
        for address, root in before.items():
            if isinstance(entry := data.lookup(address), XmlEntry):
                removals += removal_of_needless(data, root, entry)
                if entry.kind == STORIES and (
                    shift := shift_of(root, entry.root, change, is_revert=is_revert)
                ):
                    shifts[address] = shift
        self.write(*removals)
        self._remove_emptied_files()
        edited = EditedFields() if change else self._edited
        follows = _is_the_mods if is_revert else edited.is_untouched
        for address, shift in shifts.items():
            # Its own edits are not the user's, so it gets an editor of its own.
            follower = OldWorldEditor(self.files, self._current_data)
            Renumbering(follower, address, shift, follows).make()
            self.warnings += follower.warnings

    def _remove_unchanged_copy(self, kind: str) -> None:
        """A main file that is the game's again would only hide its updates."""
        main = next(iter(self.data.sources(kind)), None)
        if main is None or not main.is_own or main.path not in self.files.edits:
            return
        if self.files.read(main.path) == self.data.inherited_bytes(main.path):
            self.files.write(main.path, None)

    def _require_loadable(self, entry_id: str) -> None:
        if entry_id in self.data.removed:
            cause = f"{entry_id} is listed in remove.xml, so an entry of that name never loads"
            raise ModkitError(cause, Place(self.data.removal_files[-1].path))


def _is_the_mods(_: Address, node: Node) -> bool:
    return origin_of(node).source.is_own

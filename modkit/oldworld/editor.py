"""Edits to an Old World mod. An inherited value is edited through a change entry."""

import codecs
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial

from modkit.data.address import Address
from modkit.data.changes import Change, Insert, Remove
from modkit.data.editor import FieldEdit
from modkit.data.nodes import Node
from modkit.data.paths import top_field
from modkit.data.tables import Entry, Kind
from modkit.errors import ModkitError, Place
from modkit.oldworld.appends import appendix, writers
from modkit.oldworld.companions import companions_of
from modkit.oldworld.data import OldWorldData
from modkit.oldworld.merge import ADDING, ID_FIELD, is_keyed, mode_of
from modkit.oldworld.overrides import removal_of_needless
from modkit.oldworld.renumbering import Renumbering
from modkit.oldworld.subjects import shift_of, without_taken_alias
from modkit.oldworld.texts import OldWorldTexts
from modkit.storage import disk
from modkit.xml.editing.content_editor import Companion, ContentEditor
from modkit.xml.editing.editor import NotAchievedError
from modkit.xml.editing.splicer import attribute_in
from modkit.xml.editing.writing import FileSplice
from modkit.xml.entries import XmlEntry, XmlOrigin, node_from, origin_of
from modkit.xml.layers import LayerFile, Owner
from parsers.oldworld.filenames import Mode, role_of
from parsers.xml import edits
from parsers.xml.document import child_named, children_of, tag_of
from parsers.xml.edits import Markup
from schemas.oldworld.content import CONTENT_RULES, GLOBALS_PREFIX, RANKED_TABLES, may_name_art
from schemas.oldworld.events import STORIES
from schemas.oldworld.meanings import TEXT_TABLE

_EMPTY_FILE = b'<?xml version="1.0" encoding="UTF-8"?>\r\n<Root>\r\n</Root>\r\n'


class OldWorldEditor(ContentEditor[OldWorldData]):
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

    def own_field(self, entry: XmlEntry, at: Sequence[int]) -> None:
        if not at or entry.root.children[at[0]].tag == ID_FIELD:
            cause = f"{entry.id} is inherited, so a comment can only go on one of its values"
            raise ModkitError(cause, entry.root.place)
        field = entry.root.children[at[0]]
        if not field.children:
            self.warn_of_foreign([field])
            self._put_field(entry, field.tag, self._copy_of(field))
            return
        row = entry.root.at(at[:2])
        if row is field or not is_keyed(row) or writers(entry, field.tag, Mode.CHANGE):
            raise ModkitError(
                f"{field.tag} is inherited. A comment here would need a copy of the whole list, "
                "which would hide the game's updates and other mods' rows",
                row.place,
            )
        if row.child("SubPair") and len(at) > 2 and at[2]:
            row = Node(row.tag, children=(row.children[0], row.children[at[2]]))
        self._append(entry, Node(field.tag, children=(row,)))

    def rename(self, entry: Entry, new_id: str) -> None:
        """A mod cannot touch an inherited identifier, so a copy takes that entry's place."""
        assert isinstance(entry, XmlEntry)
        if all(origin.source.is_own for origin in entry.definitions):
            self._require_loadable(new_id)
            self._rename(entry, new_id)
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

    def comparable(self, root: Node) -> object:
        """Fields are fetched by name, and an empty one is the same as none."""
        return {node.tag: node for node in root.parts if not node.is_empty}

    def change(self, entry: Entry, change: Change) -> None:
        assert isinstance(entry, XmlEntry)
        tag = change.top_tag(entry.root)
        setters = [o for o in entry.definitions if child_named(o.element, tag) is not None]
        is_override = any(not o.source.is_own for o in setters) and setters[-1].source.is_own
        if isinstance(change, Remove) and len(change.at) == 1 and is_override:
            with self._editing([entry.address._replace(field=tag)], is_revert=True):
                self.write(*self._removal_of(setters[-1], tag))
            return
        change = without_taken_alias(entry.root, change)
        with self._editing([entry.address], change):
            super().change(entry, change)

    def change_fields(self, edits: Sequence[FieldEdit]) -> None:
        with self._editing([edit.address for edit in edits]):
            super().change_fields(edits)

    def withdraw(self, wanted: Mapping[Address, Mapping[str, Node | None]]) -> None:
        with self._editing([*wanted], is_revert=True):
            super().withdraw(wanted)

    def delete(self, entry: Entry) -> None:
        super().delete(entry)
        self._remove_emptied_files()

    def ways_to_change(self, entry: XmlEntry, change: Change) -> Iterable[Callable[[], None]]:
        tag = change.top_tag(entry.root)
        if not (isinstance(change, Insert) and len(change.at) == 1):
            yield lambda: self.change_in_place(entry, change)
        if tag.startswith("@"):
            yield lambda: self._annotate(entry, change)
            return
        new = change.applied_to(entry.root).child(tag)
        is_inherited = not entry.definitions[0].source.is_own
        # Any mod's change to the list would wipe out an append.
        is_open = is_inherited and not writers(entry, tag, Mode.CHANGE)
        if new and is_open and (rows := appendix(entry.root.child(tag), new)):
            yield lambda: self._append(entry, rows)
        yield lambda: self._write_whole_field(entry, change, tag)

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
        self.warnings.append(
            f"Old World puts a mod's entries last, so this order needs a whole copy of "
            f"{source.path.name} in the mod. The copy replaces the file of {source.layer.name} "
            "and will not follow its updates; whether DLC entries survive that is unverified."
        )
        if source.layer.owner is Owner.OTHER_MOD:
            self.warnings.append(f"The copy holds the identifiers of the mod {source.layer.name}.")
        self.files.write(self.mod.folder / source.path.name, self.files.require(source.path))

    def append_entry(self, kind: Kind, markup: Markup) -> None:
        own = [s for s in self.data.sources(kind.name) if s.is_own and mode_of(s) is Mode.ADD]
        spelling = self.data.spellings.get(kind.name, kind.name)
        name = own[-1].path.name if own else f"{spelling}-add.xml"
        self.write(self.inside(self._own_root(name), markup))

    def remove_entry(self, entry: XmlEntry) -> None:
        definitions = entry.definitions
        self.remove_elements(origin for origin in definitions if origin.source.is_own)
        adders = [origin.source for origin in definitions if mode_of(origin.source) in ADDING]
        if not all(source.is_own for source in adders):
            self.warn_of_foreign([Node(ID_FIELD, entry.id)])
            self.write(self.inside(self._own_root("remove.xml"), self._entry_markup(entry.id)))

    @contextmanager
    def _editing(
        self, fields: Sequence[Address], change: Change | None = None, *, is_revert: bool = False
    ) -> Iterator[None]:
        """Does what one change, or many edits, call for once they are made."""
        if self._is_editing:
            yield
            return
        found = map(self.data.lookup, dict.fromkeys(at._replace(field="") for at in fields))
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
        data, removals = self.data, list[FileSplice]()
        for address, root in before.items():
            if isinstance(entry := data.lookup(address), XmlEntry):
                removals += removal_of_needless(data, root, entry)
        self.write(*removals)
        self._remove_emptied_files()
        follows = _is_the_mods if is_revert else partial(_is_apart_from, fields)
        for address, root in before.items():
            story = self.data.lookup(address) if address.kind == STORIES else None
            if story and (shift := shift_of(root, story.root, change, is_revert=is_revert)):
                Renumbering(self, address, shift, follows).make()

    def _remove_emptied_files(self) -> None:
        """An empty main file stays, since it empties its table."""
        for path, contents in list(self.files.edits.items()):
            is_empty = contents in (_EMPTY_FILE, codecs.BOM_UTF8 + _EMPTY_FILE)
            if is_empty and role_of(path.stem).mode is not Mode.MAIN:
                self.files.write(path, None)

    def _require_loadable(self, entry_id: str) -> None:
        if entry_id in self.data.removed:
            cause = f"{entry_id} is listed in remove.xml, so an entry of that name never loads"
            raise ModkitError(cause, Place(self.data.removal_files[-1].path))

    def _rename(self, entry: XmlEntry, name: str) -> None:
        holders = (
            XmlOrigin(o.file, e)
            for o in entry.definitions
            for e in o.element.iterchildren(ID_FIELD)
        )
        self.write(*(splice for holder in holders for splice in self.text_splices(holder, name)))

    def _removal_of(self, holder: XmlOrigin, tag: str) -> list[FileSplice]:
        """Taking a field out of the mod brings back the value underneath."""
        fields = [
            XmlOrigin(holder.file, e) for e in children_of(holder.element) if tag_of(e) == tag
        ]
        is_all = len(holder.element) == len(fields) + 1 and mode_of(holder.source) not in ADDING
        removed = [holder] if is_all and not holder.element.attrib else fields
        return [(self._own_path(o), edits.remove(o.document, o.element)) for o in removed]

    def _copy_of(self, field: Node) -> Markup:
        """As it is written, with its comments, unless it was pieced together."""
        if not _is_written_in_one_place(field):
            return self.markup_of(field)
        origin = origin_of(field)
        return edits.copy_of(origin.document, origin.element, with_comments=True)

    def _annotate(self, entry: XmlEntry, change: Change) -> None:
        """Set an attribute of the entry itself."""
        attribute = attribute_in(entry.root, change)
        if attribute is None or isinstance(change, Remove):
            raise NotAchievedError(f"{change.top_tag(entry.root)} is inherited")
        self.write(self.attribute_splice(self._holder(entry, attribute.tag), attribute, change))

    def _append(self, entry: XmlEntry, rows: Node) -> None:
        """Into the mod's append entry, and there into its list and pair, as far as those exist."""
        self.warn_of_foreign([rows, Node(ID_FIELD, entry.id)])
        own = [o for o in entry.definitions if o.source.is_own and mode_of(o.source) is Mode.APPEND]
        if not own:
            root = self._own_root(f"{self.data.spellings[entry.kind]}-append.xml")
            self.write(self.inside(root, self._entry_markup(entry.id, self.markup_of(rows))))
            return
        parent, added = node_from(*own[-1]), [rows]
        if field := parent.child(rows.tag):
            parent, added = field, list(rows.children)
            twins = [row for row in field.children if is_keyed(row) and row.key == added[0].key]
            if twins and added[0].child("SubPair") and len(added) == 1:
                parent, added = twins[-1], list(added[0].children[1:])
        markup = Markup("\n".join(self.markup_of(node).text for node in added))
        self.write(self.inside(origin_of(parent), markup))

    def _write_whole_field(self, entry: XmlEntry, change: Change, tag: str) -> None:
        """A change entry replaces a whole list, so all of the list is written out."""
        old = entry.root.child(tag)
        new = change.applied_to(entry.root).child(tag) or Node(tag)
        self.warn_of_foreign([new])
        if new.children and not entry.definitions[0].source.is_own:
            self._require_all_rows(entry, tag)
        if old and len(change.at) > 1 and _is_written_in_one_place(old):
            # Copying the text keeps the list's comments and attributes.
            origin = origin_of(old)
            self._put_field(entry, tag, edits.copy_of(origin.document, origin.element))
            self.change_in_place(entry, change)
        else:
            self._put_field(entry, tag, self.markup_of(new))

    def _require_all_rows(self, entry: XmlEntry, tag: str) -> None:
        for problem in self.data.table(entry.kind).problems:
            if role_of(problem.place.file.stem).mode not in ADDING:
                raise ModkitError(
                    f"{problem.message} Mend that first: this edit writes all of {tag}, and would "
                    "lose any rows that this file has for it.",
                    problem.place,
                )

    def _put_field(self, entry: XmlEntry, tag: str, markup: Markup) -> None:
        """Write a field where it has the last word, in the template's order."""
        holder = self._holder(entry, tag)
        ranks = self.data.spec(entry).ranks
        siblings = [XmlOrigin(holder.file, element) for element in children_of(holder.element)]
        rank = ranks.get(tag, len(ranks))
        earlier = [s for s in siblings if ranks.get(tag_of(s.element), 0) <= rank]
        # The mod's appends that were in effect are part of the new value, which wipes them out.
        appends = () if writers(entry, tag, Mode.CHANGE) else writers(entry, tag, Mode.APPEND)
        removals = [s for o in appends if o.source.is_own for s in self._removal_of(o, tag)]
        self.write(self.beside(earlier[-1], markup, after=True), *removals)

    def _holder(self, entry: XmlEntry, tag: str) -> XmlOrigin:
        """The mod's own element for an entry, if none after it sets the field; else a new one."""
        for origin in reversed(entry.definitions):
            if child_named(origin.element, tag) is not None:
                break
            if origin.source.is_own and mode_of(origin.source) is not Mode.APPEND:
                return origin
        self.warn_of_foreign([Node(ID_FIELD, entry.id)])
        name = f"{self.data.spellings[entry.kind]}-change.xml"
        last = entry.definitions[-1].source
        if last.is_own and mode_of(last) is Mode.CHANGE:
            name = last.path.name
        self.write(self.inside(self._own_root(name), self._entry_markup(entry.id)))
        return self.fresh(entry).definitions[-1]

    def _entry_markup(self, entry_id: str, *fields: Markup) -> Markup:
        return edits.new_group("Entry", [self.markup_of(Node(ID_FIELD, entry_id)), *fields])

    def _own_root(self, name: str) -> XmlOrigin:
        path = disk.spelled_as_on_disk(self.mod.folder, name)
        if self.files.read(path) is None:
            # A text file without a byte-order mark is reported to fail silently.
            mark = codecs.BOM_UTF8 if TEXT_TABLE in name.lower().split("-") else b""
            self.files.write(path, mark + _EMPTY_FILE)
        file = self.data.load(LayerFile(self.mod, path))
        return XmlOrigin(file, file.document.root)


def _is_the_mods(_: Address, node: Node) -> bool:
    return origin_of(node).source.is_own


def _is_apart_from(edited: Sequence[Address], field: Address, _: Node) -> bool:
    paths = (f"{at.field}/" for at in edited if at.field and at[:2] == field[:2])
    own = f"{field.field}/"
    return not any(own.startswith(path) or path.startswith(own) for path in paths)


def _is_written_in_one_place(field: Node) -> bool:
    """False for a list that was pieced together from several files' appends."""
    element = origin_of(field).element
    return all(
        origin_of(child).element.getparent() is element and _is_written_in_one_place(child)
        for child in field.children
    )

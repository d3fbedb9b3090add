"""Where an edited field goes in an Old World mod: in place, or into an append or change file."""

import codecs
from collections.abc import Iterable, Sequence

from modkit.base.errors import ModkitError
from modkit.edits.xml.mod_editor import ModEditor
from modkit.edits.xml.splicer import FileSplice, NotAchievedError, Way, attribute_in
from modkit.games.oldworld.data.merge import ADDING, ID_FIELD, is_keyed, mode_of
from modkit.games.oldworld.data.tables import OldWorldData
from modkit.games.oldworld.edits.appends import elements_setting, rows_to_append
from modkit.model.changes import Change, Insert, Remove
from modkit.model.nodes import Node
from modkit.storage import disk
from modkit.xml.entries import XmlEntry, XmlOrigin, node_from, origin_of
from modkit.xml.layers import LayerFile
from parsers.oldworld.filenames import Mode, role_of
from parsers.xml import edits
from parsers.xml.document import child_named, children_of, tag_of
from parsers.xml.edits import Markup
from schemas.oldworld.meanings import ANNOTATION_TAGS, TEXT_TABLE

_EMPTY_FILE = b'<?xml version="1.0" encoding="UTF-8"?>\r\n<Root>\r\n</Root>\r\n'


class PatchEditor(ModEditor[OldWorldData]):
    """The part of the editor that writes one field, hiding as little as it can underneath."""

    def comparable(self, root: Node) -> object:
        """Fields are fetched by name, and an empty one is the same as none."""
        return {node.tag: node for node in root.parts if not node.is_empty}

    def ways_to_change(self, entry: XmlEntry, change: Change) -> Iterable[Way]:
        tag = change.top_tag(entry.root)
        if not (isinstance(change, Insert) and len(change.at) == 1):
            yield lambda: self.change_in_place(entry, change)
        if tag.startswith("@"):
            yield lambda: self._annotate(entry, change)
            return
        new = change.applied_to(entry.root).child(tag)
        is_inherited = not entry.definitions[0].source.is_own
        # Any mod's change to the list would wipe out an append.
        is_open = is_inherited and not elements_setting(entry, tag, Mode.CHANGE)
        if new and is_open and (rows := rows_to_append(entry.root.child(tag), new)):
            yield lambda: self._append(entry, rows)
        yield lambda: self._write_whole_field(entry, change, tag)

    def own_field(self, entry: XmlEntry, at: Sequence[int]) -> None:
        field = entry.root.at(at[:1])
        if not at or field.tag == ID_FIELD or field.is_attribute:
            cause = f"{entry.id} is inherited, so a comment can only go on one of its values"
            raise ModkitError(cause, entry.root.place)
        if not field.children:
            self.warn_of_foreign([field])
            self._put_field(entry, field.tag, self._copy_of(field))
            return
        row = entry.root.at(at[:2])
        if row is field or not is_keyed(row) or elements_setting(entry, field.tag, Mode.CHANGE):
            raise _no_comment_on(field)
        if row.child("SubPair") and len(at) > 2 and at[2]:
            row = Node(row.tag, children=(row.children[0], row.children[at[2]]))
        self._append(entry, Node(field.tag, children=(row,)))

    def _removal_of(self, holder: XmlOrigin, tag: str) -> list[FileSplice]:
        """Taking a field out of the mod brings back the value underneath."""
        fields = [element for element in children_of(holder.element) if tag_of(element) == tag]
        is_override = mode_of(holder.source) not in ADDING
        return self.removal_of_fields(holder, fields, is_override=is_override)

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
        self.write(self.inside(origin_of(parent), self.markup_of(*added)))

    def _write_whole_field(self, entry: XmlEntry, change: Change, tag: str) -> None:
        """A change entry replaces a whole list, so all of the list is written out."""
        old = entry.root.child(tag)
        new = change.applied_to(entry.root).child(tag) or Node(tag)
        attribute = attribute_in(entry.root, change)
        if new.children and attribute and attribute.tag[1:] in ANNOTATION_TAGS:
            raise _no_comment_on(new)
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
        changes = elements_setting(entry, tag, Mode.CHANGE)
        appends = [] if changes else elements_setting(entry, tag, Mode.APPEND)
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
        return self.root_of(LayerFile(self.mod, path))

    def _remove_emptied_files(self) -> None:
        """An empty main file stays, since it empties its table."""
        for path, contents in list(self.files.edits.items()):
            is_empty = contents in (_EMPTY_FILE, codecs.BOM_UTF8 + _EMPTY_FILE)
            if is_empty and role_of(path.stem).mode is not Mode.MAIN:
                self.files.write(path, None)


def _no_comment_on(field: Node) -> ModkitError:
    return ModkitError(
        f"{field.tag} is inherited. A comment here would need a copy of the whole list, which "
        "would hide the game's updates and other mods' rows",
        field.place,
    )


def _is_written_in_one_place(field: Node) -> bool:
    """False for a list that was pieced together from several files' appends."""
    element = origin_of(field).element
    return all(
        origin_of(child).element.getparent() is element and _is_written_in_one_place(child)
        for child in field.children
    )

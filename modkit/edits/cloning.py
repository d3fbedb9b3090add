"""Adding an entry whole: with its own text, and with what it needs in other tables."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from modkit.base.errors import ModkitError
from modkit.edits.entry_edits import add_entry, address_for_new, insert_entry
from modkit.edits.text_edits import mod_editor_of, storable
from modkit.edits.xml.mod_editor import AnyModEditor, Companion, as_mod_editor
from modkit.edits.xml.texts import TextSlot, Wording
from modkit.model.address import Address, first_free
from modkit.model.changes import Insert
from modkit.model.editor import FieldEdit
from modkit.model.paths import Location, leaves, top_field
from modkit.model.tables import Entry, Kind
from modkit.model.uses import naming
from modkit.workspace.workspace import Workspace

_SHAREABLE = ("class", "art", "effects", "events")


def add_whole(
    workspace: Workspace,
    kind: Kind,
    entry_id: str,
    model: Entry | None = None,
    *,
    name: str | None = "",
    companions: Sequence[Companion] | None = None,
    position: int | None = None,
) -> Address:
    """Add an entry as one undo step. `name` and `companions` are as for `insert_whole`."""
    added = address_for_new(workspace.data, kind, entry_id, position)
    with workspace.editing(f"Add {added.entry}", added) as editor:
        insert_whole(as_mod_editor(editor), added, model, name, companions, position)
    return added


def insert_whole(
    editor: AnyModEditor,
    added: Address,
    model: Entry | None,
    name: str | None,
    companions: Sequence[Companion] | None = None,
    position: int | None = None,
    *,
    edits: Sequence[FieldEdit] = (),
    words: Mapping[Address, str] | None = None,
) -> None:
    """Insert an entry with its texts and companions, in the caller's undo step.

    It gets copies of its model's texts, in which `name`, if any, replaces the model's name. With
    a `name` of None it shares them instead. `companions` are all that are offered, unless given.
    The `edits` are made before any text is copied. `words` stand in for the texts of some fields,
    which go by their address in the model or in a companion.
    """
    insert_entry(editor, added, model, position)
    editor.change_fields(edits)
    if companions is None:
        companions = editor.companions(model) if model else ()
    cloning = _Cloning(editor, model.id if model else "", added)
    for companion in companions:
        cloning.add_companion(companion)
    cloning.reword(words or {})
    if name is not None:
        cloning.give_texts(storable(name))
    cloning.follow_copies()


def add_as_asked(
    workspace: Workspace,
    kind: Kind,
    entry_id: str,
    model: Entry | None,
    position: int | None,
    name: str | None,
    groups: Sequence[str] | None,
    *,
    shares: bool = False,
) -> None:
    """To a mod or a saved game. Without `groups`, a clone gets every companion.

    If it `shares`, it gets only those for which its model's cannot serve.
    """
    if not workspace.game.has_mods and name is None and not groups:
        add_entry(workspace, kind, entry_id, model, position)
        return
    offered = mod_editor_of(workspace).companions(model) if model else []
    usual = [each for each in offered if not (shares and each.group in _SHAREABLE)]
    chosen = usual if groups is None else _chosen(offered, groups)
    add_whole(workspace, kind, entry_id, model, name=name, companions=chosen, position=position)


def takes_name(workspace: Workspace, kind: Kind) -> bool:
    fields = workspace.data.kind_spec(kind.name).ranks
    return any(tag in fields for tag in mod_editor_of(workspace).texts.name_fields)


def has_texts(workspace: Workspace, model: Entry) -> bool:
    texts = mod_editor_of(workspace).texts
    return model.kind not in texts.kinds and any(slot.key for slot in texts.slots(model))


class _Cloning:
    """The copies that are made for one new entry, which then name one another."""

    def __init__(self, editor: AnyModEditor, model_id: str, added: Address) -> None:
        self._editor, self._texts = editor, editor.texts
        self._model_id, self._added = model_id, added
        self._copies = [added]
        self._namesakes: list[Address] = []
        self._reworded: set[Address] = set()
        self._new_names = {model_id: added.entry} if model_id else {}
        """Each identifier or key that has been copied, and what its copy is called."""

    def add_companion(self, companion: Companion) -> None:
        named = self._added
        if companion.entry:
            named = self._copy(companion.entry, keeps_name=companion.keeps_name)
            if companion.owner_field:
                owner = named._replace(field=companion.owner_field)
                self._editor.set_field(owner, self._added.entry)
                self._namesakes.append(named)
        rows = [FieldEdit(row, partial(_repeated_row, key=named.entry)) for row in companion.rows]
        self._editor.change_fields(rows)

    def reword(self, words: Mapping[Address, str]) -> None:
        """A field that this mod's entries lack is passed over."""
        texts, edits = self._texts, []
        for original, text in words.items():
            field = original._replace(entry=self._new_names[original.entry])
            for slot in (s for s in self._slots(field.without_field) if s.address == field):
                key = texts.new_key(field, self._derived(slot.key) * texts.is_key(slot.key))
                texts.create(key, texts.name_wordings(storable(text), {}))
                edits.append(FieldEdit.setting(field, key))
                self._reworded.add(field)
        self._editor.change_fields(edits)

    def give_texts(self, name: str) -> None:
        names = [slot for slot in self._slots(self._added) if slot.is_name]
        if name and not names:
            cause = f"a {self._added.kind} has no name of its own"
            raise ModkitError(cause, self._editor.data.place)
        old_name = self._editor.data.name_of(self._added.kind, self._model_id)
        for copy in [copy for copy in self._copies if copy not in self._namesakes]:
            for slot in self._slots(copy):
                if copy == self._added:
                    is_named = slot.is_name and (bool(slot.key) or slot == names[0])
                else:
                    is_namesake = self._editor.data.name_of(copy.kind, copy.entry) == old_name
                    is_named = slot.is_name and bool(slot.key) and is_namesake
                self._give_text(slot, copy, name if is_named else "", name)
        for first in names[:1] if self._namesakes else ():
            key = self._editor.data.entry(self._added).root.text_of(first.address.field)
            for copy in self._namesakes:
                self._editor.set_field(copy._replace(field=first.address.field), key)

    def follow_copies(self) -> None:
        """Where the originals named one another, so do the copies."""
        for copy in self._copies:
            for path, node in leaves(self._editor.data.entry(copy).root):
                field = copy._replace(field=path)
                if node.text in self._new_names and self._editor.is_reference(field, node.text):
                    self._editor.set_field(field, self._new_names[node.text])

    def _slots(self, copy: Address) -> list[TextSlot]:
        is_text = copy.kind in self._texts.kinds
        return [] if is_text else self._texts.slots(self._editor.data.entry(copy))

    def _give_text(self, slot: TextSlot, copy: Address, name: str, stand_in: str) -> None:
        texts, field = self._texts, slot.address
        is_elsewhere = field.without_field != copy
        # A list of names, such as a civilization's cities, draws on a pool that others share.
        is_pooled = top_field(field.field).endswith(("Cities", "Names")) and not slot.is_name
        is_pooled = is_pooled and not is_elsewhere and self._model_id not in slot.key
        if field in self._reworded or (not name and (is_pooled or not texts.is_key(slot.key))):
            return
        if is_elsewhere:
            holder = self._new_names.get(field.entry) or self._copy(field).entry
            field = field._replace(entry=holder)
        if slot.key in self._new_names:
            return
        text = texts.find(slot.key)
        wordings = {k: self._relinked(v) for k, v in texts.read(text).items()} if text else {}
        if name and (not text or any(wording.text for wording in wordings.values())):
            wordings = texts.name_wordings(name, wordings)
        elif not text:
            wordings = texts.name_wordings(stand_in or self._added.entry, {})
        is_key = texts.is_key(slot.key)
        key = texts.new_key(field, self._derived(slot.key) if is_key else "")
        texts.create(key, wordings)
        if is_key:
            self._new_names[slot.key] = key
        else:
            self._editor.set_field(field, key)

    def _copy(self, original: Address, *, keeps_name: bool = False) -> Address:
        data = self._editor.data
        taken = data.table(original.kind).positions
        words = original.entry.split("_")
        prefixes = ("_".join([*words[:count], ""]) for count in reversed(range(len(words))))
        prefix = next(p for p in prefixes if 2 * sum(e.startswith(p) for e in taken) > len(taken))
        fallback = (f"{original.entry}_" if keeps_name else prefix) + _stem(self._added.entry)
        new_id = first_free(self._derived(original.entry) or fallback, taken.__contains__)
        copy = Address(original.kind, new_id)
        insert_entry(self._editor, copy, data.entry(original), None)
        self._copies.append(copy)
        self._new_names[original.entry] = new_id
        return copy

    def _derived(self, old: str) -> str:
        """`ART_DEF_UNIT_OLD` as `ART_DEF_UNIT_NEW`, or nothing if the model is not in it."""
        whole = self._model_id, self._added.entry
        for model, added in (whole, map(_stem, whole)) if self._model_id else ():
            new, changes = re.subn(rf"(?<=_){re.escape(model)}(?=_|$)", added, old, count=1)
            if changes:
                return new
        return ""

    def _relinked(self, wording: Wording) -> Wording:
        text = wording.text
        for old, new in self._new_names.items():
            text = naming(old).sub(new, text)
        return wording._replace(text=text)


def _chosen(offered: Sequence[Companion], groups: Sequence[str]) -> list[Companion]:
    known = dict.fromkeys((*(companion.group for companion in offered), "none"))
    if unknown := [group for group in groups if group not in known]:
        raise ModkitError(
            f"this entry has no companion '{unknown[0]}'. Choose from: {', '.join(known)}."
        )
    return [companion for companion in offered if companion.group in groups]


def _repeated_row(location: Location, key: str) -> Insert | None:
    """Repeat the row that a field is in, for another entry."""
    *at, index = location.indexes
    row, siblings = location.root.at(at), location.root.at(at[:-1]).children
    if any(sibling.key == key for sibling in siblings):
        return None
    parts = [*row.children]
    parts[index] = replace(parts[index], text=key)
    return Insert((*at[:-1], len(siblings)), replace(row, children=tuple(parts)))


def _stem(entry_id: str) -> str:
    return entry_id.partition("_")[2] or entry_id

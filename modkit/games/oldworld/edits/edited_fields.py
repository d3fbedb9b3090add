"""The fields of events that one step sets itself, and that renumbering must leave as they are."""

from collections import defaultdict
from dataclasses import replace

from modkit.base.errors import ModkitError
from modkit.model.address import Address
from modkit.model.changes import Change, Remove
from modkit.model.editor import FieldEdit
from modkit.model.nodes import Node
from modkit.model.paths import Location, top_field
from schemas.oldworld.events import SUBJECT_LISTS


class EditedFields:
    """The fields that a step has set. An import may remove a subject and bring the new numbers."""

    def __init__(self) -> None:
        self._paths: dict[Address, set[str]] = defaultdict(set)
        """By the entry's own field that they lie in."""
        self._shortened: set[Address] = set()
        """The fields that lost a row, so that a path in them may now lead to another."""

    def watching(self, edit: FieldEdit) -> FieldEdit:
        def make(location: Location) -> Change | None:
            change = edit.make(location)
            if isinstance(change, Remove) and len(change.at) <= len(location.indexes):
                self._shortened.add(_top(edit.address))
            elif change:
                self._paths[_top(edit.address)].add(f"{edit.address.field}/".replace("[1]", ""))
            return change

        return replace(edit, make=make)

    def is_untouched(self, field: Address, node: Node) -> bool:
        top, own = _top(field), f"{field.field}/"
        paths, is_shortened = self._paths.get(top, ()), top in self._shortened
        if top.field in SUBJECT_LISTS:
            return True
        if paths and is_shortened:
            raise ModkitError(
                f"{top.field} cannot follow the subjects in a step that also sets and removes its "
                "rows. Change the subjects first",
                node.place,
            )
        if is_shortened:
            return not (node.children and field == top)
        return not any(own.startswith(path) or path.startswith(own) for path in paths)


def _top(field: Address) -> Address:
    return field._replace(field=top_field(field.field))

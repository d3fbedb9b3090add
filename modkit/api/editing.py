"""Changing values and entries."""

from collections.abc import Iterable

from modkit.api.topic import Topic
from modkit.api.values import Scalar, as_text, as_words, optional_text
from modkit.edits import adding_fields, cloning, entry_edits, field_edits, timeline_edits
from modkit.edits.comment_edits import comment_at, set_comment
from modkit.edits.removing import Uses
from modkit.edits.renaming import rename_entry


class Editing(Topic):
    """Edits to values, entries, comments and events."""

    def set(
        self, entry: str, field: str, value: Scalar, *, keep_event_dates: bool = False
    ) -> list[str]:
        """Give a field a value, adding the field if the entry omits it.

        With `keep_event_dates`, a change to a scenario's calendar moves its events to match.
        """
        address = self._address(entry, field)
        text = self._text_for(address, value)
        with self._edit(keep_event_dates) as warnings:
            field_edits.set_value(self._workspace, address, text)
        return warnings

    def add(
        self,
        kind: str,
        entry: str = "",
        *,
        clone: str | None = None,
        after: str | None = None,
        before: str | None = None,
        name: str | None = None,
        companions: Iterable[str] | None = None,
    ) -> list[str]:
        """Add an entry, blank or as a clone of another. It goes last unless placed.

        With a `name`, a clone gets texts of its own. It shares its model's class, art and
        effects unless `companions` names them, or is `all`.
        """
        workspace, data = self._workspace, self._workspace.data
        found, entry = data.kind(as_text(kind, "kind")), as_text(entry, "entry")
        clone, name = optional_text(clone, "clone"), optional_text(name, "name")
        after, before = optional_text(after, "after"), optional_text(before, "before")
        position = entry_edits.position_beside(data, found, after, before)
        model = entry_edits.entry_of(data, found, clone) if clone else None
        shares = companions is None  # Then it is meant to share all that it can, texts included.
        named = [] if shares else [word.lower() for word in as_words(companions, "companions")]
        groups = None if shares or "all" in named else named
        with self._edit() as warnings:
            cloning.add_as_asked(
                workspace, found, entry, model, position, name, groups, shares=shares
            )
        is_unnamed_clone = name is None and not shares and workspace.game.has_mods
        if model and is_unnamed_clone and cloning.takes_name(workspace, found):
            warnings.append(
                f"The clone shares each text with {model.id} until one of them is reworded."
            )
        return warnings

    def add_field(
        self,
        kind: str,
        tag: str,
        value: Scalar | None = None,
        *,
        type: str | None = None,
        after: str | None = None,
    ) -> list[str]:
        """Declare a new tag in a Civilization IV mod's schema, and write it into every entry.

        `type` is `integer`, `boolean`, `decimal` or `text`, and else goes by the tag's prefix.
        """
        adding_fields.require_schemas(self._workspace)
        field = adding_fields.new_field(
            self._workspace.data,
            as_text(kind, "kind"),
            as_text(tag, "tag"),
            optional_text(type, "type") or "",
            None if value is None else str(int(value) if isinstance(value, bool) else value),
            optional_text(after, "after") or "",
        )
        with self._edit() as warnings:
            adding_fields.add_field(self._workspace, field)
        return [*warnings, adding_fields.reminder(field.tag)]

    def remove(
        self, entry: str, field: str = "", *, uses: str = "refuse", whole: bool = False
    ) -> list[str]:
        """Remove a field or a list's row. Without a field, the whole entry.

        If other entries depend on it, `uses` says whether to `refuse`, `remove` or `keep` those.
        `whole` also removes what served only it: its texts, art, uniques, leaders or events.
        """
        address, what = self._address(entry, field), Uses.named(as_text(uses, "uses"))
        with self._edit() as warnings:
            if address.field:
                field_edits.remove_field(self._workspace, address)
            else:
                plan = entry_edits.delete_entry(self._workspace, address, uses=what, whole=whole)
                warnings += plan.summary(what, whole=whole)
        return warnings

    def rename(self, entry: str, new_id: str) -> list[str]:
        """Give an entry another identifier, or in a scenario another name, in all its uses too."""
        with self._edit() as warnings:
            rename_entry(self._workspace, self._address(entry), as_text(new_id, "new_id"))
        return warnings

    def comment(self, entry: str, field: str = "") -> str:
        """The comment beside a field or an entry of a mod. It is empty if there is none."""
        self._workspace.require_mods()
        return comment_at(self._workspace, self._address(entry, field))

    def set_comment(self, entry: str, field: str, text: str) -> list[str]:
        """Write the comment beside a field, or beside the entry if `field` is empty."""
        old, new = self.comment(entry, field), as_text(text, "text")
        with self._edit() as warnings:
            set_comment(self._workspace, self._address(entry, field), new)
        is_replaced = old and new.strip() not in ("", old)
        return [*warnings, f"This replaces the comment: {old}"] if is_replaced else warnings

    def add_event(self, when: str, message: str) -> list[str]:
        """Add a message to a scenario's events, on a date or on `turn 12`."""
        when, message = as_text(when, "when"), as_text(message, "message")
        with self._edit() as warnings:
            timeline_edits.add_event(self._workspace, when, message)
        return warnings

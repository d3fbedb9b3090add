"""`Project`: all that can be done to one mod or saved game.

Each method reads its arguments and passes them on. Topics that are slow to import come late.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, Self, cast

from modkit.api import checking, inspecting, previews, reading, results
from modkit.api.editing import add_entry, unattended
from modkit.api.values import (
    PathLike,
    Scalar,
    as_inputs,
    as_integer,
    as_pairs,
    as_path,
    as_paths,
    as_text,
    as_words,
    field_text,
    optional_path,
    optional_text,
)
from modkit.base.errors import ModkitError
from modkit.edits import entry_edits, field_edits, timeline_edits
from modkit.edits.removing import Uses
from modkit.edits.renaming import rename_entry
from modkit.games.catalogue import open_workspace
from modkit.model.address import Address
from modkit.storage.code_pages import code_page_named
from modkit.storage.file_changes import change_text
from modkit.workspace.game import Request
from modkit.workspace.paths import full_path
from modkit.workspace.workspace import Workspace


def open(
    path: PathLike,
    *,
    base: PathLike | None = None,
    mods: Iterable[PathLike] = (),
    modules: bool = False,
    code_page: str | int | None = None,
    other_version: PathLike | None = None,
) -> "Project":
    """Open a mod, a game's folder, a save or a scenario.

    `base` is the game's folder, found by itself if left out. `mods` are loaded before `path`,
    in order. `modules` loads a Civilization IV mod's modules whatever its ini says. `code_page`
    is the Windows code page of text that does not name its own. `other_version` is another copy
    of the mod, whose place may tell which edition both are for.
    """
    other = optional_path(other_version, "other_version")
    request = Request(
        as_path(path, "path"),
        optional_path(base, "base"),
        as_paths(mods, "mods"),
        modules,
        code_page=code_page_named(optional_text(code_page, "code_page")),
        other_version=other and full_path(other),
    )
    return Project(open_workspace(request))


class Project:
    """An open mod, game folder, save or scenario. Get one from `modkit.open`.

    Edits stay in memory until `save`. Each is one undo step, returns its warnings, and raises
    `ModkitError` without changing anything if it cannot be made.
    """

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._after_saving: list[Callable[[], None]] = []

    def __repr__(self) -> str:
        return f"<modkit.Project {self._workspace.path}>"

    @property
    def notices(self) -> list[str]:
        """What opening it has mended, such as a save that was cut short, and broken plug-ins."""
        return [*self._workspace.notices, *self._workspace.plugin_failures]

    # Reading

    def inspect(self) -> results.Summary:
        """A summary: the entries by kind of a mod, or the state of a saved game."""
        workspace = self._workspace
        return inspecting.summary(workspace.game.key, workspace.path, workspace.data)

    def kinds(self) -> list[str]:
        """The names of the tables, such as `UnitInfo` or `city`."""
        return [kind.name for kind in self._workspace.data.kinds()]

    def entries(self, kind: str) -> list[str]:
        """The identifiers of a kind's entries, in the game's order."""
        data = self._workspace.data
        return list(data.table(data.kind(as_text(kind, "kind")).name).positions)

    def rows(
        self, kind: str, *, sort: str | None = None, descending: bool = False, words: bool = False
    ) -> list[results.Row]:
        """A table for `pandas.DataFrame`: each entry's `id`, `name` and fields, None if omitted.

        Numbers are numbers, and each key is a path that `set` takes. With `words`, all is text
        for people instead: a choice by its label, and a list in one cell.
        """
        read = inspecting.rows_in_words if words else reading.typed_rows
        data = self._workspace.data
        return read(data, as_text(kind, "kind"), optional_text(sort, "sort"), descending)

    def get(self, entry: str, field: str = "") -> results.Value:
        """The value in effect, with its file and line. Without a field, the whole entry."""
        return reading.value_at(self._workspace, self._address(entry, field))

    def references(self, entry: str) -> results.References:
        """The fields that use an entry of a mod, and the lines of other files that mention it."""
        from modkit.api import searching

        return searching.references(self._workspace, as_text(entry, "entry"))

    def search(self, text: str) -> results.Search:
        """The values and comments of a mod that hold a text, in any letter case."""
        from modkit.api import searching

        return searching.matches(self._workspace, as_text(text, "text"))

    def texts(
        self, entry: str, field: str | None = None, *, language: str | None = None
    ) -> list[results.Text]:
        """The in-game texts of an entry or a text key, in each language."""
        from modkit.api import texts

        field, language = optional_text(field, "field"), optional_text(language, "language")
        return [*texts.texts_of(self._workspace, as_text(entry, "entry"), field, language)]

    def missing_texts(
        self, language: str | None = None, *, everything: bool = False
    ) -> list[results.MissingText]:
        """What is left to translate among the mod's texts, or with `everything` the game's too."""
        from modkit.api import texts

        return [*texts.missing(self._workspace, optional_text(language, "language"), everything)]

    def comment(self, entry: str, field: str = "") -> str:
        """The comment beside a field or an entry of a mod. It is empty if there is none."""
        from modkit.edits.comment_edits import comment_at

        return comment_at(self._workspace, self._address(entry, field))

    # Editing

    def set(
        self, entry: str, field: str, value: Scalar, *, keep_event_dates: bool = False
    ) -> list[str]:
        """Give a field a value, adding the field if the entry omits it.

        With `keep_event_dates`, a change to a scenario's calendar moves its events to match.
        """
        address = self._address(entry, field)
        text = self._text_for(address, value)
        with unattended(self._workspace, keep_event_dates) as warnings:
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
        groups = None if companions is None else as_words(companions, "companions")
        return add_entry(
            self._workspace,
            as_text(kind, "kind"),
            as_text(entry, "entry"),
            optional_text(clone, "clone"),
            (optional_text(after, "after"), optional_text(before, "before")),
            optional_text(name, "name"),
            groups and [group.lower() for group in groups],
        )

    def remove(self, entry: str, field: str = "", *, uses: str = "refuse") -> list[str]:
        """Remove a field or a list's row. Without a field, the whole entry.

        If other entries depend on it, `uses` says whether to `refuse`, `remove` or `keep` those.
        """
        address, what = self._address(entry, field), Uses.named(as_text(uses, "uses"))
        with unattended(self._workspace) as warnings:
            if address.field:
                field_edits.remove_field(self._workspace, address)
            else:
                entry_edits.delete_entry(self._workspace, address, uses=what)
        return warnings

    def rename(self, entry: str, new_id: str) -> list[str]:
        """Give an entry of a mod another identifier, and change all its uses."""
        with unattended(self._workspace) as warnings:
            rename_entry(self._workspace, self._address(entry), as_text(new_id, "new_id"))
        return warnings

    def set_text(
        self,
        entry: str,
        text: str | None = None,
        *,
        field: str | None = None,
        language: str | None = None,
        gender: str | None = None,
        plural: str | None = None,
    ) -> list[str]:
        """Reword an entry's name or another `field`, or a text key. English is the default."""
        from modkit.api import texts

        given = {"text": text, "gender": gender, "plural": plural}
        parts = {part: as_text(value, part) for part, value in given.items() if value is not None}
        if not parts:
            raise ModkitError("give a text, a gender or a plural to set")
        field, language = optional_text(field, "field"), optional_text(language, "language")
        with unattended(self._workspace) as warnings:
            texts.reword(self._workspace, as_text(entry, "entry"), field, language, parts)
        return warnings

    def set_comment(self, entry: str, field: str, text: str) -> list[str]:
        """Write the comment beside a field, or beside the entry if `field` is empty."""
        from modkit.edits.comment_edits import set_comment

        old, new = self.comment(entry, field), as_text(text, "text")
        with unattended(self._workspace) as warnings:
            set_comment(self._workspace, self._address(entry, field), new)
        is_replaced = old and new.strip() not in ("", old)
        return [*warnings, f"This replaces the comment: {old}"] if is_replaced else warnings

    def add_event(self, when: str, message: str) -> list[str]:
        """Add a message to a scenario's events, on a date or on `turn 12`."""
        when, message = as_text(when, "when"), as_text(message, "message")
        with unattended(self._workspace) as warnings:
            timeline_edits.add_event(self._workspace, when, message)
        return warnings

    def merge(
        self, old: PathLike, new: PathLike, *, prefer: Literal["mine", "theirs"] | None = None
    ) -> results.Merge:
        """Bring in upstream's changes from the `old` folder to the `new` one.

        If there are `conflicts`, nothing changes unless `prefer` settles them.
        """
        from modkit.api import merging

        return merging.merge(self._workspace, as_path(old, "old"), as_path(new, "new"), prefer)

    def import_table(
        self,
        path: PathLike,
        *,
        kind: str | None = None,
        prefer: Literal["sheet", "mod"] | None = None,
        all_cells: bool = False,
    ) -> results.Import:
        """Take the edited cells of a CSV or TSV file, or with `all_cells` every one that differs.

        A cell that was edited in the mod too is refused, unless `prefer` settles it.
        """
        from modkit.api import spreadsheets

        result, note_as_imported = spreadsheets.import_sheet(
            self._workspace, as_path(path, "path"), optional_text(kind, "kind"), prefer, all_cells
        )
        self._after_saving.append(note_as_imported)
        return result

    # Undoing and saving

    @contextmanager
    def transaction(self) -> Iterator[Self]:
        """Make the edits in a `with` block one undo step. An exception takes them all back.

        An inner block is part of the outer one, but can fail alone. `save`, `undo` and `redo`
        are refused inside.
        """
        with self._workspace.history.step("Transaction"):
            yield self

    def undo(self) -> bool:
        """Take back the last edit. False if there is none."""
        self._require_no_transaction("undo")
        return self._workspace.history.undo() is not None

    def redo(self) -> bool:
        """Make the last undone edit again. False if there is none."""
        self._require_no_transaction("redo")
        return self._workspace.history.redo() is not None

    def changes(self) -> dict[Path, str]:
        """The files that `save` would write, each with a description of its change."""
        files, data = self._workspace.files, self._workspace.data
        return {
            path: data.public_text(change_text(files, path, data.inherited_bytes))
            for path in files.edits
        }

    def save(self, to: PathLike | None = None) -> list[Path]:
        """Write the edits, after a backup, and return the files written.

        `to` writes a save or scenario elsewhere, and leaves the opened file as it is.
        """
        self._require_no_transaction("save")
        workspace = self._workspace
        files = (
            workspace.save() if to is None else workspace.save_copy(full_path(as_path(to, "to")))
        )
        while files and self._after_saving:
            self._after_saving.pop()()
        return files

    # Rules

    def rules(self) -> list[results.Rule]:
        """The rules that `preview` can run here, with their inputs' defaults."""
        return previews.rules(self._workspace)

    def preview(
        self,
        rule: str,
        inputs: Mapping[str, object] | None = None,
        *,
        trying: Mapping[str, Scalar] | None = None,
        grid: Iterable[str] | None = None,
        save: PathLike | None = None,
    ) -> results.Preview:
        """A rule's result and steps. `trying` maps `ENTRY/FIELD` to values to try, unsaved.

        `grid` names one or two inputs to lay the result out over. A `save` supplies the inputs
        that are not given, as they are for the `player` or `city` among them.
        """
        workspace = self._workspace
        tried = {workspace.data.field_address(f): v for f, v in as_pairs(trying, "trying").items()}
        trials = workspace.trying({at: self._text_for(at, value) for at, value in tried.items()})
        found, given = workspace.rule(as_text(rule, "rule")), as_inputs(inputs)
        axes = None if grid is None else as_words(grid, "grid")
        if save is not None:
            from modkit.api.played import preview_on_save

            return preview_on_save(workspace, as_path(save, "save"), found, given, trials, axes)
        if axes is not None:
            return previews.with_grid(workspace, found, axes, given, trials)
        return previews.with_steps(workspace, workspace.preview(found, given, trials), trials)

    def preview_save(self, save: PathLike) -> results.SavePreview:
        """What the mod's rules give for a saved game, and for each of its players and cities."""
        from modkit.api.played import whole_save

        return whole_save(self._workspace, as_path(save, "save"))

    def calendar(
        self,
        inputs: Mapping[str, object] | None = None,
        *,
        turn: int | None = None,
        date: str | None = None,
        csv: PathLike | None = None,
    ) -> results.Calendar:
        """Every turn with its date; or one turn; or those that show a date. `csv` writes them."""
        turn = None if turn is None else as_integer(turn, "turn")
        date, file = optional_text(date, "date"), optional_path(csv, "csv")
        return previews.calendar(self._workspace, as_inputs(inputs), turn, date, file)

    def solve(
        self,
        wish: str,
        *,
        apply: bool = False,
        nearest: bool = False,
        keep_event_dates: bool = False,
    ) -> results.CalendarSolution:
        """The numbers for a calendar such as "first turn 1941, one year a turn, last turn 1945".

        `apply` sets them. If there are none it refuses, unless the `nearest` will do.
        """
        from modkit.api import solving

        applying = solving.Applying(nearest, keep_event_dates) if apply else None
        return solving.solve_calendar(self._workspace, as_text(wish, "wish"), applying)

    def solve_for(
        self,
        field: str,
        rule: str,
        inputs: Mapping[str, object] | None = None,
        *,
        target: Scalar | None = None,
        at_most: Scalar | None = None,
        at_least: Scalar | None = None,
        part: str = "",
        apply: bool = False,
        nearest: bool = False,
        keep_event_dates: bool = False,
    ) -> results.FieldSolution:
        """The values of `ENTRY/FIELD` for which a rule gives the `target`, or a `part` of it does.

        `apply` sets the closest. If there is none it refuses, unless the `nearest` will do.
        """
        from modkit.api import solving

        wanted = solving.one_target(target, at_most, at_least, as_text(part, "part"))
        field, rule, given = as_text(field, "field"), as_text(rule, "rule"), as_inputs(inputs)
        applying = solving.Applying(nearest, keep_event_dates) if apply else None
        return solving.solve_field(self._workspace, field, rule, given, wanted, applying)

    def designers(self) -> list[results.Designer]:
        """What `design` can work out here, with the defaults of the inputs."""
        from modkit.api import solving

        return solving.designers(self._workspace)

    def design(
        self, what: str, inputs: Mapping[str, object] | None = None, *, apply: bool = False
    ) -> results.Design:
        """Work out a whole calendar or game speed. `apply` sets its values."""
        from modkit.api import solving

        return solving.design(self._workspace, as_text(what, "what"), as_inputs(inputs), apply)

    # Checking and comparing

    def check(
        self,
        *,
        fix: bool = False,
        everything: bool = False,
        baseline: PathLike | None = None,
        write_baseline: PathLike | None = None,
    ) -> results.Check:
        """The findings, the worst first. `fix` first makes the edits that are certain.

        `everything` adds those that the base game has too, or that another finding speaks for.
        Those in the `baseline` file are left out, and `write_baseline` accepts all into a new one.
        """
        old, new = optional_path(baseline, "baseline"), optional_path(write_baseline, "baseline")
        return checking.check(self._workspace, fix, everything, old, new)

    def diff(self, other: "Project | None" = None, *, revision: str | None = None) -> results.Diff:
        """What changed from this mod or save to the other.

        Alone, from the game to this mod, or from a git `revision` of it.
        """
        from modkit.api import comparing

        return comparing.diff(*self._versions(other, revision))

    def effects(
        self, other: "Project | None" = None, *, revision: str | None = None
    ) -> results.Effects:
        """As `diff`, for mods, with what the changes do in play."""
        from modkit.api import comparing

        return comparing.effects(*self._versions(other, revision))

    # Writing other files, at once

    def report(
        self, path: PathLike, other: "Project | None" = None, *, revision: str | None = None
    ) -> results.Report:
        """Write a web page of the `effects` and the findings."""
        from modkit.api.comparing import mod_diff
        from modkit.html_report.writing import write_report

        target = full_path(as_path(path, "path"))
        return cast(
            results.Report, write_report(mod_diff(*self._versions(other, revision)), target)
        )

    def export_table(self, kind: str, path: PathLike) -> results.Export:
        """Write a table to a .csv or .tsv file, for a spreadsheet and then `import_table`."""
        from modkit.api import spreadsheets

        data = self._workspace.data
        return spreadsheets.export(data, as_text(kind, "kind"), as_path(path, "path"))

    def draw_map(
        self,
        path: PathLike,
        *,
        number: int = 0,
        overlays: Iterable[str] = (),
        explored_by: str | None = None,
    ) -> Path:
        """Write the map as a PNG file. `explored_by` hides what that player has not seen."""
        return inspecting.draw_map(
            self._workspace.data,
            as_path(path, "path"),
            as_integer(number, "number"),
            as_words(overlays, "overlays"),
            optional_text(explored_by, "explored_by"),
        )

    def _address(self, entry: str, field: str = "") -> Address:
        return self._workspace.data.address_of(as_text(entry, "entry"), as_text(field, "field"))

    def _text_for(self, address: Address, value: object) -> str:
        # A row that lies beyond the end of its list is like those that are added before it.
        like = next(iter(field_edits.rows_before(self._workspace, address)), address)
        return field_text(value, self._workspace.locate(like))

    def _versions(
        self, other: "Project | None", revision: str | None
    ) -> tuple[Workspace, Workspace | None, str | None]:
        if not isinstance(other, Project | None):
            raise ModkitError(f"other takes a project from modkit.open, not {other!r}")
        later = other._workspace if other else None
        return self._workspace, later, optional_text(revision, "revision")

    def _require_no_transaction(self, action: str) -> None:
        if self._workspace.history.is_in_step:
            raise ModkitError(f"cannot {action} inside a transaction. Do it after the with block.")

"""The public API. Results are plain dictionaries, the same as the command line's JSON."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any
from warnings import warn

from modkit.api import reports
from modkit.api.grid_reports import grid_report
from modkit.api.summaries import summary_report
from modkit.base.errors import ModkitError, Place
from modkit.checks.accepted import not_accepted
from modkit.checks.fixing import fix_all
from modkit.diff.versions import ModDiff
from modkit.edits import cloning, entry_edits, field_edits, timeline_edits
from modkit.edits.new_mod import create_mod, game_of_folder
from modkit.edits.removing import Uses
from modkit.edits.renaming import rename_entry
from modkit.games.catalogue import GAMES, game_by_key, open_workspace
from modkit.model.address import Address
from modkit.model.addressing import address_of, field_address
from modkit.model.editor import FollowUp
from modkit.model.findings import Finding
from modkit.rules.calendar_goals import read_calendar_goal
from modkit.rules.written_dates import turns_dated
from modkit.storage.code_pages import code_page_named
from modkit.storage.file_changes import change_text
from modkit.workspace import restoring
from modkit.workspace.game import Request
from modkit.workspace.paths import full_path
from modkit.workspace.workspace import Workspace


class Project:
    """An open mod, game folder, save or scenario. Get one from `modkit.open`.

    Edits stay in memory until `save`. Each returns its warnings, and raises `ModkitError`
    without changing anything if it cannot be made.
    """

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._warnings: list[str] = []
        self._accepts_offers = False
        workspace.confirm, workspace.accepts = self._accept, self._answer

    def inspect(self) -> dict[str, Any]:
        """A summary: the entries by kind of a mod, or the state of a saved game."""
        workspace = self._workspace
        return summary_report(workspace.game.key, workspace.path, workspace.data)

    def entries(self, kind: str) -> list[str]:
        """The identifiers of a kind's entries, in the game's order."""
        data = self._workspace.data
        return list(data.table(data.kind(kind).name).positions)

    def get(self, entry: str, field: str = "") -> dict[str, Any]:
        """The value in effect, with its file and line. Without a field, the whole entry."""
        return reports.value_report(self._workspace, self._address(entry, field))

    def set(
        self, entry: str, field: str, value: str | float, *, keep_event_dates: bool = False
    ) -> list[str]:
        """Give a field a value, adding the field if the entry omits it.

        With `keep_event_dates`, a change to a scenario's calendar moves its events to match.
        """
        self._accepts_offers = keep_event_dates
        field_edits.set_value(self._workspace, self._address(entry, field), str(value))
        return self._take_warnings()

    def add(
        self,
        kind: str,
        entry: str,
        *,
        clone: str | None = None,
        after: str | None = None,
        before: str | None = None,
        name: str | None = None,
        companions: Sequence[str] | None = None,
    ) -> list[str]:
        """Add an entry, blank or as a clone of another. It goes last unless placed.

        With a `name`, a clone gets texts of its own. It shares its model's class, art and
        effects unless `companions` names them, as `add --with` does.
        """
        data = self._workspace.data
        found = data.kind(kind)
        position = entry_edits.position_beside(data, found, after, before)
        model = entry_edits.entry_of(data, found, clone) if clone else None
        cloning.add_as_asked(
            self._workspace, found, entry, model, position, name, companions, shares=True
        )
        return self._take_warnings()

    def remove(self, entry: str, field: str = "", *, uses: str = "refuse") -> list[str]:
        """Remove a field or a list's row. Without a field, the whole entry.

        If other entries depend on it, `uses` says whether to `refuse`, `remove` or `keep` those.
        """
        address = self._address(entry, field)
        if field:
            field_edits.remove_field(self._workspace, address)
        else:
            entry_edits.delete_entry(self._workspace, address, uses=Uses.named(uses))
        return self._take_warnings()

    def rename(self, entry: str, new_id: str) -> list[str]:
        """Give an entry of a mod another identifier, and change all its uses."""
        rename_entry(self._workspace, self._address(entry, ""), new_id)
        return self._take_warnings()

    def undo(self) -> bool:
        """Take back the last edit. False if there is none."""
        return self._workspace.history.undo() is not None

    def redo(self) -> bool:
        """Make the last undone edit again. False if there is none."""
        return self._workspace.history.redo() is not None

    def changes(self) -> dict[Path, str]:
        """The files that `save` would write, each with a description of its change."""
        files, data = self._workspace.files, self._workspace.data
        return {
            path: data.public_text(change_text(files, path, data.inherited_bytes))
            for path in files.edits
        }

    def save(self, to: str | Path | None = None) -> list[Path]:
        """Write the edits, after a backup, and return the files written.

        `to` writes a save or scenario elsewhere, and leaves the opened file as it is.
        """
        return self._workspace.save() if to is None else self._workspace.save_copy(full_path(to))

    def rules(self) -> list[dict[str, Any]]:
        """The rules that `preview` can run here, with their inputs' defaults."""
        return [reports.rule_report(rule, self._workspace) for rule in self._workspace.rules]

    def preview(
        self,
        rule: str,
        inputs: Mapping[str, object] | None = None,
        *,
        trying: Mapping[str, str | float] | None = None,
        grid: Sequence[str] | None = None,
        save: str | Path | None = None,
    ) -> dict[str, Any]:
        """A rule's result and steps. `trying` maps `ENTRY/FIELD` to values to try, unsaved.

        `grid` names one or two inputs to lay the result out over. A `save` supplies the inputs
        that are not given, as they are for the `player` or `city` among them.
        """
        workspace = self._workspace
        tried = (trying or {}).items()
        trials = workspace.trying(
            {field_address(workspace.data, path): str(v) for path, v in tried}
        )
        found, given = workspace.rule(rule), inputs or {}
        if save is not None:
            from modkit.api.played_reports import played_report

            return played_report(workspace, Path(save), found, given, trials, grid)
        if grid is not None:
            return grid_report(workspace, found, grid, given, trials)
        return reports.preview_report(workspace, workspace.preview(found, given, trials), trials)

    def calendar(
        self,
        inputs: Mapping[str, object] | None = None,
        *,
        turn: int | None = None,
        date: str | None = None,
    ) -> dict[str, Any]:
        """Every turn with its date; or one turn; or the turns that show a date."""
        timeline, notes = self._workspace.timeline(inputs or {})
        listed: Sequence[int]
        if turn is not None:
            if turn < 0:
                raise ModkitError(f"there is no turn {turn}")
            listed = [turn]
        elif date is not None:
            listed, note = turns_dated(timeline, date)
            notes = [*notes, note] if note else notes
        else:
            listed = timeline.turns()
        return {
            "turns": timeline.rows(listed),
            "notes": list(notes),
            "findings": [finding.as_json() for finding in timeline.findings],
        }

    def add_event(self, when: str, message: str) -> list[str]:
        """Add a message to a scenario's events, on a date or on `turn 12`."""
        timeline_edits.add_event(self._workspace, when, message)
        return self._take_warnings()

    def solve(
        self,
        wish: str,
        *,
        apply: bool = False,
        nearest: bool = False,
        keep_event_dates: bool = False,
    ) -> dict[str, Any]:
        """The numbers for a calendar such as "first turn 1941, one year a turn, last turn 1945".

        `apply` sets them. If there are none it refuses, unless the `nearest` will do.
        """
        workspace = self._workspace
        solution = workspace.solve_calendar(read_calendar_goal(wish))
        if apply:
            if solution.obstacles and not nearest:
                obstacles = " ".join(solution.obstacles)
                raise ModkitError(f"{obstacles} With --nearest, the nearest calendar is applied.")
            self._accepts_offers = keep_event_dates
            timeline_edits.apply_solution(workspace, solution)
        return reports.solution_report(solution) | {"warnings": self._take_warnings()}

    def check(
        self, *, fix: bool = False, everything: bool = False, baseline: str | Path | None = None
    ) -> dict[str, Any]:
        """The findings, the worst first. `fix` first makes the edits that are certain.

        `everything` adds those that the base game has too, or that another finding speaks for.
        Those accepted in the `baseline` file are left out.
        """
        return self._check(fix, everything, lambda shown: Path(baseline) if baseline else None)

    def diff(self, other: "Project | None" = None) -> dict[str, Any]:
        """What changed from this mod or save to the other. Alone, from the game to this mod."""
        workspace = self._workspace
        game, place = workspace.game, Place(workspace.path)
        if other is None:
            if not game.has_mods:
                raise ModkitError("name a later saved game to compare this with", place)
            return ModDiff(workspace).comparison.as_json()
        later = other._workspace
        if later.game is not game:
            cause = f"this is for {game.title}, but {later.path.name} is for {later.game.title}"
            if later.game.key == game.key:
                cause = f"{later.path.name} is not the same kind of file as this"
            raise ModkitError(cause, place)
        if game.has_mods:
            return ModDiff(later, workspace).comparison.as_json()
        return {"changes": [c._asdict() for c in later.changes_since(workspace)]}

    def _check(
        self, fix: bool, everything: bool, baseline_for: Callable[[list[Finding]], Path | None]
    ) -> dict[str, Any]:
        workspace = self._workspace
        fixed, found = fix_all(workspace) if fix else ([], workspace.findings())
        shown = [finding for finding in found if everything or not finding.is_hidden]
        fresh = not_accepted(shown, baseline) if (baseline := baseline_for(shown)) else shown
        return {
            "findings": [reports.finding_report(workspace, finding) for finding in fresh],
            "hidden": len(found) - len(shown),
            "accepted": len(shown) - len(fresh),
            "fixed": [finding.as_json() for finding in fixed],
            "warnings": self._take_warnings(),
        }

    def _address(self, entry: str, field: str) -> Address:
        return address_of(self._workspace.data, entry, field)

    def _accept(self, warnings: Sequence[str]) -> bool:
        self._warnings += dict.fromkeys(warnings)
        return True

    def _answer(self, follow_up: FollowUp) -> bool:
        if not self._accepts_offers:
            self._warnings.append(follow_up.if_declined)
        return self._accepts_offers

    def _take_warnings(self) -> list[str]:
        warnings, self._warnings, self._accepts_offers = self._warnings, [], False
        return warnings


def open(
    path: str | Path,
    *,
    base: str | Path | None = None,
    mods: Iterable[str | Path] = (),
    modules: bool = False,
    code_page: str | int | None = None,
) -> Project:
    """Open a mod, a game's folder, a save or a scenario.

    `base` is the game's folder, found by itself if left out. `mods` are loaded before `path`,
    in order. `modules` loads a Civilization IV mod's modules whatever its ini says. `code_page`
    is the Windows code page of text that does not name its own.
    """
    game, page = Path(base) if base else None, code_page_named(code_page)
    request = Request(Path(path), game, tuple(map(Path, mods)), modules, code_page=page)
    return Project(open_workspace(request))


def new(path: str | Path, *, game: str | None = None, base: str | Path | None = None) -> list[Path]:
    """Start an empty mod for `game` (`civ4` or `oldworld`), or for the game in folder `base`."""
    folder = full_path(path)
    chosen = (
        game_by_key(game)
        if game
        else game_of_folder(GAMES, full_path(base) if base else None, folder)
    )
    return create_mod(folder, chosen, full_path(base) if base else None)


def backups(path: str | Path) -> list[dict[str, Any]]:
    """The backups of a mod or save, oldest first."""
    return [reports.backup_report(backup) for backup in restoring.backups_of(GAMES, path).all()]


def restore(path: str | Path, *, backup: int | None = None, first: bool = False) -> list[Path]:
    """Bring back the files from before the last save, of a numbered backup, or the first ones.

    What they replace is backed up too. If it has changes made outside Modkit, that backup is
    never pruned, and a `UserWarning` names it. Returns the files written or deleted.
    """
    restored = restoring.restore(GAMES, Request(Path(path)), backup, first=first)
    for warning in restored.warnings:
        warn(warning, stacklevel=2)
    return restored.files

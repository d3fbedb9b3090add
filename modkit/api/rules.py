"""Running the game's rules and its calendar."""

from collections.abc import Iterable, Mapping, Sequence
from typing import cast

from modkit.api import results
from modkit.api.checking import as_result
from modkit.api.previews import with_grid, with_steps
from modkit.api.topic import Topic
from modkit.api.values import (
    PathLike,
    Scalar,
    as_inputs,
    as_integer,
    as_pairs,
    as_path,
    as_text,
    as_words,
    optional_path,
)
from modkit.base.errors import ModkitError, Place
from modkit.model.tables import GameData
from modkit.rules.assumptions import require_assumed
from modkit.rules.inputs import Input, plain_inputs, read_inputs
from modkit.rules.written_dates import turns_dated


class Rules(Topic):
    """Previews of rules, and the calendar."""

    def rules(self) -> list[results.Rule]:
        """The rules that `preview` can run here, with their inputs' defaults."""
        return [
            {
                "name": rule.name,
                "topic": rule.topic,
                "title": rule.title,
                "inputs": defaults_of(rule.inputs, self._workspace.data),
            }
            for rule in self._workspace.rules
        ]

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
        if workspace.game.is_played_with_mod and not workspace.rules:
            cause = "a save has no rules of its own. Open a mod, and give its preview save=FILE."
            raise ModkitError(cause, Place(workspace.path))
        tried = {workspace.data.field_address(f): v for f, v in as_pairs(trying, "trying").items()}
        trials = workspace.trying({at: self._text_for(at, value) for at, value in tried.items()})
        found, given = workspace.rule(as_text(rule, "rule")), as_inputs(inputs)
        axes = None if grid is None else as_words(grid, "grid")
        if save is not None:
            from modkit.api.played import preview_on_save

            return preview_on_save(workspace, as_path(save, "save"), found, given, trials, axes)
        if axes is not None:
            return with_grid(workspace, found, axes, given, trials)
        preview = workspace.preview(found, given, trials)
        if preview.edited.outcome:
            require_assumed(preview.inputs, preview.edited.assumed)
        return with_steps(workspace, preview, trials)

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
        from modkit.spreadsheets.calendars import export_calendar

        timeline, notes = self._workspace.timeline(as_inputs(inputs))
        listed: Sequence[int]
        if turn is not None:
            turn = as_integer(turn, "turn")
            if turn < 0:
                raise ModkitError(f"there is no turn {turn}")
            listed = [turn]
        elif date is not None:
            listed, note = turns_dated(timeline, as_text(date, "date"))
            notes = [*notes, note] if note else notes
        else:
            listed = timeline.turns()
        rows = timeline.rows(listed)
        result: results.Calendar = {
            "turns": cast(list[results.Turn], rows),
            "notes": list(notes),
            "findings": [*map(as_result, timeline.findings)],
        }
        if file := optional_path(csv, "csv"):
            result["files"] = [str(export_calendar(file, rows))]
        return result


def defaults_of(inputs: Sequence[Input], data: GameData) -> results.Inputs:
    return plain_inputs(read_inputs(inputs, {}, data))

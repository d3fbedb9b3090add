"""One open mod or saved game: its data, its unsaved edits and their history."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from modkit.base.errors import ModkitError, Place, closest_or_all, file_error
from modkit.merge.conflicts import Resolver, ThreeWay
from modkit.model.address import Address
from modkit.model.changes import setting
from modkit.model.comparison import Difference
from modkit.model.editor import Editor, FollowUp
from modkit.model.finding_entries import with_entries
from modkit.model.findings import Finding, worst_first
from modkit.model.nodes import Node
from modkit.model.paths import Location, locate
from modkit.model.tables import GameData
from modkit.rules.calendar_goals import CalendarGoal, Solution
from modkit.rules.context import RuleContext, Trials
from modkit.rules.designers import Design
from modkit.rules.game_state import GameState
from modkit.rules.inputs import read_inputs, without_assumptions
from modkit.rules.preview import Evaluation, Preview, evaluate
from modkit.rules.rule import Rule
from modkit.rules.timeline import Timeline
from modkit.storage import disk
from modkit.storage.backups import Backup, Backups
from modkit.storage.code_pages import hints_on
from modkit.storage.contents import ChangedMeanwhileError, Files
from modkit.storage.journal import recover_all
from modkit.storage.mod_folders import contents_of
from modkit.storage.saving import save_files
from modkit.storage.working_copy import WorkingCopy
from modkit.workspace.game import Game, Games, Mods, Request
from modkit.workspace.history import History
from modkit.workspace.links import Links
from modkit.workspace.outside_changes import ChangedOutsideError, OutsideChanges
from modkit.workspace.paths import full_path
from modkit.workspace.played_save import read_game_state

if TYPE_CHECKING:
    from modkit.workspace.plugins import Plugins

_MOST_RETRIES = 3
_MOST_SAVE_ATTEMPTS = 20
"""Of several programs that save one file at once, one gets through each time."""


class DeclinedError(ModkitError):
    """The user saw an edit's warnings and chose not to make it."""


class Workspace:
    """One open mod or saved game. `games.catalogue.open_workspace` makes one."""

    def __init__(
        self, request: Request, games: Games, known: tuple[Game, Path] | None = None
    ) -> None:
        """`known` is what `games.identify` says of the path, if that has been asked already."""
        self.games = games
        self.game, self.path = known or games.identify(request.path)
        self.request = request.resolved(self.path)
        self.backups = Backups(self.path)
        self.notices = recover_all([*self.request.mods, self.path])
        """What opening it has mended."""
        self.setup = self.game.reader.set_up(self.request)
        self.files = WorkingCopy(request.code_page)
        merge = partial(_merge_states, self.game, self.request)
        self.history = History(self.files, merge)
        self.outside = OutsideChanges(
            self.files,
            self.history,
            self.backups,
            merge,
            lambda: self.data,
            is_mod=self.game.has_mods,
        )
        self.confirm: Callable[[Sequence[str]], bool] = lambda warnings: True
        """Asked before an edit that has warnings is kept."""
        self.accepts: Callable[[FollowUp], bool] = lambda follow_up: False
        self._last_baseline: tuple[object, Evaluation] | None = None
        self._loaded: dict[object, tuple[int, GameData]] = {}
        self._current(self.setup.load)  # A file that cannot be read at all fails here.

    @property
    def data(self) -> GameData:
        """The data in effect, unsaved edits included."""
        return self._current(self.setup.load)

    @property
    def baseline(self) -> GameData:
        """What values are compared with: the unmodded game, or a save as it is on disk."""
        return self._current(self.setup.load_baseline)

    @property
    def is_modified(self) -> bool:
        return bool(self.files.edits)

    @property
    def code_page_hints(self) -> list[str]:
        return hints_on(self.data.code_page_texts(), self.request.code_page)

    @property
    def rules(self) -> Sequence[Rule]:
        added = self.plugins.rules if self.plugins else ()
        return [*self.game.rules, *added] if self.setup.has_rules else ()

    @cached_property
    def plugins(self) -> "Plugins | None":
        """They are for the files that a game's data is edited in, not for saves played with it."""
        from modkit.workspace.plugins import Plugins

        is_extended = self.setup.has_rules and not self.game.is_played_with_mod
        return Plugins(self.game, self.request) if is_extended else None

    @cached_property
    def game_state(self) -> GameState | None:
        """What the saved game that the mod is tried on offers to its previews."""
        return self.game_state_in(self.request.save) if self.request.save else None

    def game_state_in(self, save: Path) -> GameState:
        return read_game_state(self.games, self.game, self.request, save)

    def locate(self, address: Address, trials: Trials | None = None) -> Location:
        entry = self.data.entry(address)
        root = (trials or {}).get(entry.address, entry.root)
        return locate(root, self.data.spec(entry), address.field)

    def require_mods(self) -> Mods:
        if self.game.mods is None:
            raise ModkitError("this is for mods, not for saved games", Place(self.path))
        return self.game.mods

    def editor(self) -> Editor[Any]:
        """To change anything, use `editing`."""
        if self.game.editor is None:
            raise ModkitError(self.data.read_only(), Place(self.path))
        return self.game.editor(self.files, lambda: self.data)

    @contextmanager
    def editing(self, label: str, subject: Address) -> Iterator[Editor[Any]]:
        """One undo step. If it fails or its warnings are declined, nothing has changed."""
        if reason := self.data.read_only():
            raise ModkitError(reason, Place(self.path))
        editor = self.editor()
        with self.history.step(label, subject):
            yield editor
            if (follow_up := editor.follow_up()) and self.accepts(follow_up):
                follow_up.make()
            if editor.warnings and not self.confirm(editor.warnings):
                raise DeclinedError("The edit was not made.")

    def apply(self, design: Design) -> Address:
        """As one undo step. Returns what to show afterwards."""
        with self.editing(design.label, design.subject) as editor:
            design.make(editor)
        return design.subject

    def save(self) -> list[Path]:
        """Write the edited files, merged with what other programs changed, and return them."""
        if self.is_modified or self.setup.is_small:
            self.outside.require_folder()
        if not self.path.exists() and (self.is_modified or self.setup.is_small):
            self.outside.hold(self.path)
        for _ in range(_MOST_SAVE_ATTEMPTS):
            with suppress(ChangedOutsideError):
                return self._merge_and_save()
        return self._merge_and_save()

    def _merge_and_save(self) -> list[Path]:
        if self.is_modified:
            self.outside.require_merged()
        edits, links = self.files.edits, Links(self.games, self.request, lambda: self.data)
        verify = partial(self.outside.require_unchanged, edits)
        copies = save_files(edits, self.backups, verify, links)
        for path, contents in edits.items():
            self.files.note_on_disk(path, contents)
        self.history.note_saved(copies)
        return [*copies]

    def moved_to(self, folder: Path) -> "Workspace":
        """The same edits and undo steps, in the folder that this one's was renamed or moved to."""
        root, folder = self.backups.root, full_path(folder)
        subject = folder / self.path.relative_to(root)
        if self.games.identify(subject) != (self.game, subject) or (
            self.game.has_mods and self.game.game_folder(subject)
        ):
            raise ModkitError(f"this is not {self.path.name}", Place(folder))
        found = Workspace(self.request_for(subject), self.games)

        def place(path: Path) -> Path:
            return folder / path.relative_to(root) if path.is_relative_to(root) else path

        found.files.take_over(self.files, place)
        found.history.take_over(self.history, place)
        return found

    def save_edited_files(self, folder: Path) -> list[Path]:
        """Into an empty folder. It is all that can be kept of a mod that was deleted."""
        if disk.names_in(folder):
            raise ModkitError(
                "this folder is not empty. Choose or make one that is.", Place(folder)
            )
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise file_error("create", folder, error) from error
        root, edits = self.backups.root, self.files.edits.items()
        contents = {folder / path.relative_to(root): data for path, data in edits}
        return [*save_files(contents, Backups(folder))]

    def request_for(self, path: Path) -> Request:
        """A copy that lies elsewhere is still meant for the game that this mod was found in."""
        folders = (self.path, *self.path.parents) if self.game.has_mods else ()
        above = next(filter(None, map(self.game.game_folder, folders)), None)
        base = self.request.base or above
        return replace(self.request, path=path, base=base, other_version=self.path)

    def save_copy(self, target: Path) -> list[Path]:
        """Write an edited save or scenario elsewhere. The opened file stays as it is."""
        if disk.real_path(target) == disk.real_path(self.path):
            return self.save()
        if self.path.is_dir():
            raise ModkitError("a mod is saved in place; only a single file can go elsewhere")
        if others := [path.name for path in self.files.edits if path != self.path]:
            raise ModkitError(
                f"the edits also change {others[0]}, which can only be saved in place"
            )
        if target.exists() and not (target.is_file() and self.game.reader.claim(target) == target):
            raise ModkitError(
                "this exists and is no saved game, so it is left alone", Place(target)
            )
        save_files({target: self.files.require(self.path)}, Backups(target))
        return [target]

    def bring_back(self, backup: Backup) -> None:
        """Load a backup's files as an edit, which can be undone and has yet to be saved."""
        with self.history.step(f"Restore backup {backup.number}"):
            for path, contents in contents_of(backup, is_mod=self.game.has_mods).items():
                self.files.write(path, contents)
            self._current(self.setup.load)

    def findings(self) -> list[Finding]:
        """The worst first, and the hidden ones too."""
        for _ in range(_MOST_RETRIES):
            with suppress(ChangedMeanwhileError):
                return self._check()
        return self._check()

    def _check(self) -> list[Finding]:
        return self.findings_in(self.data, self.baseline if self.game.mods else None)

    def findings_in(self, data: GameData, stock: GameData | None) -> list[Finding]:
        """For any version of this mod, over the `stock` game; or for a saved game."""
        mods = self.game.mods
        found = mods.check(data, stock) if mods else with_entries(data.problems(), data)
        is_mod = mods and not self.game.game_folder(self.path)
        added = self.plugins.findings(data, stock if is_mod else None) if self.plugins else ()
        return worst_first([*found, *added])

    def changes_since(self, earlier: "Workspace") -> list[Difference]:
        """What happened between an earlier save or scenario of the same game and this one."""
        if self.game.saves is None:
            raise ModkitError("only two saved games can be compared", Place(earlier.path))
        return list(self.game.saves.compare(earlier.data, self.data))

    def solve_calendar(self, goal: CalendarGoal) -> Solution:
        solve = self.game.saves.solve_calendar if self.game.saves else None
        if solve is None:
            raise ModkitError("only a scenario's calendar can be solved for", self.data.place)
        return solve(self.data, goal)

    def trying(self, values: Mapping[Address, str]) -> Trials:
        """Entries with values that are only being tried. No file changes, even in memory."""
        trials: dict[Address, Node] = {}
        for address, text in values.items():
            location = self.locate(address, trials)
            trials[address.without_field] = setting(location, text).applied_to(location.root)
        return trials

    def rule(self, name: str) -> Rule:
        """The plug-ins are loaded only for a name that is not the game's."""
        rules = {rule.name: rule for rule in self.game.rules if self.setup.has_rules}
        rules = rules if name in rules else {rule.name: rule for rule in self.rules}
        if name not in rules:
            lines = [f"there is no rule called {name}.{closest_or_all(name, rules)}"]
            raise ModkitError("\n".join([*lines, *self.plugin_failures]), Place(self.path))
        return rules[name]

    @property
    def plugin_failures(self) -> Sequence[str]:
        return self.plugins.failures if self.plugins else ()

    def preview(
        self, rule: Rule, given: Mapping[str, object], trials: Trials, *, is_brief: bool = False
    ) -> Preview:
        data = self.data
        inputs = read_inputs(rule.inputs, given, data)
        edited = evaluate(rule, inputs, data, trials, data, is_brief=is_brief)
        # Typing does not change the baseline, so its last evaluation is kept.
        asked = (rule, inputs, self.baseline)
        if self._last_baseline is None or self._last_baseline[0] != asked:
            self._last_baseline = asked, evaluate(rule, inputs, self.baseline, {}, data)
        return Preview(rule, inputs, edited, self._last_baseline[1])

    def timeline(
        self, given: Mapping[str, object], trials: Trials | None = None
    ) -> tuple[Timeline, Sequence[str]]:
        """The calendar, and the notes on it."""
        if not self.setup.has_rules:
            raise ModkitError("this file has no calendar", Place(self.path))
        calendar, (plain, overrides) = self.game.calendar, without_assumptions(given)
        context = RuleContext(self.data, trials, overrides=overrides)
        timeline = calendar.build(context, **read_inputs(calendar.inputs, plain, self.data))
        return timeline, [*context.notes, *context.caveats]

    def _current(self, load: Callable[[WorkingCopy], GameData]) -> GameData:
        if load not in self._loaded or self._loaded[load][0] != self.files.revision:
            self._loaded[load] = self.files.revision, load(self.files)
        return self._loaded[load][1]


def _merge_states(
    game: Game, request: Request, states: ThreeWay[Files], resolver: Resolver
) -> Files:
    from modkit.workspace.merging import merge_states  # Slow to import, and seldom needed.

    return merge_states(game, request, states, resolver)

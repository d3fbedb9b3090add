"""Files that another program changed while they were open, merged with the unsaved edits."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from modkit.errors import ModkitError, Place
from modkit.merging.conflicts import Conflict, Referee, Side, Three, on_one_line
from modkit.storage.backups import Backup, Backups
from modkit.storage.history import Files, History, Merge, Step
from modkit.storage.journal import Journal
from modkit.storage.working_copy import Stored, WorkingCopy, are_same
from modkit.words import listed

WHOLE_EDIT = "(the whole edit)"
Choices = Mapping[Conflict, Side]


class FolderGoneError(ModkitError):
    """It was removed or renamed, or its drive was taken out."""


class ChangedOutsideError(ModkitError):
    """A file changed between the merge and the save."""


class Settled(NamedTuple):
    """What came of the user's answers."""

    open_questions: list[Conflict]
    """While there are any, nothing has changed."""
    backups: Sequence[Backup] = ()
    """Of the versions that lost something."""


class _Merged(NamedTuple):
    files: Files
    conflicts: list[Conflict]


class OutsideChanges:
    """What is on disk is taken in all at once, or not at all while something is in conflict."""

    def __init__(
        self,
        files: WorkingCopy,
        history: History,
        backups: Backups,
        merge: Merge,
        verify: Callable[[], object],
    ) -> None:
        """`verify` raises if the files cannot be shown at all, as when a save is half written."""
        self.conflicts: list[Conflict] = []
        """What was changed both here and on disk, and differently. The user has to choose."""
        self._files, self._history, self._backups = files, history, backups
        self._merge, self._verify = merge, verify

    def refresh(self) -> list[Path]:
        """Take in what changed on disk, and return those files."""
        self.conflicts, changed = [], self._changed()
        merged = _Merged(changed, [])
        if changed and self._files.edits:
            merged = self._merged(self._states(changed), {})
        self.conflicts = merged.conflicts
        if self.conflicts:
            return []
        self._take_in(changed, merged.files)
        return list(changed)

    def settle(self, choices: Choices) -> Settled:
        """As `refresh`, with answers. An edit of several files is one question, and stays whole."""
        changed = self._changed()
        states = self._states(changed)
        whole, answers, mine = self._whole_edits(states), dict(choices), states.mine
        if unanswered := [question for question in whole if question not in choices]:
            members = {conflict for _, conflicts in whole.values() for conflict in conflicts}
            single = (c for c in self._merged(states, choices).conflicts if c not in members)
            return Settled([*unanswered, *(c for c in single if c not in choices)])
        for question, (step, conflicts) in whole.items():
            if choices[question] is Side.THEIRS:
                mine = self._without(step, mine)
            else:
                answers |= dict.fromkeys(conflicts, Side.MINE)
        merged = self._merged(states._replace(mine=mine), answers)
        if unanswered := [conflict for conflict in merged.conflicts if conflict not in answers]:
            return Settled(unanswered)
        losers = {
            Side.MINE: (changed, "another program's version, set aside"),
            Side.THEIRS: (self._files.edits, "unsaved edits, set aside"),
        }
        backups = []
        for side, (files, reason) in losers.items():
            own = {
                path: data for path, data in files.items() if not are_same(data, merged.files[path])
            }
            if own and side in choices.values():
                backups.append(self._backups.store(own, reason))
        self._take_in(changed, merged.files)
        self.conflicts = []
        return Settled([], backups)

    def require_merged(self) -> None:
        """For a save, which has nobody to ask."""
        self.refresh()
        if self.conflicts:
            first, *others = self.conflicts
            _, mine, theirs = first.values.each(lambda value: on_one_line(value)[:80])
            more = f" It also changed {listed(c.subject for c in others)}." if others else ""
            cause = (
                f"another program changed {first.subject} after it was opened: it is {theirs} "
                f"there, and {mine} here.{more} Nothing was saved."
            )
            raise ModkitError(cause, Place(self._backups.root / first.file))

    def require_unchanged(self, paths: Iterable[Path]) -> None:
        for path in paths:
            known = self._files.stored_saved(path), self._files.stored(path)
            on_disk = self._files.on_disk(path)
            if not any(are_same(on_disk, version) for version in known):
                cause = "another program keeps changing this file. Nothing was saved."
                raise ChangedOutsideError(cause, Place(path))

    def require_folder(self) -> None:
        if not self._backups.root.is_dir():
            cause = "this folder is gone. It was renamed, moved or deleted, or its drive is away."
            raise FolderGoneError(cause, Place(self._backups.root))

    def hold(self, path: Path) -> None:
        """Go on showing a file that was deleted, now as an unsaved edit."""
        shown = self._files.read(path)
        self._files.note_on_disk(path, None)
        self._files.write(path, shown)

    def _changed(self) -> dict[Path, Stored]:
        self.require_folder()
        Journal(self._backups).recover()
        changed = self._files.changed_on_disk()
        for path in self._files.newcomers() if self._files.edits else ():
            if not self._files.is_held(path) and path.is_relative_to(self._backups.root):
                self._files.note_on_disk(path, None)
                changed[path] = self._files.on_disk(path)
        return changed

    def _states(self, changed: Files) -> Three[Files]:
        """Of a file that was not kept in memory, only the new contents are known."""
        files = self._files
        paths = [*files.edits, *changed]
        original = {p: files.stored_saved(p) if files.is_held(p) else changed[p] for p in paths}
        return Three(original, original | files.edits, {**original, **changed})

    def _merged(self, states: Three[Files], choices: Choices) -> _Merged:
        """The edits are merged into the disk's files, so that those keep their layout."""
        swapped = {conflict.swapped: side.other for conflict, side in choices.items()}
        try:
            files = self._merge(states.swapped, referee := Referee(swapped, Side.THEIRS))
        except ModkitError:
            from modkit.merging.states import merge_whole_files

            referee = Referee(swapped, Side.THEIRS)
            files = merge_whole_files(self._backups.root, states.swapped, referee)
        return _Merged({**states.theirs, **files}, [conflict.swapped for conflict in referee.asked])

    def _whole_edits(self, states: Three[Files]) -> dict[Conflict, tuple[Step, list[Conflict]]]:
        """The edits of several files that are in conflict: those without which one goes away."""
        conflicts, found = self._merged(states, {}).conflicts, {}
        disputed = {self._backups.root / conflict.file for conflict in conflicts}
        for step in self._history.unsaved_spanning_files:
            if not disputed.isdisjoint(step.forward):
                rest = self._merged(states._replace(mine=self._without(step, states.mine)), {})
                gone = Counter(map(_gist, conflicts)) - Counter(map(_gist, rest.conflicts))
                if own := [c for c in conflicts if _gist(c) in gone and c not in rest.conflicts]:
                    found[_question(step, own)] = step, own
        return found

    def _without(self, step: Step, state: Files) -> Files:
        return self._history.without(step, state, Referee({}, Side.THEIRS))

    def _take_in(self, on_disk: Files, shown: Files) -> None:
        files = self._files
        files.rescan()
        known = {path: files.stored(path) for path in shown if files.is_held(path)}
        with files.recording():
            for path, data in shown.items():
                files.write(path, data)
            self._verify()
        for path, data in on_disk.items():
            files.note_on_disk(path, data)
        self._history.note_outside(known)


def _gist(conflict: Conflict) -> object:
    """What stays the same when its entry is renamed or its line moves."""
    return conflict.file, conflict.values.original, conflict.values.theirs


def _question(step: Step, conflicts: Sequence[Conflict]) -> Conflict:
    def lines(side: int) -> list[str]:
        return [f"{c.subject}: {on_one_line(c.values[side])}" for c in conflicts]

    values = Three(0, 1, 2).each(lines)
    files = listed((path.name for path in step.forward), 6)
    return Conflict(
        f"Theirs takes back all of this edit, which changed {files}.",
        step.label,
        WHOLE_EDIT,
        Three(*values.each("; ".join)),
        values.each("\n".join),
    )

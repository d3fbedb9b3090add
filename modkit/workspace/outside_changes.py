"""Files that another program changed while they were open, merged with the unsaved edits."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from modkit.base.errors import ModkitError, Place
from modkit.base.words import listed
from modkit.merge.changesets import Changeset, ConflictGroup, group_conflicts
from modkit.merge.conflicts import Conflict, Resolver, Side, ThreeWay, on_one_line
from modkit.storage.backups import Backup, Backups
from modkit.storage.contents import Files, Stored, are_same, sha256_at
from modkit.storage.journal import Journal
from modkit.storage.mod_folders import contents_of
from modkit.storage.working_copy import WorkingCopy
from modkit.workspace.history import History, Merge

Choices = Mapping[Conflict, Side]


class FolderGoneError(ModkitError):
    """The open mod's or save's folder was removed or renamed, or its drive was taken out."""


class ChangedOutsideError(ModkitError):
    """A file changed between the merge and the save."""


class Resolution(NamedTuple):
    """What came of the user's answers to conflicts."""

    open_questions: list[Conflict]
    """While there are any, nothing has changed."""
    backups: Sequence[Backup] = ()
    """Of the versions that lost something."""


class OutsideChanges:
    """Reloads what other programs changed: all at once, or not at all while there is a conflict."""

    def __init__(
        self,
        files: WorkingCopy,
        history: History,
        backups: Backups,
        merge: Merge,
        verify: Callable[[], object],
        *,
        is_mod: bool,
    ) -> None:
        """`verify` raises if the files cannot be shown at all, as when a save is half written."""
        self.conflicts: list[Conflict] = []
        """What was changed both here and on disk, and differently. The user has to choose."""
        self._files, self._history, self._backups = files, history, backups
        self._merge, self._verify, self._is_mod = merge, verify, is_mod

    def refresh(self) -> list[Path]:
        """Take in what changed on disk, and return those files."""
        self.conflicts, changed = [], self._changed()
        shown: Files = changed
        if changed and self._files.edits:
            shown, self.conflicts = self._merged(self._states(changed), {})
        if self.conflicts:
            return []
        self._reload(changed, shown)
        return list(changed)

    def settle(self, choices: Choices) -> Resolution:
        """As `refresh`, with answers. An edit of several files is one question, and stays whole."""
        changed = self._changed()
        states = self._states(changed)
        groups, answers = self._groups(states), dict(choices)
        if any(question not in choices for question in groups):
            members = {conflict for each in groups.values() for conflict in each.conflicts}
            single = (conflict for conflict in self._conflicts(states) if conflict not in members)
            return Resolution([each for each in (*groups, *single) if each not in choices])
        for question, (edits, conflicts) in groups.items():
            answers |= dict.fromkeys(conflicts, choices[question])
            for edit in edits:
                states = states if edit.side is choices[question] else edit.dropped_from(states)
        shown, conflicts = self._merged(states, answers)
        if unanswered := [conflict for conflict in conflicts if conflict not in answers]:
            return Resolution(unanswered)
        losers = {
            Side.MINE: (changed, "another program's version, set aside"),
            Side.THEIRS: (self._files.edits, "unsaved edits, set aside"),
        }
        backups = []
        for side, (files, reason) in losers.items():
            own = {path: data for path, data in files.items() if not are_same(data, shown[path])}
            if own and side in choices.values():
                backups.append(self._backups.store(own, reason))
        self._reload(changed, shown)
        self.conflicts = []
        return Resolution([], backups)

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

    def _states(self, changed: Files) -> ThreeWay[Files]:
        """Of a file that was not kept in memory, only the new contents are known."""
        files = self._files
        paths = [*files.edits, *changed]
        original = {p: files.stored_saved(p) if files.is_held(p) else changed[p] for p in paths}
        return ThreeWay(original, original | files.edits, {**original, **changed})

    def _merged(self, states: ThreeWay[Files], choices: Choices) -> tuple[Files, list[Conflict]]:
        """Into the disk's files, so that those keep their layout. Mine win where no choice says."""
        swapped = {conflict.swapped: side.other for conflict, side in choices.items()}
        try:
            files = self._merge(states.swapped, resolver := Resolver(swapped, Side.THEIRS))
        except ModkitError:
            from modkit.workspace.merging import merge_whole_files

            resolver = Resolver(swapped, Side.THEIRS)
            files = merge_whole_files(self._backups.root, states.swapped, resolver)
        return {**states.theirs, **files}, [conflict.swapped for conflict in resolver.conflicts]

    def _conflicts(self, states: ThreeWay[Files]) -> list[Conflict]:
        return self._merged(states, {})[1]

    def _groups(self, states: ThreeWay[Files]) -> Mapping[Conflict, ConflictGroup]:
        def find() -> Mapping[Conflict, ConflictGroup]:
            conflicts = self._conflicts(states)
            edits = [*self._my_edits(conflicts), *self._their_saves(conflicts)]
            return group_conflicts(states, edits, conflicts, self._conflicts)

        return self._files.remember(ConflictGroup, (states, self._files.revision), find)

    def _my_edits(self, conflicts: Sequence[Conflict]) -> Iterator[Changeset]:
        in_conflict = {self._backups.root / conflict.file for conflict in conflicts}
        for step in self._history.unsaved_changesets:
            if not in_conflict.isdisjoint(step.forward):
                without = partial(self._history.without, step, resolver=Resolver({}, Side.THEIRS))
                yield Changeset(Side.MINE, step.label, [*step.forward], without)

    def _their_saves(self, conflicts: Sequence[Conflict]) -> Iterator[Changeset]:
        """Another Modkit's backups tell which files it saved together.

        In a mod, a value stands by itself, and only a removal takes other things along.
        """
        root = self._backups.root
        in_conflict = {
            root / c.file for c in conflicts if c.values.theirs is None or not self._is_mod
        }
        for backup in self._backups.saves():
            paths = [*backup.copies]
            if (
                len(paths) > 1
                and not in_conflict.isdisjoint(paths)
                and all(sha256_at(p) == backup.saved.get(p, "") for p in paths)
            ):
                before = contents_of(backup, is_mod=self._is_mod)
                label = f"their save at {backup.time[11:16]}"
                yield Changeset(Side.THEIRS, label, paths, partial(_over, before))

    def _reload(self, on_disk: Files, shown: Files) -> None:
        files = self._files
        files.rescan()
        known = {path: files.stored(path) for path in shown if files.is_held(path)}
        with files.recording():
            for path, data in shown.items():
                files.write(path, data)
            self._verify()
        for path, data in on_disk.items():
            files.note_on_disk(path, data)
            files.write(path, shown[path])
        self._history.note_outside(known)


def _over(newer: Files, older: Files) -> Files:
    return {**older, **newer}

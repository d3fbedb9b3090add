"""Undo and redo, as splices and their inverses. They never take back another program's work."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from modkit.base.errors import ModkitError, Place
from modkit.merge.conflicts import Resolver, Side, ThreeWay
from modkit.model.address import Address
from modkit.storage.contents import DiskFile, Files, Stored, are_same, moved
from modkit.storage.working_copy import WorkingCopy
from parsers.splice import Splice, difference, spliced

Merge = Callable[[ThreeWay[Files], Resolver], Files]
"""What changes in mine when theirs is merged into it."""


class FilePatch(NamedTuple):
    """How one file's bytes change."""

    splice: Splice | None
    """None deletes the file. A missing file is spliced as an empty one."""
    checksum: int
    """Of the bytes that the splice was made for. On any others it would do damage."""


class Swap(NamedTuple):
    """The whole contents of a file that is not in memory, before and after a change."""

    old: Stored
    new: Stored


Patch = dict[Path, FilePatch | Swap]
_Places = Callable[[Path], Path]


@dataclass(frozen=True, eq=False)
class Step:
    """One edit, as the patches that make it and that take it back."""

    label: str
    subject: Address | None
    forward: Patch
    backward: Patch
    is_outside: bool = False
    """Another program made it. It is kept only because the earlier steps do not fit without it."""


class History:
    """The steps that can be undone and redone in one working copy."""

    def __init__(self, files: WorkingCopy, merge: Merge) -> None:
        self._files, self._merge = files, merge
        self._done: list[Step] = []
        self._undone: list[Step] = []
        self._saved_steps = 0
        self.is_in_step = False

    @property
    def next_undo(self) -> Step | None:
        return next((step for step in reversed(self._done) if not step.is_outside), None)

    @property
    def next_redo(self) -> Step | None:
        return self._undone[-1] if self._undone else None

    @property
    def unsaved_changesets(self) -> list[Step]:
        """The edits since the last save that each changed several files, the latest first."""
        unsaved = reversed(self._done[self._saved_steps :])
        return [step for step in unsaved if len(step.forward) > 1 and not step.is_outside]

    @contextmanager
    def step(self, label: str, subject: Address | None = None) -> Iterator[None]:
        """Make all that a block writes one step, or nothing at all if the block fails.

        Inside another such block, it becomes part of that one's step.
        """
        is_inner, self.is_in_step = self.is_in_step, True
        try:
            with self._files.recording() as before:
                yield
        finally:
            self.is_in_step = is_inner
        if not is_inner:
            self._record(_step(before, self._now(before), label, subject))

    def note_outside(self, before: Files) -> None:
        """Another program has changed these files from `before` to what they hold now."""
        steps = (*self._done, *self._undone)
        if any(path in step.forward for step in steps for path in before):
            self._record(replace(_step(before, self._now(before)), is_outside=True))

    def note_saved(self, copies: Mapping[Path, Path | None]) -> None:
        """`copies` says where the files that the save replaced can be read from now on."""
        self._saved_steps = len(self._done)
        self._relocate(lambda path: path, lambda path: copies.get(path) or path)

    def take_over(self, other: "History", places: _Places) -> None:
        """Go on with another's steps, whose files lie elsewhere now."""
        self._done, self._undone, self._saved_steps = other._done, other._undone, other._saved_steps
        self._relocate(places, places)

    def undo(self) -> Step | None:
        while (step := self.next_undo) and step is not self._done[-1]:
            self._rebase(step)
        if step:
            self._apply(step.backward)
            self._undone.append(self._done.pop())
            self._saved_steps = min(self._saved_steps, len(self._done))
        return step

    def redo(self) -> Step | None:
        if step := self.next_redo:
            self._apply(step.forward)
            self._done.append(self._undone.pop())
        return step

    def without(self, step: Step, state: Files, resolver: Resolver) -> dict[Path, Stored]:
        """A state of the files with one step taken out, whatever came after it."""
        before, after = self._around(step)
        state = {**self._now(after), **state}
        states = ThreeWay[Files]({**state, **after}, state, {**state, **before})
        return {**state, **self._merge(states, resolver)}

    def _rebase(self, step: Step) -> None:
        """Move it after the outside changes, or drop it if they have left nothing of it."""
        resolver = Resolver({}, Side.MINE)
        before, undone = self._around(step)[0], self.without(step, {}, resolver)
        now = self._now(undone)
        is_left = not all(are_same(undone[path], now[path]) for path in undone)
        is_partial = is_left and bool(resolver.conflicts) and len(step.forward) > 1
        middle, index = now if is_partial else undone, self._done.index(step)
        self._done[index:] = [replace(_step({**now, **before}, middle), is_outside=True)]
        self._saved_steps = min(self._saved_steps, index)
        if is_partial:
            raise ModkitError(
                f"'{step.label}' can no longer be undone as a whole, since another program has "
                f"changed {next(iter(resolver.conflicts)).subject}. Undo again for the edit before."
            )
        if is_left:
            self._done.append(_step(undone, now, step.label, step.subject))

    def _around(self, step: Step) -> tuple[Files, Files]:
        """The files before and after a step, of all that it and the later steps changed."""
        steps = self._done[self._done.index(step) :]
        state = self._now(path for later in steps for path in later.backward)
        for later in reversed(steps[1:]):
            state |= self._patched(state, later.backward)
        return state | self._patched(state, step.backward), state

    def _relocate(self, targets: _Places, sources: _Places) -> None:
        def patch(changes: Patch) -> Patch:
            return {
                targets(path): Swap(*(moved(side, sources) for side in change))
                if isinstance(change, Swap)
                else change
                for path, change in changes.items()
            }

        self._done, self._undone = (
            [replace(s, forward=patch(s.forward), backward=patch(s.backward)) for s in steps]
            for steps in (self._done, self._undone)
        )

    def _now(self, paths: Iterable[Path]) -> dict[Path, Stored]:
        return {path: self._files.stored(path) for path in paths}

    def _record(self, step: Step) -> None:
        if step.forward:
            self._done.append(step)
            self._undone.clear()

    def _apply(self, patch: Patch) -> None:
        for path, contents in self._patched(self._now(patch), patch).items():
            self._files.write(path, contents)

    @staticmethod
    def _patched(state: Files, patch: Patch) -> dict[Path, Stored]:
        patched = {}
        for path, change in patch.items():
            now = state[path]
            if isinstance(change, Swap):
                fits, patched[path] = are_same(now, change.old), change.new
            else:
                data = now.read() if isinstance(now, DiskFile) else now or b""
                fits = zlib.crc32(data) == change.checksum
                patched[path] = change.splice and spliced(data, [change.splice])
            if not fits:
                cause = "this step no longer fits the file, which has changed"
                raise ModkitError(cause, Place(path))
        return patched


def _step(before: Files, after: Files, label: str = "", subject: Address | None = None) -> Step:
    changed = [path for path in before if not are_same(before[path], after[path])]
    forward = {path: _patch(before[path], after[path]) for path in changed}
    backward = {path: _patch(after[path], before[path]) for path in changed}
    return Step(label, subject, forward, backward)


def _patch(old: Stored, new: Stored) -> FilePatch | Swap:
    if isinstance(old, DiskFile) or isinstance(new, DiskFile):
        return Swap(old, new)
    return FilePatch(None if new is None else difference(old or b"", new), zlib.crc32(old or b""))

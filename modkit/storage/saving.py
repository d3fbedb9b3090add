"""Write a set of files: all of them or none, and a backup first."""

import os
import stat
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from modkit.base.errors import ModkitError, Place
from modkit.storage import disk
from modkit.storage.backups import BEFORE_SAVE, Backup, Backups, require_copied, source_of
from modkit.storage.contents import DiskFile, Files, Stored, are_same, sha256_at, sha256_of_stored
from modkit.storage.journal import Journal, Replacement


class LinkRules(Protocol):
    """Says which links a save may change other files through. Without it, none that leads out."""

    def may_follow(self, path: Path, mod: Path) -> bool: ...

    def may_share(self, path: Path, mod: Path) -> bool: ...


def save_files(
    new: Files,
    backups: Backups,
    verify: Callable[[], None] = lambda: None,
    links: LinkRules | None = None,
) -> dict[Path, Path | None]:
    """Make the disk hold `new`. Returns the files that this changed, each with its backup copy.

    `verify` may refuse, at a moment when no other Modkit can change the files any more.
    """
    if not new:
        return {}
    journal = Journal(backups)
    with journal.locked():
        journal.recover_while_locked()
        verify()
        old = {path: DiskFile.at(path) for path in new}
        old = {path: data for path, data in old.items() if not are_same(data, new[path])}
        plan = [_replacement(path, old[path], new[path], backups.root, links) for path in old]
        if not plan:
            return {}
        _require_links_agree(plan)
        backup = backups.store(old, BEFORE_SAVE, {each.path: each.new for each in plan})
        _replace(plan, new, backup, journal)
        with suppress(ModkitError):  # The save has succeeded, and the next one prunes too.
            backups.prune()
    return backup.copies


def _replacement(
    path: Path, old: Stored, new: Stored, root: Path, links: LinkRules | None
) -> Replacement:
    try:
        disk.require_inside(path, root)
    except ModkitError:
        if not (links and links.may_follow(path, root)):
            raise
    # The mode is read too, since an administrator has access to everything.
    if path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & stat.S_IWUSR):
        cause = "cannot save it: the file is read-only. Nothing was changed."
        raise ModkitError(cause, Place(path))
    # Deleting takes away the link, not the file that it leads to.
    target = disk.real_path(path.parent) / path.name if new is None else disk.real_path(path)
    has_hard_links = new is not None and path.is_file() and path.stat().st_nlink > 1
    is_in_place = has_hard_links and (links is None or links.may_share(path, root))
    old_sum, new_sum = sha256_of_stored(old), sha256_of_stored(new)
    return Replacement(path, target, disk.temporary_for(target), old_sum, new_sum, is_in_place)


def _require_links_agree(plan: list[Replacement]) -> None:
    firsts: dict[Hashable, Replacement] = {}
    for each in plan:
        status = each.target.stat() if each.is_in_place else None
        first = firsts.setdefault((status.st_dev, status.st_ino) if status else each.target, each)
        if first.new != each.new:
            cause = (
                f"this and {first.path} are links to one file, but were edited differently. "
                "Nothing was changed. Undo one of the edits, and make it after saving."
            )
            raise ModkitError(cause, Place(each.path))


def _replace(plan: list[Replacement], new: Files, backup: Backup, journal: Journal) -> None:
    done: list[Replacement] = []
    each, is_writing = plan[0], False
    try:
        journal.begin(plan, backup)
        # Whatever needs space on the disk is done before the first real file is touched.
        for each in plan:
            if (data := new[each.path]) is not None:
                disk.write_temporary(each.staged, source_of(data), each.target)
                require_copied(data, each.staged)
        is_writing = True
        for each in plan:
            each.commit()
            done.append(each)
    except ModkitError:
        journal.cancel(plan, backup)
        raise
    except OSError as error:
        try:
            if is_writing and each.is_in_place and sha256_at(each.path) != each.old:
                done.append(each)
            for replaced in reversed(done):
                replaced.roll_back(backup.copies[replaced.path])
        except (OSError, ModkitError):
            outcome = "Some files are already replaced; that is mended when this is next opened."
        else:
            journal.cancel(plan, backup)
            outcome = "Nothing was changed."
        cause = f"cannot save it: {error.strerror or error}.{_hint(error, each, is_writing)}"
        raise ModkitError(f"{cause} {outcome}", Place(each.path)) from error
    journal.end(plan)


def _hint(error: OSError, failed: Replacement, is_writing: bool) -> str:
    """Windows gives one error for both causes, but no program can hold a file that is new."""
    if not isinstance(error, PermissionError):
        return ""
    if not is_writing and failed.staged.is_relative_to(error.filename or failed.staged):
        return (
            " You have no permission to write in its folder, which under Program Files takes an "
            "administrator. Have yourself given that permission, or keep the mod in Documents."
        )
    return " Is it open in another program?"

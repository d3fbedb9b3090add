"""A mod's files as a git revision has them. Only git's objects are read, and nothing is written."""

import os
import subprocess
from collections.abc import Iterator, Sequence
from functools import cache
from io import BytesIO
from pathlib import Path, PurePosixPath

from modkit.errors import ModkitError, Place
from modkit.storage import disk
from modkit.storage.working_copy import WorkingCopy

_SUFFIXES = (".xml", ".xsd", ".ini")
_LINK, _SUBMODULE = b"120000", b"160000"
# A git hook sets these for its own repository, which need not be the mod's.
_REPOSITORY_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")


def turn_back(files: WorkingCopy, folder: Path, revision: str) -> list[str]:
    """Make a folder's data files those of a revision, as unsaved edits, and return warnings.

    Unlike a copy elsewhere, the mod then keeps the game and the layers that its place gives it.
    """
    blobs, outside = {}, []
    for mode, blob, name in _listing(folder, revision):
        if mode in (_LINK, _SUBMODULE):
            outside.append(folder / name)
        elif name.name.lower().endswith(_SUFFIXES):
            blobs[name] = blob
    today = [path for suffix in _SUFFIXES for path in files.list(folder, suffix, recursive=True)]
    spelled = cache(lambda parent: disk.spelled_as_on_disk(folder, *parent.parts))
    by_name = {(path.parent, path.name.lower()): path for path in today}
    then = {}
    for name, data in zip(blobs, _contents(folder, [*blobs.values()]), strict=True):
        parent = spelled(name.parent)
        then[by_name.get((parent, name.name.lower()), parent / name.name)] = data
    kept = {path: link for link in outside for path in today if path.is_relative_to(link)}
    for path in {*today, *then} - kept.keys():
        files.write(path, then.get(path))
    return [
        f"{link}: in {revision} this is a link or a submodule, so it is not compared."
        for link in dict.fromkeys(kept.values())
    ]


def _listing(folder: Path, revision: str) -> Iterator[tuple[bytes, bytes, PurePosixPath]]:
    _git(folder, "rev-parse", "--git-dir", failure="this is not in a git repository that git reads")
    unknown = f"git knows no revision called '{revision}'"
    if not revision or revision.startswith("-"):
        raise ModkitError(unknown, Place(folder))
    # In two steps, since a suffix would become part of a search such as `:/Raise costs`.
    found = _git(folder, "rev-parse", "--verify", "--quiet", revision, failure=unknown)
    commit = f"{found.decode().strip()}^{{commit}}"
    rows = _git(folder, "ls-tree", "-r", "-z", commit, failure=unknown).split(b"\0")[:-1]
    if not rows:
        raise ModkitError(f"revision {revision} has no files in this folder", Place(folder))
    for row in rows:
        details, _, name = row.partition(b"\t")
        mode, _, blob = details.split()
        yield mode, blob, PurePosixPath(os.fsdecode(name))


def _contents(folder: Path, blobs: Sequence[bytes]) -> Iterator[bytes]:
    failure, asked = "git cannot read the revision's files", b"".join(b + b"\n" for b in blobs)
    stream = BytesIO(_git(folder, "cat-file", "--batch", failure=failure, given=asked))
    for _ in blobs:
        header = stream.readline().split()
        if header[1:2] != [b"blob"]:
            raise ModkitError(failure, Place(folder))
        yield stream.read(int(header[2]) + 1)[:-1]


def _git(folder: Path, *words: str, failure: str, given: bytes = b"") -> bytes:
    environment = {k: v for k, v in os.environ.items() if k not in _REPOSITORY_VARIABLES}
    command = ["git", "-C", str(folder), *words]
    try:
        done = subprocess.run(command, input=given, capture_output=True, env=environment)
    except OSError as error:
        cause = f"a revision is read with git, which cannot be run: {error.strerror}"
        raise ModkitError(f"{cause}. Install git, or compare two folders.") from error
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise ModkitError(f"{failure} ({said})" if said else failure, Place(folder))
    return done.stdout

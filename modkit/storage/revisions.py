"""A mod's files as a git revision has them. Only git's objects are read, and nothing is written."""

import errno
import hashlib
import os
import re
import shutil
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from io import BufferedReader, BytesIO
from pathlib import Path, PurePath, PurePosixPath
from typing import NamedTuple

from modkit.base.errors import ModkitError, Place, file_error
from modkit.storage import disk
from modkit.storage.contents import DiskFile, sha256_of_stored
from modkit.storage.mod_folders import ModFolder
from modkit.storage.retrying import retried
from modkit.storage.working_copy import WorkingCopy

_SUFFIXES = (".xml", ".xsd", ".ini")
_UNREAD = "git cannot read the revision's files"
_SHA1_DIGITS, _LONGEST_POINTER = 40, 1024
_POINTER = re.compile(rb"^oid sha256:([0-9a-f]{64})$", re.MULTILINE)
_LINK, _SUBMODULE = b"120000", b"160000"
# A git hook sets these for its own repository, which need not be the mod's.
_REPOSITORY_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
# Git fetches what a partial clone lacks, with any program that the mod's own .git/config names.
_NO_FETCHING = {"GIT_ALLOW_PROTOCOL": "none"}


class Revision(NamedTuple):
    """What git knows of a mod at one time, beyond its data files."""

    name: str
    folder: Path
    blobs: Mapping[PurePosixPath, bytes]
    """Git's names for the contents of the other files."""
    elsewhere: Sequence[Path]
    """Its links and submodules."""
    left_out: Sequence[str]

    def other_files(self, mod: ModFolder) -> dict[str, str]:
        """Whether each was added, deleted or changed since."""
        then = {str(name).lower(): name for name in self.blobs}
        statuses, doubtful = {}, {}
        for key, path in mod.listing().items():
            name, was = path.relative_to(mod.path).as_posix(), then.pop(key, None)
            if is_data_file(path) or any(map(path.is_relative_to, self.elsewhere)):
                continue
            if was is None:
                statuses[name] = "added"
            elif not _is_blob(mod, path, self.blobs[was]):
                statuses[name] = "changed"
                if not mod.is_text(path):
                    doubtful[name] = self.blobs[was]
        for name, digest in _large_file_pointers(self.folder, doubtful):
            if digest == sha256_of_stored(mod.files.stored(mod.path / name)):
                del statuses[name]
        return statuses | dict.fromkeys(map(str, then.values()), "deleted")


def is_data_file(path: PurePath | None) -> bool:
    return path is not None and path.name.lower().endswith(_SUFFIXES)


def load_revision(files: WorkingCopy, folder: Path, revision: str) -> Revision:
    """Make a folder's data files those of a revision, as unsaved edits.

    Unlike a copy elsewhere, the mod then keeps the game and the layers that its place gives it.
    """
    blobs, others, outside = dict[PurePosixPath, bytes](), dict[PurePosixPath, bytes](), []
    for mode, blob, name in _listing(folder, revision):
        if mode in (_LINK, _SUBMODULE):
            outside.append(folder / name)
        else:
            (blobs if is_data_file(name) else others)[name] = blob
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
    left_out = [
        f"{link}: in {revision} this is a link or a submodule, so it is not compared."
        for link in dict.fromkeys(kept.values())
    ]
    return Revision(revision, folder, others, outside, left_out)


def _is_blob(mod: ModFolder, path: Path, blob: bytes) -> bool:
    """Git names contents by their hash. It may have changed a text's line ends on the way."""

    def matches(stream: BytesIO | BufferedReader, size: int) -> bool:
        digest = hashlib.new("sha1" if len(blob) == _SHA1_DIGITS else "sha256", b"blob %d\0" % size)
        return hashlib.file_digest(stream, lambda: digest).hexdigest().encode() == blob

    if mod.is_text(path) or isinstance(mod.files.edits.get(path), bytes):
        unix = (data := mod.files.peek(path)).replace(b"\r\n", b"\n")
        forms = (data, unix, unix.replace(b"\n", b"\r\n"))
        return any(matches(BytesIO(form), len(form)) for form in forms)
    copied = mod.files.edits.get(path)
    source = copied.path if isinstance(copied, DiskFile) else path
    try:
        with retried(source, lambda: source.open("rb")) as stream:
            return matches(stream, source.stat().st_size)
    except OSError as error:
        raise file_error("read", source, error) from error


def _large_file_pointers(folder: Path, blobs: Mapping[str, bytes]) -> Iterator[tuple[str, str]]:
    """Under Git LFS, git holds only a short note with the SHA-256 of each picture."""
    asked = b"".join(blob + b"\n" for blob in blobs.values())
    sizes = _git(folder, "cat-file", "--batch-check=%(objectsize)", failure=_UNREAD, given=asked)
    pairs = zip(blobs, sizes.splitlines(), strict=True)
    short = [name for name, size in pairs if size.isdigit() and int(size) <= _LONGEST_POINTER]
    for name, data in zip(short, _contents(folder, [blobs[n] for n in short]), strict=True):
        if match := _POINTER.search(data):
            yield name, match[1].decode()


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
    failure, asked = _UNREAD, b"".join(b + b"\n" for b in blobs)
    stream = BytesIO(_git(folder, "cat-file", "--batch", failure=failure, given=asked))
    for _ in blobs:
        header = stream.readline().split()
        if header[1:2] != [b"blob"]:
            raise ModkitError(failure, Place(folder))
        yield stream.read(int(header[2]) + 1)[:-1]


def _git_program() -> str:
    """Windows would look in the current folder first, which may be a downloaded mod."""
    name = "git.exe" if os.name == "nt" else "git"
    folders = filter(Path.is_absolute, map(Path, os.get_exec_path()))
    for program in filter(None, (shutil.which(str(folder / name)) for folder in folders)):
        return program
    raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))


def _git(folder: Path, *words: str, failure: str, given: bytes = b"") -> bytes:
    environment = {k: v for k, v in os.environ.items() if k not in _REPOSITORY_VARIABLES}
    try:
        command = [_git_program(), "-C", str(folder), *words]
        done = subprocess.run(
            command,
            input=given,
            capture_output=True,
            env=environment | _NO_FETCHING,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),  # Or consoles flash up.
        )
    except OSError as error:
        cause = f"a revision is read with git, which cannot be run: {error.strerror}"
        raise ModkitError(f"{cause}. Install git, or compare two folders.") from error
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise ModkitError(f"{failure} ({said})" if said else failure, Place(folder))
    return done.stdout

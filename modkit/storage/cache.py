"""Results kept on disk between runs. Whatever goes wrong here, they are only worked out again."""

import hashlib
import importlib.util
import io
import os
import pickle
import sqlite3
import sys
import time
import zlib
from collections.abc import Callable, Collection, Mapping
from contextlib import closing, suppress
from dataclasses import is_dataclass
from enum import Enum
from functools import cache
from pathlib import Path, PurePath
from typing import Any

from modkit.storage import disk, settings
from modkit.storage.retrying import retried

FORMAT = 1
MOST_BYTES = 256 * 2**20
_OUR_PACKAGES = ("modkit", "parsers", "schemas")
_DAY = 24 * 60 * 60
_LOCK_SECONDS = 2
_TABLE = (
    "CREATE TABLE IF NOT EXISTS results (key BLOB PRIMARY KEY, day INT, checksum INT, value BLOB)"
)


def file() -> Path:
    if os.environ.get("MODKIT_HOME"):
        folder = settings.home() / "cache"
    else:
        import platformdirs

        folder = platformdirs.user_cache_path("Modkit", appauthor=False)
    return folder / f"results-{FORMAT}.sqlite"


def key_for(*inputs: object) -> bytes:
    """The `repr` of the inputs must say all that the result depends on, besides our code."""
    return hashlib.sha256(_code() + repr(inputs).encode(errors="backslashreplace")).digest()


def recall(keys: Collection[bytes]) -> dict[bytes, Any]:
    found, today = {}, _today()

    def read(database: sqlite3.Connection) -> None:
        aged = []
        for key in keys:
            query = "SELECT day, checksum, value FROM results WHERE key = ?"
            for day, checksum, value in database.execute(query, (key,)).fetchall():
                with suppress(Exception):  # Unpickling can raise anything.
                    if checksum == zlib.crc32(value, zlib.crc32(key)):
                        found[key] = _PlainData(io.BytesIO(value)).load()
                aged += [(today, key)] if day != today else []
        if aged:
            database.executemany("UPDATE results SET day = ? WHERE key = ?", aged)

    if keys:
        _transact(read)
    return found


def store(results: Mapping[bytes, object]) -> None:
    """Past the size limit, those that were unused for longest make room."""
    pickles = ((key, pickle.dumps(result)) for key, result in results.items())
    rows = ((key, _today(), zlib.crc32(value, zlib.crc32(key)), value) for key, value in pickles)

    def write(database: sqlite3.Connection) -> None:
        database.executemany("INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?)", rows)
        while _bytes_used(database) > MOST_BYTES:
            count = database.execute("SELECT count(*) FROM results").fetchone()[0]
            oldest = "SELECT rowid FROM results ORDER BY day, rowid LIMIT ?"
            deletion = f"DELETE FROM results WHERE rowid IN ({oldest})"
            if not database.execute(deletion, (count // 4 + 1,)).rowcount:
                raise sqlite3.DatabaseError("it is too large, yet holds nothing")

    if results:
        _transact(write)


class _PlainData(pickle.Unpickler):
    """Makes only paths and our own records, so that a planted file cannot run anything."""

    def find_class(self, module: str, name: str) -> type:
        return _plain_class(module, name)


@cache
def _plain_class(module: str, name: str) -> type:
    package = module.partition(".")[0]
    found = getattr(sys.modules.get(module), name, None)
    if isinstance(found, type) and found.__module__.partition(".")[0] == package:
        is_record = is_dataclass(found) or issubclass(found, tuple | Enum)
        if issubclass(found, PurePath) or (package in _OUR_PACKAGES and is_record):
            return found
    raise pickle.UnpicklingError(f"{module}.{name} is not plain data")


def _transact(work: Callable[[sqlite3.Connection], None]) -> None:
    """A database that is busy is done without, and one that is damaged is thrown away."""
    with suppress(OSError):
        file().parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(file(), timeout=_LOCK_SECONDS)) as database, database:
                # The checksums catch what a power cut leaves.
                database.execute("PRAGMA synchronous = OFF")
                database.execute(_TABLE)
                work(database)
        except (sqlite3.Error, UnicodeError) as error:
            if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
                file().unlink()


def _bytes_used(database: sqlite3.Connection) -> int:
    pages, free, size = (
        int(database.execute(f"PRAGMA {name}").fetchone()[0])
        for name in ("page_count", "freelist_count", "page_size")
    )
    return (pages - free) * size


def _today() -> int:
    return int(time.time() // _DAY)


@cache
def _code() -> bytes:
    """Changes with any line of Modkit, and with the version of Python or of a library."""
    root = Path(__file__).parents[2]
    sources = [
        Path(folder, name)
        for package in _OUR_PACKAGES
        for folder, _, names in os.walk(root / package)
        if not folder.endswith("__pycache__")
        for name in names
        if name.endswith((".py", ".pyc"))  # An installed copy may have only the compiled ones.
    ]
    digest = hashlib.sha256(repr((sys.version, _libraries())).encode())
    for path in sorted(sources, key=str):
        digest.update(retried(path, path.read_bytes))
    return digest.digest()


def _libraries() -> list[str]:
    """The names and versions of all that is installed with lxml. `importlib.metadata` is slow."""
    spec = importlib.util.find_spec("lxml")
    names = disk.names_in(Path(spec.origin).parents[1]) if spec and spec.origin else []
    return sorted(name for name in names if name.endswith((".dist-info", ".egg-info")))

"""The values that have been imported from a sheet, so that it can be edited and imported again."""

import json
from collections.abc import Iterable
from contextlib import suppress
from hashlib import blake2s
from pathlib import Path

from modkit.base.errors import ModkitError
from modkit.storage import disk, stored
from modkit.storage.backups import Backups

FORMAT = 1


class ImportLog:
    """The values taken from one sheet. It goes by the path, as a copy may hold others' edits."""

    def __init__(self, sheet: Path) -> None:
        self._file = Backups(disk.real_path(sheet)).folder / "imported.json"

    def keys(self) -> set[str]:
        try:
            record = stored.read_versioned(disk.read_if_present(self._file) or b"", FORMAT)
            return set(map(str, stored.part(record, "values", list)))
        except ValueError:
            return set()

    def add(self, keys: Iterable[str]) -> None:
        record = {"format": FORMAT, "values": sorted(self.keys().union(keys))}
        with suppress(ModkitError):  # Without it, the next import only asks more.
            disk.write_atomically(self._file, json.dumps(record).encode())

    def forget(self) -> None:
        disk.discard(self._file)


def key_of(*parts: object) -> str:
    return blake2s(ascii(parts).encode(), digest_size=8).hexdigest()

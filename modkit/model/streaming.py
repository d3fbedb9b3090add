"""Going once through many entries, without keeping their trees."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from modkit.base.progress import stoppable
from modkit.model.address import Address
from modkit.model.tables import Entry, GameData


def stream_entries(data: GameData, kind: str, ids: Iterable[str]) -> Iterator[Entry]:
    """Trees that are built on the way are dropped: a table's would take seconds to free at once."""
    for entry_id in stoppable(ids):
        entry = data.entry(Address(kind, entry_id))
        with trees_dropped([entry]):
            yield entry


@contextmanager
def trees_dropped(entries: Iterable[Entry | None]) -> Iterator[None]:
    """Those of these entries that a block builds."""
    bare = [entry for entry in entries if entry and "root" not in vars(entry)]
    yield
    for entry in bare:
        vars(entry).pop("root", None)

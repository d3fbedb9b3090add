"""Going once through many entries."""

from collections.abc import Iterable, Iterator

from modkit.checkpoints import stoppable
from modkit.data.address import Address
from modkit.data.tables import Entry, GameData


def passing_through(data: GameData, kind: str, ids: Iterable[str]) -> Iterator[Entry]:
    """Trees that are built on the way are dropped: a table's would take seconds to free at once."""
    for entry_id in stoppable(ids):
        entry = data.entry(Address(kind, entry_id))
        had_tree = "root" in vars(entry)
        yield entry
        if not had_tree:
            vars(entry).pop("root", None)

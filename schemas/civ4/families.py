"""The ways of loading that Modkit knows. A mod's DLL decides which holds."""

from typing import NamedTuple


class DllFamily(NamedTuple):
    """How one family of DLLs loads the XML."""

    name: str
    merges_entries: bool = False
    """A repeated Type adds to the earlier entry, and so is no mistake."""
    enforces_xdr: bool = True
    picks_language_by_name: bool = False


STOCK = DllFamily("stock")
WOC = DllFamily("World of Civilization", merges_entries=True)
C2C = DllFamily(
    "Caveman2Cosmos", merges_entries=True, enforces_xdr=False, picks_language_by_name=True
)

"""From what a user types for an entry or a field to its address."""

from modkit.model.address import Address
from modkit.model.tables import GameData


def address_of(data: GameData, entry: str, field: str) -> Address:
    return data.find(entry).address._replace(field=field)


def field_address(data: GameData, path: str) -> Address:
    """For `ENTRY/FIELD`. A define is nothing but its value, so naming that is optional."""
    entry, _, field = path.partition("/")
    return address_of(data, entry, field or "value")


def is_own(data: GameData, address: Address) -> bool:
    """A scenario's rules also read the game's XML, which is not among its kinds."""
    return any(kind.name == address.kind for kind in data.kinds())

"""Addresses that are safe to show."""

from modkit.base.errors import ModkitError
from modkit.model.address import Address
from modkit.workspace.workspace import Workspace


def nearest(workspace: Workspace, address: Address) -> Address:
    """The address, or as much of it as is left after an edit or a reload."""
    data = workspace.data
    kinds = [kind.name for kind in data.kinds()]
    if address.kind not in kinds:
        return Address(kinds[0] if kinds else "")
    if data.lookup(address) is None:
        return Address(address.kind)
    while address.field:
        try:
            location = workspace.locate(address)
            missing = location.specs[len(location.indexes) :]
            if not any(spec.repeats for spec in missing):
                break
        except ModkitError:
            pass
        address = address._replace(field=address.field.rpartition("/")[0])
    return address


def first_selection(workspace: Workspace) -> Address:
    """A field that feeds the game's first preview, so that there is something to try at once."""
    address = nearest(workspace, workspace.game.first_view)
    entries = workspace.data.table(address.kind).entries
    return address if address.entry or not entries else entries[0].address

"""The part of a card that takes the whole mod to tell. The window has it from another process."""

from collections.abc import Sequence

from modkit.model.address import Address
from modkit.model.cards import Access
from modkit.model.nodes import Node
from modkit.model.paths import top_field
from modkit.workspace.workspace import Workspace


def access_to(workspace: Workspace, entry: Address, tried: Sequence[Node] = ()) -> Access:
    """`tried` has the fields that hold a value which is only being tried."""
    if cards := workspace.game.cards:
        return cards.access(workspace.data, entry, tried)
    users: dict[tuple[str, str], dict[str, None]] = {}
    for use in workspace.data.uses(entry.entry):
        kind, name, field = use.address
        users.setdefault((kind, top_field(field)), {})[name] = None
    return Access(users={where: [*names] for where, names in users.items()})


def tried_fields(written: Node, tried: Node) -> tuple[Node, ...]:
    """Those that differ, without their origins, which cannot cross processes."""
    same = {id(node) for node in written.children}
    return tuple(_bare(node) for node in tried.children if id(node) not in same)


def _bare(node: Node) -> Node:
    return Node(node.tag, node.text, tuple(map(_bare, node.children)))

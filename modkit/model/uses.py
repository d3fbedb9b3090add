"""Where an identifier is named inside an entry."""

import re
from typing import NamedTuple

from modkit.model.address import Address
from modkit.model.nodes import Node
from modkit.model.paths import path_to


class Use(NamedTuple):
    """A field whose value names an entry."""

    address: Address
    node: Node
    indexes: tuple[int, ...]


def naming(entry_id: str) -> re.Pattern[str]:
    """A whole value, an item between commas, or a name in the markup of either game's text."""
    name = re.escape(entry_id)
    forms = [
        rf"(?:^|(?<=,)|(?<=, )){name}(?=$|,)",
        rf"(?<=LINK=){name}(?=])",  # Civilization IV's [LINK=NAME].
        rf"(?:(?<=link\()|(?<=icon\()|(?<=int\()){name}(?=[,)])",  # Old World's link(NAME).
        rf"(?<=\.S[0-9]=){name}(?!\w)",  # Old World's <p.is_sub.S1=NAME>.
    ]
    if entry_id.startswith("TEXT_"):
        forms.append(rf"(?<={{){name}(?=[,}}])")  # Old World's {TEXT_NAME}.
    if entry_id.startswith("COLOR_"):
        forms.append(rf"(?<=\[){name}(?=])")  # Civilization IV's [COLOR_NAME].
    return re.compile("|".join(forms))


def identifier_field(entry_id: str, root: Node, id_field: str | None) -> str | None:
    """The field that holds an entry's identifier. One that is only a name has no other."""
    only = root.children[0] if len(root.children) == 1 else None
    holder = (root.child(id_field) if id_field else None) or only
    return holder.tag if holder and holder.text == entry_id else None


def uses_in(entry: Address, root: Node, id_field: str | None, entry_id: str) -> list[Use]:
    pattern = naming(entry_id)
    id_field = identifier_field(entry.entry, root, id_field) or id_field
    return [
        Use(entry._replace(field=path_to(root, indexes)), node, indexes)
        for indexes, node in root.leaves()
        if indexes
        and pattern.search(node.text)
        and not (len(indexes) == 1 and node.tag == id_field)
    ]

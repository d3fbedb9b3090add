"""The entries that name an entry. Only the slices whose digests have the name are parsed."""

from collections.abc import Sequence

from modkit.checks.xml.queries import of_entries
from modkit.games.civ4.checks.catalogue import Civ4Catalogue, TableSlice
from modkit.games.civ4.data.entries import entry_elements, id_field_for
from modkit.model.address import Address
from modkit.xml.entries import XmlFile
from modkit.xml.index import Definition, unpacked
from modkit.xml.layers import LayerFile
from parsers.xml.document import Element, children_of, tag_of, text_of
from parsers.xml.slices import EntrySearch


def users_of(mod: Civ4Catalogue, entry: Address) -> dict[tuple[str, str], Sequence[str]]:
    kinds = (kind for kind in mod.data.typed_kinds() if kind == mod.data.main_kind(kind))
    parts = [
        part
        for part in mod.slices(*kinds)
        if entry.entry in (names := part.digest.references.get(entry.kind, ""))
        and entry.entry in unpacked(names)
    ]
    asked: dict[TableSlice, tuple[object, ...]] = {
        part: (
            EntrySearch(part.kind, part.digest.written.size, [entry.entry]),
            part.kind,
            part.first,
            entry.entry,
        )
        for part in parts
    }
    users: dict[tuple[str, str], dict[str, None]] = {}
    for kind, source, number, field in mod.ask(_naming, asked, of_entries):
        index = mod.index(kind)
        name = index.owners[source][number]
        in_effect = index.definitions(name) if name in index.ids else []
        if Definition(source, number) in in_effect[0 if mod.data.assets.merges(kind) else -1 :]:
            users.setdefault((kind, field), {})[name] = None
    return {where: [*names] for where, names in users.items()}


def _naming(
    file: XmlFile, first: int, kind: str, offset: int, name: str
) -> list[tuple[str, LayerFile, int, str]]:
    """Each field that holds the name, with the number that its entry has in the file."""
    return [
        (kind, file.source, offset + number, tag_of(field))
        for number, element in enumerate(entry_elements(kind, file.document.root), first)
        for field in children_of(element)
        if tag_of(field) != id_field_for(kind)
        and any(
            text_of(value) == name and (value is field or not _is_off(value))
            for value in field.iter("*")
        )
    ]


def _is_off(value: Element) -> bool:
    """It is the key of a pair whose switch is 0."""
    after = [*value.itersiblings("*")]
    return len(after) == 1 and tag_of(after[0]).startswith("b") and text_of(after[0]) == "0"

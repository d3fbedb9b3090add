"""A new definition of an older entry, which would hide what the other side changes in that."""

from collections.abc import Callable
from dataclasses import replace

from modkit.merge.dialect import Dialect
from modkit.merge.fields import Pieces
from modkit.merge.tracks import Track
from modkit.model.nodes import Node
from modkit.model.tables import Entry
from modkit.storage.conflicts import Three, each_present
from modkit.xml.data import XmlData
from modkit.xml.entries import XmlEntry
from parsers.xml.edits import copy_of
from parsers.xml.pieces import Piece, with_line_ends


def with_overridden(
    track: Track, data: Three[XmlData], dialect: Dialect, read: Callable[[Piece], Node]
) -> Pieces:
    """The track's pieces, and for each version that lacks one, the definition in effect there."""
    own, kind = track.pieces, track.kind.name
    if own.original or track.family.is_patch:
        return own
    entries = data.each(lambda side: side.table(kind).get(track.id))
    roots = each_present(entries, lambda entry: entry.root)
    is_in_both = own.mine and own.theirs
    other = roots.theirs if own.mine else roots.mine
    if roots.original is None or (other == roots.original and not is_in_both):
        return own

    def last_definition(entry: Entry) -> Piece:
        assert isinstance(entry, XmlEntry)
        origin = entry.definitions[-1]
        text = copy_of(origin.document, origin.element).text
        return Piece("", with_line_ends(text, track.home.table.documents.model.newline))

    for side, entry in zip(data, entries, strict=True):
        origins = entry.definitions if isinstance(entry, XmlEntry) else ()
        if any(dialect.family(side, kind, origin.source).is_patch for origin in origins):
            return own
    found = each_present(entries, last_definition)
    if any(
        new and not (last and read(new) == read(last)) for new, last in zip(own, found, strict=True)
    ):
        return own  # It is overridden itself, and so hides nothing.
    lead = "" if is_in_both else next(piece.lead for piece in own if piece)
    found = each_present(found, lambda piece: replace(piece, lead=lead))
    return Three(found.original, own.mine or found.mine, own.theirs or found.theirs)

"""Following each entry through the three versions, whichever file holds it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from modkit.merge.dialect import Family
from modkit.merge.documents import Documents
from modkit.merge.folders import ModFile
from modkit.model.tables import Kind
from modkit.storage.conflicts import Three, each_present
from parsers.xml.pieces import Piece


@dataclass(frozen=True, eq=False)
class TableFile:
    file: ModFile
    documents: Documents
    kinds: Mapping[str, tuple[Kind, Family]]
    """By their family's name. Few files hold more than one."""

    def kind_of(self, tag: str) -> tuple[Kind, Family]:
        return self.kinds.get(tag) or next(iter(self.kinds.values()))

    def identifier(self, piece: Piece) -> str:
        id_field = self.kind_of(piece.tag)[0].id_field
        return piece.value_of(id_field) if id_field else ""

    def is_container(self, piece: Piece, root: Piece) -> bool:
        """`<UnitInfos>`, which holds the entries, and not an entry without an identifier."""
        if self.identifier(piece) or sum(c.tag == piece.tag for c in root.children) > 1:
            return False
        return any(c.tag in self.kinds or self.identifier(c) for c in piece.children)

    def definitions(self, root: Piece) -> Iterator["Definition"]:
        for child in root.children:
            container = child.tag if self.is_container(child, root) else ""
            for piece in child.children if container else (child,):
                if entry_id := self.identifier(piece):
                    yield Definition(entry_id, piece, Home(self, container))


class Home(NamedTuple):
    table: TableFile
    container: str
    """The tag of the element that holds the entries. Empty for the root."""


class Definition(NamedTuple):
    id: str
    piece: Piece
    home: Home


@dataclass(eq=False)
class Track:
    """One definition of an entry, in each version that has it."""

    versions: Three[Definition | None]

    def __post_init__(self) -> None:
        homes = each_present(self.versions, lambda version: version.home)
        original, mine, theirs = self.versions
        known = self.versions.of(homes.winner) or mine or theirs or original
        assert known
        self.id, self.home = known.id, known.home
        self.kind, self.family = known.home.table.kind_of(known.piece.tag)

    @property
    def pieces(self) -> Three[Piece | None]:
        return each_present(self.versions, lambda version: version.piece)


def follow(tables: Sequence[TableFile]) -> list[Track]:
    found: dict[tuple[str, str], Three[list[Definition]]] = defaultdict(lambda: Three([], [], []))
    for table in tables:
        for side, root in enumerate(table.documents.roots):
            for definition in table.definitions(root) if root else ():
                family = table.kind_of(definition.piece.tag)[1]
                found[family.name, definition.id][side].append(definition)
    tracks = [track for definitions in found.values() for track in _tracks(definitions)]
    _follow_renamed_files(tracks)
    return tracks


def _tracks(definitions: Three[list[Definition]]) -> Iterator[Track]:
    originals, mine, theirs = definitions
    in_mine, in_theirs = _paired(originals, mine), _paired(originals, theirs)
    for original in originals:
        yield Track(Three(original, in_mine.get(original), in_theirs.get(original)))
    my_new = [definition for definition in mine if definition not in in_mine.values()]
    their_new = [definition for definition in theirs if definition not in in_theirs.values()]
    in_both = _paired(my_new, their_new)
    yield from (Track(Three(None, new, in_both.get(new))) for new in my_new)
    yield from (Track(Three(None, None, new)) for new in their_new if new not in in_both.values())


def _paired(
    first: Sequence[Definition], second: Sequence[Definition]
) -> dict[Definition, Definition]:
    """For an identifier that is defined more than once, the likest definitions go together."""
    if len(first) == len(second) == 1:
        return {first[0]: second[0]}
    candidates = sorted(
        ((one, other) for one in reversed(first) for other in reversed(second)),
        key=lambda pair: (pair[0].home != pair[1].home, pair[0].piece.text != pair[1].piece.text),
    )
    pairs: dict[Definition, Definition] = {}
    for one, other in candidates:
        if one not in pairs and other not in pairs.values():
            pairs[one] = other
    return pairs


def _follow_renamed_files(tracks: Sequence[Track]) -> None:
    """If a file's entries all went to one other file, what was added to it goes along."""
    destinations: dict[Home, set[Home]] = defaultdict(set)
    for track in tracks:
        if (original := track.versions.original) and all(track.versions):
            destinations[original.home].add(track.home)
    for track in tracks:
        homes = destinations[track.home]
        if not all(track.home.table.documents.roots[1:]) and len(homes) == 1:
            (track.home,) = homes

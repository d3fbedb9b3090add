"""Tags that the mod's files set, and that the game's code never reads."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from modkit.checks.xml.element_findings import flag
from modkit.checks.xml.spelling import is_typo, suggest
from modkit.games.civ4.checks.catalogue import Civ4Catalogue, Stock, TableSlice
from modkit.games.civ4.data.indexing import in_effect
from modkit.model.findings import Finding, FindingType, note, warning
from modkit.xml.entries import XmlFile, XmlOrigin
from modkit.xml.index import IdOverrides
from parsers.xml.document import Element, has_children, text_of
from parsers.xml.grouping import PathGroup, Tags
from schemas.civ4.editions import BEYOND_THE_SWORD, COLONIZATION
from schemas.civ4.tables import TABLE_FILES
from schemas.civ4.unread import IGNORED_TAGS

_BLANKS = frozenset(("", "NONE", "0", "0.0", "-1"))
_REMOVE = "Remove it, or read it in the C++."
_MOST_DROPPED = 6
"""If more of the game's tags seem unread in one table, its code was not understood."""
_SLICES_SEARCHED = 3
"""For a tag's first use. Each costs a parse."""

NEW_TAG = warning(
    "tag-needs-dll",
    "The stock game never reads <{tag}>. Declaring it in the schema only lets the file load.",
    "Remove it, or ship a DLL that reads it.",
)
NOT_READ = warning(
    "tag-not-read",
    "The mod's C++ never reads <{tag}> in this table, so its values have no effect.",
    "{advice}",
)
DROPPED = note(NOT_READ.key, NOT_READ.message, NOT_READ.advice)
"""A tag of the game's, which the author has most likely stopped reading on purpose."""


class _Sought(NamedTuple):
    """A tag whose first use is to be flagged."""

    finding: FindingType
    advice: str = ""
    counts_blanks: bool = False


def findings(mod: Civ4Catalogue, stock: Stock) -> Iterator[Finding]:
    """Only the last mod's files are looked at."""
    own = (part for part in mod.slices(*mod.data.assets.table_files) if part.source.is_own)
    choose: Callable[..., dict[Tags, _Sought]] = (
        _unread if mod.data.assets.has_own_code else _beyond_stock
    )
    asked, counts = {}, dict[tuple[str, Tags], int]()
    for part in own:
        sought = {}
        for path, what in choose(mod, stock, part).items():
            counts[part.kind, path] = counts.get((part.kind, path), 0) + 1
            if counts[part.kind, path] <= _SLICES_SEARCHED:
                sought[path] = what
        if sought:
            asked[part] = part.kind, mod.overrides(part), sought
    return _earliest(mod, mod.ask(_first_uses, asked))


def filled_paths(groups: Iterable[PathGroup], depth: int) -> tuple[Tags, ...]:
    """The ways from an entry to the values that are not blank. Its fields lie at `depth`."""
    return tuple(group.tags[depth - 1 :] for group in groups if set(group.texts()) - _BLANKS)


def _beyond_stock(_: Civ4Catalogue, stock: Stock, part: TableSlice) -> dict[Tags, _Sought]:
    known = stock.declared_tags.get(part.kind) if part.kind in TABLE_FILES else None
    new = (tag for tag in part.digest.declared_fields if known and tag not in known)
    return {(tag,): _Sought(NEW_TAG, counts_blanks=True) for tag in new}


def _unread(mod: Civ4Catalogue, stock: Stock, part: TableSlice) -> dict[Tags, _Sought]:
    reading, edition = mod.data.assets.code.reading, mod.data.edition
    # Which tags Colonization itself ignores is not known.
    read = reading.tags(part.kind) if reading and edition is not COLONIZATION else None
    if not reading or not read:
        return {}
    known, ignored = stock.declared_tags.get(part.kind, ()), IGNORED_TAGS.get(part.kind, ())
    unread = dict.fromkeys(filter(None, map(read.unread, part.digest.filled)))
    paths = [path for path in unread if path[-1] not in ignored]
    dropped = [path for path in paths if all(tag in known for tag in path)]
    if len(dropped) > _MOST_DROPPED:
        return {}
    tells_dropped = reading.source.is_whole and edition is BEYOND_THE_SWORD
    found = {path: _Sought(DROPPED, _REMOVE) for path in dropped if tells_dropped}
    for path in (path for path in paths if path not in dropped):
        meant = _meant(path[-1], read.names.difference(*part.digest.filled))
        found[path] = _Sought(NOT_READ, f"Did you mean {meant}?" if meant else _REMOVE)
    return found


def _meant(tag: str, read: Iterable[str]) -> str | None:
    """Many tags look alike, so it must be a slip of the hand, or a word more or less."""
    near = (
        name
        for name in read
        if name.startswith(tag) or tag.startswith(name) or is_typo(tag, [name])
    )
    meant = suggest(tag, sorted(near))
    return meant.name if meant else None


def _first_uses(
    file: XmlFile, kind: str, overrides: IdOverrides, sought: Mapping[Tags, _Sought]
) -> list[tuple[str, str, Finding]]:
    found, left = [], dict(sought)
    for entry_id, entry in in_effect(file, kind, overrides):
        for path, what in [*left.items()]:
            fields = (e for e in _at(entry.element, path) if what.counts_blanks or _is_filled(e))
            if (field := next(fields, None)) is not None:
                del left[path]
                at, subject = XmlOrigin(file, field), f"{kind}/{path[-1]}"
                found.append((kind, entry_id, flag(what.finding, at, subject, advice=what.advice)))
    return found


def _at(entry: Element, path: Sequence[str]) -> Iterator[Element]:
    return entry.iterfind("/".join("{*}" + tag for tag in path))


def _is_filled(field: Element) -> bool:
    return any(not has_children(each) and text_of(each) not in _BLANKS for each in field.iter("*"))


def _earliest(mod: Civ4Catalogue, uses: Iterable[tuple[str, str, Finding]]) -> Iterator[Finding]:
    """One for each tag of a table: of each file's first, the one that comes first in the table."""
    in_files: dict[tuple[Path, str], tuple[int, Finding]] = {}
    for kind, entry_id, found in uses:
        position = mod.index(kind).positions[entry_id]
        in_files.setdefault((found.place.file, found.subject), (position, found))
    first: dict[str, Finding] = {}
    for _, found in sorted(in_files.values(), key=lambda use: use[0]):
        first.setdefault(found.subject, found)
    yield from first.values()

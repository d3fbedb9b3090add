"""Entries that collide, or overrun the game's arrays."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import chain, pairwise, starmap, zip_longest

from modkit.checks.xml.element_findings import ElementPlace, flag, place_of
from modkit.games.civ4.checks.catalogue import Civ4Catalogue, Stock, TableSlice
from modkit.games.civ4.checks.defines import define_value
from modkit.games.civ4.data.assets import is_module
from modkit.games.civ4.data.entries import entry_elements, id_field_for
from modkit.games.civ4.data.indexing import Owners
from modkit.model.findings import Finding, error, warning
from modkit.xml.entries import XmlFile, XmlOrigin
from modkit.xml.index import Definition, IdOverrides, unpacked
from parsers.xml.document import children_of, tag_of
from parsers.xml.grouping import PathGroup
from schemas.civ4.editions import COLONIZATION
from schemas.civ4.references import LIST_LIMITS
from schemas.civ4.tables import DEFINE, MIRRORED_IN_THE_DLL, SIZED_BY_TABLE
from schemas.fields import read_integer

DUPLICATE = warning(
    "duplicate-type",
    "{value} is also defined at {earlier}. That one is silently lost.",
    "Rename or remove one of them.",
)
IN_TWO_TABLES = error(
    "type-in-two-tables",
    "{value} is already a {other}. The game keeps one list of names, so this overwrites the "
    "wrong entry or memory.",
    "Rename one of them.",
)
TOO_LONG = error(
    "list-too-long",
    "<{parent}> has {count} rows, and the game has room for {room}. It writes past its array.",
    "Give it one row for each {limit}.",
)
OVER_THE_LIMIT = error(TOO_LONG.key, TOO_LONG.message, "Shorten it, or raise {limit}.")
NEEDS_DLL = warning(
    "enumeration-changed",
    "The game's code has its own list of {kind}, and this table no longer matches it.",
    "Keep the game's entries, in its order, or build a DLL.",
)
UNLIKE_THE_ENUM = warning(
    NEEDS_DLL.key,
    "The mod's C++ has its own list of {kind}, and this table does not match it: {how}.",
    "Give the table and the enum the same entries, in the same order.",
)


def findings(mod: Civ4Catalogue, stock: Stock) -> Iterator[Finding]:
    if mod.data.edition is COLONIZATION:  # Its arrays and enumerations are others.
        return _duplicates(mod)
    return chain(_duplicates(mod), _long_lists(mod), _enumerations(mod, stock))


def longest_lists(groups: Iterable[PathGroup], kind: str) -> dict[tuple[str, str], int]:
    longest: dict[tuple[str, str], int] = {}
    for group in groups:
        for _, rows in group.parents:
            if limit := _limit_of(kind, group.tag, rows):
                key = group.tag, limit
                longest[key] = max(longest.get(key, 0), len(rows))
    return longest


def _enumerations(mod: Civ4Catalogue, stock: Stock) -> Iterator[Finding]:
    assets = mod.data.assets
    for kind in (kind for kind in MIRRORED_IN_THE_DLL if kind in assets.table_files):
        own = assets.code.reading.enumerators(kind) if assets.code.reading else None
        if not own and assets.family.merges_entries:
            continue
        table, wanted = mod.index(kind), own.names if own else unpacked(stock.ids.get(kind, ""))
        # The code goes by position, so a new name in the same place does no harm.
        moved = [name for n, name in enumerate(wanted) if table.positions.get(name, n) != n]
        surplus = len(table.ids) - len(wanted)
        differs = moved or surplus < 0 or (surplus and (not own or own.is_counted))
        if differs and table.ids and wanted and not mod.problems_of(kind):
            # At the first entry that differs from the code's, or else at the last.
            pairs = enumerate(zip_longest(table.ids, wanted))
            first = next((n for n, (name, in_code) in pairs if name != in_code), 0)
            entry = mod.data.xml_entries(kind)[min(first, len(table.ids) - 1)]
            count = f"it has {len(table.ids)} entries for {len(wanted)} there"
            how = f"{moved[0]} is in another place" if moved else count
            finding = UNLIKE_THE_ENUM if own else NEEDS_DLL
            yield flag(finding, entry.definitions[0].part("Type"), kind, kind=kind, how=how)


def _duplicates(mod: Civ4Catalogue) -> Iterator[Finding]:
    tables = mod.data.assets.table_files
    shared = mod.in_several_tables(tables)
    owners: dict[str, str] = {}
    clashes: list[tuple[str, str, Definition]] = []
    repeats: list[tuple[str, str, Definition, Definition]] = []
    for kind in (*tables, DEFINE):
        index = mod.index(kind)
        here = sorted(shared & index.ids.keys()) if kind != DEFINE else []
        taken = [name for name in here if owners.setdefault(name, kind) != kind]
        clashes += ((kind, name, index.definitions(name)[0]) for name in taken)
        for name, found in () if mod.data.assets.merges(kind) else index.repeats.items():
            for earlier, later in pairwise(found):
                # Replacing the main file's entry is what modules and later defines are for.
                if earlier.source == later.source or (kind != DEFINE and is_module(earlier.source)):
                    repeats.append((kind, name, earlier, later))
    involved = [(kind, first) for kind, _, first in clashes]
    involved += ((kind, one) for kind, _, earlier, later in repeats for one in (earlier, later))
    places = _identifiers_of(mod, involved)

    def explained() -> Iterator[Finding]:
        at = dict(places)
        for kind, name, first in clashes:
            yield flag(IN_TWO_TABLES, at[kind, first], name, value=name, other=owners[name])
        for kind, name, earlier, later in repeats:
            place = at[kind, earlier].place.short
            yield flag(DUPLICATE, at[kind, later], name, value=name, earlier=place)

    return explained()


def _identifiers_of(
    mod: Civ4Catalogue, elements: Iterable[tuple[str, Definition]]
) -> Iterator[tuple[tuple[str, Definition], ElementPlace]]:
    """Some entry elements, each with the place of its identifier."""
    ordered = sorted(set(elements), key=lambda e: (e[0], e[1].source.path, e[1].number))
    asked: dict[TableSlice, tuple[str, list[int]]] = {}
    for part, number in starmap(mod.locate, ordered):
        asked.setdefault(part, (part.kind, []))[1].append(number)
    return zip(ordered, mod.ask(_identifiers_in, asked), strict=True)


def _identifiers_in(file: XmlFile, kind: str, numbers: Sequence[int]) -> list[ElementPlace]:
    elements = entry_elements(kind, file.document.root)
    holders = (XmlOrigin(file, elements[number]).part(id_field_for(kind)) for number in numbers)
    return [place_of(holder, of_value=True) for holder in holders]


def _long_lists(mod: Civ4Catalogue) -> Iterator[Finding]:
    asked, room_for = {}, cache(partial(_room_for, mod))
    for part in mod.slices(*mod.data.assets.table_files):
        if rooms := {
            (tag, limit): room
            for (tag, limit), longest in part.digest.longest_lists.items()
            if 0 < (room := room_for(limit)) < longest
        }:
            asked[part] = part.kind, mod.overrides(part), rooms
    return mod.ask(_too_long, asked)


def _too_long(
    file: XmlFile, kind: str, overrides: IdOverrides, rooms: Mapping[tuple[str, str], int]
) -> list[Finding]:
    found, owners = [], Owners(file, kind, overrides)
    for listing in file.document.root.iter(*("{*}" + tag for tag, _ in rooms)):
        tag, rows = tag_of(listing), [*children_of(listing)]
        limit = _limit_of(kind, tag, [*map(tag_of, rows)]) or ""
        room = rooms.get((tag, limit), len(rows))
        if len(rows) > room and (name := owners.of(listing)):
            finding = OVER_THE_LIMIT if limit in LIST_LIMITS.values() else TOO_LONG
            values = {"parent": tag, "count": len(rows), "room": room, "limit": limit}
            found.append(flag(finding, XmlOrigin(file, rows[room]), f"{name}/{tag}", **values))
    return found


def _limit_of(kind: str, tag: str, rows: Sequence[str]) -> str | None:
    """The define or the table that gives the size of a list's array."""
    if define := LIST_LIMITS.get((kind, tag)):
        return define
    if tag in SIZED_BY_TABLE and all(row[0] in "ib" for row in rows):
        return SIZED_BY_TABLE[tag]
    return "CivicOptionInfo" if tag == "InitialCivics" else None


def _room_for(mod: Civ4Catalogue, limit: str) -> int:
    """0 if it is not known."""
    if limit not in LIST_LIMITS.values():
        return 0 if mod.problems_of(limit) else len(mod.index(limit).ids)
    value = define_value(mod.data, limit)
    return (read_integer(value.text) if value else None) or 0

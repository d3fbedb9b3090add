"""Entries that have nothing to merge into, or that merge with the wrong one."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from modkit.checks.xml.batches import FileQuery
from modkit.checks.xml.element_findings import flag, suggested_fix
from modkit.checks.xml.queries import of_file, of_files, of_slices
from modkit.checks.xml.sliced import SlicedFile
from modkit.checks.xml.spelling import NearMatch
from modkit.games.oldworld.checks.catalogue import Digest, OldWorldCatalogue
from modkit.games.oldworld.checks.game_version import Found, MaybeOtherVersion
from modkit.games.oldworld.checks.overwrites import losses
from modkit.games.oldworld.data.merge import ADDING, ID_FIELD, entry_elements, mode_of
from modkit.model.findings import warning
from modkit.xml.entries import XmlFile
from modkit.xml.layers import LayerFile
from parsers.xml.slices import EntrySearch, Slice

NO_TARGET = warning(
    "missing-target",
    "There is no {value} to change, append to or remove, so the game presumably skips this entry.",
    "{advice}",
)
IN_TWO_TABLES = warning(
    "type-in-two-tables",
    "{value} is also in the table {other}. All tables share one list of names.",
    "Rename one of them.",
)


class _Suspects(NamedTuple):
    """The identifiers of one table whose elements need a closer look, by their files."""

    without_target: dict[LayerFile, dict[str, NearMatch]]
    """The names in each of the mod's files that no file adds."""
    in_two_tables: dict[LayerFile, dict[str, str]]
    """The names that each adds, with another table that has them too."""
    repeated: dict[tuple[LayerFile, ...], list[str]]
    """Entries that are written more than once, the mod among the writers, by their files."""


def findings(mod: OldWorldCatalogue, stock: OldWorldCatalogue) -> Iterator[Found]:
    kinds = [kind for kind in mod.kinds if mod.top_layer(kind)]
    suspects = mod.data.files.remember_each(
        "suspects", dict.fromkeys(kinds, mod.outline), lambda new: [_suspects(mod, k) for k in new]
    )
    remember = mod.data.files.remember
    queries: list[FileQuery[Sequence[Found]]] = []
    for kind, (without_target, in_two_tables, repeated) in suspects.items():
        digests = dict(mod.digests(kind)) if without_target or in_two_tables or repeated else {}
        for source, names in without_target.items():
            slices = digests[source].slices_with(names).items()
            asked = {at: ({name: names[name] for name in here.words},) for at, here in slices}
            queries.append(of_slices(_without_target, source, asked))
        for source, others in in_two_tables.items():
            where = [*digests[source].slices_with(others)]
            games = sorted(name for name in others if name in stock.index(others[name]).ids)
            queries.append(of_file(_in_two_tables, source, where, others, games))
        for sources, ids in repeated.items():
            inputs = [digests[source] for source in sources], ids
            searches = remember((losses, sources), inputs, partial(_searches_for, *inputs))
            queries.append(of_files(losses, sources, searches, kind, ids))
    return chain(_idle_removals(mod), mod.queries.findings(queries))


def _searches_for(digests: Sequence[Digest], ids: Sequence[str]) -> list[dict[Slice, EntrySearch]]:
    return [digest.slices_with(ids) for digest in digests]


def _suspects(mod: OldWorldCatalogue, kind: str) -> _Suspects:
    index, suspects = mod.index(kind), _Suspects({}, {}, {})
    for source, digest in mod.top_layer(kind) if index.ids else ():
        written = () if mode_of(source) in ADDING else digest.ids
        if names := [name for name in written if name not in index.ids and name not in mod.excused]:
            suspects.without_target[source] = dict(mod.near_matches(kind, names))
    for name in sorted(mod.in_several_tables(mod.kinds) & index.ids.keys()):
        if (creator := index.definitions(name)[0].source).is_own:
            table = next(other for other in mod.kinds_of(name) if other != kind)
            suspects.in_two_tables.setdefault(creator, {})[name] = table
    for name, definitions in index.repeats.items():
        sources = tuple(dict.fromkeys(source for source, _ in definitions))
        if any(source.is_own for source in sources):
            suspects.repeated.setdefault(sources, []).append(name)
    return suspects


def _idle_removals(mod: OldWorldCatalogue) -> Iterator[MaybeOtherVersion]:
    data = mod.data
    files = data.load_all([source for source in data.removal_files if source.is_own])[0]
    unwritten = {name for file in files for name, _ in entry_elements(file) if name}
    for kind in mod.kinds if unwritten else ():
        unwritten.difference_update(*(digest.ids for _, digest in mod.digests(kind)))
    unlike = dict.fromkeys(unwritten - mod.in_broken_files, NearMatch(None, False, False))
    for file in files:
        yield from _without_target(file, unlike)


def _without_target(file: XmlFile, names: Mapping[str, NearMatch]) -> list[MaybeOtherVersion]:
    found = []
    for name, entry in entry_elements(file):
        if name in names:
            hint, fix = suggested_fix(entry.part(ID_FIELD), names[name].suggestion)
            finding = flag(NO_TARGET, entry.part(ID_FIELD), name, fix, value=name, advice=hint)
            found.append(MaybeOtherVersion(finding, name, names[name]))
    return found


def _in_two_tables(
    file: SlicedFile, slices: Sequence[Slice], others: Mapping[str, str], games: Sequence[str]
) -> list[Found]:
    """`games` has those that the other table has from the game."""
    firsts = dict(reversed([named for at in slices for named in entry_elements(file.in_place(at))]))
    found = {
        name: flag(IN_TWO_TABLES, entry.part(ID_FIELD), name, value=name, other=others[name])
        for name, entry in firsts.items()
        if name in others
    }
    return [MaybeOtherVersion(each) if name in games else each for name, each in found.items()]

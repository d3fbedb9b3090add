"""Entries that meet no other, or the wrong one, when the files are merged."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from modkit.checks.xml.batches import FileQuery
from modkit.checks.xml.flagging import flag, respelt
from modkit.checks.xml.queries import of_file, of_files, of_slices
from modkit.checks.xml.roster import Roster, unpacked
from modkit.checks.xml.sliced import SlicedFile
from modkit.checks.xml.spelling import NearMatch
from modkit.games.oldworld.checks.catalogue import Digest, OldWorldCatalogue
from modkit.games.oldworld.checks.overwrites import losses
from modkit.games.oldworld.checks.strangers import Clash, Stranger, Strangers
from modkit.games.oldworld.data.merge import ADDING, ID_FIELD, entry_elements, mode_of
from modkit.model.findings import Finding, warning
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


class Meetings(NamedTuple):
    """Where identifiers call for a closer look at the files."""

    lacking: dict[LayerFile, dict[str, NearMatch]]
    """The names in each of the mod's files that no file adds."""
    rivals: dict[LayerFile, dict[str, str]]
    """The names that each adds, with another table that has them too."""
    shared: dict[tuple[LayerFile, ...], list[str]]
    """Entries that are written more than once, the mod among the writers, by their files."""


def findings(
    mod: OldWorldCatalogue, stock: OldWorldCatalogue, strangers: Strangers
) -> Iterator[Finding]:
    kinds = [kind for kind in mod.kinds if mod.top_layer(kind)]
    meetings = mod.data.files.remember_each(
        "meetings", dict.fromkeys(kinds, mod.outline), lambda new: [_meetings(mod, k) for k in new]
    )
    queries: list[FileQuery[Sequence[Finding | Stranger | Clash]]] = []
    for kind, (lacking, rivals, shared) in meetings.items():
        digests = dict(mod.digests(kind)) if lacking or rivals or shared else {}
        for source, names in lacking.items():
            slices = digests[source].slices_with(names).items()
            asked = {at: ({name: names[name] for name in here.words},) for at, here in slices}
            queries.append(of_slices(_without_target, source, asked))
        for source, others in rivals.items():
            where = [*digests[source].slices_with(others)]
            games = sorted(name for name in others if name in stock.roster(others[name]).ids)
            queries.append(of_file(_in_two_tables, source, where, others, games))
        for sources, ids in shared.items():
            inputs = [digests[source] for source in sources], ids
            searches = mod.data.files.remember(
                (losses, sources), inputs, partial(_searches_for, *inputs)
            )
            queries.append(of_files(losses, sources, searches, kind, ids))
    return strangers.among(chain(_idle_removals(mod), mod.queries.findings(queries)))


def _searches_for(digests: Sequence[Digest], ids: Sequence[str]) -> list[dict[Slice, EntrySearch]]:
    return [digest.slices_with(ids) for digest in digests]


def _meetings(mod: OldWorldCatalogue, kind: str) -> Meetings:
    roster, files = mod.roster(kind), [(source, digest.ids) for source, digest in mod.digests(kind)]
    lacking = {}
    for source, digest in mod.top_layer(kind) if roster.ids else ():
        missing = () if mode_of(source) in ADDING else roster.lacks(digest.ids)
        if names := [name for name in missing if name not in mod.excused]:
            near_matches = mod.near_matches(kind, roster, names)
            lacking[source] = {name: near_matches[name] for name in names}
    rivals = {
        name: next(other for other in mod.kinds_of(name) if other != kind)
        for name in sorted(mod.in_several_tables(mod.kinds) & roster.ids.keys())
    }
    shared = mod.data.files.remember(
        (_shared, kind), (files, roster), lambda: _shared(files, roster)
    )
    return Meetings(lacking, dict(_by_creator(files, rivals)), shared)


def _shared(
    files: Sequence[tuple[LayerFile, str]], roster: Roster
) -> dict[tuple[LayerFile, ...], list[str]]:
    counts = Counter(chain.from_iterable(unpacked(ids) for _, ids in files))
    writers: dict[str, list[LayerFile]] = {
        name: [] for name, count in counts.items() if count > 1 and name in roster.ids
    }
    for source, ids in files if writers else ():
        for name in writers.keys() & unpacked(ids):
            writers[name].append(source)
    shared: dict[tuple[LayerFile, ...], list[str]] = {}
    for name, sources in writers.items():
        if any(source.is_own for source in sources):
            shared.setdefault(tuple(sources), []).append(name)
    return shared


def _by_creator(
    files: Sequence[tuple[LayerFile, str]], rivals: dict[str, str]
) -> Iterator[tuple[LayerFile, dict[str, str]]]:
    """Those that the mod's own files are the first to add."""
    left = dict(rivals)
    for source, ids in files if left else ():
        created = {name: left.pop(name) for name in sorted(left.keys() & unpacked(ids))}
        if created and source.is_own:
            yield source, created


def _idle_removals(mod: OldWorldCatalogue) -> Iterator[Stranger]:
    data = mod.data
    files = data.load_all([source for source in data.removal_files if source.is_own])[0]
    unwritten = {name for file in files for name, _ in entry_elements(file) if name}
    for kind in mod.kinds if unwritten else ():
        unwritten.difference_update(*(unpacked(digest.ids) for _, digest in mod.digests(kind)))
    unlike = dict.fromkeys(unwritten - mod.in_broken_files, NearMatch(None, False, False))
    for file in files:
        yield from _without_target(file, unlike)


def _without_target(file: XmlFile, names: Mapping[str, NearMatch]) -> list[Stranger]:
    found = []
    for name, entry in entry_elements(file):
        if name in names:
            hint, fix = respelt(entry.part(ID_FIELD), names[name].suggestion)
            finding = flag(NO_TARGET, entry.part(ID_FIELD), name, fix, value=name, advice=hint)
            found.append(Stranger(finding, name, names[name]))
    return found


def _in_two_tables(
    file: SlicedFile, slices: Sequence[Slice], rivals: Mapping[str, str], games: Sequence[str]
) -> list[Finding | Clash]:
    """`games` has those whose rival is one of the game's entries."""
    firsts = dict(reversed([*entry_elements(file.excerpt(slices))]))
    found = {
        name: flag(IN_TWO_TABLES, entry.part(ID_FIELD), name, value=name, other=rivals[name])
        for name, entry in firsts.items()
        if name in rivals
    }
    return [Clash(finding) if name in games else finding for name, finding in found.items()]

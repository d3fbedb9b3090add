"""Names that lead nowhere, or to the wrong kind of entry."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import chain, islice

from modkit.base.errors import Place, closest
from modkit.base.grouping import grouped_by
from modkit.base.memo import memoized
from modkit.base.words import counted, listed
from modkit.checks.xml.element_findings import flag, spelling_fix
from modkit.checks.xml.queries import of_entries
from modkit.checks.xml.spelling import Suggestion, is_typo
from modkit.games.civ4.checks.catalogue import Civ4Catalogue, Stock, TableSlice
from modkit.games.civ4.checks.uses import Use, Wanted, use_at, uses_in
from modkit.games.civ4.data.entries import VALUE, id_field_for
from modkit.model.findings import Finding, Severity, error, note, warning
from modkit.model.nodes import Node
from modkit.xml.entries import origin_of
from modkit.xml.index import unpacked
from parsers.xml.slices import EntrySearch
from schemas.civ4.editions import COLONIZATION
from schemas.civ4.references import AUDIO_KINDS, define_target, field_target, is_resolved_late
from schemas.civ4.tables import DEFINE, TABLE_FILES, TEXT

_MOST_OF_OTHER_KINDS, _MOST_UNKNOWN = 3, 20
_UNKNOWN = "There is no {target} called {value}. "
DANGLING = error(
    "dangling-reference",
    _UNKNOWN + "The game shows an error box, and takes it as NONE.",
    "{advice}",
)
DANGLING_LATE = error(DANGLING.key, _UNKNOWN + "The link silently vanishes.", "{advice}")
DANGLING_OWN = error(DANGLING.key, _UNKNOWN + "The mod's C++ looks it up in vain.", "{advice}")
MISSING_ART = error(
    "missing-art",
    _UNKNOWN + "The mod loads, and is likely to crash when this is drawn.",
    "{advice}",
)
WRONG_KIND = warning(
    "wrong-kind",
    "{value} is a {found}, but <{tag}> wants a {target}. The game takes {instead} without a word.",
    "{advice}",
)
MISSING_TEXT = note(
    "missing-text", "No text file defines {value}, so the game shows the key itself.", "{advice}"
)
MISSING_AUDIO = note(
    "missing-audio", "No audio script is called {value}, so nothing plays.", "{advice}"
)
STILL_NAMED = error(
    "removed-but-named",
    "The mod has no {value}, which the game's own files still name {uses}. The game shows an "
    "error box for each.",
    "Put the entry back, or copy those files into the mod and edit them.",
)
MISSPELT_TYPE = error(
    "misspelt-type",
    "Nothing names {value}, while {meant} is gone and is named {uses}. The game shows an error "
    "box for each.",
    "{advice}",
)
TABLE_REPLACED = error(
    "table-replaced",
    "This file replaces the game's whole table, so {lost} are gone and {uses} lead nowhere.",
    "Start from a copy of the game's file, or put the new entries in a module.",
)


def findings(mod: Civ4Catalogue, stock: Stock) -> Iterator[Finding]:
    return _References(mod, stock).findings()


class _References:
    """The check of every name in the mod against the table that it should be in."""

    def __init__(self, mod: Civ4Catalogue, stock: Stock) -> None:
        self._mod, self._stock = mod, stock
        self._tables = mod.data.assets.table_files
        self._stock_ids = cache(lambda kind: set(unpacked(stock.ids.get(kind, ""))))
        self._last_first = [(kind, mod.index(kind)) for kind in reversed([*self._tables])]
        self._unread = mod.in_broken_files | self._names_under_misspelt_tags()
        self._faulty = self._uses(self._missing)

    def findings(self) -> Iterator[Finding]:
        mod = self._mod
        lost: dict[str, list[Use]] = defaultdict(list)
        faulty = [*self._faulty]
        misjudged = self._misjudged_fields(faulty)
        for use in (use for use in faulty if (use.kind, use.tags) not in misjudged):
            if _is_asset(use.target):
                finding = MISSING_TEXT if use.target == TEXT else MISSING_AUDIO
                advice = f"Define it. {use.hint}"
                yield flag(finding, use.at, use.subject, use.fix, value=use.name, advice=advice)
            elif found := self._other_kind(use.target, use.name):
                if not (mod.data.assets.has_own_code and self._is_a_guess(use)):
                    yield self._wrong_kind(use, found)
            elif use.name in self._stock_ids(use.target):
                # A table that is unreadable or gone has a finding of its own.
                if mod.data.sources(use.target) and not mod.problems_of(use.target):
                    lost[use.target].append(use)
            elif mod.data.sources(use.target):
                yield self._dangling(use)
        for target, uses in lost.items():
            typos = dict(self._misspelt_types(target, uses))
            yield from typos.values()
            if rest := [use for use in uses if use.name not in typos]:
                yield from self._lost_entries(target, rest)

    def _misjudged_fields(self, uses: Iterable[Use]) -> set[tuple[str, tuple[str, str]]]:
        """Where a field of the mod's own fails for many names, its C++ was not understood."""
        names: dict[tuple[str, tuple[str, str], bool], set[str]] = defaultdict(set)
        for use in uses:
            is_shown = use.tags[::-1] in self._shown_by_code(use.kind)
            if is_shown and use.target != field_target(use.kind, *use.tags[::-1]):
                is_known = bool(self._other_kind(use.target, use.name))
                names[use.kind, use.tags, is_known].add(use.name)
        return {
            (kind, tags)
            for (kind, tags, is_known), its in names.items()
            if len(its) > (_MOST_OF_OTHER_KINDS if is_known else _MOST_UNKNOWN)
        }

    def _missing(self, part: TableSlice | None, target: str, names: str) -> list[str]:
        if part:
            lacking = self._mod.unknown_names.get((part.digest.names_fingerprint, target))
        else:
            lacking = self._mod.index(target).lacks(names)
        if not (lacking and self._mod.data.knows_all(target)):
            return []
        if target in TABLE_FILES and target not in self._tables:
            return []  # The DLL has its own list of these.
        if target in self._tables and target not in TABLE_FILES and not self._mod.index(target).ids:
            return []  # A table of the mod's own, whose entries were not found.
        lacking = [name for name in lacking if name not in self._unread]
        if self._has_inner_types(target):
            # The mod's code may make entries of elements within others.
            return [
                name for name in lacking if not self._mod.data.files_defining(target, "Type", name)
            ]
        return lacking

    @memoized
    def _has_inner_types(self, kind: str) -> bool:
        paths = (path for part in self._mod.slices(kind) for path in part.digest.filled)
        return any(path[-1] == "Type" for path in paths if path[1:])

    def _uses(
        self, chosen: Callable[[TableSlice | None, str, str], Iterable[str]]
    ) -> Iterator[Use]:
        """The uses in effect of some names. `chosen` picks those from a target's packed names."""
        mod = self._mod
        picked = {
            part: [
                (target, name)
                for target, names in part.digest.references.items()
                for name in chosen(part, target, names)
            ]
            for part in mod.slices(*self._tables)
        }
        defines = [
            (origin_of(node), target, node.text, f"{name}={node.text}")
            for name, target, node in self._defines()
            if any(chosen(None, target, node.text))
        ]
        meant = self._suggestions(chain(*picked.values(), (define[1:3] for define in defines)))
        with_variants = {
            mod.data.main_kind(k) for k in mod.data.typed_kinds() if k not in self._tables
        }
        asked = {}
        for part, names in ((part, names) for part, names in picked.items() if names):
            kind, digest = part.kind, part.digest
            search = EntrySearch(kind, digest.written.size, sorted({name for _, name in names}))
            overrides = mod.overrides(part, with_unlisted=kind in with_variants)
            tags = sorted({tag for target, _ in names for tag in digest.naming_tags[target]})
            wanted = {name: meant[name] for name in names}
            targets = {**mod.data.edition.targets, **digest.own_targets}
            asked[part] = search, kind, overrides, tags, wanted, targets
        in_defines = (use_at(*define, DEFINE, meant[define[1:3]]) for define in defines)
        return chain(mod.ask(uses_in, asked, of_entries), in_defines)

    def _defines(self) -> Iterator[tuple[str, str, Node]]:
        """Each that names an entry, with the kind of that."""
        for entry in self._mod.data.table(DEFINE).entries:
            value = entry.root.child(VALUE) if (target := define_target(entry.id)) else None
            if target and value and value.text not in ("", "NONE"):
                yield entry.id, target, value

    def _suggestions(self, names: Iterable[tuple[str, str]]) -> Wanted:
        groups: dict[tuple[str, bool], list[str]] = defaultdict(list)
        for target, name in dict.fromkeys(names):
            may_be_none = not _is_asset(target) and not self._other_kind(target, name)
            groups[target, may_be_none].append(name)
        meant: dict[tuple[str, str], Suggestion | None] = {}
        for (target, may_be_none), group in groups.items():
            found = self._mod.near_matches(
                target,
                group,
                also=("NONE",) if may_be_none else (),
                # Comparing with thousands of keys is slow, and one far off in length is no typo.
                same_length=_is_asset(target),
            )
            meant |= {(target, name): found[name].suggestion for name in group}
        return meant

    def _other_kind(self, target: str, name: str) -> str | None:
        indexes = self._last_first if target in TABLE_FILES or target in self._tables else ()
        return next((kind for kind, index in indexes if name in index.ids), None)

    def _names_under_misspelt_tags(self) -> set[str]:
        """An entry without a <Type> goes by its number, and has a finding of its own."""
        return {
            word
            for part in self._mod.slices(*TABLE_FILES)
            for number, word in part.digest.first_words.items()
            if word[:1].isalpha()
            and self._mod.index(part.kind).owners[part.source][part.first + number]
        }

    def _misspelt_types(self, target: str, uses: list[Use]) -> Iterator[tuple[str, Finding]]:
        """New entries that nothing uses, and that look like one of the game's that has gone."""
        counts, stock = Counter(use.name for use in uses), self._stock_ids(target)
        typos = {n for n in self._mod.index(target).ids if n not in stock and is_typo(n, counts)}
        if typos:
            used = self._uses(lambda _, __, names: sorted(typos.intersection(unpacked(names))))
            typos -= {use.name for use in used}
        for entry in self._mod.data.xml_entries(target) if typos else ():
            holder = entry.root.child(id_field_for(target)) if entry.id in typos else None
            if holder and (meant := closest(entry.id, counts)):
                hint, fix = spelling_fix(origin_of(holder), [meant])
                values = {"value": entry.id, "meant": meant, "uses": counted(counts[meant], "time")}
                yield meant, flag(MISSPELT_TYPE, holder, entry.id, fix, advice=hint, **values)

    def _wrong_kind(self, use: Use, found: str) -> Finding:
        position = self._mod.index(found).positions[use.name]
        taken = islice(self._mod.index(use.target).ids, position, None)
        instead = next(taken, "whatever lies past that table")
        values = {"value": use.name, "found": found, "target": use.target, "instead": instead}
        advice = use.hint or f"Name a {use.target}."
        return flag(WRONG_KIND, use.at, use.subject, use.fix, advice=advice, **values)

    def _dangling(self, use: Use) -> Finding:
        (tag, parent), fix = use.tags, use.fix
        finding_type = DANGLING_LATE if is_resolved_late(use.kind, parent, tag) else DANGLING
        if self._new_tags(use) and not self._is_a_guess(use):
            finding_type = DANGLING_OWN
        elif use.target.endswith("ArtInfo"):
            finding_type = MISSING_ART
        if use.name in self._stock_ids(use.target):
            # The game's own spelling is no typo, whatever the mod has that looks like it.
            fix = fix and replace(fix, is_certain=False)
        advice = use.hint or "Define it, or name another."
        values = {"target": use.target, "value": use.name, "advice": advice}
        finding = flag(finding_type, use.at, use.subject, fix, **values)
        # Colonization's schemas are not read.
        if not self._is_a_guess(use) or self._mod.data.edition is COLONIZATION:
            return finding
        tag = self._new_tags(use)[0]
        message = f"{finding.message} The stock game has no <{tag}>, so that is a guess."
        return replace(finding, severity=Severity.WARNING, message=message)

    def _is_a_guess(self, use: Use) -> bool:
        """What a new field refers to is guessed from its name, unless the mod's C++ shows it."""
        return bool(self._new_tags(use)) and use.tags[::-1] not in self._shown_by_code(use.kind)

    @memoized
    def _shown_by_code(self, kind: str) -> set[tuple[str, str]]:
        return {tags for part in self._mod.slices(kind) for tags in part.digest.own_targets}

    def _new_tags(self, use: Use) -> list[str]:
        known = self._stock.declared_tags.get(use.kind, ())
        return [] if use.kind == DEFINE else [tag for tag in use.tags if tag not in known]

    def _lost_entries(self, target: str, uses: list[Use]) -> Iterator[Finding]:
        """Entries of the game's that the mod lacks. One cause should give few findings."""
        gone = self._mod.index(target).lacks(self._stock.ids[target])
        if len(gone) > 1 and 2 * len(gone) > len(self._stock_ids(target)):
            place = Place(self._mod.data.sources(target)[0].path, 1)
            yield TABLE_REPLACED.at(
                place, subject=target, lost=listed(gone), uses=counted(len(uses), "reference")
            )
            return
        yield from (self._dangling(use) for use in uses if not use.is_inherited)
        inherited = (use for use in uses if use.is_inherited)
        for name, same in grouped_by(inherited, lambda use: use.name).items():
            yield flag(STILL_NAMED, same[0].at, name, value=name, uses=counted(len(same), "time"))


def _is_asset(target: str) -> bool:
    return target == TEXT or target in AUDIO_KINDS.values()

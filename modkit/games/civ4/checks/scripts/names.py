"""Names that scripts look up in the XML, and that are not there or are of the wrong kind."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from modkit.base.grouping import grouped_by
from modkit.base.memo import memoized
from modkit.base.words import listed
from modkit.checks.xml.spelling import SpellChecker, Suggestion
from modkit.games.civ4.checks.scripts.context import ScriptContext
from modkit.games.civ4.data.scripts import wanted_kind
from modkit.model.findings import Finding, FindingType, Severity, note, warning
from modkit.xml.index import unpacked
from modkit.xml.layers import LayerFile
from parsers.python.script import Call, Script
from parsers.splice import Splice
from schemas.civ4.editions import COLONIZATION
from schemas.civ4.scripts import ANY_TYPE, LOOKUPS, PROBE, SETTERS
from schemas.civ4.tables import DEFINE, MIRRORED_IN_THE_DLL, TEXT

_MOST_NOTES_IN_A_FILE = 5
_MOST_UNKNOWN_IN_A_FUNCTION = 20

UNKNOWN_TYPE = warning(
    "script-unknown-type",
    "No entry is called {value}, so the script gets -1, which matches the wrong things or fails.",
    "{advice}",
)
UNKNOWN_TEXT = note(
    "script-unknown-text",
    "No text file defines {value}, so the game shows the key itself.",
    "{advice}",
)
UNKNOWN_DEFINE = warning(
    "script-unknown-define",
    "There is no define called {value}, so the script silently gets 0 or nothing.",
    "{advice}",
)
UNKNOWN_ART = warning(
    "script-unknown-art",
    "There is no {target} called {value}, so the script gets None and fails when it uses that.",
    "{advice}",
)
WRONG_KIND = warning(
    "script-wrong-kind",
    "{value} is a {found}, but {taker} wants a {target}. So it takes the wrong entry.",
    "{advice}",
)
STILL_NAMED = note(
    "script-names-removed",
    "The mod has no {value}, but inherits this script, which looks it up in vain.",
    "Put the entry back, or copy the script into the mod and edit it.",
)
_UNKNOWN = {ANY_TYPE: UNKNOWN_TYPE, TEXT: UNKNOWN_TEXT, DEFINE: UNKNOWN_DEFINE}


class _Lookup(NamedTuple):
    """A name in one script, with the places where it is passed in one way."""

    source: LayerFile
    call: Call
    name: str
    offsets: Sequence[int]


def findings(context: ScriptContext) -> Iterator[Finding]:
    names = _Names(context)
    for source, script in context.own.items():
        yield from _folded(_without_probes([*names.in_own(source, script)]))
    for source, script in context.scripts.read(
        context.scripts.inherited if context.removed_types else ()
    ):
        yield from _folded([*names.in_inherited(source, script)])


def _lookups(source: LayerFile, script: Script) -> Iterator[_Lookup]:
    for call, strings in script.calls.items():
        yield from (_Lookup(source, call, name, offsets) for name, offsets in strings.items())


def _without_probes(found: list[Finding]) -> list[Finding]:
    """Libraries of map scripts ask for many other mods' entries, to learn which mod they are in."""
    unknown = (f for f in found if f.key == UNKNOWN_TYPE.key and f.severity is Severity.WARNING)
    probes = {
        finding
        for function, same in grouped_by(unknown, lambda finding: finding.field).items()
        if function and len({finding.subject for finding in same}) > _MOST_UNKNOWN_IN_A_FUNCTION
        for finding in same
    }
    why = "This function seems to test for other mods' entries."
    return [
        replace(f, severity=Severity.NOTE, message=f"{f.message} {why}") if f in probes else f
        for f in found
    ]


def _folded(found: list[Finding]) -> Iterator[Finding]:
    """Many notes of a sort in one file have one cause as a rule, so the first speaks for all."""
    found.sort(key=lambda finding: finding.place.line or 0)
    for (_, severity, is_hidden), (first, *others) in grouped_by(
        found, lambda finding: (finding.key, finding.severity, finding.is_hidden)
    ).items():
        if severity is not Severity.NOTE or is_hidden or len(others) < _MOST_NOTES_IN_A_FILE:
            yield from (first, *others)
            continue
        names = dict.fromkeys(other.subject.partition("/")[2] for other in others)
        more = f"Later lines of this script do the same with {listed(names)}."
        yield replace(first, message=f"{first.message} {more}")
        yield from (replace(other, is_hidden=True) for other in others)


class _Names:
    """The check of the scripts' look-ups against the tables."""

    def __init__(self, context: ScriptContext) -> None:
        self._context, self._mod = context, context.mod

    def in_own(self, source: LayerFile, script: Script) -> Iterator[Finding]:
        for lookup in _lookups(source, script):
            call, name, target = lookup.call, lookup.name, LOOKUPS[lookup.call.method]
            if name not in self._known(target):
                if self._should_exist(call, name, target):
                    yield from self._unknown(lookup, target)
            elif (kind := wanted_kind(call)) != target and name not in self._known(kind):
                yield from self._wrong_kind(lookup, kind)

    def in_inherited(self, source: LayerFile, script: Script) -> Iterator[Finding]:
        context = self._context
        for lookup in _lookups(source, script):
            call, name, target = lookup.call, lookup.name, LOOKUPS[lookup.call.method]
            is_gone = name in context.removed_types and name not in self._known(target)
            if is_gone and target not in (TEXT, DEFINE) and self._should_exist(call, name, target):
                used = (
                    at
                    for at in lookup.offsets
                    if not context.usage.why_unused(source, script.definition_at(at))
                )
                for at in [*used][:1]:
                    yield context.flag(STILL_NAMED, source, at, name, value=name)

    def _should_exist(self, call: Call, name: str, target: str) -> bool:
        data = self._mod.data
        if name in self._mod.in_broken_files or name in self._context.variants:
            return False
        if data.edition is COLONIZATION:  # Its own files are not read.
            return False
        if target == TEXT:
            return name.startswith("TXT_KEY")
        if target == DEFINE:
            return name not in self._set_by_scripts
        if target != ANY_TYPE:
            return bool(data.sources(target))
        is_meant_as_none = name.upper() == "NONE" or name.startswith("NO_")
        may_be_absent = is_meant_as_none or call.is_tested or call.method == PROBE
        return not may_be_absent and not name.startswith(self._built_in_prefixes)

    def _unknown(self, lookup: _Lookup, target: str) -> Iterator[Finding]:
        was_there = lookup.name in self._in_the_game(target)
        meant = self._meant(lookup.name, wanted_kind(lookup.call))
        return self._flagged(
            _UNKNOWN.get(target, UNKNOWN_ART),
            lookup,
            # The game's own spelling is no typo, whatever the mod has that looks like it.
            meant and meant._replace(is_certain=meant.is_certain and not was_there),
            "Define it, or name another.",
            is_the_games=not was_there and self._is_in_original(lookup),
            target=target,
        )

    def _wrong_kind(self, lookup: _Lookup, kind: str) -> Iterator[Finding]:
        tables = self._mod.data.assets.table_files
        found = next((other for other in tables if lookup.name in self._known(other)), None)
        if found and kind in tables and self._mod.data.sources(kind):
            yield from self._flagged(
                WRONG_KIND,
                lookup,
                self._meant(lookup.name, kind),
                f"Name a {kind}.",
                is_the_games=self._is_in_original(lookup),
                found=found,
                target=kind,
                taker=lookup.call.first or lookup.call.outer,
            )

    def _flagged(
        self,
        finding_type: FindingType,
        lookup: _Lookup,
        meant: Suggestion | None,
        advice: str,
        *,
        is_the_games: bool,
        **values: str,
    ) -> Iterator[Finding]:
        context, (source, _, name, offsets) = self._context, lookup
        values |= {"value": name, "advice": f"Did you mean {meant.name}?" if meant else advice}
        for at in offsets:
            fix = None
            if meant and meant.name.isascii() and meant.name.isidentifier():
                splice = Splice(at, at + len(name), meant.name.encode())
                fix = context.fix(source, [splice], is_certain=meant.is_certain)
            found = context.flag(finding_type, source, at, name, fix, **values)
            found = context.lowered_if_unused(found, source, found.field)
            yield replace(found, is_hidden=is_the_games)

    def _is_in_original(self, lookup: _Lookup) -> bool:
        original = self._context.replaced_by(lookup.source)
        return bool(original and lookup.name in original.calls.get(lookup.call, ()))

    @memoized
    def _meant(self, name: str, kind: str) -> Suggestion | None:
        # Comparing with thousands of names is slow, and one far off in length is no typo.
        is_long = kind in (TEXT, ANY_TYPE)
        return self._speller(kind).near_match(name, same_length=is_long).suggestion

    @memoized
    def _speller(self, kind: str) -> SpellChecker:
        return SpellChecker(self._types if kind == ANY_TYPE else self._mod.index(kind).ids)

    @memoized
    def _known(self, target: str) -> Container[str]:
        if target == ANY_TYPE:
            return self._types
        return self._mod.index(target).ids if self._mod.data.sources(target) else ()

    @cached_property
    def _types(self) -> dict[str, None]:
        kinds = (kind for kind in self._context.kinds if kind not in (TEXT, DEFINE))
        return {name: None for kind in kinds for name in self._mod.index(kind).ids}

    @memoized
    def _in_the_game(self, target: str) -> set[str]:
        ids = self._context.stock.ids
        kinds = ids.keys() - {TEXT, DEFINE} if target == ANY_TYPE else ids.keys() & {target}
        return {name for kind in kinds for name in unpacked(ids[kind])}

    @cached_property
    def _built_in_prefixes(self) -> tuple[str, ...]:
        """Such as `UNITAI_`. A mod's DLL may register these names itself, without their table."""
        kinds = MIRRORED_IN_THE_DLL if self._mod.data.assets.has_own_code else ()
        names = (name for kind in kinds for name in self._in_the_game(kind))
        return tuple({f"{name.partition('_')[0]}_" for name in names})

    @cached_property
    def _set_by_scripts(self) -> set[str]:
        scripts = self._context.scripts
        return {
            name
            for _, script in scripts.read([*scripts.own, *scripts.inherited])
            for call, names in script.calls.items()
            if call.method in SETTERS
            for name in names
        }

"""What the checks of scripts share: the scripts as read, and how a finding in one is made."""

import zlib
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from modkit.base.memo import memoized
from modkit.games.civ4.checks.catalogue import Civ4Catalogue, Stock
from modkit.games.civ4.checks.outside_values import values_in
from modkit.games.civ4.checks.scripts.usage import Usage
from modkit.games.civ4.data.scripts import Scripts, ScriptText, module_of
from modkit.model.findings import Finding, FindingType, Fix, Severity
from modkit.storage.contents import fingerprint_of
from modkit.xml.index import packed, unpacked
from modkit.xml.layers import LayerFile
from parsers.python.script import Script
from parsers.splice import Splice
from schemas.civ4.scripts import EVENT_FUNCTIONS, EVENT_KINDS, GAME_MODULE


class ScriptContext:
    """One revision of a mod's scripts, beside its XML and the game's."""

    def __init__(self, mod: Civ4Catalogue, stock: Stock, scripts: Scripts) -> None:
        self.mod, self.stock, self.scripts = mod, stock, scripts

    @cached_property
    def attempted(self) -> dict[LayerFile, Script | Finding]:
        return self.scripts.attempt(self.scripts.own)

    @cached_property
    def own(self) -> dict[LayerFile, Script]:
        return {s: found for s, found in self.attempted.items() if isinstance(found, Script)}

    @memoized
    def script(self, source: LayerFile | None) -> Script | None:
        """Of any layer, if it can be read."""
        if source in self.attempted or not source:
            return self.own.get(source) if source else None
        return next((script for _, script in self.scripts.read([source])), None)

    def replaced_by(self, source: LayerFile) -> Script | None:
        """The game's module that one of the mod's takes the place of."""
        original = self.scripts.of_the_game.get(module_of(source).lower())
        return self.script(original) if original != source else None

    @memoized
    def names_in(self, module: LayerFile) -> set[str] | None:
        """All that a module may have at its top level. None if that cannot be told."""
        names: set[str] = set()
        sources: list[LayerFile | None] = [module]
        for source in sources:
            script = self.script(source)
            if not script or script.faults or script.makes_names:
                return None
            names.update(script.global_words.split())
            for starred in (each.module for each in script.imports if each.name == "*"):
                other = self.scripts.modules.get(starred.lower())
                if other not in sources and (other or starred != GAME_MODULE):
                    sources.append(other)
        return names

    def is_given_by_others(self, module: str, name: str, but: LayerFile | None = None) -> bool:
        """By an export in the configuration, or perhaps by a script that has both names."""
        if (module, name) in self.scripts.configuration.exports:
            return True
        return any(name in words for s, words in self._naming(module).items() if s != but)

    @memoized
    def _naming(self, module: str) -> dict[LayerFile, set[str]]:
        texts = ((s, f" {found.used_words} {found.quoted_words} ") for s, found in self.own.items())
        return {s: {*text.split()} for s, text in texts if f" {module} " in text}

    @cached_property
    def event_functions(self) -> set[str]:
        """Those that the XML names."""
        return {*unpacked(packed(values_in(self.mod.slices(*EVENT_KINDS), EVENT_FUNCTIONS)))}

    @cached_property
    def kinds(self) -> list[str]:
        """With the tables that only a mod's DLL reads."""
        data = self.mod.data
        return [kind.name for kind in data.kinds() if kind.name == data.main_kind(kind.name)]

    @cached_property
    def variants(self) -> set[str]:
        """Entries that only some game options load, and that so are in no table's index."""
        data = self.mod.data
        kinds = {data.main_kind(kind.name) for kind in data.kinds() if kind.name not in self.kinds}
        indexes = map(self.mod.index, kinds)
        return {n for i in indexes for names in i.owners.values() for n in names if n not in i.ids}

    @cached_property
    def removed_types(self) -> set[str]:
        """The game's that the mod lacks."""
        mod, ids = self.mod, self.stock.ids
        changed = (k for k in mod.data.assets.table_files if any(s.is_own for s in mod.files(k)))
        return {name for kind in changed for name in mod.lacks(Stock, kind, ids.get(kind, ""))}

    @property
    def stock_fingerprint(self) -> str:
        ids = self.stock.ids
        return self.mod.data.files.remember(Stock, ids, lambda: fingerprint_of(repr(ids).encode()))

    @cached_property
    def usage(self) -> Usage:
        return Usage(self.scripts, self.event_functions)

    @memoized
    def text(self, source: LayerFile) -> ScriptText:
        return ScriptText(self.mod.data.files, source)

    def fix(self, source: LayerFile, splices: Iterable[Splice], *, is_certain: bool) -> Fix | None:
        checksum = zlib.crc32(self.text(source).data)
        return Fix((), is_certain, tuple(splices), checksum) if source.is_own else None

    def flag(
        self,
        finding: FindingType,
        source: LayerFile,
        offset: int,
        subject: str,
        fix: Fix | None = None,
        /,
        **values: object,
    ) -> Finding:
        """A script's entry is its module, and its field the function."""
        script, text, module = self.script(source), self.text(source), module_of(source)
        found = finding.at(text.place(offset), fix, subject=f"{module}/{subject}", **values)
        field = script.definition_at(offset) if script else ""
        return replace(found, source=text.line_at(offset), entry=module, field=field)

    def lowered_if_unused(self, finding: Finding, source: LayerFile, function: str = "") -> Finding:
        if finding.severity is Severity.NOTE or not (
            why := self.usage.why_unused(source, function)
        ):
            return finding
        lower = Severity.WARNING if finding.severity is Severity.ERROR else Severity.NOTE
        return replace(finding, severity=lower, message=f"{finding.message} {why}")

"""Whether a finding that rests on the stock DLL holds for a mod with one of its own.

It stands if the mod's C++ does the same, goes if that does otherwise, and is softened if there is
no telling.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from modkit.checks.xml.element_findings import softened_for_a_dll
from modkit.games.civ4.checks.catalogue import Civ4Catalogue
from modkit.games.civ4.data.dll_reading.lookups import Lookup, lookup_at
from modkit.games.civ4.data.tables import Civ4Data
from modkit.games.civ4.rules.following import has_changed_any, has_changed_rule
from modkit.model.findings import Finding, Severity
from schemas.civ4.dll_rules import (
    BY_THE_MODS_FORMULA,
    FORMULA_ERRORS,
    NOT_UP_TO_THE_DLL,
    RULE_BEHIND,
    SAME_RULE,
    WHO_GETS_WHAT,
)
from schemas.civ4.families import STOCK
from schemas.civ4.references import field_target
from schemas.civ4.tables import DEFINE

if TYPE_CHECKING:
    from modkit.games.civ4.data.dll_reading.reading import DllReading


def judged(mod: Civ4Catalogue, findings: Iterable[Finding]) -> Iterator[Finding]:
    data, code = mod.data, mod.data.assets.code
    verdicts = _Verdicts(data, code.reading) if code.reading else None
    for finding in findings:
        if finding.key in NOT_UP_TO_THE_DLL:
            yield finding
        elif not code.is_present:
            is_a_formulas = finding.key in FORMULA_ERRORS and finding.severity is Severity.ERROR
            is_in_doubt = is_a_formulas and not data.has_stock_dll
            yield softened_for_a_dll(finding, "seems to need") if is_in_doubt else finding
        elif (holds := verdicts.holds(finding) if verdicts else None) is not False:
            yield finding if holds else softened_for_a_dll(finding)


def has_stock_rules(data: Civ4Data) -> bool:
    """Whether who can get what is decided as in the stock game. A new tag may be another way."""
    if not data.assets.code.source or data.assets.family is not STOCK or data.declares_new_tags:
        return data.has_stock_dll
    return not has_changed_any(data, *WHO_GETS_WHAT)


class _Verdicts:
    """What a mod's C++ says of each sort of finding. None is no answer."""

    def __init__(self, data: Civ4Data, reading: "DllReading") -> None:
        self._data, self._reading = data, reading

    def holds(self, finding: Finding) -> bool | None:
        kind, path = self._kinds.get(finding.place.file, ""), _tags_to(finding)
        read = self._reading.tags(kind) if kind and path else None
        if read and read.unread(path[:1]):
            return False
        if rule := RULE_BEHIND.get(finding.key):
            return not has_changed_rule(self._data, rule) or None
        if finding.key.startswith(BY_THE_MODS_FORMULA):
            return True
        if signs := SAME_RULE.get(finding.key):
            return all(self._reading.has_in(*sign) for sign in signs) or None
        judge = _JUDGES.get(finding.key)
        return judge(self, finding, kind) if judge else None

    def _name_is_looked_up(self, finding: Finding, kind: str) -> bool | None:
        """A name that the code quotes may be one that it registers itself."""
        name, quoted = finding.subject.rpartition("=")[2], self._reading.quoted_words
        if quoted is None or kind == DEFINE:
            return self._is_asked_as_text(finding.entry) if quoted else None
        lookup = self._lookup(finding, kind)
        is_registered = name.lower() in quoted and not (lookup and lookup.kind)
        return True if lookup and not is_registered else None

    def _table_is_known(self, finding: Finding, kind: str) -> bool | None:
        if kind == DEFINE:
            return self._is_asked_as_text(finding.entry)
        lookup = self._lookup(finding, kind)
        return True if lookup and lookup.kind else None

    def _art_is_looked_up(self, finding: Finding, kind: str) -> bool | None:
        *outer, tag = ["", *_tags_to(finding)]
        target = field_target(kind, outer[-1], tag) if outer else None
        return True if self._reading.tags(kind) and target and self._is_loaded(target) else None

    def _table_is_loaded(self, _: Finding, kind: str) -> bool | None:
        return self._is_loaded(kind) or None

    def _still_named(self, finding: Finding, kind: str) -> bool | None:
        return self._name_is_looked_up(finding, kind) or self._art_is_looked_up(finding, kind)

    def _repeat_replaces(self, _: Finding, kind: str) -> bool | None:
        if kind == DEFINE:
            return self._reading.has_in("CvXMLLoadUtility::ReadGlobalDefines", "SetValue") or None
        return self._reading.replaces_repeats(kind)

    def _names_are_shared(self, _: Finding, kind: str) -> bool | None:
        return self._reading.replaces_repeats(kind) or None

    def _list_is_fixed(self, finding: Finding, kind: str) -> bool | None:
        read = self._reading.tags(kind)
        return read.is_fixed.get(finding.subject.rpartition("/")[2]) if read else None

    def _second_pass_errs(self, _: Finding, kind: str) -> bool | None:
        return self._reading.pairs_by_position(kind)

    def _enum_is_known(self, finding: Finding, _: str) -> bool | None:
        """The table was then compared with the mod's own enum."""
        return True if self._reading.enumerators(finding.subject) else None

    def _file_is_not_named(self, finding: Finding, _: str) -> bool | None:
        quoted, name = self._reading.quoted_words, finding.place.file.stem.lower()
        if quoted is None or not self._reading.source.is_whole:
            return None
        if quoted.issuperset(re.findall(r"\w+", name)):
            # The code has a use for that name, so the file is unread only in another folder.
            return any(path.endswith(f"/{name}.xml") for path in self._loaded_paths)
        return True if self._data.assets.code.splits_tables is not None else None

    def _path_is_sought(self, finding: Finding, _: str) -> bool | None:
        kind, loads = finding.subject.rpartition("/")[2], self._reading.loads
        paths = [load.entry_path for load in (loads.tables if loads else ()) if load.kind == kind]
        return any(f"for {path}," in finding.message for path in paths) if paths else None

    def _list_is_sought(self, finding: Finding, _: str) -> bool | None:
        return self._reading.has_in("CvXMLLoadUtility::SetGlobalTypes", f'/{finding.subject}"')

    def _texts_are_as_stock(self, *_: object) -> bool | None:
        return self._reading.reads_the_stock_texts

    def _language_goes_by_position(self, *_: object) -> bool | None:
        by_name = self._reading.picks_language_by_name
        return None if by_name is None else not by_name

    def _define_is_read_as_stock(self, finding: Finding, _: str) -> bool | None:
        """The stock game's kind of value is the other one than the file's."""
        asked = {kind in ("INT", "BOOL") for kind in self._types_asked(finding.subject)}
        is_stock_whole = finding.severity is Severity.ERROR
        return asked.pop() == is_stock_whole if len(asked) == 1 else None

    def _is_a_divisor(self, finding: Finding, _: str) -> bool | None:
        used = self._reading.defines
        return True if used and finding.subject in used.divisors else None

    def _rules_are_stock(self, *_: object) -> bool | None:
        return self._has_stock_rules or None

    def _nobody_gets_it(self, finding: Finding, _: str) -> bool | None:
        """Like a script, the code may hand out what it names."""
        is_named = finding.subject.lower() in (self._reading.quoted_words or ())
        return False if is_named else self._rules_are_stock()

    @cached_property
    def _has_stock_rules(self) -> bool:
        return has_stock_rules(self._data)

    def _lookup(self, finding: Finding, kind: str) -> Lookup | None:
        path = _tags_to(finding)
        return lookup_at(self._reading.lookups(kind), path, is_first=True) if path else None

    def _is_asked_as_text(self, define: str) -> bool | None:
        return "STRING" in self._types_asked(define) or None

    def _types_asked(self, define: str) -> set[str]:
        used = self._reading.defines
        return {each.type for each in (used.requests if used else ()) if each.name == define}

    def _is_loaded(self, kind: str) -> bool:
        """From the file that Modkit has read it from."""
        return f"xml/{self._data.assets.table_files.get(kind)}".lower() in self._loaded_paths

    @cached_property
    def _loaded_paths(self) -> set[str]:
        loads = self._reading.loads
        tables = (f"xml/{load.file}".lower() for load in loads.tables) if loads else ()
        return {*tables, *(loads.define_files if loads else ())}

    @cached_property
    def _kinds(self) -> dict[Path, str]:
        """By file. The early games have several tables in one."""
        found: dict[Path, str] = {}
        for kind in self._data.assets.kinds:
            for source in self._data.sources(kind):
                found[source.path] = "" if source.path in found else kind
        return found


def _tags_to(finding: Finding) -> list[str]:
    return [step.partition("[")[0] for step in finding.field.split("/") if step]


_JUDGES: dict[str, Callable[[_Verdicts, Finding, str], bool | None]] = {
    "dangling-reference": _Verdicts._name_is_looked_up,
    "wrong-kind": _Verdicts._table_is_known,
    "missing-art": _Verdicts._art_is_looked_up,
    "removed-but-named": _Verdicts._still_named,
    "misspelt-type": _Verdicts._table_is_loaded,
    "table-replaced": _Verdicts._table_is_loaded,
    "duplicate-type": _Verdicts._repeat_replaces,
    "type-in-two-tables": _Verdicts._names_are_shared,
    "list-too-long": _Verdicts._list_is_fixed,
    "module-second-pass": _Verdicts._second_pass_errs,
    "enumeration-changed": _Verdicts._enum_is_known,
    "file-not-read": _Verdicts._file_is_not_named,
    "module-misnamed": _Verdicts._file_is_not_named,
    "entries-not-found": _Verdicts._path_is_sought,
    "list-missing": _Verdicts._list_is_sought,
    "missing-text": _Verdicts._texts_are_as_stock,
    "text-key-repeated": _Verdicts._texts_are_as_stock,
    "text-file-hides": _Verdicts._texts_are_as_stock,
    "missing-languages": _Verdicts._language_goes_by_position,
    "define-wrong-kind": _Verdicts._define_is_read_as_stock,
    "entry-without-type": _Verdicts._texts_are_as_stock,
    "below-minus-one": _Verdicts._rules_are_stock,
    "reference-not-set": _Verdicts._rules_are_stock,
    "unreachable": _Verdicts._nobody_gets_it,
    "switched-off": _Verdicts._nobody_gets_it,
    "division-by-zero": _Verdicts._is_a_divisor,
}

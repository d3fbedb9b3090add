"""What the C++ calls each table: its class, its enum and its length."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from modkit.games.civ4.data.dll_reading.loads import TableLoad
from parsers.cpp.outline import Declaration, Sort
from parsers.cpp.program import Program
from schemas.civ4.tables import GLOBAL_TYPES

_LIST = re.compile(r"vector\s*+<\s*+(\w++)\s*+\*\s*+>\s*+&?\s*+(\w++)")
_GETTER = re.compile(r"&\s*+get(\w+)Info\s*+\(\s*+(?:const\s++)?(\w+Types)\b")
_RESULT = re.compile(r"\b(\w+Types)\s++(\w++)\s*+\(")
_STEM = re.compile(r"(?:get|m_pa?)?(\w+?)(?:Infos?)?")


class Enumerators(NamedTuple):
    """The code's own list of a table's entries."""

    names: tuple[str, ...]
    is_counted: bool
    """The code uses their number, so the table can have no more."""


class TableNames:
    """The tables that a source loads, by the names that its code has for them."""

    def __init__(self, program: Program, loads: Sequence[TableLoad]) -> None:
        self._program = program
        kinds = [kind for kind, _ in {(load.kind, load.container) for load in loads}]
        self.loads = {load.kind: load for load in loads if kinds.count(load.kind) == 1}
        """Where two tables have one entry tag, nothing is said of either."""
        self._stems = {
            kind: stem[1]
            for kind, load in self.loads.items()
            if (stem := _STEM.fullmatch(load.container))
        }

    @cached_property
    def classes(self) -> dict[str, str]:
        """By kind."""
        declared = {name: held for held, name in _LIST.findall(self._class_texts)}
        return {
            kind: declared.get(self.loads[kind].container, f"Cv{stem}Info")
            for kind, stem in self._stems.items()
        }

    @cached_property
    def enums(self) -> dict[str, str]:
        """By kind."""
        declared = dict(_GETTER.findall(self._class_texts))
        lists = {kind: f"{kind}s" for kind in GLOBAL_TYPES}
        return lists | {k: declared.get(stem, f"{stem}Types") for k, stem in self._stems.items()}

    def enumerators(self, kind: str) -> Enumerators | None:
        """None unless they plainly count up to their number."""
        enum = self._enum(kind)
        listed = enum.text.partition("{")[2].rpartition("}")[0].split(",") if enum else []
        names = [each.strip() for each in listed if not re.search(r"=\s*-\s*1", each)]
        end = next((n for n, name in enumerate(names) if name.startswith("NUM_")), 0)
        if not end or not all(name.isidentifier() for name in names[: end + 1]):
            return None
        code = (each for each in self._program.declarations() if each.sort is not Sort.ENUM)
        return Enumerators(tuple(names[:end]), any(names[end] in each.text for each in code))

    def _enum(self, kind: str) -> Declaration | None:
        declared = (
            self._program.headers.outline.get(self.enums[kind], ()) if kind in self.enums else ()
        )
        return next((each for each in declared if each.sort is Sort.ENUM), None)

    def kind_of(self, word: str) -> str | None:
        """The table that an enum, an enumerator, or a getter of an entry or a length stands for."""
        return self._kinds.get(word)

    def result_of(self, method: str) -> str | None:
        """The table of the enum that every method of this name returns."""
        enums = self._results.get(method, ())
        return self.kind_of(*enums) if len(enums) == 1 else None

    @cached_property
    def _results(self) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for enum, method in _RESULT.findall(self._class_texts):
            found.setdefault(method, set()).add(enum)
        return found

    @cached_property
    def _kinds(self) -> dict[str, str]:
        found = {f"getNum{kind}s": kind for kind in GLOBAL_TYPES}
        for kind, stem in self._stems.items():
            found |= dict.fromkeys((f"getNum{stem}Infos", f"get{stem}Info"), kind)
        for kind, name in self.enums.items():
            enum, word = self._enum(kind), name.removesuffix("Types").upper()
            own = re.findall(r"\b(?:NO|NUM)_\w+", enum.text) if enum else ()
            for each in (name, *(own or (f"NO_{word}", f"NUM_{word}_TYPES"))):
                found.setdefault(each, kind)
        return found

    @cached_property
    def _class_texts(self) -> str:
        declarations = (each for some in self._program.headers.outline.values() for each in some)
        return "\n".join(each.text for each in declarations if each.sort is Sort.CLASS)

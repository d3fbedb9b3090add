"""Texts that a mod's C++ asks for, and that no text file defines."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from modkit.base.errors import ModkitError
from modkit.games.civ4.checks.catalogue import Civ4Catalogue
from modkit.games.civ4.checks.references import MISSING_TEXT
from modkit.model.findings import Finding
from schemas.civ4.languages import KEYS_THAT_THE_GAME_LACKS
from schemas.civ4.tables import TEXT

if TYPE_CHECKING:  # Most mods need no C++ parser.
    from modkit.games.civ4.data.dll_source import DllSource

# Comments and other strings are matched too, so that nothing is found inside them.
_KEY = re.compile(
    rb'getText\s*+\(\s*+L?"(TXT_KEY_\w++)"\s*+[,)]|//[^\n]*+|/\*.*?\*/|"(?:[^"\\\n]|\\.)*+"', re.S
)


def findings(mod: Civ4Catalogue) -> Iterator[Finding]:
    source = mod.data.assets.code.source
    if not source or not mod.data.knows_all(TEXT) or mod.problems_of(TEXT):
        return
    defined = mod.index(TEXT).ids
    for key, (file, line) in source.remember(TEXT, lambda: _first_uses(source)).items():
        if key not in defined and key not in KEYS_THAT_THE_GAME_LACKS:
            place = source.place(file, line)
            yield MISSING_TEXT.at(place, subject=key, value=key, advice="Define it.").about(key)


def _first_uses(source: "DllSource") -> dict[str, tuple[str, int]]:
    uses: dict[str, tuple[str, int]] = {}
    for file in source.implementations:
        with suppress(ModkitError):  # It is reported with the source.
            code, line, counted = source.read(file), 1, 0
            for found in _KEY.finditer(code) if b'"TXT_KEY_' in code else ():
                if found[1]:
                    line, counted = line + code.count(b"\n", counted, found.start()), found.start()
                    uses.setdefault(found[1].decode(), (file, line))
    return uses

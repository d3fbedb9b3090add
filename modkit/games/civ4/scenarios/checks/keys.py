"""Calendar keys that the game passes over without a word."""

import re
import zlib
from collections.abc import Iterator

from modkit.games.civ4.scenarios.scenario import Scenario
from modkit.model.findings import Finding, Fix, warning
from parsers.splice import Splice
from schemas.civ4.worldbuilder import CALENDAR_KEYS

_KEYS = {key.lower().encode(): key for key in (*CALENDAR_KEYS, "Victory")}
_LOOKALIKE = re.compile(rb"[\n,][ \t]*((%s)[ \t]*)=" % b"|".join(_KEYS))

MISSPELT = warning(
    "key-ignored", "The game ignores '{written}=': it knows only '{key}='.", "Write {key}=."
)
MISPLACED = warning(
    "key-misplaced",
    "{key} is outside the game block, where the game ignores it.",
    "Move it between BeginGame and EndGame.",
)
CROWDED_OUT = warning(
    "key-shares-line",
    "The game takes one key from a line, and here it ignores {key}.",
    "Give {key} a line of its own.",
)
REPEATED = warning(
    "key-repeated", "{key} is set again on line {line}, and only that one counts.", "Remove one."
)


def key_findings(scenario: Scenario) -> Iterator[Finding]:
    file, game = scenario.file, scenario.file.blocks["Game"][0]
    lines = list(file.lines(game))
    taken = {line.start + line.values[0].start for line in lines}
    last = {line.values[0].key: line.start + line.values[0].start for line in lines}
    # The added line end makes each match's offsets one more than the file's.
    for match in _LOOKALIKE.finditer(b"\n" + file.data.lower()):
        start, end, key = match.start(1) - 1, match.end(1) - 1, _KEYS[match[2]]
        written, place = file.data[start:end].decode(), scenario.place(start)
        if not game.start < start < game.end:
            yield MISPLACED.at(place, subject=key, key=key)
        elif written != key:
            splices = (Splice(start, end, key.encode()),)
            fix = Fix((), key not in last, splices, zlib.crc32(file.data))
            yield MISSPELT.at(place, fix, subject=written, written=written, key=key)
        elif end + 1 not in taken:
            yield CROWDED_OUT.at(place, subject=key, key=key)
        elif key != "Victory" and end + 1 != last[key]:
            yield REPEATED.at(place, subject=key, key=key, line=file.line_number(last[key]))

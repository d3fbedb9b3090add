"""What a scenario is read with: its mod, the game's XML and the encoding."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import replace

from modkit.games.civ4.scenarios.data import ScenarioData
from modkit.games.civ4.scenarios.schedule import setting
from modkit.model.findings import Finding, Severity, note, warning
from schemas.civ4.worldbuilder import KEYS

_UTF8_LETTER = re.compile(rb"[\xc2-\xdf][\x80-\xbf](?![\x80-\xbf])|[\xe0-\xef][\x80-\xbf]{2}")

MOD_MISSING = warning(
    "mod-missing",
    "The mod {name} was not found beside the scenario or in a Mods folder, so the scenario is "
    "read against the stock game's XML.",
    "Name the mod's folder with --mod.",
)
GAME_MISSING = warning(
    "game-missing",
    "Civilization IV was not found, so its identifiers are not checked, and Beyond the Sword's "
    "calendar is assumed.",
    "Name the game's folder with --base.",
)
UTF8_NAMES = note(
    "wrong-encoding",
    "{what} in UTF-8. The stock game reads Latin-1, and garbles those names.",
    "Unless the mod reads UTF-8, save the file as ANSI.",
)


def setup_findings(data: ScenarioData) -> Iterator[Finding]:
    scenario, infos = data.scenario, data.infos
    if name := infos.missing_mod:
        yield MOD_MISSING.at(data.place_of(setting("ModPath")), subject=name, name=name)
    if not infos.has_game:
        yield GAME_MISSING.at(data.place, subject="game")
    if infos.mods and infos.xml:
        kinds = {spec.refers_to for keys in KEYS.values() for spec in keys.values()}
        yield from (p for kind in filter(None, kinds) for p in data.table(kind).problems)
    marked = len(codecs.BOM_UTF8) * scenario.file.data.startswith(codecs.BOM_UTF8)
    if letter := _UTF8_LETTER.search(scenario.file.data, marked):
        is_mixed = scenario.file.codec != "utf-8"
        what = "The file mixes encodings, and this line is" if is_mixed else "The file is"
        found = UTF8_NAMES.at(scenario.place(letter.start()), subject="UTF-8", what=what)
        yield replace(found, severity=Severity.WARNING) if is_mixed else found

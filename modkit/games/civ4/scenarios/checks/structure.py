"""Faults in a scenario's blocks, their order and their number."""

import codecs
import zlib
from collections.abc import Iterator
from dataclasses import replace

from modkit.games.civ4.scenarios.data import ScenarioData
from modkit.games.civ4.scenarios.scenario import Scenario, number_in
from modkit.model.address import Address
from modkit.model.findings import Finding, Fix, Severity, error, warning
from parsers.civ4.worldbuilder import ORDER
from parsers.splice import Splice
from schemas.civ4.worldbuilder import STOCK_SLOTS, VERSION

WRONG_VERSION = error(
    "wrong-version", "{what}, so the game refuses the file.", f"Start it with Version={VERSION}."
)
BYTE_ORDER_MARK = error(
    "byte-order-mark",
    "A byte-order mark hides the Version line, so the game refuses the file.",
    "Save the file without the mark.",
)
UNCLOSED = error(
    "block-unclosed",
    "This Begin{name} is not ended before the next block begins, so the game reads on into that.",
    "Add End{name}.",
)
MISORDERED = error(
    "block-misordered",
    "This {name} block follows a {later} block. The game reads only forward, and misses it.",
    f"Keep the order {', '.join(ORDER)}.",
)
NO_MAP = error(
    "map-missing",
    "There is no map, and Random=1 does not ask for one. The file may be cut short.",
    "",
)
TOO_FEW_BLOCKS = error(
    "too-few-blocks",
    "There are {count} {name} blocks, and the stock game looks for {slots}: {harm}.",
    "Add empty blocks for the unused slots.",
)
SURPLUS_PLAYERS = warning(
    "surplus-players",
    "Player {slot} needs a mod whose DLL has more slots. The stock game skips all after "
    f"the first {STOCK_SLOTS}.",
    "If the scenario is for such a mod, name that with --mod.",
)
COUNT_TOO_HIGH = error(
    "count-too-high",
    "'{key}' is {stated}, but the file has {count}, so it may be cut short. Loading fails.",
    "If nothing is missing, set it to {count}.",
)
COUNT_TOO_LOW = warning(
    "count-too-low",
    "'{key}' is {stated}, but the file has {count}. The game drops the rest.",
    "Set it to {count}.",
)


def layout_findings(data: ScenarioData) -> Iterator[Finding]:
    scenario = data.scenario
    yield from _version(scenario)
    for block in scenario.file.unclosed[:20]:
        yield UNCLOSED.at(scenario.place(block.start), subject=block.name, name=block.name)
    yield from _order(scenario)
    if number_in(scenario.game, "Random", 0):
        return
    if scenario.map is None:
        yield NO_MAP.at(scenario.place(len(scenario.file.data) - 1), subject="map")
        return
    yield from _slots(data)
    for name, key in (("Plot", "num plots written"), ("Sign", "num signs written")):
        count, stated = len(scenario.file.blocks[name]), number_in(scenario.map, key, 0)
        if stated != count:
            found = COUNT_TOO_HIGH if stated > count else COUNT_TOO_LOW
            address = Address("map", "map", key)
            fix, place = Fix(((address, str(count)),)), data.place_of(address)
            yield found.at(place, fix, subject=key, key=key, stated=stated, count=count)


def _version(scenario: Scenario) -> Iterator[Finding]:
    version = scenario.file.version
    if version and version[0].startswith(codecs.BOM_UTF8):
        splices = (Splice(0, len(codecs.BOM_UTF8), b""),)
        fix = Fix((), True, splices, zlib.crc32(scenario.file.data))
        yield BYTE_ORDER_MARK.at(scenario.place(0), fix, subject="Version")
    elif version is None:
        yield WRONG_VERSION.at(scenario.place(0), subject="Version", what="No Version comes first")
    elif (number := version[1].strip().decode("latin-1")) != VERSION:
        what = f"The Version is '{number[:20]}'"
        yield WRONG_VERSION.at(scenario.place(version.start()), subject="Version", what=what)


def _order(scenario: Scenario) -> Iterator[Finding]:
    present = [blocks for name in ORDER if (blocks := scenario.file.blocks[name])]
    for position, blocks in enumerate(present):
        passed = (
            later[0] for later in present[position + 1 :] if later[0].start < blocks[-1].start
        )
        if later := next(passed, None):
            name, place = blocks[-1].name, scenario.place(blocks[-1].start)
            yield MISORDERED.at(place, subject=name, name=name, later=later.name)


def _slots(data: ScenarioData) -> Iterator[Finding]:
    """A DLL sets the number of slots, so with one, or a mod that is missing, it is not known."""
    scenario, blocks = data.scenario, data.scenario.file.blocks
    is_unknown = data.infos.has_dll or bool(data.infos.missing_mod)
    harms = {"Team": "applying the teams fails", "Player": "it runs past the map"}
    for name, harm in harms.items():
        count = len(blocks[name])
        if count < STOCK_SLOTS and (count or name == "Player"):
            place = scenario.place((blocks[name] or blocks["Map"])[-1].start)
            values = {"count": count, "name": name, "slots": STOCK_SLOTS, "harm": harm}
            found = TOO_FEW_BLOCKS.at(place, subject=name, **values)
            yield replace(found, severity=Severity.WARNING) if is_unknown else found
    surplus = [slot for slot in scenario.players if slot >= STOCK_SLOTS]
    if surplus and not is_unknown:
        place = scenario.place(scenario.players[surplus[0]].start)
        yield SURPLUS_PLAYERS.at(place, subject="Player", slot=surplus[0])

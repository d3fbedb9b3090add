"""Plots, owners and teams that do not exist."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from modkit.base.errors import Place
from modkit.games.civ4.scenarios.scenario import Scenario, number_in
from modkit.model.findings import Finding, FindingType, error, warning
from parsers.civ4.worldbuilder import Block
from schemas.fields import read_integer

_TEAM_KEYS = (
    *("ContactWithTeam", "AtWar", "PermanentWarPeace", "OpenBordersWithTeam"),
    *("DefensivePactWithTeam", "VassalOfTeam", "EspionageTeam"),
)
_PLOT_TYPES = range(4)
_NAME_A_PLAYER = "Name a player whose CivType is set, or {barbarians} for the barbarians."

PLOT_OUTSIDE = error(
    "plot-outside-map",
    "Plot {x}, {y} lies outside the map of {width} × {height}{more}.",
    "Correct its x and y, which share a line, or the map's size.",
)
PLOT_REPEATED = warning(
    "plot-repeated", "Plot {x}, {y} is written twice, and the later one goes on top{more}.", ""
)
PLOT_TYPE = error(
    "plot-type-unknown", "There is no PlotType {number}{more}.", "Use 0 to 3: peak to water."
)
POSITION_OUTSIDE = warning(
    "position-outside-map", "{what} is at {x}, {y}, outside the map of {width} × {height}.", ""
)
CITY_OWNER = error(
    "city-owner-missing",
    "The owner of this city, {owner}, is no player in the game{more}. Loading stops with an error.",
    _NAME_A_PLAYER,
)
UNIT_OWNER = error(
    "unit-owner-missing",
    "The owner of this unit, {owner}, is no player in the game{more}. The unit is dropped.",
    _NAME_A_PLAYER,
)
TEAM_OUTSIDE = error(
    "team-out-of-range", "{key} names team {team}, but teams run from 0 to {highest}.", ""
)


def range_findings(scenario: Scenario) -> Iterator[Finding]:
    if scenario.map is not None:
        yield from _plots(scenario)
        yield from _positions(scenario)
    yield from _owners(scenario, "City", CITY_OWNER)
    yield from _owners(scenario, "Unit", UNIT_OWNER)
    yield from _teams(scenario)


def place_of_key(scenario: Scenario, block: Block, key: str) -> Place:
    lines = [n.start for n in scenario.file.lines(block) if any(v.key == key for v in n.values)]
    return scenario.place(lines[-1] if lines else block.start)


def more_like_it(blocks: list[Block]) -> str:
    return f" (and {len(blocks) - 1:,} more like it)" if blocks[1:] else ""


def _plots(scenario: Scenario) -> Iterator[Finding]:
    """A wrong size puts thousands outside, so each fault is one finding."""
    outside, repeated, mistyped = list[Block](), list[Block](), list[Block]()
    seen: set[tuple[int, int]] = set()
    for block in scenario.file.blocks["Plot"]:
        position = scenario.position(block)
        if not scenario.is_on_map(position):
            outside.append(block)
        elif position in seen:
            repeated.append(block)
        if number_in(scenario.texts(block), "PlotType", 0) not in (-1, *_PLOT_TYPES):
            mistyped.append(block)
        seen.add(position)
    width, height = scenario.size
    for found, key, blocks in (
        (PLOT_OUTSIDE, "x", outside),
        (PLOT_REPEATED, "x", repeated),
        (PLOT_TYPE, "PlotType", mistyped),
    ):
        for block in blocks[:1]:
            (x, y), number = scenario.position(block), scenario.texts(block).get(key)
            values = {"x": x, "y": y, "width": width, "height": height, "number": number}
            place = place_of_key(scenario, block, key)
            finding = found.at(place, subject=f"plot:{x},{y}", more=more_like_it(blocks), **values)
            yield finding.about("", key)


def _positions(scenario: Scenario) -> Iterator[Finding]:
    width, height = scenario.size
    starts = ((f"The start of player {n}", b, "Starting") for n, b in scenario.players.items())
    signs = ((f"Sign {n}", b, "plot") for n, b in enumerate(scenario.file.blocks["Sign"]))
    for what, block, stem in (*starts, *signs):
        x, y = (number_in(scenario.texts(block), stem + axis) for axis in "XY")
        # The game itself writes a huge negative number for a player without a start.
        if not scenario.is_on_map((x, y)) and max(x, y) >= 0:
            values = {"what": what, "x": x, "y": y, "width": width, "height": height}
            place = place_of_key(scenario, block, f"{stem}X")
            yield POSITION_OUTSIDE.at(place, subject=what, **values).about("", f"{stem}X")


def _owners(scenario: Scenario, name: str, found: FindingType) -> Iterator[Finding]:
    key, living = f"{name}Owner", {*scenario.players, *scenario.barbarians}
    by_owner = defaultdict(list)
    for block in scenario.file.blocks[name]:
        owner = read_integer(scenario.texts(block).get(key, "-1").strip())
        if owner is not None and owner not in living:
            by_owner[owner].append(block)
    for owner, blocks in by_owner.items():
        values = {"owner": owner, "more": more_like_it(blocks), "barbarians": scenario.slots}
        place = place_of_key(scenario, blocks[0], key)
        yield found.at(place, subject=f"{key}={owner}", **values).about("", key)


def _teams(scenario: Scenario) -> Iterator[Finding]:
    highest = scenario.slots  # The barbarians have a team too.
    users: Iterable[Block] = (*scenario.players.values(), *scenario.file.blocks["Team"])
    for line in (line for block in users for line in scenario.file.lines(block)):
        key, team = line.values[0].key, read_integer(line.values[0].raw.decode("latin-1").strip())
        if key in ("Team", *_TEAM_KEYS) and team is not None and not 0 <= team <= highest:
            values = {"key": key, "team": team, "highest": highest}
            yield TEAM_OUTSIDE.at(scenario.place(line.start), subject=f"{key}={team}", **values)

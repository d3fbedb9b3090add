"""A scenario at a glance, for programs and for people."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from modkit.games.civ4.scenarios.checks.structure import layout_findings
from modkit.games.civ4.scenarios.data import ScenarioData
from modkit.games.civ4.scenarios.entries import BlockEntry
from modkit.games.civ4.scenarios.scenario import Scenario, number_in
from modkit.games.civ4.scenarios.schedule import Schedule, Settings
from modkit.model.address import Address
from modkit.model.findings import Finding, Severity
from modkit.model.sections import Section
from modkit.rules.context import NoResultError, RuleContext
from modkit.rules.rule import turns
from schemas.fields import read_integer

Report = dict[str, Any]


def summary(data: ScenarioData) -> Report:
    """Names are as the file stores them, so a text tag stays a tag."""
    scenario, settings = data.scenario, Settings(RuleContext(data))
    schedule, notes = _schedule(data)
    width, height = scenario.size if scenario.map is not None else (None, None)
    world = (scenario.map or {}).get("world size", "NONE")
    return {
        "kind": "scenario",
        "edition": scenario.edition,
        "turn": read_integer(settings.text("GameTurn")),
        "date_label": schedule and schedule.dates.label(schedule.game_turn),
        "calendar": settings.text("Calendar"),
        "speed": settings.type("Speed"),
        "world": None if world in ("", "NONE") else world,
        "era": settings.type("Era"),
        "start_year": read_integer(settings.text("StartYear")),
        "max_turns": read_integer(settings.text("MaxTurns")),
        "map_width": width,
        "map_height": height,
        "player_count": len(scenario.players),
        "city_count": len(scenario.file.blocks["City"]),
        "unit_count": len(scenario.file.blocks["Unit"]),
        "mod": scenario.game.get("ModPath") or None,
        "mod_folder": str(data.infos.mods[-1]) if data.infos.mods else None,
        "players": [_player(scenario, slot) for slot in scenario.players],
        "cities": [_city(scenario, entry) for entry in scenario.entries("city")],
        "notes": notes,
        "problems": [finding.as_json() for finding in _faults(data)],
    }


def sections(data: ScenarioData) -> list[Section]:
    schedule, notes = _schedule(data)
    notes += (f"Line {fault.place.line}: {fault.message}" for fault in _faults(data))
    slots = list(data.scenario.players)
    return [
        Section("Scenario", (), [row for row in _scenario_rows(data, schedule) if row[1]]),
        Section("Notes", (), [(note,) for note in notes]),
        Section(
            "Players",
            ("Name", "Slot", "Leader", "Team", "Playable", "Gold", "Cities", "Units"),
            list(_player_rows(data)),
            [Address("player", f"player:{slot}") for slot in slots],
        ),
    ]


def _schedule(data: ScenarioData) -> tuple[Schedule | None, list[str]]:
    try:
        return Schedule(RuleContext(data)), list(data.caveats())
    except NoResultError as error:
        return None, [*data.caveats(), error.cause]


def _faults(data: ScenarioData) -> list[Finding]:
    """Only those that say the file is not whole. Finding the others takes all of the XML."""
    return [f for f in layout_findings(data) if f.severity is Severity.ERROR]


def _player(scenario: Scenario, slot: int) -> Report:
    texts = scenario.texts(scenario.players[slot])
    return {
        "id": f"player:{slot}",
        "slot": slot,
        "civilization": texts["CivType"],
        "leader": texts.get("LeaderType"),
        "team": number_in(texts, "Team"),
        "gold": number_in(texts, "StartingGold", 0),
    }


def _city(scenario: Scenario, entry: BlockEntry) -> Report:
    texts, (x, y) = scenario.texts(entry.block), scenario.position(entry.block)
    return {
        "id": entry.id,
        "name": texts.get("CityName", ""),
        "owner": scenario.owner(entry.block),
        "x": x,
        "y": y,
        "population": number_in(texts, "CityPopulation", 0),
    }


def _scenario_rows(data: ScenarioData, schedule: Schedule | None) -> Iterator[tuple[str, str]]:
    scenario, game = data.scenario, data.scenario.game
    yield "Edition", scenario.edition or ""
    yield "Mod", ", ".join(map(str, data.infos.mods)) or scenario.mod_name
    if schedule:
        label, first, end = schedule.dates.label, schedule.first, schedule.end
        yield "First turn", f"{label(first)} (turn {first:,})"
        if end is None:
            yield "Last turn", "No limit"
        else:
            yield "Last turn", f"{label(end - 1)} (turn {end - 1:,}), after {turns(end - first)}"
    yield "Calendar", data.type_name("", game.get("Calendar", "CALENDAR_DEFAULT"))
    yield "Speed", data.type_name("GameSpeedInfo", game.get("Speed", "")) or "Not set"
    yield "Starting era", data.type_name("EraInfo", game.get("Era", ""))
    yield "Map", "None" if scenario.map is None else "{} × {}".format(*scenario.size)
    for kind, title in (("City", "Cities"), ("Unit", "Units")):
        yield title, f"{len(scenario.file.blocks[kind]):,}"


def _player_rows(data: ScenarioData) -> Iterator[list[str]]:
    scenario = data.scenario
    blocks = scenario.file.blocks
    cities, units = (Counter(map(scenario.owner, blocks[name])) for name in ("City", "Unit"))
    for slot, block in scenario.players.items():
        texts = scenario.texts(block)
        leader = data.infos.translated(texts.get("LeaderName", ""))
        yield [
            data.owner_names[slot],
            str(slot),
            leader or data.type_name("LeaderHeadInfo", texts.get("LeaderType", "")),
            texts.get("Team", ""),
            "yes" if number_in(texts, "PlayableCiv", 1) else "no",
            texts.get("StartingGold", "0"),
            str(cities[slot]),
            str(units[slot]),
        ]

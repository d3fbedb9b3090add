"""A scenario at a glance, for programs and for people."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from modkit.games.civ4.scenarios.checks.structure import layout_findings
from modkit.games.civ4.scenarios.data import ScenarioData
from modkit.games.civ4.scenarios.entries import BlockEntry
from modkit.games.civ4.scenarios.scenario import Contents, number_in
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
    contents, settings = data.contents, Settings(RuleContext(data))
    schedule, notes = _schedule(data)
    width, height = contents.size if contents.map is not None else (None, None)
    world = (contents.map or {}).get("world size", "NONE")
    return {
        "kind": "scenario",
        "edition": contents.edition,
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
        "player_count": len(contents.players),
        "city_count": len(contents.file.blocks["City"]),
        "unit_count": len(contents.file.blocks["Unit"]),
        "mod": contents.game.get("ModPath") or None,
        "mod_folder": str(data.ruleset.mods[-1]) if data.ruleset.mods else None,
        "players": [_player(contents, slot) for slot in contents.players],
        "cities": [_city(contents, entry) for entry in contents.entries("city")],
        "notes": notes,
        "problems": [finding.as_json() for finding in _faults(data)],
    }


def sections(data: ScenarioData) -> list[Section]:
    schedule, notes = _schedule(data)
    notes += (f"Line {fault.place.line}: {fault.message}" for fault in _faults(data))
    slots = list(data.contents.players)
    return [
        Section("Scenario", (), [row for row in _facts(data, schedule) if row[1]]),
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


def _player(contents: Contents, slot: int) -> Report:
    texts = contents.texts(contents.players[slot])
    return {
        "id": f"player:{slot}",
        "slot": slot,
        "civilization": texts["CivType"],
        "leader": texts.get("LeaderType"),
        "team": number_in(texts, "Team"),
        "gold": number_in(texts, "StartingGold", 0),
    }


def _city(contents: Contents, entry: BlockEntry) -> Report:
    texts, (x, y) = contents.texts(entry.block), contents.spot(entry.block)
    return {
        "id": entry.id,
        "name": texts.get("CityName", ""),
        "owner": contents.owner(entry.block),
        "x": x,
        "y": y,
        "population": number_in(texts, "CityPopulation", 0),
    }


def _facts(data: ScenarioData, schedule: Schedule | None) -> Iterator[tuple[str, str]]:
    contents, game = data.contents, data.contents.game
    yield "Edition", contents.edition or ""
    yield "Mod", ", ".join(map(str, data.ruleset.mods)) or contents.mod_name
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
    yield "Map", "None" if contents.map is None else "{} × {}".format(*contents.size)
    for kind, title in (("City", "Cities"), ("Unit", "Units")):
        yield title, f"{len(contents.file.blocks[kind]):,}"


def _player_rows(data: ScenarioData) -> Iterator[list[str]]:
    contents = data.contents
    blocks = contents.file.blocks
    cities, units = (Counter(map(contents.owner, blocks[name])) for name in ("City", "Unit"))
    for slot, block in contents.players.items():
        texts = contents.texts(block)
        leader = data.ruleset.translated(texts.get("LeaderName", ""))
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

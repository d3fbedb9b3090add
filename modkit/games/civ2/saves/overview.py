"""The state of a saved game, for programs and for people."""

from collections.abc import Iterator
from typing import Any

from modkit.base.words import counted
from modkit.games.civ2.data.dates import next_oedo_turn
from modkit.games.civ2.data.names import named
from modkit.games.civ2.data.saved_game import LOST, NOT_BUILT, SavedGame, position_of
from modkit.model.address import Address
from modkit.model.sections import Section
from parsers.civ2.grid import Grid
from parsers.civ2.records import Record
from schemas.civ2.names import COLOURS

Report = dict[str, Any]
_STRONGEST_FIRST = ("war", "alliance", "peace", "cease_fire", "contact")


def map_size(grid: Grid) -> Report:
    return {"map_width": grid.doubled_width // 2, "map_height": grid.height, "maps": grid.map_count}


def summary(save: SavedGame) -> Report:
    file, dates, names = save.file, save.dates, save.names
    game, scenario, rules = file.game, file.scenario, save.text_files.rules
    turn, end, oedo = game["turn"], save.ending_turn, next_oedo_turn(game["turn"])
    return {
        "kind": save.path.suffix.lstrip(".").lower(),
        "version_hex": f"0x{file.edition.version:02X}",
        "edition": file.edition.name,
        "turn": turn,
        "date_label": dates.label(turn),
        "date_in_game": names.date(game["stored_date"], dates.is_monthly),
        "stored_date_value": game["stored_date"],
        "calendar": dates.kind,
        "schedule_turns": dates.schedule,
        "difficulty": game["difficulty"],
        "difficulty_name": named(names.difficulties, game["difficulty"], "Difficulty"),
        "turns_left": None if end is None else end - turn,
        "next_oedo_year": {"turn": oedo, "date_label": dates.label(oedo)},
        "simultaneous_moves": file.simultaneous_moves,
        **map_size(file.grid),
        "city_count": len(file.cities),
        "unit_count": len(file.units),
        "scenario": scenario and _scenario(scenario),
        "rules_file": str(rules.path) if rules else None,
        "tribes": [_tribe(save, slot) for slot in save.living_slots],
        "wonders": list(_wonders(save)),
        "cities": [_city(save, *item) for item in file.cities.items()],
        "units": [_unit(save, *item) for item in file.units.items()],
    }


def _scenario(scenario: Record) -> Report:
    numbers = {name: scenario[name] for name in ("increment", "start", "max_turns")}
    return {"name": scenario.text("name"), **numbers}


def _tribe(save: SavedGame, slot: int) -> Report:
    file, names, tribe = save.file, save.names, save.file.tribes[slot]
    others = (other for other in save.living_slots if other != slot)
    return {
        "id": f"tribe:{slot}",
        "slot": slot,
        "name": save.tribe_names[slot],
        "leader": names.leader(slot, file.tribe_names[slot], tribe),
        "colour": COLOURS[slot],
        "human": save.is_human(slot),
        "government": named(names.governments, tribe["government"], "Government"),
        "treasury": tribe["treasury"],
        "tax": tribe["tax"],
        "science": tribe["science"],
        "luxury": save.luxury(slot),
        "advances": [named(names.advances, n, "Advance") for n in save.advances(slot)],
        "treaties": [
            {"slot": other, "name": save.tribe_names[other], "terms": terms}
            for other in others
            if (terms := save.treaties(slot, other))
        ],
    }


def _wonders(save: SavedGame) -> Iterator[Report]:
    for number, slot in enumerate(save.file.game.numbers("wonders")):
        if slot != NOT_BUILT:
            city = save.file.cities.get(slot)
            yield {
                "id": f"wonder:{number}",
                "name": save.names.wonders[number],
                "lost": slot == LOST,
                "city": save.city_names.get(slot),
                "tribe": named(save.tribe_names, city["owner"], "Tribe") if city else None,
            }


def _piece(save: SavedGame, entry_id: str, name: str, record: Record) -> Report:
    owner = {
        "owner": record["owner"],
        "tribe": named(save.tribe_names, record["owner"], "Tribe"),
    }
    return {"id": entry_id, "name": name, **owner, **position_of(record)._asdict()}


def _city(save: SavedGame, slot: int, city: Record) -> Report:
    names = save.names
    built = [row for row in city.bits_on("improvements") if row in save.building_rows]
    return _piece(save, f"city:{slot}", city.text("name"), city) | {
        "size": city["size"],
        "building": names.production(city["building"]),
        "improvements": [named(names.improvements, row, "Improvement") for row in built],
        "yields": {
            name: city[f"{name}_yield"] for name in ("food", "shield", "trade", "science", "tax")
        },
    }


def _unit(save: SavedGame, slot: int, unit: Record) -> Report:
    name = named(save.names.units, unit["type"], "Unit")
    return _piece(save, f"unit:{slot}", name, unit) | {
        "veteran": bool(unit["veteran"]),
        "damage": unit["damage"],
        "home_city": save.city_names.get(save.home_city(unit)),
    }


def sections(report: Report) -> list[Section]:
    tribes, wonders = report["tribes"], report["wonders"]
    with_treaties = [tribe for tribe in tribes if tribe["slot"] and _treaty_text(tribe)]
    return [
        Section("Game", (), list(_game_rows(report))),
        Section(
            "Tribes, in order of play",
            ("Tribe", "Leader", "Government", "Gold", "Tax/sci/lux", "Advances", "Cities", "Units"),
            [_tribe_row(report, tribe) for tribe in tribes],
            [Address("tribe", tribe["id"]) for tribe in tribes],
        ),
        Section(
            "Treaties (what their bits mean is unverified)",
            (),
            [(tribe["name"], _treaty_text(tribe)) for tribe in with_treaties],
            [Address("tribe", tribe["id"], "treaties") for tribe in with_treaties],
        ),
        Section(
            "Wonders",
            (),
            [(w["name"], f"{w['city']} ({w['tribe']})" if w["city"] else "lost") for w in wonders],
            [Address("wonder", wonder["id"], "city") for wonder in wonders],
        ),
    ]


def _game_rows(report: Report) -> Iterator[tuple[str, str]]:
    oedo, left = report["next_oedo_year"], report["turns_left"]
    if report["read_only"]:
        yield "Read-only", report["read_only"]
    if report["scenario"]:
        yield "Scenario", report["scenario"]["name"] or "unnamed"
    yield "Made with", report["edition"]
    is_worded_apart = report["date_in_game"] != report["date_label"]
    in_game = f", shown as {report['date_in_game']}" * is_worded_apart
    yield "Turn", f"{report['turn']}: {report['date_label']}{in_game}"
    yield "Difficulty", report["difficulty_name"]
    yield "Turns left", "no end is coming" if left is None else f"{left:,}"
    yield "Next Oedo year", f"{oedo['date_label']} (turn {oedo['turn']})"
    if report["simultaneous_moves"] is not None:
        yield "Moves", "simultaneous" if report["simultaneous_moves"] else "in turn"
    yield "Map", f"{report['map_width']} × {report['map_height']}, {counted(report['maps'], 'map')}"
    yield "Names from", report["rules_file"] or "the stock game, as no RULES.TXT was found"


def _tribe_row(report: Report, tribe: Report) -> tuple[str, ...]:
    counts = (
        sum(item["owner"] == tribe["slot"] for item in report[part]) for part in ("cities", "units")
    )
    return (
        f"{tribe['name']} ({tribe['colour']}{', human' * tribe['human']})",
        tribe["leader"],
        tribe["government"],
        f"{tribe['treasury']:,}",
        "/".join(str(10 * tribe[rate]) for rate in ("tax", "science", "luxury")),
        *map(str, (len(tribe["advances"]), *counts)),
    )


def _treaty_text(tribe: Report) -> str:
    """Each other tribe under the strongest term that it has."""
    partners: dict[str, list[str]] = {term: [] for term in _STRONGEST_FIRST}
    for treaty in tribe["treaties"]:
        held = [term for term in partners if term in treaty["terms"]]
        if treaty["slot"] and held:
            partners[held[0]].append(treaty["name"])
    return "; ".join(
        f"{term.replace('_', '-')} with {', '.join(names)}"
        for term, names in partners.items()
        if names
    )

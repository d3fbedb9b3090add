"""A Civilization II save or scenario as tables."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from modkit.civ2.dates import Dates, schedule_for
from modkit.data.nodes import Node
from modkit.data.tables import Entry, GameData, Kind, Table
from modkit.errors import Place
from modkit.findings import Finding, Severity
from parsers.civ2.records import Record
from parsers.civ2.save import Save
from schemas.civ2.fields import FIELDS
from schemas.fields import FieldSpec, ValueType

_TITLES = {"game": "Game", "scenario": "Scenario", "city": "Cities", "unit": "Units"}


class ByteOrigin(NamedTuple):
    place: Place
    layer_name: str = ""
    comment: str = ""


class RecordEntry(Entry):
    def __init__(self, data: "Civ2Data", kind: str, id: str, record: Record) -> None:
        super().__init__(kind, id)
        self.record = record
        self._data = data

    def read(self) -> Node:
        record, path = self.record, self._data.place.file
        fields = [
            Node(
                spec.name,
                record.text(spec.name) if spec.type is ValueType.TEXT else str(record[spec.name]),
                origin=ByteOrigin(Place(path, offset=record.offset(spec.name))),
            )
            for spec in self._data.kind_spec(self.kind).children
        ]
        return Node(self.kind, "", tuple(fields), ByteOrigin(Place(path, offset=record.start)))


def dates_of(save: Save) -> Dates:
    game, scenario = save.game, save.scenario
    return Dates(
        schedule_for(game["difficulty"], game["large_map"], game["small_map"]),
        scenario["increment"] if scenario else 0,
        scenario["start"] if scenario else 0,
        game["launch_turn"],
    )


class Civ2Data(GameData):
    def __init__(self, path: Path, save: Save) -> None:
        super().__init__(Place(path))
        self.save = save

    def kinds(self) -> Sequence[Kind]:
        names = (name for name in FIELDS if name != "scenario" or self.save.scenario)
        return [Kind(name, _TITLES[name], is_fixed=True) for name in names]

    def read_table(self, kind: str) -> Table:
        save = self.save
        singles = {"game": save.game, "scenario": save.scenario}
        if record := singles.get(kind):
            return Table([RecordEntry(self, kind, kind, record)])
        slots = save.cities if kind == "city" else save.units if kind == "unit" else {}
        return Table(
            [RecordEntry(self, kind, f"{kind}:{n}", record) for n, record in slots.items()]
        )

    def kind_spec(self, kind: str) -> FieldSpec:
        has_maps = self.save.edition.is_test_of_time
        fields = tuple(spec for spec in FIELDS[kind] if has_maps or spec.name != "map")
        return FieldSpec(kind, ValueType.GROUP, fields)

    def name(self, entry: Entry) -> str:
        return entry.root.text_of("name")

    def general_problems(self) -> Sequence[Finding]:
        left = self.save.unexplained
        if not left:
            return []
        message = (
            f"{len(left):,} bytes follow the last section, so the file may not be laid out as "
            "Modkit expects. It is read-only."
        )
        place = Place(self.place.file, offset=left.start)
        return [Finding("unexplained-bytes", Severity.WARNING, place, message)]

    def summary(self) -> dict[str, Any]:
        save, dates = self.save, dates_of(self.save)
        game, scenario = save.game, save.scenario
        return {
            "kind": self.place.file.suffix.lstrip(".").lower(),
            "version_hex": f"0x{save.edition.version:02X}",
            "edition": save.edition.name,
            "turn": game["turn"],
            "date_label": dates.label(game["turn"]),
            "stored_date_value": game["stored_date"],
            "calendar": dates.kind,
            "schedule_turns": dates.schedule,
            "difficulty": game["difficulty"],
            "map_width": save.map_header["doubled_width"] // 2,
            "map_height": save.map_header["height"],
            "maps": save.map_count,
            "city_count": len(save.cities),
            "unit_count": len(save.units),
            "scenario": scenario
            and {"name": scenario.text("name")}
            | {name: scenario[name] for name in ("increment", "start", "max_turns")},
            "cities": [
                {"id": f"city:{slot}", "name": city.text("name")}
                | {name: city[name] for name in ("owner", "size", "x", "y")}
                for slot, city in save.cities.items()
            ],
            "problems": [problem.as_json() for problem in self.general_problems()],
        }

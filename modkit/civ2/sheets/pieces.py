"""Cities and units."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from modkit.civ2.contents import Contents
from modkit.civ2.names import named
from modkit.civ2.sheets.settings import RecordSheet
from modkit.civ2.sheets.sheet import Edit, filled_in, switch_nodes, value_node
from modkit.data.nodes import Node
from modkit.data.tables import Kind
from parsers.civ2.records import Record
from parsers.splice import Splice
from parsers.text import WESTERN
from schemas.civ2 import fields
from schemas.civ2.names import TRANSPORTER_ROW
from schemas.fields import FieldSpec

_PALACE = 1
_ENTERTAINER = 1
_JOB_BITS, _JOBS_STORED, _MOST_SPECIALISTS = 2, 16, 63


def building_rows(contents: Contents) -> range:
    """The improvements that a city's own record holds. Wonders point at their city instead."""
    return range(_PALACE, TRANSPORTER_ROW + contents.save.edition.is_test_of_time)


def warn_if_events_name(contents: Contents, name: str, edit: Edit) -> None:
    if not name or name.lower() == edit.text.lower():
        return
    if name.lower() in (WESTERN.decode(text).lower() for text in contents.save.event_strings):
        edit.warn(f"The save's own events name {name}, and will no longer match.")
    events = contents.companions.events
    lines = events.file.lines if events and contents.save.scenario else []
    uses = [n.line for n in lines if n.uncommented().text.partition("=")[2].lower() == name.lower()]
    if events and uses:
        edit.warn(f"{events.place(uses[0]).short} names {name}, and will no longer match.")


class CitySheet(RecordSheet):
    kind = Kind("city", "Cities", is_fixed=True)

    def keys(self) -> Mapping[str, Record]:
        return {f"city:{slot}": city for slot, city in self.contents.save.cities.items()}

    def name(self, key: Record) -> str:
        return key.text("name")

    def fields(self) -> Sequence[FieldSpec]:
        contents, names = self.contents, self.contents.names
        buildings = tuple(
            fields.switch(str(row), title=named(names.improvements, row, "Improvement"))
            for row in building_rows(contents)
        )
        specs = filled_in(
            fields.CITY, owner=contents.tribe_names, building=[*map(names.production, range(256))]
        )
        return [
            replace(spec, children=buildings) if spec.is_group else spec
            for spec in specs
            if spec.name in contents.save.edition.city
        ]

    def node(self, record: Record, spec: FieldSpec) -> Node:
        if spec.is_group:
            return switch_nodes(self.contents.path, record, spec)
        return super().node(record, spec)

    def write(self, key: Record, edit: Edit) -> Iterable[Splice]:
        match edit.tags:
            case ("improvements", row):
                return self._improvement(key, int(row), bool(edit.number))
            case ("size",):
                return [*_resize(key, edit.number), *self._sum_of_sizes(key, edit.number)]
            case ("name",):
                if not edit.text:
                    raise ValueError("a city needs a name")
                warn_if_events_name(self.contents, key.text("name"), edit)
        return super().write(key, edit)

    def _sum_of_sizes(self, city: Record, size: int) -> Iterator[Splice]:
        """A sum of 0 was never worked out. It stays so, for `check` to report."""
        owner, tribes = city["owner"], self.contents.save.tribes
        if owner < len(tribes) and tribes[owner]["sum_of_city_sizes"]:
            total = self.contents.city_sizes(owner) - city["size"] + size
            yield tribes[owner].with_number("sum_of_city_sizes", total)

    def _improvement(self, city: Record, row: int, is_built: bool) -> Iterator[Splice]:
        yield city.with_bit("improvements", row, is_built)
        if row == _PALACE and is_built:
            for other in self.contents.save.cities.values():
                if other is not city and other["owner"] == city["owner"]:
                    yield other.with_bit("improvements", _PALACE, is_on=False)


def _resize(city: Record, size: int) -> Iterator[Splice]:
    """Workers and specialists must add up to the size."""
    worked = city["worked_tiles"]
    while worked.bit_count() > size:
        worked ^= 1 << worked.bit_length() - 1
    specialists = size - worked.bit_count()
    if specialists > _MOST_SPECIALISTS:
        largest = worked.bit_count() + _MOST_SPECIALISTS
        raise ValueError(f"with the tiles that it works, this city can be at most size {largest}")
    jobs = 0
    for number in range(min(specialists, _JOBS_STORED)):
        job = (
            city["specialist_jobs"] >> _JOB_BITS * number & 0b11
            if number < city["specialists"]
            else 0
        )
        jobs |= (job or _ENTERTAINER) << _JOB_BITS * number
    yield city.with_number("size", size)
    yield city.with_number("specialist_jobs", jobs)
    yield city.with_bits(worked_tiles=worked, specialists=specialists)


class UnitSheet(RecordSheet):
    kind = Kind("unit", "Units", is_fixed=True)

    def keys(self) -> Mapping[str, Record]:
        return {f"unit:{slot}": unit for slot, unit in self.contents.save.units.items()}

    def name(self, key: Record) -> str:
        return named(self.contents.names.units, key["type"], "Unit")

    def fields(self) -> Sequence[FieldSpec]:
        contents = self.contents
        homes = {-1: "None"} | {
            slot: city.text("name") for slot, city in contents.save.cities.items()
        }
        specs = filled_in(
            fields.UNIT, owner=contents.tribe_names, orders=contents.names.orders, home_city=homes
        )
        return [spec for spec in specs if spec.name in contents.save.edition.unit]

    def node(self, record: Record, spec: FieldSpec) -> Node:
        if spec.name == "home_city":
            return value_node(
                spec.name, self.contents.home_city(record), self.contents.place(record, spec.name)
            )
        return super().node(record, spec)

    def write(self, key: Record, edit: Edit) -> Iterable[Splice]:
        if edit.field == "damage":
            hit_points = self.contents.names.hit_points(key["type"])
            if hit_points is None:
                edit.warn(
                    "No RULES.TXT gives this type's hit points, which damage must stay below."
                )
            elif edit.number >= hit_points:
                raise ValueError(
                    f"damage must be below the {hit_points} hit points of {self.name(key)}"
                )
        return super().write(key, edit)

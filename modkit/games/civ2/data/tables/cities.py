"""The cities, with their citizens and improvements."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from modkit.games.civ2.data.names import named
from modkit.games.civ2.data.saved_game import PALACE
from modkit.games.civ2.data.tables.base import Edit, RecordTable, switch_nodes, with_choices
from modkit.model.nodes import Node
from modkit.model.tables import Kind
from parsers.civ2.records import Record
from parsers.splice import Splice
from schemas.civ2 import fields
from schemas.fields import FieldSpec

_JOB_BITS = 2


class CityTable(RecordTable):
    """The cities, by slot."""

    kind = Kind("city", "Cities", is_fixed=True, name_field="name")

    def keys(self) -> Mapping[str, Record]:
        return {f"city:{slot}": city for slot, city in self.save.file.cities.items()}

    def name(self, key: Record) -> str:
        return key.text("name")

    def fields(self) -> Sequence[FieldSpec]:
        save, names = self.save, self.save.names
        buildings = tuple(
            fields.switch(str(row), title=named(names.improvements, row, "Improvement"))
            for row in save.building_rows
        )
        specs = with_choices(
            fields.CITY, owner=save.tribe_names, building=[*map(names.production, range(256))]
        )
        return [
            replace(spec, children=buildings) if spec.is_group else spec
            for spec in specs
            if spec.name in save.file.edition.city
        ]

    def node(self, record: Record, spec: FieldSpec) -> Node:
        if spec.is_group:
            return switch_nodes(self.save.path, record, spec)
        return super().node(record, spec)

    def write(self, key: Record, edit: Edit) -> Iterable[Splice]:
        match edit.tags:
            case ("improvements", row):
                return self._improvement(key, int(row), bool(edit.number))
            case ("size",):
                return [*_resize(key, edit.number), *self._sum_of_sizes(key, edit.number)]
            case ("name",) if not edit.text:
                raise ValueError("a city needs a name")
        return super().write(key, edit)

    def _sum_of_sizes(self, city: Record, size: int) -> Iterator[Splice]:
        """A sum of 0 was never worked out. It stays so, for `check` to report."""
        owner, tribes = city["owner"], self.save.file.tribes
        if owner < len(tribes) and tribes[owner]["sum_of_city_sizes"]:
            total = self.save.city_sizes(owner) - city["size"] + size
            yield tribes[owner].with_number("sum_of_city_sizes", total)

    def _improvement(self, city: Record, row: int, is_built: bool) -> Iterator[Splice]:
        yield city.with_bit("improvements", row, is_built)
        if row == PALACE and is_built:
            for other in self.save.file.cities.values():
                if other is not city and other["owner"] == city["owner"]:
                    yield other.with_bit("improvements", PALACE, is_on=False)


def _resize(city: Record, size: int) -> Iterator[Splice]:
    """The game puts new citizens on tiles by itself, but would leave specialists as they are."""
    worked = city["worked_tiles"]
    while worked.bit_count() > size:
        worked ^= 1 << worked.bit_length() - 1
    specialists = min(city["specialists"], size - worked.bit_count())
    yield city.with_number("size", size)
    if specialists < city["specialists"]:
        kept = (1 << _JOB_BITS * specialists) - 1
        yield city.with_number("specialist_jobs", city["specialist_jobs"] & kept)
    yield city.with_bits(worked_tiles=worked, specialists=specialists)

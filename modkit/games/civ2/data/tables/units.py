"""The units on the map."""

from collections.abc import Iterable, Mapping, Sequence

from modkit.games.civ2.data.names import named
from modkit.games.civ2.data.tables.base import Edit, RecordTable, value_node, with_choices
from modkit.model.nodes import Node
from modkit.model.tables import Kind
from parsers.civ2.records import Record
from parsers.splice import Splice
from schemas.civ2 import fields
from schemas.fields import FieldSpec


class UnitTable(RecordTable):
    """The units, by slot."""

    kind = Kind("unit", "Units", is_fixed=True)

    def keys(self) -> Mapping[str, Record]:
        return {f"unit:{slot}": unit for slot, unit in self.save.file.units.items()}

    def name(self, key: Record) -> str:
        return named(self.save.names.units, key["type"], "Unit")

    def fields(self) -> Sequence[FieldSpec]:
        save = self.save
        homes = {-1: "None", **save.city_names}
        specs = with_choices(
            fields.UNIT, owner=save.tribe_names, orders=save.names.orders, home_city=homes
        )
        return [spec for spec in specs if spec.name in save.file.edition.unit]

    def node(self, record: Record, spec: FieldSpec) -> Node:
        if spec.name == "home_city":
            return value_node(
                spec.name, self.save.home_city(record), self.save.place(record, spec.name)
            )
        return super().node(record, spec)

    def write(self, key: Record, edit: Edit) -> Iterable[Splice]:
        if edit.field == "damage":
            hit_points = self.save.names.hit_points(key["type"])
            if hit_points is None:
                edit.warn(
                    "No RULES.TXT gives this type's hit points, which damage must stay below."
                )
            elif edit.number >= hit_points:
                raise ValueError(
                    f"damage must be below the {hit_points} hit points of {self.name(key)}"
                )
        return super().write(key, edit)

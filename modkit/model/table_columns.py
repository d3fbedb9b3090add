"""The columns that a kind's table can have: its fields, and those derived from them.

`PrereqTech.iCost` is a field of the entry that another field names, and `iCost/iCombat` is one
number for each of another. A game may add a column such as `Era`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from math import isfinite

from modkit.base.errors import ModkitError, did_you_mean
from modkit.model.nodes import Node, in_words
from modkit.model.streaming import stream_entries
from modkit.model.tables import Entry, GameData
from schemas.fields import FieldSpec, ValueType, is_decimal, type_by_prefix
from schemas.table_rules import StageColumn

NAME, ID = "name", "id"
NO_ENTRY = ("", "NONE")
_NARROW = 15
"""A table with no more fields than this shows them all."""
_EMPTY = Node("")
_MOST_STEPS = 8


@dataclass(frozen=True)
class Column:
    """One value for each entry of a kind."""

    spec: FieldSpec
    read: Callable[[Entry], Node]
    """An omitted field has its default."""
    target: Callable[[], str | None] = lambda: None
    """The kind that its values name. Working that out may read many files."""
    is_derived: bool = True

    @property
    def name(self) -> str:
        return self.spec.name

    @property
    def is_number(self) -> bool:
        return self.spec.type in (ValueType.INTEGER, ValueType.DECIMAL)

    def words(self, entry: Entry) -> str:
        return in_words(self.read(entry), self.spec)

    def amount(self, node: Node) -> float | None:
        """None for a special value too, such as a cost of -1."""
        number = number_in(node.text)
        return number if number is not None and self.spec.is_amount(node.text) else None


def number_in(text: str) -> float | None:
    return float(text) if is_decimal(text) and isfinite(float(text)) else None


class TableColumns:
    """Finds a kind's columns by name, and reads each at most once."""

    def __init__(self, data: GameData, kind: str, *, has_stage: bool = True) -> None:
        self.data, self.kind, self._has_stage = data, kind, has_stage
        self._values: dict[tuple[str, bool], dict[str, Node]] = {}

    @cached_property
    def _fields(self) -> FieldSpec:
        return self.data.kind_spec(self.kind)

    @cached_property
    def names(self) -> list[str]:
        """The fields without the identifier, then the game's own derived column."""
        id_field = next((k.id_field for k in self.data.kinds() if k.name == self.kind), None)
        fields = [name for name in self._fields.ranks if name != id_field]
        return [*fields, self._stage.name] if self._stage else fields

    @cached_property
    def usual(self) -> list[str]:
        """Those to show until the user chooses."""
        fields = [name for name in self.names if name in self._fields.ranks]
        listed = self.data.table_rules.usual.get(self.kind, "").split()
        present = [name for name in listed if name in self.names]
        return present if present and len(fields) > _NARROW else fields

    @property
    def in_game_name(self) -> Column:
        return Column(FieldSpec(NAME), partial(_name, self.data))

    def find(self, name: str) -> Column:
        """In any letter case, and `cost` will do for `iCost`."""
        if spec := self._fields.child(name):
            target = partial(_target_of, self.data, self.kind, spec)
            return Column(spec, partial(_field, spec), target, is_derived=False)
        if name.count(".") + name.count("/") > _MOST_STEPS:
            raise ModkitError(f"{name} has too many parts for a column.")
        for mark, derive in (("/", self._ratio), (".", self._followed)):
            first, _, rest = name.partition(mark)
            if first and rest:
                return derive(self.find(first), rest)
        if self._stage and name.lower() == self._stage.name.lower():
            return self._stage
        if spelled := self._spelled(name.lower()):
            return self.find(spelled)
        if name.lower() == NAME:
            return self.in_game_name
        if name.lower() == ID:
            return Column(FieldSpec(ID), lambda entry: Node("", entry.id))
        raise ModkitError(f"{self.kind} has no field {name}.{did_you_mean(name, self.names)}")

    def present(self, names: Iterable[str]) -> list[Column]:
        """Passes over those that this data lacks, as another mod's choice may name them."""
        found = {}
        for name in names:
            with suppress(ModkitError):
                column = self.find(name)
                found[column.name] = column
        return [*found.values()]

    def values(self, *columns: Column) -> list[Mapping[str, Node]]:
        """For each column, every entry's value. One walk through the table reads them all."""
        keyed = [((column.name, column.is_derived), column) for column in columns]
        if unread := {key: (c, dict[str, Node]()) for key, c in keyed if key not in self._values}:
            for entry in stream_entries(self.data, self.kind, self.data.table(self.kind).positions):
                for column, values in unread.values():
                    values[entry.id] = column.read(entry)
            self._values |= {key: values for key, (_, values) in unread.items()}
        return [self._values[key] for key, _ in keyed]

    def ranks(self, column: Column) -> Mapping[str, int] | None:
        """The order of its values, if they name something like eras."""
        return _ranks(self.data, column)

    def sorted(self, ids: Iterable[str], column: Column, descending: bool) -> list[str]:
        """Numbers by their value and eras by their order, then text."""
        [values], ranks = self.values(column), self.ranks(column)

        def key(entry_id: str) -> tuple[int, float, str]:
            text = in_words(values[entry_id], column.spec)
            number = number_in(text) if ranks is None else ranks.get(text, -1)
            return (1, 0, text.lower()) if number is None else (0, number, "")

        return sorted(ids, key=key, reverse=descending)

    def _spelled(self, lower: str) -> str | None:
        fields = self._fields.ranks
        same = (name for name in fields if name.lower() == lower)
        prefixed = (name for name in fields if type_by_prefix(name) is not ValueType.TEXT)
        bare = (name for name in prefixed if name[1:].lower() == lower)
        return next(same, None) or (None if lower in (NAME, ID) else next(bare, None))

    def _followed(self, first: Column, rest: str) -> Column:
        target = None if first.spec.is_group else first.target()
        if target is None:
            raise ModkitError(f"{first.name} does not name one entry, so it has no {rest}.")
        other = TableColumns(self.data, target).find(rest)
        about = f"The {other.name} of its {first.name}."
        spec = replace(other.spec, name=f"{first.name}.{other.name}", help=about)
        return Column(spec, partial(_follow, self.data, first, target, other), other.target)

    def _ratio(self, first: Column, rest: str) -> Column:
        if not first.is_number:
            raise ModkitError(f"{first.name} is not a number, so it cannot be divided by {rest}.")
        if "/" in rest or not (second := self.find(rest)).is_number:
            raise ModkitError(f"{first.name} can be divided only by one number, not by {rest}.")
        about = f"{first.name} for each {second.name}."
        spec = FieldSpec(f"{first.name}/{second.name}", ValueType.DECIMAL, help=about)
        return Column(spec, partial(_divide, first, second))

    @cached_property
    def _stage(self) -> Column | None:
        stage = self.data.table_rules.stage
        if stage is None or not self._has_stage or self._fields.child(stage.name):
            return None
        fields, reader = self._fields.ranks, _StageReader(self.data, self.kind, stage)
        # Looking behind a dot reads another table, so that is left until it decides.
        if not (any(name in fields for name in stage.needs) or reader.needs):
            return None
        if not (spec := self.data.kind_spec(stage.kind).child(stage.field)):
            return None
        target = partial(_target_of, self.data, stage.kind, spec)
        return Column(FieldSpec(stage.name, spec.type, help=stage.help), reader.read, target)


class _StageReader:
    """Works out a `StageColumn`. It reads the technologies only when a cell is asked for."""

    def __init__(self, data: GameData, kind: str, stage: StageColumn) -> None:
        self._data, self._kind, self._stage = data, kind, stage

    @cached_property
    def needs(self) -> Sequence[Column]:
        fields = self._data.kind_spec(self._kind).ranks
        names = (name for name in self._stage.needs if name.partition(".")[0] in fields)
        return TableColumns(self._data, self._kind, has_stage=False).present(names)

    @cached_property
    def _of_tech(self) -> Column:
        return TableColumns(self._data, self._stage.kind).find(self._stage.field)

    def read(self, entry: Entry) -> Node:
        table, ranks = self._data.table(self._stage.kind), _ranks(self._data, self._of_tech)
        names = (leaf.text for column in self.needs for _, leaf in column.read(entry).leaves())
        stages = [self._of_tech.read(tech) for tech in map(table.get, names) if tech]
        if ranks is None:
            return max(stages, key=lambda node: number_in(node.text) or 0, default=_EMPTY)
        return max(stages, key=lambda node: ranks.get(node.text, -1), default=_EMPTY)


def _field(spec: FieldSpec, entry: Entry) -> Node:
    node = entry.root.child(spec.name)
    return Node(spec.name, spec.default) if node is None or node.is_empty else node


def _name(data: GameData, entry: Entry) -> Node:
    return Node("", data.name(entry))


def _target_of(data: GameData, kind: str, spec: FieldSpec) -> str | None:
    """For a list, the kind that the start of each row names."""
    specs = [spec]
    while specs[-1].children:
        specs.append(specs[-1].children[0])
    return specs[-1].refers_to or data.reference_target(kind, specs)


def _ranks(data: GameData, column: Column) -> Mapping[str, int] | None:
    is_name = column.spec.type is ValueType.TEXT and data.table_rules.ranked
    target = column.target() if is_name else None
    return data.table(target).positions if target in data.table_rules.ranked else None


def _follow(data: GameData, first: Column, target: str, other: Column, entry: Entry) -> Node:
    name = first.read(entry).text
    named = None if name in NO_ENTRY else data.table(target).get(name)
    return other.read(named) if named else _EMPTY


def _divide(first: Column, second: Column, entry: Entry) -> Node:
    above, below = (column.amount(column.read(entry)) for column in (first, second))
    if above is None or not below:
        return _EMPTY
    ratio = above / below
    return Node("", f"{ratio:.2f}".rstrip("0").rstrip(".") if abs(ratio) >= 1 else f"{ratio:.3g}")

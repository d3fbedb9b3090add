"""What the saves that Modkit only reads have in common."""

from abc import abstractmethod
from collections.abc import Iterable
from functools import cached_property

from modkit.base.errors import Place
from modkit.model.findings import Finding, worst_first
from modkit.model.nodes import Node, Origin
from modkit.model.tables import GameData
from schemas.fields import FieldSpec, ValueType


class ReadOnlySave(GameData):
    def __init__(self, place: Place) -> None:
        super().__init__(place)
        self._specs: dict[str, FieldSpec] = {}

    @abstractmethod
    def fields(self, kind: str) -> Iterable[FieldSpec]:
        """With the choices that this save gives them."""

    @abstractmethod
    def find_problems(self) -> Iterable[Finding]: ...

    def kind_spec(self, kind: str) -> FieldSpec:
        if kind not in self._specs:
            self._specs[kind] = FieldSpec(kind, ValueType.GROUP, tuple(self.fields(kind)))
        return self._specs[kind]

    def problems(self) -> list[Finding]:
        """No table has problems of its own, so the map's need not be read for them."""
        return list(self._problems)

    @cached_property
    def _problems(self) -> list[Finding]:
        return worst_first(self.find_problems())


def node_of(spec: FieldSpec, value: object, origin: Origin) -> Node:
    """A tuple gives the rows of a list, and a switch is 0 or 1."""
    if spec.row and isinstance(value, tuple):
        return Node(spec.name, "", tuple(node_of(spec.row, row, origin) for row in value), origin)
    return Node(spec.name, str(int(value) if isinstance(value, bool) else value), (), origin)

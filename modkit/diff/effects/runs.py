"""Running a rule while noting all that it looks at, for its chart and on the side too."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from modkit.model.address import Address
from modkit.model.nodes import Node
from modkit.model.tables import GameData
from modkit.rules.context import NoResultError, RuleContext, Trials
from modkit.rules.rule import Chart, Outcome, Rule

T = TypeVar("T")
Namer = Callable[[str, str], str]


@dataclass
class Run:
    outcome: Outcome | None = None
    failure: str = ""
    reads: set[Address] = field(default_factory=set)
    entries: set[Address] = field(default_factory=set)
    """Those that it looked into, with or without reading a value."""
    listed: set[str] = field(default_factory=set)
    """The kinds whose entries it went through, so that their number and order may matter."""

    @property
    def headline(self) -> str:
        return self.outcome.headline if self.outcome else "No result"

    @property
    def chart(self) -> Chart | None:
        return self.outcome.chart if self.outcome else None


class _Watched(RuleContext):
    def __init__(
        self, data: GameData, trials: Trials, namer: Namer, run: Run, is_brief: bool = False
    ) -> None:
        super().__init__(data, trials, data, is_brief=is_brief)
        self._namer, self._run = namer, run

    def unrecorded(self) -> RuleContext:
        return _Watched(self.data, self._trials, self._namer, self._run)

    def name(self, kind: str, entry_id: str) -> str:
        return self._namer(kind, entry_id)

    def record_read(self, address: Address, text: str) -> str:
        self._run.reads.add(address)
        return super().record_read(address, text)

    def peek(self, kind: str, entry_id: str) -> Node:
        self._run.entries.add(Address(kind, entry_id))
        return super().peek(kind, entry_id)

    def ids(self, kind: str) -> Sequence[str]:
        self._run.listed.add(kind)
        return super().ids(kind)

    def map_entries(self, kind: str, digest: Callable[[Node], T]) -> Mapping[str, T]:
        self._run.listed.add(kind)
        return super().map_entries(kind, digest)


def run_rule(
    rule: Rule,
    inputs: Mapping[str, Any],
    data: GameData,
    namer: Namer,
    trials: Trials | None = None,
    *,
    is_brief: bool = False,
) -> Run:
    run = Run()
    try:
        run.outcome = rule.compute(_Watched(data, trials or {}, namer, run, is_brief), **inputs)
    except NoResultError as error:
        run.failure = str(error)
    return run

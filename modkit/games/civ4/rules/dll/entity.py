"""The game's objects. A member's value is worked out when it is first read.

An object has a history: the calls with which the game would have set it up. To learn a member, just
the part of those calls that matters to that member is run.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from types import MethodType
from typing import Any, ClassVar, NamedTuple, Self

from modkit.base.memo import memoized
from modkit.games.civ4.rules.dll.assumptions import as_assumed
from modkit.games.civ4.rules.dll.consulted import Guessed, Trail, facts_in, is_plain
from modkit.games.civ4.rules.dll.run import Run
from modkit.interpreter.functions import Variant
from modkit.interpreter.numbers import EvaluationError, Guess
from modkit.interpreter.runtime import Runtime
from modkit.interpreter.slicing import Goal
from modkit.interpreter.values import Object, duplicate
from modkit.rules.context import Read

_PLAIN_MEMBER = re.compile(r"m_[ibe]([A-Z]\w*)")
_MOST_MEMBERS = 40
Answer = Callable[..., Any]


class Call(NamedTuple):
    """One step of a history. It is left out if the source has no such method."""

    this: "Entity"
    name: str
    arguments: Sequence[Any] = ()


class _AlsoNeededError(Exception):
    """The part that was run reads a member which it does not fill."""

    def __init__(self, history: "History", member: str) -> None:
        self.history, self.member = history, member


class History:
    """The calls that set up one object, or several of one class that affect each other."""

    def __init__(self, run: Run, calls: Callable[[], Iterable[Call]]) -> None:
        self._run, self._calls = run, calls
        self.drafts: dict[Entity, dict[str, Any]] | None = None
        """The members so far, while it is being run."""
        self.running = ""
        """The call that it has come to."""
        self._wanted = frozenset[str]()

    def draft_of(self, entity: "Entity", member: str) -> Any:
        assert self.drafts is not None
        draft = self.drafts.setdefault(entity, {})
        if member not in draft:
            if member not in self._wanted:
                raise _AlsoNeededError(self, member)
            draft[member] = self._run.linker.blank_member(entity.cls, member, self._run)
        return draft[member]

    def work_out(self, entity: "Entity", member: str) -> tuple[Any, Trail]:
        """Members that the part reads are filled with it, so that each changes in its turn."""
        run, together = self._run, _filled_together(self._run.runtime, entity.cls)
        outer, steps = (run.consulted, run.trace), run.own_steps
        run.depth_of_set_up += 1
        try:
            while len(wanted := together.get(member, frozenset([member]))) <= _MOST_MEMBERS:
                run.consulted, run.trace, self.drafts, self._wanted = [], None, {}, wanted
                try:
                    self._replay(entity, entity.goal(*wanted))
                    return self.draft_of(entity, member), run.consulted
                except _AlsoNeededError as error:
                    if error.history is not self:
                        raise
                    together[member] = wanted | {error.member}
            raise EvaluationError(f"{member} depends on too much of the game to be worked out")
        finally:
            (run.consulted, run.trace), self.drafts, self.running = outer, None, ""
            run.depth_of_set_up -= 1
            run.setting_up += run.own_steps - steps

    def _replay(self, entity: "Entity", goal: Goal) -> None:
        run, calls = self._run, [*self._calls()]
        for this in dict.fromkeys([entity, *(call.this for call in calls)]):
            run.linker.construct(this.cls, run, this, (), Variant(goal, keeps_result=False))
        for this, name, arguments in calls:
            run.runtime.sought.add((f"{this.cls}::{name}", goal))
            if run.has(this, name):
                self.running = name
                run.call(this, name, *arguments, goal=goal)


class Entity(Object):
    """One of the game's own objects, such as a player. Our methods stand in for the source's."""

    not_followed: ClassVar[tuple[str, ...]] = ()
    """Methods whose effects are no part of its history, as the inputs give the state instead."""
    reads_xml: ClassVar[bool] = False

    def __init__(self, run: Run, cls: str, key: object, label: str = "") -> None:
        """Reading a member counts as an assumption if there is a `label` to name it by."""
        super().__init__(cls, {})
        self.run, self.key, self.label = run, key, label
        self.history = History(run, self.calls)
        self._trails: dict[str, Trail] = {}

    def calls(self) -> Iterable[Call]:
        return ()

    @classmethod
    def goal_for(cls, source_class: str, names: Iterable[str]) -> Goal:
        return Goal(source_class, frozenset(names), cls.opaque(), cls.reads_xml)

    @classmethod
    @cache
    def opaque(cls) -> frozenset[str]:
        return frozenset((*cls.offered, *cls.not_followed))

    def native(self, name: str) -> Answer | None:
        function = self.offered.get(name)
        if function is None and name.endswith("INLINE"):
            function = self.offered.get(name.removesuffix("INLINE").removesuffix("_"))
        return function and MethodType(function, self)

    def copy(self) -> Self:
        return self

    def goal(self, *names: str) -> Goal:
        return self.goal_for(self.cls, names)

    def call(self, name: str, *arguments: Any) -> Any:
        return self.run.call(self, name, *arguments)

    def work_out(self, member: str) -> tuple[Any, Trail]:
        return self.history.work_out(self, member)

    def __setitem__(self, member: str, value: Any) -> None:
        if self.history.drafts is None:
            self.fields[member], self.run.has_changed = value, True
        else:
            self.history.drafts.setdefault(self, {})[member] = value

    def __getitem__(self, member: str) -> Any:
        if member in self.fields and self.history.drafts is None:
            if trail := self._trails.get(member):
                self.run.consulted.append(trail)
            return self.fields[member]
        if getter := self._getter_of(member):
            return getter()
        if self.history.drafts is not None:
            return self.history.draft_of(self, member)
        value, trail = self._recalled(member)
        if self.label:
            value, trail = self._assumed(member, value, trail)
        self.fields[member], self._trails[member] = value, trail
        self.run.consulted.append(trail)
        return value

    def _getter_of(self, member: str) -> Answer | None:
        """Code may read `m_iFood` where we answer `getFood`."""
        stem = _PLAIN_MEMBER.fullmatch(member)
        return (self.native(f"get{stem[1]}") or self.native(f"is{stem[1]}")) if stem else None

    def _recalled(self, member: str) -> tuple[Any, Trail]:
        run, key = self.run, (self.cls, self.key, member)
        if known := run.memory.recall(key, run.inputs):
            return duplicate(known.value), known.trail
        if self.label and run.is_overridden(f"{self.label}.{member}"):
            plain = run.linker.member_type(self.cls, member)
            if plain.name and not (plain.create or plain.is_pointer):
                return plain.convert(0), []  # The user's value holds even if ours cannot be had.
        value, trail = self.work_out(member)
        if is_plain(value):
            run.memory.keep(key, duplicate(value), trail)
        return value, trail

    def _assumed(self, member: str, value: Any, trail: Trail) -> tuple[Any, Trail]:
        """What no XML had a part in is a guess, since Python or the course of a game may set it."""
        run, is_guess = self.run, not any(isinstance(fact, Read) for fact in facts_in(trail))

        def assume(name: str, usual: int) -> Any:
            grows = run.is_later and is_guess and self._changes_each_turn(member)
            chosen = type(usual)(run.assume(name, usual, grows=grows))
            if is_guess and type(usual) is int and not usual and not run.is_overridden(name):
                run.consulted.append(Guessed(name))
                return Guess(name)
            return chosen

        first = len(run.consulted)
        value = as_assumed(run, f"{self.label}.{member}", value, assume)
        trail, run.consulted[first:] = [trail, *run.consulted[first:]], []
        return value, trail

    def _changes_each_turn(self, member: str) -> bool:
        graph = self.run.linker.call_graph(self.cls, self.opaque())
        return graph.leads_to("doTurn", frozenset([member]))


@memoized
def _filled_together(runtime: Runtime, cls: str) -> dict[str, frozenset[str]]:
    return {}


def always(value: Any) -> Answer:
    """An answer for a table of methods."""
    return lambda *_: value


def given(name: str, usual: Any, kind: str = "", *, grows: bool = False) -> Answer:
    """An answer from the rule's inputs. `usual`, which may be a function of the run, is assumed."""

    def answer(entity: Entity, *_: Any) -> Any:
        run = entity.run
        return run.given_or(
            name, lambda: usual(run) if callable(usual) else usual, kind, grows=grows
        )

    return answer

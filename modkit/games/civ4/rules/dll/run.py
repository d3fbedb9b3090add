"""One run of a mod's C++: its inputs, its assumptions, and its view of the XML's tables."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from modkit.base.errors import ModkitError
from modkit.base.memo import memoized
from modkit.games.civ4.data.entries import VALUE
from modkit.games.civ4.rules.dll.consulted import (
    Assumed,
    Given,
    Guessed,
    Memory,
    Remark,
    Trail,
    facts_in,
)
from modkit.games.civ4.rules.dll.containers import EnumMap
from modkit.games.civ4.rules.reading import define
from modkit.interpreter.functions import TRACED, WHOLE, Function, Variant, nearest_overload
from modkit.interpreter.machine import MOST_STEPS, Machine
from modkit.interpreter.numbers import EvaluationError, Guess, GuessError, enum_type, whole
from modkit.interpreter.runtime import Runtime
from modkit.interpreter.slicing import Goal
from modkit.interpreter.trace import Trace
from modkit.interpreter.values import ANY, Text
from modkit.model.address import Address
from modkit.model.tables import GameData, Table
from modkit.rules.assumptions import ASSUME, override_for
from modkit.rules.context import NoResultError, Read, RuleContext
from modkit.rules.inputs import Number, OneEntry, Switch
from parsers.cpp.program import Scope
from schemas.civ4.references import define_target
from schemas.civ4.tables import DEFINE, STOCK_KINDS
from schemas.fields import INT32_MIN

_ENUMS = {"WorldInfo": "WorldSizeTypes", "MPOptionInfo": "MultiplayerOptionTypes"}
_KINDS = {enum: kind for kind, enum in _ENUMS.items()}
_BY_PREFIX = {kind.removesuffix("Info").upper(): kind for kind in STOCK_KINDS}
_LONG_CALL = 1500
_NO_KEY = object()
_GROWS = "changes as the game goes on"


class UndecidedError(NoResultError):
    """The result would rest on a guess."""

    def __init__(self, names: Sequence[str], why: str) -> None:
        super().__init__(
            f"The mod's formula is decided by {' and '.join(names)}, which {why}, and no input "
            f"gives it. To try a value, set {ASSUME}{names[0]}."
        )
        self.names = names


class Run(Machine):
    """A machine that reads a rule's data, and notes all that it looks at."""

    def __init__(
        self, runtime: Runtime, context: RuleContext, mod: GameData, inputs: Mapping[str, Any]
    ) -> None:
        """`mod` is the XML behind the context's data, which may be a scenario's."""
        super().__init__()
        self.runtime, self.linker, self.inputs = runtime, runtime.linker, inputs
        self.context, self._mod = context.unrecorded(), mod
        self.memory = Memory(context, runtime, inputs.get("slot", 0))
        self.is_later = False
        """The game is under way, so what a new player has is only a guess."""
        self.has_changed = False
        """The formula has changed the game, so that what it reads may no longer be as set up."""
        self.overflows: list[int] = []
        self._once: dict[object, tuple[Any, Trail]] = {}
        self.depth_of_set_up = 0
        """How many histories are being run."""
        self.setting_up = 0
        """The steps that went into members, which a later run may find remembered."""

    def begin(self, trace: Trace | None) -> None:
        """A new question, with fresh bounds. The objects keep their state."""
        self.trace, self.steps_left, self.setting_up = trace, MOST_STEPS, 0
        self.consulted, self.overflows = [], []

    @property
    def own_steps(self) -> int:
        return MOST_STEPS - self.steps_left - self.setting_up

    def overflowed(self, value: int) -> None:
        self.overflows.append(value)

    def given(self, name: str) -> Any:
        """An input, or None if the rule has none of this name."""
        value = self.inputs.get(name)
        self.consulted.append(Given(name, value))
        return value

    def given_or(
        self, name: str, usual: Callable[[], Any], kind: str = "", *, grows: bool = False
    ) -> Any:
        """With a `kind`, it names an entry. What `grows` in play is known only at first."""
        value = self.given(name)
        value = self.assume(name, usual(), kind, grows=grows) if value is None else value
        return self.entry(kind, value) if kind else value

    def assume(self, name: str, usual: Any, kind: str = "", *, grows: bool = False) -> Any:
        text = override_for(name, self.context.overrides)
        value = usual if text is None else self._read_override(name, text, usual, kind)
        self.consulted.append(Assumed(name, value if isinstance(value, bool | str) else int(value)))
        if text is None and grows and self.is_later:
            raise UndecidedError([name], _GROWS)
        return value

    def call(
        self,
        this: Any,
        name: str,
        *arguments: Any,
        goal: Goal | None = None,
        keeps_result: bool = False,
    ) -> Any:
        """A function of the source. A mod may have added parameters to it, or dropped the last."""
        function = self._function(this, name, arguments)
        if function is None:
            full = f"{this.cls}::{name}" if this else name
            raise NoResultError(f"The mod's C++ has no {full}, with which the game works this out.")
        is_traced = self.trace is not None
        variant = Variant(goal, keeps_result, is_traced) if goal else TRACED if is_traced else WHOLE
        return function.invoke(self, this, arguments[: len(function.parameters)], variant)

    def has(self, this: Any, name: str) -> bool:
        return bool(self._overloads(this, name))

    def text_from(self, this: Any, name: str, *arguments: Any) -> str:
        """What a function writes into the string that it takes first."""
        self.call(this, name, text := Text(), *arguments)
        return text.text

    def number(self, value: Any) -> int:
        """A result, unless a guess has decided it."""
        if isinstance(value, Guess):
            raise GuessError(value)
        if not any(isinstance(fact, Read) for fact in facts_in(self.consulted)):
            for fact in facts_in(self.consulted):
                if isinstance(fact, Guessed):  # It has ended the formula before any XML was read.
                    raise GuessError(Guess(fact.name))
        return whole(value)

    def is_overridden(self, name: str) -> bool:
        return override_for(name, self.context.overrides) is not None

    def once(self, key: object, work_out: Callable[[], Any]) -> Any:
        """Something that stays the same throughout the run."""
        if key not in self._once:
            first, value = len(self.consulted), work_out()
            self._once[key] = value, self.consulted[first:]
        value, trail = self._once[key]
        self.consulted.append(trail)
        return value

    def const_call(self, function: object, this: Any, invoke: Callable[[], Any]) -> Any:
        """One that goes through a long table is remembered, and its lines are no steps."""
        key = function, getattr(this, "key", _NO_KEY)
        if self.has_changed or self.depth_of_set_up or key[1] is _NO_KEY:
            return invoke()
        if known := self.memory.recall(key, self.inputs):
            self.consulted.append(known.trail)
            return known.value
        first, steps = len(self.consulted), self.own_steps
        calls = len(self.trace.calls) if self.trace else 0
        value = invoke()
        if self.own_steps - steps > _LONG_CALL and isinstance(value, int | float):
            self.memory.keep(key, value, self.consulted[first:])
            self.setting_up += self.own_steps - steps
            self.has_changed = False  # Being const, it has at most filled a cache of its own.
            if self.trace:
                del self.trace.calls[calls:]
        return value

    def remembered(self, key: object, work_out: Callable[[], Any]) -> Any:
        """A number that earlier runs may have worked out from the same values."""
        if known := self.memory.recall(key, self.inputs):
            self.consulted.append(known.trail)
            return known.value
        first, value = len(self.consulted), work_out()
        self.memory.keep(key, value, self.consulted[first:])
        return value

    def require_reading(self, name: str) -> None:
        """A formula that ignores the input which its rule is about has only state to go by."""
        facts = [*facts_in(self.consulted)]
        if self.is_later and not any(isinstance(f, Given) and f.name == name for f in facts):
            assumed = dict.fromkeys(fact.name for fact in facts if isinstance(fact, Assumed))
            if guessed := [n for n in assumed if not self.is_overridden(n)]:
                raise UndecidedError(guessed, _GROWS)

    @contextmanager
    def untraced(self) -> Iterator[None]:
        trace, self.trace = self.trace, None
        try:
            yield
        finally:
            self.trace = trace

    def is_kind(self, kind: str) -> bool:
        return kind in STOCK_KINDS or self._mod.has_kind(kind)

    def ids(self, kind: str) -> Sequence[str]:
        self.consulted.append(Address(kind))
        return _ids(self.context.data.table(kind))

    def entry(self, kind: str, entry_id: str) -> int:
        """As the code has it: its position, in the table's enum type."""
        position = self.context.data.table(kind).positions.get(entry_id)
        if position is None:
            raise NoResultError(f"There is no {kind} called {entry_id}.")
        return enum_of(kind)(position)

    def no_entry(self, kind: str) -> int:
        return enum_of(kind)(-1)

    def by_entry(self, kind: str, entry_ids: Sequence[str | None]) -> EnumMap:
        """An array of entries, which serves as a map by an enum too."""
        array = EnumMap(ANY, len(entry_ids), self.no_entry(kind))
        array.items = {n: self.entry(kind, each) for n, each in enumerate(entry_ids) if each}
        return array

    def id_at(self, kind: str, position: Any) -> str:
        ids = _ids(self.context.data.table(kind))
        if not 0 <= whole(position) < len(ids):
            raise EvaluationError(f"it asks for {kind} number {whole(position):,} of {len(ids):,}")
        return ids[int(position)]

    def position_of(self, name: str) -> int:
        """The game keeps all tables' Types in one list, and gives -1 for one that is not there."""
        likely = _BY_PREFIX.get(name.partition("_")[0])
        if likely and self.context.has(likely, name):
            return int(self.entry(likely, name))
        for kind in self._mod.likely_kinds(name) if name not in ("", "NONE") else ():
            if self.context.has(kind, name):
                return int(self.entry(kind, name))
        return -1

    def define(self, name: str, default: int | None = None) -> int:
        address, context = Address(DEFINE, name, VALUE), self.context
        self.consulted.append(address)
        if not context.has(DEFINE, name):
            if default is None:
                self.consulted.append(Remark(f"No file defines {name}, so the game takes it as 0."))
            return default or 0
        text = context.peek(DEFINE, name).text_of(VALUE)
        if text != "0" or not name.endswith("_CALLBACK"):  # One that is off is not worth a link.
            self.consulted.append(Read(address, text))
        is_a_name = define_target(name) or (text.isidentifier() and self._is_looked_up(name))
        return self.position_of(text) if is_a_name else define(context, name)

    def _is_looked_up(self, name: str) -> bool:
        """Whether the DLL turns the define's text into a position, once the tables are loaded."""
        functions = self.linker.methods("CvXMLLoadUtility", "SetPostGlobalsGlobalDefines")
        return any(f'"{name}"' in each.text for each in functions)

    def _function(self, this: Any, name: str, arguments: Sequence[Any]) -> Function | None:
        chosen, key = _chosen(self.runtime), (this and this.cls, name, *map(type, arguments))
        if key not in chosen:
            chosen[key] = nearest_overload(
                self._overloads(this, name), arguments, self.runtime.program.ancestry
            )
        return chosen[key]

    def _overloads(self, this: Any, name: str) -> Sequence[Function]:
        return self.linker.methods(this.cls, name) if this else self.linker.functions(name, Scope())

    def _read_override(self, name: str, text: str, usual: Any, kind: str) -> Any:
        label, data = ASSUME + name, self.context.data
        try:
            if kind:
                return OneEntry(label, label, kind).parse(text, data)
            if isinstance(usual, bool):
                return Switch(label, label).parse(text, data)
            return Number(label, label, minimum=INT32_MIN).parse(text, data)
        except ModkitError as error:
            raise NoResultError(error.cause) from None


def enum_of(kind: str) -> Callable[[int], int]:
    return enum_type(_ENUMS.get(kind) or f"{kind.removesuffix('Info')}Types")


def kind_of(enum: str) -> str:
    return _KINDS.get(enum) or f"{enum.removesuffix('Types')}Info"


@memoized
def _ids(table: Table) -> list[str]:
    return list(table.positions)


@memoized
def _chosen(runtime: Runtime) -> dict[object, Function | None]:
    return {}

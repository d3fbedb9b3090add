"""A rule backwards: the values of one field that give a wanted result."""

import re
from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from modkit.base.errors import ModkitError
from modkit.base.words import listed
from modkit.model.address import Address
from modkit.model.changes import setting
from modkit.model.paths import top_field
from modkit.rules.context import Trials
from modkit.rules.field_readers import rule_reading
from modkit.rules.inputs import read_inputs
from modkit.rules.preview import Evaluation, evaluate
from modkit.rules.rule import Rule
from modkit.solver.number_search import Attempt, End, Search, Span, finished
from modkit.solver.targets import Relation, Target, TargetScale, part_named, parts_of_result, worded
from modkit.workspace.workspace import Workspace
from schemas.fields import FieldSpec, ValueType, read_integer

_MOST_SHOWN = 6
_PERCENTAGE = re.compile(r"(-?[0-9]+(?:\.[0-9]+)?)\s*%")


@dataclass(frozen=True)
class Choice:
    """The values that give one result."""

    result: str
    spans: Sequence[Span]
    value: int
    """The one that changes the field least."""

    def __str__(self) -> str:
        more = len(self.spans) - _MOST_SHOWN
        shown = "; ".join(map(str, self.spans[:_MOST_SHOWN]))
        return shown + (f"; and {more:,} more ranges" if more > 0 else "")


@dataclass(frozen=True)
class Answer:
    """What solving for a target found."""

    target: Target
    hit: Choice | None
    nearest: Sequence[Choice]
    """Without a hit: the closest result on each side of the target, the closer one first."""
    notes: Sequence[str]


def can_solve_for(spec: FieldSpec) -> bool:
    return spec.type is ValueType.INTEGER and not spec.locked


def is_same_field(workspace: Workspace, one: Address, other: Address) -> bool:
    """A row of a list can be named by its number or by its key."""
    if one[:2] != other[:2] or top_field(one.field) != top_field(other.field):
        return False
    return workspace.locate(one).indexes == workspace.locate(other).indexes


class Solver:
    """Finds the values of one field that make a rule give a target, on the data as it now is."""

    def __init__(
        self, workspace: Workspace, rule: Rule, given: Mapping[str, object], address: Address
    ) -> None:
        self.rule, self.address, self._data = rule, address, workspace.data
        self._workspace = workspace
        self._location = location = workspace.locate(address)
        spec = location.spec
        if not can_solve_for(spec):
            cause = spec.locked or f"it is a {spec.type.value}, not a whole number"
            raise ModkitError(f"{address} cannot be solved for: {cause}", location.deepest.place)
        self.current = read_integer(location.node.text if location.node else spec.default) or 0
        self.inputs = read_inputs(rule.inputs, given, self._data)
        self._as_it_is = self._evaluate({})
        if not self._is_read():
            # Asking about Epic's field means Epic, unless the conditions say otherwise.
            key = next(iter(location.keys.values()), "")
            _, implied = rule_reading(address, key, [rule], given, self._data) or (rule, {})
            self.inputs = read_inputs(rule.inputs, {**implied, **given}, self._data)
            self._as_it_is = self._evaluate({})
        least, most = spec.amounts
        self._sensible = Span(
            spec.minimum if least is None else max(least, spec.minimum),
            spec.maximum if most is None else min(most, spec.maximum),
            End.LIMIT,
            End.LIMIT,
        )
        # A range stops at special values. Without any it may go on, but nothing there is offered.
        low = self._sensible.low if spec.special else spec.minimum
        self._search = Search(self._attempt_amount, low, spec.maximum, self.current)

    def first_tries(self) -> Iterator[None]:
        """The first tries, which do not depend on the target. It yields after each."""
        return self._search.trying(self._search.ladder)

    def parts(self) -> dict[str, bool]:
        """Each part of the result, and whether the field was seen to change it."""
        search = self._search
        for _ in self.first_tries():
            pass
        closest_first = sorted(search.ladder, key=lambda value: abs(value - self.current))
        names = dict.fromkeys(name for v in closest_first for name in search.tried[v].parts)
        if not names:
            raise ModkitError(f"{self.rule.name} has no result. {self._as_it_is.failure}")
        parts = {n: len({*search.results(n, search.ladder).values()}) > 1 for n in names}
        if not any(parts.values()) and not self._is_read():
            fields = dict.fromkeys(read.address for read in self._as_it_is.reads)
            raise ModkitError(
                f"under these conditions, {self.rule.name} does not read {self.address}. "
                f"It reads {listed(fields, 12) or 'no field'}."
            )
        return parts

    def affected_parts(self) -> list[str]:
        """Those that the field changes, or else all."""
        parts = self.parts()
        return [name for name, changes in parts.items() if changes] or [*parts]

    def usual_part(self) -> str:
        """What the headline is about. Unless the rule says, that is most often the last."""
        names, present = self.affected_parts(), self._attempt(self.current).parts
        if self.rule.main and self.rule.main.name in names:
            return self.rule.main.name
        return next((name for name in reversed(names) if name in present), names[0])

    def result_at(self, value: int, part: str) -> str:
        attempt = self._attempt(value)
        return worded(attempt.parts[part]) if part in attempt.parts else "no result"

    def unit(self, part: str) -> str:
        """Blank unless the preview shows this part in another unit."""
        main = self.rule.main
        return main.unit if main and main.name == part else ""

    def solve(self, target: Target) -> Answer:
        return finished(self.solving(target))

    def solving(self, target: Target) -> Generator[None, None, Answer]:
        """As `solve`, but it yields after each try."""
        search = self._search
        yield from self.first_tries()
        target = self._without_percent_sign(replace(target, part=self._part(target.part)))
        examples = search.results(target.part, search.ladder).values()
        scale = TargetScale(target, examples)
        spans, is_cut_short = yield from search.finding(target.part, scale)
        spans, nearest = self._offered(spans), []
        yield from search.trying(() if spans else (self._sensible.low, self._sensible.high))
        for result in () if spans else self._closest_results(target.part, scale):
            near = TargetScale(Target(result, Relation.EXACTLY), examples)
            found = yield from search.finding(target.part, near)
            nearest += [self._choice(result, kept)] if (kept := self._offered(found.spans)) else []
        hit = self._choice(str(target), spans) if spans else None
        return Answer(target, hit, nearest, [*self._notes(target.part, spans, is_cut_short)])

    def _part(self, text: str) -> str:
        parts, main = self.parts(), self.rule.main
        if main and main.name not in parts and text.lower() in ("", main.name):
            why = "".join(f" {note}" for note in self._as_it_is.notes)
            raise ModkitError(
                f"under these conditions, {self.rule.name} has no {main.name}.{why} "
                f"Choose a part of the result with --part: {listed(parts, 20)}"
            )
        if text:
            return part_named(text, parts)
        candidates = self.affected_parts()
        if main and main.name in candidates:
            return main.name
        if len(candidates) > 1:
            raise ModkitError(f"choose a part of the result with --part: {listed(candidates, 20)}")
        return candidates[0]

    def _without_percent_sign(self, target: Target) -> Target:
        main, percent = self.rule.main, _PERCENTAGE.fullmatch(target.text.strip())
        if not (percent and main and main.name == target.part):
            return target
        return replace(target, text=f"{(Decimal(percent[1]) * main.to_a_percent).normalize():f}")

    def _offered(self, spans: Sequence[Span]) -> list[Span]:
        """Those that have a value which makes sense."""
        return [span for span in spans if self._sensible.nearest_to(span.low) in span]

    def _choice(self, result: str, spans: Sequence[Span]) -> Choice:
        values = (span.nearest_to(self._sensible.nearest_to(self.current)) for span in spans)
        return Choice(result, spans, min(values, key=lambda value: abs(value - self.current)))

    def _closest_results(self, part: str, scale: TargetScale) -> list[str]:
        results = [r for value, r in self._search.results(part).items() if value in self._sensible]
        ranked = {rank: result for result in results if (rank := scale.rank(result)) is not None}
        if (goal := scale.goal) is None:
            return []
        below, above = [r for r in ranked if r < goal], [r for r in ranked if r > goal]
        closest = filter(None, (max(below, default=None), min(above, default=None)))
        by_distance = sorted(closest, key=lambda rank: abs(float(rank[0] - goal[0])))
        return [worded(ranked[rank]) for rank in by_distance]

    def _notes(self, part: str, spans: Sequence[Span], is_cut_short: bool) -> Iterator[str]:
        search, spec = self._search, self._location.spec
        seen = dict.fromkeys(map(worded, search.results(part).values()))
        if len(seen) == 1:
            yield "Under these conditions, no value that was tried changes this result."
        elif not spans and not any(character.isdecimal() for word in seen for character in word):
            yield f"The results that were seen: {listed(seen, 12)}."
        for span in spans:
            ends = (span.low_end, span.low, "Below"), (span.high_end, span.high, "Above")
            for end, value, beyond in ends:
                if end is End.OVERFLOW:
                    yield f"{beyond} {value:,}, the game's arithmetic overflows."
                elif end is End.LIMIT and value in (spec.minimum, spec.maximum):
                    yield f"{beyond} {value:,}, the field cannot hold the value."
                elif end is End.LIMIT:
                    yield f"{beyond} {value:,}, the value is no amount."
        if spec.special:
            yield f"Special values are left out: {spec.special_in_words}."
        if search.always_overflows:
            yield "The rule overflows whatever this field is, so ranges may be missing."
        elif any(attempt.overflows for attempt in search.tried.values()):
            yield "Values that overflow are left out, even if one hits the target by chance."
        if is_cut_short:
            yield "The result jumps about too much to follow. Ranges may be missing."
        elif len(search.ladder) <= search.high - search.low:
            yield (
                "Values are searched, not all tried. If the result rises and falls between "
                "two tries, a range or a gap in one can be missed."
            )
        yield from self._as_it_is.caveats

    def _is_read(self) -> bool:
        reads = self._as_it_is.reads
        return any(is_same_field(self._workspace, read.address, self.address) for read in reads)

    def _attempt_amount(self, value: int) -> Attempt:
        return self._attempt(value) if self._location.spec.is_amount(str(value)) else Attempt({})

    def _attempt(self, value: int) -> Attempt:
        try:
            root = setting(self._location, str(value)).applied_to(self._location.root)
        except ModkitError:
            return Attempt({})  # The field takes only certain values.
        tried = self._evaluate({self.address.without_field: root})
        outcome = tried.outcome
        parts = {**dict(parts_of_result(outcome.result)), **outcome.sums} if outcome else {}
        return Attempt(parts, tried.overflows)

    def _evaluate(self, trials: Trials) -> Evaluation:
        return evaluate(self.rule, self.inputs, self._data, trials, is_brief=True)

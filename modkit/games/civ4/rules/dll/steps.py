"""From a run's trace to a rule's steps, and from what it consulted to what the rule has read."""

from collections import Counter
from collections.abc import Iterable, Iterator

from modkit.games.civ4.data.dll_source import DllSource
from modkit.games.civ4.rules.dll.consulted import Assumed, Remark, Trail, facts_in
from modkit.interpreter.trace import Line, Trace, in_words
from modkit.model.address import Address
from modkit.rules.context import Code, Read, RuleContext

_MOST_STEPS, _MOST_REPEATS, _MOST_OTHER_READS = 40, 3, 40


def record_steps(context: RuleContext, trace: Trace, trail: Trail, source: DllSource) -> None:
    """One for each line that changed the value on its way to the result, or that read a field."""
    shown = set[Read]()
    for line in _few(each for each in trace.leading_to_the_result() if not each.only_passes_on):
        reads = [r for r in _reads(context, trail[line.first : line.last]) if r not in shown]
        if reads or line.has_changed_a_value:
            shown.update(reads)
            _record(context, reads)
            is_whole = isinstance(line.value, int) and not isinstance(line.value, bool)
            code = Code(source.place(line.statement.file, line.statement.line), line.statement.code)
            value = int(line.value) if is_whole else in_words(line.value)
            text = line.with_numbers.removesuffix(f" = {value}")
            context.step("return" if text == f"return {value}" else text, value, code)
    others = [read for read in _reads(context, trail) if read not in shown]
    if 0 < len(others) <= _MOST_OTHER_READS:
        _record(context, others)
        context.step("It also looked at")


def record_facts(context: RuleContext, trail: Trail) -> None:
    """All that the run depended on, whether or not a step shows it."""
    usage = context.usage
    for fact in facts_in(trail):
        if isinstance(fact, Address):
            usage.tables.add(fact.kind)
            if fact.entry:
                usage.entries.add(fact.without_field)
            else:
                usage.kinds.add(fact.kind)
        elif isinstance(fact, Read):
            if _exists(context, fact):
                usage.fields.add(fact.address)
                usage.entries.add(fact.address.without_field)
                context.unshown_reads.append(fact)
        elif isinstance(fact, Assumed):
            context.assumed[fact.name] = fact.value
        elif isinstance(fact, Remark):
            (context.caveat if fact.is_caveat else context.note)(fact.text)


def _record(context: RuleContext, reads: Iterable[Read]) -> None:
    for read in reads:
        context.record_read(*read)


def _reads(context: RuleContext, trail: Trail) -> list[Read]:
    reads = dict.fromkeys(fact for fact in facts_in(trail) if isinstance(fact, Read))
    return [read for read in reads if _exists(context, read)]


def _exists(context: RuleContext, read: Read) -> bool:
    """A made-up entry is in no table."""
    return context.has(read.address.kind, read.address.entry)


def _few(lines: Iterable[Line]) -> Iterator[Line]:
    """The last turns of each loop, and the last lines of all."""
    counts, kept = Counter[object](), list[Line]()
    for line in reversed([*lines]):
        counts[key := (line.statement.file, line.statement.line)] += 1
        kept += [line] * (counts[key] <= _MOST_REPEATS)
    return reversed(kept[:_MOST_STEPS])

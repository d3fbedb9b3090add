"""Values that take a formula past 32 bits, found by running the game's rules."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from modkit.model.findings import Finding, warning
from modkit.model.paths import locate
from modkit.model.tables import Entry, GameData
from modkit.rules.context import NoNames, NoResultError, RuleContext, Usage
from modkit.rules.inputs import OneEntry, read_inputs
from modkit.rules.rule import Rule
from modkit.storage.working_copy import WorkingCopy
from schemas.fields import read_integer

OVERFLOW = warning(
    "formula-overflow",
    "{field} is so large that the game's 32 bits overflow, and '{rule}' gives nonsense.",
    "Use a smaller number. The preview shows what the game would make of it.",
)


class _Run(NamedTuple):
    """The overflows of one rule, and the entries of each table that it used."""

    tables: dict[str, Sequence[Entry]]
    findings: list[Finding]


def overflows(rules: Iterable[Rule], data: GameData, files: WorkingCopy) -> Iterable[Finding]:
    """A rule is run again only if one of the tables that it used has changed."""
    known: dict[Rule, _Run] = files.remember(overflows, (), dict)
    by_field: dict[str, Finding] = {}
    for rule in (rule for rule in rules if rule.is_checked):
        last = known.get(rule)
        if not last or any(data.table(k).entries is not was for k, was in last.tables.items()):
            usage = Usage(tables={item.kind for item in rule.entry_inputs})
            found = [*_in_rule(rule, data, usage)]
            known[rule] = _Run({kind: data.table(kind).entries for kind in usage.tables}, found)
        for finding in known[rule].findings:
            by_field.setdefault(finding.subject, finding)
    return by_field.values()


def _in_rule(rule: Rule, data: GameData, usage: Usage) -> Iterator[Finding]:
    for conditions in _everyday_conditions(rule, data):
        context = RuleContext(data, names=NoNames(), is_brief=True, usage=usage)
        with suppress(NoResultError):
            rule.compute(context, **read_inputs(rule.inputs, conditions, data))
        if context.has_overflowed:
            address = max(context.reads, key=lambda read: abs(read_integer(read.text) or 0)).address
            entry = data.entry(address)
            if place := locate(entry.root, data.spec(entry), address.field).deepest.place:
                found = OVERFLOW.at(place, subject=str(address), field=address, rule=rule.title)
                yield found.about(address.entry, address.field)


def _everyday_conditions(rule: Rule, data: GameData) -> Iterator[dict[str, object]]:
    """The defaults, and each choice of each entry in turn."""
    yield {}
    choices = rule.inputs_of(OneEntry)
    # Any unit can meet a plain strength, where a ship could not meet the default archer.
    plain = {item.name: 1 for item in choices if item.takes_number}
    for item in choices:
        if item.preferred is not None and not item.is_minor:
            ids = data.table(item.kind).positions
            yield from ({**plain, item.name: entry_id} for entry_id in ids)

"""Which rule reads a field, found by running the rules and looking at what they read."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from modkit.base.memo import memoized
from modkit.model.address import Address
from modkit.model.paths import top_field
from modkit.model.tables import GameData
from modkit.rules.assumptions import ASSUME
from modkit.rules.inputs import (
    EntryInput,
    Frozen,
    OneEntry,
    SomeEntries,
    Switch,
    assumptions_in,
    frozen,
    read_inputs,
    sets_any,
)
from modkit.rules.preview import evaluate
from modkit.rules.rule import Rule

_MOST_RIVALS = 8
Given = dict[str, Any]


class _Run(NamedTuple):
    """What running a rule showed."""

    reads: set[Address]
    has_result: bool
    assumed: Mapping[str, int | str]


def conditions_for(rule: Rule, address: Address, key: str, data: GameData) -> Given:
    """Inputs that make a rule be about an entry, and about the key of the pair that is selected.

    Select Epic, or a culture level's threshold for Epic, and the speed is Epic.
    """
    return _roles(rule, address, key, data)[0]


def rule_reading(
    address: Address, key: str, rules: Sequence[Rule], chosen: Mapping[str, Any], data: GameData
) -> tuple[Rule, Given] | None:
    """The first rule that reads a field, with the inputs that make it do so."""
    wanted = address._replace(field=top_field(address.field))

    def run(rule: Rule, given: Given) -> _Run:
        return _run(data, rule, frozen(rule.inputs, {**chosen, **given}))

    def plain(rule: Rule, role: Given) -> Iterator[Given]:
        yield role
        choices = rule.inputs_of(OneEntry)
        if len(choices) != 1 or choices[0].name in role or choices[0].is_minor:
            return
        # The rule may read this kind through another entry, as a level's effect is read.
        if any((at.kind, at.field) == (wanted.kind, wanted.field) for at in run(rule, role).reads):
            yield from (
                role | choices[0].choosing(e) for e in data.table(choices[0].kind).positions
            )

    def switched(rule: Rule, role: Given) -> Iterator[Given]:
        """Some fields count only with a switch on, such as a computer player's discounts."""
        return (role | {item.name: True} for item in rule.inputs_of(Switch))

    def assuming(rule: Rule, role: Given) -> Iterator[Given]:
        """A mod's formula may read another entry of this kind, for which the rule has no input."""
        if data.may_have_own_formulas:
            usual = run(rule, role)
            for name, value in usual.assumed.items():
                if wanted._replace(entry=str(value)) in usual.reads:
                    yield role | {ASSUME + name: wanted.entry}

    def with_a_rival(rule: Rule, role: Given) -> Iterator[Given]:
        """A ship cannot fight the usual archer, so it gets a neighbour in its table that it can."""
        rivals = [
            i for i in rule.inputs_of(OneEntry) if i.kind == wanted.kind and i.name not in role
        ]
        positions = data.table(wanted.kind).positions
        if not rivals or wanted.entry not in role.values() or wanted.entry not in positions:
            return
        if not run(rule, role).has_result:
            nearest = sorted(positions, key=lambda e: abs(positions[e] - positions[wanted.entry]))
            ways = (role | rivals[0].choosing(other) for other in nearest[1 : _MOST_RIVALS + 1])
            yield from islice((way for way in ways if run(rule, way).has_result), 1)

    # A technology on the path that is shown, or the defender, should not displace the subject.
    if rules and not key and wanted in run(rules[0], {}).reads:
        return rules[0], {}
    tries = (
        (rule, given)
        for ways in (plain, assuming, switched, with_a_rival)
        for rule in rules
        for role in _roles(rule, address, key, data)
        for given in ways(rule, role)
    )
    return next((each for each in tries if wanted in run(*each).reads), None)


def rules_fed_by(
    address: Address,
    rules: Sequence[Rule],
    topics_by_kind: Mapping[str, str] | None,
    data: GameData,
) -> dict[str, Given]:
    """By name, the rules that an entry or a table feeds, with the inputs that make them do so.

    Those that are about such an entry come first. Rules are run only if none takes it as an input,
    since running one may read a large table.
    """
    kind, entry = address.kind, data.lookup(address)
    inputs = [(rule, item) for rule in rules for item in rule.entry_inputs if item.kind == kind]
    found: dict[str, Given] = {}
    for rule, item in sorted(inputs, key=lambda pair: _is_a_side_issue(*pair)):
        needed = item.relevant_fields if isinstance(item, SomeEntries) else ()
        if entry and needed and not sets_any(entry.root, needed):
            continue
        if not (item.is_minor and isinstance(item, OneEntry)):
            found.setdefault(rule.name, item.choosing(entry.id) if entry else {})
    for rule in () if inputs else rules:
        if topics_by_kind is None or topics_by_kind.get(kind) == rule.topic:
            reads = _run(data, rule, ()).reads
            if any(at.kind == kind and address.entry in ("", at.entry) for at in reads):
                found[rule.name] = {}
    return found


def _is_a_side_issue(rule: Rule, item: EntryInput) -> tuple[bool, ...]:
    return item.is_minor, not isinstance(item, OneEntry), item is not rule.inputs[0]


def _roles(rule: Rule, address: Address, key: str, data: GameData) -> list[Given]:
    """The entry as each input in turn that can be it, such as the attacker or the defender."""
    own = [item for item in rule.entry_inputs if item.kind == address.kind]
    others = (item for item in rule.inputs_of(OneEntry) if item.kind != address.kind)
    by_key = {item.name: key for item in others if key and data.table(item.kind).get(key)}
    return [by_key | item.choosing(address.entry) for item in own] or [by_key]


@memoized
def _run(data: GameData, rule: Rule, given: Frozen) -> _Run:
    """Kept with the data, so that moving from field to field runs few rules."""
    # What was chosen for another rule may not suit this one.
    texts = dict(given)
    suitable = {
        i.name: texts.get(i.name) for i in rule.inputs if i.accepts(texts.get(i.name), data)
    }
    suitable |= assumptions_in(texts)
    run = evaluate(rule, read_inputs(rule.inputs, suitable, data), data, is_brief=True)
    reads = {read.address._replace(field=top_field(read.address.field)) for read in run.reads}
    return _Run(reads, run.outcome is not None, run.assumed)

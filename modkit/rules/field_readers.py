"""Which preview a field feeds, found by running the rules and looking at what they read."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from modkit.model.address import Address
from modkit.model.paths import top_field
from modkit.model.tables import GameData
from modkit.rules.inputs import EntryInput, OneEntry, Switch, read_inputs
from modkit.rules.preview import evaluate
from modkit.rules.rule import Rule


class _Run(NamedTuple):
    """What running a rule showed."""

    reads: set[Address]
    has_result: bool


_RUNS: WeakKeyDictionary[GameData, dict[object, _Run]] = WeakKeyDictionary()
_MOST_KEPT = 500
_MOST_RIVALS = 8


def conditions_for(rule: Rule, address: Address, key: str, data: GameData) -> dict[str, Any]:
    """Inputs that make a rule be about an entry, and about the key of the pair that is selected.

    Select Epic, or a culture level's threshold for Epic, and the speed is Epic.
    """
    return next(_roles(rule, address, key, data))


def likeliest_first(rules: Sequence[Rule], shown: Rule, kind: str) -> list[Rule]:
    """Trying a rule may read a large table, so those that are about this kind come early."""

    def remoteness(rule: Rule) -> tuple[bool, ...]:
        is_about = any(isinstance(item, EntryInput) and item.kind == kind for item in rule.inputs)
        return rule is not shown, rule.topic != shown.topic, not is_about

    return sorted(rules, key=remoteness)


def rule_reading(
    address: Address, key: str, rules: Sequence[Rule], chosen: Mapping[str, Any], data: GameData
) -> tuple[Rule, dict[str, Any]] | None:
    """The first rule that reads a field, with the inputs that make it do so."""
    wanted = address._replace(field=top_field(address.field))
    # A technology on the path that is shown, or the defender, should not displace the subject.
    if rules and not key and wanted in _run(rules[0], chosen, data).reads:
        return rules[0], {}
    for ways in (_plain_ways, _switched_ways, _ways_with_a_rival):
        for rule in rules:
            for role in _roles(rule, address, key, data):
                for conditions in ways(rule, role, wanted, chosen, data):
                    if wanted in _run(rule, {**chosen, **conditions}, data).reads:
                        return rule, conditions
    return None


def _roles(rule: Rule, address: Address, key: str, data: GameData) -> Iterator[dict[str, Any]]:
    """The entry as each input in turn that can be it, such as the attacker or the defender."""
    items = [item for item in rule.inputs if isinstance(item, EntryInput)]
    own = [item for item in items if item.kind == address.kind]
    by_key = {
        item.name: key
        for item in items
        if key and item not in own and isinstance(item, OneEntry) and data.table(item.kind).get(key)
    }
    for item in own:
        yield by_key | item.choosing(address.entry)
    if not own:
        yield by_key


def _plain_ways(
    rule: Rule, role: dict[str, Any], wanted: Address, chosen: Mapping[str, Any], data: GameData
) -> Iterator[dict[str, Any]]:
    yield role
    choices = [item for item in rule.inputs if isinstance(item, OneEntry)]
    if len(choices) != 1 or choices[0].name in role or choices[0].is_minor:
        return
    # The rule may read this kind through another entry, as a level's effect is read.
    reads = _run(rule, {**chosen, **role}, data).reads
    if any(read.kind == wanted.kind and read.field == wanted.field for read in reads):
        for entry_id in data.table(choices[0].kind).positions:
            yield role | {choices[0].name: entry_id}


def _switched_ways(rule: Rule, role: dict[str, Any], *_: object) -> Iterator[dict[str, Any]]:
    """Some fields count only with a switch on, such as a computer player's discounts."""
    return (role | {item.name: True} for item in rule.inputs if isinstance(item, Switch))


def _ways_with_a_rival(
    rule: Rule, role: dict[str, Any], wanted: Address, chosen: Mapping[str, Any], data: GameData
) -> Iterator[dict[str, Any]]:
    """A ship cannot fight the usual archer, so it gets a neighbour in its table that it can."""
    own = (i for i in rule.inputs if isinstance(i, OneEntry) and i.kind == wanted.kind)
    rivals, positions = [i for i in own if i.name not in role], data.table(wanted.kind).positions
    if not rivals or wanted.entry not in role.values() or wanted.entry not in positions:
        return
    if _run(rule, {**chosen, **role}, data).has_result:
        return
    here = positions[wanted.entry]
    nearest = sorted(positions, key=lambda other: abs(positions[other] - here))
    ways = (role | rivals[0].choosing(other) for other in nearest[1 : _MOST_RIVALS + 1])
    yield from islice((way for way in ways if _run(rule, {**chosen, **way}, data).has_result), 1)


def _run(rule: Rule, chosen: Mapping[str, Any], data: GameData) -> _Run:
    """Kept for each revision of the data, so that moving from field to field runs few rules."""
    given = {item.name: chosen.get(item.name) for item in rule.inputs}
    kept, asked = _RUNS.setdefault(data, {}), (rule.name, repr(given))
    if asked not in kept:
        if len(kept) > _MOST_KEPT:
            kept.clear()
        # What was chosen for another rule may not suit this one.
        suitable = {i.name: given[i.name] for i in rule.inputs if i.accepts(given[i.name], data)}
        inputs = read_inputs(rule.inputs, suitable, data)
        run = evaluate(rule, inputs, data, {}, data, is_brief=True)
        reads = {r.address._replace(field=top_field(r.address.field)) for r in run.reads}
        kept[asked] = _Run(reads, run.outcome is not None)
    return kept[asked]

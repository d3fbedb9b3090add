"""Which preview a field feeds, found by running the rules and looking at what they read."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from modkit.data.address import Address
from modkit.data.paths import top_field
from modkit.data.tables import GameData
from modkit.errors import ModkitError
from modkit.rules.inputs import EntryInput, OneEntry, read_inputs
from modkit.rules.preview import evaluate
from modkit.rules.rule import Rule


def conditions_for(rule: Rule, address: Address, key: str, data: GameData) -> dict[str, Any]:
    """Inputs that make a rule be about an entry, and about the key of the pair that is selected.

    Select Epic, or a culture level's threshold for Epic, and the speed is Epic.
    """
    conditions: dict[str, Any] = {}
    for item in rule.inputs:
        if not isinstance(item, EntryInput):
            continue
        if item.kind == address.kind:
            conditions[item.name] = (
                address.entry if isinstance(item, OneEntry) else (address.entry,)
            )
        elif key and isinstance(item, OneEntry) and data.table(item.kind).get(key):
            conditions[item.name] = key
    return conditions


def rule_fed_by(
    address: Address, key: str, rules: Iterable[Rule], chosen: Mapping[str, Any], data: GameData
) -> tuple[Rule, dict[str, Any]] | None:
    """The first rule that reads a field, with the inputs that make it do so."""
    wanted = address._replace(field=top_field(address.field))
    for rule in rules:
        conditions = conditions_for(rule, address, key, data)
        reads = _reads(rule, {**chosen, **conditions}, data)
        if wanted in reads:
            return rule, conditions
        # The rule reads this kind through another entry, as a level's effect is read.
        if any(read.kind == wanted.kind and read.field == wanted.field for read in reads):
            for other in _other_choices(rule, conditions, data):
                if wanted in _reads(rule, {**chosen, **other}, data):
                    return rule, other
    return None


def _reads(rule: Rule, chosen: Mapping[str, Any], data: GameData) -> set[Address]:
    try:
        inputs = read_inputs(rule.inputs, {i.name: chosen.get(i.name) for i in rule.inputs}, data)
    except ModkitError:
        return set()
    reads = evaluate(rule, inputs, data, {}, data).reads
    return {read.address._replace(field=top_field(read.address.field)) for read in reads}


def _other_choices(
    rule: Rule, conditions: Mapping[str, Any], data: GameData
) -> Iterator[dict[str, Any]]:
    choices = [item for item in rule.inputs if isinstance(item, OneEntry)]
    if len(choices) == 1 and choices[0].name not in conditions:
        for entry_id in data.table(choices[0].kind).positions:
            yield {**conditions, choices[0].name: entry_id}

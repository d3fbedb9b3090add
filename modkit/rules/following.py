"""Which preview a field feeds, found by running the rules and looking at what they read."""

from collections.abc import Iterable, Mapping
from typing import Any

from modkit.data.paths import top_field
from modkit.data.tables import Address, GameData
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
        given = {item.name: chosen.get(item.name) for item in rule.inputs} | conditions
        try:
            inputs = read_inputs(rule.inputs, given, data)
        except ModkitError:
            continue
        for read in evaluate(rule, inputs, data, {}, data).reads:
            if read.address._replace(field=top_field(read.address.field)) == wanted:
                return rule, conditions
    return None

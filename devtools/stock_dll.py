"""Holding the interpreter and our own rules to each other, on the stock game's C++.

Every formula is interpreted, although it is unchanged, on the corpus's worked values and on seeded
random inputs. The functions that this runs are those whose hashes tell a mod's changes.
"""

import json
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from modkit.games.catalogue import open_workspace
from modkit.games.civ4.data.dll_source import DllSource
from modkit.games.civ4.data.tables import Civ4Data
from modkit.games.civ4.rules.catalogue import RULES
from modkit.games.civ4.rules.dll import stock
from modkit.games.civ4.rules.following import FORMULAS_OF
from modkit.model.nodes import Node
from modkit.model.tables import GameData
from modkit.rules.context import Trials
from modkit.rules.inputs import Input, Number, Numbers, OneEntry, SomeEntries, Switch, read_inputs
from modkit.rules.preview import Evaluation, evaluate
from modkit.rules.rule import Rule
from modkit.workspace.game import Request
from modkit.workspace.workspace import Workspace

CORPUS = Path(__file__).resolve().parents[2] / "shared/corpus/civ4"
RANDOM_CASES = 60
_FORMULAS = [*dict.fromkeys(name for r in RULES for name in FORMULAS_OF.get(r.name, [r.name]))]
_ROWS = {
    "GameTurnInfos": ("GameTurnInfo", "iMonthIncrement", "iTurnsPerIncrement"),
    "SpeedThresholds": ("SpeedThreshold", "GameSpeedType", "iThreshold"),
}
_LARGEST = {"team_size": 4, "teams_alive": 12, "teams_knowing": 3, "turn": 700, "culture": 9000}
_LARGEST |= {"cities": 15, "colony_cities": 3, "start_turn": 200, "max_turns": 400}
_LARGEST |= {
    f"{side}_{n}": 2
    for side in ("attacker", "defender")
    for n in ("first_strikes", "chance_first_strikes")
}
_CALLBACKS = ("USE_GET_UNIT_COST_MOD_CALLBACK", "USE_GET_BUILDING_COST_MOD_CALLBACK")


class Comparison:
    """Runs a rule both ways, and counts how they compare."""

    def __init__(self, folder: Path, empty_mod: Path) -> None:
        self._folder, self._empty_mod = folder, empty_mod
        self._workspaces: dict[str, Workspace] = {}
        self.tally = Counter[str]()

    def workspace(self, name: str) -> Workspace:
        if name not in self._workspaces:
            mod = self._empty_mod if name == "base" else CORPUS / "mods" / name
            request = Request(mod, CORPUS / "install", source=self._folder)
            self._workspaces[name] = open_workspace(request)
        return self._workspaces[name]

    def run(self, name: str, rule: Rule, given: Mapping[str, Any], forced: list[str]) -> Evaluation:
        workspace, inputs = self.workspace(name), dict(given)
        trials = _trials(workspace, inputs.pop("edits", {}))
        verdicts = stock.verdicts_on(source_of(workspace.data))
        verdicts |= {formula: formula not in forced for formula in _FORMULAS}
        data = workspace.data
        return evaluate(rule, read_inputs(rule.inputs, inputs, data), data, trials, is_brief=True)

    def compare(self, name: str, rule: Rule, given: Mapping[str, Any], sort: str) -> None:
        ours, theirs = self.run(name, rule, given, []), self.run(name, rule, given, _FORMULAS)
        if ours.outcome is None:
            self.tally[f"{sort}: no state of the game"] += 1
        elif _agree(ours.result, theirs.result):
            self.tally[f"{sort}: equal"] += 1
        else:
            self.tally["DIFFERENT"] += 1
            print(f"{rule.name} {name} {given}\n  ours:   {ours.result}")
            print(f"  source: {theirs.failure or theirs.result}")


def source_of(data: GameData) -> DllSource:
    assert isinstance(data, Civ4Data)
    assert data.assets.code.source
    return data.assets.code.source


def main(folder: str, *options: str) -> int:
    """With `--write`, it also writes the hashes."""
    if not CORPUS.is_dir():
        sys.exit(f"This needs the game's XML, in {CORPUS}.")
    expected = json.loads((CORPUS / "expected-rules.json").read_bytes())
    named = [option for option in options if option != "--write"]
    with tempfile.TemporaryDirectory() as empty:
        Path(empty, "Assets").mkdir()
        comparison = Comparison(Path(folder), Path(empty))
        for rule in (rule for rule in RULES if not named or rule.name in named):
            for name, given in _worked_cases(expected, rule):
                comparison.compare(name, rule, given, "worked values")
            for given in _random_cases(rule, comparison.workspace("base").data):
                comparison.compare("base", rule, given, "random inputs")
        for what, count in sorted(comparison.tally.items()):
            print(f"{count:6,}  {what}")
        if "--write" in options and not comparison.tally["DIFFERENT"]:
            _write_hashes(Path(folder), Path(empty))
    return int(bool(comparison.tally["DIFFERENT"]))


def _agree(ours: Any, theirs: Any) -> bool:
    """Where the source's combat function returns early, it has not worked out every figure."""
    if isinstance(ours, dict) and isinstance(theirs, dict) and "odds" in theirs:
        return theirs.items() <= ours.items()
    return bool(ours == theirs)


def _worked_cases(expected: Any, rule: Rule) -> Iterator[tuple[str, dict[str, Any]]]:
    """Those of the corpus's further keys are turned into cases of the rules behind them."""
    for case in expected.get(rule.name, ()):
        yield case["data"], case["inputs"]
    for case in expected["turn_year"] if rule.name == "date" else ():
        yield case["data"], case["inputs"]
    for case in expected["anarchy_breakpoints"] if rule.name == "anarchy" else ():
        inputs = {name: value for name, value in case["inputs"].items() if name != "max_cities"}
        for cities, _ in case["result"]:
            yield from ((case["data"], inputs | {"cities": n}) for n in (cities - 1, cities))


def _random_cases(rule: Rule, data: GameData) -> Iterator[dict[str, Any]]:
    chance = random.Random(rule.name)
    for number in range(RANDOM_CASES):
        varied = (item for item in rule.inputs if chance.random() < 0.5 or not item.is_minor)
        edits = {"edits": dict.fromkeys(_CALLBACKS, 1)} if number == 0 else {}
        yield {item.name: _random_value(item, data, chance) for item in varied} | edits


def _random_value(item: Input, data: GameData, chance: random.Random) -> Any:
    match item:
        case Switch():
            return chance.random() < 0.3
        case Number():
            return chance.randint(
                max(item.minimum, 0 if item.name == "start_turn" else -20),
                min(item.maximum, _LARGEST.get(item.name, 60)),
            )
        case Numbers():
            return [chance.randint(0, 15) for _ in range(chance.randint(0, 2))]
        case OneEntry():
            return chance.choice([*data.table(item.kind).positions])
        case SomeEntries():
            entries = data.table(item.kind).entries
            fields = item.relevant_fields
            ids = [
                e.id for e in entries if not fields or any(e.root.text_of(f) != "0" for f in fields)
            ]
            return chance.sample(ids, min(len(ids), chance.randint(0, 2)))
    raise TypeError(item)


def _trials(workspace: Workspace, edits: Mapping[str, Any]) -> Trials:
    data, lists = workspace.data, {}
    values = {}
    for target, value in edits.items():
        entry, _, field = target.partition(".")
        if field in _ROWS:
            lists[data.address_of(entry, field)] = (
                value.items() if isinstance(value, dict) else value
            )
        else:
            values[data.address_of(entry, field or "value")] = str(value)
    trials = dict(workspace.trying(values))
    for address, pairs in lists.items():
        row, *tags = _ROWS[address.field]
        rows = (Node(row, children=tuple(map(Node, tags, map(str, pair)))) for pair in pairs)
        root = trials.get(address.without_field) or data.entry(address).root
        others = (child for child in root.children if child.tag != address.field)
        listing = Node(address.field, children=tuple(rows))
        trials[address.without_field] = replace(root, children=(*others, listing))
    return trials


def _write_hashes(folder: Path, empty_mod: Path) -> None:
    """Each formula gets a workspace of its own, so that nothing is left over from another."""
    table = {}
    for formula in _FORMULAS:
        comparison = Comparison(folder, empty_mod)
        data = comparison.workspace("base").data
        for rule in (r for r in RULES if formula in FORMULAS_OF.get(r.name, [r.name])):
            for given in _random_cases(rule, data):
                comparison.run("base", rule, given, [formula])
        runtime = stock.runtime_of(source_of(data))
        table[formula] = stock.hashes_of(runtime, runtime.sought)
    table[stock.OTHERS] = stock.hashes_of(runtime, ((name, None) for name in stock.OTHER_FUNCTIONS))
    stock.HASHES.write_text(json.dumps(table, indent=1) + "\n", newline="\n")

"""Results as plain data: what the API returns and what `--json` prints."""

from typing import Any

from modkit.base.errors import ModkitError, did_you_mean
from modkit.model.address import Address
from modkit.model.findings import Finding
from modkit.model.nodes import Node, in_words, plain, sort_key
from modkit.model.paths import Location, locate
from modkit.model.tables import Entry, GameData
from modkit.rules.calendar_goals import Solution
from modkit.rules.context import Read, Trials
from modkit.rules.inputs import for_json, plain_inputs, read_inputs
from modkit.rules.preview import Evaluation, Preview
from modkit.rules.rule import Chart, Rule
from modkit.storage.backups import Backup
from modkit.workspace.excerpts import source_line
from modkit.workspace.workspace import Workspace
from modkit.xml.chain import chain

Report = dict[str, Any]


def origin_report(node: Node | None) -> Report:
    origin = node.origin if node else None
    place = origin.place if origin else None
    return {
        "file": str(place.file) if place else None,
        "line": place.line if place else None,
        "offset": place.offset if place else None,
        "layer": (origin.layer_name if origin else "") or None,
    }


def value_report(workspace: Workspace, address: Address) -> Report:
    location = workspace.locate(address)
    spec, node = location.spec, location.node
    return {
        "kind": address.kind,
        "entry": address.entry,
        "name": workspace.data.name(workspace.data.entry(address)) or None,
        "field": address.field or None,
        "value": _value(location),
        "label": spec.choices.get(node.text) if node else None,
        "meaning": spec.meaning((node.text if node else "") or spec.default) or None,
        "default": None if spec.is_group else spec.default,
        "baseline_value": _baseline_value(workspace, address),
        **origin_report(node),
        "layers": [
            {
                "layer": link.origin.layer_name,
                "file": str(link.place.file),
                "line": link.place.line,
                "value": plain(link.node, location.spec) if link.node else None,
                "role": link.role.value,
                "hidden": link.is_hidden,
                "in_effect": link.is_in_effect,
            }
            for link in chain(workspace.data, address)
        ],
    }


def _value(location: Location) -> Any:
    return plain(location.node, location.spec) if location.node else None


def _baseline_value(workspace: Workspace, address: Address) -> Any:
    entry = workspace.baseline.lookup(address)
    if entry is None:
        return None
    try:
        return _value(locate(entry.root, workspace.baseline.spec(entry), address.field))
    except ModkitError:
        return None


def rule_report(rule: Rule, workspace: Workspace) -> Report:
    inputs = plain_inputs(read_inputs(rule.inputs, {}, workspace.data))
    return {"name": rule.name, "topic": rule.topic, "title": rule.title, "inputs": inputs}


def preview_report(workspace: Workspace, preview: Preview, trials: Trials) -> Report:
    def read_report(read: Read) -> Report:
        try:
            node = workspace.locate(read.address, trials).node
        except ModkitError:
            node = None  # A rule also reads fields that this version of the game lacks.
        place = {"entry": read.address.entry, "field": read.address.field}
        return place | {"value": read.text} | origin_report(node)

    steps = [
        {"text": step.text, "value": step.value, "inputs": [*map(read_report, step.reads)]}
        for step in preview.edited.steps
    ]
    chart = preview.edited.chart
    return {
        "rule": preview.rule.name,
        "title": f"{preview.rule.topic}: {preview.rule.title}",
        "inputs": plain_inputs(preview.inputs),
        **_evaluation_report(preview.edited),
        "steps": steps,
        "notes": [*preview.edited.notes, *preview.edited.caveats],
        "chart": chart and _chart_report(chart),
        "baseline": {"label": workspace.setup.labels[0], **_evaluation_report(preview.baseline)},
    }


def _chart_report(chart: Chart) -> Report:
    series = [{"name": line.name, "points": for_json(line.points)} for line in chart.series]
    return {"x": chart.x_label, "y": chart.y_label, "series": series}


def _evaluation_report(evaluation: Evaluation) -> Report:
    return {
        "result": evaluation.result,
        "no_result": (evaluation.failure or evaluation.headline)
        if evaluation.result is None
        else None,
        "headline": evaluation.headline,
        "details": dict(evaluation.details),
    }


def finding_report(workspace: Workspace, finding: Finding) -> Report:
    return finding.as_json() | {"source": finding.source or source_line(workspace, finding.place)}


def solution_report(solution: Solution) -> Report:
    found: Report = {address.field: value for address, value in solution.values.items()}
    found |= {
        "first_date": solution.first_date,
        "last_date": solution.last_date,
        "turns": solution.turns,
    }
    if solution.obstacles:
        return {"result": None, "reasons": list(solution.obstacles), "nearest": found}
    return {"result": found, "reasons": [], "nearest": None}


def table_report(data: GameData, kind: str, sort: str | None, descending: bool) -> Report:
    """A kind's entries with their values in words."""
    kind = data.kind(kind).name
    entries, fields = list(data.table(kind).entries), data.kind_spec(kind)
    if sort:
        spec = fields.child(sort)
        if spec is None:
            raise ModkitError(f"{kind} has no field {sort}.{did_you_mean(sort, fields.ranks)}")
        entries.sort(key=lambda entry: sort_key(entry.root, spec), reverse=descending)

    def cells(entry: Entry) -> Report:
        own = data.spec(entry)
        words = {n.tag: in_words(n, own.child(n.tag) or fields) for n in entry.root.children}
        return {name: words.get(name) for name in fields.ranks}

    return {"rows": [{"id": e.id, "name": ""} | cells(e) | {"name": data.name(e)} for e in entries]}


def backup_report(backup: Backup) -> Report:
    files = [str(path) for path in backup.copies]
    return {"number": backup.number, "time": backup.time, "reason": backup.reason, "files": files}

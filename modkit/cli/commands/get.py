"""`get`: a value in effect, and its origin."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping
from itertools import zip_longest
from pathlib import Path
from typing import Any

from modkit.cli import flags, printing
from modkit.cli.opening import open_project
from modkit.cli.printing import Report
from schemas.fields import special_in_words


def declare(parser: ArgumentParser) -> None:
    flags.add_entry(parser)
    flags.add_field(parser)


def run(arguments: Namespace) -> Report:
    return open_project(arguments).get(arguments.entry, arguments.field)


def show(report: Report) -> Iterator[str]:
    yield from _value(report)
    yield from _about(report)
    if len(report["layers"]) > 1:
        yield "  layers:"
        yield from printing.columns(map(_layer, report["layers"]), indent="    ")


def _about(report: Report) -> Iterator[str]:
    special = special_in_words(report["special"])
    if report["help"] or report["unit"] or special:
        title = report["title"] + (f" ({report['unit']})" if report["unit"] else "")
        yield f"  {title}: {report['help']}" if report["help"] else f"  {title}"
    if special:
        yield f"  Special: {special}."


def _with_row_names(value: Any, tag: str, names: Mapping[str, list[str]]) -> Any:
    if isinstance(value, dict):
        return {key: _with_row_names(part, key, names) for key, part in value.items()}
    if not isinstance(value, list):
        return value
    if tag not in names:
        return [_with_row_names(row, "", names) for row in value]
    rows = zip_longest(names[tag][: len(value)], value)
    return {f"{number} {name or ''}".strip(): row for number, (name, row) in enumerate(rows, 1)}


def _layer(link: Report) -> tuple[str, ...]:
    value = "(omitted)" if link["value"] is None else link["value"]
    return (
        link["layer"],
        printing.brief(" ".join(value.split())) or "(empty)" if isinstance(value, str) else "",
        link["role"],
        f"{Path(link['file']).name}:{link['line']}",
        "in effect" if link["in_effect"] else "file hidden" if link["hidden"] else "",
    )


def _value(report: Report) -> Iterator[str]:
    shown, label = report["value"], report["label"] or report["meaning"]
    meaning = f" ({label})" if label else ""
    if shown is None:
        default = f"; the game takes it as {report['default']}" if report["default"] else ""
        yield f"{report['entry']} does not set {report['field']}{default}{meaning}."
        return
    if isinstance(shown, str):
        yield shown + meaning
    else:
        tag = (report["field"] or "").rpartition("/")[2].partition("[")[0]
        shown = _with_row_names(shown, tag, report["row_names"])
        yield from printing.tree(shown if isinstance(shown, dict) else dict(enumerate(shown, 1)))
    yield f"  from {printing.place(report)}" + (f" ({report['layer']})" if report["layer"] else "")
    if isinstance(report["baseline_value"], str) and report["baseline_value"] != shown:
        yield f"  the game has {report['baseline_value']}"

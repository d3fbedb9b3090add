"""`get`: a value in effect, and its origin."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from modkit.cli import flags, printing
from modkit.cli.opening import open_project
from modkit.cli.printing import Report


def declare(parser: ArgumentParser) -> None:
    flags.add_entry(parser)
    flags.add_field(parser)


def run(arguments: Namespace) -> Report:
    return open_project(arguments).get(arguments.entry, arguments.field)


def show(report: Report) -> Iterator[str]:
    yield from _value(report)
    if len(report["layers"]) > 1:
        yield "  layers:"
        yield from printing.columns(map(_layer, report["layers"]), indent="    ")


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
        yield from printing.tree(shown if isinstance(shown, dict) else dict(enumerate(shown, 1)))
    yield f"  from {printing.place(report)}" + (f" ({report['layer']})" if report["layer"] else "")
    if isinstance(report["baseline_value"], str) and report["baseline_value"] != shown:
        yield f"  the game has {report['baseline_value']}"

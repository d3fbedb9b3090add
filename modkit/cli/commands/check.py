"""`check`: findings, fixes and baselines."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from modkit.api.reports import Report
from modkit.base import garbage
from modkit.base.errors import ModkitError
from modkit.checks.xml.queries import FileQueries
from modkit.cli import flags, printing
from modkit.cli.diagnostics import FORMATS, diagnostics, tally
from modkit.cli.opening import CommandProject
from modkit.jobs.second_process import WORTH_STARTING, second_process
from modkit.storage.working_copy import WorkingCopy


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("--fix", action="store_true", help="make the fixes that are certain")
    parser.add_argument(
        "--all", action="store_true", help="add the hidden findings, such as the game's own"
    )
    parser.add_argument("--format", choices=FORMATS, default=FORMATS[0], help="how to print them")
    parser.add_argument(
        "--baseline", type=Path, metavar="FILE", help="leave out those accepted here"
    )
    parser.add_argument(
        "--write-baseline", type=Path, metavar="FILE", help="accept all that are found"
    )
    parser.add_argument("--watch", action="store_true", help="check again whenever a file changes")
    flags.add_writing_options(parser)


def run(arguments: Namespace) -> Report:
    if arguments.watch and (arguments.fix or arguments.write_baseline):
        raise ModkitError("--watch only reports; it does not go with a flag that writes")
    if arguments.dry_run and arguments.write_baseline:
        raise ModkitError("--dry-run writes nothing; it does not go with --write-baseline")
    project, fix, everything = CommandProject(arguments), arguments.fix, arguments.all
    with _at_full_speed(project.workspace.files):
        if arguments.write_baseline:
            report = project.accept_all(arguments.write_baseline, fix=fix, everything=everything)
        else:
            report = project.check(fix=fix, everything=everything, baseline=arguments.baseline)
    report |= {} if arguments.json else {"format": arguments.format}
    return report | project.finish(report["warnings"]) if arguments.fix else report


@contextmanager
def _at_full_speed(files: WorkingCopy) -> Iterator[None]:
    if sys.stderr.isatty():
        FileQueries.of(files).report = _show_progress
    with garbage.paused(), second_process(files):
        yield


def _show_progress(done: int, total: int) -> None:
    if total >= WORTH_STARTING:
        line = f"Reading: {done / 1e6:.0f} of {total / 1e6:.0f} MB"
        print(line if done < total else " " * len(line), end="\r", file=sys.stderr, flush=True)


def show(report: Report) -> Iterator[str]:
    yield from (f"{printing.place(finding)}: fixed {finding['key']}" for finding in report["fixed"])
    yield from diagnostics(report["findings"], report["format"])
    yield tally(report)
    yield from printing.written(report) if "files" in report else ()


def has_failed(report: Report) -> bool:
    return any(finding["severity"] == "error" for finding in report["findings"])

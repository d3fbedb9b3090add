"""`check`: findings, fixes and baselines."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from modkit.api.project import Project
from modkit.base import garbage
from modkit.base.errors import ModkitError
from modkit.cli import flags, printing
from modkit.cli.diagnostics import FORMATS, diagnostics, tally
from modkit.cli.opening import open_and_warn, saved
from modkit.cli.printing import Report
from modkit.cli.progress import progress_bar
from modkit.jobs.second_process import second_process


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
    workspace = open_and_warn(flags.requested(arguments))
    project = Project(workspace)
    with garbage.paused(), second_process(workspace.files), progress_bar():
        result = project.check(
            fix=arguments.fix,
            everything=arguments.all,
            baseline=arguments.baseline,
            write_baseline=arguments.write_baseline,
        )
    report = saved(project, arguments, result) if arguments.fix else result
    return report if arguments.json else {**report, "format": arguments.format}


def show(report: Report) -> Iterator[str]:
    yield from (f"{printing.place(finding)}: fixed {finding['key']}" for finding in report["fixed"])
    yield from diagnostics(report["findings"], report["format"])
    yield tally(report)
    yield from printing.written(report) if "files" in report else ()


def has_failed(report: Report) -> bool:
    return any(finding["severity"] == "error" for finding in report["findings"])

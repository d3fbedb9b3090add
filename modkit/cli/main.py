"""The entry point: arguments in, one report out, and an exit status."""

import sys
from argparse import Namespace
from collections.abc import Sequence

from modkit.base import garbage
from modkit.base.errors import ModkitError
from modkit.cli.arguments import parse_arguments
from modkit.cli.printing import (
    as_json,
    complain,
    in_ascii,
    printable,
    say,
    tolerate_any_console,
    warn,
)
from modkit.cli.windows_quoting import own_arguments
from modkit.storage.code_pages import hints_on

SUCCESS, FOUND_ERRORS, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130


def main(argv: Sequence[str] | None = None) -> int:
    """Without `argv`, the process is ours."""
    if argv is None:
        garbage.tune_for_command()
        argv = own_arguments()
    tolerate_any_console()
    try:
        arguments = parse_arguments(argv)
    except SystemExit:
        for stream in (sys.stdout, sys.stderr):
            say("", stream, end="")  # Help that is flushed only on exit could change the status.
        raise
    try:
        return _watch(arguments) if arguments.watch else _run(arguments)[0]
    except (ModkitError, OSError) as error:
        complain(error)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED


def _run(arguments: Namespace) -> tuple[int, bool]:
    """The exit status, and whether anyone is still reading."""
    report = arguments.command.run(arguments)
    warn(report.get("warnings", ()))
    if arguments.json:
        text = as_json(report, on_one_line=arguments.watch)
    else:
        text = printable("\n".join(arguments.command.show(report)))
    warn(hints_on([text], arguments.code_page))
    is_read = say(in_ascii(text) if arguments.json else text, sys.stdout)
    has_failed = getattr(arguments.command, "has_failed", None)
    return FOUND_ERRORS if has_failed and has_failed(report) else SUCCESS, is_read


def _watch(arguments: Namespace) -> int:
    """Until interrupted or no longer read. A half-written file is tried again when it changes."""
    from modkit.cli.watching import changes_to

    for run, _ in enumerate(changes_to(arguments)):
        try:
            status, is_read = _run(arguments)
        except ModkitError as error:
            if run == 0:
                raise
            complain(error)
        else:
            if not is_read:
                return status
    return SUCCESS

"""The entry point: arguments in, one report out, and an exit status."""

import gc
import json
import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from modkit.cli.arguments import parse_arguments
from modkit.cli.printing import as_json, complain, printable, tolerate_any_console, warn
from modkit.errors import ModkitError

SUCCESS, FOUND_ERRORS, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130


def main(argv: Sequence[str] | None = None) -> int:
    """Without `argv`, this is the whole of a short process, which has little garbage to collect."""
    if argv is not None:
        return _main(argv)
    gc.set_threshold(200_000)
    status = _main(sys.argv[1:])
    gc.freeze()  # Or Python searches every object for cycles as it exits.
    return status


def _main(argv: Sequence[str]) -> int:
    tolerate_any_console()
    arguments = parse_arguments(argv)
    try:
        return _watch(arguments) if arguments.watch else _run(arguments)
    except BrokenPipeError:
        # Whoever was reading has had enough. Python would complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (ModkitError, OSError) as error:
        complain(error)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    return SUCCESS


def _run(arguments: Namespace) -> int:
    report = arguments.command.run(arguments)
    warn(report.get("warnings", ()))
    if arguments.json:
        print(json.dumps(report) if arguments.watch else as_json(report), flush=True)
    else:
        print(printable("\n".join(arguments.command.show(report))), flush=True)
    has_failed = getattr(arguments.command, "has_failed", None)
    return FOUND_ERRORS if has_failed and has_failed(report) else SUCCESS


def _watch(arguments: Namespace) -> int:
    """Until interrupted. A file that is half written is tried again when it changes."""
    from modkit.cli.watching import changes_to

    for run, _ in enumerate(changes_to(arguments)):
        try:
            _run(arguments)
        except ModkitError as error:
            if run == 0:
                raise
            complain(error)
    return SUCCESS

"""The entry point: arguments in, one report out, and an exit status."""

import json
import os
import sys
from collections.abc import Sequence

from modkit.cli.arguments import parse_arguments
from modkit.cli.commands import check
from modkit.cli.printing import printable, tolerate_any_console
from modkit.errors import ModkitError

SUCCESS, FOUND_ERRORS, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130


def main(argv: Sequence[str] | None = None) -> int:
    tolerate_any_console()
    arguments = parse_arguments(argv)
    try:
        report = arguments.run(arguments)
        for warning in report.get("warnings", ()):
            print(printable(f"modkit: warning: {warning}"), file=sys.stderr)
        if arguments.json:
            print(json.dumps(report, indent=2))
        else:
            print(printable("\n".join(arguments.show(report))))
        sys.stdout.flush()
        if arguments.run is check and any(f["severity"] == "error" for f in report["findings"]):
            return FOUND_ERRORS
    except ModkitError as error:
        print(printable(f"modkit: {error}"), file=sys.stderr)
        return BAD_INPUT
    except BrokenPipeError:
        # Whoever was reading has had enough. Python would complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        print(printable(f"modkit: {error}"), file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    return SUCCESS

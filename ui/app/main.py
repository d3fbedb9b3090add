"""`modkit-gui`. It imports little, so that it can still say why the rest did not load."""

import logging
import sys
from collections.abc import Sequence

import modkit
from modkit.base.errors import ModkitError
from modkit.cli import printing
from modkit.cli.windows_quoting import own_arguments
from modkit.storage import log
from ui.app.telling import tell

_FAULT, _BAD_INPUT = 1, 2
_log = logging.getLogger(__name__)


def main(argv: Sequence[str] | None = None) -> int:
    """Without `argv`, the process is ours."""
    words = own_arguments() if argv is None else argv
    is_attended = not any(word.startswith("--screenshot") for word in words)
    printing.tolerate_any_console()
    about_log = ""
    try:
        if argv is None:
            log.start(f"Modkit {modkit.__version__}")
            about_log = f"\n\nThe details are in {log.file()}"
        from ui.app.command_line import run

        return run(words)
    except ModkitError as error:
        _log.info("Not started: %s", error)
        tell(f"modkit-gui: {error}", sys.stderr, is_attended=is_attended)
        return _BAD_INPUT
    except Exception as error:
        _log.exception("Not started")
        text = f"Modkit could not start. {type(error).__name__}: {error}"
        if isinstance(error, ImportError):
            text += "\n\nA part of it is missing or damaged. Installing it again may help."
        tell(text + about_log, sys.stderr, is_attended=is_attended)
        return _FAULT

"""The window's log, for a user to send with a report of a fault."""

import logging
import platform
import re
import sys
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from modkit.storage import disk, settings

MOST_BYTES = 200_000
"""Of the log, and of the one before it."""
_LONGEST_ENTRY = 10_000
_EMPLOYER = re.compile(r"(?<=OneDrive) - [^\\/\n]+")


class _WithoutUser(logging.Formatter):
    """Takes the user's home folder and name out of every path."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")
        home, slashes = Path.home(), r"[\\/]+"  # An exception may double the backslashes.
        steps = re.split(slashes, str(home))
        self._home = re.compile(slashes.join(map(re.escape, steps)) + r"(?![\w-])", re.I)
        self._name = re.compile(rf"(?<=[\\/]){re.escape(home.name) or '(?!)'}(?=[\\/])", re.I)

    def format(self, record: logging.LogRecord) -> str:
        text = _EMPLOYER.sub(
            "", self._name.sub("USER", self._home.sub("~", super().format(record)))
        )
        half = _LONGEST_ENTRY // 2
        return text if len(text) <= _LONGEST_ENTRY else f"{text[:half]} … {text[-half:]}"


class _LogFile(RotatingFileHandler):
    """Holds the file only while writing: Windows cannot rename what another Modkit has open."""

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):  # Having no log must not stop anything else.
            Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True)
            super().emit(record)
            self.close()

    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        """The entry is lost, and the user need not hear of it."""


def file() -> Path:
    return settings.home() / "modkit.log"


def start(program: str) -> None:
    """Only for our own programs, since it holds for the whole process."""
    handler = _LogFile(file(), "a", MOST_BYTES, 1, "utf-8", delay=True, errors="backslashreplace")
    handler.setFormatter(_WithoutUser())
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    logging.info("%s, Python %s, %s", program, platform.python_version(), _system())


def text() -> str:
    """With the log before it, which may hold the start of a fault."""
    files = (file().with_suffix(".log.1"), file())
    return "".join((disk.read_if_present(each) or b"").decode(errors="replace") for each in files)


def _system() -> str:
    if sys.platform == "win32":  # There `platform` runs a command.
        return "Windows {}.{}.{}".format(*sys.getwindowsversion())
    return f"{platform.system()} {platform.release()}"

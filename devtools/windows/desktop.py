"""A screen that nobody sees, with a keyboard to type on."""

import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from PIL import ImageGrab

PACKAGES = ("xdotool", "xvfb")
_PATIENCE_SECONDS = 180


def wait_until(what: str, is_so: Callable[[], object]) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not is_so():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited in vain until {what}")
        time.sleep(0.5)


@dataclass(frozen=True)
class Desktop:
    """An X display."""

    display: str

    def windows(self, title: str) -> list[str]:
        """Those whose title has that pattern."""
        return self._xdotool("search", "--onlyvisible", "--name", title).split()

    def focus(self, title: str) -> None:
        wait_until(f"a window is called {title}", lambda: self.windows(title))
        self._xdotool("windowfocus", "--sync", self.windows(title)[0])

    def press(self, *keys: str) -> None:
        self._xdotool("key", "--delay", "300", *keys)

    def save_picture(self, file: Path) -> None:
        ImageGrab.grab(xdisplay=self.display).save(file)

    def wait_until_still(self) -> None:
        def is_still() -> bool:
            before = ImageGrab.grab(xdisplay=self.display)
            time.sleep(3)
            return ImageGrab.grab(xdisplay=self.display) == before

        wait_until("nothing moves", is_still)

    def _xdotool(self, *words: str) -> str:
        environment = os.environ | {"DISPLAY": self.display}
        done = subprocess.run(["xdotool", *words], env=environment, stdout=subprocess.PIPE)
        return done.stdout.decode()


@contextmanager
def started() -> Iterator[Desktop]:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout
        try:
            yield Desktop(f":{int(server.stdout.readline())}")
        finally:
            server.terminate()

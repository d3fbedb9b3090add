"""Another process and the pipe to it. Nothing here waits for that process to be ready."""

import multiprocessing
import pickle
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any


class WorkerProcess:
    def __init__(self, main: Callable[[Any], None]) -> None:
        """`main` is given its end of the pipe."""
        # Windows has only `spawn`, and forking a process with Qt's threads is unsafe elsewhere.
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=main, args=(far_end,), daemon=True)
        self._process.start()
        far_end.close()
        self._sender = ThreadPoolExecutor(1)

    def send(self, message: object) -> None:
        """On a thread, since edited files overfill a pipe until the process reads them."""
        self._sender.submit(self._send, pickle.dumps(message))

    def has_message(self) -> bool:
        return self._pipe.poll()

    def receive(self) -> Any:
        """Raises EOFError or OSError if the process has died."""
        return self._pipe.recv()

    def stop(self) -> None:
        self._process.terminate()
        self._process.join()
        self._sender.shutdown(cancel_futures=True)
        self._pipe.close()

    def _send(self, message: bytes) -> None:
        with suppress(OSError):  # Receiving reports a process that has died.
            self._pipe.send_bytes(message)

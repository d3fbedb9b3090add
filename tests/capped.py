"""Commands in a process with little memory and processor time, where a runaway dies at once."""

import json
import subprocess
import sys
from pathlib import Path

_CHILD = """
import contextlib, io, json, sys
from modkit.cli.main import main

if sys.platform != "win32":  # There the answers are checked, but only the clock sets a limit.
    import resource
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
if sys.platform == "linux":  # macOS refuses this one.
    resource.setrlimit(resource.RLIMIT_AS, (600_000_000, 600_000_000))
results = []
for words in json.load(sys.stdin):
    said = io.StringIO()
    with contextlib.redirect_stdout(said), contextlib.redirect_stderr(said):
        results.append((main(words), said.getvalue()))
print(json.dumps(results))
"""
_BLOCKED_SECONDS = 300


def run_capped(*commands):
    """Each command's exit status, with all that it printed."""
    child = subprocess.run(
        [sys.executable, "-c", _CHILD],
        input=json.dumps(commands, default=str),
        capture_output=True,
        text=True,
        cwd=Path(__file__).parents[1],
        timeout=_BLOCKED_SECONDS,  # Waiting on a pipe uses no processor time.
    )
    assert child.returncode == 0, child.stderr[-3000:]
    return json.loads(child.stdout)


def on(request, command, *words):
    return [command, request.path, *words, *(["--base", request.base] if request.base else [])]

import difflib
import os
import subprocess
import sys
from pathlib import Path

import pytest

import modkit


def opened(request, **options):
    return modkit.open(request.path, base=request.base, **options)


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def make_link(path, target):
    """A symbolic link. Where there can be none, the test is skipped."""
    try:
        path.symlink_to(target, (path.parent / target).is_dir())
    except OSError:
        if os.name != "nt":
            raise
    if not path.is_symlink():
        pytest.skip("Wine makes no links, and Windows only with a privilege")


def replace_in(path, old, new):
    data = path.read_bytes()
    assert old.encode() in data
    path.write_bytes(data.replace(old.encode(), new.encode(), 1))


def changed_lines(old, new):
    """The lines that differ, line ends included, each marked with - or +."""
    lines = (data.decode("latin-1").splitlines(keepends=True) for data in (old, new))
    return [line for line in list(difflib.unified_diff(*lines, n=0))[2:] if line[0] != "@"]


def changed_offsets(old, new):
    return {offset for offset, (a, b) in enumerate(zip(old, new, strict=True)) if a != b}


def python_in(folder, *words, also=()):
    """Another Python, started in a folder, with Modkit and `also` installed."""
    path = os.pathsep.join(map(str, [Path(modkit.__file__).parents[1], *also]))
    environment = {"PYTHONPATH": path, "PYTHONIOENCODING": "utf-8", "PYTHONSAFEPATH": ""}
    return subprocess.run(
        [sys.executable, *words],
        cwd=folder,
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
    )

"""Running build tools, and keeping what is slow to make."""

import hashlib
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import platformdirs
from filelock import FileLock

ROOT = Path(__file__).resolve().parents[1]
CACHE = platformdirs.user_cache_path("modkit-dev", appauthor=False)


def project() -> dict[str, Any]:
    return tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))


def run(*command: str | Path, cwd: Path = ROOT) -> str:
    """Its output. Its complaints go to ours, and a failure raises `CalledProcessError`."""
    return subprocess.check_output(command, cwd=cwd, stdin=subprocess.DEVNULL, encoding="utf-8")


def uv(*arguments: str | Path) -> str:
    return run(sys.executable, "-m", "uv", "--quiet", *arguments)


def cached(name: str, inputs: object, make: Callable[[Path], None]) -> Path:
    """The folder that `make` fills. All checkouts share it while their inputs are equal."""
    folder = CACHE / f"{name}-{hashlib.sha256(repr(inputs).encode()).hexdigest()[:12]}"
    complete = Path(f"{folder}.complete")
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not (complete.exists() and folder.exists()):
            print(f"Setting up {folder}, which is needed once.", file=sys.stderr, flush=True)
            complete.unlink(missing_ok=True)
            shutil.rmtree(folder, ignore_errors=True)
            make(folder)
            complete.touch()
    return folder

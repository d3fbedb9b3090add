"""Set up a checkout and use it. Needs nothing but Python 3.11 or later.

python dev.py run [PATH]              open the window, on the demo unless a path is given
python dev.py test [ARGS]             lint, check types and imports, and run the tests
python dev.py test --windows [ARGS]   run the tests as a Windows program, under Wine
python dev.py test --minimums [ARGS]  run them with the oldest libraries that Modkit allows
python dev.py package [--fast|--try]  build the installer and the zip for Windows, or try them
python dev.py cli ARGS                run the command line
python dev.py bench [NAME]            run one of the benchmarks, or list them
python dev.py stock FOLDER [--write]  interpret the game's own C++, and compare with our rules
python dev.py docs                    generate the manual's reference pages
"""

from __future__ import annotations

import hashlib
import importlib.util
import os
import subprocess
import sys
import venv
from pathlib import Path

from devtools.debian import UnavailableError, require_packages

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
TOOLS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = TOOLS / ("python.exe" if os.name == "nt" else "python")
DEVTOOLS = (PYTHON, "-m", "devtools")
UV = "uv>=0.8,<1"

QT_PACKAGES = (
    "fonts-dejavu-core",
    "libdbus-1-3",
    "libegl1",
    "libfontconfig1",
    "libfreetype6",
    "libgl1",
    "libglib2.0-0",
    "libx11-6",
    "libxkbcommon0",
)
X11_PACKAGES = (
    "libxcb-cursor0",
    "libxcb-icccm4",
    "libxcb-keysyms1",
    "libxcb-shape0",
    "libxkbcommon-x11-0",
)


def call(*command: str | Path, **environment: str) -> None:
    status = subprocess.call(command, env=os.environ | environment)
    if status:
        sys.exit(status)


def require_environment() -> None:
    """Create `.venv` with the locked dependencies, unless it is up to date."""
    inputs = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "uv.lock")]
    wanted = hashlib.sha256(b"".join([*inputs, os.fsencode(ROOT)])).hexdigest()
    stamp = ENVIRONMENT / "modkit.stamp"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up .venv, which is needed once.", file=sys.stderr, flush=True)
    if importlib.util.find_spec("ensurepip") is None:
        require_packages(f"python3.{sys.version_info.minor}-venv")
    venv.create(ENVIRONMENT, with_pip=True, clear=True, symlinks=os.name != "nt")
    call(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", UV)
    # --inexact keeps uv itself, which the lock file does not list.
    sync = ("sync", "--frozen", "--inexact", "--project", str(ROOT), "--python", str(PYTHON))
    call(PYTHON, "-m", "uv", *sync, UV_PROJECT_ENVIRONMENT=str(ENVIRONMENT))
    stamp.write_text(wanted)


def run(arguments: list[str]) -> None:
    require_packages(*QT_PACKAGES, *(X11_PACKAGES if os.environ.get("DISPLAY") else ()))
    call(PYTHON, "-m", "ui", *(arguments or ["--demo"]))


def test(arguments: list[str]) -> None:
    os.chdir(ROOT)
    for_pytest = [each for each in arguments if each not in ("--windows", "--minimums")]
    if "--windows" in arguments and os.name != "nt":
        call(*DEVTOOLS, "windows-test", *for_pytest)
        return
    require_packages(*QT_PACKAGES)
    if "--minimums" in arguments:
        call(*DEVTOOLS, "minimums", *for_pytest)
        return
    call(PYTHON, "-m", "ruff", "check")
    call(PYTHON, "-m", "ruff", "format", "--check")
    call(PYTHON, "-m", "mypy")
    call(TOOLS / "lint-imports")
    if sys.platform == "linux" and not arguments:
        call(*DEVTOOLS, "windows-short")
    call(PYTHON, "-m", "pytest", "-n", "auto", *for_pytest)


def package(arguments: list[str]) -> None:
    os.chdir(ROOT)
    require_packages(*QT_PACKAGES)
    call(*DEVTOOLS, "package", *arguments)


def cli(arguments: list[str]) -> None:
    call(PYTHON, "-m", "modkit", *arguments)


def bench(arguments: list[str]) -> None:
    scripts = (ROOT / "benchmarks").glob("[!_]*.py")
    names = sorted(path.stem for path in scripts if b'"__main__"' in path.read_bytes())
    if not arguments or arguments[0] not in names:
        sys.exit(f"Name a benchmark: {', '.join(names)}.")
    require_packages(*QT_PACKAGES)
    call(PYTHON, ROOT / "benchmarks" / f"{arguments[0]}.py", *arguments[1:])


def stock(arguments: list[str]) -> None:
    call(*DEVTOOLS, "stock-dll", *arguments, PYTHONPATH=str(ROOT))


def docs(_arguments: list[str]) -> None:
    os.chdir(ROOT)
    call(PYTHON, "-m", "docgen")


def main() -> None:
    tasks = {task.__name__: task for task in (run, test, package, cli, bench, stock, docs)}
    if len(sys.argv) < 2 or sys.argv[1] not in tasks:
        sys.exit(__doc__)
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is what an older Python meets first
        sys.exit("Modkit needs Python 3.11 or later.")
    try:
        require_environment()
        tasks[sys.argv[1]](sys.argv[2:])
    except UnavailableError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()

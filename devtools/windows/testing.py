"""Running this checkout's code and tests as a Windows program."""

import os
from importlib.metadata import version
from pathlib import Path

from devtools import debian
from devtools.building import CACHE, ROOT, cached, run
from devtools.windows import python, wine

# The command line, saving, worker processes and one task in the window.
SHORT_PART = (
    "tests/modkit/cli/test_cli.py",
    "tests/modkit/cli/test_windows_quoting.py",
    "tests/modkit/storage/test_saving.py",
    "tests/modkit/storage/test_watching.py",
    "tests/modkit/jobs/test_tasks.py",
    "tests/ui/window/test_files.py::test_closing_asks_first_even_in_mid_typing",
)
# Checkouts share one Python, so each run says which of them is meant.
_FIND_CHECKOUT = "import os, sys; sys.path.append(os.environ['MODKIT_CHECKOUT'])\n"


def call_python(*arguments: str) -> int:
    """A window that it opens goes to this display."""
    display = {name: os.environ[name] for name in ("DISPLAY",) if name in os.environ}
    return _wine(display).call(_python(), *arguments, cwd=ROOT, encoding="utf-8")


def call_pytest(*arguments: str) -> int:
    system, program = _wine({}), _python()
    if not any(each.startswith(("-n", "--numprocesses")) for each in arguments):
        wine.keep_to_one_core()
    pytest = ("-m", "pytest", "-o", "cache_dir=.pytest_cache/windows")
    return system.call(program, *pytest, *arguments, cwd=ROOT, encoding="cp1252")


def _wine(variables: dict[str, str]) -> wine.Wine:
    python.require_suitable_system()
    debian.require_packages(*wine.PACKAGES)
    inputs = (run("dpkg-query", "--show", "wine64"), wine.STAND_INS.read_bytes())
    prefix = cached("wine", inputs, lambda folder: wine.Wine(folder).create())
    places = {
        "MODKIT_CHECKOUT": wine.windows_path(ROOT),
        # pytest's compiled tests hold their paths, so the two systems cannot share them.
        "PYTHONPYCACHEPREFIX": wine.windows_path(CACHE / "bytecode"),
    }
    return wine.Wine(prefix, variables | places)


def _python() -> Path:
    requirements = python.locked_requirements() + f"uv=={version('uv')}\n"

    def create(folder: Path) -> None:
        python.copy_python(folder)
        python.install(folder, requirements)
        (python.site_packages(folder) / "checkout.pth").write_text(_FIND_CHECKOUT)

    return cached("python", (python.VERSION, requirements, _FIND_CHECKOUT), create) / "python.exe"

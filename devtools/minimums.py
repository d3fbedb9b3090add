"""Testing with the oldest version of each library that `pyproject.toml` allows."""

import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from devtools.building import ROOT, cached, project, uv

_TEST_TOOLS = ("hypothesis", "pytest", "pytest-qt", "pytest-xdist", "uv")


def oldest(dependencies: list[str]) -> list[str]:
    """Each `name>=version` as `name==version`."""
    if unbounded := [each for each in dependencies if ">=" not in each]:
        raise ValueError(f"no minimum is given for {', '.join(unbounded)}")
    return [each.replace(">=", "==") for each in dependencies]


def call_pytest(*arguments: str) -> int:
    libraries = oldest(project()["project"]["dependencies"])
    tools = [f"{name}=={version(name)}" for name in _TEST_TOOLS]

    def create(folder: Path) -> None:
        uv("venv", "--python", sys.executable, folder)
        uv("pip", "install", "--python", folder, *libraries, *tools, "--editable", ROOT)

    folder = cached("minimums", (sys.version, ROOT, libraries, tools), create)
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    print("Testing with", ", ".join(libraries), flush=True)
    return subprocess.call([python, "-m", "pytest", "-n", "auto", *arguments], cwd=ROOT)

"""The page of findings: every `FindingType` that a module of `modkit` declares."""

import importlib
import pkgutil
import re
from collections.abc import Iterator

import modkit
from docgen.markdown import escaped, table
from modkit.model.findings import FindingType

# A finding goes under the last of these packages that holds its module.
HEADINGS = {
    "modkit": "Any game",
    "modkit.games.civ2": "Civilization II",
    "modkit.games.civ4": "Civilization IV mods",
    "modkit.games.civ4.scenarios": "Civilization IV scenarios",
    "modkit.games.civ4.saves": "Civilization IV saves",
    "modkit.games.oldworld": "Old World mods",
    "modkit.games.oldworld.saves": "Old World saves",
}

INTRODUCTION = """\
These are all the things that [`modkit check`](../guides/checking.md) and the window's Problems
list can report. Words in {braces} are filled in from your files. A finding may be less severe than
it is here when Modkit cannot be sure of it, as in a mod with its own DLL."""


def page() -> Iterator[str]:
    yield from ("# Findings", INTRODUCTION)
    packages = _declaring_packages()
    for package, heading in HEADINGS.items():
        rows = [_row(declared) for declared, home in packages.items() if home == package]
        yield f"## {heading}"
        yield table(("Key", "Severity", "Message", "Advice"), sorted(rows))


def _declaring_packages() -> dict[FindingType, str]:
    """Modules also import each other's findings, so the most general package counts."""
    names = (module.name for module in pkgutil.walk_packages(modkit.__path__, "modkit."))
    packages: dict[FindingType, str] = {}
    for name in sorted(names, key=lambda name: len(_package_of(name))):
        if name != "modkit.__main__":
            for declared in _constants_of(name):
                packages.setdefault(declared, _package_of(name))
    return packages


def _constants_of(module: str) -> Iterator[FindingType]:
    for constant in vars(importlib.import_module(module)).values():
        values = constant.values() if isinstance(constant, dict) else [constant]
        yield from (value for value in values if isinstance(value, FindingType))


def _package_of(module: str) -> str:
    return [package for package in HEADINGS if module.startswith(f"{package}.")][-1]


def _row(declared: FindingType) -> tuple[str, ...]:
    wording = map(_wording, (declared.message, declared.advice))
    return f"`{declared.key}`", declared.severity, *wording


def _wording(template: str) -> str:
    if re.fullmatch(r"{\w+}", template):
        return "Depends on the case."
    return escaped(template.replace(":,}", "}"))

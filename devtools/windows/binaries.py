"""Making and reading Windows programs, with MinGW."""

import re
from pathlib import Path

from devtools.building import run

PACKAGE = "gcc-mingw-w64-x86-64-win32"


def mingw(tool: str, *arguments: str | Path, cwd: Path) -> str:
    return run(f"x86_64-w64-mingw32-{tool}", *arguments, cwd=cwd)


def compile_c(source: Path, output: Path, *options: str | Path) -> None:
    strict = ("-Os", "-s", "-Wall", "-Werror")
    mingw("gcc", *strict, "-o", output, source, *options, cwd=output.parent)


def imported_libraries(binary: Path) -> set[str]:
    """The DLLs that it cannot start without, in lower case."""
    headers = mingw("objdump", "-p", binary, cwd=binary.parent)
    return {name.lower() for name in re.findall(r"DLL Name: (\S+)", headers)}


def exported_names(binary: Path) -> list[str]:
    headers = mingw("objdump", "-p", binary, cwd=binary.parent)
    table = headers.partition("[Ordinal/Name Pointer] Table")[2].partition("\n\n")[0]
    return re.findall(r"^\t\[ *\d+\].* (\S+)$", table, re.MULTILINE)

"""Opening a file in the user's own text editor.

The system's "open" is never used, since it would run a mod's script.
"""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from modkit.base.errors import ModkitError, Place, file_error
from modkit.storage import disk, settings, stored

_SETTING = "text_editor"
_RUNS_FILES = re.compile(
    r"(pyw?|pythonw?|pypy|[cw]script|cmd|powershell|pwsh|mshta|explorer|rundll|start|open|wsl"
    r"|xdg-open|gio|env|wine|[a-z]{0,2}sh|fish|lua(jit)?|perl|ruby|node|javaw?|php|uv)[0-9.]*"
)
_SCRIPTS = (".bat", ".cmd")
"""Windows gives their arguments to its shell, which would act on an & in a file's name."""


class _Known(NamedTuple):
    """An editor whose way of naming a line is known."""

    title: str
    arguments: tuple[str, ...]
    on_windows: str = ""
    """Where its installer puts it, under a folder of programs."""


_KNOWN = {
    "notepad++": _Known("Notepad++", ("-n{line}", "{file}"), "Notepad++/notepad++.exe"),
    "code": _Known("VS Code", ("--goto", "{file}:{line}"), "Microsoft VS Code/Code.exe"),
    "sublime_text": _Known("Sublime Text", ("{file}:{line}",), "Sublime Text/sublime_text.exe"),
    "subl": _Known("Sublime Text", ("{file}:{line}",)),
    "kate": _Known("Kate", ("--line", "{line}", "{file}")),
    "gedit": _Known("gedit", ("+{line}", "{file}")),
    "geany": _Known("Geany", ("+{line}", "{file}")),
    "gvim": _Known("gVim", ("+{line}", "{file}")),
    "emacs": _Known("Emacs", ("+{line}", "{file}")),
    "notepad": _Known("Notepad", ("{file}",), "System32/notepad.exe"),
}


def chosen_editor() -> Path | None:
    """None until the user has chosen one, or if it is gone."""
    name = settings.recall(_SETTING, "")
    program = Path(name) if name and stored.is_possible_path(name) else None
    return program if program and program.is_absolute() and program.is_file() else None


def choose_editor(program: Path, mod: Path) -> None:
    _require_editor(program, mod)
    settings.remember(_SETTING, str(program))


def installed_editors() -> dict[str, Path]:
    """By title, the more capable first."""
    found: dict[str, Path] = {}
    for name, known in _KNOWN.items():
        for program in _usual_places(name, known):
            found.setdefault(known.title, program)
    return found


def open_in_editor(program: Path, place: Place, mod: Path) -> None:
    """At the line, if the editor is one that can be told."""
    _require_editor(program, mod)
    known = _KNOWN.get(program.stem.lower())
    words = known.arguments if known else ("{file}",)
    arguments = [word.format(file=place.file.absolute(), line=place.line or 1) for word in words]
    try:
        subprocess.Popen(
            [program, *arguments],
            cwd=program.parent,  # Not in the mod, from which Windows would load DLLs.
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
    except OSError as error:
        raise file_error("start", program, error) from error


def _usual_places(name: str, known: _Known) -> Iterator[Path]:
    if os.name != "nt":
        yield from map(Path, filter(None, [shutil.which(name)]))
    elif known.on_windows:
        roots = ("$ProgramFiles", "${ProgramFiles(x86)}", "$LOCALAPPDATA/Programs", "$SystemRoot")
        places = (Path(os.path.expandvars(root), known.on_windows) for root in roots)
        yield from (place for place in places if place.is_absolute() and place.is_file())


def _require_editor(program: Path, mod: Path) -> None:
    real = disk.real_path(program)
    if real.is_relative_to(disk.real_path(mod)):
        cause = "this lies in the mod's folder, and Modkit runs nothing from there"
        raise ModkitError(cause, Place(program))
    names = (path.name.lower().removesuffix(".exe") for path in (program, real))
    if program.suffix.lower() in _SCRIPTS or any(map(_RUNS_FILES.fullmatch, names)):
        cause = "this might run the file instead of showing it. Choose a text editor's own program."
        raise ModkitError(cause, Place(program))

"""`modkit.exe` and `modkit-gui.exe`: one program for each entry point in `pyproject.toml`."""

import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from devtools.building import ROOT, project
from devtools.windows import binaries, python

RUNTIME = "modkit-runtime"
"""The folder with Python. Out of the way, so that Modkit on the PATH brings no Python with it."""

_SOURCES = Path(__file__).parent
_ICON_SIZES = (16, 20, 24, 32, 40, 48, 64, 256)
# Worker processes are started with `sys.executable`, which must be a plain Python.
_PROGRAM = """\
import sys
sys.argv[0] = "{name}"
sys.executable = sys._base_executable = sys.prefix + "\\\\{interpreter}"
from {module} import {function}
sys.exit({function}())
"""


def version_numbers(version: str) -> list[str]:
    """The four that Windows keeps of a version such as `1.2rc1`."""
    release = re.split(r"\.?[^\d.]", version)[0]
    return [*release.split("."), "0", "0", "0"][:4]


def write_icon(file: Path) -> None:
    from PySide6.QtGui import QImage, QPainter  # Needs system libraries, which may be new.
    from PySide6.QtSvg import QSvgRenderer

    drawing, pictures = QSvgRenderer(str(ROOT / "ui" / "app" / "icon.svg")), []
    for size in _ICON_SIZES:
        image = QImage(size, size, QImage.Format.Format_RGBA8888)
        image.fill(0)
        with QPainter(image) as painter:
            drawing.render(painter)
        pictures.append(Image.frombytes("RGBA", (size, size), bytes(image.constBits())))
    pictures[-1].save(file, sizes=[each.size for each in pictures], append_images=pictures[:-1])


def build(folder: Path, version: str, icon: Path) -> None:
    for table, has_console in (("scripts", True), ("gui-scripts", False)):
        for name, entry_point in project()["project"][table].items():
            module, function = entry_point.split(":")
            interpreter = "python.exe" if has_console else "pythonw.exe"
            program = _PROGRAM.format(
                name=name, interpreter=interpreter, module=module, function=function
            )
            _compile(folder / f"{name}.exe", program, has_console, version, icon)


def _compile(output: Path, program: str, has_console: bool, version: str, icon: Path) -> None:
    definitions = {
        "NAME": json.dumps(output.name),
        "TITLE": json.dumps("Modkit's command line" if has_console else "Modkit"),
        "VERSION": json.dumps(version),
        "VERSION_NUMBERS": ",".join(version_numbers(version)),
        "RUNTIME": f"L{json.dumps(RUNTIME)}",
        "PYTHON_DLL": f"L{json.dumps(f'{python.LIBRARY}.dll')}",
        "PROGRAM": f"L{json.dumps(program)}",
        "HAS_CONSOLE": int(has_console),
    }
    with TemporaryDirectory() as name:
        scratch = Path(name)
        lines = (f"#define {key} {value}\n" for key, value in definitions.items())
        (scratch / "definitions.h").write_text("".join(lines))
        places = ("-I", _SOURCES, "-I", icon.parent, "-I", scratch)
        binaries.mingw("windres", *places, _SOURCES / "launcher.rc", "resources.o", cwd=scratch)
        binaries.compile_c(
            _SOURCES / "launcher.c",
            output,
            *(
                "-I",
                scratch,
                scratch / "resources.o",
                "-nostdlib",
                "-lkernel32",
                "-Wl,--entry=start",
            ),
            "-mconsole" if has_console else "-mwindows",
            "-Wl,--stack=4000000",  # Python's limit on recursion assumes a stack of megabytes.
        )

"""Leaving out the parts of Python and its libraries that Modkit never loads."""

import re
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path

from devtools.windows import binaries, python

_UNUSED = (
    "DLLs/*.ico",
    "DLLs/_*test*.pyd",
    "DLLs/_msi.pyd",
    "DLLs/_tkinter.pyd",
    "DLLs/xxlimited*.pyd",
    *(f"Lib/{name}" for name in ("ensurepip", "idlelib", "lib2to3", "msilib", "pydoc_data")),
    *(
        f"Lib/{name}"
        for name in ("distutils", "test", "tkinter", "turtle*", "unittest/test", "venv")
    ),
    "Lib/site-packages/.lock",
    "Lib/site-packages/bin",
    "Lib/site-packages/*.dist-info/direct_url.json",  # Names the folder that we built in.
    "Lib/site-packages/*.dist-info/uv_cache.json",
    "Lib/site-packages/*.dist-info/sboms",
    "Lib/site-packages/numpy/**/tests",
    "Lib/site-packages/pyqtgraph/examples",
    *(f"Lib/site-packages/**/*.{suffix}" for suffix in ("h", "lib", "pxd", "pyi", "pyx")),
)
# Besides those that Modkit imports itself.
_QT_MODULES_OF_PYQTGRAPH = {"QtOpenGL", "QtOpenGLWidgets", "QtSvg", "QtTest"}
_QT_PLUGINS = (
    "iconengines/qsvgicon.dll",
    "imageformats/qico.dll",
    "imageformats/qsvg.dll",
    "platforms/qoffscreen.dll",
    "platforms/qwindows.dll",
)
# Windows 10 ignores our copy of the second. Wine needs it, since its own is incomplete.
_LOADED_BY_NAME = ("python3.dll", "ucrtbase.dll")
_PART_OF_WINDOWS = re.compile(
    r"(api-ms-win-.*|advapi32|authz|bcrypt|bcryptprimitives|comdlg32|crypt32|d3d9|d3d11|d3d12|dwmapi"
    r"|dwrite|dxgi|gdi32|icuuc|imm32|iphlpapi|kernel32|mpr|mscms|netapi32|ntdll|ole32|oleaut32|psapi"
    r"|rpcrt4|setupapi|shell32|shlwapi|uiautomationcore|user32|userenv|uxtheme|version|winmm|ws2_32"
    r"|wtsapi32)\.dll"
)


def trim(runtime: Path) -> None:
    for pattern in _UNUSED:
        _delete(runtime.glob(pattern))
    _trim_qt(python.site_packages(runtime))
    _delete(unused_libraries(runtime, binaries.imported_libraries))
    for folder in sorted(filter(Path.is_dir, runtime.rglob("*")), reverse=True):
        if not any(folder.iterdir()):
            folder.rmdir()


def _trim_qt(packages: Path) -> None:
    qt = packages / "PySide6"
    source = "".join(file.read_text("utf-8") for file in (packages / "ui").rglob("*.py"))
    modules = _QT_MODULES_OF_PYQTGRAPH | set(re.findall(r"PySide6(?:\.| import )(Qt\w+)", source))
    kept = {
        *(qt / f"{name}.pyd" for name in modules),
        *(qt / "plugins" / name for name in _QT_PLUGINS),
        *(file for pattern in ("*.py", "*.dll", "support/*.py") for file in qt.glob(pattern)),
    }
    if missing := sorted(str(file.relative_to(qt)) for file in kept if not file.exists()):
        raise FileNotFoundError(f"PySide6 has no {', '.join(missing)}")
    _delete(file for file in qt.rglob("*") if file.is_file() and file not in kept)


def unused_libraries(runtime: Path, imports_of: Callable[[Path], set[str]]) -> set[Path]:
    """DLLs that nothing leads to. Raises if one is needed that only Wine or this machine has."""
    plugins = set(runtime.glob("**/plugins/*/*.dll"))
    libraries = set(runtime.rglob("*.dll")) - plugins
    # Of several copies, the one beside Python is found from everywhere.
    deepest_first = sorted(libraries, key=lambda file: (-len(file.parts), file))
    by_name = {file.name.lower(): file for file in deepest_first}
    reached = {by_name[name] for name in _LOADED_BY_NAME}
    waiting = [*runtime.rglob("*.pyd"), *runtime.glob("*.exe"), *plugins]
    while waiting:
        binary = waiting.pop()
        for name in imports_of(binary):
            if name in by_name and by_name[name] not in reached:
                reached.add(by_name[name])
                waiting.append(by_name[name])
            elif name not in by_name and not _PART_OF_WINDOWS.fullmatch(name):
                raise FileNotFoundError(f"{binary.name} needs {name}, which is not in the package")
    return libraries - reached


def _delete(paths: Iterable[Path]) -> None:
    for path in list(paths):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)

"""The notices that the bundled libraries' licences require, gathered from the libraries."""

import json
import re
from collections.abc import Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

import charset_normalizer

from devtools.building import cached, project, run
from devtools.windows import python
from devtools.windows.launchers import RUNTIME

_COMMON_LICENCES = Path("/usr/share/common-licenses")
# Qt's wheels come without their licence, and without the notices of the code within Qt's DLLs.
_WITHIN_QT = {
    "Qt's base modules": "qt6-base-dev",
    "Qt SVG": "qt6-svg-dev",
    "BLAKE2": "libb2-1",
    "double-conversion": "libdouble-conversion3",
    "FreeType": "libfreetype6",
    "HarfBuzz": "libharfbuzz0b",
    "libpng": "libpng-dev",
    "MD4C": "libmd4c0",
    "PCRE2": "libpcre2-16-0",
}
_INTRODUCTION = """\
Modkit {version} comes with the software below, which belongs to its authors.

Qt {qt} and Qt for Python (PySide6 and Shiboken) are copyright The Qt Company Ltd. and other
contributors. Modkit uses them unchanged, under version 3 of the GNU Lesser General Public License,
which is printed below with the GNU General Public License that it builds on. They are separate
files in {runtime}\\Lib\\site-packages, and you may replace them with builds of your own.
Their source code is at https://download.qt.io/official_releases/, under qt and QtForPython.

Qt contains others' code, which https://doc.qt.io/qt-6/licenses-used-in-qt.html lists. The notices
for it below are those of Debian's packages of the same libraries. Portions of this software are
copyright The FreeType Project (https://freetype.org). All rights reserved.

lxml contains GNU libiconv (https://www.gnu.org/software/libiconv/), under version 2.1 of the GNU
Lesser General Public License. You may replace lxml, in the same folder, with a build of your own.
"""

Notice = tuple[str, list[Path]]
"""A title, and the files with its text."""


def text(runtime: Path, conda_folder: Path, version: str) -> str:
    installed = sorted(
        distributions(path=[str(python.site_packages(runtime))]), key=lambda each: each.name.lower()
    )
    libraries = [each for each in installed if each.name != project()["project"]["name"]]
    notices = [
        *_of_python(runtime, conda_folder),
        *map(of_library, libraries),
        *_of_code_within_qt(),
        *((name, [_COMMON_LICENCES / name]) for name in ("LGPL-3", "GPL-3", "LGPL-2.1")),
    ]
    qt = next(each.version for each in libraries if each.name.startswith("PySide6"))
    parts = [_INTRODUCTION.format(version=version, qt=qt, runtime=RUNTIME)]
    parts += [f"  {title}" for title, _ in notices]
    for title, files in notices:
        parts += ["", "=" * 100, title, "=" * 100, *map(_read, files)]
    return "\n".join(parts)


def of_library(library: Distribution) -> Notice:
    files = [
        Path(str(file.locate()))
        for file in library.files or ()
        if file.parts[0].endswith(".dist-info")
        and re.search("licen[cs]e|copying|notice|authors", "/".join(file.parts[1:]), re.IGNORECASE)
    ]
    if not files:
        raise FileNotFoundError(f"{library.name} comes without its licence")
    # The terms for those who have bought Qt are not the ones that apply.
    return f"{library.name} {library.version}", [f for f in files if "Qt-Commercial" not in f.name]


def _of_python(runtime: Path, conda_folder: Path) -> Iterator[Notice]:
    """Of each conda package from which a DLL is left."""
    shipped = {file.name for file in runtime.glob("*.dll")}
    for record in sorted(conda_folder.glob("conda-meta/*.json")):
        package = json.loads(record.read_bytes())
        if shipped & {Path(name).name for name in package["files"]}:
            folder = conda_folder / python.LICENCES / package["name"]
            files = [file for file in sorted(folder.rglob("*")) if file.is_file()]
            plain = [file for file in files if file.suffix.lower() not in (".docx", ".rtf")]
            yield f"{package['name']} {package['version']} ({package['license']})", plain


def _of_code_within_qt() -> Iterator[Notice]:
    def unpack(folder: Path) -> None:
        folder.mkdir()
        run(
            "apt-get", "-o", "APT::Sandbox::User=root", "download", *_WITHIN_QT.values(), cwd=folder
        )
        for archive in list(folder.glob("*.deb")):
            run("dpkg-deb", "--extract", archive, folder)

    folder = cached("qt-notices", _WITHIN_QT, unpack) / "usr" / "share" / "doc"
    for title, package in _WITHIN_QT.items():
        yield f"Within Qt: {title}", [folder / package / "copyright"]


def _read(file: Path) -> str:
    return "\n".join(str(charset_normalizer.from_bytes(file.read_bytes()).best()).splitlines())

"""A Windows 10 under Wine, kept apart from any that the user has."""

import codecs
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Any

from devtools.debian import UnavailableError
from devtools.windows import binaries, python

PACKAGES = ("wine", "wine64", "fonts-dejavu-core", binaries.PACKAGE)
STAND_INS = Path(__file__).with_name("stand_ins.c")
_FONTS = Path("/usr/share/fonts/truetype/dejavu")
_THEME_CLASS = (
    r"HKLM\Software\Microsoft\WindowsRuntime\ActivatableClassId"
    r"\Windows.UI.ViewManagement.UISettings"
)
_OVERRIDES = (
    "ucrtbase,mscms=n,b",  # Wine's own lack functions that numpy and Qt call.
    "mscoree,mshtml=",  # Or Wine offers to download .NET and a browser.
    "winedbg.exe=",  # Or a crash waits for someone to close the debugger.
    "winemenubuilder.exe=",  # Or shortcuts land in the Linux desktop's menu.
)
_NOT_FOR_WINDOWS = ("PYTHON", "QT_", "VIRTUAL_ENV", "WINE", "LC_", "DISPLAY", "WAYLAND_DISPLAY")


def windows_path(path: Path) -> str:
    """Wine shows the whole of Linux as drive Z."""
    return str(PureWindowsPath("Z:", path.absolute()))


def keep_to_one_core() -> None:
    """Each use of a file is a question to Wine's server, which answers sooner on the same core."""
    if sys.platform == "linux":
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


@dataclass(frozen=True)
class Wine:
    """Runs programs in one Wine prefix: a drive C with its registry."""

    prefix: Path
    variables: dict[str, str] = field(default_factory=dict)

    @property
    def drive_c(self) -> Path:
        return self.prefix / "drive_c"

    def path(self, path: Path) -> str:
        """As Windows programs know it."""
        if path.is_relative_to(self.drive_c):
            return str(PureWindowsPath("C:/", path.relative_to(self.drive_c)))
        return windows_path(path)

    def environment(self) -> dict[str, str]:
        kept = {k: v for k, v in os.environ.items() if not k.startswith(_NOT_FOR_WINDOWS)}
        ours = {
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": ";".join(_OVERRIDES),
            "LANG": "C.UTF-8",  # How Wine reads the names of files.
            "HOME": str(self.prefix),  # Or its Documents and Desktop are the user's own.
        }
        return kept | ours | self.variables

    def start(self, *command: str | Path, **options: Any) -> subprocess.Popen[bytes]:
        """Its output comes through a pipe, since Python under Wine cannot write to a Linux file."""
        # The first program starts Wine's services, which would hold on to its pipe.
        if self._silently("wineserver", "--persistent=10", check=False) == 0:
            self._silently("wine", "wineboot")
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
        options = streams | {"stderr": subprocess.STDOUT} | options
        return subprocess.Popen(["wine", *command], env=self.environment(), **options)

    def call(self, *command: str | Path, cwd: Path, encoding: str) -> int:
        """Show its output as it comes, and return its exit status."""
        decoder = codecs.getincrementaldecoder(encoding)("replace")
        with self.start(*command, cwd=cwd, bufsize=0) as process:
            assert process.stdout
            while output := process.stdout.read(4096):
                print(decoder.decode(output).replace("\r", ""), end="", flush=True)
        return process.returncode

    def stop(self) -> None:
        """End every program in this prefix, and wait until the registry is written."""
        self._silently("wineserver", "--kill", check=False)
        self._silently("wineserver", "--wait")

    def create(self) -> None:
        self.prefix.mkdir(parents=True)
        if self._silently("wine", "wineboot", "--init", check=False):
            raise UnavailableError("Wine is installed, but `wineboot` fails on this system.")
        self._silently("wine", "winecfg", "-v", "win10")
        theme = ("/v", "DllPath", "/d", r"C:\windows\system32\uisettings.dll", "/f")
        self._silently("wine", "reg", "add", _THEME_CLASS, *theme)
        self.stop()
        system = self.drive_c / "windows" / "system32"
        with TemporaryDirectory() as scratch:
            _make_stand_ins(Path(scratch))
            for library in Path(scratch).glob("*.dll"):
                (system / library.name).unlink(missing_ok=True)  # It may be a link to Wine's own.
                shutil.copy(library, system)
        shutil.copytree(_FONTS, self.drive_c / "windows" / "Fonts", dirs_exist_ok=True)

    def _silently(self, *command: str, check: bool = True) -> int:
        nowhere = subprocess.DEVNULL
        return subprocess.run(
            command,
            env=self.environment(),
            stdin=nowhere,
            stdout=nowhere,
            stderr=nowhere,
            check=check,
        ).returncode


def _make_stand_ins(folder: Path) -> None:
    binaries.compile_c(STAND_INS, folder / "uisettings.dll", "-shared")
    for name in ("mscms.dll", "bcryptprimitives.dll"):
        shutil.copy(folder / "uisettings.dll", folder / name)

    # Windows has ICU under plain names. ICU's own builds add their version to every name.
    source = python.conda_packages("win-64", "icu") / "Library" / "bin"
    (common,) = source.glob("icuuc[0-9]*.dll")
    version = common.stem.removeprefix("icuuc")
    for library in (common, source / f"icudt{version}.dll"):
        shutil.copy(library, folder)
    forwards = [
        f"{name.removesuffix(f'_{version}')} = {common.stem}.{name}"
        for name in binaries.exported_names(common)
        if name.startswith("ucnv_")
    ]
    (folder / "icuuc.def").write_text("\n".join(["EXPORTS", *forwards, ""]))
    binaries.mingw("ld", "--shared", "--entry=0", "-o", "icuuc.dll", "icuuc.def", cwd=folder)

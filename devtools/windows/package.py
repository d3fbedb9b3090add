"""Building the folder that runs on Windows, and from it the zip and the installer."""

import shutil
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import modkit
from devtools import debian
from devtools.building import ROOT, run, uv
from devtools.windows import binaries, launchers, notices, python, trimming
from devtools.windows.launchers import RUNTIME

PACKAGES = ("nsis", binaries.PACKAGE)
DIST = ROOT / "dist"
INSTALLER = DIST / f"Modkit-{modkit.__version__}-setup.exe"
ZIP = DIST / f"Modkit-{modkit.__version__}-windows.zip"
NOTICES = "Modkit-NOTICES.txt"
FILE_LIST = f"{RUNTIME}/files.txt"
MOST_INSTALLER_BYTES = 60_000_000
_SOURCES = Path(__file__).parent


def build(*, is_fast: bool) -> None:
    """A fast build is hardly compressed, and so is only for trying things out."""
    python.require_suitable_system()
    debian.require_packages(*PACKAGES)
    DIST.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch:
        folder, icon = Path(scratch, "Modkit"), Path(scratch, "modkit.ico")
        launchers.write_icon(icon)
        _fill(folder, icon)
        write_file_list(folder)
        _write_zip(folder, ZIP, is_fast=is_fast)
        write_installer(folder, icon, modkit.__version__, INSTALLER, is_fast=is_fast)
    for file in (ZIP, INSTALLER):
        print(f"Wrote {file} ({file.stat().st_size / 1e6:.1f} MB)")
    if not is_fast and INSTALLER.stat().st_size > MOST_INSTALLER_BYTES:
        raise SystemExit(f"The installer is over its limit of {MOST_INSTALLER_BYTES / 1e6:.0f} MB.")


def _fill(folder: Path, icon: Path) -> None:
    runtime = folder / RUNTIME
    conda_folder = python.copy_python(runtime)
    python.install(runtime, python.locked_requirements("--no-dev"))
    with TemporaryDirectory() as scratch:  # By way of the wheel, which has all the data files.
        uv("build", "--wheel", "--out-dir", scratch)
        python.install(runtime, next(Path(scratch).glob("*.whl")).as_uri())
    trimming.trim(runtime)
    # With this file, Python ignores the registry, the environment and the current folder.
    (runtime / f"{python.LIBRARY}._pth").write_text("DLLs\nLib\nLib\\site-packages\n")
    shutil.copy(_SOURCES / "path_entry.py", runtime)
    _compile(runtime / "Lib", folder)
    launchers.build(folder, modkit.__version__, icon)
    text = notices.text(runtime, conda_folder, modkit.__version__)
    (folder / NOTICES).write_text(text, "utf-8-sig", newline="\r\n")


def _compile(library: Path, top: Path) -> None:
    """Ahead of time, so that Modkit starts quickly and never writes into its own folder."""
    same_version = python.conda_packages("linux-64", f"python={python.VERSION}") / "bin" / "python"
    # Python would otherwise go by the files' times, which a zip does not keep exactly.
    options = ("-q", "-s", top, "--invalidation-mode", "unchecked-hash")
    run(same_version, "-I", "-m", "compileall", *options, library)


def write_file_list(folder: Path) -> None:
    """What an upgrade or the uninstaller may delete, with each folder after its contents."""
    listing = folder / FILE_LIST
    paths = sorted(set(folder.rglob("*")) - {listing}, reverse=True)
    lines = [f"{path.relative_to(folder)}{'/' if path.is_dir() else ''}\n" for path in paths]
    listing.write_text("".join(lines).replace("/", "\\"), "utf-16-le", newline="\r\n")


def _write_zip(folder: Path, output: Path, *, is_fast: bool) -> None:
    level = 1 if is_fast else 6
    with zipfile.ZipFile(
        output, "w", zipfile.ZIP_DEFLATED, compresslevel=level, strict_timestamps=False
    ) as archive:
        for file in filter(Path.is_file, sorted(folder.rglob("*"))):
            archive.write(file, file.relative_to(folder.parent))


def write_installer(folder: Path, icon: Path, version: str, output: Path, *, is_fast: bool) -> None:
    definitions = {
        "VERSION": version,
        "VERSION_NUMBERS": ".".join(launchers.version_numbers(version)),
        "FOLDER": folder,
        "RUNTIME": RUNTIME,
        "PYTHON_DLL": f"{python.LIBRARY}.dll",
        "FILE_LIST": FILE_LIST.replace("/", "\\"),
        "ICON": icon,
        "KILOBYTES": sum(file.stat().st_size for file in folder.rglob("*")) // 1024,
        "OUTPUT": output,
    } | ({"FAST": 1} if is_fast else {})
    options = (f"-D{name}={value}" for name, value in definitions.items())
    print(run("makensis", "-V2", *options, _SOURCES / "installer.nsi"), end="")

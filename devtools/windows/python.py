"""A Python for Windows from conda-forge, and the locked libraries for it. Needs no Wine."""

import json
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from devtools.building import cached, run, uv
from devtools.debian import UnavailableError, is_debian_like

VERSION = "3.11.16"
LIBRARY = "python311"
LICENCES = "licences"
"""The subfolder in which `conda_packages` keeps each package's."""


def require_suitable_system() -> None:
    if not is_debian_like() or platform.machine() != "x86_64":
        raise UnavailableError("This needs Debian, Ubuntu or the like, on an x86-64 processor.")
    if not shutil.which("micromamba"):
        raise UnavailableError(
            "This needs micromamba on the PATH, to fetch a Python for Windows from conda-forge. "
            'See "Micromamba Installation" at https://mamba.readthedocs.io.'
        )


def conda_packages(system: str, *packages: str) -> Path:
    """A folder with those packages of conda-forge, for a system such as `win-64`."""

    def create(folder: Path) -> None:
        source = ("--platform", system, "--override-channels", "--channel", "conda-forge")
        try:
            run("micromamba", "create", "--quiet", "--yes", "--prefix", folder, *source, *packages)
        except subprocess.CalledProcessError as error:
            raise UnavailableError(f"micromamba could not fetch {', '.join(packages)}.") from error
        # They are in micromamba's own cache, which may be cleared.
        for record in folder.glob("conda-meta/*.json"):
            package = json.loads(record.read_bytes())
            licences = Path(package["extracted_package_dir"], "info", "licenses")
            if licences.exists():
                shutil.copytree(licences, folder / LICENCES / package["name"])

    return cached(system, packages, create)


def copy_python(target: Path) -> Path:
    """Lay Python out as python.org does, with no libraries. Returns the folder that it is from."""
    source = conda_packages("win-64", f"python={VERSION}")
    for name in ("DLLs", "Lib"):
        unwanted = shutil.ignore_patterns("site-packages", "__pycache__")
        shutil.copytree(source / name, target / name, ignore=unwanted)
    site_packages(target).mkdir()
    for pattern in ("*.exe", "*.dll", "Library/bin/*.dll"):
        for file in source.glob(pattern):
            if not file.name.startswith("api-ms-"):  # Those are for Windows 8 and older.
                shutil.copy(file, target)
    return source


def site_packages(python: Path) -> Path:
    return python / "Lib" / "site-packages"


def locked_requirements(*options: str) -> str:
    plain = ("--no-header", "--no-annotate", "--no-emit-project")
    return uv("export", "--frozen", *plain, *options)


def install(python: Path, requirements: str) -> None:
    """Add exactly those libraries, as wheels for Windows."""
    listing = python / "requirements.txt"
    listing.write_text(requirements, "utf-8")
    system = ("--python-platform", "x86_64-pc-windows-msvc", "--python-version", VERSION)
    options = ("--no-config", "--no-deps", "--only-binary", ":all:", "--python", sys.executable)
    uv("pip", "install", *system, *options, "--target", site_packages(python), "-r", listing)
    listing.unlink()

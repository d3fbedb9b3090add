"""System packages. `dev.py` imports this before there is an environment, so it needs no library."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys


class UnavailableError(Exception):
    """Something that a task needs cannot be had here. The message says how to get it."""


def is_debian_like() -> bool:
    return sys.platform == "linux" and all(map(shutil.which, ("apt-get", "dpkg-query")))


def installed_packages() -> set[str]:
    """Names that are installed or provided: Debian 13 renamed some libraries with a `t64`."""
    listing = subprocess.check_output(
        ["dpkg-query", "-W", "-f=${db:Status-Status} ${Package} ${Provides}\n"], text=True
    )
    rows = (row.replace(",", " ").split() for row in listing.splitlines())
    return {name for status, *names in rows if status == "installed" for name in names}


def require_packages(*packages: str) -> None:
    """Install those that are missing. On other systems than Debian's kin, do nothing."""
    missing = sorted(set(packages) - installed_packages()) if is_debian_like() else []
    if not missing:
        return
    install = ["apt-get", "install", "-y", "--no-install-recommends", *missing]
    if os.geteuid() != 0:
        raise UnavailableError(
            "Some system packages are missing. Run this, then try again:\n\n"
            f"    sudo apt-get update && sudo {' '.join(install)}"
        )
    for command in (["apt-get", "update"], install):
        if subprocess.call(command, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"}):
            raise UnavailableError(f"apt-get could not install {', '.join(missing)}.")

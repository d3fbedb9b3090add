"""`python -m devtools TASK [ARGS]`, which `dev.py` runs once it has set up `.venv`.

minimums [ARGS]        pytest, with the oldest libraries
package [--fast]       build the installer and the zip for Windows
package --try          install, use, upgrade and uninstall what was built, under Wine
stock-dll FOLDER       interpret the stock C++, and compare with our rules; --write the hashes
windows-test [ARGS]    pytest, as a Windows program
windows-short          the short part of that, if Wine can be had
windows-python [ARGS]  Windows' Python itself, such as with `-m ui --demo`
"""

import subprocess
import sys
from collections.abc import Callable

from devtools import minimums
from devtools.debian import UnavailableError
from devtools.windows import package, testing, trial


def windows_short() -> int:
    try:
        return testing.call_pytest("-q", *testing.SHORT_PART)
    except UnavailableError as error:
        print(f"The tests under Wine were left out. {error}")
        return 0


def build_package(*options: str) -> int:
    if options == ("--try",):
        trial.run_trial()
    elif options in ((), ("--fast",)):
        package.build(is_fast=bool(options))
    else:
        sys.exit(__doc__)
    return 0


def check_stock_dll(*arguments: str) -> int:
    from devtools import stock_dll  # It imports all of Modkit, which the other tasks do not need.

    return stock_dll.main(*arguments) if arguments else sys.exit(__doc__)


TASKS: dict[str, Callable[..., int]] = {
    "minimums": minimums.call_pytest,
    "package": build_package,
    "stock-dll": check_stock_dll,
    "windows-test": testing.call_pytest,
    "windows-short": windows_short,
    "windows-python": testing.call_python,
}

if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        sys.exit(__doc__)
    try:
        sys.exit(TASKS[sys.argv[1]](*sys.argv[2:]))
    except (UnavailableError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))

"""`python -m modkit`."""

import os  # Built into Python, so no file in the current folder can stand in for it.
import sys

if __name__ == "__main__":
    # Python has put the current folder first on the path, and that may be a stranger's mod.
    if not sys.flags.safe_path and not __file__.startswith(f"{sys.path[0]}{os.sep}modkit{os.sep}"):
        del sys.path[0]
    from modkit.cli.main import main

    sys.exit(main())

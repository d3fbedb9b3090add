"""One visit to a mod in the real window, in a process of its own. It prints its times as JSON."""

import sys

# A worker process imports the main script again. As with `modkit-gui`, that must not load Qt.
if __name__ == "__main__":
    from _visiting import main

    main(*sys.argv[1:])

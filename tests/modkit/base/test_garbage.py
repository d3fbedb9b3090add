import gc
import subprocess
import sys
from contextlib import suppress

from modkit.base import garbage

USERS_PROGRAM = """
import gc, sys

def refuse(*_):
    sys.exit("The collector's settings were changed.")

gc.disable = gc.enable = gc.freeze = gc.unfreeze = gc.set_threshold = refuse
import modkit

print(len(modkit.open(sys.argv[1], base=sys.argv[2]).check()["findings"]))
"""


def test_the_api_leaves_the_collector_of_a_users_program_alone(demo):
    command = [sys.executable, "-c", USERS_PROGRAM, demo.civ4.path, demo.civ4.base]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_pause_inside_another_ends_with_the_outer_one_even_after_an_error():
    with suppress(KeyError), garbage.paused():
        with garbage.paused():
            pass
        assert not gc.isenabled()
        raise KeyError
    assert gc.isenabled()

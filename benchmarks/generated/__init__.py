"""Made-up mods of any size, each with a game under it. The same seed gives the same bytes."""

import tempfile
from pathlib import Path

from modkit.demo import DEMOS, writable_copy
from modkit.workspace.game import Request

from . import civ4, oldworld
from .author import Author

GAMES = {"civ4": civ4, "oldworld": oldworld}


def generate(
    game: str, folder: Path, megabytes: float, *, seed: int = 1, slip_rate: float = 0.001
) -> Request:
    """`slip_rate` is the share of values with a mistake in them, since real mods have some.

    The demo supplies the small tables that the previews read.
    """
    with tempfile.TemporaryDirectory() as scratch:
        demo = Path(scratch)
        writable_copy(demo)
        for path in filter(Path.is_file, (demo / game).rglob("*")):
            Author.write(folder / path.relative_to(demo), path.read_bytes())
    requests = (demo.request(folder) for demo in DEMOS)
    request = next(r for r in requests if r.path.is_relative_to(folder / game))
    assert request.base is not None
    GAMES[game].write(request.base, request.path, megabytes * 1e6, Author(seed, slip_rate))
    return request

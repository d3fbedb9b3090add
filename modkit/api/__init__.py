"""The public API. `Project` is made of one class for each topic, in a module of that name."""

from importlib.util import find_spec
from pathlib import Path


def _stand_in_for(package: str) -> Path | None:
    """A file beside the user's script may have the same common name, and would be found first."""
    spec = find_spec(package)
    if not (spec and spec.origin):
        return None
    file = Path(spec.origin)
    found = file.parent if file.stem == "__init__" else file
    return None if found.resolve() == (Path(__file__).parents[2] / package).resolve() else found


if _theirs := _stand_in_for("parsers") or _stand_in_for("schemas"):
    raise ImportError(
        f"Modkit has a package called '{_theirs.stem}', but Python finds {_theirs} first. "
        f"Rename that to something like my_{_theirs.name}, and change your imports of it."
    )

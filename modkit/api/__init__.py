"""The public API. `Project` is made of one class for each topic, in a module of that name."""

from importlib.util import find_spec
from pathlib import Path


def _require_our_own(package: str) -> None:
    """A file beside the user's script may have the same common name, and would be found first."""
    spec = find_spec(package)
    found = Path(spec.origin).resolve() if spec and spec.origin else None
    if found and found != (Path(__file__).parents[2] / package / "__init__.py").resolve():
        theirs = found.parent if found.stem == "__init__" else found
        raise ImportError(
            f"Modkit has a package called '{package}', but Python finds {theirs} first. "
            f"Rename that to something like my_{theirs.name}, and change your imports of it."
        )


_require_our_own("parsers")
_require_our_own("schemas")

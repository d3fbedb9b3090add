"""What both XML games need when they tell a mod from its path."""

from collections.abc import Iterator, Sequence
from pathlib import Path


def enclosing_folders(path: Path, inner_names: Sequence[str]) -> Iterator[Path]:
    """The folders that a path may stand for, innermost first.

    An XML file, or a folder in one of the `inner_names`, stands for the mod that holds it.
    """
    if path.is_file():
        if path.suffix.lower() not in (".xml", ".ini"):
            return
        path = path.parent
    yield path
    for folder in (path, *path.parents):
        if folder.name.lower() in inner_names:
            yield folder.parent

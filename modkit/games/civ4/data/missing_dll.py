"""A mod that is made for a DLL of its own, although that file is not there, as in a checkout."""

from collections.abc import Iterator
from contextlib import suppress

from modkit.base.errors import ModkitError
from modkit.games.civ4.data.assets import Assets, relative_path
from modkit.storage import disk
from modkit.storage.working_copy import WorkingCopy
from modkit.xml.layers import LayerFile, Owner
from parsers.civ4.xdr import read_schema


def missing_dll_caveats(files: WorkingCopy, assets: Assets) -> list[str]:
    if tag := next(_new_tags(files, assets), None):
        return [
            f"This mod seems to need a DLL of its own, since it declares <{tag}>. "
            "These are the stock rules; its results may differ."
        ]
    return []


def _new_tags(files: WorkingCopy, assets: Assets) -> Iterator[str]:
    """What a schema adds to the game's own of that name, which only other code could read."""
    for path, source in assets.winners.items():
        if source.layer.owner is not Owner.GAME and path.startswith("xml/") and "schema" in path:
            with suppress(ModkitError):  # An unreadable schema is for `check` to report.
                if known := _stock_tags(files, assets, source):
                    yield from (t for t in files.parsed(source.path, read_schema) if t not in known)


def _stock_tags(files: WorkingCopy, assets: Assets, source: LayerFile) -> set[str]:
    """Of every edition, since a mod may have copied the schema of an earlier one."""
    names = relative_path(source).split("/")
    folders = (layer.folder for layer in assets.layers if layer.owner is Owner.GAME)
    paths = (disk.spelled_as_on_disk(folder, *names) for folder in folders)
    return {tag for path in paths if path.is_file() for tag in files.parsed(path, read_schema)}

"""An entry's icon, as pixels."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from modkit.base.errors import ModkitError
from modkit.model.address import Address
from modkit.model.icons import IconNaming, Picture
from modkit.storage import disk
from modkit.storage.working_copy import WorkingCopy
from modkit.workspace.workspace import Workspace
from parsers import limits

_LARGEST_SIDE = 64


class Icon(NamedTuple):
    """A picture's file, and its pixels at a size for a list."""

    path: Path
    size: tuple[int, int]
    rgba: bytes
    packed_as: str = ""
    """Its name there, if the file is an archive."""


def naming_in(workspace: Workspace) -> IconNaming | None:
    mods, data = workspace.game.mods, workspace.data
    if mods is None:
        return None
    return workspace.files.remember("icon naming", [data], lambda: mods.icon_naming(data))


def icon_field(workspace: Workspace, address: Address) -> Address | None:
    naming = naming_in(workspace)
    entry = workspace.data.lookup(address) if naming and address.entry else None
    return naming.field_of(entry) if naming and entry else None


def icon_of(workspace: Workspace, address: Address) -> Icon | None:
    """None if the picture is missing or broken, which is for `check` to report."""
    naming, field = naming_in(workspace), icon_field(workspace, address)
    value = workspace.data.entry(field).root.text_of(field.field) if field else ""
    for picture in naming.pictures(value) if naming and value else ():
        with suppress(ModkitError):
            files, path = workspace.files, picture.path
            version = files.stamp(path) if picture.packed else files.require(path)
            if icon := files.remember(
                ("icon", picture), version, partial(_cut_out, files, picture)
            ):
                return icon
    return None


def _cut_out(files: WorkingCopy, picture: Picture) -> Icon | None:
    from modkit.pictures.pixels import decoded  # Pillow is slow to import, and often not needed.

    path, cell, packed = picture
    if cell is None:
        image = decoded(_contents(files, picture))
    else:
        version = files.stamp(path) if packed else files.require(path)
        atlas = files.remember(
            ("atlas", path, packed), version, lambda: decoded(_contents(files, picture))
        )
        _, _, right, bottom = cell
        is_inside = atlas and right <= atlas.width and bottom <= atlas.height
        image = atlas.crop(cell) if atlas and is_inside else None
    if image is None:
        return None
    image.thumbnail((_LARGEST_SIDE, _LARGEST_SIDE))
    return Icon(path, image.size, image.tobytes(), packed.name if packed else "")


def _contents(files: WorkingCopy, picture: Picture) -> bytes:
    if packed := picture.packed:
        return disk.bytes_at(picture.path, packed.offset, min(packed.size, limits.FILE_BYTES))
    return files.require(picture.path)

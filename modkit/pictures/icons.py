"""An entry's icon, as pixels."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from modkit.base.errors import ModkitError
from modkit.model.address import Address
from modkit.model.icons import IconNaming, Picture
from modkit.workspace.workspace import Workspace

_LARGEST_SIDE = 64


class Icon(NamedTuple):
    """A picture's file, and its pixels at a size for a list."""

    path: Path
    size: tuple[int, int]
    rgba: bytes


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
    """None if the picture is missing or broken, which is no fault: most stock art is packed."""
    naming, field = naming_in(workspace), icon_field(workspace, address)
    value = workspace.data.entry(field).root.text_of(field.field) if field else ""
    for picture in naming.pictures(value) if naming and value else ():
        with suppress(ModkitError):
            contents = workspace.files.require(picture.path)
            cut = partial(_cut_out, workspace, picture)
            if icon := workspace.files.remember(("icon", picture), contents, cut):
                return icon
    return None


def _cut_out(workspace: Workspace, picture: Picture) -> Icon | None:
    from modkit.pictures.pixels import decoded  # Pillow is slow to import, and often not needed.

    if picture.cell is None:
        image = decoded(workspace.files.require(picture.path))
    else:
        atlas = workspace.files.parsed(picture.path, decoded)
        _, _, right, bottom = picture.cell
        is_inside = atlas and right <= atlas.width and bottom <= atlas.height
        image = atlas.crop(picture.cell) if atlas and is_inside else None
    if image is None:
        return None
    image.thumbnail((_LARGEST_SIDE, _LARGEST_SIDE))
    return Icon(picture.path, image.size, image.tobytes())

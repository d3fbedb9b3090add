"""Civilization IV's buttons: `path`, or `,path,atlas,column,row`, under any layer's `Assets`."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from modkit.base.errors import ModkitError, Place
from modkit.games.civ4.data.art_files import ArtFiles, ArtValue
from modkit.model.address import Address
from modkit.model.icons import IconImporting, ImportedIcon, Picture
from modkit.model.tables import Entry, GameData
from modkit.storage import disk
from modkit.xml.data import XmlData
from schemas.civ4.art import BUTTON_SIDE

_BUTTON = "Button"
_FOLDER = "Art/Interface/Buttons"
_SAFE_PATH = re.compile(r"[\w/.-]+", re.ASCII)
_ART_KINDS = {
    "BonusInfo": "BonusArtInfo",
    "BuildingInfo": "BuildingArtInfo",
    "CivilizationInfo": "CivilizationArtInfo",
    "FeatureInfo": "FeatureArtInfo",
    "ImprovementInfo": "ImprovementArtInfo",
    "LeaderHeadInfo": "LeaderheadArtInfo",
    "TerrainInfo": "TerrainArtInfo",
    "UnitInfo": "UnitArtInfo",
}


class Buttons(IconImporting):
    """Finds the picture that an entry's button names, and imports new ones."""

    def __init__(self, data: GameData) -> None:
        assert isinstance(data, XmlData)
        self._data = data
        self._art = ArtFiles(data.files, data.layers)

    def field_of(self, entry: Entry) -> Address | None:
        art = _ART_KINDS.get(entry.kind)
        holder = self._data.table(art).get(_art_tag(entry)) if art else entry
        if holder and (holder.root.child(_BUTTON) or self._data.spec(holder).child(_BUTTON)):
            return holder.address._replace(field=_BUTTON)
        return None

    def pictures(self, value: str) -> Iterator[Picture]:
        path, atlas, cell = ArtValue.of(value)
        if cell and (found := self._art.find(atlas)):
            right, bottom = cell[0] * BUTTON_SIDE, cell[1] * BUTTON_SIDE
            yield Picture(
                found.path, (right - BUTTON_SIDE, bottom - BUTTON_SIDE, right, bottom), found.packed
            )
        if found := self._art.find(path):
            yield Picture(found.path, None, found.packed)

    def imported(self, source: Path, contents: bytes) -> ImportedIcon:
        from modkit.pictures import pixels  # Pillow is slow to import, and often not needed.

        image, mod = pixels.decoded(contents), self._data.layers[-1]
        if image is None:
            cause = "is not a DDS, TGA, PNG, JPEG, BMP or GIF picture that Modkit can read"
            raise ModkitError(f"{source.name} {cause}", Place(source))
        if not pixels.is_classic_dds(contents, BUTTON_SIDE):
            contents = pixels.as_dds(image, BUTTON_SIDE)
        elif source.is_relative_to(mod.folder) and source.suffix.lower() == ".dds":
            value = source.relative_to(mod.folder).as_posix()
            if _SAFE_PATH.fullmatch(value):
                return ImportedIcon(source, contents, value)
        # In a folder of its own, a file cannot take the place of packed art with its name.
        stem = f"{_FOLDER}/{_plain(mod.name)}/{_plain(source.stem)}"
        names = (f"{stem}.dds" if number == 1 else f"{stem}_{number}.dds" for number in count(1))
        value = next(name for name in names if self._is_free_for(name, contents))
        found = self._art.find(value)
        path = disk.spelled_as_on_disk(mod.folder, *value.split("/"))
        return ImportedIcon(found.path if found and found.layer == mod else path, contents, value)

    def _is_free_for(self, name: str, contents: bytes) -> bool:
        found = self._art.find(name)
        if found and found.packed:
            return False
        # The disk is asked too, since a file may have come since the folder was listed.
        own = disk.spelled_as_on_disk(self._data.layers[-1].folder, *name.split("/"))
        taken = (self._data.files.read(path) for path in (found and found.path, own) if path)
        return all(found in (None, contents) for found in (*taken, disk.read_if_present(own)))


def _art_tag(entry: Entry) -> str:
    groups = entry.root.child("UnitMeshGroups")
    group = groups.child("UnitMeshGroup") if groups else None
    return group.text_of("EarlyArtDefineTag") if group else entry.root.text_of("ArtDefineTag")


def _plain(name: str) -> str:
    """A comma would start the atlas form, and other signs depend on the player's code page."""
    return re.sub(r"\W+", "_", name, flags=re.ASCII).strip("_") or "Icon"

"""Civilization IV's buttons: `path`, or `,path,atlas,column,row`, under any layer's `Assets`."""

import re
from collections.abc import Iterator
from functools import cache, partial
from itertools import count
from pathlib import Path

from modkit.base.errors import ModkitError, Place
from modkit.model.address import Address
from modkit.model.icons import IconImporting, ImportedIcon, Picture
from modkit.model.tables import Entry, GameData
from modkit.storage import disk
from modkit.storage.working_copy import WorkingCopy
from modkit.xml.data import XmlData

_BUTTON = "Button"
_SIDE = 64
_FOLDER = "Art/Interface/Buttons"
_ATLAS_FORM = re.compile(r",?([^,]*),([^,]+),\s*(-?[0-9]{1,4})\s*,\s*(-?[0-9]{1,4})")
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
        self._listing = cache(partial(_pictures_in, data.files))

    def field_of(self, entry: Entry) -> Address | None:
        art = _ART_KINDS.get(entry.kind)
        holder = self._data.table(art).get(_art_tag(entry)) if art else entry
        if holder and (holder.root.child(_BUTTON) or self._data.spec(holder).child(_BUTTON)):
            return holder.address._replace(field=_BUTTON)
        return None

    def pictures(self, value: str) -> Iterator[Picture]:
        form = _ATLAS_FORM.fullmatch(value)
        if form and min(int(form[3]), int(form[4])) > 0 and (atlas := self._find(form[2])):
            right, bottom = int(form[3]) * _SIDE, int(form[4]) * _SIDE
            yield Picture(atlas, (right - _SIDE, bottom - _SIDE, right, bottom))
        if single := self._find(form[1] if form else value.strip(",")):
            yield Picture(single)

    def imported(self, source: Path, contents: bytes) -> ImportedIcon:
        from modkit.pictures import pixels  # Pillow is slow to import, and often not needed.

        image, mod = pixels.decoded(contents), self._data.layers[-1]
        if image is None:
            cause = "is not a DDS, TGA, PNG, JPEG, BMP or GIF picture that Modkit can read"
            raise ModkitError(f"{source.name} {cause}", Place(source))
        if not pixels.is_classic_dds(contents, _SIDE):
            contents = pixels.as_dds(image, _SIDE)
        elif source.is_relative_to(mod.folder) and source.suffix.lower() == ".dds":
            value = source.relative_to(mod.folder).as_posix()
            if _SAFE_PATH.fullmatch(value):
                return ImportedIcon(source, contents, value)
        # In a folder of its own, a file cannot take the place of packed art with its name.
        stem = f"{_FOLDER}/{_plain(mod.name)}/{_plain(source.stem)}"
        names = (f"{stem}.dds" if number == 1 else f"{stem}_{number}.dds" for number in count(1))
        value = next(name for name in names if self._is_free_for(name, contents))
        path = self._find(value)
        if path is None or not path.is_relative_to(mod.folder):
            path = disk.spelled_as_on_disk(mod.folder, *value.split("/"))
        return ImportedIcon(path, contents, value)

    def _is_free_for(self, name: str, contents: bytes) -> bool:
        # The disk is asked too, since a file may have come since the folder was listed.
        own = disk.spelled_as_on_disk(self._data.layers[-1].folder, *name.split("/"))
        taken = (self._data.files.read(path) for path in (self._find(name), own) if path)
        return all(found in (None, contents) for found in (*taken, disk.read_if_present(own)))

    def _find(self, written: str) -> Path | None:
        parts = [part for part in re.split(r"[/\\]", written.strip()) if part not in ("", ".")]
        if not parts or ".." in parts or ":" in written:
            return None
        listings = (self._listing(layer.folder, *parts[:-1]) for layer in self._data.layers[::-1])
        return next(filter(None, (found.get(parts[-1].lower()) for found in listings)), None)


def _pictures_in(files: WorkingCopy, layer: Path, *inner: str) -> dict[str, Path]:
    folder = disk.spelled_as_on_disk(layer, *inner)
    listed = (files.list(folder, suffix, recursive=False) for suffix in (".dds", ".tga"))
    return {path.name.lower(): path for paths in listed for path in paths}


def _art_tag(entry: Entry) -> str:
    groups = entry.root.child("UnitMeshGroups")
    group = groups.child("UnitMeshGroup") if groups else None
    return group.text_of("EarlyArtDefineTag") if group else entry.root.text_of("ArtDefineTag")


def _plain(name: str) -> str:
    """A comma would start the atlas form, and other signs depend on the player's code page."""
    return re.sub(r"\W+", "_", name, flags=re.ASCII).strip("_") or "Icon"

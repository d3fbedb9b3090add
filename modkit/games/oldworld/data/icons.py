"""Old World's sprites. The game takes them from bundles; a mod may keep their sources loose."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from modkit.model.address import Address
from modkit.model.icons import IconNaming, Picture
from modkit.model.tables import Entry, GameData
from modkit.xml.data import XmlData
from modkit.xml.layers import Owner

_FIELDS = ("zIconName", "zIcon", "zPortraitName")


class Sprites(IconNaming):
    """Finds the loose picture that has the name of an entry's sprite."""

    import_refusal = (
        "Old World takes its icons from asset bundles, which are built with Unity. "
        "Build one with the picture, then type the sprite's name into the icon's field."
    )

    def __init__(self, data: GameData) -> None:
        assert isinstance(data, XmlData)
        self._data = data

    def field_of(self, entry: Entry) -> Address | None:
        tag = next(filter(entry.root.text_of, _FIELDS), None)
        return entry.address._replace(field=tag) if tag else None

    def pictures(self, value: str) -> Iterator[Picture]:
        if path := self._by_name.get(value.lower()):
            yield Picture(path)

    @cached_property
    def _by_name(self) -> dict[str, Path]:
        mods = (layer.mod_folder for layer in self._data.layers if layer.owner is not Owner.GAME)
        listed = (self._data.files.list(mod, ".png", recursive=True) for mod in mods)
        return {path.stem.lower(): path for paths in listed for path in paths}

"""A report is for posting, so it does not say where on the author's disk anything lies."""

import re
from pathlib import Path

from modkit.base.errors import Place
from modkit.diff.versions import ModDiff
from modkit.xml.data import XmlData


class PrivatePaths:
    """Cuts the folders above the mod and the game out of any text."""

    def __init__(self, diff: ModDiff) -> None:
        workspaces = filter(None, (diff.later, diff.earlier))
        named = {p for w in workspaces for p in (w.path, w.request.base, *w.request.mods) if p}
        layers = {
            layer.folder
            for data in (diff.old, diff.new)
            if isinstance(data, XmlData)
            for layer in data.layers
        }
        # A layer may be a mod's `Assets`, which is best known by the mod's name.
        loose = {
            layer.parent for layer in layers if not named.intersection([layer, *layer.parents])
        }
        above = {folder for root in named | loose for folder in root.parents if folder.name}
        spellings = {text for folder in above for text in (str(folder), folder.as_posix())}
        longest_first = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
        self._above = re.compile(rf"(?<![\w.])(?:{longest_first or '(?!)'})[/\\]")

    def hidden_in(self, text: str) -> str:
        """Paths start at the name of the mod's or the game's folder."""
        return self._above.sub("", text)

    def place(self, place: Place) -> str:
        path = Path(self.hidden_in(str(place.file)))
        return (path.name if path.is_absolute() else path.as_posix()) + (
            f":{place.line}" if place.line else ""
        )

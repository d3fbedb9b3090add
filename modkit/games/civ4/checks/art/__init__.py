"""What `check` looks for in a mod's art and sound."""

from collections.abc import Iterator

from modkit.base.errors import ModkitError, Place
from modkit.games.civ4.checks.art import pictures, sounds
from modkit.games.civ4.checks.catalogue import Civ4Catalogue
from modkit.games.civ4.data.art_files import ArtFiles
from modkit.games.civ4.data.tables import Civ4Data
from modkit.model.findings import Finding, warning
from modkit.storage.contents import ChangedMeanwhileError
from modkit.xml.layers import Owner

ARCHIVE_UNREADABLE = warning(
    "archive-unreadable",
    "This archive cannot be read: {cause}. So Modkit cannot tell which art and sounds are missing.",
    "Pack, download or install it again.",
)
NOT_LISTED = warning("art-not-checked", "Art and sound were not checked: {cause}.", "")


def findings(mod: Civ4Catalogue, baseline: Civ4Data) -> list[Finding]:
    try:
        return [*_findings(mod, baseline)]
    except ChangedMeanwhileError:
        raise
    except ModkitError as error:  # Art is often a link to another drive.
        place = error.place or mod.data.place
        return [NOT_LISTED.at(place, subject=place.file.name, cause=error.cause)]


def _findings(mod: Civ4Catalogue, baseline: Civ4Data) -> Iterator[Finding]:
    data = mod.data
    art = ArtFiles(data.files, data.layers)
    yield from pictures.findings(mod, baseline, art)
    yield from sounds.findings(mod, baseline, art)
    for layer in data.layers:
        # The game's are not opened for a mod that needs nothing from them.
        if layer.owner is not Owner.GAME or data.read_only() or art.has_opened(layer):
            for _, path, _, fault in (archive for archive in art.archives(layer) if archive.fault):
                yield ARCHIVE_UNREADABLE.at(Place(path), subject=path.name, cause=fault)

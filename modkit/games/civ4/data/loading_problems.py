"""What keeps files from loading, and belongs to no one table."""

from collections.abc import Iterator

from modkit.base.errors import Place
from modkit.checks.xml.queries import FileQueries, of_file
from modkit.checks.xml.sliced import SlicedFile
from modkit.games.civ4.data.assets import Assets
from modkit.model.findings import Finding, warning
from modkit.storage.working_copy import WorkingCopy
from modkit.xml.layers import Owner
from schemas.civ4.editions import ORIGINAL, Edition, layered_in

MODULES_OFF = warning(
    "modules-off",
    "{count} module files are not loaded, as the mod's ini does not set ModularLoading = 1. To "
    "load them anyway, use --modules, or Load Modules in the File menu.",
    "",
)
NO_MODULES = warning(
    "modules-off", "The files under Modules are not loaded, as {game} has no modules.", ""
)
MISSING_LAYER = warning(
    "missing-layer", "The game's folder lacks {edition}'s files, so some tables may be empty.", ""
)


def game_name(edition: Edition) -> str:
    """For use in a sentence."""
    return "the original Civilization IV" if edition is ORIGINAL else edition.name


def problems_in(files: WorkingCopy, assets: Assets) -> Iterator[Finding]:
    if assets.family.enforces_xdr:
        yield from _unreadable_schemas(files, assets)
    if assets.module_paths and not assets.loads_modules:
        first = Place(assets.winners[assets.module_paths[0]].path)
        if assets.edition.has_modules:
            yield MODULES_OFF.at(first, count=len(assets.module_paths))
        else:
            yield NO_MODULES.at(first, game=game_name(assets.edition))
    names = [layer.name for layer in assets.layers if layer.owner is Owner.GAME]
    for missing in (e.name for e in layered_in(assets.edition) if e.name not in names):
        yield MISSING_LAYER.at(Place(assets.layers[0].folder), edition=missing)


def _unreadable_schemas(files: WorkingCopy, assets: Assets) -> list[Finding]:
    modules = set(assets.loaded_modules)
    results = FileQueries.of(files).attempt(
        of_file(_root_tag, source)
        for path, source in assets.winners.items()
        if "schema" in path.rpartition("/")[2] and (path.startswith("xml/") or path in modules)
    )
    return [result for result in results if isinstance(result, Finding)]


def _root_tag(file: SlicedFile) -> str:
    return str(file.whole.document.root.tag)

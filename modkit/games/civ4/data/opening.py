"""The layers in which a Civilization IV mod, or the game itself, is loaded."""

from dataclasses import replace
from itertools import chain
from pathlib import Path

from modkit.base.errors import ModkitError, Place
from modkit.games.civ4.data import folders
from modkit.games.civ4.data.editions import ModEdition
from modkit.games.civ4.data.source_folders import named_source, source_folders
from modkit.games.civ4.data.tables import Civ4Data
from modkit.games.civ4.data.woc_assets import has_module_list
from modkit.games.civ4.data.woc_tables import WocData
from modkit.storage import disk
from modkit.storage.working_copy import WorkingCopy
from modkit.workspace import installs
from modkit.workspace.game import Request, Setup
from modkit.xml.layers import Layer, Owner
from schemas.civ4.editions import BEYOND_THE_SWORD, COLONIZATION, Edition
from schemas.civ4.scripts import MAP_FOLDERS


def set_up(request: Request) -> Setup:
    mod, is_game = request.path, _is_game(request.path)
    for other in request.mods:
        if not folders.is_mod(other):
            raise ModkitError("this is not a Civilization IV mod: it has no Assets", Place(other))
    edition, game = _game_in(mod) if is_game else _game_under(request)
    custom = folders.custom_assets_layers(mod, edition) if game and not is_game else []
    mods = [folders.mod_layer(other, Owner.OTHER_MOD) for other in request.mods]
    mods += [] if is_game else [folders.mod_layer(mod, Owner.THIS_MOD)]
    if request.source and not mods:
        raise ModkitError("C++ can be named only for a mod, and this is the game", Place(mod))
    if request.source:
        mods[-1] = replace(mods[-1], source=named_source(request.source))
    ini = folders.ini_file(mod)

    def load(files: WorkingCopy) -> Civ4Data:
        switches = folders.switches_in(files.read(ini))
        layers = [*game, *([] if "nocustomassets" in switches else custom), *mods]
        is_woc = edition is BEYOND_THE_SWORD and has_module_list(files, layers)
        modules = request.modules or "modularloading" in switches
        return (WocData if is_woc else Civ4Data)(files, layers, modules, edition)

    # Colonization's own files are not read, so there a mod's baseline is an empty layer.
    baseline = game or [Layer(edition.name, mod / edition.name, Owner.GAME)]
    sources = (f for m in mods for f in ([m.source] if m.source else source_folders(m.mod_folder)))
    assets = (layer.folder for layer in (*custom, *mods))
    maps = filter(None, (disk.find_child(mod, name) for name in MAP_FOLDERS))
    return Setup(
        load,
        lambda files: Civ4Data(files, baseline, False, edition),
        watched=dict.fromkeys([mod, *sources], False) | dict.fromkeys([*assets, *maps], True),
    )


def _game_under(request: Request) -> tuple[Edition, list[Layer]]:
    mod, other = request.path, request.other_version
    evidence = ModEdition(mod, request.base, other if other and not _is_game(other) else None)
    if evidence.is_colonization():
        return COLONIZATION, []
    recognise = folders.chosen_root if request.base else folders.game_root
    places = chain([other, *other.parents] if other else (), folders.usual_roots())
    root = installs.find_game("civ4", "Civilization IV", mod, request.base, recognise, places)
    edition = evidence.among(root)
    return edition, folders.game_layers(root, edition)


def _is_game(folder: Path) -> bool:
    return folders.game_root(folder) is not None or folders.is_colonization_install(folder)


def _game_in(folder: Path) -> tuple[Edition, list[Layer]]:
    if folders.is_colonization_install(folder):
        return COLONIZATION, [replace(folders.mod_layer(folder, Owner.GAME), name="Colonization")]
    latest = folders.installed_editions(folder)[-1]
    return latest, folders.game_layers(folder, latest)

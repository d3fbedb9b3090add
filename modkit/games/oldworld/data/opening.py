"""The layers in which an Old World mod, or the game itself, is loaded."""

from pathlib import Path

from modkit.base.errors import ModkitError, Place
from modkit.games.oldworld.data import folders
from modkit.games.oldworld.data.tables import OldWorldData
from modkit.workspace import installs
from modkit.workspace.game import Request, Setup
from modkit.xml.layers import Layer, Owner


def find_game(start: Path, base: Path | None) -> Path:
    usual = folders.usual_installs()
    return installs.find_game("oldworld", "Old World", start, base, folders.game_infos, usual)


def set_up(request: Request) -> Setup:
    mod, is_game = request.path, folders.game_infos(request.path) is not None
    infos = mod if is_game else find_game(mod, request.base)
    for other in request.mods:
        if not folders.is_mod(other):
            cause = "this is not an Old World mod: it has no ModInfo.xml and no Infos"
            raise ModkitError(cause, Place(other))
    game = Layer("Old World", infos, Owner.GAME)
    mods = [folders.mod_layer(other, Owner.OTHER_MOD) for other in request.mods]
    mods += [] if is_game else [folders.mod_layer(mod, Owner.THIS_MOD)]
    return Setup(
        lambda files: OldWorldData(files, [game, *mods]),
        lambda files: OldWorldData(files, [game]),
        watched=dict.fromkeys((*request.mods, mod), True),
    )

"""Bringing a save and a mod together, from either side."""

from dataclasses import replace
from pathlib import Path

from modkit.base.errors import ModkitError, Place
from modkit.rules.game_state import GameState
from modkit.workspace.game import Game, Games, Request


def read_game_state(games: Games, game: Game, request: Request, save: Path) -> GameState:
    """`game` and `request` are the mod's."""
    if not game.has_mods:
        raise ModkitError("only a mod can be tried on a saved game", Place(request.path))
    reader, path = games.identify(save)
    if reader.key != game.key:
        cause = f"this is for {reader.title}, but {request.path.name} is for {game.title}"
        raise ModkitError(cause, Place(save))
    game_state = reader.saves.game_state if reader.saves else None
    if game_state is None:
        raise ModkitError("this is a mod or the game's data, not a saved game", Place(save))
    if game.game_folder(request.path):
        return game_state(replace(request, path=path, base=request.path))
    return game_state(replace(request, path=path, mods=(*request.mods, request.path)))


def mod_with_save(request: Request, mod: Path | None = None) -> Request:
    """From a save's request to that of a mod tried on it: by default, the last that it names."""
    mods = (mod,) if mod and mod not in request.mods[-1:] else request.mods
    return replace(request, path=mods[-1], mods=mods[:-1], save=request.path)


def toward_the_mod(games: Games, request: Request, rule: str | None = None) -> Request:
    """A mod that is named is the subject, unless the file has previews, `rule` among them."""
    if request.mods and request.save is None:
        reader, _ = games.identify(request.path)
        if reader.is_played_with_mod and all(rule not in (None, own.name) for own in reader.rules):
            return mod_with_save(request)
    return request

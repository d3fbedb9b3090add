"""Start an empty mod that the game can load."""

from pathlib import Path

from modkit.base.errors import ModkitError, Place, file_error
from modkit.storage import disk
from modkit.workspace.game import Game, Games


def game_of_folder(games: Games, base: Path | None, mod: Path) -> Game:
    """The game that a new mod is for: that of the given game folder, or of one above the mod."""
    for folder in [base] if base else mod.parents:
        for game in games.all():
            if game.has_mods and game.game_folder(folder):
                return game
    if base:
        raise ModkitError("this is not the folder of a game that has mods", Place(base))
    keys = " or ".join(game.key for game in games.all() if game.has_mods)
    raise ModkitError(f"say which game the mod is for, with --game ({keys}) or --base", Place(mod))


def create_mod(folder: Path, game: Game, base: Path | None = None) -> list[Path]:
    if game.mods is None:
        raise ModkitError(f"{game.title} has no mods to start; edit a scenario instead")
    contents = {folder / name: data for name, data in game.mods.empty_mod(folder, base).items()}
    data_folders = (
        p for p in folder.parents if p.name.lower() in ("assets", "infos") and p.is_dir()
    )
    if any(game.reader.claim(parent) for parent in data_folders):
        raise ModkitError("this lies among the files of the game or of another mod", Place(folder))
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise ModkitError(
                "this exists already. A new mod needs an empty folder.", Place(folder)
            )
        for path, data in contents.items():
            if data is None:
                path.mkdir(parents=True)
            else:
                disk.write_atomically(path, data)
    except OSError as error:
        raise file_error("create", folder, error) from error
    return [path for path, data in contents.items() if data is not None]

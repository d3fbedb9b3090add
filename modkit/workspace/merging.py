"""Three states of one open mod or save: as it was, and with either of two sets of changes."""

from dataclasses import replace
from pathlib import Path

from modkit.merge.conflicts import Resolver, ThreeWay
from modkit.merge.mods import ModMerge
from modkit.merge.plain_files import merge_text, merge_whole
from modkit.storage.contents import Files, Stored
from modkit.storage.mod_folders import ModFolder
from modkit.storage.versions import Version
from modkit.storage.working_copy import WorkingCopy
from modkit.workspace.game import Game, Request
from modkit.workspace.replaying import Replay


def merge_states(
    game: Game, request: Request, states: ThreeWay[Files], resolver: Resolver
) -> dict[Path, Stored]:
    """What changes in mine. Files that a state does not name are as on disk.

    Raises if a file that both sides changed cannot be read.
    """
    shared = WorkingCopy(request.code_page)
    load = game.reader.set_up(replace(request, modules=True)).load
    root = request.path if game.has_mods else request.path.parent
    mods = states.each(lambda edits: ModFolder(root, Version(shared, edits)))
    paths = sorted({path for state in states for path in state if path.is_relative_to(root)})
    if game.mods:
        merge = ModMerge(shared, mods, lambda mod: load(mod.files), game.mods.merge_rules, paths)
        return merge.run(resolver).contents
    merged, page = {}, shared.code_page
    for path in paths:
        contents = ThreeWay(*(mod.files.read(path) for mod in mods))
        if contents.winner is None and all(mod.is_text(path) for mod in mods[1:]):
            merged[path] = merge_text(path.name, contents, resolver, page, in_blocks=True)
        else:
            is_save = contents.winner is None and path == request.path
            new = is_save and Replay(game, load, shared, path).merge(states, resolver)
            merged[path] = new or merge_whole(path.name, contents, resolver)
    load(Version(shared, {**states.mine, **merged}))
    return merged


def merge_whole_files(
    root: Path, states: ThreeWay[Files], resolver: Resolver
) -> dict[Path, Stored]:
    """For when the files cannot be read."""
    merged = {}
    for path in states.original:
        contents = ThreeWay(*(state[path] for state in states))
        name = path.relative_to(root).as_posix() if path.is_relative_to(root) else path.name
        merged[path] = merge_whole(name, contents, resolver)
    return merged

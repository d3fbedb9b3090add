"""Entries that are not where the game looks for them, which is by their whole path in the file."""

from collections.abc import Iterator

from modkit.base.errors import Place
from modkit.games.civ4.checks.catalogue import Civ4Catalogue, Stock
from modkit.games.civ4.data.assets import relative_path
from modkit.model.findings import Finding, error
from modkit.xml.layers import Owner
from schemas.civ4.tables import GLOBAL_TYPES, GLOBAL_TYPES_FILE

NOT_FOUND = error(
    "entries-not-found",
    "The game looks for {wanted}, but this file has {found}, so it reads none of these entries.",
    "Put them in {around}.",
)
LIST_MISSING = error(
    "list-missing",
    "This file replaces all the game's lists, and has no <{kind}>. The game shows an error box, "
    "and every name of that list leads nowhere.",
    "Copy <{kind}s> from the game's file.",
)


def findings(mod: Civ4Catalogue, stock: Stock) -> Iterator[Finding]:
    for kind, wanted in stock.entry_paths.items():
        for source, (start, *_) in mod.files(kind).items():
            if start.digest.entry_path not in ("", wanted) and source.layer.owner is not Owner.GAME:
                yield NOT_FOUND.at(
                    Place(source.path, start.digest.first_line),
                    subject=f"{relative_path(source)}/{kind}",
                    wanted=wanted,
                    found=start.digest.entry_path,
                    around=", within ".join(f"<{tag}>" for tag in wanted.split("/")[-2::-1]),
                )
    lists = mod.data.assets.winners.get(f"xml/{GLOBAL_TYPES_FILE}".lower())
    if lists and not any(problem.place.file == lists.path for problem in mod.problems()):
        for kind in GLOBAL_TYPES:
            if stock.ids.get(kind) and lists not in mod.data.sources(kind):
                yield LIST_MISSING.at(Place(lists.path, 1), subject=kind, kind=kind)


def entry_paths(game: Civ4Catalogue) -> dict[str, str]:
    """For each table that the DLL reads, the tags that lead to its entries in the game's file."""
    paths = {
        kind: next(filter(None, (part.digest.entry_path for part in game.slices(kind))), "")
        for kind in (*game.data.assets.kinds, *GLOBAL_TYPES)
    }
    return {kind: path for kind, path in paths.items() if path}

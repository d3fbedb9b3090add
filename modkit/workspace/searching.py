"""Searching whatever is open for a text."""

from collections.abc import Iterable

from modkit.base.errors import ModkitError
from modkit.model.matches import Searched, as_searched
from modkit.workspace.workspace import Workspace
from modkit.xml import search as xml


def search(workspace: Workspace, text: str) -> Iterable[Searched]:
    if not as_searched(text):
        raise ModkitError("there is no text to search for")
    saves = workspace.game.saves
    return (saves.search if saves and saves.search else xml.search)(workspace.data, text)

"""What the arguments ask to open. It is apart from `opening`, which is slow to import."""

from argparse import Namespace
from pathlib import Path

from modkit.storage.code_pages import code_page_named
from modkit.workspace.game import Request


def requested(arguments: Namespace, path: Path) -> Request:
    mods, page = tuple(arguments.mod), code_page_named(arguments.code_page)
    return Request(path, arguments.base, mods, arguments.modules, code_page=page)

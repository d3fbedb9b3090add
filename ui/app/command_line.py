"""What `modkit-gui` is asked for: to open the window, or to render it to a picture."""

import io
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

import modkit
from modkit.cli.commands import preview
from modkit.cli.flags import add_opening_options, add_version, requested
from modkit.demo import DEMOS, writable_copy
from modkit.games.catalogue import GAMES
from modkit.workspace.played_save import toward_the_mod
from ui.app.telling import has_display, tell

_DEMO_SCREENSHOT = Path("modkit-demo.png")


class _Parser(ArgumentParser):
    """Raises a mistake, which a usual parser would print where nobody may see it."""

    def error(self, message: str) -> NoReturn:
        hint = " Put quotes around a path that has spaces." * message.startswith("unrecognized")
        raise modkit.ModkitError(f"{message}.{hint} The options are listed by --help.")


def run(words: Sequence[str]) -> int:
    arguments = _parse(words)
    request, screenshot = None, arguments.screenshot
    if arguments.path:
        request = requested(arguments)
    demo = DEMOS[0] if arguments.demo and request is None else None
    if demo:
        request = demo.request(writable_copy())
    if request:
        request = replace(request, save=arguments.save)
        with suppress(modkit.ModkitError):  # Opening it will say what is wrong, in the window.
            request = toward_the_mod(GAMES, request)
    elif arguments.save:
        raise modkit.ModkitError("--save needs a mod to try on it")
    if not has_display():
        if demo and screenshot is None:
            _print_demo_previews()
            screenshot = _DEMO_SCREENSHOT
        if screenshot is None:
            raise modkit.ModkitError(
                "there is no display. Use --screenshot, or the modkit command."
            )
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

    # Imported here, so that the help and the version come without waiting for Qt.
    from ui.app.launch import render, show

    conditions = demo.inputs if demo else {}
    if screenshot is None:
        return show(request, conditions)
    render(request, conditions, screenshot)
    print(f"Wrote {screenshot.absolute()}")
    return 0


def _parse(words: Sequence[str]) -> Namespace:
    parser = _Parser(prog="modkit-gui", description="Open Modkit's window.")
    parser.add_argument("path", type=Path, nargs="?", metavar="PATH", help="a mod, game or save")
    add_version(parser)
    add_opening_options(parser)
    parser.add_argument("--save", type=Path, metavar="FILE", help="try the mod on a saved game")
    parser.add_argument("--demo", action="store_true", help="open the built-in demo")
    parser.add_argument("--screenshot", type=Path, metavar="FILE.png", help="render, and exit")
    try:
        with redirect_stdout(io.StringIO()) as said:
            return parser.parse_args(words)
    except SystemExit:  # It has printed the help or the version.
        tell(said.getvalue().rstrip(), sys.stdout, is_error=False)
        raise


def _print_demo_previews() -> None:
    folder = writable_copy()
    print("There is no display, so here are the demo's previews as text.")
    for demo in DEMOS:
        request = demo.request(folder)
        report = modkit.open(request.path, base=request.base).preview(demo.rule, demo.inputs)
        print(f"\n== {demo.title}: {request.path}", *preview.show(report), "", sep="\n")

"""`modkit-gui`: open the window, or render it to a picture."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import modkit
from modkit.cli import printing
from modkit.cli.commands import preview
from modkit.cli.flags import add_opening_options, add_version, requested
from modkit.demo import DEMOS, writable_copy
from modkit.games.catalogue import GAMES
from modkit.workspace.played_save import toward_the_mod

_DEMO_SCREENSHOT = Path("modkit-demo.png")


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parse(argv)
    printing.tolerate_any_console()
    try:
        return _run(arguments)
    except modkit.ModkitError as error:
        print(printing.printable(f"modkit-gui: {error}"), file=sys.stderr)
        return 2


def _parse(argv: Sequence[str] | None) -> Namespace:
    parser = ArgumentParser(prog="modkit-gui", description="Open Modkit's window.")
    parser.add_argument("path", type=Path, nargs="?", metavar="PATH", help="a mod, game or save")
    add_version(parser)
    add_opening_options(parser)
    parser.add_argument("--save", type=Path, metavar="FILE", help="try the mod on a saved game")
    parser.add_argument("--demo", action="store_true", help="open the built-in demo")
    parser.add_argument("--screenshot", type=Path, metavar="FILE.png", help="render, and exit")
    return parser.parse_args(argv)


def _run(arguments: Namespace) -> int:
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
    if not _has_display():
        if demo and screenshot is None:
            _print_demo_previews()
            screenshot = _DEMO_SCREENSHOT
        if screenshot is None:
            raise modkit.ModkitError(
                "there is no display. Use --screenshot, or the modkit command."
            )
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

    # Imported here, so that the worker processes, which import this module again, skip Qt.
    from ui.app.launch import render, show

    conditions = demo.inputs if demo else {}
    if screenshot is None:
        return show(request, conditions)
    render(request, conditions, screenshot)
    print(f"Wrote {screenshot.absolute()}")
    return 0


def _has_display() -> bool:
    if os.environ.get("QT_QPA_PLATFORM") in ("offscreen", "minimal"):
        return False
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, names))


def _print_demo_previews() -> None:
    folder = writable_copy()
    print("There is no display, so here are the demo's previews as text.")
    for demo in DEMOS:
        request = demo.request(folder)
        report = modkit.open(request.path, base=request.base).preview(demo.rule, demo.inputs)
        print(f"\n== {demo.title}: {request.path}", *preview.show(report), "", sep="\n")

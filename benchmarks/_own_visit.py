"""One visit to a mod with C++ in the real window. It prints its times as JSON, and exits."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

from _visiting import new_window, time_opening, wait_until
from keystroke import percentile_95, time_field

from modkit.rules.context import Formula
from modkit.workspace.game import Request
from ui.window.main_window import MainWindow


def time_each_own_formula(window: MainWindow) -> Iterator[tuple[str, float]]:
    """The keys go into the last of the mod's percentages, or else numbers, that it reads.

    Each is timed to the new headline, since a slow formula's chart and steps wait for a pause.
    """
    assert window.view is not None
    previews, workspace = window.view.previews, window.view.session.workspace
    assert previews is not None
    for rule in workspace.rules:
        previews.show_rule(rule)
        edited = previews.preview and previews.preview.edited
        if not (edited and edited.outcome and edited.formula is Formula.MOD):
            continue
        reads = (read for step in edited.steps for read in step.reads)
        fields = [read.address for read in reads if read.text.isdigit() and int(read.text) > 1]
        if fields := [at for at in fields if at.field.endswith("Percent")] or fields:
            times = time_field(window, fields[-1], only_headline=True)
            yield previews.rule.name, percentile_95(times) / 1000


def visit(mod: Path, game: Path, source: str, *, types: bool) -> NoReturn:
    window = new_window()
    seconds = time_opening(window, Request(mod, game, source=Path(source) if source else None))
    assert window.view is not None
    checker = window.view.session.checker
    wait_until(lambda: not (types and checker.is_checking))
    print(json.dumps(dict(time_each_own_formula(window)) if types else seconds), flush=True)
    checker.stop()
    os._exit(0)

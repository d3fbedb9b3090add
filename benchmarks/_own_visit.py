"""One visit to a mod with C++ in the real window. It prints its times as JSON, and exits."""

import json
import os
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NoReturn

from _visiting import new_window, time_opening, wait_until
from keystroke import KEYSTROKES, nth_key, percentile_95, time_field
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from modkit.rules.context import Formula
from modkit.workspace.game import Request
from ui.previews.preview_panel import PreviewPanel
from ui.window.main_window import MainWindow

_FEWEST_KEYS, _ENOUGH_MS, _PATIENCE = 4, 1500, 5


def time_to_headline(previews: PreviewPanel, editor: QWidget, _: object) -> list[float]:
    """Milliseconds for each key. A slow formula's chart and steps come later, and do not count."""
    times: list[float] = []
    while len(times) < KEYSTROKES and (len(times) < _FEWEST_KEYS or sum(times) < _ENOUGH_MS):
        before, start = previews.preview, time.perf_counter()
        QTest.keyClick(editor, nth_key(len(times)))
        while previews.preview is before and time.perf_counter() - start < _PATIENCE:
            QApplication.processEvents()
        QApplication.processEvents()
        times.append(1000 * (time.perf_counter() - start))
    return times


def time_each_own_formula(window: MainWindow) -> Iterator[tuple[str, float]]:
    """The keys go into the last of the mod's percentages, or else numbers, that it reads."""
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
            times = time_field(window, fields[-1], partial(time_to_headline, previews))
            yield previews.rule.name, min(max(times), percentile_95(times)) / 1000


def visit(mod: Path, game: Path, source: str, *, types: bool) -> NoReturn:
    window = new_window()
    seconds = time_opening(window, Request(mod, game, source=Path(source) if source else None))
    assert window.view is not None
    checker = window.view.session.checker
    wait_until(lambda: not (types and checker.is_checking))
    print(json.dumps(dict(time_each_own_formula(window)) if types else seconds), flush=True)
    checker.stop()
    os._exit(0)

"""Time from a keystroke to the repainted preview, in the real window, against a 60 Hz frame.

The baseline is the same keystrokes in a bare text box beside a label, in the same run.
"""

import os
import platform
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QWidget

from modkit.games.catalogue import open_workspace
from modkit.model.address import Address
from modkit.workspace.game import Request
from ui.app.launch import application
from ui.widgets.building import column
from ui.window.main_window import MainWindow

CORPUS = Path(__file__).resolve().parents[2] / "shared" / "corpus"
FRAME_MS = 1000 / 60
KEYSTROKES = 300
EPIC = Address("GameSpeedInfo", "GAMESPEED_EPIC")
CIV4_FIELDS = (
    EPIC._replace(field="iAnarchyPercent"),
    EPIC._replace(field="GameTurnInfos/GameTurnInfo[2]/iTurnsPerIncrement"),
    Address(
        "CultureLevelInfo", "CULTURELEVEL_REFINED", "SpeedThresholds/SpeedThreshold[2]/iThreshold"
    ),
)
ONLY_ON_THE_CARD = Address("ImprovementInfo", "IMPROVEMENT_FARM", "iPillageGold")
# The rule to show, its conditions, the field to type in, and whether as a grid.
LONG_PATH = {"tech": "TECH_AUTOMATIC_WEAPONS"}
A_COST_ON_IT = Address("TechInfo", "TECH_ALPHABET", "iCost")
HEAVY_PREVIEWS: tuple[tuple[str, dict[str, str], Address, bool], ...] = (
    ("cheapest_research", LONG_PATH, A_COST_ON_IT, False),
    ("research_queue", LONG_PATH, A_COST_ON_IT, False),
    ("cheapest_research", LONG_PATH, A_COST_ON_IT, True),
    ("combat_odds", {}, Address("UnitInfo", "UNIT_ARCHER", "iCombat"), False),
    ("civic_upkeep", {}, Address("HandicapInfo", "HANDICAP_NOBLE", "iCivicUpkeepPercent"), False),
    ("inflation", {}, EPIC._replace(field="iInflationPercent"), True),
)
OLD_WORLD_FIELDS = (
    Address("culture", "CULTURE_STRONG", "iThreshold"),
    Address("effectcity", "EFFECTCITY_CULTURE_STRONG", "aiYieldRatePopulation/Pair/iValue"),
)


class PaintCounter(QObject):
    """Counts how often a widget has been painted."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self.count = 0
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:  # noqa: N802
        self.count += event.type() == QEvent.Type.Paint
        return False


def nth_key(number: int) -> Qt.Key:
    return Qt.Key.Key_Backspace if number % 4 > 1 else Qt.Key(Qt.Key.Key_1 + number % 9)


def time_typing(editor: QWidget, painted: list[QWidget]) -> list[float]:
    """Milliseconds for each keystroke, until all the widgets have been painted again."""
    counters, times = [PaintCounter(widget) for widget in painted], []
    for number in range(KEYSTROKES):
        before, start = [counter.count for counter in counters], time.perf_counter()
        QTest.keyClick(editor, nth_key(number))
        while any(c.count == seen for c, seen in zip(counters, before, strict=True)):
            QApplication.processEvents()
            if time.perf_counter() - start > 2:
                sys.exit("The preview was not repainted.")
        times.append(1000 * (time.perf_counter() - start))
        QApplication.processEvents()
    return times


def time_bare_text_box() -> list[float]:
    window, editor, label = QWidget(), QLineEdit("1"), QLabel()
    window.setLayout(column(editor, label))
    editor.textChanged.connect(label.setText)
    window.show()
    QApplication.processEvents()
    return time_typing(editor, [label])


def time_field(
    window: MainWindow,
    address: Address,
    timed: Callable[[QWidget, list[QWidget]], list[float]] = time_typing,
) -> list[float]:
    view = window.view
    assert view is not None
    view.session.reveal(address)
    QApplication.processEvents()
    QTest.keyClick(view.form.view, Qt.Key.Key_7)
    editor = view.form.view.focusWidget()
    assert isinstance(editor, QLineEdit)
    QApplication.processEvents()
    previews = view.previews
    assert previews is not None
    pictures = previews.pictures
    views = (pictures.chart.plot, pictures.graph, previews.explanation)
    # Not a grid, whose cells are filled in between frames.
    card = view.side.card.text
    assert card.isVisible()
    painted = [v.viewport() for v in views if not v.visibleRegion().isEmpty()]
    painted = painted or [card.viewport()]
    times = timed(editor, painted)
    QTest.keyClick(editor, Qt.Key.Key_Escape)
    return times


def time_heavy_previews(window: MainWindow) -> dict[str, list[float]]:
    timings = {}
    for name, conditions, address, as_grid in HEAVY_PREVIEWS:
        assert window.view is not None
        previews = window.view.previews
        assert previews is not None
        previews.as_grid.setChecked(as_grid)
        previews.show_rule(window.view.session.workspace.rule(name))
        previews.choose(conditions)
        timings[name + " as a grid" * as_grid] = time_field(window, address)
        assert previews.rule.name == name
    return timings


def time_with_save(window: MainWindow) -> dict[str, list[float]]:
    """The save is on Epic, and has the most cities."""
    assert window.view is not None
    assert window.view.save_panel is not None
    window.view.save_panel.save.try_on(CORPUS / "civ4-saves/saves/mehmed-epic.CivBeyondSwordSave")
    timings = {f"{a.field.rpartition('/')[2]}, a save": time_field(window, a) for a in CIV4_FIELDS}
    window.view.save_panel.save.detach.trigger()
    return timings


def time_timeline(window: MainWindow) -> list[float]:
    view = window.view
    if not (view and view.timeline and view.previews):
        sys.exit("The scenario has no timeline.")
    view.tabs.setCurrentWidget(view.timeline)
    QApplication.processEvents()
    editor = view.timeline.boxes.get("increment") or view.timeline.boxes["StartYear"]
    editor.setText("-1")
    times = time_typing(editor, [view.timeline.bar, view.previews.chart.plot.viewport()])
    QTest.keyClick(editor, Qt.Key.Key_Escape)
    return times


def largest(paths: list[Path]) -> Path:
    return max(paths, key=lambda path: sum(f.stat().st_size for f in [path, *path.rglob("*")]))


def percentile_95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20)[-1]


def main() -> int:
    if not CORPUS.is_dir():
        sys.exit(f"This needs the corpus at {CORPUS}.")
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application()
    baseline = percentile_95(time_bare_text_box())
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print(f"Bare text box, 95th percentile: {baseline:.2f} ms")
    print(f"{'':44}{'median':>9}{'95th':>9}{'/ frame':>9}{'/ bare':>8}")
    civ4, old_world = CORPUS / "civ4", CORPUS / "oldworld"
    runs = (
        (Request(largest([*(civ4 / "mods").iterdir()]), civ4 / "install"), CIV4_FIELDS),
        (Request(largest([*(old_world / "mods").iterdir()]), old_world / "base"), OLD_WORLD_FIELDS),
        (Request(next(largest([*CORPUS.glob("civ2/*/*/[Ee]vents.txt")]).parent.glob("*.scn"))), ()),
        (Request(largest([*CORPUS.glob("civ4-saves/scenarios/*")]), civ4 / "install"), ()),
    )
    worst = 0.0
    window = MainWindow()
    window.resize(MainWindow.PREFERRED_SIZE)
    window.show()
    for request, addresses in runs:
        window.show_workspace(open_workspace(request), {})
        while window.view and window.view.session.checker.is_checking:
            QTest.qWait(50)
        timings = {a.field.rpartition("/")[2]: time_field(window, a) for a in addresses}
        if addresses is CIV4_FIELDS:
            timings["the card alone"] = time_field(window, ONLY_ON_THE_CARD)
            timings |= time_with_save(window)
            timings |= time_heavy_previews(window)
        for what, times in (timings or {"the timeline": time_timeline(window)}).items():
            high = percentile_95(times)
            worst = max(worst, high)
            name = f"{request.path.name}: {what}"
            print(
                f"{name:44}{statistics.median(times):6.1f} ms{high:6.1f} ms"
                f"{high / FRAME_MS:9.2f}{high / baseline:8.0f}"
            )
    window.close()
    return 0 if worst <= FRAME_MS else 1


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["MODKIT_HOME"] = home
        sys.exit(main())

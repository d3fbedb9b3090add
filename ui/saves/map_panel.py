"""The Map tab: the map above the table, each selecting in the other."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QCheckBox, QComboBox

from modkit.model.maps import GameMap, MapOptions
from ui.editor.entry_table import EntryTable
from ui.saves.map_canvas import MapCanvas
from ui.session.panel import Panel
from ui.session.session import Session
from ui.widgets import dialogs
from ui.widgets.actions import action, button_for
from ui.widgets.building import column, combo_box, plain_label, row, set_options, shrinkable, split

_HELP = "Drag to pan, scroll to zoom, click to select."


class MapPanel(Panel):
    """The panel with a save's map, its overlays, and the table of what is on it."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._last_map: GameMap | None = None
        self.canvas, self.table = MapCanvas(), EntryTable(session, (), self._map.kinds)
        self.table.hide_tools()
        self.level, self.viewer = combo_box("Which map"), combo_box("As explored by")
        self.overlays = {name: QCheckBox(name.capitalize()) for name in self._map.overlays}
        self.under_pointer = shrinkable(plain_label(_HELP))
        commands = (
            action(self, "Zoom In", lambda: self.canvas.zoom_by(2), short="+"),
            action(self, "Zoom Out", lambda: self.canvas.zoom_by(-2), short="–"),
            action(self, "Fit", self.canvas.fit),
            action(self, "Save the Map as a Picture", self._export, short="PNG…"),
        )
        options = self.level, *self.overlays.values(), self.viewer
        tools = row(*options, None, *map(button_for, commands))
        both = split({self.canvas: 700, self.table: 280}, vertical=True)
        both.setChildrenCollapsible(True)
        self.setLayout(column(tools, both, self.under_pointer, grow=both, margin=4))
        self.setFocusProxy(self.canvas)
        self._drawn: tuple[GameMap, MapOptions] | None = None

        for box in (self.level, self.viewer):
            box.currentIndexChanged.connect(self._draw)
        for overlay in self.overlays.values():
            overlay.toggled.connect(self._draw)
        self.canvas.clicked.connect(self._select_at)
        self.canvas.hovered.connect(self._describe)

    @property
    def has_selection(self) -> bool:
        return self._map.outline_of(self.session.selection) is not None

    @property
    def options(self) -> MapOptions:
        overlays = frozenset(name for name, box in self.overlays.items() if box.isChecked())
        return MapOptions(self.level.currentData() or 0, overlays, self.viewer.currentData())

    def show_data(self) -> None:
        viewers = {entry: f"Explored by {name}" for entry, name in self._map.viewers.items()}
        _refill(self.level, {number: f"Map {number}" for number in range(self._map.levels)})
        _refill(self.viewer, {None: "Everything", **viewers})
        self.show_selection()

    def show_selection(self) -> None:
        if outline := self._map.outline_of(self.session.selection):
            self.level.setCurrentIndex(outline.level)
        self._draw()

    @property
    def _map(self) -> GameMap:
        """An edit can leave a file without a map to draw. The last one then stays."""
        self._last_map = self.session.workspace.data.map or self._last_map
        assert self._last_map is not None
        return self._last_map

    def _draw(self) -> None:
        game_map, options = self._map, self.options
        if self._drawn != (game_map, options):
            self._drawn = game_map, options
            picture = game_map.picture(options)
            pixels = picture.tobytes()
            image = QImage(pixels, *picture.size, 3 * picture.width, QImage.Format.Format_RGB888)
            self.canvas.show_picture(QPixmap.fromImage(image), game_map.labels(options))
        outline = game_map.outline_of(self.session.selection)
        self.canvas.show_outline(
            outline.corners if outline and outline.level == options.level else ()
        )

    def _select_at(self, point: QPointF) -> None:
        """Clicking again goes on to the next thing on the tile."""
        things = list(self._map.things_at(self.options.level, (point.x(), point.y())))
        selected = self.session.selection.without_field
        if things:
            self.session.finish_editing()
            self.pick(
                things[(things.index(selected) + 1) % len(things) if selected in things else 0]
            )

    def _describe(self, point: QPointF) -> None:
        self.under_pointer.setText(self._map.describe(self.options.level, (point.x(), point.y())))

    def _export(self) -> None:
        from modkit.pictures.map_export import export_map  # Slow to import.

        suggested = self.session.workspace.path.with_suffix(".png")
        if path := dialogs.pick_file(self, "Save the map", suggested, new=True):
            with dialogs.reporting(self, "The picture was not saved."):
                export_map(path, self._map, self.options)
                self.session.announced.emit(f"Wrote {path.name}")


def _refill(box: QComboBox, options: Mapping[Any, str]) -> None:
    chosen = box.currentData()
    set_options(box, options, chosen if chosen in options else next(iter(options), None))
    box.setVisible(len(options) > 1)

"""A table with its plot below it, or with the technology tree in its place."""

from functools import cached_property, partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSplitter, QWidget

from modkit.workspace.workspace import DeclinedError
from ui.editor.table_layout import Layout
from ui.editor.table_model import TableModel
from ui.editor.table_plot import TablePlot
from ui.previews.tree_editing import TreePanel
from ui.session.session import Session
from ui.tasks.waiting import in_thread
from ui.widgets.actions import action


class TablePictures(QSplitter):
    """Holds the grid, the plot and the tree. The last two are made when first asked for."""

    entry_chosen = Signal(str)
    grid_switched = Signal()

    def __init__(self, session: Session, grid: QWidget, model: TableModel) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False)
        self._session, self._grid, self._model = session, grid, model
        self._has_plot = self._has_tree = False
        self.addWidget(grid)
        self.setFocusProxy(grid)
        tip = "Plot one column against another"
        self.show_plot = action(
            self, "Plot the Tab&le", self._plot_switched, "", tip, short="Plot", checked=False
        )
        tip = "Move and link the technologies in their tree"
        self.show_tree = action(
            self, "Technolog&y Tree", self._tree_switched, "", tip, short="Tree", checked=False
        )

    @cached_property
    def plot(self) -> TablePlot:
        plot = TablePlot()
        self.addWidget(plot)
        self.setSizes([self.height() * 2 // 5, self.height() * 3 // 5])
        plot.entry_chosen.connect(self.entry_chosen)
        plot.axes_chosen.connect(self._plot_switched)
        return plot

    @cached_property
    def tree(self) -> TreePanel:
        tree = TreePanel(self._session)
        self.addWidget(tree)
        return tree

    def read_ahead(self, layout: Layout) -> None:
        if self._has_plot:
            self.plot.read(layout)

    def show_layout(self) -> None:
        rules = self._model.layout.data.table_rules.tree
        is_techs = rules is not None and rules.grid.kind == self._model.kind
        self.show_tree.setVisible(is_techs)
        has_tree, has_plot = is_techs and self.show_tree.isChecked(), self.show_plot.isChecked()
        if has_tree != self._has_tree:
            self._has_tree = has_tree
            had_focus = (self._grid if has_tree else self.tree.view).hasFocus()
            self._grid.setHidden(has_tree)
            self.tree.setVisible(has_tree)
            self.setFocusProxy(self.tree if has_tree else self._grid)
            if had_focus:
                self.setFocus()
            self.grid_switched.emit()
        if has_plot != self._has_plot:
            self._has_plot = has_plot
            self.plot.setVisible(has_plot)
        if has_plot:
            self.plot.show_layout(self._model.layout)
        self.show_selection()

    def show_selection(self) -> None:
        if self._has_plot:
            self.plot.mark(self._session.selection.entry)

    def _plot_switched(self) -> None:
        if self.show_plot.isChecked():
            self._has_plot = True
            self.show_tree.setChecked(False)
            self.plot.show()
            try:
                in_thread("Going through the rows…", partial(self.plot.read, self._model.layout))
            except DeclinedError:
                self.show_plot.setChecked(False)
        self.show_layout()

    def _tree_switched(self) -> None:
        self._session.finish_editing()
        self.show_plot.setChecked(False)
        self.show_layout()

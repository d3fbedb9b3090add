"""Editing the technology tree where it is drawn."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu

from modkit.edits import tech_tree
from modkit.jobs.reading_ahead import until_changed
from modkit.model.address import Address
from modkit.rules.graph import Graph
from schemas.table_rules import TreeRules
from ui.previews.graph_view import GraphView
from ui.session.commands import Commands
from ui.session.panel import Panel
from ui.session.session import Session
from ui.widgets.actions import action
from ui.widgets.building import column, menu_text, plain_label, shrinkable

_HINT = "Drag a box to a free cell, or onto one that is to need it. Right-click to remove a link."
_LIST_NAMES = {True: "And", False: "Or"}


class TreeCommands(Commands):
    """Turns what is dragged and chosen in a view of the tree into edits."""

    def __init__(self, session: Session, view: GraphView, rules: TreeRules) -> None:
        super().__init__(session, view)
        self._view, self._rules = view, rules
        view.allow_dragging(rules.grid)
        view.moved.connect(self._move)
        view.linked.connect(self._offer_links)
        view.menu_requested.connect(self._offer_removals)

    @classmethod
    def attach(cls, session: Session, view: GraphView) -> None:
        """For a game that has a tree."""
        if rules := session.workspace.data.table_rules.tree:
            cls(session, view, rules)

    def _name(self, tech: str) -> str:
        return tech_tree.tech_name(self.workspace.data, tech)

    def _move(self, tech: str, x: int, y: int) -> None:
        news = f"{self._name(tech)} is in column {x}, row {y}."
        self._make(news, tech_tree.move_tech, tech, x, y)

    def _offer_links(self, needed: str, tech: str, point: QPoint) -> None:
        name, other, offers = self._name(tech), self._name(needed), {}
        for each in self._rules.lists:
            text = f"{name} needs {other}" + ("" if each.needs_all else ", or another")
            text += f" ({_LIST_NAMES[each.needs_all]})" * (len(self._rules.lists) > 1)
            edit = tech_tree.add_prerequisite, tech, needed, each
            offers[text] = partial(self._make, f"{text}.", *edit)
        if len(offers) == 1:
            offers.popitem()[1]()
        else:
            self._menu(offers).popup(point)

    def _offer_removals(self, tech: str, point: QPoint) -> None:
        entry = self.workspace.data.entry(Address(self._rules.grid.kind, tech))
        offers: dict[str, Callable[[], None]] = {}
        for each in self._rules.lists:
            for needed in tech_tree.prerequisites(entry, each):
                text = f"Remove Prerequisite {self._name(needed)}"
                text += f" ({_LIST_NAMES[each.needs_all]})" * (len(self._rules.lists) > 1)
                news = f"{self._name(tech)} no longer needs {self._name(needed)}."
                edit = tech_tree.remove_prerequisite, tech, needed, each
                offers[f"{text}: {needed}" if text in offers else text] = partial(
                    self._make, news, *edit
                )
        menu = self._menu(offers)
        if not offers:
            menu.addAction(menu_text(f"{self._name(tech)} needs nothing")).setEnabled(False)
        menu.popup(point)

    def _menu(self, offers: Mapping[str, Callable[[], None]]) -> QMenu:
        menu = QMenu(self._view)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions([action(menu, menu_text(text), run) for text, run in offers.items()])
        return menu

    def _make(self, news: str, edit: Callable[..., None], tech: str, *arguments: object) -> None:
        self.session.checker.mark_edited(self._rules.grid.kind)
        if self.session.edit(partial(edit, self.workspace, tech, *arguments)):
            self._view.point_at(tech)
            self.session.announced.emit(news)


class TreePanel(Panel):
    """The whole tree as it is written, in place of the technologies' table."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = GraphView(has_goal=False)
        TreeCommands.attach(session, self.view)
        self.setLayout(column(self.view, shrinkable(plain_label(_HINT))))
        self.setFocusProxy(self.view)
        self.view.entry_chosen.connect(self._picked)

    def read_ahead(self, selection: Address) -> None:
        self._graphs()

    def show_data(self) -> None:
        is_first = not self.view.graph.boxes
        self.view.show_graph(*self._graphs())
        if is_first:
            self.show_selection()

    def show_selection(self) -> None:
        self.view.point_at(self.session.selection.entry)

    def _graphs(self) -> list[Graph]:
        workspace = self.session.workspace
        sides = workspace.data, workspace.baseline
        return until_changed(workspace, TreePanel, lambda: [*map(tech_tree.tree_graph, sides)])

    def _picked(self, tech: str) -> None:
        self.view.point_at(tech)
        self.pick(Address(self.view.graph.kind, tech, self.view.graph.field))

"""The previews that the selected entry feeds, as tabs."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QTabBar

from modkit.rules.rule import Rule
from ui.widgets.building import menu_text, shrinkable

_MOST_TABS = 6
"""A game speed feeds nearly every rule, and the list of topics serves better for that."""


class FedRules(QTabBar):
    """A tab for each. It hides itself when there is nothing to choose."""

    def __init__(self, choose: Callable[[Rule], None]) -> None:
        super().__init__()
        self.setDocumentMode(True)
        self.setExpanding(False)
        self.setElideMode(Qt.TextElideMode.ElideNone)
        self.setAccessibleName("Previews that this entry feeds")
        self.rules: list[Rule] = []
        shrinkable(self).hide()
        self.currentChanged.connect(lambda position: choose(self.rules[position]))

    def show_rules(self, fed: Sequence[Rule], shown: Rule) -> None:
        """One that was chosen although the entry does not feed it has a tab while it is shown."""
        rules = [*dict.fromkeys([*fed, shown])]
        if rules != self.rules:
            self.rules = rules
            with QSignalBlocker(self):
                while self.count():
                    self.removeTab(0)
                for rule in rules:
                    self.addTab(menu_text(rule.title))
        self.point_at(shown)
        self.setVisible(1 < len(rules) <= _MOST_TABS)

    def point_at(self, rule: Rule) -> None:
        if rule in self.rules:
            with QSignalBlocker(self):
                self.setCurrentIndex(self.rules.index(rule))

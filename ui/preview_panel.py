"""The previews. They follow the selection, and are recomputed on every keystroke."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QLabel, QSizePolicy, QSplitter, QTabBar

from modkit.data.address import Address
from modkit.errors import ModkitError
from modkit.rules.following import conditions_for, rule_fed_by
from modkit.rules.inputs import EntryInput, Input
from modkit.rules.preview import Preview
from modkit.rules.rule import Rule
from modkit.selection import nearest
from ui import theme
from ui.chart import ChartView
from ui.conditions import Conditions
from ui.explanation import Explanation
from ui.panel import Panel
from ui.session import Session
from ui.widgets import coloured, column


class PreviewPanel(Panel):
    def __init__(self, session: Session, conditions: Mapping[str, object]) -> None:
        super().__init__(session)
        self.rules = session.workspace.rules
        self.rule = self.rules[0]
        self.preview: Preview | None = None
        self._chosen: dict[str, Any] = dict(conditions)
        self._followed: dict[str, Any] = {}
        """Lists of entries that the selection put in. They last only as long as it does."""
        self._has_followed = False

        self.topics = QTabBar(expanding=False, drawBase=False)
        for topic in dict.fromkeys(rule.topic for rule in self.rules):
            self.topics.addTab(topic)
        self.rule_box = QComboBox()
        self.rule_box.setAccessibleName("Preview")
        self.conditions = Conditions(self.rule, self._choose)
        self.headline = QLabel(textFormat=Qt.TextFormat.RichText)
        self.headline.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.headline.setFixedHeight(3 * self.fontMetrics().lineSpacing())
        self.chart, self.explanation = ChartView(), Explanation()
        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        splitter.addWidget(self.chart)
        splitter.addWidget(self.explanation)
        splitter.setSizes([400, 600])
        self._layout = column(
            self.topics, self.rule_box, self.conditions, self.headline, splitter, margin=4
        )
        self._layout.setStretchFactor(splitter, 1)
        self.setLayout(self._layout)
        self._list_rules()

        self.topics.currentChanged.connect(self._topic_picked)
        self.rule_box.currentIndexChanged.connect(self._rule_picked)
        self.explanation.field_chosen.connect(self._reveal)
        session.trial_changed.connect(self._recompute)

    def show_rule(self, rule: Rule) -> None:
        if rule is not self.rule:
            self.rule, old, self.conditions = rule, self.conditions, Conditions(rule, self._choose)
            self._layout.replaceWidget(old, self.conditions)
            old.hide()
            old.deleteLater()
            self._list_rules()
            self.explanation.verticalScrollBar().setValue(0)
        self.show_data()

    def show_data(self) -> None:
        if not self._has_followed:
            self.show_selection()
            return
        data = self.session.workspace.data
        self._forget_deleted_entries()
        given = self._given()
        values = {
            i.name: i.fallback(data) if given[i.name] is None else given[i.name]
            for i in self.rule.inputs
        }
        self.conditions.show_values(values, data)
        self._recompute()

    def show_selection(self) -> None:
        self._has_followed = True
        selection, data, shown = (
            self.session.selection,
            self.session.workspace.data,
            self.session.selected_field(),
        )
        rule = self.rule
        conditions: dict[str, Any] = {}
        if selection.entry:
            key = shown.key.text if shown and shown.key else ""
            candidates = sorted(
                self.rules, key=lambda r: (r is not self.rule, r.topic != self.rule.topic)
            )
            fed = rule_fed_by(selection, key, candidates, self._chosen, data) if shown else None
            rule, conditions = fed or (rule, _single(conditions_for(rule, selection, key, data)))
        self._chosen |= _single(conditions)
        self._followed = conditions
        self.show_rule(rule)

    def _given(self) -> dict[str, Any]:
        values = self._chosen | self._followed
        return {item.name: values.get(item.name) for item in self.rule.inputs}

    def _forget_deleted_entries(self) -> None:
        for item in self.rule.inputs:
            if isinstance(item, EntryInput) and not self._is_readable(item):
                self._chosen.pop(item.name, None)
                self._followed.pop(item.name, None)

    def _is_readable(self, item: Input) -> bool:
        try:
            item.read(self._given()[item.name], self.session.workspace.data)
        except ModkitError:
            return False
        return True

    def _recompute(self) -> None:
        workspace, colours = self.session.workspace, theme.colours()
        labels = workspace.setup.labels
        try:
            self.preview = preview = workspace.preview(
                self.rule, self._given(), self.session.trials
            )
        except ModkitError as error:
            self.explanation.show_refusal(str(error))
            return
        edited, baseline = preview.edited, preview.baseline
        if baseline.outcome is None:
            comparison = coloured(f"{labels[0]}: nothing to compare with", colours.muted)
        else:
            is_same = baseline.headline == edited.headline
            text = f"{labels[0]}: {'the same' if is_same else baseline.headline}"
            comparison = coloured(text, colours.muted if is_same else colours.changed_text)
        result = coloured(edited.headline, colours.text if edited.outcome else colours.error)
        self.headline.setText(f'<b style="font-size:x-large">{result}</b><br>{comparison}')
        charts = [side.outcome.chart if side.outcome else None for side in (edited, baseline)]
        self.chart.show_chart(charts[0], charts[1], labels)
        self.explanation.show_preview(preview, labels)

    def _choose(self, name: str, value: Any) -> None:
        self._chosen[name] = value
        self._followed.pop(name, None)
        self.show_data()

    def _in_topic(self, topic: str) -> list[Rule]:
        return [rule for rule in self.rules if rule.topic == topic]

    def _list_rules(self) -> None:
        siblings = self._in_topic(self.rule.topic)
        topics = [self.topics.tabText(tab) for tab in range(self.topics.count())]
        with QSignalBlocker(self.topics), QSignalBlocker(self.rule_box):
            self.topics.setCurrentIndex(topics.index(self.rule.topic))
            self.rule_box.clear()
            self.rule_box.addItems([rule.title for rule in siblings])
            self.rule_box.setCurrentIndex(siblings.index(self.rule))

    def _topic_picked(self, tab: int) -> None:
        self.show_rule(self._in_topic(self.topics.tabText(tab))[0])

    def _rule_picked(self, position: int) -> None:
        self.show_rule(self._in_topic(self.rule.topic)[position])

    def _reveal(self, address: Address) -> None:
        self.session.reveal(nearest(self.session.workspace, Address(*address)))


def _single(conditions: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in conditions.items() if isinstance(value, str)}

"""The previews. They follow the selection, and are recomputed on every keystroke."""

from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QSizePolicy

from modkit.base.errors import ModkitError
from modkit.jobs.reading_ahead import read_preview
from modkit.model.address import Address
from modkit.model.outline import field_at
from modkit.rules.assumptions import ASSUME
from modkit.rules.chosen_inputs import ChosenInputs
from modkit.rules.context import Formula
from modkit.rules.field_readers import conditions_for
from modkit.rules.grid import Grid, axis_inputs
from modkit.rules.inputs import OneEntry, assumptions_in
from modkit.rules.preview import Preview
from modkit.rules.rule import Rule
from modkit.workspace.selection import nearest
from modkit.workspace.workspace import DeclinedError
from ui.previews.attached_save import AttachedSave
from ui.previews.conditions import Conditions, ask_for_assumption
from ui.previews.explanation import Explanation
from ui.previews.fed_rules import FedRules
from ui.previews.live_text import large
from ui.previews.pacer import Pacer
from ui.previews.pictures import Pictures
from ui.previews.save_conditions import SaveConditions
from ui.previews.source_question import SourceQuestion
from ui.previews.tree_editing import TreeCommands
from ui.session.panel import Panel
from ui.session.session import Session
from ui.tasks.waiting import in_thread
from ui.widgets import theme
from ui.widgets.actions import action, button_for
from ui.widgets.building import (
    LiveLabel,
    coloured,
    column,
    combo_box,
    holding,
    plain_label,
    row,
    set_options,
    show_or_hide,
    shrinkable,
    split,
)

_ONLY_VALUE = "value"
"""A define is nothing else, so selecting it selects that."""


class PreviewPanel(Panel):
    """The panel under the card: a rule's conditions, result, chart and steps."""

    asked = Signal(object, object)
    """The rule, and those of its conditions that are neither a save's nor the usual ones."""
    place_chosen = Signal(object)
    idleness_changed = Signal(bool)

    def __init__(self, session: Session, conditions: Mapping[str, object]) -> None:
        super().__init__(session)
        self.save = AttachedSave(session, self)
        self.from_save = SaveConditions(self.save, self.show_data)
        self.rules = session.workspace.rules
        self.rule = self.rules[0]
        self.preview: Preview | None = None
        self._choices = ChosenInputs(conditions, session.workspace.game.topics_by_kind)
        self.is_idle = False
        """The selection feeds no rule, and so none is shown."""
        self._has_followed = False
        self._grid: Grid | None = None

        self.topics = combo_box("Topic", {rule.topic: rule.topic for rule in self.rules})
        self.rule_box = shrinkable(combo_box("Preview"))
        self.fed = FedRules(self._turn_to)
        self.conditions = Conditions(self.rule, self._choose)
        headline = LiveLabel(3)
        self.headline = headline.label
        self.caveats = plain_label(wrap=True)
        self.source_question = SourceQuestion(session.workspace)
        self.pictures, self.explanation = Pictures(), Explanation()
        self.chart = self.pictures.chart
        self.as_grid = action(
            self, "Preview as a &Grid", self.show_data, "Ctrl+G", short="Grid", checked=False
        )
        self.commands = [self.as_grid, self.pictures.larger]
        below = split({self.pictures: 500, self.explanation: 500}, vertical=True)
        # Or a scroll area would give these all that they could use, and not just what they need.
        below.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        below.setMinimumHeight(below.minimumSizeHint().height())
        self._buttons = [*map(button_for, self.commands)]
        self.no_preview = shrinkable(plain_label("No preview uses this. To see one anyway:"))
        self.no_preview.hide()
        self.topics.setPlaceholderText("Topic")
        top = row(self.no_preview, self.topics, self.rule_box, *self._buttons, grow=self.rule_box)
        top.setStretchFactor(self.no_preview, 1)
        result = headline, self.caveats, self.source_question, below
        self._layout = column(self.conditions, self.from_save, *result, grow=below)
        self._body, self._top = holding(self._layout), top
        self.setLayout(column(self.fed, top, self._body, grow=self._body, margin=4))
        self._list_rules()

        self.topics.currentTextChanged.connect(self._topic_picked)
        self.rule_box.currentIndexChanged.connect(self._rule_picked)
        self.explanation.field_chosen.connect(self._reveal)
        self.explanation.place_chosen.connect(self.place_chosen)
        self.explanation.assumption_chosen.connect(self._ask_assumption)
        self.pictures.graph.entry_chosen.connect(self._reveal_box)
        self.pictures.graph.goal_chosen.connect(self._aim_at)
        TreeCommands.attach(session, self.pictures.graph)
        self.pictures.grid.axes_changed.connect(self.show_data)
        self.pictures.grid.cell_chosen.connect(self.choose)
        self._pacer = Pacer(self, self._recompute, self._recompute_headline)
        session.trial_changed.connect(self._typed)
        self.save.scope_changed.connect(self._scope_changed)
        self.save.attached.connect(self._attached)
        self._select_as_in_save()

    def idle_height(self) -> int:
        return self._top.sizeHint().height() + 8

    def show_rule(self, rule: Rule) -> None:
        self._set_idle(False)
        self.fed.show_rules([*map(self.session.workspace.rule, self._choices.fed)], rule)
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
        if self.is_idle:
            return
        data = self.session.workspace.data
        given = self._given()
        values = {item.name: item.or_fallback(given[item.name], data) for item in self.rule.inputs}
        marked = self.from_save.marked(self.rule)
        self.conditions.show_values(values, data, marked)
        self.from_save.describe(self.rule, self.session.selection, data)
        show_or_hide(self.caveats, " ".join(f"⚠ {caveat}" for caveat in data.caveats()))
        self._grid = None
        self._pacer.start_anew()
        usual = {item.name for item in self.rule.inputs if item.is_usual(values[item.name], data)}
        own = {name: value for name, value in values.items() if name not in marked | usual}
        self.asked.emit(
            self.rule, own | assumptions_in(given) | self.from_save.overrides(self.rule)
        )

    def show_selection(self) -> None:
        self._has_followed = True
        if rule := self._follow(self._choices, self.session.selection):
            self.show_rule(rule)
            self.pictures.graph.point_at(self.session.selection.entry)
        else:
            self._set_idle(True)

    def hideEvent(self, event: QHideEvent) -> None:
        """The selection may be another by the time that its pane is opened again."""
        self._has_followed &= event.spontaneous()

    def read_ahead(self, selection: Address) -> None:
        choices = deepcopy(self._choices)
        if rule := self._follow(choices, selection):
            read_preview(self.session.workspace, rule, choices)

    def _set_idle(self, is_idle: bool) -> None:
        if is_idle == self.is_idle:
            return
        self.is_idle, self.preview = is_idle, None
        if is_idle:
            self.pictures.put_away()
            self.fed.hide()
        for widget in (self._body, self.rule_box, *self._buttons):
            widget.setHidden(is_idle)
        self.no_preview.setVisible(is_idle)
        self.pictures.larger.setEnabled(not is_idle)
        self._list_rules()
        self.idleness_changed.emit(is_idle)

    def _scope_changed(self) -> None:
        """Choosing a player or a city of the save asks for a preview."""
        if self.is_idle and self.save.game_state:
            self._turn_to(self.rule)
        else:
            self.show_data()

    def _follow(self, choices: ChosenInputs, selection: Address) -> Rule | None:
        workspace, key = self.session.workspace, None
        if selection.entry and workspace.data.kind_spec(selection.kind).child(_ONLY_VALUE):
            selection = selection._replace(field=selection.field or _ONLY_VALUE)
        if field := field_at(workspace.data, workspace.baseline, selection):
            key = field.key.text if field.key else ""
        shown = None if self.is_idle else self.rule
        return choices.follow(selection, key, shown, self.rules, workspace.data)

    def choose(self, values: Mapping[str, Any]) -> None:
        """Set conditions, as the user does with their controls."""
        self._choices.choose(self.rule, self.from_save.override(self.rule, values))
        self.show_data()

    def _choose(self, name: str, value: Any) -> None:
        self.choose({name: value})

    def _ask_assumption(self, name: str, value: str) -> None:
        with suppress(DeclinedError):
            self._choose(ASSUME + name, ask_for_assumption(self, name, value))

    def _given(self) -> dict[str, Any]:
        chosen = self._choices.given_to(self.rule, self.session.workspace.data)
        return chosen | self.from_save.values(self.rule)

    def _attached(self) -> None:
        self._select_as_in_save()
        self.from_save.forget()

    def _select_as_in_save(self) -> None:
        """With Epic selected and a save on Normal, nothing that is typed would show."""
        selection, from_save = self.session.selection, self.save.inputs(self.rule).values
        for item in self.rule.inputs:
            is_rival = isinstance(item, OneEntry) and item.kind == selection.kind
            if is_rival and selection.entry and item.name in from_save:
                used = selection._replace(entry=from_save[item.name])
                self.session.select(nearest(self.session.workspace, used))
                return

    def _typed(self) -> None:
        """Only a mod's own formula can be too slow to draw in full for every key."""
        if self.preview and self.preview.edited.formula is Formula.MOD:
            self._pacer.keep_up()
        else:
            self._recompute()

    def _recompute_headline(self) -> None:
        workspace, trials = self.session.workspace, self.session.trials
        given = self._grid.given if self._grid else self._given()
        with suppress(ModkitError):  # The whole preview will say why.
            preview = workspace.preview(self.rule, given, trials, is_brief=True)
            self.preview = self.from_save.compared(preview)
            self.headline.setText(_headline(self.preview, workspace.setup.labels[0]))

    def _recompute(self) -> None:
        if self.is_idle:
            return
        workspace = self.session.workspace
        labels = workspace.setup.labels
        try:
            grid, trials = self._current_grid(), self.session.trials
            given = grid.given if grid else self._given()
            preview = workspace.preview(self.rule, given, trials)
            self.preview = preview = self.from_save.compared(preview)
        except ModkitError as error:
            self.pictures.grid.clear()
            self.explanation.show_refusal(str(error))
            return
        self.headline.setText(_headline(preview, labels[0]))
        if grid:
            self.pictures.show_grid(grid, trials, labels[0])
        else:
            self.pictures.show_preview(preview, labels)
        if not trials or self.pictures.isHidden():
            self.pictures.fit()
        self.explanation.show_preview(preview, labels, workspace.data.caveats())

    def _current_grid(self) -> Grid | None:
        """Kept while a value is typed, since it remembers the baseline's cells."""
        names, workspace = self.pictures.grid.names, self.session.workspace
        if self._grid is None and self.as_grid.isChecked() and names:
            sides = workspace.data, workspace.baseline, self.from_save.baseline_inputs(self.rule)
            self._grid = Grid(self.rule, names, self._given(), *sides)
        return self._grid

    def _aim_at(self, entry_id: str) -> None:
        address = Address(self.pictures.graph.graph.kind, entry_id)
        self.choose(conditions_for(self.rule, address, "", self.session.workspace.data))

    def _reveal_box(self, entry_id: str) -> None:
        graph = self.pictures.graph.graph
        self._reveal(Address(graph.kind, entry_id, graph.field))

    def _in_topic(self, topic: str) -> list[Rule]:
        return [rule for rule in self.rules if rule.topic == topic]

    def _list_rules(self) -> None:
        titles = {rule.name: rule.title for rule in self._in_topic(self.rule.topic)}
        self.as_grid.setEnabled(bool(axis_inputs(self.rule)) and not self.is_idle)
        self.pictures.grid.list_axes(self.rule, self.session.workspace.data)
        set_options(self.rule_box, titles, self.rule.name)
        with QSignalBlocker(self.topics):
            self.topics.setCurrentIndex(
                -1 if self.is_idle else self.topics.findText(self.rule.topic)
            )

    def _topic_picked(self, topic: str) -> None:
        rules = self._in_topic(topic)
        self._turn_to(next((rule for rule in rules if rule.name in self._choices.fed), rules[0]))

    def _rule_picked(self, position: int) -> None:
        self._turn_to(self._in_topic(self.rule.topic)[position])

    def _turn_to(self, rule: Rule) -> None:
        self._choices.turn_to(rule)
        read = partial(read_preview, self.session.workspace, rule, self._choices)
        try:
            in_thread(f"Reading the tables for {rule.title}…", read)
        except DeclinedError:
            self._list_rules()
            self.fed.point_at(self.rule)
        else:
            self.show_rule(rule)

    def _reveal(self, address: Address) -> None:
        """A scenario's steps also read the game's XML, which only the Source tab can show."""
        workspace, address = self.session.workspace, Address(*address)
        if workspace.data.has_kind(address.kind):
            self.session.reveal(nearest(workspace, address))
        elif workspace.data.entry(address).root.origin:
            self.place_chosen.emit(workspace.locate(address).deepest.place)
        else:
            self.session.announced.emit(f"{address} is built in, as the game was not found.")


def _headline(preview: Preview, baseline_label: str) -> str:
    edited, baseline, colours = preview.edited, preview.baseline, theme.colours()
    if baseline.outcome is None:
        theirs, colour = "nothing to compare with", colours.muted
    elif baseline.headline == edited.headline:
        theirs, colour = "the same", colours.muted
    else:
        theirs, colour = baseline.headline, colours.changed_text
    result = coloured(edited.headline, colours.text if edited.outcome else colours.error)
    whose = coloured(f" {edited.whose_formula}", colours.text) * bool(edited.whose_formula)
    return f"{large(result)}{whose}<br>{coloured(f'{baseline_label}: {theirs}', colour)}"

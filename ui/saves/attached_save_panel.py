"""The pane for a saved game. It lies under the editor, so that it is in sight while typing."""

from collections.abc import Mapping
from html import escape
from itertools import chain

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QTabWidget

from modkit.rules.game_state import Column, GameState
from modkit.rules.rule import Rule
from ui.previews.preview_panel import PreviewPanel
from ui.saves.scope_table import ScopeTableView
from ui.session.panel import Panel
from ui.session.session import Session
from ui.tasks.stepper import Stepper
from ui.widgets import theme
from ui.widgets.actions import action, button_for
from ui.widgets.building import (
    LiveLabel,
    coloured,
    column,
    holding,
    plain_label,
    row,
    show_or_hide,
    tooltip,
)

_SECONDS_AT_A_TIME = 0.003
_MS_FOR_THE_FRAME = 10


class AttachedSavePanel(Panel):
    """The panel with the attached save's players and cities, as they are under the mod."""

    def __init__(self, session: Session, previews: PreviewPanel) -> None:
        super().__init__(session)
        self.save = save = previews.save
        self.tables: list[ScopeTableView] = []
        self._previewed: tuple[Rule, Mapping[str, object]] | None = None
        self.filling = Stepper(self, _SECONDS_AT_A_TIME)
        self.filling.finished.connect(self._show_tallies)
        today = LiveLabel(1, padding=4)
        self.today = today.label
        self.notes, self.name = plain_label(wrap=True), plain_label()
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.setCornerWidget(holding(row(self.name, button_for(save.detach))))
        self.setLayout(column(today, self.notes, self.tabs, margin=2))
        self.go_to = action(self, "Saved Ga&me", self._take_focus, "Ctrl+0")
        self.commands = [self.go_to, previews.from_save.restore]
        previews.asked.connect(self.show_preview)
        save.attached.connect(self._lay_out)
        save.scope_changed.connect(self._point)
        session.trial_changed.connect(self.show_data)
        self.tabs.currentChanged.connect(self.show_data)
        self._lay_out()

    def show_data(self) -> None:
        if (game_state := self.save.game_state) and self.isVisible():
            self._show_today(game_state)
            in_turn = sorted(self.tables, key=lambda table: table is not self.tabs.currentWidget())
            rule = self._previewed[0] if self._previewed else None
            steps = chain.from_iterable(table.filling(rule) for table in in_turn)
            self.filling.start(steps, _MS_FOR_THE_FRAME)

    def show_selection(self) -> None:
        """No value here depends on it."""

    def show_preview(self, rule: Rule, chosen: Mapping[str, object]) -> None:
        """Give the preview a column among those whom it is about, and bring them forward."""
        before, self._previewed = self._previewed, (rule, chosen)
        if before == self._previewed or (game_state := self.save.game_state) is None:
            return
        about = game_state.table_for(rule)
        for view in self.tables:
            own = [column.rule for column in view.table.columns]
            is_news = view.table is about and (bool(chosen) or rule not in own)
            title = f"Preview: {rule.title}"
            view.show_columns((Column("preview", title, rule), chosen) if is_news else None)
            is_akin = about is game_state.game and any(rule.topic == other.topic for other in own)
            if (view.table is about or is_akin) and not (before and before[0] is rule):
                self.tabs.setCurrentWidget(view)
        self.show_data()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            for table in self.tables:
                table.forget_colours()
        super().changeEvent(event)

    def _lay_out(self) -> None:
        game_state, label = self.save.game_state, self.session.workspace.setup.labels[0]
        old, self.tables = self.tables, []
        self.filling.stop()
        self.tabs.clear()
        for view in old:
            view.deleteLater()
        self.go_to.setEnabled(game_state is not None)
        if game_state is None:
            return
        for table in (table for table in (game_state.players, game_state.cities) if table.scopes):
            self.tables.append(ScopeTableView(self.save, table, label))
            self.tabs.addTab(self.tables[-1], table.title)
        elide = self.fontMetrics().elidedText
        self.name.setText(elide(game_state.path.stem, Qt.TextElideMode.ElideMiddle, 220))
        self.name.setToolTip(tooltip(str(game_state.path)))
        show_or_hide(self.notes, " ".join(f"⚠ {note}" for note in game_state.notes))
        previewed, self._previewed = self._previewed, None
        if previewed:
            self.show_preview(*previewed)

    def _show_today(self, game_state: GameState) -> None:
        colours, (game,) = theme.colours(), game_state.game.scopes
        label = self.session.workspace.setup.labels[0].lower()
        facts = {heading: fact for heading, fact in game.facts.items() if fact is not None}
        parts = [f"{escape(heading)} <b>{escape(str(f))}</b>" for heading, f in facts.items()]
        remarks: list[str] = []
        for each in game_state.game.columns:
            edited, baseline = cell = self.save.columns.cell(each, game, {})
            was = f" ({label}: {baseline.text or 'none'})" * cell.differs
            remarks += edited.remarks
            if edited.text or was:
                shown = f"<b>{escape(edited.text)}</b>{coloured(was, colours.changed_text)}"
                parts.append(f"{escape(each.title)} {shown}")
        self.today.setText(" &nbsp;·&nbsp; ".join(parts) + " ⚠" * bool(remarks))
        self.today.setToolTip(tooltip(*dict.fromkeys(remarks)))

    def _show_tallies(self) -> None:
        for position, view in enumerate(self.tables):
            count, differing = len(view.scopes), view.differing
            tally = f"● {differing:,} of {count:,} differ" if differing else f"{count:,}"
            if (title := f"{view.table.title} ({tally})") != self.tabs.tabText(position):
                self.tabs.setTabText(position, title)

    def _point(self) -> None:
        if scope := self.save.scope:
            for view in self.tables:
                view.point_at(scope)

    def _take_focus(self) -> None:
        """Pressed again, it goes on to the next tab."""
        if self.tables:
            self.wanted.emit()
            if any(view.hasFocus() for view in self.tables):
                self.tabs.setCurrentIndex((self.tabs.currentIndex() + 1) % len(self.tables))
            self.tables[self.tabs.currentIndex()].setFocus()

"""The strip under the tabs: what the selected field means, and why a value was refused."""

from html import escape

from PySide6.QtWidgets import QFrame, QTextBrowser

from modkit.model.address import Address
from modkit.model.field_findings import field_of, findings_in
from modkit.model.findings import Finding
from modkit.model.labels import help_of
from modkit.model.outline import Field, field_at, label_of, unit_text
from ui.editor.layer_line import LayerLine
from ui.session.panel import Panel
from ui.session.session import Session
from ui.widgets import theme
from ui.widgets.building import coloured, column, named

_LINES = 4


class FieldNotes(Panel):
    """The panel with the selected field's help, origin and layers."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.text = named(QTextBrowser(), "About the selected field")
        self.text.setFrameShape(QFrame.Shape.NoFrame)
        self.text.viewport().setAutoFillBackground(False)
        self.layers = LayerLine(session, self)
        self.layers.traced.connect(self._render)
        lines = _LINES + session.workspace.game.has_mods
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 12)
        self.setLayout(column(self.text))
        self._shown: Field | None = None
        self._label = self._origin = ""
        self._findings: list[Finding] = []
        self._html = ""
        session.refusal_changed.connect(self._render)
        session.trial_changed.connect(self._render)
        session.checker.checked.connect(self._show_findings)

    def read_ahead(self, selection: Address) -> None:
        """Typing into an empty reference must not be the first to need the table that it names."""
        data = self.session.workspace.data
        if shown := field_at(data, self.session.workspace.baseline, selection):
            unit_text(data, shown, shown.text or "NONE")
            label_of(data, shown)

    def show_data(self) -> None:
        self._shown = shown = self.session.selected_field()
        entry = self.session.workspace.data.lookup(self.session.selection)
        node = shown.node if shown else entry.root if entry else None
        origin = node.origin if node else None
        layer = f" in {origin.layer_name}" if origin and origin.layer_name else ""
        is_missing = shown and all(spec.required for spec in shown.specs)
        unset = "missing, though required" if is_missing else "not set, so it has its default"
        self._origin = f"{origin.place.short}{layer}" if origin else unset
        self._label = label_of(self.session.workspace.data, shown) if shown else ""
        self._html = ""
        self.layers.restart()
        self._show_findings()

    def _show_findings(self) -> None:
        shown = self._shown
        entry = self.session.workspace.data.lookup(shown.address) if shown else None
        found = findings_in(entry, self.session.checker.findings) if entry else []
        self._findings = [each for each in found if shown and field_of(each, [shown])]
        self._render()

    def _render(self) -> None:
        colours, lines, refusal = theme.colours(), [], self.session.refusal
        if refusal:
            lines.append(f"<b>{coloured(f'Refused: {refusal}', colours.error)}</b>")
        if shown := self._shown:
            typed = self.session.trial_text
            unit = unit_text(
                self.session.workspace.data, shown, shown.text if typed is None else typed
            )
            tag = "" if shown.spec.name == self._label else shown.spec.name
            facts = " · ".join(filter(None, [tag, unit[:200], self._origin]))
            lines.append(f"<b>{escape(self._label)}</b> &nbsp;{coloured(facts, colours.muted)}")
            lines += [
                coloured(f"{found.message} {found.advice}", colours.of(found.severity))
                for found in self._findings
            ]
            locked = shown.spec.locked and f"Read-only: {shown.spec.locked}."
            help_text = help_of(shown.specs)
            lines.append(escape(" ".join(filter(None, [help_text, _special(shown), locked]))))
            label = self.session.workspace.setup.labels[0]
            baseline = f"{label}: {shown.baseline_text[:300]}" if shown.differs else ""
            remarks = ((baseline, colours.changed_text), (shown.comment, colours.comment))
            lines.append(" &nbsp; ".join(coloured(*remark) for remark in remarks if remark[0]))
        elif self.session.selection.entry:
            origin = coloured(self._origin, colours.muted)
            lines.append(f"<b>{escape(self.session.selection.entry)}</b> &nbsp;{origin}")
        lines.append(self.layers.html)
        html = "<br>".join(filter(None, lines))
        if html != self._html or not html:
            self._html = html
            self.text.setHtml(html)


def _special(shown: Field) -> str:
    """Such as `Special: -1 (no limit).`"""
    values = shown.spec.special_in_words
    return f"Special: {values}." if values else ""

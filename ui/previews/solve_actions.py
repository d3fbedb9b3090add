"""The commands that work backwards from a result: solving for a field, and a game's designers."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from modkit.base.errors import ModkitError
from modkit.edits import field_edits
from modkit.model.address import Address
from modkit.model.addressing import is_own
from modkit.rules.designers import Design, Designer
from modkit.rules.inputs import OneEntry
from modkit.solver.fields import can_solve_for, is_same_field
from ui.previews.design_dialog import DesignDialog
from ui.previews.preview_panel import PreviewPanel
from ui.previews.solve_dialog import SolveDialog
from ui.session.session import Session
from ui.widgets.building import action


class SolveActions(QObject):
    def __init__(self, session: Session, previews: PreviewPanel, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._previews, self._parent = session, previews, parent
        self._workspace = session.workspace
        self._solvable: dict[tuple[str, str], bool] = {}
        self.commands = [
            action(
                self,
                "&Solve for This…",
                self._solve_for_current,
                "Ctrl+E",
                tip="Find the values that give the result that you want",
            ),
            *(
                action(self, f"{designer.title}…", partial(self._design, designer))
                for designer in self._workspace.game.designers
            ),
        ]
        previews.explanation.can_solve = self._can_solve
        previews.explanation.solve_requested.connect(self._solve)

    def _can_solve(self, address: Address) -> bool:
        """Remembered, since the steps ask on every keystroke."""
        key = address.kind, address.field
        if key not in self._solvable:
            try:
                is_editable = is_own(self._workspace.data, address)
                self._solvable[key] = is_editable and can_solve_for(
                    self._workspace.locate(address).spec
                )
            except ModkitError:
                return False
        return self._solvable[key]

    def _solve_for_current(self) -> None:
        self._solve(self._previews.explanation.focused_field() or self._session.selection)

    def _solve(self, wanted: Address) -> None:
        if not self._session.finish_editing() or not (preview := self._previews.preview):
            return
        reads = dict.fromkeys(read.address for read in preview.edited.reads)
        fields = [address for address in reads if self._can_solve(address)]
        if not fields:
            self._session.announced.emit("This preview reads no whole number to solve for.")
            return
        fields.sort(key=lambda field: not is_same_field(self._workspace, field, Address(*wanted)))
        dialog = SolveDialog(
            self._parent, self._workspace, preview.rule, preview.inputs, fields, self._set
        )
        dialog.exec()
        dialog.deleteLater()

    def _set(self, address: Address, text: str) -> str | None:
        self._session.checker.outdate(address.kind)
        return self._edit(partial(field_edits.set_value, self._workspace, address, text))

    def _design(self, designer: Designer) -> None:
        if not self._session.finish_editing():
            return
        selection, data = self._session.selection, self._workspace.data
        given = {
            item.name: selection.entry
            for item in designer.inputs
            if isinstance(item, OneEntry) and item.kind == selection.kind and selection.entry
        }
        dialog = DesignDialog(self._parent, designer, data, given, self._apply)
        if dialog.exec():
            self._session.checker.start()
            self._session.reveal(self._session.selection)
        dialog.deleteLater()

    def _apply(self, design: Design) -> str | None:
        return self._edit(partial(self._workspace.apply, design))

    def _edit(self, make: Callable[[], Address]) -> str | None:
        return None if self._session.edit(make) else self._session.refusal

"""The commands that work backwards from a result: solving for a field, and a game's designers."""

from functools import partial

from PySide6.QtWidgets import QWidget

from modkit.base.errors import ModkitError
from modkit.edits import field_edits
from modkit.model.address import Address
from modkit.solver.fields import can_solve_for, is_same_field
from ui.previews.design_commands import design_actions
from ui.previews.preview_panel import PreviewPanel
from ui.previews.solve_dialog import SolveDialog
from ui.session.commands import Commands, command
from ui.session.session import Session


class SolveCommands(Commands):
    """Solve for This, and a command for each of the game's designers."""

    def __init__(self, session: Session, previews: PreviewPanel, parent: QWidget) -> None:
        super().__init__(session, parent)
        self._previews = previews
        self.commands = [self.solve, *design_actions(self, adding_content=False)]
        self._solvable: dict[tuple[str, str], bool] = {}
        previews.explanation.can_solve = self._can_solve
        previews.explanation.solve_requested.connect(partial(session.run, self._solve))

    def _can_solve(self, address: Address) -> bool:
        """Remembered, since the steps ask on every keystroke."""
        key = address.kind, address.field
        if key not in self._solvable:
            try:
                is_editable, locate = (
                    self.workspace.data.has_kind(address.kind),
                    self.workspace.locate,
                )
                self._solvable[key] = is_editable and can_solve_for(locate(address).spec)
            except ModkitError:
                return False
        return self._solvable[key]

    @command("&Solve for This…", "Ctrl+E", "Find the values that give the result that you want")
    def solve(self) -> None:
        self._previews.wanted.emit()  # While it is hidden, it does not follow the selection.
        self._solve(self._previews.explanation.focused_field() or self.session.selection)

    def _solve(self, wanted: Address) -> None:
        if not (preview := self._previews.preview):
            return
        reads = dict.fromkeys(read.address for read in preview.edited.reads)
        fields = [address for address in reads if self._can_solve(address)]
        if not fields:
            self.session.announced.emit("This preview reads no whole number to solve for.")
            return
        fields.sort(key=lambda field: not is_same_field(self.workspace, field, Address(*wanted)))
        SolveDialog(self.widget, self.workspace, preview, fields, self._set).ask()

    def _set(self, address: Address, text: str) -> str | None:
        self.session.checker.mark_edited(address.kind)
        return self.session.edit_for_dialog(
            partial(field_edits.set_value, self.workspace, address, text)
        )

"""A command for each of a game's designers."""

from functools import partial

from PySide6.QtGui import QAction

from modkit.base.errors import ModkitError
from modkit.rules.designers import Design, Designer
from modkit.rules.inputs import EntryInput, OneEntry
from ui.previews.design_dialog import DesignDialog
from ui.session.commands import Commands
from ui.tasks.waiting import in_thread
from ui.widgets.actions import action


def design_actions(owner: Commands, *, adding_content: bool) -> list[QAction]:
    run = partial(owner.session.run, _open, owner)
    return [
        action(owner, f"{designer.title}…", partial(run, designer), tip=designer.about)
        for designer in owner.workspace.game.designers
        if designer.adds_content == adding_content
    ]


def _open(owner: Commands, designer: Designer) -> None:
    """The first input that can name the selected entry does."""
    session, workspace = owner.session, owner.workspace
    selection, data = session.selection, workspace.data
    if designer.adds_content and (reason := data.read_only()):
        raise ModkitError(reason)

    def read_names() -> None:
        for kind in {item.kind for item in designer.inputs if isinstance(item, EntryInput)}:
            for entry_id in data.table(kind).positions:
                data.name_of(kind, entry_id)

    def apply(design: Design) -> str | None:
        return session.edit_for_dialog(partial(workspace.apply, design))

    in_thread("Reading the names…", read_names)
    fitting = [
        i.name for i in designer.inputs if isinstance(i, OneEntry) and i.kind == selection.kind
    ]
    given = dict.fromkeys(fitting[:1], selection.entry or None)
    DesignDialog(owner.widget, designer, data, given, apply).ask()
    session.checker.start()
    session.reveal(session.selection)

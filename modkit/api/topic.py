"""What the topics of `Project` share."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from modkit.api.reading import Mod
from modkit.api.values import field_text
from modkit.edits import field_edits
from modkit.edits.text_edits import mod_editor_of
from modkit.edits.xml.mod_editor import AnyModEditor
from modkit.model.address import Address
from modkit.model.editor import FollowUp
from modkit.workspace.workspace import Workspace


class Topic(Mod):
    """The methods of `Project` on one topic. What is slow to import, they import late."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._after_saving: list[Callable[[], None]] = []

    @property
    def _mod_editor(self) -> AnyModEditor:
        self._workspace.require_mods()  # Or a save would answer that it cannot be changed.
        return mod_editor_of(self._workspace)

    @contextmanager
    def _edit(self, keep_event_dates: bool = False) -> Iterator[list[str]]:
        """One undo step, or nothing if the block fails. Gives the list that takes the warnings.

        There is nobody to ask, so the edit is made in spite of them.
        """
        warnings: list[str] = []

        def confirm(found: Sequence[str]) -> bool:
            warnings.extend(dict.fromkeys(found))
            return True

        def accepts(follow_up: FollowUp) -> bool:
            if not keep_event_dates:
                warnings.append(follow_up.if_declined)
            return keep_event_dates

        workspace = self._workspace
        before = workspace.confirm, workspace.accepts
        workspace.confirm, workspace.accepts = confirm, accepts
        try:
            with workspace.history.step("Edit"):
                yield warnings
        finally:
            workspace.confirm, workspace.accepts = before

    def _text_for(self, address: Address, value: object) -> str:
        # A row that lies beyond the end of its list is like those that are added before it.
        like = next(iter(field_edits.rows_before(self._workspace, address)), address)
        return field_text(value, self._workspace.locate(like))

"""Edits made on the timeline."""

from modkit.base.errors import ModkitError, Place
from modkit.edits.field_edits import set_values
from modkit.model.address import Address
from modkit.rules.calendar_goals import Solution
from modkit.rules.written_dates import turn_meant
from modkit.workspace.workspace import Workspace

EVENT_KIND = "event"


def takes_events(workspace: Workspace) -> bool:
    return any(kind.name == EVENT_KIND and not kind.is_fixed for kind in workspace.data.kinds())


def add_event(workspace: Workspace, when: str, message: str) -> Address:
    """Add a message for the player on a date, or on `turn 12`."""
    if not takes_events(workspace):
        cause = "events can be added only to a Civilization II scenario, and to no game in progress"
        raise ModkitError(cause, Place(workspace.path))
    if not message.strip():
        raise ModkitError("an event needs a message")
    turn, note = turn_meant(workspace.timeline({})[0], when)
    position = len(workspace.data.table(EVENT_KIND).entries)
    added = Address(EVENT_KIND, f"{EVENT_KIND}:{position + 1}", "turn")
    with workspace.editing(f"Add an event on turn {turn}", added) as editor:
        editor.warnings += filter(None, [note])
        editor.add(workspace.data.kind(EVENT_KIND), "", None, position)
        editor.set_field(added, str(turn))
        editor.set_field(added._replace(field="message"), message)
    return added


def apply_solution(workspace: Workspace, solution: Solution) -> Address:
    if not all(workspace.data.lookup(address) for address in solution.values):
        cause = "this is an ordinary game, which has no place for a calendar of its own"
        raise ModkitError(cause, Place(workspace.path))
    set_values(
        workspace, [(a, str(value)) for a, value in solution.values.items()], "Set the calendar"
    )
    return next(iter(solution.values))

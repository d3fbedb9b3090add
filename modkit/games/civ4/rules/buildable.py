"""Why a player could not build something, whatever its technologies."""

from modkit.games.civ4.rules.kinds import BUILDINGS, CIVILIZATIONS, UNIT_CLASSES, UNITS
from modkit.games.civ4.rules.player import Player
from modkit.games.civ4.rules.reading import is_callback_on
from modkit.rules.context import NoResultError, RuleContext
from schemas.civ4.content import CLASSES
from schemas.fields import read_integer

_SCOPES = ("Global", "Team", "Player")
_PYTHON_MAY_ALLOW = {
    UNITS: ("USE_CAN_TRAIN_CALLBACK", "canTrain"),
    BUILDINGS: ("USE_CAN_CONSTRUCT_CALLBACK", "canConstruct"),
}


def require_buildable(context: RuleContext, kind: str, entry_id: str, obstacle: str = "") -> None:
    if context.integer(kind, entry_id, "iCost") == -1:
        obstacle = f"{context.name(kind, entry_id)} has the cost -1, so no city can build it."
    if obstacle:
        switch, function = _PYTHON_MAY_ALLOW.get(kind, ("", ""))
        if not is_callback_on(context, switch, f"only {function} can allow this"):
            raise NoResultError(obstacle)
        context.note(obstacle)


def not_its_own(context: RuleContext, player: Player, kind: str, entry_id: str, group: str) -> str:
    """Why the player's civilization cannot build it, if it has another of that class."""
    if not player.civilization:
        return ""
    _, classes, default = CLASSES[kind]
    field = "Units" if kind == UNITS else "Buildings"
    own = replacements(context, player.civilization, field).get(group)
    if own is None and context.has(classes, group):
        own = context.peek(classes, group).text_of(default)
    if own in (None, entry_id):
        return ""
    instead = (
        f": it has {context.name(kind, own)} instead" if own and context.has(kind, own) else ""
    )
    civilization = context.name(CIVILIZATIONS, player.civilization)
    return f"{civilization} cannot build {context.name(kind, entry_id)}{instead}."


def replacements(context: RuleContext, civilization: str | None, field: str) -> dict[str, str]:
    """By class, what a civilization has in place of the default."""
    rows = context.rows(CIVILIZATIONS, civilization, field) if civilization else []
    return {row.node.key: row.node.children[1].text for row in rows if row.node.children[1:]}


def maxed_out(context: RuleContext, unit_class: str, owned: int) -> str:
    most = min(limits(context, UNIT_CLASSES, unit_class).values(), default=0) if owned else 0
    return f"A player can have only {most:,} of this class." if 0 < most <= owned else ""


def limits(context: RuleContext, kind: str, group: str) -> dict[str, int]:
    """How many of a class there may be, for each scope that limits it."""
    root = context.peek(kind, group)
    found = {scope: read_integer(root.text_of(f"iMax{scope}Instances")) for scope in _SCOPES}
    return {scope: most for scope, most in found.items() if most is not None and most != -1}

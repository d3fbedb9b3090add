"""Leaders who have nothing to say when the player meets them."""

from collections.abc import Iterator

from modkit.games.civ4.availability.fields import Tables
from modkit.games.civ4.checks.meaning.faults import Fault, Spot, first_own
from modkit.model.findings import warning
from schemas.civ4.availability import CIVILIZATIONS, DIPLOMACY, LEADERS

NO_GREETING = warning(
    "leader-without-greeting",
    "No response of {comment} is for {leader} of {civilization}, who greets the player with "
    "empty text.",
    "Add a Response for this leader, or one that names no leader.",
)


def faults(tables: Tables) -> Iterator[Fault]:
    """As `filterUserResponse` in CvDiplomacy.py picks a response."""
    diplomacy, leaders, civilizations = map(tables, (DIPLOMACY, LEADERS, CIVILIZATIONS))
    # Only the computer's leaders speak.
    speakers = [
        (leader, civilization)
        for civilization, names in civilizations.lists("Leaders").items()
        if civilization in civilizations.values("bAIPlayable")
        for leader in names
        if leader in leaders.ids
    ]
    told: set[str] = set()
    for comment, responses in diplomacy.lists("Responses").items():
        audiences = [
            (leaders.ids.keys() & names, civilizations.ids.keys() & names)
            for names in map(str.split, responses)
        ]
        for leader, civilization in speakers:
            if leader not in told and not any(
                (leader in some or not some) and (civilization in of or not of)
                for some, of in audiences
            ):
                told.add(leader)
                spot = first_own(Spot.of(leaders, leader), Spot.of(diplomacy, comment))
                words = {"comment": comment, "leader": leader, "civilization": civilization}
                yield Fault(NO_GREETING, leader, spot, words)

"""Who is in the made-up game.

Each player has a part in it, by number. Part 0 is the rule's player, on team 0. Its teammates
follow, and then come its rivals, each on the team of its own number. The barbarians have the last
slot. A part's number is its slot's, unless the player is to sit elsewhere.
"""

import re
from collections.abc import Callable
from functools import cached_property
from typing import Any

from modkit.base.memo import memoized
from modkit.games.civ4.data.dll_source import DllSource
from modkit.games.civ4.rules.dll.run import Run
from modkit.interpreter.numbers import EvaluationError, enum_type, whole
from modkit.rules.context import NoResultError

_PLAYER, _TEAM = enum_type("PlayerTypes"), enum_type("TeamTypes")
_BY_SLOT = re.compile(
    r"\bgetID\(\)\s*==\s*\(?(?!NO_|MAX_|\w+_PLAYER)[A-Z\d][A-Z\d_]*\b(?!\s*[.(])"
    r"|\bswitch\s*\(\s*getID\(\)\s*\)|\b(?!m_|p?a[bie][A-Z])\w+\[getID\(\)\]"
)


class Slots:
    """Which slots have a player, and of what sort."""

    def __init__(self, run: Run, usual_players: Callable[[], int]) -> None:
        self._run, self._usual_players = run, usual_players
        self._own: int = run.inputs.get("slot", 0)

    @cached_property
    def count(self) -> int:
        return self._constant("MAX_PLAYERS")

    @cached_property
    def barbarians(self) -> int:
        return self._constant("BARBARIAN_PLAYER")

    def part_of(self, slot: int) -> int:
        if not 0 <= whole(slot) < self.count:
            raise EvaluationError(f"it asks for player or team {int(slot):,} of {self.count:,}")
        return self._swapped(int(slot))

    def player_id(self, part: int) -> Any:
        return _PLAYER(self._swapped(part))

    def team_id(self, part: int) -> Any:
        return _TEAM(self._swapped(part))

    def team_of(self, part: int) -> int:
        return 0 if part < self.team_size() else part

    def team_size(self) -> int:
        return self._run.given("team_size") or 1

    def players(self) -> int:
        """Those of the civilizations."""
        run, room = self._run, self._constant("MAX_CIV_PLAYERS")
        if (teams := run.given("teams_alive")) is not None:
            count = self.team_size() + max(1, teams) - 1
        else:
            least = self.team_size() + bool(run.given("vassal_cities"))
            count = max(least, run.given_or("players", lambda: min(room, self._usual_players())))
        if count > room:
            raise NoResultError(f"The mod's DLL has room for {room:,} players.")
        return int(count)

    def is_alive(self, part: int) -> bool:
        return part in (0, self.barbarians) or part < self.team_size() or part < self._players

    def rank(self, part: int) -> int:
        """Among the rivals, from 1."""
        return part - self.team_size() + 1

    @property
    def _players(self) -> int:
        return int(self._run.once("players", self.players))

    def _constant(self, name: str) -> int:
        return whole(self._run.runtime.evaluate_name(name, self._run))

    def _swapped(self, number: int) -> int:
        return self._own if number == 0 else 0 if number == self._own else number


@memoized
def has_fixed_slots(source: DllSource) -> bool:
    """Whether a slot's number may matter, as where each is always the same civilization's."""

    def search() -> bool:
        declarations = source.program.outline_like("CvPlayer").values()
        return any(_BY_SLOT.search(each.text) for some in declarations for each in some)

    return source.remember(has_fixed_slots.__name__, search)

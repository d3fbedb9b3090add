"""When a scenario opens and ends, and the dates in between."""

from modkit.base.errors import Place
from modkit.base.words import counted
from modkit.games.civ4.rules.calendar import era_start, plain_dates, read_calendar_type
from modkit.games.civ4.rules.common import ERAS, SPEED, SPEEDS, VICTORIES
from modkit.games.civ4.rules.dates import CalendarType
from modkit.model.address import Address
from modkit.rules.rule import turns
from modkit.rules.work import NoResultError, Work
from schemas.civ4.worldbuilder import KEYS

TIME_VICTORY = "VICTORY_TIME"
_SHOWN_WITHOUT_END = 100


def setting(key: str) -> Address:
    return Address("game", "game", key)


class Settings:
    """The game block's values, as far as they can be had without a calendar."""

    def __init__(self, work: Work) -> None:
        self.work, self._game = work, work.peek("game", "game")
        listed = self._game.child("Victories")
        self.victories = [row.text for row in listed.children] if listed else []

    def text(self, key: str) -> str:
        node = self._game.child(key)
        return self.work.credit(setting(key), node.text if node else KEYS["Game"][key].default)

    def type(self, key: str) -> str | None:
        return None if (text := self.text(key)) in ("", "NONE") else text

    def number(self, key: str) -> int:
        node = self._game.child(key)
        if node is None:
            return int(self.text(key))
        if not node.text:
            raise NoResultError(f"{key} has no value, so the game cannot load this.", node.place)
        return self.work.integer_at(setting(key), node)

    def place(self, key: str) -> Place:
        node = self._game.child(key)
        return (node and node.place) or self._game.place or self.work.data.place

    @property
    def has_time_victory(self) -> bool:
        work = self.work
        known = (name for name in self.victories if work.has(VICTORIES, name))
        is_timed = any(work.peek(VICTORIES, name).text_of("bEndScore") == "1" for name in known)
        return is_timed or TIME_VICTORY in self.victories

    def speed_for_dates(self, chosen: str | None = None) -> str | None:
        """With none, the player picks one, and Normal is assumed. None if it is unknown."""
        speed = chosen or self.type("Speed") or SPEED.fallback(self.work.data)
        return speed if speed and self.work.has(SPEEDS, speed) else None


class Schedule:
    """Raises NoResultError where the settings give no dates. The inputs replace the file's."""

    def __init__(
        self,
        work: Work,
        speed: str | None = None,
        calendar: str | None = None,
        start_year: int | None = None,
    ) -> None:
        self.settings = settings = Settings(work)
        calendar = calendar or settings.text("Calendar")
        if not work.has("CalendarInfo", calendar):
            cause = f"'{calendar}' is none of the game's calendars, so no date can be formed."
            raise NoResultError(cause, settings.place("Calendar"))
        self.is_default = read_calendar_type(work, calendar) is CalendarType.DEFAULT
        self.speed = settings.speed_for_dates(speed)
        if self.is_default and self.speed is None:
            cause = (
                f"The dates depend on '{settings.text('Speed')}', which the XML at hand does not "
                "define. Name the scenario's mod with --mod."
            )
            raise NoResultError(cause, settings.place("Speed"))
        year = settings.number("StartYear") if start_year is None else start_year
        self.dates = plain_dates(work, self.speed, calendar, year, is_scenario=True)
        self.total = self.dates.total_turns if self.speed else None
        if self.is_default and self.speed:
            steps = counted(len(self.dates.increments), "step")
            work.step(f"{work.name(SPEEDS, self.speed)}'s calendar has {steps}", turns(self.total))
        self.game_turn = settings.number("GameTurn")
        self.era_start = self._era_start(work)
        """The turn that the era skips to, if GameTurn is 0."""
        self.first = self.game_turn or self.era_start
        work.step("The scenario opens on", f"turn {self.first:,}")
        self.max_turns = self.limit = settings.number("MaxTurns")
        if self.max_turns == 0 and settings.has_time_victory and self.total:
            self.limit = max(0, self.total - self.first)
            work.step("With the time victory, the speed sets the end", f"turn {self.total:,}")
        self.end = self.first + self.limit if self.limit > 0 else None
        """The turn on which the game is over: one after the last that is played."""
        work.step("Turns to play", turns(self.limit) if self.end is not None else "no limit")

    @property
    def last(self) -> int:
        """As far as a timeline should go."""
        if self.end is not None:
            return self.end
        return max(self.total or 0, self.first + _SHOWN_WITHOUT_END)

    def _era_start(self, work: Work) -> int:
        era = self.settings.type("Era")
        if not era or not self.total or not work.has(ERAS, era):
            return 0
        return era_start(work, era, self.total)

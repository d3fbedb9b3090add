"""When a scenario opens and ends, and the dates in between."""

from modkit.base.errors import Place
from modkit.base.words import counted
from modkit.games.civ4.rules.calendar import era_start, plain_dates, read_calendar_type
from modkit.games.civ4.rules.dates import CalendarType
from modkit.games.civ4.rules.inputs import SPEED
from modkit.games.civ4.rules.kinds import ERAS, SPEEDS, VICTORIES
from modkit.model.address import Address
from modkit.rules.context import NoResultError, RuleContext
from modkit.rules.rule import turns
from schemas.civ4.worldbuilder import KEYS

TIME_VICTORY = "VICTORY_TIME"
_SHOWN_WITHOUT_END = 100


def setting(key: str) -> Address:
    return Address("game", "game", key)


class Settings:
    """The game block's values, as far as they can be had without a calendar."""

    def __init__(self, context: RuleContext) -> None:
        self.context, self._game = context, context.peek("game", "game")
        listed = self._game.child("Victories")
        self.victories = [row.text for row in listed.children] if listed else []

    def text(self, key: str) -> str:
        node = self._game.child(key)
        return self.context.record_read(
            setting(key), node.text if node else KEYS["Game"][key].default
        )

    def type(self, key: str) -> str | None:
        return None if (text := self.text(key)) in ("", "NONE") else text

    def number(self, key: str) -> int:
        node = self._game.child(key)
        if node is None:
            return int(self.text(key))
        if not node.text:
            raise NoResultError(f"{key} has no value, so the game cannot load this.", node.place)
        return self.context.integer_at(setting(key), node)

    def place(self, key: str) -> Place:
        node = self._game.child(key)
        return (node and node.place) or self._game.place or self.context.data.place

    @property
    def has_time_victory(self) -> bool:
        context = self.context
        known = (name for name in self.victories if context.has(VICTORIES, name))
        is_timed = any(context.peek(VICTORIES, name).text_of("bEndScore") == "1" for name in known)
        return is_timed or TIME_VICTORY in self.victories

    def speed_for_dates(self, chosen: str | None = None) -> str | None:
        """With none, the player picks one, and Normal is assumed. None if it is unknown."""
        speed = chosen or self.type("Speed") or SPEED.fallback(self.context.data)
        return speed if speed and self.context.has(SPEEDS, speed) else None


class Schedule:
    """A scenario's dates, first turn and end."""

    def __init__(
        self,
        context: RuleContext,
        speed: str | None = None,
        calendar: str | None = None,
        start_year: int | None = None,
    ) -> None:
        """Raises NoResultError where the settings give no dates. The inputs replace the file's."""
        self.settings = settings = Settings(context)
        calendar = calendar or settings.text("Calendar")
        if not context.has("CalendarInfo", calendar):
            cause = f"'{calendar}' is none of the game's calendars, so no date can be formed."
            raise NoResultError(cause, settings.place("Calendar"))
        self.is_default = read_calendar_type(context, calendar) is CalendarType.DEFAULT
        self.speed = settings.speed_for_dates(speed)
        if self.is_default and self.speed is None:
            cause = (
                f"The dates depend on '{settings.text('Speed')}', which the XML at hand does not "
                "define. Name the scenario's mod with --mod."
            )
            raise NoResultError(cause, settings.place("Speed"))
        year = settings.number("StartYear") if start_year is None else start_year
        self.dates = plain_dates(context, self.speed, calendar, year, is_scenario=True)
        self.total = self.dates.total_turns if self.speed else None
        if self.is_default and self.speed:
            steps = counted(len(self.dates.increments), "step")
            context.step(
                f"{context.name(SPEEDS, self.speed)}'s calendar has {steps}", turns(self.total)
            )
        self.game_turn = settings.number("GameTurn")
        self.era_start = self._era_start(context)
        """The turn that the era skips to, if GameTurn is 0."""
        self.first = self.game_turn or self.era_start
        context.step("The scenario opens on", f"turn {self.first:,}")
        self.max_turns = self.limit = settings.number("MaxTurns")
        if self.max_turns == 0 and settings.has_time_victory and self.total:
            self.limit = max(0, self.total - self.first)
            context.step("With the time victory, the speed sets the end", f"turn {self.total:,}")
        self.end = self.first + self.limit if self.limit > 0 else None
        """The turn on which the game is over: one after the last that is played."""
        context.step("Turns to play", turns(self.limit) if self.end is not None else "no limit")

    @property
    def last(self) -> int:
        """As far as a timeline should go."""
        if self.end is not None:
            return self.end
        return max(self.total or 0, self.first + _SHOWN_WITHOUT_END)

    def _era_start(self, context: RuleContext) -> int:
        era = self.settings.type("Era")
        if not era or not self.total or not context.has(ERAS, era):
            return 0
        return era_start(context, era, self.total)

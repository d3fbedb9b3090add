"""What the game's XML adds to a save: names, dates and culture thresholds."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from modkit.games.oldworld.rules import calendar, culture
from modkit.games.oldworld.rules.common import LEVELS
from modkit.games.oldworld.saves.entities import City, Settings
from modkit.model.tables import GameData
from modkit.rules.context import NoResultError, RuleContext
from modkit.rules.rule import Rule
from schemas.fields import words_of

_IDENTIFIER = re.compile(r"([A-Z]+)_(\w+)")
DEFAULT_SCALE = "TURNSCALE_YEAR"
# For dating a save where the game's folder is not at hand.
STOCK_TURN_NAMES = {
    "TURNSCALE_YEAR": (),
    "TURNSCALE_SEMESTER": ("Early", "Late"),
    "TURNSCALE_SEASON": ("Spring", "Summer", "Fall", "Winter"),
}


class Infos:
    """The game's XML, if it was found. Without it, numbers are None and names are made up."""

    def __init__(self, xml: GameData | None, title: str = "") -> None:
        self.xml = xml
        self.title = title

    def label(self, identifier: str) -> str:
        """An identifier starts with its table's name. Other text is left as it is."""
        match = _IDENTIFIER.fullmatch(identifier)
        if match is None:
            return identifier
        name = self.xml.name_of(match[1].lower(), identifier) if self.xml else ""
        is_usable = name and "{" not in name
        return name if is_usable else words_of(match[2].title() if match[2].isupper() else match[2])

    def lacks(self, kind: str, identifier: str | None) -> bool:
        return bool(self.xml and identifier and not self.xml.table(kind).get(identifier))

    def dates(self, settings: Settings) -> Callable[[int], str] | None:
        scale = settings.turn_scale or DEFAULT_SCALE
        if self.xml:
            with suppress(NoResultError):
                return calendar.CALENDAR.build(RuleContext(self.xml), scale).label
        if (names := STOCK_TURN_NAMES.get(scale)) is None:
            return None
        return lambda turn: calendar.date_label(names, turn)

    def end_turn(self, settings: Settings) -> int | None:
        """That of the time victory, if it is switched on."""
        if "VICTORY_TIME" not in settings.victories:
            return None
        length = self._result(calendar.game_length, settings.turn_scale or DEFAULT_SCALE)
        return length["end_turn"] if length else None

    def threshold_x10(self, city: City) -> int | None:
        if self.xml and city.level:
            with suppress(NoResultError):
                threshold = RuleContext(self.xml).integer(LEVELS, city.level, "iThreshold")
                return culture.price_x10(threshold, city.step)
        return None

    def victory_points(self, city: City) -> int | None:
        return (
            self._result(culture.victory_points, city.level, city.step, 1) if city.level else None
        )

    def _result(self, rule: Rule, *inputs: object) -> Any:
        if self.xml:
            with suppress(NoResultError):
                return rule.compute(RuleContext(self.xml), *inputs).result
        return None

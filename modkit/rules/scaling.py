"""A value on its way through percentages, each of which rounds it toward zero."""

from functools import lru_cache, reduce
from typing import Self

from modkit.rules.arithmetic import divide, percent_of
from modkit.rules.context import RuleContext


class Scaling:
    """A value that percentages scale, a step each. `of` scales a chart's other values alike."""

    def __init__(self, context: RuleContext, value: int, text: str = "") -> None:
        self.context, self.value = context, value
        self._percents: tuple[int, ...] = ()
        if text:
            context.step(text, value)

    def by(self, percent: int, reason: str) -> Self:
        self._percents += (percent,)
        self.value = self.context.percent_of(self.value, percent)
        self.context.step(f"× {percent:,}% for {reason}", self.value)
        return self

    def by_field(self, kind: str, entry_id: str, field: str, reason: str = "{}") -> Self:
        """In the reason, `{}` stands for the entry's name."""
        percent = self.context.integer(kind, entry_id, field)
        return self.by(percent, reason.format(self.context.name(kind, entry_id)))

    def by_modifier(self, modifier: int, reason: str) -> Self:
        """A modifier of 0 is not worth a step, and none takes the value past zero."""
        return self.by(max(0, 100 + modifier), reason) if modifier else self

    def at_least(self, least: int) -> int:
        if self.value < least:
            self.context.step(f"At least {least:,}", least)
        return max(least, self.value)

    def overflows(self, value: int) -> bool:
        return self.of(value) != reduce(lambda v, p: divide(v * p, 100), self._percents, value)

    def of(self, value: int) -> int:
        return _scaled(value, self._percents)


@lru_cache(maxsize=8192)
def _scaled(value: int, percents: tuple[int, ...]) -> int:
    """Kept, since a keystroke leaves most of a chart's values as they were."""
    return reduce(percent_of, percents, value)

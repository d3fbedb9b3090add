"""A game's turns with their dates."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from modkit.base.errors import ModkitError
from modkit.model.address import Address
from modkit.model.findings import Finding
from parsers import limits

if TYPE_CHECKING:
    from modkit.rules.inputs import Input


@dataclass(frozen=True)
class Mark:
    """Something that happens on a turn."""

    turn: int
    text: str
    event: Address | None = None
    """The field that times it, if it is an event and not a milestone of the game's."""
    comes: bool = True
    is_movable: bool = False
    why_not: str = "Outside the game"
    """Why it does not come, if it does not."""
    is_minor: bool = False
    """A milestone that is listed, but too small to be named on the bar."""


@dataclass(frozen=True)
class Timeline:
    """The turns of a game, with their dates and what happens on them."""

    first: int
    last: int
    label: Callable[[int], str]
    extras: Callable[[int], Mapping[str, Any]] = lambda turn: {}
    """Whatever else a game can say of a turn."""
    marks: Sequence[Mark] = ()
    findings: Sequence[Finding] = ()
    highest: int | None = None
    """The highest turn that the game can count to."""

    def rows(self, turns: Sequence[int]) -> list[dict[str, Any]]:
        for turn in turns:
            if self.highest is not None and turn > self.highest:
                raise ModkitError(f"there is no turn {turn:,}: turns end at {self.highest:,}")
        return [{"turn": t, "date_label": self.label(t), **self.extras(t)} for t in turns]

    def turns(self) -> range:
        if self.last - self.first > limits.CALENDAR_TURNS:
            raise ModkitError(
                f"this calendar runs to turn {self.last:,}, too far to list; ask for one turn"
            )
        return range(self.first, max(self.first, self.last) + 1)


@dataclass(frozen=True)
class Calendar:
    """How a game makes its timeline: a function of a `RuleContext` and of these inputs."""

    inputs: tuple["Input", ...]
    build: Callable[..., Timeline]
    fields: tuple[Address, ...] = ()
    """The values that define it, if they are few enough to be typed in above the timeline."""

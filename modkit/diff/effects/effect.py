"""One thing that plays differently, with the changes that cause it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from modkit.base.words import listed
from modkit.model.comparison import Difference
from modkit.rules.inputs import plain_inputs
from modkit.rules.rule import Chart, Rule


def because(causes: Sequence[str]) -> str:
    return f"because {listed(causes, 2)}"


class Charts(NamedTuple):
    """A rule's chart in the old version and in the new."""

    old: Chart | None
    new: Chart | None
    divergence: int | None
    """The x at which their curves part."""


@dataclass(frozen=True)
class Effect:
    """A result that differs between the versions, as a sentence, with its causes."""

    rule: Rule
    text: str
    inputs: Mapping[str, Any]
    """With these, the rule's preview shows it."""
    old: str
    new: str
    """The rule's headlines."""
    causes: Sequence[Difference]
    """The first is the one that this effect is mainly about."""
    charts: Charts

    @property
    def reason(self) -> str:
        return because([cause.text for cause in self.causes])

    def as_json(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "topic": self.rule.topic,
            "rule": self.rule.name,
            "inputs": plain_inputs(self.inputs),
            "old": self.old,
            "new": self.new,
            "causes": [cause._asdict() for cause in self.causes],
        }

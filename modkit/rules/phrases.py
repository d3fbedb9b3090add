"""How a game words the effects of a change. A rule without a phrase gets a plain sentence."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


class Rival(NamedTuple):
    """An even match for a changed entry: a plain number, which its field had before."""

    input: str
    field: str
    words: str


@dataclass(frozen=True)
class Phrase:
    """How one rule's effects are found and worded.

    In the texts `{new}` is the headline, and an input's name stands for its value.
    The point where the old and new curves part is `{x}`, or `{nth}` as in 13th.
    """

    says: str = ""
    """At the usual point of the chart if there is a difference there, or else where they part."""
    since: str = ""
    """Added to that, to say where they part."""
    onset: str = ""
    """In place of both: always where they part."""
    each: str = ""
    """For a rule whose details say it all: one detail, with its `{label}`. `says` leads in."""
    lines: Mapping[str, str] = field(default_factory=dict)
    """In place of `each`, by a pattern for the label, whose first group is then the `{label}`.

    With `{now}`, the detail is a list of names, and that is "now" or "no longer" for `{new}`.
    """
    absent: str | None = None
    """What a detail counts as in a version that lacks it."""
    along: str | None = ""
    """The input on the chart's x axis. Left blank, it is the one that moves the marker."""
    usual: Mapping[str, object] = field(default_factory=dict)
    """Inputs that are more telling than the rule's defaults."""
    unusual: Sequence[Mapping[str, object]] = ()
    """Inputs without which some fields do not count."""
    rivals: Mapping[str, Rival] = field(default_factory=dict)
    """By the input that the changed entry is."""
    spelled: Mapping[str, Mapping[object, str]] = field(default_factory=dict)
    """Words for an input's values. Those for None go with any other, which is then named too."""
    adds_details: bool = False
    is_derived: bool = False
    """It follows from the rules before it, so it only speaks of changes that they did not."""
    is_sum: bool = False
    """It adds up what earlier rules told of, so each such value that it reads is a cause."""


@dataclass(frozen=True)
class EffectWording:
    """A game's phrases for all its rules, and its words for their inputs."""

    phrases: Mapping[str, Phrase] = field(default_factory=dict)
    """By the rule's name."""
    conditions: Mapping[str, str] = field(default_factory=dict)
    """By the input's name, with `{}` for its value."""
    subjects: Sequence[str] = ()
    """The inputs that say what a result is about, such as a unit, where others are settings."""
    named_settings: Sequence[str] = ()
    """Other settings are named only where they are unusual, or where the change lies in them."""

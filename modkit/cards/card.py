"""An entry's card: its tooltip, who gets it, what it needs, and how it differs from others."""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from modkit.cards.values import Values
from modkit.model.address import Address
from modkit.model.cards import Access, Line, Tooltip, joined
from modkit.model.nodes import Node
from modkit.model.tables import Entry
from modkit.workspace.workspace import Workspace

_LONGEST_NAME = 120


class Tone(Enum):
    """How a section stands out."""

    PLAIN = auto()
    ALARM = auto()
    CHANGE = auto()
    ASIDE = auto()


class Section(NamedTuple):
    """Some lines of a card, under a title."""

    title: Line
    lines: Sequence[Line]
    tone: Tone = Tone.PLAIN


class Card(NamedTuple):
    """All that is told of an entry."""

    tooltip: Tooltip
    lines: Sequence[Line]
    """The tooltip's, then the mod's own tags. Without a tooltip, all the values that are set."""
    sections: Sequence[Section]


class CardMaker:
    """Makes the card of one entry, again for each value that is tried in it."""

    def __init__(self, workspace: Workspace, entry: Entry) -> None:
        self.entry, self._cards = entry, workspace.game.cards
        self._data, self._baseline = workspace.data, workspace.baseline
        self._baseline_label = workspace.setup.labels[0].lower()
        self._is_of_a_mod = workspace.game.has_mods and not self._data.read_only()
        self._cosmetic = self._cards.cosmetic_fields if self._cards else ()
        self._values = Values(self._data, entry, self._cosmetic)
        self._id_field = self._data.kind(entry.kind).id_field or ""

    def card(self, tried: Node | None = None, access: Access | None = None) -> Card:
        """`access` is what `access_to` says, once that is known."""
        root, access = tried or self.entry.root, access or Access()
        tooltip = self._cards.tooltip(self._data, self.entry, root) if self._cards else Tooltip()
        rest = [*self._values.lines(root, {self._id_field, *tooltip.covered})]
        stock = self._baseline.kind_spec(self.entry.kind).ranks if tooltip.covered else {}
        own = [line for tag, line in rest if stock and tag not in stock]
        others = [line for tag, line in rest if not stock or tag in stock]
        is_alarming = access.is_reachable is False
        sections = [
            Section((access.verdict,), access.reasons if is_alarming else (), Tone.ALARM),
            Section((), tooltip.lines),
            Section(("The mod's own tags",), own),
            Section(("Who gets it",), access.who),
            Section((access.verdict,), () if is_alarming else access.reasons),
            Section(("Needs",), tooltip.needs),
            Section(("Upgrades to",), _in_one_line(tooltip.upgrades)),
            Section(("Unlocks",), _in_one_line(access.unlocks)),
            *self._differences(root, tooltip),
            Section(("Other values" if tooltip.lines else "Values",), others),
            Section(("Named by",), [*self._users(access)]),
            Section((), [(access.caveat,)] if access.caveat else (), Tone.ASIDE),
        ]
        return Card(
            tooltip,
            [*(tooltip.lines or others), *own],
            [section for section in sections if section.lines],
        )

    def _differences(self, root: Node, tooltip: Tooltip) -> Iterator[Section]:
        if default := tooltip.default and self._data.lookup(tooltip.default):
            lines = self._values.differences(default.root, root, self._cosmetic)
            yield Section(("Compared with ", default.address), lines or [("It plays the same.",)])
        if original := self._baseline.lookup(self.entry.address):
            whose = "the game" if self._baseline_label == "game" else "the saved file"
            lines = self._values.differences(original.root, root, ())
            yield Section((f"Changed from {whose}",), lines, Tone.CHANGE)
        elif self._is_of_a_mod:
            yield Section(("New in this mod",), [("The game has no such entry.",)], Tone.CHANGE)

    def _users(self, access: Access) -> Iterator[Line]:
        told = {*access.unlocks}
        for (kind, field), ids in access.users.items():
            if users := [user for name in ids if (user := Address(kind, name)) not in told]:
                yield (f"{self._data.kind(kind).title}, in {field}: ", *joined(users))


def _in_one_line(entries: Sequence[Address]) -> list[Line]:
    return [joined(entries)] if entries else []


def link_text(entry: Address, name: str) -> str:
    """The name of a text is all its words."""
    return name[:_LONGEST_NAME] + "…" * (len(name) > _LONGEST_NAME) or entry.entry


def as_text(line: Line, name_of: Callable[[str, str], str]) -> str:
    words = (p if isinstance(p, str) else link_text(p, name_of(p.kind, p.entry)) for p in line)
    return "".join(words)

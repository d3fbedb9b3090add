"""An entry as the player meets it."""

from collections.abc import Iterable

from modkit.api import results
from modkit.api.topic import Topic
from modkit.api.values import as_text
from modkit.model.cards import Line, entries_in


class Explaining(Topic):
    """Tells what an entry does, who gets it, and what it needs and leads to."""

    def explain(self, entry: str) -> results.Explanation:
        """An entry's card: its effects, needs and unlocks, and why nobody can get it, if so."""
        from modkit.cards import card as cards
        from modkit.cards.access import access_to

        workspace, data = self._workspace, self._workspace.data
        found = data.find(as_text(entry, "entry"))
        access = access_to(workspace, found.address)
        card = cards.CardMaker(workspace, found).card(access=access)

        def worded(lines: Iterable[Line]) -> list[str]:
            return [cards.as_text(line, data.name_of) for line in lines]

        reasons = access.reasons if access.is_reachable is not True else ()
        return {
            "kind": found.kind,
            "entry": found.id,
            "name": data.name(found),
            "lines": worded(card.lines),
            "needs": [needed.entry for needed in entries_in(card.tooltip.needs)],
            "unlocks": [later.entry for later in access.unlocks],
            "upgrades": [later.entry for later in card.tooltip.upgrades],
            "reachable": access.is_reachable,
            "reasons": [cards.as_text(line, lambda kind, name: name) for line in reasons],
            "sections": [
                {"title": cards.as_text(title, data.name_of), "lines": worded(lines)}
                for title, lines, _ in card.sections
            ],
        }

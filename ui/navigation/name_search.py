"""The kinds and entries whose identifiers or in-game names hold some words."""

from collections.abc import Sequence
from itertools import islice

from modkit.base.progress import checkpoint
from modkit.jobs.live_checking import Names
from modkit.model.tables import Kind
from ui.session.live_checker import LiveChecker

MOST_FOUND = 300
_SEARCHED_LETTERS = 80


def search_names(checker: LiveChecker, kinds: Sequence[Kind], wanted: str) -> dict[Kind, Names]:
    def matches(text: str) -> bool:
        text = text.lower()
        return all(word in text for word in words)

    words, room, found = wanted.split(), MOST_FOUND, {}
    tables = {kind: checker.names(kind.name) if checker.has_names(kind) else {} for kind in kinds}
    # Small tables first: a rule is more often wanted than the text that names it.
    for kind in sorted(tables, key=lambda kind: len(tables[kind])):
        checkpoint()
        names = tables[kind].items()
        hits = ((key, name) for key, name in names if matches(f"{key} {name[:_SEARCHED_LETTERS]}"))
        entries = dict(islice(hits, room))
        room -= len(entries)
        if entries or matches(f"{kind.name} {kind.title}"):
            found[kind] = entries
    return found

"""The kinds and entries whose identifiers or in-game names hold some words, the best first."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from heapq import nsmallest
from typing import NamedTuple

from modkit.base.progress import checkpoint
from modkit.edits.text_edits import mod_editor_of
from modkit.model.tables import Kind
from modkit.workspace.workspace import Workspace
from ui.session.session import Session

MOST_FOUND = 300
_SEARCHED_LETTERS = 80


class Match(IntEnum):
    """How well something answers a search, from best to worst."""

    IDENTIFIER = 0
    NAME = 1
    LAST_WORDS = 2
    """`rome` for CIVILIZATION_ROME, or `cost` for iCost."""
    START = 3
    ANYWHERE = 4
    TEXT = 5
    """The thing is more often wanted than the text that names it."""


class Hit(NamedTuple):
    """An entry that a search found, or a kind if it has no `entry`."""

    match: Match
    kind: Kind
    entry: str
    name: str


class Query:
    """What was typed, in any letter case."""

    def __init__(self, typed: str) -> None:
        self._words = typed.lower().split()
        self._phrase, self._joined = " ".join(self._words), "_".join(self._words)

    def match(self, identifier: str, name: str, context: str = "") -> Match | None:
        text = f"{identifier} {name[:_SEARCHED_LETTERS]} {context}".lower()
        for word in self._words:
            if word not in text:
                return None
        key, name = identifier.lower(), name.lower()
        if key == self._phrase:
            return Match.IDENTIFIER
        if name == self._phrase:
            return Match.NAME
        if key.endswith(f"_{self._joined}") or key[1:] == self._phrase:
            return Match.LAST_WORDS
        is_start = name.startswith(self._phrase) or key.startswith(self._phrase)
        return Match.START if is_start else Match.ANYWHERE


def text_kinds(workspace: Workspace) -> Sequence[str]:
    return mod_editor_of(workspace).texts.kinds if workspace.game.has_mods else ()


def search_names(session: Session, kinds: Sequence[Kind], query: Query) -> list[Hit]:
    checker, texts = session.checker, text_kinds(session.workspace)

    def hits() -> Iterator[Hit]:
        for kind in kinds:
            checkpoint()
            if (match := query.match(kind.name, kind.title)) is not None:
                yield Hit(match, kind, "", kind.title)
            for key, name in checker.names(kind.name).items() if checker.has_names(kind) else ():
                if (match := query.match(key, name)) is not None:
                    is_lesser = kind.name in texts and match is not Match.IDENTIFIER
                    yield Hit(Match.TEXT if is_lesser else match, kind, key, name)

    # Art and sounds have no in-game name, and a unit has a shorter identifier than its class.
    return nsmallest(MOST_FOUND, hits(), key=lambda hit: (hit.match, not hit.name, len(hit.entry)))

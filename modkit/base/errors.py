"""The errors that a user can cause, and how they name their place."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Place:
    """A file, and a line in it if it is text or a byte offset if it is not."""

    file: Path
    line: int | None = None
    offset: int | None = None
    column: int | None = None

    def __str__(self) -> str:
        return f"{self.file}{self._suffix}"

    @property
    def short(self) -> str:
        return f"{self.file.name}{self._suffix}"

    @property
    def _suffix(self) -> str:
        if self.line is not None:
            return f":{self.line}"
        return "" if self.offset is None else f", offset {self.offset}"


class ModkitError(Exception):
    """Bad input, or something that cannot be done. The message is meant for the user."""

    def __init__(self, cause: str, place: Place | None = None) -> None:
        super().__init__(f"{place}: {cause}" if place else cause)
        self.cause = cause
        self.place = place


class GameNotFoundError(ModkitError):
    """The game's own folder is needed, and the user has to point it out."""

    def __init__(self, cause: str, game_key: str, place: Place | None = None) -> None:
        super().__init__(cause, place)
        self.game_key = game_key


def file_error(action: str, path: Path, error: OSError) -> ModkitError:
    return ModkitError(f"cannot {action} it: {error.strerror or error}", Place(path))


def closest(word: str, candidates: Iterable[str]) -> str | None:
    from rapidfuzz import fuzz, process  # Slow to import, and only errors need it.

    names = list(candidates)
    match = process.extractOne(word, names, scorer=fuzz.ratio, processor=str.lower, score_cutoff=70)
    completions = (name for name in names if word and name.lower().startswith(word.lower()))
    return match[0] if match else next(completions, None)


def did_you_mean(word: str, candidates: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing if no candidate is close."""
    return f" Did you mean {name}?" if (name := closest(word, candidates)) else ""


def closest_or_all(word: str, candidates: Collection[str]) -> str:
    """As `did_you_mean`, but it lists the candidates if none is close."""
    return did_you_mean(word, candidates) or f" There are: {', '.join(candidates) or 'none'}."

"""Finding the entry that someone means by a few typed words."""

import re
from collections.abc import Mapping

from modkit.base.errors import ModkitError, did_you_mean
from modkit.base.words import listed

_IDENTIFIER = re.compile(r"[A-Z0-9]+_\w*")


def is_identifier_like(typed: str) -> bool:
    return _IDENTIFIER.fullmatch(typed) is not None


def best_matches(names: Mapping[str, str], typed: str) -> list[str]:
    """The identifiers that fit best: whole, by the whole name, by their end, or by any part."""
    if typed in names:
        return [typed]
    wanted = " ".join(typed.casefold().split())
    joined = wanted.replace(" ", "_")
    ranked: list[list[str]] = [[], [], [], []]
    for identifier, name in names.items() if wanted else ():
        key, words = identifier.casefold(), name.casefold()
        if joined in key or wanted in words:
            fits = (key == joined, words == wanted, key.partition("_")[2] == joined, True)
            ranked[fits.index(True)].append(identifier)
    return next(filter(None, ranked), [])


def only_match(names: Mapping[str, str], typed: str, what: str) -> str:
    """`what` is what the names are of, for the error."""
    found = best_matches(names, typed)
    if found[1:]:
        raise ModkitError(f"'{typed}' could be {listed(found)}. Type more of it.")
    if not found:
        hint = did_you_mean(typed, [*filter(None, names.values()), *names])
        raise ModkitError(f"there is no {what} called {typed}.{hint}")
    return found[0]

"""Inputs called `assume.NAME`, which set what a mod's own formula would otherwise assume."""

import re
from collections.abc import Collection, Mapping

from modkit.base.errors import ModkitError, closest_or_all

ASSUME = "assume."
_DECORATION = re.compile(r"^(?:\w+\.)?(?:m_[a-z]*|get|is)?(?=[A-Z])")


def override_for(name: str, overrides: Mapping[str, str]) -> str | None:
    """`player.m_iFood` may also be called `m_iFood`, `getFood` or `food`."""
    if name in overrides or not overrides:
        return overrides.get(name)
    alike = (text for key, text in overrides.items() if "." not in key and _are_alike(key, name))
    return next(alike, None)


def require_assumed(inputs: Collection[str], assumed: Collection[str]) -> None:
    """A misspelt name would otherwise leave the assumption as it was."""
    for key in (each.removeprefix(ASSUME) for each in inputs if each.startswith(ASSUME)):
        if all(override_for(name, {key: ""}) is None for name in assumed):
            hint = closest_or_all(key, assumed) if assumed else ""
            raise ModkitError(f"with these inputs, nothing called {key} is assumed.{hint}")


def _are_alike(first: str, second: str) -> bool:
    return _DECORATION.sub("", first).lower() == _DECORATION.sub("", second).lower()

"""The columns that the user chose for each kind, kept in the settings."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from modkit.storage import settings

NAME_COLUMN = ""
"""Stands for the in-game name among the names of columns."""
_SETTING, _FORMAT = "table_columns", 1


class ColumnChoice(NamedTuple):
    """Columns in their order. Some may be of another mod, and wait until that is opened again."""

    shown: tuple[str, ...] = ()
    """Empty until the user has chosen."""
    pinned: tuple[str, ...] = ()
    """Those of them that stay in view, in front of the others."""

    @property
    def in_order(self) -> list[str]:
        return sorted(self.shown, key=lambda name: name not in self.pinned)

    def or_usual(self, usual: Sequence[str]) -> Self:
        return self if self.shown else self._replace(shown=(NAME_COLUMN, *usual))

    def without(self, name: str) -> "ColumnChoice":
        return ColumnChoice(*(tuple(each for each in names if each != name) for names in self))

    def placing(self, name: str, beside: str, *, is_after: bool = True) -> "ColumnChoice":
        """Adds or moves a column. It goes last if the other is not among these."""
        shown = [each for each in self.in_order if each != name]
        shown.insert(shown.index(beside) + is_after if beside in shown else len(shown), name)
        return self._replace(shown=tuple(shown))

    def pinning(self, name: str, is_pinned: bool) -> "ColumnChoice":
        others = tuple(each for each in self.pinned if each != name)
        shown = tuple(dict.fromkeys([*self.in_order, name]))
        return ColumnChoice(shown, (*others, name) if is_pinned else others)


def recall_choice(game_key: str, kind: str) -> ColumnChoice:
    match _stored().get(f"{game_key}/{kind}"):
        case {"shown": [*shown], "pinned": [*pinned]}:
            if all(isinstance(name, str) for name in (*shown, *pinned)):
                return ColumnChoice(tuple(dict.fromkeys(shown)), tuple(pinned))
    return ColumnChoice()


def remember_choice(game_key: str, kind: str, choice: ColumnChoice) -> None:
    kinds = {**_stored(), f"{game_key}/{kind}": choice._asdict()}
    settings.remember(_SETTING, {"format": _FORMAT, "kinds": kinds})


def _stored() -> dict[str, object]:
    stored = settings.recall(_SETTING, {})
    kinds = stored.get("kinds") if stored.get("format") == _FORMAT else None
    return kinds if isinstance(kinds, dict) else {}

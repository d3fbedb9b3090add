"""An entry's effects in the game's words, by the wordings in `schemas.civ4.tooltips`."""

import operator
import re
from collections.abc import Iterator
from functools import cache

from modkit.games.civ4.cards.game_text import Argument, filled, tidied
from modkit.games.civ4.cards.rows import EntryRows, Row
from modkit.games.civ4.data.entries import VALUE
from modkit.games.civ4.data.tables import Civ4Data
from modkit.model.address import Address
from modkit.model.cards import Line, Tooltip, joined
from modkit.model.nodes import Node
from modkit.model.tables import Entry
from schemas.civ4.content import CLASSES, KEY_PREFIX
from schemas.civ4.tables import DEFINE
from schemas.civ4.tooltips import NEEDED_AS, NEEDS, NO_EFFECT, TOOLTIPS, UPGRADES, Wording
from schemas.fields import read_integer

_PIECE = re.compile(r"\b([A-Z]{3,}(?:_[A-Z]+)+)\b(?:\(([^)]*)\))?|\{([^}]*)}")
_CONDITION = re.compile(r"(\S+?)([<=>])(\S+)")
_COMPARISONS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_BY_SIGN = {"happy": ("Happiness", "Unhappiness"), "health": ("Health", "Unhealthiness")}
_OF_ALL_ROWS = re.compile(r"[({](names|members)[)}]")


class _UnfitError(Exception):
    """A wording does not suit the field as this mod has it, or the game's text is missing."""


def tooltip(data: Civ4Data, entry: Entry, root: Node) -> Tooltip:
    if entry.kind not in TOOLTIPS and entry.kind not in NEEDS:
        return Tooltip()
    rows = EntryRows(data, entry, root)
    wording = _Wording(data, entry.kind, rows)
    lines, needs = wording.lines(), dict(_needs(entry.kind, rows))
    field = UPGRADES.get(entry.kind, "")
    upgrades = [up for up in map(rows.member_of, rows.names(field)) if isinstance(up, Address)]
    covered = {*NO_EFFECT, *wording.covered, *(tag for tags in needs.values() for tag in tags)}
    covered.update([field] if upgrades else ())
    groups = rows.names(CLASSES[entry.kind][0]) if entry.kind in CLASSES else ()
    default = next(map(rows.member_of, groups), None)
    if not isinstance(default, Address) or default.kind != entry.kind or default == entry.address:
        default = None
    return Tooltip(lines, [*needs], upgrades, covered, default)


def _needs(kind: str, rows: EntryRows) -> Iterator[tuple[Line, list[str]]]:
    """Each with the fields that it is from."""
    for need in NEEDS.get(kind, "").split():
        fields = need.strip("|").split("|")
        if names := rows.names(fields[0]):
            names += (name for field in fields[1:] for name in rows.names(field))
            members, how = [*map(rows.member_of, names)], NEEDED_AS.get(need)
            lines = [joined(members, " or ")] if need[0] == "|" else [(m,) for m in members]
            yield from (((*line, f" {how}") if how else line, fields) for line in lines)


class _Wording:
    """Words the fields of one entry, and notes which it has covered."""

    def __init__(self, data: Civ4Data, kind: str, rows: EntryRows, is_inner: bool = False) -> None:
        self._data, self._kind, self._rows, self._is_inner = data, kind, rows, is_inner
        self.covered: set[str] = set()
        self._used: set[str] = set()
        """The other fields that the wording at hand has shown."""

    def lines(self) -> list[Line]:
        lines: list[Line] = []
        for field, wording in TOOLTIPS.get(self._kind, {}).items():
            if rows := self._rows.of(field):
                self._used = {field} if all(row.is_whole for row in rows) else set()
                try:
                    lines += [*self._of_field(wording, rows)]
                except _UnfitError:
                    continue
                self.covered |= self._used
        if help_key := self._rows.names("Help"):
            lines.append(self._own_text(help_key[0]))
        return [line for line in dict.fromkeys(lines) if line]

    def _of_field(self, wording: Wording, rows: list[Row]) -> Iterator[Line]:
        choices = {"": wording} if isinstance(wording, str) else wording
        rows = [row for row in rows if row.number != 0 or "n=0" in choices]
        if not rows:
            self._used = set()  # A 0 that means something is then shown as it is written.
        for row in rows:
            fitting = (text for when, text in choices.items() if self._holds(when, row))
            if (text := next(fitting, None)) is None:
                raise _UnfitError
            is_summed = "{amounts}" in text or "{percents}" in text
            if is_summed and not (row.is_by_position or row.amounts):
                self._used = set()
                continue
            yield tidied([*self._said(text, row, rows)])
            if _OF_ALL_ROWS.search(text) or (is_summed and row.is_by_position):
                return

    def _holds(self, conditions: str, row: Row) -> bool:
        return all(
            _COMPARISONS[sign](self._number(left, row), self._number(right, row))
            for left, sign, right in _conditions(conditions)
        )

    def _number(self, word: str, row: Row) -> int:
        if word == "n":
            if row.number is None:
                raise _UnfitError
            return row.number
        if word[0] == "$":
            define = self._data.lookup(Address(DEFINE, word[1:]))
            return read_integer(define.root.text_of(VALUE) if define else "") or 0
        number = read_integer(word)
        return sum(map(self._rows.number, word.split("+"))) if number is None else number

    def _said(self, wording: str, row: Row, rows: list[Row]) -> Iterator[str | Address]:
        start = 0
        for piece in _PIECE.finditer(wording):
            yield wording[start : piece.start()]
            start, (key, listed, alone) = piece.end(), piece.groups()
            if alone:
                value = self._argument(alone, row, rows)
                yield from (str(value),) if isinstance(value, int) else value
                continue
            usual = ["n"] * (row.number is not None) + ["name"] * bool(row.names)
            words = listed.split(", ") if listed else usual
            text = self._data.written_text(f"{KEY_PREFIX}_{key}")
            line = text and filled(text, [self._argument(word, row, rows) for word in words])
            if not line:
                raise _UnfitError
            yield from line
        yield wording[start:]

    def _argument(self, word: str, row: Row, rows: list[Row]) -> Argument:
        match word:
            case "-n":
                return -self._number("n", row)
            case "abs":
                return abs(self._number("n", row))
            case "signed":
                return (f"{self._number('n', row):+}",)
            case "100/n":
                return int(100 / self._number("n", row))
            case "happy" | "health":
                return (_BY_SIGN[word][self._number("n", row) < 0],)
            case "name" | "second":
                return (_name(row, word == "second"),)
            case "member":
                return (self._rows.member_of(_name(row)),)
            case "names":
                return joined(map(_name, rows))
            case "members":
                return joined(map(self._rows.member_of, map(_name, rows)))
            case "amounts" | "percents":
                return _summed(row, rows, "%" * (word == "percents"))
            case "text":
                return self._own_text(_name(row))
            case "lines":
                return self._lines_of(_name(row))
        return (word.strip("'"),) if word[0] == "'" else self._other_field(word, row)

    def _other_field(self, word: str, row: Row) -> Argument:
        self._used.update(word.split("+"))
        if word == "n" or word[0] in "$i":
            return self._number(word, row)
        rows = [other for other in self._rows.of(word) if other.number != 0]
        if not rows:
            raise _UnfitError
        return _summed(rows[0], rows, "") if rows[0].is_by_position else joined(map(_name, rows))

    def _own_text(self, key: Address | str) -> Line:
        """One that the entry names. The game shows an unknown key as it is written."""
        key = key if isinstance(key, str) else key.entry
        return tidied(filled(self._data.written_text(key) or key, None) or ())

    def _lines_of(self, name: Address | str) -> Line:
        entry = self._data.lookup(name) if isinstance(name, Address) else None
        if entry is None or self._is_inner:
            return ()
        rows = EntryRows(self._data, entry, entry.root)
        lines = _Wording(self._data, entry.kind, rows, is_inner=True).lines()
        return tuple(part for line in lines for part in ("; ", *line))[1:]


@cache
def _conditions(text: str) -> list[tuple[str, str, str]]:
    return _CONDITION.findall(text)


def _name(row: Row, position: int = 0) -> Address | str:
    if position >= len(row.names):
        raise _UnfitError
    return row.names[position]


def _summed(row: Row, rows: list[Row], unit: str) -> Line:
    amounts = row.amounts or [(str(each.names[0]), each.number or 0) for each in rows]
    return (", ".join(f"{number:+}{unit} {name}" for name, number in amounts),)

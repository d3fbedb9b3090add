"""The description of one field, shared by all games."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import Enum
from functools import cached_property, lru_cache
from typing import Any

INT16_MIN, INT16_MAX = -(2**15), 2**15 - 1
INT32_MIN, INT32_MAX = -(2**31), 2**31 - 1
NEGATIVE = "<0"
"""In `FieldSpec.special`, every negative number that has no meaning of its own."""

# Python's int() also takes "1_000" and other scripts' digits, which no game does.
_INTEGER = re.compile(r"[+-]?[0-9]{1,40}")
_DECIMAL = re.compile(r"[+-]?([0-9]++\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")
_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TYPE_PREFIX = re.compile("^(a{1,2}[ibezf]|lf3|f3|[ibfze])(?=[A-Z])")
_SHORTENED = re.compile(r"\b(pre ?reqs?|mods?|prob|num|rand)\b", re.IGNORECASE)
_IN_FULL = {"prereq": "prerequisite", "prereqs": "prerequisites", "mod": "modifier"}
_IN_FULL |= {"mods": "modifiers", "prob": "chance", "num": "number of", "rand": "odds"}
_BOOLEANS = {"0": "0", "false": "0", "no": "0", "1": "1", "true": "1", "yes": "1"}


def read_integer(text: str) -> int | None:
    return int(text) if _INTEGER.fullmatch(text) else None


def read_int32(text: str) -> int | None:
    """None also for a number that the games cannot hold."""
    number = read_integer(text)
    return number if number is not None and INT32_MIN <= number <= INT32_MAX else None


def is_decimal(text: str) -> bool:
    return _DECIMAL.fullmatch(text) is not None


def read_boolean(text: str) -> bool | None:
    digit = _BOOLEANS.get(text.lower())
    return None if digit is None else digit == "1"


class ValueType(Enum):
    """What sort of value a field holds."""

    INTEGER = "whole number"
    BOOLEAN = "switch"
    DECIMAL = "decimal number"
    TEXT = "text"
    GROUP = "list"


@dataclass(frozen=True)
class Unit:
    """What a number counts. `{key}` in the label stands for the name of its pair's key."""

    label: str
    divisor: int = 1

    def describe(self, text: str, key: str = "") -> str:
        """The unit, led by the amount where that is not the stored number."""
        label = " ".join(self.label.replace("{key}", key).split())
        stored = read_integer(text)
        if self.divisor == 1:
            return label
        if stored is None:
            return f"1/{self.divisor} {label}"
        return f"= {round(stored / self.divisor, 2):.12g} {label}"


PERCENT = Unit("%")
TURNS = Unit("turns")


@dataclass(frozen=True)
class FieldSpec:
    """All that is known of one field: its type, limits, meaning and children."""

    name: str
    type: ValueType = ValueType.TEXT
    children: tuple["FieldSpec", ...] = ()
    required: bool = False
    """The game refuses the file without it."""
    repeats: bool = False
    """It is a row of a list."""
    keyed: bool = False
    """A row that goes by its first child, as in `aiYieldRate/YIELD_FOOD`."""
    is_member: bool = False
    """A row that is a number, in a list whose order means nothing: the teams at war, say."""
    by_position: bool = False
    """A row that is a name, in a list where its place says what it is for."""
    refers_to: str | None = None
    unit: Unit | None = None
    help: str = ""
    minimum: int = INT32_MIN
    maximum: int = INT32_MAX
    choices: Mapping[str, str] = field(default_factory=dict)
    """Stored value to label, for a value that stands for one of a few things."""
    unset_value: str | None = None
    """What the game assumes when the field is left out, if not zero or empty."""
    neutral_value: str | None = None
    """What has no effect, and so what a new entry starts with, if that is not the default."""
    special: Mapping[str, str] = field(default_factory=dict)
    """Stored value to meaning, for a number that is no amount, as a cost of -1 is none."""
    least_amount: int | None = None
    most_amount: int | None = None
    """Where the amounts that make sense end. Others can be typed, but are never worked out."""
    locked: str = ""
    """Why the field cannot be edited."""
    title: str = ""
    """What to call a field whose name is only a number. A path may use either."""
    caption: str = ""
    """What to call a field whose name, put into words, would not say enough."""
    section: str = ""
    """The heading that a form lists it under, if the entry's own child."""
    order: int = 0
    """Its place in a form that has such headings."""
    is_slot: bool = False
    """A row of a list with room for only a few, where NONE marks a free place."""
    named_by: str | None = None
    """Of a row: the kind whose entries the rows stand for, in order, as with yields."""
    is_default_known: bool = True
    """False where the default is only presumed, so that writing it differs from omitting it."""
    annotations: tuple[str, ...] = ()
    """Of an entry: the attributes that are comments, on it or on any field in it."""

    @property
    def is_group(self) -> bool:
        return self.type is ValueType.GROUP

    @property
    def label(self) -> str:
        """What to call it for people."""
        return self.title or self.caption or label_of_tag(self.name)

    @property
    def default(self) -> str:
        if self.unset_value is not None:
            return self.unset_value
        return "" if self.type in (ValueType.TEXT, ValueType.GROUP) else "0"

    @property
    def neutral(self) -> str:
        return self.default if self.neutral_value is None else self.neutral_value

    @property
    def implied(self) -> str:
        """The value that need not be written, if there is one."""
        return self.default if self.is_default_known and not self.required else ""

    def meaning(self, text: str) -> str:
        """What a special value stands for. Nothing for any other."""
        number = read_integer(text)
        if number is None:
            return self.special.get(text, "")
        return self.special.get(str(number)) or self.special.get(NEGATIVE, "") * (number < 0)

    @property
    def special_in_words(self) -> str:
        return special_in_words(self.special)

    def is_amount(self, text: str) -> bool:
        """Whether arithmetic suits a number. Where -1 is special, -2 is no amount either."""
        return not self.meaning(text) and not (self.meaning("-1") and float(text) < 0)

    @cached_property
    def amounts(self) -> tuple[int | None, int | None]:
        """The least and the most that make sense, where there is such an end."""
        least = self.least_amount
        if least is None and self.meaning("-1"):
            least = 1 if self.meaning("0") else 0
        return least, self.most_amount

    def as_far_as(self, start: Decimal, goal: Decimal) -> Decimal:
        """Where an amount stops on its way to another: before it becomes special or senseless."""
        specials = [number for number in map(read_integer, self.special) if number is not None]
        least, most = self.amounts
        if goal < start:
            stops = [least, *(number + 1 for number in specials if number < start)]
            return min(start, max([goal, *(Decimal(stop) for stop in stops if stop is not None)]))
        stops = [most, *(number - 1 for number in specials if number > start)]
        return max(start, min([goal, *(Decimal(stop) for stop in stops if stop is not None)]))

    @cached_property
    def ranks(self) -> Mapping[str, int]:
        """Each child's place in the order that the game expects."""
        ranks: dict[str, int] = {}
        for rank, child in enumerate(self.children):
            ranks.setdefault(child.name, rank)
        return ranks

    @cached_property
    def row(self) -> "FieldSpec | None":
        """The description of a row, if this field is a list."""
        first = self.children[0] if self.children else None
        return first if first and first.repeats else None

    def child(self, name: str) -> "FieldSpec | None":
        rank = self.ranks.get(name)
        return None if rank is None else self.children[rank]

    def with_choices(self, labels: Mapping[Any, str]) -> "FieldSpec":
        """With a label for each stored value. A list's are those of its rows."""
        if self.row:
            return replace(self, children=(self.row.with_choices(labels),))
        return replace(self, choices={str(value): label for value, label in labels.items()})

    def is_default(self, text: str) -> bool:
        if not self.is_default_known:
            return not text
        if text in ("", self.default) or (text == "NONE" and self.type is ValueType.TEXT):
            return True
        return is_decimal(text) and self.default == "0" and float(text) == 0

    def accept(self, typed: str) -> str:
        """The text to store for what was typed. Raises ValueError with the reason if unfit."""
        text = typed.strip()
        if self.locked:
            raise ValueError(f"{self.name} cannot be edited: {self.locked}")
        if self.is_group:
            raise ValueError(f"{self.name} holds other fields; set one of those")
        if self.choices:
            return self._accept_choice(text)
        if self.type is ValueType.INTEGER:
            return self._accept_integer(text)
        if self.type is ValueType.BOOLEAN:
            if text.lower() not in _BOOLEANS:
                raise ValueError(f"{self.name} takes 0 or 1, not '{text}'")
            return _BOOLEANS[text.lower()]
        if self.type is ValueType.DECIMAL and not is_decimal(text):
            raise ValueError(f"{self.name} takes a number such as 1.5, not '{text}'")
        if character := _UNSTORABLE.search(text):
            raise ValueError(f"{self.name} cannot hold the character U+{ord(character[0]):04X}")
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def _accept_choice(self, text: str) -> str:
        """By the stored value, or else by its label."""
        if text in self.choices:
            return text
        for value, label in self.choices.items():
            if text.lower() in (value.lower(), label.lower()):
                return value
        options = [f"{value} ({label})" for value, label in self.choices.items()]
        listed = ", ".join(options[:8]) + (f" or {len(options) - 8} more" if options[8:] else "")
        raise ValueError(f"{self.name} cannot be '{text}'. It takes {listed}.")

    def _accept_integer(self, text: str) -> str:
        number = read_integer(text)
        if number is None:
            raise ValueError(f"{self.name} takes a whole number, not '{text}'")
        if not self.minimum <= number <= self.maximum:
            raise ValueError(
                f"{self.name} must be from {self.minimum:,} to {self.maximum:,}, not {number:,}"
            )
        return str(number)


def special_in_words(special: Mapping[str, str]) -> str:
    values = special.items()
    return ", ".join(f"{text.replace(NEGATIVE, 'below 0')} ({sense})" for text, sense in values)


def type_by_prefix(name: str) -> ValueType:
    """Both XML games mark a type with a small letter: `iCost`, `bWonder`, `fScale`."""
    prefixes = {"i": ValueType.INTEGER, "b": ValueType.BOOLEAN, "f": ValueType.DECIMAL}
    if name[1:2].isupper():
        return prefixes.get(name[0], ValueType.TEXT)
    return ValueType.TEXT


def words_of(name: str) -> str:
    """`GameSpeed` as `Game speed`."""
    first, *rest = re.findall(r"[A-Z]+(?![a-z])|[A-Za-z][a-z]*|\d+", name) or [name]
    others = [word if word.isupper() else word.lower() for word in rest]
    return " ".join([first[:1].upper() + first[1:], *others])


@lru_cache(maxsize=2**14)
def label_of_tag(tag: str) -> str:
    """`iCityAttackMod` as `City attack modifier`. A name that is no tag stays as it is."""
    if not re.fullmatch(r"@?[A-Za-z]\w*", tag, re.ASCII):
        return tag
    words = words_of(_TYPE_PREFIX.sub("", tag))
    words = _SHORTENED.sub(lambda word: _IN_FULL[word[0].lower().replace(" ", "")], words)
    return words[:1].upper() + words[1:]

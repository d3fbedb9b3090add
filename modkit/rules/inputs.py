"""The conditions that a rule takes. The window and the command line build themselves from these."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import Any

from modkit.base.errors import ModkitError, Place, did_you_mean
from modkit.model.nodes import Node
from modkit.model.tables import GameData
from modkit.rules.assumptions import ASSUME
from modkit.storage.stored import is_possible_path
from schemas.fields import INT32_MAX, read_boolean, read_integer

Frozen = tuple[tuple[str, str], ...]
"""The names and texts of the inputs that were given, as a key to remember a result by."""


@dataclass(frozen=True)
class Input(ABC):
    """One argument of a rule: its name, its label, and how its value is read."""

    name: str
    label: str
    is_minor: bool = field(default=False, kw_only=True)
    """Seldom changed, so the window folds it away."""

    @abstractmethod
    def fallback(self, data: GameData) -> Any:
        """The value when none is given."""

    @abstractmethod
    def parse(self, text: str, data: GameData) -> Any: ...

    def read(self, given: object, data: GameData) -> Any:
        """The value for text from the command line or an object from a program."""
        return self.fallback(data) if given is None else self.parse(_as_text(given), data)

    def or_fallback(self, value: Any, data: GameData) -> Any:
        """For showing a value that may be half typed, and so cannot be read."""
        return self.fallback(data) if value is None else value

    def is_usual(self, value: object, data: GameData) -> bool:
        return str(value) == str(self.fallback(data))

    def accepts(self, given: object, data: GameData) -> bool:
        try:
            self.read(given, data)
        except ModkitError:
            return False
        return True


@dataclass(frozen=True)
class Number(Input):
    """A number within limits, whole unless it has decimal `places`."""

    default: int | None = 0
    """None leaves it to the rule, which then reads the value from the data."""
    minimum: int = 0
    maximum: int = INT32_MAX
    places: int = 0
    when_blank: str = ""

    def fallback(self, data: GameData) -> int | None:
        return self.default

    def parse(self, text: str, data: GameData) -> int | Decimal:
        try:
            number = Decimal(text)
            fits = self.minimum <= number <= self.maximum and number == round(number, self.places)
        except InvalidOperation:
            fits = False
        if not fits:
            sort = (
                f"a number with up to {self.places} decimals" if self.places else "a whole number"
            )
            raise ModkitError(
                f"{self.name} takes {sort} from {self.minimum:,} to {self.maximum:,}, not '{text}'"
            )
        return int(number) if number == int(number) else number


@dataclass(frozen=True)
class Numbers(Input):
    """Any number of whole numbers, with commas between them."""

    maximum: int = INT32_MAX

    def fallback(self, data: GameData) -> tuple[int, ...]:
        return ()

    def parse(self, text: str, data: GameData) -> tuple[int, ...]:
        each = Number(self.name, self.label, maximum=self.maximum)
        return tuple(int(each.parse(part, data)) for part in parts_of(text))


@dataclass(frozen=True)
class Switch(Input):
    """Yes or no."""

    default: bool = False

    def fallback(self, data: GameData) -> bool:
        return self.default

    def parse(self, text: str, data: GameData) -> bool:
        value = read_boolean(text)
        if value is None:
            raise ModkitError(f"{self.name} takes true or false, not '{text}'")
        return value


@dataclass(frozen=True)
class FilePath(Input):
    """A file that exists, or none."""

    def fallback(self, data: GameData) -> None:
        return None

    def parse(self, text: str, data: GameData) -> str:
        if not (is_possible_path(text) and Path(text).is_file()):
            raise ModkitError(f"{self.name}: there is no such file", Place(Path(text)))
        return text


@dataclass(frozen=True)
class EntryInput(Input):
    """An input that names entries of one kind."""

    kind: str

    @abstractmethod
    def choosing(self, entry_id: str) -> dict[str, Any]:
        """The condition that makes it be this entry."""

    def identify(self, text: str, data: GameData) -> str:
        """`epic` means `GAMESPEED_EPIC`; the in-game name works too."""
        table, wanted = data.table(self.kind), text.lower()
        if text in table.positions:
            return text
        for full in table.positions:
            if wanted.replace(" ", "_") in (full.lower(), full.lower().split("_", 1)[-1]):
                return full
        for full in table.positions:
            if wanted and data.name_of(self.kind, full).lower() == wanted:
                return full
        if reason := data.why_no_formulas():
            raise ModkitError(reason)
        if table.problems:
            raise ModkitError(table.problems[0].message, table.problems[0].place)
        names = [name for full in table.positions for name in (full, full.partition("_")[2])]
        raise ModkitError(
            f"{self.name}: there is no {self.kind} called '{text}'.{did_you_mean(text, names)}"
        )


@dataclass(frozen=True)
class OneEntry(EntryInput):
    """The identifier of one entry, such as a game speed."""

    preferred: str | None = ""
    """The default if the data has it, else its first entry. None leaves it to the rule."""
    when_blank: str = ""
    takes_number: bool = False
    """A plain number may stand for an entry, as a strength does for a unit."""

    def fallback(self, data: GameData) -> str | None:
        if self.preferred is None:
            return None
        ids = data.table(self.kind).positions
        return self.preferred if self.preferred in ids else next(iter(ids), self.preferred)

    def parse(self, text: str, data: GameData) -> str | int:
        if self.takes_number and read_integer(text) is not None:
            return int(Number(self.name, self.label).parse(text, data))
        return self.identify(text, data)

    def choosing(self, entry_id: str) -> dict[str, Any]:
        return {self.name: entry_id}


@dataclass(frozen=True)
class SomeEntries(EntryInput):
    """The identifiers of any number of entries, such as a player's civics."""

    relevant_fields: tuple[str, ...] = ()
    """Entries that set none of these cannot matter, so a list to pick from leaves them out."""
    count: int | None = None
    """If set, the default: a plain number may then stand for so many ordinary entries."""
    one_for_each: str = ""
    """The kind that has as many entries as that number can be, such as the civics' options."""
    may_repeat: bool = False
    """Otherwise an entry that is named twice counts once."""
    when_blank: str = ""

    def fallback(self, data: GameData) -> int | tuple[str, ...]:
        return () if self.count is None else self.count

    def parse(self, text: str, data: GameData) -> int | tuple[str, ...]:
        if self.count is not None and read_integer(text) is not None:
            return int(Number(self.name, self.label).parse(text, data))
        ids = [self.identify(name, data) for name in parts_of(text)]
        return tuple(ids if self.may_repeat else dict.fromkeys(ids))

    def choosing(self, entry_id: str) -> dict[str, Any]:
        return {self.name: (entry_id,)}

    def fields_that_matter(self, data: GameData) -> tuple[str, ...]:
        """None, if any may."""
        return () if data.may_have_own_formulas else self.relevant_fields

    def options(self, data: GameData) -> list[str]:
        entries, fields = data.table(self.kind).entries, self.fields_that_matter(data)
        return [entry.id for entry in entries if not fields or sets_any(entry.root, fields)]


def sets_any(root: Node, fields: Sequence[str]) -> bool:
    return any(root.text_of(name) not in ("", "0") for name in fields)


def frozen(inputs: Sequence[Input], given: Mapping[str, object]) -> Frozen:
    names = (*(item.name for item in inputs), *assumptions_in(given)) if given else ()
    return tuple((name, _as_text(given[name])) for name in names if given.get(name) is not None)


def _as_text(given: object) -> str:
    return ",".join(map(str, given)) if isinstance(given, list | tuple) else str(given).strip()


def parts_of(text: str) -> list[str]:
    """The items of `a,b`, or of a list as JSON or Python writes it."""
    return [*filter(None, (part.strip(" '\"") for part in text.strip("[]").split(",")))]


def read_inputs(
    inputs: Sequence[Input], given: Mapping[str, object], data: GameData
) -> dict[str, Any]:
    """Those that set an assumption stay text, as only running the rule tells what they mean."""
    names, (plain, overrides) = [item.name for item in inputs], without_assumptions(given)
    for name in plain:
        if name not in names:
            known = f"The inputs here are {', '.join(names)}." if names else "This takes none."
            raise ModkitError(f"there is no input called {name}. {known}")
    values = {item.name: item.read(given.get(item.name), data) for item in inputs}
    return values | {ASSUME + name: text for name, text in overrides.items()}


def assumptions_in(given: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in given.items() if name.startswith(ASSUME)}


def without_assumptions(given: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, str]]:
    """The inputs proper, and the texts of those that are called `assume.NAME`, by that name."""
    plain = {name: value for name, value in given.items() if not name.startswith(ASSUME)}
    others = ((n, value) for n, value in given.items() if n not in plain and value is not None)
    return plain, {name.removeprefix(ASSUME): _as_text(value) for name, value in others}


def plain_inputs(inputs: Mapping[str, Any]) -> dict[str, Any]:
    return {name: for_json(value) for name, value in inputs.items()}


def for_json(value: object) -> Any:
    if isinstance(value, list | tuple):
        return [for_json(item) for item in value]
    return float(value) if isinstance(value, Decimal) else value

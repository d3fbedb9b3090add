"""Choosing a table's rows by words and by conditions such as `iCost>0`. All must hold."""

import operator
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from modkit.base.errors import ModkitError, closest_or_all, did_you_mean
from modkit.model.nodes import Node, in_words
from modkit.model.streaming import stream_entries
from modkit.model.table_columns import NO_ENTRY, Column, TableColumns, number_in
from modkit.model.tables import GameData
from schemas.fields import FieldSpec, ValueType, read_boolean

_Test = Callable[[Node], bool]
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_SIGNS = ("=", "!=", "~", "!~", *_ORDERS)
_SPELLINGS = {"==": "=", "<>": "!="}
_TERM = re.compile(
    r"""(?P<column>[^\s<>=!~"]*)\s*(?P<sign>[<>=~][<>=!~]*|![=~][<>=!~]*)\s*
        (?:"(?P<quoted>[^"]*)"|(?P<value>(?:,\s*|[^\s,])*))
      | "(?P<phrase>[^"]*)" | (?P<word>\S+)""",
    re.VERBOSE,
)


class Condition(NamedTuple):
    """A comparison of one column. With `=` and `~`, any of the values will do."""

    column: Column
    sign: str
    values: Sequence[str]


class RowFilter:
    """What the user typed, understood. It raises ModkitError to say what is wrong with that."""

    def __init__(self, columns: TableColumns, text: str) -> None:
        self._columns = columns
        terms = list(_TERM.finditer(text))
        self.conditions = [_condition(columns, term) for term in terms if term["sign"]]
        words = [term["word"].lower() for term in terms if term["word"]]
        if self.conditions:
            if {"or", "not", "|", "||"} & {*words}:
                raise ModkitError(
                    "Every part of a filter must hold. For one of several values, write "
                    "FIELD=A,B, and for none of them, FIELD!=A,B."
                )
            words = [word for word in words if word not in ("and", "&", "&&")]
        self.words = words + [term["phrase"].lower() for term in terms if term["phrase"]]

    def matching(
        self, ids: Sequence[str], texts: Callable[[], Mapping[str, str]] | None = None
    ) -> Sequence[str]:
        """`texts` may give `searched_texts` from memory."""
        columns = self._columns
        read = columns.values(*(condition.column for condition in self.conditions))
        for condition, values in zip(self.conditions, read, strict=True):
            holds = _test(columns, condition, values.values())
            ids = [name for name in ids if holds(values[name])]
        if self.words:
            found = texts() if texts else searched_texts(columns.data, columns.kind)
            ids = [name for name in ids if all(word in found[name] for word in self.words)]
        return ids


def searched_texts(data: GameData, kind: str) -> dict[str, str]:
    """For each entry, all that a word is looked for in."""
    spec = data.kind_spec(kind)
    return {
        entry.id: f"{entry.id} {data.name(entry)} {_all_text(entry.root, spec)}".lower()
        for entry in stream_entries(data, kind, data.table(kind).positions)
    }


def _all_text(node: Node, spec: FieldSpec) -> str:
    """A node's values, and the labels that they are shown with."""
    words = [node.text, spec.choices.get(node.text, ""), spec.title * (node.text == "1")]
    return " ".join(words + [_all_text(c, spec.child(c.tag) or spec) for c in node.children])


def _condition(columns: TableColumns, term: re.Match[str]) -> Condition:
    name, sign = term["column"], _SPELLINGS.get(term["sign"], term["sign"])
    if not name:
        raise ModkitError(f"Name a column before {sign}. To look for it as text, put it in quotes.")
    column = columns.find(name)
    if sign not in _SIGNS:
        raise ModkitError(f"{sign} is no comparison. There are: {' '.join(_SIGNS)}")
    if term["quoted"] is not None:
        return Condition(column, sign, [term["quoted"]])
    if term["value"].startswith('"'):
        raise ModkitError(f"The quote after {name}{sign} is not closed.")
    if re.search("[<>=~]", term["value"]):
        raise ModkitError(f"{name}{sign} takes one value, not {term['value']}.")
    values = [value.strip() for value in term["value"].split(",") if value.strip()]
    if not values:
        raise ModkitError(f"{name}{sign} needs a value after it.")
    return Condition(column, sign, values)


def _test(columns: TableColumns, condition: Condition, nodes: Iterable[Node]) -> _Test:
    column, sign, values = condition
    if sign in _ORDERS:
        return _in_order(columns, column, sign, ",".join(values))
    if sign.endswith("~"):
        tests = [_containing(column, value.lower()) for value in values]
    else:
        tests = [_equal_to(columns, column, value, nodes) for value in values]
    is_negated = sign.startswith("!")
    return lambda node: any(test(node) for test in tests) != is_negated


def _in_order(columns: TableColumns, column: Column, sign: str, value: str) -> _Test:
    compare = _ORDERS[sign]
    if column.is_number:
        limit = _number(column, value)
        return lambda node: (n := number_in(node.text)) is not None and compare(n, limit)
    if (ranks := columns.ranks(column)) is None:
        raise ModkitError(f"{column.name} is not a number, so {sign} does not apply. Try = or ~.")
    named = _entries_called(columns.data, column.target() or "", value)
    if not named:
        raise ModkitError(f"{column.name} cannot be {value}.{closest_or_all(value, ranks)}")
    rank = ranks[named[0]]
    return lambda node: compare(ranks.get(node.text, -1), rank)


def _containing(column: Column, part: str) -> _Test:
    return lambda node: part in _all_text(node, column.spec).lower()


def _equal_to(columns: TableColumns, column: Column, value: str, nodes: Iterable[Node]) -> _Test:
    """A list is equal to each value that it holds."""
    spec = column.spec
    if value.upper() in NO_ENTRY and not spec.choices:
        return lambda node: all(leaf.text in NO_ENTRY for _, leaf in node.leaves())
    if spec.type is ValueType.BOOLEAN:
        if (is_on := read_boolean(value)) is None:
            raise ModkitError(f"{column.name} is 0 or 1, not {value}.")
        return lambda node: read_boolean(node.text) is is_on
    if column.is_number and not spec.choices:
        number = _number(column, value)
        return lambda node: number_in(node.text) == number
    target = column.target()
    named = _entries_called(columns.data, target, value) if target else []
    wanted = {text.lower() for text in (value, *named)}
    choices = (spec.row or spec).choices

    def holds(node: Node) -> bool:
        texts = [leaf.text for _, leaf in node.leaves()]
        labels = [in_words(node, spec), *(choices.get(text, text) for text in texts)]
        return any(text.lower() in wanted for text in texts + labels)

    known = [*choices.values(), *(columns.data.table(target).positions if target else ())]
    is_known = named or value.lower() in map(str.lower, [*choices, *choices.values()])
    if known and not is_known and not any(map(holds, nodes)):
        raise ModkitError(f"{column.name} is never {value}.{did_you_mean(value, known)}")
    return holds


def _number(column: Column, value: str) -> float:
    if (number := number_in(value.replace("\u2212", "-"))) is None:
        raise ModkitError(f"{column.name} is compared with a number such as 12.5, not {value}.")
    return number


def _entries_called(data: GameData, kind: str, value: str) -> list[str]:
    """By identifier, or else by that without its prefix, or else by in-game name."""
    ids, lower = data.table(kind).positions, value.lower()
    return (
        [name for name in ids if name.lower() == lower]
        or [name for name in ids if name.partition("_")[2].lower() == lower]
        or [name for name in ids if data.name_of(kind, name).lower() == lower]
    )

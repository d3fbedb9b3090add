"""Which table a field points into. The game looks a name up in all tables at once, so that shows
only in what the code then does with the position."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from modkit.base.memo import memoized
from modkit.games.civ4.data.dll_reading.getter_uses import GetterUses
from modkit.games.civ4.data.dll_reading.lookups import IN_A_PART, Lookup, Lookups
from modkit.games.civ4.data.dll_reading.readers import PASSES, UTILITY, Function, Readers
from modkit.games.civ4.data.dll_reading.table_names import TableNames
from modkit.games.civ4.data.dll_reading.tags import around, blocks_in, tag_in
from parsers.cpp.calls import Call, statement_at

_LOOKS_UP = (
    r"(?:FindInInfoClass|GetInfoClass|getInfoTypeForString|getTypesEnum|addDelayedResolution)"
)
_A_LOOKUP = re.compile(_LOOKS_UP)
_READS_A_VALUE = re.compile(r"Get\w*XmlVal(?:ByName)?")
_OBJECT = r"(?:\w++(?:\.|->|::))*+"
_CAST = re.compile(rf"(\w+Types)\s*+(?:\)\s*+\(?|>?\s*+\(|(?:const\s++)?\w++\s*+=)\s*+{_OBJECT}$")
_AS_INDEX = re.compile(rf"(\w++)\s*+\[\s*+{_OBJECT}$")
_ASSIGNED = re.compile(r"(\w++)[\w.]*+\s*+(?:\[[^=]*\][\w.]*+\s*+)?=(?!=)|(\w++)\.push_back")
_MEMBER = re.compile(r"\bm_\w+")
_WORD = re.compile(r"\w+")
_KEYED_LIST = "SetVariableListTagPair"
_LONGEST_GETTER = 800
_AGREEMENT = 0.75


class _Resolved(NamedTuple):
    """A name that the code looks up, and the table that it is taken to be in."""

    kind: str | None


class References:
    """Follows each name from its tag to a member, and from there to that member's uses."""

    def __init__(self, readers: Readers, names: TableNames) -> None:
        self._readers, self._names, self._program = readers, names, readers.program
        self._uses = GetterUses(readers.program, names)

    @memoized
    def of_class(self, name: str) -> Lookups:
        found: dict[tuple[str, str], Lookup] = {}
        ancestry = self._program.ancestry(name)
        for function in self._readers.reached_from(self._readers.passes(name), name):
            if function and function.xml and function.owner != UTILITY:
                for (field, tag), lookup in self._in_function(function).items():
                    key = field if function.owner in ancestry else IN_A_PART, tag
                    found[key] = _joined(found.get(key, lookup), lookup)
        return found

    @memoized
    def _in_function(self, function: Function) -> Lookups:
        found: dict[tuple[str, str], Lookup] = {}
        blocks, begun = blocks_in(self._readers, function), set()
        for call in self._readers.calls(function):
            inside, tag = around(blocks, call.start), tag_in(call)
            reads_a_value = bool(_READS_A_VALUE.fullmatch(call.name) and call.arguments)
            if reads_a_value and call.name.endswith("ByName"):
                resolved, is_list = self._of_string(function, call), False
            elif reads_a_value and inside and inside[-1] not in begun:
                begun.add(inside[-1])
                tag, resolved, is_list = inside[-1].tag, self._of_string(function, call), True
            elif tag and not reads_a_value and function.xml in (call.before, *call.arguments):
                resolved, is_list = self._of_helper(function, call), True
            else:
                continue
            if tag and resolved:
                key, new = (inside[0].tag if inside else tag, tag), Lookup(resolved.kind, is_list)
                found[key] = _joined(found.get(key, new), new)
        return found

    def _of_helper(self, function: Function, call: Call) -> _Resolved | None:
        """A call that both reads and looks up, such as that for a keyed list."""
        if call.before == function.xml and not self._looks_up(call.name):
            return None
        text = function.text[call.start : call.end]
        words = _WORD.findall(text)
        length = self._first(word for word in words if word.startswith(("getNum", "NUM_")))
        members, owner = _MEMBER.findall(text), function.owner
        if length and call.name.startswith(_KEYED_LIST):
            return _Resolved(length)
        if kind := self._first(_WORD.findall(text.partition("(")[0])):  # A template's argument.
            return _Resolved(kind)
        # The length of another list may be that of its keys' table, or say only how long it is.
        held = (self._of_member(owner, member, may_be_key=not length) for member in members)
        kind = _agreed([length, _agreed(held)])
        return _Resolved(kind) if kind or call.before == function.xml else None

    @memoized
    def _looks_up(self, helper: str) -> bool:
        reached = self._readers.reached_from(self._readers.functions(UTILITY, helper))
        is_stock_list = not reached and helper.startswith(_KEYED_LIST)
        return is_stock_list or any(each and _A_LOOKUP.search(each.text) for each in reached)

    def _of_string(self, function: Function, call: Call) -> _Resolved | None:
        """What becomes of the string that a call reads, until the next is read into its place."""
        variable, text = call.arguments[0], function.text
        if not variable.isidentifier():
            return None
        following = re.compile(rf"XmlVal\w*+\s*+\(\s*+&?{variable}\b").search(text, call.end)
        end = following.start() if following else len(text)
        lookup = re.compile(rf"{_LOOKS_UP}\s*+\((?:[^;,]++,)?\s*+{variable}\b")
        if found := lookup.search(text, call.end, end):
            return self._of_lookup(function, found)
        kept = re.compile(rf"(m_\w++)\.push_back\s*+\(\s*+{variable}\b").search(text, call.end, end)
        if kept:
            earlier = text.count(f"{kept[1]}.push_back", 0, kept.start())
            return self._of_kept_string(function.owner, kept[1], earlier)
        is_member = _MEMBER.match(variable)
        return self._of_kept_string(function.owner, variable, 0) if is_member else None

    def _of_kept_string(self, owner: str, member: str, number: int) -> _Resolved | None:
        """One that waits in a member for the last pass, which may know it by its number there."""
        lookup = re.compile(rf"{_LOOKS_UP}\s*+\(\s*+{member}\b(?!\s*+\[\s*+(?!{number}\b)\d)")
        kinds = [
            self._of_lookup(function, found).kind
            for function in self._readers.functions(owner, PASSES[-1])
            for found in lookup.finditer(function.text)
        ]
        return _Resolved(_agreed(kinds)) if kinds else None

    def _of_lookup(self, function: Function, lookup: re.Match[str]) -> _Resolved:
        start, end = statement_at(function.text, lookup.start())
        before = function.text[start : lookup.start()]
        if (cast := _CAST.search(before)) and (kind := self._names.kind_of(cast[1])):
            return _Resolved(kind)
        if array := _AS_INDEX.search(before):
            return _Resolved(self._of_array(function, array[1]))
        assigned = ["".join(groups) for groups in _ASSIGNED.findall(before)]
        holder = next(reversed(assigned or _MEMBER.findall(lookup[0])[:1]), "")
        if _MEMBER.match(holder):
            return _Resolved(self._of_member(function.owner, holder, may_be_key=not assigned))
        return _Resolved(self._of_local(function, holder, end) if holder else None)

    def _of_local(self, function: Function, name: str, position: int) -> str | None:
        text = re.split(rf"\b{name}\s*+=(?!=)", function.text[position:], maxsplit=1)[0]
        if cast := re.search(rf"\(\s*+(\w+Types)\s*+\)\s*+{name}\b", text):
            return self._names.kind_of(cast[1])
        if array := re.search(rf"(m_\w++)\s*+\[\s*+{name}\s*+\]", text):
            return self._of_array(function, array[1])
        if row := re.search(rf"(m_\w++)\.push_back\s*+\((?:[\w:]++\()?\s*+{name}\b", text):
            return self._of_member(function.owner, row[1], may_be_key=True)
        return None

    def _of_array(self, function: Function, member: str) -> str | None:
        """The table that it has a place for each entry of."""
        made = (
            rf"{member}\s*+=\s*+new\b[^;\[]*+\[([^;]*+)|List\s*+\(\s*+&\s*+{member}\s*+,([^,;]*+)"
        )
        lengths = _WORD.findall(" ".join(map("".join, re.findall(made, function.text))))
        getters = self._getters(function.owner).get(member, ())
        return self._first(lengths) or _agreed(k for g in getters for k in self._of_parameter(g))

    def _of_member(self, owner: str, member: str, *, may_be_key: bool) -> str | None:
        """The table of the position that it holds, or of each that it lists."""
        found = self._program.member(owner, member)
        if found and (kind := self._first(_WORD.findall(found.first.text))):
            return kind
        getters = self._getters(owner).get(member, ())
        results = (_WORD.findall(getter.head.partition("(")[0])[:-1] for getter in getters)
        if kinds := [*filter(None, map(self._first, results))]:
            return _agreed(kinds)
        if kinds := [kind for g in getters for kind in self._uses.of_result(owner, g.name)]:
            return _agreed(kinds)
        keyed = (getter for getter in getters if may_be_key or "bool" in getter.head.split())
        if kinds := [kind for getter in keyed for kind in self._of_parameter(getter)]:
            return _agreed(kinds)
        constructors = " ".join(each.text for each in self._readers.functions(owner, owner))
        return self._first(re.findall(rf"\b{member}\s*+[(=]\s*+(NO_\w+)", constructors))

    def _of_parameter(self, getter: Function) -> list[str]:
        first = re.split(r"[,)]", getter.head.partition("(")[2])[0]
        if kind := self._first(_WORD.findall(first)):
            return [kind]
        return self._uses.of_argument(getter.owner, getter.name) if first.strip() else []

    @memoized
    def _getters(self, owner: str) -> dict[str, list[Function]]:
        """By member, the short methods that give out that one and no other."""
        found: dict[str, list[Function]] = {}
        for name in self._program.members(owner):
            is_getter = name.startswith(("get", "is", "has")) and not name.startswith("getNum")
            for getter in self._readers.functions(owner, name) if is_getter else ():
                members = {m for m in _MEMBER.findall(getter.text) if not m.startswith("m_iNum")}
                if len(members) == 1 and len(getter.text) < _LONGEST_GETTER:
                    found.setdefault(members.pop(), []).append(getter)
        return found

    def _first(self, words: Iterable[str]) -> str | None:
        return next(filter(None, map(self._names.kind_of, words)), None)


def _joined(one: Lookup, other: Lookup) -> Lookup:
    """For a tag that is read in two places."""
    return Lookup(one.kind if one.kind == other.kind else None, one.is_list or other.is_list)


def _agreed(kinds: Iterable[str | None]) -> str | None:
    """Code has the odd wrong cast. Where the signs disagree more than that, none is trusted."""
    counts = Counter(filter(None, kinds))
    return next((kind for kind, n in counts.items() if n >= _AGREEMENT * counts.total()), None)

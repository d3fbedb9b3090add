"""Which of an entry's tags the code asks for."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from modkit.games.civ4.data.dll_reading.readers import UTILITY, Function, Readers
from parsers.cpp.calls import Call, as_string, statement_at, strings_in
from parsers.cpp.outline import Sort, block_end
from parsers.cpp.program import Scope

ENTRY = ""
"""Stands for the entry's own element, among the tags of blocks."""
_ENTERS = re.compile(r"SetToChildByTagName|TryMoveToXmlFirst\w+")
_BY_NAME = re.compile(r"Get\w*XmlValByName")
_TAKES_A_TAG = re.compile(rf"{_ENTERS.pattern}|{_BY_NAME.pattern}|SetVariableList\w+")
_BY_POSITION = re.compile(r"Get(?:Child|Next)XmlVal|SetToChild|TryMoveToXmlFirstChild")
_READS_NO_VALUE = re.compile(
    r"GetXML|SkipToNextVal|MapChildren|Init\w+|\w*Info\w*Class|\w*MoveTo\w+|GetXmlChildrenNumber"
)
_WORD = re.compile(r"[A-Za-z_%][\w%]*")
_FIXED_ARRAY = re.compile(r"SetYields|SetCommerce|InitList[^;]*(?:NUM_|getNumCivicOption)")
_VARIES = re.compile(r"%\d*[a-zA-Z]?|\d+")
_SHORTEST_PIECE = 3


class Block(NamedTuple):
    """The code under an `if` that has stepped into a tag."""

    tag: str
    start: int
    end: int


class TagsRead(NamedTuple):
    """The tags that the code of one table may ask for. It errs towards too many."""

    names: frozenset[str]
    built: str
    """A pattern for those whose names it puts together."""
    by_name: frozenset[str]
    """The elements of which it reads nothing by position."""
    is_fixed: Mapping[str, bool]
    """For some lists, whether they are read into an array of a set length, or one that grows."""

    def has(self, tag: str) -> bool:
        return tag in self.names or bool(self.built and re.search(self.built, tag))

    def unread(self, path: Sequence[str]) -> tuple[str, ...]:
        """The start of the path to a value, up to a tag that is surely not read. Or nothing."""
        if not self.has(path[0]):
            return (path[0],) if ENTRY in self.by_name else ()
        holder = next((tag for tag in reversed(path[:-1]) if self.has(tag)), None)
        return tuple(path) if holder in self.by_name and not self.has(path[-1]) else ()


def tags_read(readers: Readers, name: str, loading: Sequence[Function]) -> TagsRead | None:
    """For a class, and the functions that load its table. None if the way is not understood."""
    if (functions := readers.of_class(name)) is None:
        return None
    strings = {each: _strings_of(readers, each) for each in (*functions, *loading)}
    building = [each for each in functions if _builds_names(readers, each)]
    if not all(strings[each] for each in building):
        return None
    names = {word for words in strings.values() for word in words}
    whole = {
        tag_in(call)
        for each in functions
        for call in readers.calls(each)
        if is_reading(call) or call.before == each.xml != ""
    }
    own = (each for each in functions if each.owner != UTILITY or each in building)
    pieces = {word for each in own for word in strings[each] if building and word not in whole}
    long = (word for word in sorted(pieces) if len(_VARIES.sub("", word)) >= _SHORTEST_PIECE)
    built = "|".join(_VARIES.sub(".*", word) for word in long)
    entered, positional, is_fixed = {ENTRY}, set[str](), dict[str, bool]()
    for function in functions:
        blocks = blocks_in(readers, function)
        entered.update(block.tag for block in blocks)
        is_fixed.update(_sizes(readers, function, blocks))
        is_a_pass = function in readers.passes(name)
        positional.update(_read_by_position(readers, function, blocks, is_a_pass))
    return TagsRead(frozenset(names), built, frozenset(entered - positional), is_fixed)


def is_reading(call: Call) -> bool:
    return bool(_TAKES_A_TAG.fullmatch(call.name))


def tag_in(call: Call) -> str | None:
    """Its first argument that is a string, if that can be a tag."""
    first = next((text for text in map(as_string, call.arguments) if text is not None), "")
    return first if first.isidentifier() else None


def blocks_in(readers: Readers, function: Function) -> list[Block]:
    """The outer before the inner."""
    text, found = function.text, []
    for call in readers.calls(function):
        if _ENTERS.fullmatch(call.name) and (tag := tag_in(call)):
            start, end = statement_at(text, call.start)
            if text[end : end + 1] == "{" and "!" not in text[start : call.start]:
                found.append(Block(tag, end, block_end(text, end + 1)))
    return found


def around(blocks: Sequence[Block], position: int) -> list[Block]:
    return [block for block in blocks if block.start <= position < block.end]


def _read_by_position(
    readers: Readers, function: Function, blocks: Sequence[Block], is_a_pass: bool
) -> Iterator[str]:
    """The tags in which something is read without its name, or by code elsewhere."""
    is_at_the_entry = is_a_pass
    for call in readers.calls(function):
        inside, tag = around(blocks, call.start), tag_in(call)
        if _ENTERS.fullmatch(call.name) and call.arguments:
            if not any(block.start == statement_at(function.text, call.end)[1] for block in blocks):
                yield from strings_in(function.text[call.start : call.end])
                is_at_the_entry &= bool(
                    inside
                )  # It has stepped into a tag, for who knows how long.
        elif tag:
            yield tag
        elif not inside:
            if is_at_the_entry and _BY_POSITION.fullmatch(call.name):
                yield ENTRY
        elif function.xml in (call.before, *call.arguments) or call.name.startswith("Get"):
            is_count = call.name == "GetNumChildren"
            if not (is_count or _READS_NO_VALUE.fullmatch(call.name)):
                yield inside[-1].tag


def _sizes(
    readers: Readers, function: Function, blocks: Sequence[Block]
) -> Iterator[tuple[str, bool]]:
    for call in readers.calls(function):
        if "Vector" in call.name and (tag := tag_in(call)):
            yield tag, False
    for block in blocks:
        code = function.text[block.start : block.end]
        if (is_fixed := bool(_FIXED_ARRAY.search(code))) != ("push_back" in code):
            yield block.tag, is_fixed


def _builds_names(readers: Readers, function: Function) -> bool:
    """Whether it asks for a tag by something other than a string or one of its own parameters."""
    parameters = re.findall(r"\w+", function.head)
    for call in filter(is_reading, readers.calls(function)):
        position = 0 if call.name.startswith("TryMove") else 1
        for tag in call.arguments[position : position + 1]:
            is_written = all(as_string(each.strip()) for each in tag.rpartition("?")[2].split(":"))
            if not is_written and re.split(r"[.\[]", tag)[0] not in parameters:
                return True
    return False


def _strings_of(readers: Readers, function: Function) -> list[str]:
    """With its default arguments, and the lists and constants that it takes tags from."""
    scope = Scope(function.owner, function.file)
    declared = readers.program.find(function.name, scope)
    prototypes = declared.declarations if declared else ()
    texts = [function.text, *(each.text for each in prototypes if each.sort is Sort.PROTOTYPE)]
    for call in readers.calls(function):
        for word in re.findall(r"[A-Za-z_]\w*", " ".join(call.arguments[1:2]) * is_reading(call)):
            found = readers.program.find(word, scope)
            if found and found.sort is Sort.VARIABLE:
                texts += (each.text for each in readers.program.definitions(word, scope))
                texts.append(found.first.text)
    return [each for text in texts for each in strings_in(text) if _WORD.fullmatch(each)]

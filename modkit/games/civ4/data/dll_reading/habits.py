"""Where loading code may part from the stock game's. Each answer is None unless it is plain."""

import re

from modkit.games.civ4.data.dll_reading.readers import UTILITY, Readers
from modkit.games.civ4.data.dll_reading.table_names import TableNames
from parsers.cpp.calls import strings_in

_SECOND_PASS = re.compile(r"(\(\s*+\*\s*+\w++\s*+\)|\w++(?:\[\w++\])?)\s*+->\s*+readPass2\b")
_LANGUAGE_BY_NAME = re.compile(r"(?:ByTagName|MoveToXml\w++)\s*+\([^;]*language", re.I)
_TEXT_FILES = (r"xml\\text\\*.xml", r"modules\\*_civ4gametext")


def loading_code(readers: Readers, names: TableNames, kind: str) -> str:
    load = names.loads.get(kind)
    first = readers.functions(UTILITY, load.function) if load else []
    return "\n".join(each.text for each in readers.reached_from(first) if each)


def pairs_by_position(readers: Readers, names: TableNames, kind: str) -> bool | None:
    """Whether the second pass gives a file's nth entry to the table's nth."""
    code = loading_code(readers, names, kind)
    if not code:
        return None
    is_optional = "bool" in code.partition("{")[0]
    if "readPass2" not in code or (is_optional and not names.loads[kind].has_second_pass):
        return False
    ways = {_goes_by_position(code, found) for found in _SECOND_PASS.finditer(code)}
    return ways.pop() if len(ways) == 1 else None


def _goes_by_position(code: str, call: re.Match[str]) -> bool | None:
    variable, before = re.findall(r"\w+", call[1])[-1], code[: call.start()]
    set_at = rf"(for\s*+\([^;=]*)?\b{variable}\s*+=(?!=)([^;]*+)"
    loop, value = next(reversed(re.findall(set_at, before)), ("", ""))
    return True if loop else False if re.search(r"Type|\bnew\b", value) else None


def replaces_repeats(readers: Readers, names: TableNames, kind: str) -> bool | None:
    """Whether an entry takes the place of an earlier one with its Type, rather than joining it."""
    code = loading_code(readers, names, kind)
    if "copyNonDefaults" in code:
        return False
    return True if re.search(r"\w\[\w++\]\s*+=\s*+pClassInfo", code) else None


def picks_language_by_name(readers: Readers) -> bool | None:
    code = "".join(each.text for each in readers.functions("CvGameText", "read"))
    if _LANGUAGE_BY_NAME.search(code):
        return True
    return False if re.search(r"==\s*+[\w:.()]*getCurrentLanguage", code) else None


def reads_the_stock_texts(readers: Readers) -> bool | None:
    """Whether it searches for text files where the stock game does, and nowhere else."""
    code = "".join(each.text for each in readers.functions(UTILITY, "LoadGlobalText"))
    patterns = [text.lower() for text in strings_in(code) if "*" in text]
    return True if patterns and all(each.startswith(_TEXT_FILES) for each in patterns) else None

"""Searching a mod's files as plain text."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from modkit.base.errors import ModkitError, Place
from modkit.storage.working_copy import WorkingCopy
from parsers.errors import ParseError
from parsers.text import LINE_END, decode, wide_codec

SCENARIOS = ("wbsave", "worldbuildersave")
"""How the name of a scenario ends in each edition of Civilization IV."""
SCRIPTS = (".py", ".cs", *SCENARIOS)


def may_have_word(data: bytes, word: str) -> bool:
    """Told without decoding, so UTF-16 and words beyond ASCII always may."""
    return not word.isascii() or word.encode() in data or wide_codec(data) is not None


def may_hold(files: WorkingCopy, path: Path, word: str) -> bool:
    with suppress(ModkitError):  # A file that cannot be read is reported with its table.
        return may_have_word(files.require(path), word)
    return False


def lines_with(
    files: WorkingCopy, folder: Path, word: str, endings: Sequence[str] = (".xml", *SCRIPTS)
) -> Iterator[Place]:
    pattern = re.compile(rf"(?<!\w){re.escape(word)}(?!\w)")
    for ending in endings:
        for path in files.list(folder, ending, recursive=True):
            with suppress(ParseError):
                text = decode(files.require(path))[0] if may_hold(files, path, word) else ""
                lines = enumerate(LINE_END.split(text), 1)
                yield from (Place(path, number) for number, line in lines if pattern.search(line))

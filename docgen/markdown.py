"""The few pieces of Markdown that the pages are made of."""

import re
from collections.abc import Iterable, Sequence


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    cells = ([cell.replace("|", r"\|") for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def code_block(*lines: str) -> str:
    return "\n".join(["```", *lines, "```"])


def code_list(names: Iterable[object]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def escaped(text: str) -> str:
    """Text in which an XML tag, a star or a leading sign is shown as it is."""
    return re.sub(r"[<*]|^[+-] ", r"\\\g<0>", text)

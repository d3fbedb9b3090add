"""Windows `.ini` files. Not configparser: it stops at the stray lines that real files have."""

from typing import NamedTuple

from parsers.text import decode, require_few_lines


class Setting(NamedTuple):
    """A key's value, and the line that gives it."""

    text: str
    line: int

    @property
    def is_on(self) -> bool:
        return self.text.isdecimal() and bool(self.text.strip("0"))


def read_ini(data: bytes) -> dict[str, dict[str, Setting]]:
    """Settings by section and key, both in lower case. As on Windows, the first of a key counts."""
    sections: dict[str, dict[str, Setting]] = {}
    settings: dict[str, Setting] = {}
    for number, line in enumerate(decode(require_few_lines(data))[0].splitlines(), 1):
        content = line.partition(";")[0].strip()
        key, equals, value = (part.strip() for part in content.partition("="))
        if content.startswith("["):
            settings = sections.setdefault(content.strip("[] ").lower(), {})
        elif equals:
            settings.setdefault(key.lower(), Setting(value, number))
    return sections

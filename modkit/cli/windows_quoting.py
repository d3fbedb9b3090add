r"""Windows reads the end of `"C:\My Mod\"` as an escaped quote, and runs on into the next words.

PowerShell completes every folder with a backslash, so users meet this without typing it.
"""

import os
import re
import sys

_ENDS_IN_BACKSLASH = re.compile(r'(?<=[\s=])"([^"]*[^"\\])\\"(?=\s|$)')


def own_arguments() -> list[str]:
    """`sys.argv` after the program's name, as the user meant it."""
    words = sys.argv[1:]
    if sys.platform == "win32" and any('"' in word for word in words):
        line = _command_line()
        if (mended := with_paths_closed(line)) != line:
            words = _split(mended)[len(_split(line)) - len(words) :]
    return [*map(_without_stray_quote, words)]


def with_paths_closed(line: str) -> str:
    r"""A quote that is meant to be escaped, as in `"a 5\" gun"`, stays so."""

    def closed(match: re.Match[str]) -> str:
        is_last = not line[match.end() :].strip()
        is_path = is_last or "\\" in match[1] or os.path.isdir(match[1])  # noqa: PTH112
        return f'"{match[1]}\\\\"' if is_path else match[0]

    return _ENDS_IN_BACKSLASH.sub(closed, line)


def _without_stray_quote(word: str) -> str:
    """A program in between may have split the line already, and quoted the mistake properly."""
    is_folder = word.endswith('"') and os.sep in word and os.path.isdir(word[:-1])  # noqa: PTH112
    return word[:-1] if is_folder else word


if sys.platform == "win32":

    def _command_line() -> str:
        import ctypes

        read = ctypes.WinDLL("kernel32").GetCommandLineW
        read.restype = ctypes.c_wchar_p
        return str(read())

    def _split(line: str) -> list[str]:
        import ctypes

        split, count = ctypes.WinDLL("shell32").CommandLineToArgvW, ctypes.c_int()
        split.restype = ctypes.POINTER(ctypes.c_wchar_p)
        words = split(line, ctypes.byref(count))
        return list(words[: count.value])

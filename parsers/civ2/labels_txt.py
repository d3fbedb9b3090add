"""LABELS.TXT: after `@LABELS` comes a count, then one label a line, known by its position."""

from parsers.civ2.text_file import Span, TextFile
from parsers.code_pages import WESTERN

BC, AD, BARBARIANS = 0, 1, 15
MONTHS = range(420, 432)


class LabelsFile(TextFile):
    """The labels of a LABELS.TXT, in order."""

    def __init__(self, data: bytes, code_page: str = WESTERN) -> None:
        super().__init__(data, code_page)
        self.marker = next((line for line in self.lines if line.marker == "@LABELS"), None)
        following = self.lines[self.marker.line :] if self.marker else []
        self.count_line = next((line for line in following if line.uncommented().text), None)
        after_count = self.lines[self.count_line.line :] if self.count_line else []
        self.labels: list[Span] = [line.stripped() for line in after_count if not _is_comment(line)]
        """A blank line is a label too."""
        last = next((label.line for label in reversed(self.labels) if label.text), 0)
        self.comments = [line for line in following if line.line < last and _is_comment(line)]
        """Those between the marker and the last label."""

    @property
    def declared_count(self) -> int | None:
        text = self.count_line.uncommented().text if self.count_line else ""
        return int(text) if text.isascii() and text.isdecimal() and len(text) < 9 else None

    def word(self, position: int) -> str:
        return self.labels[position].text if position < len(self.labels) else ""


def _is_comment(line: Span) -> bool:
    return line.text.lstrip().startswith(";")

"""A card's text. It is typed into the document, never parsed, so text from files stays text."""

from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QColor, QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextBrowser

from modkit.cards.card import Section, Tone, link_text
from modkit.model.address import Address
from modkit.model.cards import Line
from ui.widgets import theme
from ui.widgets.building import tooltip

_MOST_NAMES, _MOST_LINES = 12, 30
_MORE = "more"
_INDENT = 10


class _Paragraph(NamedTuple):
    """A title or a line as it is shown."""

    spans: tuple[tuple[str, str], ...]
    """Each text, with the target of its link if it is one."""
    tone: Tone
    is_title: bool = False
    has_gap: bool = False


class CardText(QTextBrowser):
    """Shows a card's sections, and on a keystroke retypes only the lines that changed."""

    entry_chosen = Signal(Address)
    more_wanted = Signal()

    def __init__(self, name_of: Callable[[Address], str]) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("The entry as the player meets it")
        self.setUndoRedoEnabled(False)
        self.is_whole = False
        """Otherwise long lists are cut short."""
        self._name_of = name_of
        self._targets: dict[Address, str] = {}
        self._shown: list[_Paragraph] = []
        self._colours = theme.colours()
        self.anchorClicked.connect(self._follow)
        self.highlighted.connect(self._tell_target)

    def start_anew(self) -> None:
        self.clear()
        self._shown, self._targets, self._colours = [], {}, theme.colours()

    def show_sections(self, sections: Sequence[Section]) -> None:
        if self._colours != theme.colours():
            self.start_anew()
        wanted = [*self._paragraphs(sections)]
        if wanted == self._shown:
            return
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        changes = SequenceMatcher(None, self._shown, wanted, autojunk=False).get_opcodes()
        for what, start, end, new_start, new_end in reversed(changes):
            if what != "equal":
                self._replace(cursor, start, end, wanted[new_start:new_end])
        cursor.endEditBlock()
        self._shown = wanted

    def _replace(self, cursor: QTextCursor, start: int, end: int, new: list[_Paragraph]) -> None:
        """Each paragraph ends in a break, so the last block is empty."""
        block_at = self.document().findBlockByNumber
        following = block_at(end).blockFormat()
        cursor.setPosition(block_at(start).position())
        cursor.setPosition(block_at(end).position(), QTextCursor.MoveMode.KeepAnchor)
        cursor.removeSelectedText()
        for paragraph in new:
            cursor.setBlockFormat(_block_format(paragraph))
            for text, target in paragraph.spans:
                cursor.insertText(text, self._format(paragraph, target))
            cursor.insertBlock()
        cursor.setBlockFormat(following)

    def _format(self, paragraph: _Paragraph, target: str) -> QTextCharFormat:
        colours, made = self._colours, QTextCharFormat()
        by_tone = {
            Tone.ALARM: colours.error,
            Tone.CHANGE: colours.changed_text,
            Tone.ASIDE: colours.muted,
        }
        colour = colours.accent if target else by_tone.get(paragraph.tone, colours.text)
        made.setForeground(QColor(colour))
        if paragraph.is_title:
            made.setFontWeight(QFont.Weight.Bold)
        if target:
            made.setAnchor(True)
            made.setAnchorHref(target)
        return made

    def _paragraphs(self, sections: Sequence[Section]) -> Iterator[_Paragraph]:
        for number, (title, lines, tone) in enumerate(sections):
            if title:
                yield _Paragraph((*self._spans(title),), tone, is_title=True, has_gap=number > 0)
            shown = lines if self.is_whole else lines[:_MOST_LINES]
            for position, line in enumerate(shown):
                has_gap = number > 0 and not title and position == 0
                yield _Paragraph((*self._spans(line),), tone, has_gap=has_gap)
            if left_out := len(lines) - len(shown):
                yield _Paragraph(((f"{left_out:,} more", _MORE),), tone)

    def _spans(self, line: Line) -> Iterator[tuple[str, str]]:
        names = 0
        for position, part in enumerate(line):
            if isinstance(part, str):
                yield _on_one_line(part), ""
            elif names == _MOST_NAMES and not self.is_whole:
                left_out = sum(isinstance(rest, Address) for rest in line[position:])
                yield f"{left_out:,} more", _MORE
                return
            else:
                names += 1
                target = self._targets.setdefault(part, str(len(self._targets)))
                yield _on_one_line(link_text(part, self._name_of(part))), target

    def _target(self, url: QUrl) -> Address | None:
        return next((at for at, target in self._targets.items() if target == url.path()), None)

    def _follow(self, url: QUrl) -> None:
        if target := self._target(url):
            self.entry_chosen.emit(target)
        else:
            self.more_wanted.emit()

    def _tell_target(self, url: QUrl) -> None:
        target = self._target(url)
        self.setToolTip(tooltip(target.entry) if target else "")


def _on_one_line(text: str) -> str:
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def _block_format(paragraph: _Paragraph) -> QTextBlockFormat:
    """A line that wraps is indented, so that it does not look like two."""
    made = QTextBlockFormat()
    made.setTopMargin(7 if paragraph.has_gap else 0)
    made.setLeftMargin(_INDENT)
    made.setTextIndent(-_INDENT)
    return made

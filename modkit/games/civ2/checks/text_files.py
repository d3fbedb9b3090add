"""Mistakes in LABELS.TXT, and text files saved in a way that the game misreads."""

import codecs
from collections.abc import Iterator

from modkit.games.civ2.data.saved_game import SavedGame
from modkit.games.civ2.data.text_files import FoundFile
from modkit.games.civ2.rules.game_calendar import GameCalendar
from modkit.model.findings import Finding, error, note, warning
from parsers.civ2 import labels_txt
from parsers.civ2.labels_txt import LabelsFile
from parsers.civ2.text_file import TextFile
from parsers.splice import Splice
from parsers.text import Encoding

_PUT_BACK = "Compare the file with the game's own, and put back the missing lines."

LABELS_MISSING = error("labels-missing", "{cause}, so the game has no names for {what}.", _PUT_BACK)
LABELS_SHORT = note(
    "labels-short",
    "The file declares {declared} labels and has {count}. Some texts are missing, and the months "
    "shift if a lost line lay above them (unverified).",
    _PUT_BACK,
)
LABELS_COMMENT = warning(
    "labels-comment",
    "Modkit skips this comment, but the game counts labels by line, so it may show every later "
    "one out of place (unverified).",
    "Move the comment above @LABELS.",
)
LABELS_SHIFTED = warning(
    "labels-shifted",
    "This blank line counts as a label, and there are more than the {declared} declared, so the "
    "later ones are probably out of place.",
    "Delete the blank line.",
)
UNICODE = warning(
    "text-file-is-unicode",
    "The file is saved as {codec}. The game reads single bytes, so {outcome}.",
    "Save it as ANSI.",
)


def labels(calendar: GameCalendar) -> Iterator[Finding]:
    own = calendar.save.text_files.labels
    if own is None or own.is_games:
        return
    yield from _lines_among_labels(own)
    if not calendar.is_scenario:
        return
    file, count = own.file, len(own.file.labels)
    if file.marker is None:
        yield LABELS_MISSING.at(
            own.place(1), cause="There is no @LABELS line", what="eras or months"
        )
    elif calendar.dates.is_monthly and count < labels_txt.MONTHS.stop:
        cause = f"There are {count} labels where {labels_txt.MONTHS.stop} are needed"
        yield LABELS_MISSING.at(own.place(file.marker.line), cause=cause, what="the months")
    elif file.count_line and count < (file.declared_count or 0):
        yield LABELS_SHORT.at(
            own.place(file.count_line.line), declared=file.declared_count, count=count
        )


def _lines_among_labels(own: FoundFile[LabelsFile]) -> Iterator[Finding]:
    file, declared = own.file, own.file.declared_count
    for comment in file.comments[:1]:
        yield LABELS_COMMENT.at(own.place(comment.line))
    # A label may be empty on purpose. Only one that pushes another past the count is a stray.
    if declared and file.word(declared):
        for blank in [label for label in file.labels[:declared] if not label.text][:1]:
            yield LABELS_SHIFTED.at(own.place(blank.line), declared=declared)


def encodings(save: SavedGame) -> Iterator[Finding]:
    texts, page = save.text_files, save.file.code_page
    for own in filter(
        None, (texts.rules, texts.labels, texts.events if save.file.scenario else None)
    ):
        file, encoding = own.file, own.file.encoding
        codec = "utf-8" if encoding.mark == codecs.BOM_UTF8 else encoding.codec
        if own.is_games or not codec.startswith("utf"):
            continue
        foreign = [line for line in file.lines if not line.uncommented().text.isascii()]
        if codec != "utf-8":
            line, outcome = 1, "it can read none of it"
        elif encoding.mark and file.lines and file.lines[0].marker:
            line, outcome = 1, f"the mark at its start hides {file.lines[0].marker}"
        elif foreign and not encoding.is_fallback:
            line, outcome = foreign[0].line, "it garbles the letters beyond A to Z, in names too"
        else:
            continue

        def recoded(file: TextFile = file) -> Splice:
            return Splice(0, len(file.data), Encoding(page).encode_for_game(file.text))

        fix, codec = own.fix_by(recoded, is_certain=True), codec.upper()
        yield UNICODE.at(own.place(line), fix, subject=own.path.name, codec=codec, outcome=outcome)

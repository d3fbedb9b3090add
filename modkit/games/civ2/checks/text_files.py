"""Mistakes in a scenario's own LABELS.TXT and RULES.TXT."""

from collections.abc import Iterator

from modkit.base.words import counted
from modkit.checks.cycles import cycles_in
from modkit.games.civ2.data.names import named
from modkit.games.civ2.data.prerequisites import advance_number, prerequisites_in
from modkit.games.civ2.data.saved_game import SavedGame
from modkit.games.civ2.data.text_files import FoundFile
from modkit.games.civ2.rules.game_calendar import GameCalendar
from modkit.model.findings import Finding, error, note, warning
from parsers.civ2 import labels_txt
from parsers.civ2.labels_txt import LabelsFile
from parsers.civ2.rules_txt import Gap, RulesFile
from schemas.civ2.rules_columns import DISABLED, NO_PREREQUISITE, PREREQUISITE_COLUMNS, TABLES

# The stock files have spare rows past a blank line, after the rows that the game needs.
_FIXED_ROWS = {
    "ENDWONDER": 28,
    "GOVERNMENTS": 7,
    "LEADERS": 21,
    "CARAVAN": 16,
    "ORDERS": 11,
    "DIFFICULTY": 6,
}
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
BLANK_LINE_IN_TABLE = warning(
    "blank-line-in-table",
    "A blank line ends @{table} after {rows}. Modkit shows the later rows, but the game may not "
    "read them.",
    "Delete the blank line.",
)
UNKNOWN_PREREQUISITE = warning(
    "unknown-prerequisite",
    "{name} names the advance '{code}', and no row has that code.",
    "Use an advance's code, nil for none, or no to disable it.",
)
PREREQUISITE_CYCLE = warning(
    "prerequisite-cycle",
    "Nobody can research these: {chain}.",
    "Break the circle, or use no if they are meant to be out of reach.",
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


def _gaps(own: FoundFile[RulesFile]) -> Iterator[Finding]:
    first_gaps: dict[str, Gap] = {}
    for gap in own.file.gaps:
        first_gaps.setdefault(gap.table, gap)
    for table, rows_before, line in first_gaps.values():
        if table in TABLES or rows_before < _FIXED_ROWS.get(table, 0):
            rows = counted(rows_before, "row")
            yield BLANK_LINE_IN_TABLE.at(own.place(line), table=table, rows=rows)


def rules(save: SavedGame) -> Iterator[Finding]:
    own = save.text_files.rules
    if own is None or own.is_games:
        return
    yield from _gaps(own)
    advances = own.file.rows("CIVILIZE")
    for table in ("CIVILIZE", "IMPROVE", "UNITS"):
        _, _, columns = TABLES[table]
        for row in own.file.rows(table) if advances else ():
            for cell, spec in zip(row.cells, columns, strict=False):
                is_code = cell.text.lower() not in (NO_PREREQUISITE, DISABLED)
                is_unknown = is_code and advance_number(cell.text) not in range(len(advances))
                if spec.name in PREREQUISITE_COLUMNS and is_unknown:
                    yield UNKNOWN_PREREQUISITE.at(
                        own.place(cell.line), name=row.text(0), code=cell.text
                    )
    for cycle in cycles_in(prerequisites_in(own.file)):
        chain = " needs ".join(named(save.names.advances, n, "Advance") for n in cycle)
        yield PREREQUISITE_CYCLE.at(own.place(advances[cycle[0]].cells[0].line), chain=chain)

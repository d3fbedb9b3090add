"""RULES.TXT's sections and rows. The game takes a fixed number of lines, whatever they hold."""

from collections.abc import Iterator
from dataclasses import replace

from modkit.base.words import counted
from modkit.games.civ2.checks.spelling import slips_from
from modkit.games.civ2.data.prerequisites import is_disabled
from modkit.games.civ2.data.saved_game import SavedGame
from modkit.games.civ2.data.text_files import FoundFile
from modkit.model.findings import Finding, Fix, Severity, error, warning
from parsers.civ2.rules_txt import RulesFile
from parsers.civ2.text_file import Span
from schemas.civ2.names import TERRAIN_CODES
from schemas.civ2.rules_columns import OPEN_ENDED_TABLES, ROWS_READ, TABLES

_QUITS = "The game quits while loading"
_AS_FIRST_WORDED = (
    "A blank line ends @{table} after {rows}. Modkit shows the later rows, but the game may not "
    "read them."
)
"""Baselines know the finding by this."""

SECTION_MISSING = error(
    "rules-section-missing",
    "There is no @{table} line. {outcome}.",
    "Put @{table} alone on the line above its rows.",
)
BLANK_LINE = warning(
    "blank-line-in-table",
    "A blank line comes after {rows} of @{table}. {outcome}.",
    "Delete the blank line.",
)
COMMENT = warning(
    "comment-in-table",
    "A comment line comes after {rows} of @{table}. {outcome}.",
    "Move the comment above @{table}, or to the end of a row.",
)
TOO_FEW_ROWS = error(
    "rules-table-short",
    "@{table} has {rows}, and the game takes {count} lines. {outcome}.",
    "Put back the row that is missing. To be rid of an entry, give it the prerequisite no.",
)
TOO_MANY_ROWS = warning(
    "rules-table-long",
    "The game takes {count} rows of @{table}, and ignores this one and any after it.",
    "Rows go by their position, so replace one instead of adding one.",
)
_FROM_STOCK = ("COSMIC", "CIVILIZE", "IMPROVE")
"""The game opens the file anew for these, and turns to its own where one is missing."""
_ENDED = {
    "UNITS": "It ends the table: the later types have no names and no hit points",
    "CIVILIZE": "It ends the table: the later advances are disabled",
}


def findings(save: SavedGame, own: FoundFile[RulesFile]) -> Iterator[Finding]:
    for table in tables_read(save):
        marker = own.file.markers.get(table)
        if marker is None or marker.text.upper() != f"@{table}":
            yield _missing(own, table, marker)
        if marker:
            yield from _gaps(save, own, table)
            yield from _length(save, own, table, marker)


def tables_read(save: SavedGame) -> list[str]:
    """Each further map of Test of Time has its own terrain."""
    further = [f"TERRAIN{n}" for n in range(save.file.grid.map_count, 4)]
    return [table for table in ROWS_READ if table not in further]


def is_short(save: SavedGame, rules: RulesFile, table: str) -> bool:
    count = save.rows_read(table) - (table == "COSMIC")  # Some of the game's own lack the last.
    return table not in OPEN_ENDED_TABLES and len(rules.rows(table)) < count


def _missing(own: FoundFile[RulesFile], table: str, marker: Span | None) -> Finding:
    file, wanted = own.file, f"@{table}"
    # Test of Time's further sections, such as @LEADERS2, are no slips.
    unknown = [name for name in file.markers if name not in ROWS_READ and name.isalpha()]
    misspelt = (file.markers[name] for name in slips_from(table, unknown))
    unmarked = (line.stripped() for line in file.lines if line.text.strip().upper() == table)
    line = marker or next(misspelt, None) or next(unmarked, None)
    fix = own.fix_line(line, wanted, is_certain=True) if line else None
    is_replaced = table in _FROM_STOCK
    outcome = (
        "The game uses its own table instead" if is_replaced else "The game crashes while loading"
    )
    finding = SECTION_MISSING.at(
        own.place(line.line if line else 1), fix, table=table, outcome=outcome
    )
    return replace(finding, severity=Severity.WARNING) if is_replaced else finding


def _gaps(save: SavedGame, own: FoundFile[RulesFile], table: str) -> Iterator[Finding]:
    file = own.file
    for gap in file.gaps(table, save.rows_read(table))[:1]:
        number = sum(row.line < gap.line for row in file.rows(table))
        is_fatal = _has_codes(table, number) and gap.text.count(",") < 3
        shift = "The game takes it for a row, and the later ones shift"
        outcome = _ENDED.get(table) or (
            f"{_QUITS}, as it takes that for a row" if is_fatal else shift
        )
        rows, place = counted(number, "row"), own.place(gap.line)
        if gap.text.strip():
            finding = COMMENT.at(
                place, _comment_fix(own, table, gap), table=table, rows=rows, outcome=outcome
            )
        else:
            fix = own.fix(file.whole_lines(gap.line, gap.line), "", is_certain=True)
            subject = _AS_FIRST_WORDED.format(table=table, rows=rows)
            finding = BLANK_LINE.at(
                place, fix, subject=subject, table=table, rows=rows, outcome=outcome
            )
        finding = finding.about(entry_id(table, number))
        yield replace(finding, severity=Severity.ERROR) if is_fatal else finding


def _comment_fix(own: FoundFile[RulesFile], table: str, comment: Span) -> Fix | None:
    """Moves it above the marker. A row that was commented out may rather be wanted back."""
    above = own.file.whole_lines(own.file.markers[table].line, comment.line - 1)
    span = own.file.whole_lines(above.line, comment.line)
    lines = (line.text for line in own.file.lines[above.line - 1 : comment.line - 1])
    text = "".join(f"{line}\n" for line in (comment.text, *lines))
    return own.fix(span, text, is_certain=comment.text.count(",") < 3)


def _has_codes(table: str, number: int) -> bool:
    """Whether the game looks for a code in this row, and quits if it finds none."""
    is_terrain = table.startswith("TERRAIN") and number < len(TERRAIN_CODES)
    return is_terrain or table in ("IMPROVE", "ENDWONDER")


def _length(
    save: SavedGame, own: FoundFile[RulesFile], table: str, marker: Span
) -> Iterator[Finding]:
    rows, count = own.file.rows(table), save.rows_read(table)
    if is_short(save, own.file, table):
        last = rows[len(TERRAIN_CODES) - 1 :][:1]
        is_terrain_lost = not last or len(last[0].cells) < len(TABLES["TERRAIN"][2])
        is_fatal = _has_codes(table, 0 if is_terrain_lost else count)
        outcome = _QUITS if is_fatal else "The rows after the missing one shift"
        said = {"table": table, "rows": counted(len(rows), "row"), "count": count}
        finding = TOO_FEW_ROWS.at(own.place(marker.line), subject=table, outcome=outcome, **said)
        yield finding if is_fatal else replace(finding, severity=Severity.WARNING)
    elif table in TABLES and len(rows) > count and rows[count].line == rows[count - 1].line + 1:
        if table == "CIVILIZE" and is_disabled(own.file, count):
            return  # The game's own scenarios have such a spare row.
        finding = TOO_MANY_ROWS.at(own.place(rows[count].line), table=table, count=count)
        yield finding.about(entry_id(table, count))


def entry_id(table: str, number: int) -> str:
    """Nothing for a table whose rows are no entries."""
    return f"{TABLES[table][0]}:{number}" if table in TABLES else ""

"""Mistakes in a scenario's own LABELS.TXT and RULES.TXT."""

from collections.abc import Iterator

from modkit.checks.cycles import cycles_in
from modkit.civ2.checks.plan import Plan
from modkit.civ2.contents import Contents
from modkit.civ2.names import named
from modkit.civ2.prerequisites import advance_number, prerequisites_in
from modkit.findings import Finding, error, note, warning
from parsers.civ2 import labels_txt
from schemas.civ2.rules_columns import (
    ADVANCE,
    DISABLED,
    IMPROVEMENT,
    NO_PREREQUISITE,
    PREREQUISITE_COLUMNS,
    UNIT_TYPE,
)

_TABLES = {"CIVILIZE": ADVANCE, "IMPROVE": IMPROVEMENT, "UNITS": UNIT_TYPE}
_PUT_BACK = "Compare the file with the game's own, and put back the missing lines."

LABELS_MISSING = error("labels-missing", "{cause}, so the game has no names for {what}.", _PUT_BACK)
LABELS_SHORT = note(
    "labels-short",
    "The file declares {declared} labels and has {count}. Some texts are missing, and the months "
    "shift if a lost line lay above them (unverified).",
    _PUT_BACK,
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


def labels(plan: Plan) -> Iterator[Finding]:
    own = plan.contents.companions.labels
    if own is None or own.is_games or not plan.is_scenario:
        return
    file, count = own.file, len(own.file.labels)
    if file.marker is None:
        yield LABELS_MISSING.at(
            own.place(1), cause="There is no @LABELS line", what="eras or months"
        )
    elif plan.dates.is_monthly and count < labels_txt.MONTHS.stop:
        cause = f"There are {count} labels where {labels_txt.MONTHS.stop} are needed"
        yield LABELS_MISSING.at(own.place(file.marker.line), cause=cause, what="the months")
    elif file.count_line and count < (file.declared_count or 0):
        yield LABELS_SHORT.at(
            own.place(file.count_line.line), declared=file.declared_count, count=count
        )


def rules(contents: Contents) -> Iterator[Finding]:
    own = contents.companions.rules
    if own is None or own.is_games:
        return
    advances = own.file.rows("CIVILIZE")
    for table, columns in _TABLES.items():
        for row in own.file.rows(table) if advances else ():
            for cell, spec in zip(row.cells, columns, strict=False):
                is_code = cell.text.lower() not in (NO_PREREQUISITE, DISABLED)
                is_unknown = is_code and advance_number(cell.text) not in range(len(advances))
                if spec.name in PREREQUISITE_COLUMNS and is_unknown:
                    yield UNKNOWN_PREREQUISITE.at(
                        own.place(cell.line), name=row.text(0), code=cell.text
                    )
    for cycle in cycles_in(prerequisites_in(own.file)):
        chain = " needs ".join(named(contents.names.advances, n, "Advance") for n in cycle)
        yield PREREQUISITE_CYCLE.at(own.place(advances[cycle[0]].cells[0].line), chain=chain)

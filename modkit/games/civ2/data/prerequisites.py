"""Which advance needs which, by RULES.TXT."""

from parsers.civ2.rules_txt import RulesFile
from schemas.civ2.names import ADVANCE_CODES
from schemas.civ2.rules_columns import ADVANCE, DISABLED, PREREQUISITE_COLUMNS

_COLUMNS = [column for column, spec in enumerate(ADVANCE) if spec.name in PREREQUISITE_COLUMNS]
_NUMBERS = {code: number for number, code in enumerate(ADVANCE_CODES)}


def advance_number(code: str) -> int | None:
    return _NUMBERS.get(code)


def prerequisites_in(rules: RulesFile) -> dict[int, list[int]]:
    """A disabled advance has none, whatever its second cell says."""
    return {
        number: [n for column in _COLUMNS if (n := advance_number(row.text(column))) is not None]
        for number, row in enumerate(rules.rows("CIVILIZE"))
        if row.text(_COLUMNS[0]) != DISABLED
    }


def is_disabled(rules: RulesFile, advance: int) -> bool:
    """So are the advances past the last row."""
    rows = rules.rows("CIVILIZE")[advance : advance + 1]
    return not rows or any(rows[0].text(column) == DISABLED for column in _COLUMNS)

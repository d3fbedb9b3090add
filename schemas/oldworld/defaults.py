"""What Old World assumes for a number or switch that is left out, and the numbers that are special.

The game's code sets each default, and only some are known. Any other is presumed to be 0.
"""

import re
from dataclasses import replace

from schemas.fields import FieldSpec, ValueType
from schemas.oldworld.events import SUBJECT_NUMBERS

_NO_LIMIT = ""
# From the game's template comments, for files that have lost them.
_KNOWN = {
    "eventstory/iTriggerExtra": "-1",
    "eventstory/iImageSubject": "0",
    "eventstory/iImageExtra": "-1",
    "eventstory/iImageOther": "-1",
    "eventstory/iLookAtSubject": "-1",
    "eventstory/iPriority": "1",
    "eventstory/iWeight": "0",
    "stat/iMax": _NO_LIMIT,
}
# Inferred: the game's entries write these only as 0, or could not do without them.
_INFERRED = {
    "nation/bPlayable": "1",
    "subject/iMaxPlayerWars": _NO_LIMIT,
    "gameoption/bSinglePlayer": "1",
    "gameoption/bMultiPlayer": "1",
    "mapoptionsmulti/bSinglePlayerValid": "1",
    "mapoptionsmulti/bMultiPlayerValid": "1",
    "mapoptionssingle/bSinglePlayerValid": "1",
    "mapoptionssingle/bMultiPlayerValid": "1",
}
_SPECIAL = {
    "eventstory/iLookAtSubject": {"-1": "the first valid subject"},
    "eventstory/iRepeatTurns": {"-1": "once a game"},
    "eventstory/iRepeatTurnsAll": {"-1": "once a game"},
    "eventstory/iProb": {"0": "always"},
    "eventstory/iWeight": {"0": "never drawn", "-1": "never drawn"},
    "eventstory/iMaxTurns": {"0": "no limit"},
    "eventlink/iTurnLimit": {"0": "no limit"},
    "eventlevel/iTurns": {"-1": "never (unverified)"},
    "bonus/iTradeTurns": {"0": "as TRADE_TURNS"},
    "bonus/iTributeTurns": {"0": "as TRIBUTE_TURNS"},
}

_VALUE = r"(-?[0-9]{1,9}(?:\.[0-9]+)?|true|false|no limit)\b"
_STATED = re.compile(
    rf"(?:^|[.(]\s*|\n)(?:defaults? (?:to|is) {_VALUE}|{_VALUE} is the default)", re.IGNORECASE
)
_WORDS = {"true": "1", "false": "0", "no limit": _NO_LIMIT}


def with_default(table: str, spec: FieldSpec, comment: str) -> FieldSpec:
    """One of an entry's own fields. The template's comment has the last word."""
    if spec.type in (ValueType.TEXT, ValueType.GROUP):
        return spec
    name = f"{table}/{spec.name}"
    known, inferred, special = _KNOWN.get(name), _INFERRED.get(name), _SPECIAL.get(name, {})
    if stated := _STATED.search(comment):
        value = (stated[1] or stated[2]).lower()
        known = _WORDS.get(value, value)
    if table in SUBJECT_NUMBERS and SUBJECT_NUMBERS[table].fullmatch(spec.name):
        inferred, special = "-1", special or {"-1": "no subject"}
    default = inferred if known is None else known
    if default == _NO_LIMIT:
        special = {_NO_LIMIT: "no limit"}
    caveat = "Its default is unverified." if known is None and inferred is not None else ""
    return replace(
        spec,
        unset_value=default,
        is_default_known=known is not None,
        special=special,
        help=f"{spec.help} {caveat}".strip(),
    )

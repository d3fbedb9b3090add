"""A value as a cell, and a cell as a value once a spreadsheet has had its way with it."""

import re
import unicodedata
from decimal import Decimal

from modkit.spreadsheets.encodings import Dialect, is_lost_in_encoding
from schemas.fields import FieldSpec, ValueType, is_decimal, read_boolean

PLAIN_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,10})(\.[0-9]+)?")
# A formula, or digits that would turn into a date, a time, a percentage or another number.
_REINTERPRETED = re.compile(r"[=+\-@'\t\r].*|[0-9][0-9 .,:/%eE+-]*", re.DOTALL)
_FAILED_FORMULA = re.compile(
    r"#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL|ERROR)!|###+)|Err:5\d\d"
)
_GROUPED = r"[+-]?[1-9][0-9]{{0,2}}(?:[{0}][0-9]{{3}})+(?:[{1}][0-9]+)?"
_SPACES = " \u00a0\u202f'\u2019"
_TRUE = ("true", "wahr", "vrai", "verdadero", "vero", "verdadeiro", "waar", "prawda", "истина")
_FALSE = ("false", "falsch", "faux", "falso", "onwaar", "fałsz", "ложь")
_SWITCHES = dict.fromkeys(_TRUE, "1") | dict.fromkeys(_FALSE, "0")
_LONGEST_CELLS = (32_767, 50_000, 65_535)  # Of Excel, Google Sheets and older LibreOffice.


def guarded(text: str) -> str:
    """With an apostrophe in front, if a spreadsheet would not leave it as it is."""
    return f"'{text}" if _needs_guard(text) else text


def unguarded(cell: str) -> str:
    text = with_plain_line_ends(cell.strip())
    return text[1:] if text.startswith("'") and _needs_guard(text[1:]) else text


def is_untouched(cell: str, old: str) -> bool:
    return cell == old or with_plain_line_ends(old) in (unguarded(cell), cell.strip())


def value_of(cell: str, old: str, spec: FieldSpec, dialect: Dialect) -> str:
    """The text to store: `old` if the cell only respells it. Raises ValueError if in doubt."""
    text = unguarded(cell)
    if not text:
        return ""
    if _FAILED_FORMULA.fullmatch(text):
        raise ValueError(f"it holds the spreadsheet's error {text}, not a value")
    if spec.type is ValueType.BOOLEAN:
        text = spec.accept(re.sub(r"^([01])[.,]0+$", r"\1", as_digit(text)))
        return old if read_boolean(old) == read_boolean(text) else text
    if spec.type in (ValueType.INTEGER, ValueType.DECIMAL):
        return _number(text, old, spec, dialect)
    # The games' fonts have no combining accents, which text from a Mac may use.
    text = unicodedata.normalize("NFC", text)
    if _is_respelt(text, old) or _is_cut(cell, old) or is_lost_in_encoding(text, old, dialect):
        return old
    return spec.accept(text)


def as_digit(text: str) -> str:
    """1 or 0 for a word that means true or false. Other text stays."""
    return _SWITCHES.get(text.lower(), text)


def _needs_guard(text: str) -> bool:
    is_special = _REINTERPRETED.fullmatch(text) or _FAILED_FORMULA.fullmatch(text)
    return bool(is_special) and not PLAIN_NUMBER.fullmatch(text)


def with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _readings(text: str) -> dict[str, str]:
    """The number that a text is under each decimal mark, written as the games write it."""
    text, found = text.replace("\u2212", "-"), {}
    for mark, other in (".,", ",."):
        is_grouped = re.fullmatch(_GROUPED.format(other + _SPACES, mark), text)
        bare = re.sub(f"[{other}{_SPACES}]", "", text) if is_grouped else text
        # The limit on the exponent keeps a slip from becoming a number of a billion digits.
        is_modest = not re.search(r"[eE][+-]?[0-9]{4}", bare)
        if other not in bare and is_modest and is_decimal(bare.replace(mark, ".")):
            found[mark] = bare.replace(mark, ".")
    return found


def _number(text: str, old: str, spec: FieldSpec, dialect: Dialect) -> str:
    readings, is_whole = _readings(text), spec.type is ValueType.INTEGER
    if not readings:
        return spec.accept(text)
    before = _readings(old).get(".")
    numbers = sorted(set(map(Decimal, readings.values())))
    written = readings.get(dialect.decimal_mark) or next(iter(readings.values()))
    if len(numbers) > 1:
        # 1,000 or 1.000. It is settled only if the file's habit and the field's type agree.
        fraction, thousands = numbers[::-1] if text.startswith(("-", "\u2212")) else numbers
        likely = thousands if is_whole else fraction
        if before and Decimal(before) == likely:
            return old
        if Decimal(written) != likely:
            raise ValueError(
                f"'{text}' may be {fraction.normalize():f} or {thousands}. "
                "Write it without a thousands separator, and not with three decimals."
            )
    number = Decimal(written)
    if before and Decimal(before) == number:
        return old
    if is_whole and "e" in text.lower():
        raise ValueError(f"'{text}' may have been rounded. Write the number in full.")
    if is_whole:
        return spec.accept(str(int(number)) if number == int(number) else text)
    return spec.accept(written)


def _is_respelt(text: str, old: str) -> bool:
    """A spreadsheet does not know that a field is text, and writes `TRUE` or `1,5` there too."""
    if old.lower() in ("true", "false"):
        return _SWITCHES.get(text.lower()) == _SWITCHES[old.lower()]
    if not PLAIN_NUMBER.fullmatch(old):
        return text == unicodedata.normalize("NFC", old)
    return any(Decimal(old) == Decimal(number) for number in _readings(text).values())


def _is_cut(cell: str, old: str) -> bool:
    """Whether the cell is as much of `old` as a spreadsheet holds. An edit of that much raises."""
    text, whole = unguarded(cell), with_plain_line_ends(old)
    if len(cell) < _LONGEST_CELLS[0] // 2:
        return False
    forms = (cell, with_plain_line_ends(cell), text)
    sizes = {
        n for form in forms for n in (len(form), len(form.encode("utf-16-le", "replace")) // 2)
    }
    is_full = not sizes.isdisjoint(_LONGEST_CELLS)
    if is_full and whole.startswith(text):
        return True
    lacks_its_end = len(text) <= _LONGEST_CELLS[0] < len(whole) and whole[-50:] not in text
    if is_full or lacks_its_end:
        raise ValueError(
            "the text seems to have been cut at the most that a spreadsheet's cell holds. "
            "Change so long a text in the window, or with `modkit text`."
        )
    return False

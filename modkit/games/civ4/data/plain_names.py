"""Names for when the game's text is not at hand."""

import re

_NUMERAL = re.compile(r"X{0,2}(IX|IV|V?I{0,3})")


def spelt_out(identifier: str) -> str:
    """`LOUIS_XIV` is Louis XIV."""
    first, *rest = identifier.split("_")
    return " ".join([first.title(), *(w if _NUMERAL.fullmatch(w) else w.title() for w in rest)])

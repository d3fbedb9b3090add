"""The code page that the user chooses for text that does not name its own."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from modkit.base.errors import ModkitError
from modkit.storage import settings
from parsers import code_pages

TITLES = {page: f"{title} ({page[2:]})" for page, title in code_pages.TITLES.items()}
_SETTING = "code_pages"


def code_page_named(name: str | int | None) -> str | None:
    if name is None:
        return None
    if codec := code_pages.codec_named(str(name)):
        return codec
    known = ", ".join(TITLES.values())
    raise ModkitError(f"'{name}' is not a code page that Modkit can use. Windows has {known}.")


def hints_on(texts: Iterable[str], chosen: str | None) -> list[str]:
    """Nothing in such a file tells its code page, so the user is asked and nothing is guessed."""
    is_western = chosen is None and code_pages.of_system() == code_pages.WESTERN
    if is_western and any(map(code_pages.looks_garbled, texts)):
        return [f"Some of the text does not seem to be Western. {code_pages.HOW_TO_CHOOSE}"]
    return []


def remembered_for(path: Path) -> str | None:
    page = settings.recall(_SETTING, {}).get(str(path))
    return code_pages.codec_named(page) if isinstance(page, str) else None


def remember_for(path: Path, code_page: str | None) -> None:
    if code_page != remembered_for(path):
        with suppress(ModkitError):  # Not being able to remember is no reason not to open.
            settings.remember_under(_SETTING, str(path), code_page)

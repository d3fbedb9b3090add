"""Windows code pages: those of the games' text that does not name its own encoding."""

import codecs
import locale
import re
import sys
from contextlib import suppress

WESTERN, CYRILLIC = "cp1252", "cp1251"
TITLES = {
    WESTERN: "Western European",
    "cp1250": "Central European",
    CYRILLIC: "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "cp936": "Simplified Chinese",
    "cp949": "Korean",
    "cp950": "Traditional Chinese",
}
HOW_TO_CHOOSE = "Choose its code page with --code-page, or in the File menu."

# Windows takes each of these standards to mean a wider code page of its own.
_WIDER = {
    "ascii": WESTERN,
    "iso8859-1": WESTERN,
    "iso8859-9": "cp1254",
    "tis-620": "cp874",
    "shift_jis": "cp932",
    "gb2312": "cp936",
    "gbk": "cp936",
    "euc_kr": "cp949",
    "big5": "cp950",
}
_SPELLINGS = {"windows-31j": "cp932", "x-sjis": "cp932", "windows-874": "cp874", "874": "cp874"}
# These spell one text in several ways, so an edit could not find its bytes again.
_ESCAPING = ("utf-7", "idna", "hz", "iso2022", "unicode-escape", "raw-unicode-escape")
# Four accented letters in a row, or three of the first bytes of Japanese letters.
_NO_WESTERN_WORD = re.compile("[\xc0-\xff]{4}|(?:[\x81\x8d\x8f\x90ƒ‚ˆ‰Š‹ŒŽ˜].){3}")  # noqa: RUF001

# Five bytes of the Western page have no letter. Python refuses them; Windows reads them as Latin-1.
_WHOLE_WESTERN = "cp1252_as_on_windows"
_LETTERS = "".join(bytes([byte]).decode(WESTERN, "ignore") or chr(byte) for byte in range(256))
_BYTES = codecs.charmap_build(_LETTERS)
_CODEC = codecs.CodecInfo(
    lambda text, errors="strict": codecs.charmap_encode(text, errors, _BYTES),
    lambda data, errors="strict": codecs.charmap_decode(data, errors, _LETTERS),
    name=WESTERN,
)
codecs.register({_WHOLE_WESTERN: _CODEC}.get)


def as_on_windows(codec: str) -> str:
    """The name under which Python reads an encoding as the games do."""
    return _WHOLE_WESTERN if codec == WESTERN else codec


def codec_named(name: str) -> str | None:
    """As Windows understands the name. None if it is unknown, or does not keep ASCII as it is."""
    with suppress(LookupError, ValueError):
        codec = codecs.lookup(_SPELLINGS.get(name.lower(), name)).name
        if "<?xml".encode(codec) == b"<?xml" and not codec.startswith(_ESCAPING):
            return _WIDER.get(codec, codec)
    return None


def of_system() -> str:
    """The one that a game on this computer would use."""
    codec = codec_named(locale.getencoding()) if sys.platform == "win32" else None
    return codec if codec in TITLES else WESTERN


def looks_garbled(text: str) -> bool:
    """Whether another script seems to have been read as Western. It only prompts a hint."""
    return _NO_WESTERN_WORD.search(text) is not None

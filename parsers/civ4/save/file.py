"""A save's container and header, which can be read without any XML."""

import re
import struct
import zlib

from parsers.civ4.save import layout
from parsers.civ4.save.scanner import Record, Scanner
from parsers.code_pages import WESTERN
from parsers.errors import ParseError
from parsers.limits import CIV4_SAVE_BODY_BYTES, CIV4_SAVE_HEADER_BYTES, megabytes
from parsers.privacy import wide_addresses, without_addresses
from parsers.text import Encoding

HUMAN = 3
_FIRST_VERSION = 300
_MOST_SLOTS = 127  # A plot stores its owner in a signed byte.
_OPTION_COUNTS = sorted(range(1, 129), key=lambda count: abs(count - 24))
_FLUSH_MARK = b"\0\0\xff\xff"
_CHECKSUM = re.compile(rb" \0\0\0[0-9a-fA-F]{32}")
_CHUNK = Scanner(layout.CHUNK)


def text_of(record: Record, field: str) -> str:
    """A name. It ends at a NUL, so that a damaged length cannot reach into a password."""
    text = record.raw(field).decode("utf-16-le", "replace").partition("\0")[0]
    return without_addresses(text)


class SaveFile:
    """A save's header and inflated body, which offsets count in as one run of bytes: `data`."""

    def __init__(self, file: bytes, code_page: str = WESTERN) -> None:
        self.preamble = _part("header", Scanner(layout.PREAMBLE), file, 0)
        self.version = self.preamble["version"]
        mod = self.preamble.raw("mod").partition(b"\0")[0]
        self.mod = Encoding(code_page).decode(mod, "replace")
        if self.version < _FIRST_VERSION and not self.mod:
            raise ParseError(
                f"header: this is save version {self.version}, and Modkit reads only those of "
                "Beyond the Sword (302), not of Warlords or the original game",
                offset=0,
            )
        self.core_start = self.preamble.offset("core") + 4
        self.body_start = self.preamble.end + 4
        core = file[: self.preamble.end]
        if len(core) > CIV4_SAVE_HEADER_BYTES:
            raise ParseError("header: it is too large to be a save's", offset=self.core_start - 4)
        part = (
            f"settings, which the DLL of {self.mod} may store otherwise" if self.mod else "settings"
        )
        self.settings = _part(part, Scanner(layout.SETTINGS), core, self.core_start)
        self.setup = _find_setup(core, self.settings.end)
        """The turn and the player slots. None if a mod's DLL stores more in the header."""
        if self.setup is None and not self.mod:
            cause = "header: the list of players is damaged"
            raise ParseError(cause, offset=self.settings.end)
        compressed, self.trailer_start = _chunks(file, self.body_start)
        trailer = _part("trailer", Scanner(layout.TRAILER), file, self.trailer_start)
        if not _CHECKSUM.search(file, trailer.end):
            cause = "trailer: the file is cut short or damaged, as it lacks its checksum"
            raise ParseError(cause, offset=trailer.end)
        self.data = file[: self.body_start] + _inflate(compressed, self.body_start)

    @property
    def slots(self) -> int:
        return len(self.setup.numbers("status")) if self.setup else 0

    @property
    def options(self) -> bytes:
        return self.data[self.settings.end : self.setup.starts[0]] if self.setup else b""

    def private_spans(self) -> list[slice]:
        """Passwords and mail settings, with the names beside them, which people type freely."""
        settings, setup = self.settings, self.setup
        return [
            self.preamble.span("locks"),
            slice(settings.offset("name"), settings.offset("world")),
            slice(setup.offset("leader_names"), setup.span("addresses").stop)
            if setup
            else slice(settings.end, self.body_start),
            *wide_addresses(self.data),
        ]


def _part(name: str, scanner: Scanner, data: bytes, start: int) -> Record:
    try:
        return scanner.read(data, start)
    except ParseError as error:
        cause = f"{name}: the file is cut short or damaged: {error.cause}"
        raise ParseError(cause, offset=min(error.offset or 0, len(data))) from error


def _find_setup(core: bytes, start: int) -> Record | None:
    """Neither the options nor the slots are counted, but only the right numbers fill the core."""
    one_slot = layout.slot_numbers(1)
    size, status = one_slot.sizeof(), Scanner(one_slot).fields["status"][1]
    for slots in range(2, min(_MOST_SLOTS, (len(core) - start) // size) + 1):
        states = struct.unpack_from(f"<{slots}I", core, len(core) - slots * (size - status))
        if not 0 < max(states) <= HUMAN:
            continue
        scanner = Scanner(layout.setup(slots))
        for options in _OPTION_COUNTS:
            if max(core[start : start + options]) > 1:
                continue
            try:
                setup = scanner.read(core, start + options)
            except ParseError:
                continue
            if setup.end == len(core):
                return setup
    return None


def _chunks(file: bytes, position: int) -> tuple[bytes, int]:
    """The compressed body without its length words, and where it ends."""
    chunks = []
    while True:
        chunk = _part("body", _CHUNK, file, position)
        chunks.append(chunk.raw("compressed"))
        position = chunk.end
        if not chunks[-1]:
            return b"".join(chunks), position


def _inflate(compressed: bytes, offset: int) -> bytes:
    """The game only flushes its stream, so there is no final block and no sum to check."""
    stream = zlib.decompressobj()
    try:
        body = stream.decompress(compressed, CIV4_SAVE_BODY_BYTES + 1)
    except zlib.error as error:
        cause = f"body: the compressed data is damaged ({str(error).rpartition(': ')[2]})"
        raise ParseError(cause, offset=offset) from error
    if len(body) > CIV4_SAVE_BODY_BYTES:
        cause = f"body: it inflates past Modkit's limit of {megabytes(CIV4_SAVE_BODY_BYTES)}"
        raise ParseError(cause, offset=offset)
    if not (stream.eof or compressed.endswith(_FLUSH_MARK)):
        raise ParseError("body: the compressed data is cut short or damaged", offset=offset)
    return body

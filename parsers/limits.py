"""How much Modkit reads before it refuses. All are far above real files."""

FILE_BYTES = 100_000_000
FOLDER_DEPTH = 64
TEXT_LINES = 2_000_000
CIV2_TEXT_LINES = 50_000
SCRIPT_BYTES = 10_000_000
SCRIPT_LINES = 500_000
ARCHIVE_INDEX_BYTES = 20_000_000
"""Enough for some 200,000 files."""
XML_DEPTH = 32
"""Real files reach 8. Each level takes several of the 1,000 calls that Python allows."""
XML_TAGS = 6_000_000
"""And as many attributes. A tree's memory goes by these, and not by the file's size."""
SCHEMA_DEPTH = 32
SCHEMA_FIELDS = 100_000
"""With each tag counted wherever it may appear, since a few lines can declare billions."""
CIV4_SAVE_HEADER_BYTES = 256_000
CIV4_SAVE_BODY_BYTES = 64_000_000
CIV4_SAVE_RECORDS = 200_000
MAP_PLOTS = 250_000
HEX_MAP_SIDE = 256
"""In tiles. It bounds the picture that a wild number could ask for."""
PICTURE_PIXELS = 4096 * 4096
CALENDAR_TURNS = 100_000


def megabytes(limit: int) -> str:
    return f"{limit / 1_000_000:,g} MB"

"""Mutators that reach inside compressed files and databases, and pack them again."""

import io
import sqlite3
import struct
import zipfile
import zlib
from contextlib import closing
from random import Random

from fuzz import mutating
from parsers.civ4.save.file import SaveFile


def civ4_save(data: bytes, random: Random) -> bytes:
    if random.random() < 0.3:
        return mutating.binary(data, random)
    save, packer = SaveFile(data), zlib.compressobj(1)
    body = bytearray(save.data[save.body_start :])
    if random.random() < 0.3:
        body = bytearray(mutating.binary(bytes(body), random))
    else:  # Zeros are mostly empty lists. Changing only values keeps the walk in step more often.
        for at in random.choices(range(len(body) - 4), k=random.choice((50, 500))):
            if body[at]:
                body[at : at + 2] = struct.pack("<q", random.choice(mutating.NUMBERS))[:2]
    packed = packer.compress(body) + packer.flush(zlib.Z_SYNC_FLUSH)
    chunks = struct.pack("<I", len(packed)) + packed + bytes(4)
    return data[: save.body_start] + chunks + data[save.trailer_start :]


def archive(data: bytes, random: Random) -> bytes:
    """A zip whose last member is XML or JSON."""
    if random.random() < 0.3:
        return mutating.binary(data[::-1], random)[::-1]  # A zip's directory is at its end.
    with zipfile.ZipFile(io.BytesIO(data)) as old:
        members = {name: old.read(name) for name in old.namelist()}
        method = old.infolist()[0].compress_type
    last = [*members][-1]
    mutate = mutating.stored if last.endswith(".json") else mutating.xml
    return zipped(members | {last: mutate(members[last], random)}, method)


def database(data: bytes, random: Random) -> bytes:
    """The cache's SQLite file: any of its bytes, its pages, its schema or a row's values."""
    roll = random.random()
    if roll < 0.25:
        return mutating.binary(data, random)
    if roll < 0.7:
        return _with_damaged_pages(data, random)
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        connection.deserialize(data)
        if roll < 0.8:
            [(schema,)] = connection.execute("SELECT sql FROM sqlite_master WHERE type = 'table'")
            damaged = mutating.words(schema.encode(), random).decode()
            connection.execute("PRAGMA writable_schema = ON")
            connection.execute("UPDATE sqlite_master SET sql = ? WHERE type = 'table'", [damaged])
        else:
            _damage_rows(connection, random)
        return connection.serialize()


def _with_damaged_pages(data: bytes, random: Random) -> bytes:
    """A page starts with its links. A power cut leaves whole pages blank or out of date."""
    size = int.from_bytes(data[16:18])
    pages = [data[start : start + size] for start in range(0, len(data), size)]
    for _ in range(random.choice((1, 2, 8))):
        number = random.randrange(random.choice((3, len(pages))))  # The header and the two roots.
        page = bytearray(pages[number])
        link = random.randrange(len(pages) + 1) % 256
        page[random.randrange(16 if number else 116)] = random.choice((link, 0, 128, 255))
        pages[number] = random.choice((bytes(page), bytes(page), bytes(size), random.choice(pages)))
    return b"".join(pages)


def _damage_rows(connection: sqlite3.Connection, random: Random) -> None:
    rows = connection.execute("SELECT rowid, * FROM results")
    columns, cells = [column[0] for column in rows.description], rows.fetchall()
    for row in random.choices(cells, k=random.choice((1, 8, 64))):
        position = random.randrange(1, len(columns))
        odd = (None, 1.5, b"", random.choice(mutating.WORDS), random.choice(mutating.NUMBERS))
        value = random.choice((*odd, random.choice(cells)[position]))
        statement = f"UPDATE OR REPLACE results SET {columns[position]} = ? WHERE rowid = ?"
        connection.execute(statement, (value, row[0]))


def zipped(members: dict[str, bytes], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as new:
        for name, contents in members.items():
            new.writestr(zipfile.ZipInfo(name), contents, method)
    return buffer.getvalue()

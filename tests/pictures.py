"""The corpus has no pictures, so the tests paint their own."""

import struct
from io import BytesIO

from PIL import Image

from tests.helpers import write

RED, GREEN, BLUE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)


def paint(path, colour, size=(64, 64), **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGBA", size, colour).save(path, **options)
    return path


def add_units(assets, button):
    """Two units that share an art definition."""
    group = "<UnitMeshGroup><EarlyArtDefineTag>ART_X</EarlyArtDefineTag></UnitMeshGroup>"
    units = "".join(
        f"<UnitInfo><Type>{name}</Type><UnitMeshGroups>{group}</UnitMeshGroups></UnitInfo>"
        for name in ("UNIT_A", "UNIT_B")
    )
    write(assets / "XML/Units/CIV4UnitInfos.xml", f"<Root><UnitInfos>{units}</UnitInfos></Root>")
    art = f"<UnitArtInfo><Type>ART_X</Type><Button>{button}</Button></UnitArtInfo>"
    write(
        assets / "XML/Art/CIV4ArtDefines_Unit.xml",
        f"<Root><UnitArtInfos>{art}</UnitArtInfos></Root>",
    )


def picture(colour, size=(64, 64)):
    stream = BytesIO()
    Image.new("RGBA", size, colour).save(stream, "DDS")
    return stream.getvalue()


def archive(files, shift=1):
    """An FPK with these contents, by their names."""
    names = [bytes(byte + shift for byte in name.encode("cp1252")) for name in files]
    records = [struct.pack("<I", len(name)) + name + b"\3" * (-len(name) % 4) for name in names]
    offset = 13 + sum(len(record) + 16 for record in records)
    index = struct.pack("<I4sBI", 4, b"FPK_", shift, len(files))
    for record, contents in zip(records, files.values(), strict=True):
        index += record + struct.pack("<8x2I", len(contents), offset)
        offset += len(contents)
    return index + b"".join(files.values())

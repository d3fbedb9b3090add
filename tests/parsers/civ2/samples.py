"""Saves of each edition, packed by hand at the format's offsets, without Modkit's layouts."""

import struct

CLASSIC, FANTASTIC_WORLDS, GOLD, TEST_OF_TIME, PATCH_PROJECT = 0x27, 0x28, 0x2C, 0x32, 0x33
EDITIONS = (0x26, CLASSIC, FANTASTIC_WORLDS, GOLD, 0x31, TEST_OF_TIME, PATCH_PROJECT)
WIDTH, HEIGHT, AREA = 6, 5, 15  # The width is doubled.


def record(size, *fields):
    """Zeroes, but for each (offset, format, value...)."""
    data = bytearray(size)
    for offset, form, *values in fields:
        struct.pack_into(f"<{form}", data, offset, *values)
    return bytes(data)


def sections(version, *, flags=0x80, mode=0, seeds=(1,), flat=0, tiles=None, events=None):
    """Turn 7, with the Café of tribe 2, its veteran, and a dead slot before each from Gold on.

    `seeds` has a resource seed for each of Test of Time's maps.
    """
    column = (version > CLASSIC) + (version >= GOLD) + (version > GOLD)
    is_latest, ids = column == 3, (0, 9) if version >= GOLD else (9,)

    def pick(*by_edition):
        return by_edition[column]

    parts = {"header": b"CIVILIZE\0\x1a" + struct.pack("<H", version)}
    if is_latest:
        parts["unit_transport"] = bytes(640)
    parts["game"] = record(
        pick(316, 330, 330, 356),
        (8, "H", flags),
        (16, "3h", 7, 1506, -1),
        (26, "Bb", mode, 2),
        (32, "4B", 3, 1, 0b111, 0b110),
        (46, "2h", len(ids), len(ids)),
        (pick(147, 154, 154, 154) + 9, "B", 0b100),
        (pick(240, 254, 254, 254), "28h", len(ids) - 1, -2, *[-1] * 26),
    )
    names = record(242, (2, "24s24s24s", b"Maren", b"Islanders\0old", b"Island"))
    parts["tribe_names"] = bytes(2 * 242) + names + bytes(5 * 242)
    size, moved = pick(1396, 1428, 1428, 3348), 8 * is_latest
    tribe = record(
        size,
        (2 + moved, "i", 29_000),
        (19 + moved, "3B", 6, 3, 2),
        (32 + moved + 4, "I", 0x2001),
        (88 + moved + 1, "B", 0b10),
        (pick(106, 108, 108, 116), "h", 5),
        (pick(992, 1024, 1024, 2814), "Bx2h", 0x02, 1900, 1881),
    )
    parts["tribes"] = bytes(2 * size) + tribe + bytes(5 * size)
    if is_latest:
        parts["tech_groups"] = bytes(168)
        parts["transporters"] = struct.pack("<I", 2) + bytes(28)
    parts["map_header"] = struct.pack("<7H", WIDTH, HEIGHT, AREA, flat, 0, 2, 2)
    parts["map_header"] += struct.pack("<H", len(seeds) - 1) * is_latest
    for number, seed in enumerate(seeds):
        numbered = b"".join(bytes([2 + number, 0, 0, index, 0, 0xF0]) for index in range(AREA))
        parts[f"known_tiles_{number}"] = bytes(7 * AREA)
        parts[f"tiles_{number}"] = tiles or numbered
        if is_latest:
            parts[f"resource_seed_{number}"] = struct.pack("<h", seed)
        if seed < 0:
            parts[f"custom_resources_{number}"] = bytes(AREA)
    parts["coarse_grids"] = bytes(2 * 2 * 2)
    parts["landmasses"] = bytes(10240 if is_latest else 1024)
    parts["units"] = b"".join(_unit(column, number) for number in ids)
    parts["cities"] = b"".join(_city(column, number) for number in ids)
    parts["city_name_counters"], parts["cursor"] = bytes(63), bytes(4)
    parts["leaders"] = bytes((60 if is_latest else 48) * (2 if mode else 1))
    parts["power_history"], parts["views"] = bytes(1200), bytes(186)
    if flags & 0xC0:
        parts["scenario"] = record(100, (2, "80s", b"Two Isles"), (82, "4h", 10, 1, 1500, 90))
    parts["destroyed_tribes"] = bytes(340 if is_latest else 338)
    if version == PATCH_PROJECT:
        parts["patch_blocks"] = struct.pack("<2I4s3sI4s", 2, 3, b"UNIT", b"abc", 0, b"LAND")
    if mode:
        parts["multiplayer"] = record(1172, (52, "32s", b"hunter2"), (316, "h", 1))
    if events is not None:
        parts["events"] = events
    return parts


def build(version, **options):
    return b"".join(sections(version, **options).values())


def turn_event(version, turn, strings=b"Hello\0"):
    """An events section with one event, which has the address of one string."""
    if version > GOLD:
        event = record(276, (0, "I", 0x04), (12, "I", 0xBEEF), (42, "2h", turn, 30))
    else:
        event = record(444, (0, "I", 0x04), (8, "I", 0xBEEF), (44, "2i", turn, 30))
    return b"EVNT" + struct.pack("<i", 1) + event + strings


def _unit(column, number):
    moved = 2 * (column == 3)
    return record(
        (26, 26, 32, 40)[column],
        (0, "2h", 3, 1),
        (4 + moved, "H2B", 0x2000, 17, 2),
        (10 + moved, "B", 4),
        (15 + moved, "2B", 2, int(column > 1)),
        *[(26 + 2 * moved, "i", number)] * (column > 1),
    )


def _city(column, number):
    moved = 2 * (column == 3)
    return record(
        (84, 84, 88, 92)[column],
        (0, "2h", 4, 2),
        (8 + moved, "2B", 2, 5),
        (26 + moved, "2h", 11, 12),
        (32 + moved, "16sI", b"Caf\xe9\0leftover", 1 << 26 | 1 << 20 | 0b1111),
        (52 + moved, "6B", 0b10, 0, 0, 0, 0b100, 254),
        (74 + moved, "3h2B", 21, 22, 23, 24, 25),
        *[(84 + moved, "i", number)] * (column > 1),
    )

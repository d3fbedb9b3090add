"""A small Civilization II scenario, built from the layouts.

It holds only what Modkit reads, so it is for trying Modkit and not for loading into the game.
"""

from collections.abc import Mapping

from parsers.civ2 import layout
from parsers.civ2.records import Layout, Record
from parsers.splice import spliced

_WIDTH, _HEIGHT = 20, 30
_TRIBES = {1: ("Islanders", "Maren"), 2: ("Highlanders", "Torvald"), 3: ("Traders", "Ilsa")}
_CITIES = (("Westhaven", 1, 8, 10, 10), ("Highmoor", 2, 5, 21, 13), ("Saltmarket", 3, 6, 26, 20))
_JUNE_1941 = 1941 * 12 + 5


def _record(shape: Layout, values: Mapping[str, int | str | list[int]]) -> bytes:
    data = bytes(shape.size)
    for name, value in values.items():
        record = Record(shape, data, 0)
        splice = (
            record.with_text(name, value)
            if isinstance(value, str)
            else record.with_number(name, value)
        )
        data = spliced(data, [splice])
    return data


def _tiles() -> bytes:
    """An island: plains at the coast, then grassland, forest and hills."""
    tiles = bytearray()
    for y in range(_HEIGHT):
        for x in range(y % 2, 2 * _WIDTH, 2):
            distance = ((x - _WIDTH) / 16) ** 2 + ((y - _HEIGHT / 2) / 11) ** 2
            rings = ((0.06, 4), (0.2, 3), (0.7, 2), (1.0, 1))
            terrain = next((code for radius, code in rings if distance < radius), 10)
            tiles += bytes([terrain, 0, 0, 0, 0xFF, 0xF0])
    return bytes(tiles)


def build_scenario() -> bytes:
    edition, area = layout.edition_of(layout.GOLD), _WIDTH * _HEIGHT
    slots = range(layout.TRIBE_SLOTS)
    quarters = -(-2 * _WIDTH // 4), -(-_HEIGHT // 4)
    game = {
        "scenario_flags": 1,
        "small_map": 1,
        "turn": 1,
        "stored_date": _JUNE_1941,
        "launch_turn": -1,
        "player": 1,
        "difficulty": 2,
        "living_tribes": 0b1111,
        "human_tribes": 0b10,
        "unit_slots": len(_CITIES),
        "city_slots": len(_CITIES),
    }
    scenario = {"research_factor": 10, "increment": -1, "start": _JUNE_1941, "max_turns": 49}
    map_header = {"doubled_width": 2 * _WIDTH, "height": _HEIGHT, "area": area}
    places = [
        ({"x": x, "y": y, "owner": owner, "id": slot + 1}, name, size)
        for slot, (name, owner, size, x, y) in enumerate(_CITIES)
    ]
    sizes = {owner: size for _, owner, size, _, _ in _CITIES}
    tribe = {"treasury": 50, "science": 6, "tax": 4, "government": 2, "researching": -1}
    return b"".join(
        [
            layout.HEADER.struct.build({"signature": layout.SIGNATURE, "version": edition.version}),
            _record(edition.game, {**game, "wonders": [-1] * layout.WONDER_COUNT}),
            *(
                _record(
                    layout.TRIBE_NAMES,
                    dict(zip(("name", "leader"), _TRIBES.get(slot, ()), strict=False)),
                )
                for slot in slots
            ),
            *(
                _record(edition.tribe, {**tribe, "sum_of_city_sizes": sizes.get(slot, 0)})
                for slot in slots
            ),
            _record(
                edition.map_header,
                {**map_header, "quarter_width": quarters[0], "quarter_height": quarters[1]},
            ),
            bytes(7 * area),
            _tiles(),
            bytes(2 * quarters[0] * quarters[1] + 1024),
            *(
                _record(edition.unit, {**place, "type": 2, "orders": 2, "home_city": n})
                for n, (place, _, _) in enumerate(places)
            ),
            *(
                _record(
                    edition.city,
                    {
                        **place,
                        "name": name,
                        "size": size,
                        "worked_tiles": (1 << size) - 1,
                        "founder": place["owner"],
                    },
                )
                for place, name, size in places
            ),
            bytes(63 + 4 + 48 + 1200 + 186),
            _record(layout.SCENARIO, {**scenario, "name": "The Island War"}),
            bytes(338),
        ]
    )

"""A small Beyond the Sword save, packed by hand from the format, without Modkit's layouts.

Player 0 leads Rome, with a capital and a unit; player 1 has a city. The map is 3 plots by 2.
"""

import struct
import zlib
from dataclasses import dataclass, field
from types import SimpleNamespace

STOCK = {
    "Unit": 123,
    "UnitClass": 89,
    "SpecialUnit": 3,
    "UnitCombat": 10,
    "Promotion": 54,
    "Building": 159,
    "BuildingClass": 125,
    "SpecialBuilding": 4,
    "Project": 11,
    "Tech": 92,
    "Bonus": 35,
    "Improvement": 25,
    "Route": 2,
    "Civic": 25,
    "CivicOption": 5,
    "Upkeep": 3,
    "Hurry": 2,
    "Emphasize": 6,
    "Specialist": 14,
    "Religion": 7,
    "Corporation": 7,
    "Victory": 7,
    "Vote": 22,
    "VoteSource": 2,
    "Terrain": 9,
    "Feature": 6,
}
TRADE_ROUTES, WIDTH, HEIGHT = 8, 3, 2
SECRET = "hunter2"


def ints(*numbers):
    return struct.pack(f"<{len(numbers)}i", *numbers)


def counters(count, given=None):
    return ints(*((given or {}).get(index, 0) for index in range(count)))


def narrow(data=b""):
    return ints(len(data)) + data


def wide(text=""):
    return ints(len(text)) + text.encode("utf-16-le")


def listed(*items):
    return ints(len(items)) + b"".join(items)


def pool(*items):
    return ints(8, 0, 0, 0, 0) + counters(8) + listed(*items)


def deflated(body):
    packer = zlib.compressobj(1)
    return packer.compress(body) + packer.flush(zlib.Z_SYNC_FLUSH)


@dataclass
class Sample:
    version: int = 302
    mod: bytes = b""
    slots: int = 19
    options: int = 24
    tables: dict = field(default_factory=lambda: dict(STOCK))
    is_old: bool = False
    """The records have flag 0, as before the last patch."""
    turn: int = 160
    gold: int = 36
    civics: tuple = (0, 5, 10, 15, 20)
    cities: tuple = ((0, "TXT_KEY_CITY_NAME_ROME", 1, 0, 4), (1, "León", 2, 1, 2))
    """Each one's owner, name, x, y and population."""

    @property
    def counts(self):
        return {f"{k}Info": n for k, n in self.tables.items()} | {"MAX_TRADE_ROUTES": TRADE_ROUTES}

    def parts(self, *, core=None, body=None, compressed=None, chunk=65536):
        stream = compressed or deflated(body or b"".join(self.sections().values()))
        chunks = (narrow(stream[at : at + chunk]) for at in range(0, len(stream), chunk))
        locks = narrow(SECRET.encode()) + narrow() * 4
        preamble = ints(self.version) + narrow(self.mod) + narrow() + ints(0) + locks
        return {
            "header": preamble + narrow(core or self.core()) + ints(0),
            "body": b"".join(chunks) + ints(0),
            "trailer": narrow(b"N.") + bytes(33) + narrow(b"0123456789abcdef" * 2),
        }

    def packed(self, **changes):
        return b"".join(self.parts(**changes).values())

    def core(self):
        slots = self.slots

        def each(first, second, unused, last):
            return ints(first, second, *[unused] * (slots - 3), last)

        return b"".join(
            [
                ints(1, 0) + wide("Ann's Game") + wide(SECRET) + wide() + wide("Pangaea") + b"\0",
                ints(3, 0, 1, 0, 2, 0, 0) + ints(2, 0, 7, 7) + narrow(b"\0\1\1\0\0\0\0"),
                bytes(self.options - 1) + b"\1" + bytes(6) + ints(self.turn, 500, 0, 0, 0, 0),
                wide("Ann") + wide() * (4 * slots - 1),
                wide(SECRET) + wide() * (slots - 1),
                narrow(f"{SECRET}@example.org".encode()) + narrow() * (2 * slots - 1),
                bytes(slots) + wide("Art/Rome.dds") + wide() * (slots - 1),
                each(27, 28, -1, 35) + each(4, 25, -1, 0) + ints(*range(slots)) + each(4, 3, 3, 1),
                counters(2 * slots) + each(3, 1, 2, 1) + counters(slots) + bytes(2 * slots),
            ]
        )

    def sections(self):
        n, slots = SimpleNamespace(**self.tables), self.slots
        plots = (self.plot(x, y) for y in range(HEIGHT) for x in range(WIDTH))
        each_alive = 32 + 4 * (3 * n.Unit + n.Building) + n.Religion
        return {
            "game": self.game(n),
            "map": ints(0, WIDTH, HEIGHT, 0, 0, 90, -90, 0) + b"\1\0" + counters(2 * n.Bonus),
            "plots": b"".join(plots),
            "areas": pool(bytes(37 + 4 * (101 * slots + n.Bonus + n.Improvement))),
            "teams": b"".join(self.team(n, number) for number in range(slots)),
            "players": b"".join(self.player(n, number) for number in range(slots)),
            "statistics": ints(0, 0) + narrow(b"Ancient") + bytes(3 * each_alive),
        }

    def game(self, n):
        slots, is_old = self.slots, self.is_old
        tallies = n.Unit + n.UnitClass + n.BuildingClass + n.Project + n.Civic + n.Vote
        return b"".join(
            [
                ints(not is_old) + ints(0) * is_old,
                counters(22, {0: self.turn, 2: -4000, 7: len(self.cities)}) + bytes(5),
                ints(4, -1, 0, -1, -1, 0) + narrow(SECRET.encode()) + counters(slots * is_old),
                counters(6 * slots, {2 * slots: 279, 2 * slots + 1: 120}),
                counters(tallies + n.Religion + n.Corporation + 3 * n.VoteSource),
                bytes(n.SpecialUnit + n.SpecialBuilding + n.Religion),
                ints(-1, -1) * (n.Religion + n.Corporation),
                listed(wide("Troy")) + listed(),
                pool(bytes(20) + listed(bytes(12)) + listed()),
                pool(bytes(8) + listed(bytes(16) + wide("Yes"))),
                pool(bytes(24) + wide("Peace")),
                ints(1, 2) + listed(ints(0, 1, 1, 0, 0) + wide("Rome") + ints(0)) + ints(1),
                b"".join(listed(bytes(size)) for size in (20, 12, 8, 4)),
                counters(1 + 2 * n.Building) + counters(4),
            ]
        )

    def plot(self, x, y):
        """The western column is sea, and each city owns its plot."""
        owner = next((city[0] for city in self.cities if city[2:4] == (x, y)), -1)
        ground = (3, 5, -1, -1, -1, -1) if x == 0 else (2, 1, 4, 7, 3, 0)
        fixed = struct.pack(
            "<i2hi24x2?2xb6h32x", 0, x, y, x > 0, (x, y) == (1, 1), False, owner, *ground
        )
        arrays = (bytes([x]) + bytes(x * size) for size in (4, 2, 1, 4, 2, 2, 2, 1, 1, 1, 2, 2))
        lists = listed(bytes(2)) + b"\1" + listed(b"\0") + b"\1" + listed(bytes(2))
        return fixed + b"".join(arrays) + narrow(b"S" * x) + lists + listed(ints(0, 1))

    def team(self, n, number):
        slots, projects = self.slots, 2 * (number == 0)
        tallies = n.Project + n.UnitClass + n.BuildingClass + n.Building + 2 * n.Tech + n.Terrain
        return b"".join(
            [
                counters(25) + bytes(2) + ints(number) + counters(6 * slots + 8 + n.VoteSource),
                b"\1\1" + bytes(7 * slots - 2) + bytes(n.Victory),
                counters(n.Route) + counters(n.Project, {1: projects}) + counters(n.Project),
                counters(projects) + counters(tallies + n.Victory),
                bytes([0, number == 0]) + bytes(2 * n.Tech - 2),
                counters(3 * n.Improvement) + listed(ints(5)) + counters(2 + 11 * slots),
            ]
        )

    def player(self, n, number):
        slots, is_alive = self.slots, number in (0, 1, self.slots - 1)
        cities = [city for city in self.cities if city[0] == number]
        state = {2: sum(city[4] for city in cities), 5: self.gold * (number == 0), 82: 8192}
        event, pair = counters(13) + wide("Fire") + wide(), listed(bytes(8))
        arguments = listed(ints(9) + narrow(b"a"), ints(10) + wide("b"), ints(1) + bytes(8))
        tallies = 2 * n.Bonus + n.Improvement + 3 * n.Building + n.Feature + 2 * n.UnitClass
        tallies += 2 * n.BuildingClass + n.Hurry + n.SpecialBuilding + 2 * n.CivicOption
        return b"".join(
            [
                ints(not self.is_old) + counters(92, state | {8: 6, 11: 2, 12: 100, 73: 5}),
                bytes([is_alive, is_alive]) + bytes(7) + ints(number, 0, 2, -1, -1),
                counters(47 + 2 * slots) + bytes(53) + narrow(SECRET.encode()),
                counters(tallies + n.Religion + n.Corporation + n.Upkeep + n.Specialist),
                bytes(n.Tech + n.VoteSource) + ints(*self.civics),
                counters(3 * (n.Specialist + n.Improvement)),
                listed(ints(1)) + listed() + listed(wide("Ostia")),
                pool(counters(3 + n.Bonus) + pair),
                pool(*(self.city(n, 8192 + at, *city) for at, city in enumerate(cities))),
                pool(*(self.unit(n, flag) for flag in (0, 1, 2) if number == 0)),
                pool(bytes(25) + pair + listed(bytes(20)) + bytes(34)) + pool(event),
                listed(wide("News") + narrow(b"a") + narrow() + bytes(35)),
                listed(bytes(22) + wide() + narrow(b"a") * 3 + listed(wide("OK") + narrow())),
                listed(bytes(12) + listed(bytes(12)) * 2 + bytes(9) + wide("Hi") + arguments),
                pair * 7 + listed(ints(0) + event) * 2 + pair * 4,
                bytes(176) if self.is_old else listed(ints(3)),
                ints(0, 0) + counters(107 + 8 * slots) + bytes(slots) + counters(47 * slots),
                bytes(5) + listed(ints(0)) + counters(n.Bonus + n.UnitClass + n.UnitCombat + slots),
            ]
        )

    def city(self, n, city_id, owner, name, x, y, population):
        slots = self.slots
        tallies = 4 * n.Bonus + n.Project + 6 * n.Building + 4 * n.Unit + 4 * n.Specialist
        return b"".join(
            [
                ints(0) + counters(87, {0: city_id, 1: x, 2: y, 5: 12, 7: population, 82: owner}),
                bytes(9) + ints(owner, -1, owner, 3) + counters(67),
                counters(slots, {owner: 17_050}) + counters(slots) + bytes(4 * slots),
                wide(name) + narrow(SECRET.encode()),
                counters(tallies + n.Improvement + 2 * n.Religion + n.UnitCombat + n.Promotion),
                bytes(21 + n.Religion + n.Corporation),
                ints(-1, -1) * TRADE_ROUTES + listed(bytes(16)) + bytes(55),
                b"".join(listed(bytes(size)) for size in (4, 12, 12, 8, 8)),
                bytes(255 + 4 * slots + n.Emphasize),
            ]
        )

    def unit(self, n, flag):
        return b"".join(
            [
                ints(flag) + counters(57 + (flag < 2)) + bytes(7 - (flag == 0)) + counters(12),
                wide("Legio") + narrow(SECRET.encode()) + bytes(n.Promotion),
                counters(3 * n.Terrain + 3 * n.Feature + n.UnitCombat + 4),
            ]
        )

"""A scenario as tables. The XML's tables can be read through it too, but are not listed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial

from modkit.base.errors import Place
from modkit.base.memo import memoized
from modkit.games.civ4.data.mod_code import ModCode, RunsOnADll
from modkit.games.civ4.data.plain_names import spelt_out
from modkit.games.civ4.scenarios.entries import POSITION_KEYS, BlockEntry
from modkit.games.civ4.scenarios.infos import ScenarioInfos, StockEntry
from modkit.games.civ4.scenarios.scenario import Scenario
from modkit.model.address import Address
from modkit.model.tables import Entry, GameData, Kind, Table
from parsers.civ4.worldbuilder import CULTURE_KEY
from parsers.civ4.worldbuilder_privacy import without_secrets
from parsers.code_pages import WESTERN
from parsers.text import Encoding
from schemas.civ4.worldbuilder import BLOCKS, OWNERS, culture_of
from schemas.fields import FieldSpec, ValueType

_kind = partial(Kind, is_fixed=True, has_open_fields=True)
_KINDS = {
    "game": _kind("game", "Game"),
    "map": _kind("map", "Map"),
    "player": _kind("player", "Players"),
    "team": _kind("team", "Teams"),
    "city": _kind("city", "Cities", is_deletable=True),
    "unit": _kind("unit", "Units", is_deletable=True),
    "plot": _kind("plot", "Plots", is_searched=False),
    "sign": _kind("sign", "Signs"),
}
_ON_ITS_PLOT = "it is that of the plot that holds this block"


class ScenarioData(GameData, RunsOnADll):
    """A scenario's blocks as tables, over the XML that it is read against."""

    def __init__(self, scenario: Scenario, infos: ScenarioInfos) -> None:
        super().__init__(Place(scenario.path))
        self.scenario, self.infos = scenario, infos

    def kinds(self) -> Sequence[Kind]:
        return list(_KINDS.values())

    def read_table(self, kind: str) -> Table:
        return Table(self.scenario.entries(kind)) if kind in _KINDS else self.infos.table(kind)

    @memoized
    def kind_spec(self, kind: str) -> FieldSpec:
        if kind in _KINDS:
            return FieldSpec(kind, ValueType.GROUP, tuple(self._fields(kind)))
        return (
            self.infos.xml.kind_spec(kind) if self.infos.xml else FieldSpec(kind, ValueType.GROUP)
        )

    def spec(self, entry: Entry) -> FieldSpec:
        if isinstance(entry, BlockEntry):
            return self.kind_spec(entry.kind)
        if isinstance(entry, StockEntry) or self.infos.xml is None:
            return FieldSpec(entry.kind, ValueType.GROUP)
        return self.infos.xml.spec(entry)

    def code_page_texts(self) -> Iterator[str]:
        file = self.scenario.file
        if not file.data.isascii() and file.codec != "utf-8":
            yield Encoding(WESTERN).decode(file.data)

    def name(self, entry: Entry) -> str:
        if not isinstance(entry, BlockEntry):
            return self.infos.name(entry)
        texts, translated = self.scenario.texts(entry.block), self.infos.translated
        match entry.kind:
            case "city" | "sign":
                return translated(texts.get("CityName") or texts.get("caption", ""))
            case "unit":
                given = translated(texts.get("UnitName", ""))
                return given or self.type_name("UnitInfo", texts.get("UnitType", ""))
            case "player":
                given = translated(texts.get("CivShortDesc") or texts.get("CivDesc", ""))
                return given or self.type_name("CivilizationInfo", texts.get("CivType", ""))
            case "team":
                return ", ".join(
                    self.owner_names[slot]
                    for slot, block in self.scenario.players.items()
                    if f"team:{self.scenario.texts(block).get('Team')}" == entry.id
                )
        return ""

    def type_name(self, kind: str, identifier: str) -> str:
        """The in-game name, or else the identifier in words."""
        if identifier in ("", "NONE"):
            return ""
        words = spelt_out(identifier.partition("_")[2])
        return self.name_of(kind, identifier) or words or identifier

    @cached_property
    def owner_names(self) -> dict[int, str]:
        scenario = self.scenario
        players = {slot: self.name_of("player", f"player:{slot}") for slot in scenario.players}
        return players | dict.fromkeys(sorted(scenario.barbarians), "Barbarians")

    def place_of(self, address: Address) -> Place:
        """Of a key, or else of its block."""
        root = self.entry(address).root
        return (root.child(address.field) or root).place or self.place

    def is_dangling(self, target: str, text: str) -> bool:
        return bool(self.table(target).entries) and super().is_dangling(target, text)

    def public_text(self, text: str) -> str:
        return without_secrets(text)

    @property
    def mod_code(self) -> ModCode | None:
        return self.infos.xml.mod_code if self.infos.mods and self.infos.xml else None

    def caveats(self) -> Sequence[str]:
        return self.infos.caveats()

    def _fields(self, kind: str) -> list[FieldSpec]:
        fields = [self._with_choices(spec) for spec in BLOCKS[kind.capitalize()]]
        if kind in ("city", "unit"):
            fields[2:2] = [
                FieldSpec(k, ValueType.INTEGER, locked=_ON_ITS_PLOT) for k in POSITION_KEYS
            ]
        if kind == "city":
            texts = map(self.scenario.texts, self.scenario.file.blocks["City"])
            used = {int(m[1]) for keys in texts for m in map(CULTURE_KEY.fullmatch, keys) if m}
            fields += map(culture_of, sorted({*used, *self.owner_names}))
        return fields

    def _with_choices(self, spec: FieldSpec) -> FieldSpec:
        if spec.name in OWNERS:
            return spec.with_choices(self.owner_names)
        if spec.name == "Calendar":
            calendars = self.table("CalendarInfo").positions
            labels = {key: self.type_name("", key) for key in calendars}
            return replace(spec, choices=labels, refers_to=None)
        return spec

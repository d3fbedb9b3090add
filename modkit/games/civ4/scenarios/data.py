"""A scenario as tables. The XML's tables can be read through it too, but are not listed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from modkit.base.errors import Place
from modkit.games.civ4.data.plain_names import spelt_out
from modkit.games.civ4.scenarios.entries import SPOT_KEYS, BlockEntry
from modkit.games.civ4.scenarios.infos import Ruleset
from modkit.games.civ4.scenarios.scenario import Contents
from modkit.games.civ4.scenarios.stand_ins import StockEntry
from modkit.model.address import Address
from modkit.model.findings import Finding, worst_first
from modkit.model.maps import GameMap
from modkit.model.sections import Section
from modkit.model.tables import Entry, GameData, Kind, Table
from parsers.civ4.worldbuilder import CULTURE_KEY
from parsers.civ4.worldbuilder_privacy import without_secrets
from parsers.code_pages import WESTERN
from parsers.text import Encoding
from schemas.civ4.worldbuilder import BLOCKS, OWNERS, culture_of
from schemas.fields import FieldSpec, ValueType

_KINDS = {
    name: Kind(
        name,
        title,
        is_searched=name != "plot",
        is_fixed=True,
        is_deletable=name in ("city", "unit"),
        has_open_fields=True,
    )
    for name, title in {
        "game": "Game",
        "map": "Map",
        "player": "Players",
        "team": "Teams",
        "city": "Cities",
        "unit": "Units",
        "plot": "Plots",
        "sign": "Signs",
    }.items()
}
_ON_ITS_PLOT = "it is that of the plot that holds this block"


class ScenarioData(GameData):
    def __init__(self, contents: Contents, ruleset: Ruleset) -> None:
        super().__init__(Place(contents.path))
        self.contents, self.ruleset = contents, ruleset
        self._specs: dict[str, FieldSpec] = {}

    def kinds(self) -> Sequence[Kind]:
        return list(_KINDS.values())

    def read_table(self, kind: str) -> Table:
        return Table(self.contents.entries(kind)) if kind in _KINDS else self.ruleset.table(kind)

    def kind_spec(self, kind: str) -> FieldSpec:
        if kind not in _KINDS:
            xml = self.ruleset.xml
            return xml.kind_spec(kind) if xml else FieldSpec(kind, ValueType.GROUP)
        if kind not in self._specs:
            self._specs[kind] = FieldSpec(kind, ValueType.GROUP, tuple(self._fields(kind)))
        return self._specs[kind]

    def spec(self, entry: Entry) -> FieldSpec:
        if isinstance(entry, BlockEntry):
            return self.kind_spec(entry.kind)
        if isinstance(entry, StockEntry) or self.ruleset.xml is None:
            return FieldSpec(entry.kind, ValueType.GROUP)
        return self.ruleset.xml.spec(entry)

    def code_page_texts(self) -> Iterator[str]:
        file = self.contents.file
        if not file.data.isascii() and file.codec != "utf-8":
            yield Encoding(WESTERN).decode(file.data)

    def name(self, entry: Entry) -> str:
        if not isinstance(entry, BlockEntry):
            return self.ruleset.name(entry)
        texts, translated = self.contents.texts(entry.block), self.ruleset.translated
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
                    for slot, block in self.contents.players.items()
                    if f"team:{self.contents.texts(block).get('Team')}" == entry.id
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
        contents = self.contents
        players = {slot: self.name_of("player", f"player:{slot}") for slot in contents.players}
        return players | dict.fromkeys(sorted(contents.barbarians), "Barbarians")

    def place_of(self, address: Address) -> Place:
        """Of a key, or else of its block."""
        root = self.entry(address).root
        return (root.child(address.field) or root).place or self.place

    def is_dangling(self, target: str, text: str) -> bool:
        return bool(self.table(target).entries) and super().is_dangling(target, text)

    def public_text(self, text: str) -> str:
        return without_secrets(text)

    def caveats(self) -> Sequence[str]:
        return self.ruleset.caveats()

    def problems(self) -> list[Finding]:
        from modkit.games.civ4.scenarios.checks import findings

        return worst_first(findings(self))

    def summary(self) -> dict[str, Any]:
        from modkit.games.civ4.scenarios.overview import summary

        return summary(self)

    def overview(self) -> Sequence[Section]:
        from modkit.games.civ4.scenarios.overview import sections

        return sections(self)

    def draw_map(self) -> GameMap | None:
        from modkit.games.civ4.scenarios.map import scenario_map

        return scenario_map(self)

    def _fields(self, kind: str) -> list[FieldSpec]:
        fields = [self._with_choices(spec) for spec in BLOCKS[kind.capitalize()]]
        if kind in ("city", "unit"):
            fields[2:2] = [FieldSpec(k, ValueType.INTEGER, locked=_ON_ITS_PLOT) for k in SPOT_KEYS]
        if kind == "city":
            texts = map(self.contents.texts, self.contents.file.blocks["City"])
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

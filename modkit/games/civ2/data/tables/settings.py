"""The game's parameters, the scenario block, and the wonders."""

from collections.abc import Iterable, Mapping, Sequence

from modkit.games.civ2.data.saved_game import LOST, NOT_BUILT
from modkit.games.civ2.data.tables.base import (
    Edit,
    RecordTable,
    SaveTable,
    value_node,
    with_choices,
)
from modkit.model.nodes import Node
from modkit.model.tables import Kind
from parsers.civ2.layout import WONDER_COUNT
from parsers.civ2.records import Record
from parsers.splice import Splice
from schemas.civ2 import fields
from schemas.fields import FieldSpec


class GameTable(RecordTable):
    """The game's own settings, as one entry."""

    kind = Kind("game", "Game", is_fixed=True)

    def keys(self) -> Mapping[str, Record]:
        return {"game": self.save.file.game}

    def fields(self) -> Sequence[FieldSpec]:
        save = self.save
        return with_choices(
            fields.GAME, difficulty=save.names.difficulties, player=save.tribe_names
        )


class ScenarioTable(RecordTable):
    """The scenario's name, calendar and objectives, as one entry."""

    kind = Kind("scenario", "Scenario", is_fixed=True)

    def keys(self) -> Mapping[str, Record]:
        scenario = self.save.file.scenario
        return {"scenario": scenario} if scenario else {}

    def fields(self) -> Sequence[FieldSpec]:
        return with_choices(fields.SCENARIO, protagonist=self.save.tribe_names)

    def name(self, key: Record) -> str:
        return key.text("name")

    def write(self, key: Record, edit: Edit) -> Iterable[Splice]:
        turn = self.save.file.game["turn"]
        if edit.field == "max_turns" and 0 < edit.number <= turn:
            edit.warn(f"The file is on turn {turn}, so that limit leaves no turn to play.")
        has_launched = any(tribe["launched"] for tribe in self.save.file.tribes)
        if edit.field in ("increment", "start") and has_launched:
            edit.warn("A spaceship is under way, and its dates stay in the old calendar.")
        return super().write(key, edit)


class WonderTable(SaveTable[int]):
    """The wonders by number, each with the city that has it."""

    kind = Kind("wonder", "Wonders", is_fixed=True)

    def keys(self) -> Mapping[str, int]:
        return {f"wonder:{number}": number for number in range(WONDER_COUNT)}

    def fields(self) -> Sequence[FieldSpec]:
        cities = self.save.city_names
        return with_choices(fields.WONDER, city={NOT_BUILT: "Not built", LOST: "Lost", **cities})

    def name(self, key: int) -> str:
        return self.save.names.wonders[key]

    def read(self, key: int) -> Sequence[Node]:
        place = self.save.place(self.save.file.game, "wonders", key)
        return [value_node("city", self.save.file.game.numbers("wonders")[key], place)]

    def write(self, key: int, edit: Edit) -> Iterable[Splice]:
        return [self.save.file.game.with_item("wonders", key, edit.number)]

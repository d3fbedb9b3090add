"""The game's parameters, the scenario block, and the wonders."""

from collections.abc import Iterable, Mapping, Sequence

from modkit.games.civ2.data.saved_game import LOST, NOT_BUILT, Contents
from modkit.games.civ2.data.tables.base import Edit, Sheet, filled_in, value_node
from modkit.games.civ2.data.tables.records import RecordSheet
from modkit.model.nodes import Node
from modkit.model.tables import Kind
from parsers.civ2.layout import WONDER_COUNT
from parsers.civ2.records import Record
from parsers.splice import Splice
from schemas.civ2 import fields
from schemas.fields import FieldSpec


class GameSheet(RecordSheet):
    kind = Kind("game", "Game", is_fixed=True)

    def keys(self) -> Mapping[str, Record]:
        return {"game": self.contents.save.game}

    def fields(self) -> Sequence[FieldSpec]:
        contents = self.contents
        return filled_in(
            fields.GAME, difficulty=contents.names.difficulties, player=contents.tribe_names
        )


class ScenarioSheet(RecordSheet):
    kind = Kind("scenario", "Scenario", is_fixed=True)

    def keys(self) -> Mapping[str, Record]:
        scenario = self.contents.save.scenario
        return {"scenario": scenario} if scenario else {}

    def fields(self) -> Sequence[FieldSpec]:
        return filled_in(fields.SCENARIO, protagonist=self.contents.tribe_names)

    def name(self, key: Record) -> str:
        return key.text("name")

    def write(self, key: Record, edit: Edit) -> Iterable[Splice]:
        turn = self.contents.save.game["turn"]
        if edit.field == "max_turns" and 0 < edit.number <= turn:
            edit.warn(f"The file is on turn {turn}, so that limit leaves no turn to play.")
        has_launched = any(tribe["launched"] for tribe in self.contents.save.tribes)
        if edit.field in ("increment", "start") and has_launched:
            edit.warn("A spaceship is under way, and its dates stay in the old calendar.")
        return super().write(key, edit)


class WonderSheet(Sheet[int]):
    kind = Kind("wonder", "Wonders", is_fixed=True)

    def __init__(self, contents: Contents) -> None:
        self._contents, self._game = contents, contents.save.game

    def keys(self) -> Mapping[str, int]:
        return {f"wonder:{number}": number for number in range(WONDER_COUNT)}

    def fields(self) -> Sequence[FieldSpec]:
        cities = self._contents.city_names
        return filled_in(fields.WONDER, city={NOT_BUILT: "Not built", LOST: "Lost", **cities})

    def name(self, key: int) -> str:
        return self._contents.names.wonders[key]

    def read(self, key: int) -> Sequence[Node]:
        place = self._contents.place(self._game, "wonders", key)
        return [value_node("city", self._game.numbers("wonders")[key], place)]

    def write(self, key: int, edit: Edit) -> Iterable[Splice]:
        return [self._game.with_item("wonders", key, edit.number)]

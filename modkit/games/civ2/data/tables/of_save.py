"""Which sheets a save has."""

from collections.abc import Iterator
from typing import Any

from modkit.games.civ2.data.saved_game import Contents
from modkit.games.civ2.data.tables.base import Sheet
from modkit.games.civ2.data.tables.cities import CitySheet
from modkit.games.civ2.data.tables.events import EventSheet
from modkit.games.civ2.data.tables.labels import LabelSheet
from modkit.games.civ2.data.tables.rules_file import rules_sheets
from modkit.games.civ2.data.tables.settings import GameSheet, ScenarioSheet, WonderSheet
from modkit.games.civ2.data.tables.tiles import TileSheet
from modkit.games.civ2.data.tables.tribes import TribeSheet
from modkit.games.civ2.data.tables.units import UnitSheet


def save_sheets(contents: Contents) -> Iterator[Sheet[Any]]:
    save, companions = contents.save, contents.companions
    yield GameSheet(contents)
    if save.scenario:
        yield ScenarioSheet(contents)
    yield from (sheet(contents) for sheet in (TribeSheet, CitySheet, UnitSheet, WonderSheet))
    if save.scenario or save.events:
        yield EventSheet(contents)
    yield TileSheet(contents.path, save.grid, contents.names, contents.occupants, has_works=True)
    if rules := companions.rules:
        yield from (sheet for sheet in rules_sheets(rules, contents) if sheet.keys())
    if companions.labels and (labels := LabelSheet(companions.labels)).keys():
        yield labels

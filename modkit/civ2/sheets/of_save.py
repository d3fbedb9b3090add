"""Which sheets a save has."""

from collections.abc import Iterator
from typing import Any

from modkit.civ2.contents import Contents
from modkit.civ2.sheets.cities import CitySheet
from modkit.civ2.sheets.events import EventSheet
from modkit.civ2.sheets.labels import LabelSheet
from modkit.civ2.sheets.rules_file import rules_sheets
from modkit.civ2.sheets.settings import GameSheet, ScenarioSheet, WonderSheet
from modkit.civ2.sheets.sheet import Sheet
from modkit.civ2.sheets.tiles import TileSheet
from modkit.civ2.sheets.tribes import TribeSheet
from modkit.civ2.sheets.units import UnitSheet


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

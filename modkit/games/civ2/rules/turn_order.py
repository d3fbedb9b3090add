"""What happens within a turn, and who moves when."""

from pathlib import Path

from modkit.base.words import counted
from modkit.games.civ2.data.ini import HOW_TO_SWITCH_ON, IniData
from modkit.games.civ2.data.saved_game import Civ2Data
from modkit.games.civ2.rules.calendar import FROM_ONE_EDITION, TOPIC
from modkit.rules.context import RuleContext
from modkit.rules.inputs import FilePath
from modkit.rules.rule import Chart, ChartStyle, Outcome, Series, rule
from modkit.storage import disk
from schemas.civ2.names import COLOURS


@rule(TOPIC, "The order of play", FilePath("ini", "CIV.INI"))
def order_of_play(context: RuleContext, ini: str | None) -> Outcome:
    """The living tribes in the order in which they move: by slot, the barbarians first."""
    assert isinstance(context.data, Civ2Data)
    save = context.data.save
    context.step("Barbarians land, the globe warms and the powers are ranked, all on the old turn")
    context.step("The turn and the date advance; moves reset, and spaceships arrive")
    context.step("The game tests whether it has ended")
    context.step("Events fire: by turn, by interval, at random, then by advance")
    context.step("Each living tribe does its upkeep and moves, in slot order")
    context.caveat(FROM_ONE_EDITION)
    context.caveat(HOW_TO_SWITCH_ON)
    order, details, sizes = [], {}, []
    for slot in save.living_slots:
        name, colour, is_human = save.tribe_names[slot], COLOURS[slot], save.is_human(slot)
        order.append({"slot": slot, "name": name, "colour": colour, "human": is_human})
        details[f"{len(order)}. {colour.capitalize()}"] = name + " (human)" * is_human
        sizes.append((name, save.unit_count(slot)))
    if save.file.simultaneous_moves is not None:
        details["This game's humans move"] = (
            "at once" if save.file.simultaneous_moves else "in turn"
        )
    if ini:
        is_offered = IniData(Path(ini), disk.read_if_present(Path(ini)) or b"").is_on
        details["Simultaneous moves in CIV.INI"] = "on" if is_offered else "off"
    chart = Chart(ChartStyle.BARS, "", "Units to move", [Series(sizes)])
    return Outcome(order, f"{counted(len(order) - 1, 'tribe')}, barbarians first", chart, details)

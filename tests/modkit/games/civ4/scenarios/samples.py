"""A small scenario that the stock game would load."""

from tests.helpers import write

NAME = "Tiny.CivBeyondSwordWBSave"
_PLAYER = """\
BeginPlayer
\tTeam=0
\tCivType=CIVILIZATION_ROME
\tCivicOption=CIVICOPTION_LEGAL, Civic=CIVIC_BARBARISM
EndPlayer
"""
_MAP = """\
BeginMap
\tgrid width=2
\tgrid height=1
\tnum plots written=2
EndMap
BeginPlot
\tx=0,y=0
\tTerrainType=TERRAIN_GRASS
\tPlotType=2
\tBeginUnit
\t\tUnitType=UNIT_WARRIOR, UnitOwner=0
\t\tSleep
\tEndUnit
\tBeginCity
\t\tCityOwner=0
\t\tCityName=Roma
\t\tCityPopulation=3
\t\tReligionType=RELIGION_JUDAISM
\t\tReligionType=RELIGION_TAOISM
\tEndCity
EndPlot
BeginPlot
\tx=1,y=0
\tTerrainType=TERRAIN_COAST
\tPlotType=3
EndPlot
"""


def text(*game_lines):
    game = "".join(f"\t{line}\n" for line in game_lines)
    unused = "BeginPlayer\n\tCivType=NONE\nEndPlayer\n" * 17
    return f"Version=11\nBeginGame\n{game}EndGame\n{_PLAYER}{unused}{_MAP}"


def scenario(folder, *game_lines, swap=("", ""), name=NAME):
    assert swap[0] in text(*game_lines)
    return write(folder / name, text(*game_lines).replace(*swap, 1).encode("latin-1"))

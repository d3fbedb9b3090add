"""What stands where it cannot, on a map of two plots."""

import pytest

import modkit
from tests.helpers import write
from tests.xml_files import infos

LAND, SEA = "PlotType=2\nTerrainType=GRASS", "PlotType=3\nTerrainType=OCEAN"
ON_GRASS = "<TerrainBooleans><Row><Key>GRASS</Key><bOn>1</bOn></Row></TerrainBooleans>"
TABLES = {
    "Terrain/CIV4TerrainInfos.xml": infos(
        "TerrainInfo", "<Type>GRASS</Type>", "<Type>OCEAN</Type><bWater>1</bWater>"
    ),
    "Terrain/CIV4FeatureInfos.xml": infos(
        "FeatureInfo",
        f"<Type>FOREST</Type><iAppearance>0</iAppearance>{ON_GRASS}",
        f"<Type>AURORA</Type><bNoCity>1</bNoCity>{ON_GRASS}",
    ),
    "Units/CIV4UnitInfos.xml": infos(
        "UnitInfo",
        "<Type>AXE</Type><Domain>DOMAIN_LAND</Domain>",
        "<Type>RAFT</Type><Domain>DOMAIN_SEA</Domain>",
        "<Type>GALLEY</Type><Domain>DOMAIN_SEA</Domain><iCargo>2</iCargo>",
    ),
}


def city(size=1):
    return f"\nBeginCity\nCityOwner=0\nCityPopulation={size}\nEndCity"


def unit(name):
    return f"\nBeginUnit\nUnitType={name}, UnitOwner=0\nEndUnit"


def opened(demo, plot, width=2, start=0):
    for name, text in TABLES.items():
        write(demo.civ4.path / "Assets/XML" / name, text)
    player = f"BeginPlayer\nCivType=ROME\nTeam=0\nStartingX={start}, StartingY=0\nEndPlayer\n"
    plots = (f"BeginPlot\nx={x},y=0\n{body}\nEndPlot\n" for x, body in enumerate((LAND, plot)))
    text = (
        "Version=11\nBeginGame\nEndGame\n"
        + player
        + "BeginPlayer\nEndPlayer\n" * 17
        + f"BeginMap\ngrid width={width}\ngrid height=1\nnum plots written=2\nEndMap\n"
        + "".join(plots)
    )
    path = write(demo.civ4.path / "PublicMaps/Two.CivBeyondSwordWBSave", text)
    return modkit.open(path, base=demo.civ4.base)


def found(project):
    findings = project.check()["findings"]
    return [f"{f['severity']} {f['key']} {f['entry']} {f['field']}" for f in findings]


@pytest.mark.parametrize(
    ("plot", "options", "expected"),
    [
        (SEA + city(), {}, "warning city-on-water city:0 None"),
        (LAND + city() + city(), {}, "warning two-cities-on-a-plot city:0 None"),
        (LAND + city(0), {}, "note city-population city:0 CityPopulation"),
        (LAND + city(-2), {}, "warning city-population city:0 CityPopulation"),
        (SEA + unit("RAFT") + unit("AXE"), {}, "warning land-unit-on-water unit:1 UnitType"),
        (
            SEA + "\nFeatureType=FOREST, FeatureVariety=0",
            {},
            "warning land-feature-on-water plot:1,0 FeatureType",
        ),
        (
            "PlotType=1\nTerrainType=OCEAN",
            {},
            "warning terrain-against-plot-type plot:1,0 PlotType",
        ),
        (
            "PlotType=3\nTerrainType=GRASS",
            {},
            "warning terrain-against-plot-type plot:1,0 PlotType",
        ),
        (LAND, {"width": 3}, "warning plots-not-written map grid width"),
        (SEA, {"start": 1}, "warning start-not-on-land player:0 StartingX"),
        (
            "PlotType=0\nTerrainType=GRASS",
            {"start": 1},
            "warning start-not-on-land player:0 StartingX",
        ),
    ],
)
def test_a_fault_on_the_map(demo, plot, options, expected):
    assert found(opened(demo, plot, **options)) == [expected]


@pytest.mark.parametrize(
    ("plot", "options"),
    [
        (LAND + city() + unit("AXE"), {}),
        (SEA + unit("GALLEY") + unit("AXE"), {"start": 1}),
        (SEA + "\nFeatureType=AURORA, FeatureVariety=0", {}),
    ],
)
def test_what_may_stand_there(demo, plot, options):
    assert found(opened(demo, plot, **options)) == []


def test_a_name_with_the_wrong_capitals_is_fixed_wherever_it_stands(demo):
    project = opened(demo, LAND + unit("Axe") + unit("Axe"))
    assert found(project) == ["error dangling-reference unit:0 UnitType"]
    project.check(fix=True)
    assert [project.get(f"unit:{n}", "UnitType")["value"] for n in (0, 1)] == ["AXE", "AXE"]

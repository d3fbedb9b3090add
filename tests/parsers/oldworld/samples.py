"""A small save with secrets in it, and zips of it."""

import io
import struct
import zipfile

SECRETS = ("hunter2", "ann@example.org", "76561190000000009", "sesame")
SAVE = """\
<?xml version="1.0" encoding="utf-8"?>
<Root
  MapWidth="2"
  Version="Version: 1.0.70671+one1+two2=-123"
  GameName="Ask ann@example.org"
  Password="hunter2"
  TurnScale="TURNSCALE_SEMESTER">
  <Team><PlayerTeam>1</PlayerTeam><PlayerTeam>0</PlayerTeam></Team>
  <VictoryEnabled><VICTORY_TIME /></VictoryEnabled>
  <Game><Turn>4</Turn><ServerPassword><![CDATA[hunter2
    ]]></ServerPassword></Game>
  <Player ID="0" Name="76561190000000009" Email='ann@example.org' OnlineID="76561190000000009">
    <ChatLogList><LogData><Text>say sesame</Text></LogData></ChatLogList>
  </Player>
  <Player ID="1" Nation="NATION_ASSYRIA" Motto="sesame&#64;example.org" />
  <City ID="0" TileID="3" Player="0">
    <Name>Zürich</Name>
    <Citizens>2</Citizens>
    <TeamCulture><T.0>CULTURE_STRONG</T.0><T.1>CULTURE_WEAK</T.1></TeamCulture>
  </City>
  <Tile ID="0"><Terrain>TERRAIN_WATER</Terrain></Tile>
  <Tile ID="1"><Specialist>SPECIALIST_FARMER</Specialist><CityTerritory>0</CityTerritory></Tile>
  <Tile ID="2"><Unit ID="7" Type="UNIT_SCOUT" Player="1" /></Tile>
  <Tile ID="3"><CityTerritory>0</CityTerritory><RevealedTurn><T1>2</T1></RevealedTurn></Tile>
</Root>
"""


def zipped(data, *names, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as packed:
        for name in names or ["save.xml"]:
            packed.writestr(name, data)
    return stream.getvalue()


def with_directory_field(data, offset, layout, value):
    changed = bytearray(data)
    struct.pack_into(layout, changed, data.rindex(b"PK\1\2") + offset, value)
    return bytes(changed)

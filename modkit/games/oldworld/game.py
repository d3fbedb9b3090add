"""What Modkit can do with Old World's mods."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from modkit.checks.overflow import overflows
from modkit.games.oldworld import checks
from modkit.games.oldworld.data import folders
from modkit.games.oldworld.data.compare import compare
from modkit.games.oldworld.data.icons import Sprites
from modkit.games.oldworld.data.tables import OldWorldData
from modkit.games.oldworld.data.upstream import MERGE_RULES
from modkit.games.oldworld.edits.editor import OldWorldEditor
from modkit.games.oldworld.reader import READER
from modkit.games.oldworld.rules import calendar, conquest, culture, development, unlocks
from modkit.games.oldworld.rules.phrases import WORDING
from modkit.model.address import Address
from modkit.model.findings import Finding
from modkit.rules.rule import rules_in
from modkit.storage import disk
from modkit.workspace.game import Game, Mods
from parsers.xml.edits import escape

_MOD_INFO = """\
<?xml version="1.0" encoding="UTF-8"?>
<ModInfo>
  <displayName>{name}</displayName>
  <description>{name}</description>
  <author />
  <modversion>1.0</modversion>
  <tags>GameInfo</tags>
  <singlePlayer>true</singlePlayer>
  <multiplayer>true</multiplayer>
  <scenario>false</scenario>
  <scenarioToggle>false</scenarioToggle>
  <blocksMods>false</blocksMods>
  <modDependencies />
  <modIncompatibilities />
  <modWhitelist />
  <gameContentRequired>NONE</gameContentRequired>
</ModInfo>
"""
_RULES = rules_in(culture, unlocks, conquest, development, calendar)


def _check(data: OldWorldData, baseline: OldWorldData) -> Iterable[Finding]:
    return [*checks.findings(data, baseline), *overflows(_RULES, data, data.files)]


def _mods_folder() -> Path | None:
    user = folders.user_folder()
    return user and disk.spelled_as_on_disk(user, "Mods")


def _empty_mod(folder: Path, base: Path | None) -> Mapping[str, bytes | None]:
    info = _MOD_INFO.format(name=escape(folder.name, ascii_only=False)).replace("\n", "\r\n")
    return {folders.MOD_INFO: info.encode(), "Infos": None}


GAME = Game(
    READER,
    "Old World",
    first_view=Address("culture", "CULTURE_WEAK", "iThreshold"),
    game_folder=folders.game_infos,
    folder_hint="The right folder holds Reference, with XML and Infos inside.",
    calendar=calendar.CALENDAR,
    rules=_RULES,
    editor=OldWorldEditor,
    mods=Mods(
        check=_check,
        compare=compare,
        wording=WORDING,
        merge_rules=MERGE_RULES,
        icon_naming=Sprites,
        folder=_mods_folder,
        empty_mod=_empty_mod,
    ),
)

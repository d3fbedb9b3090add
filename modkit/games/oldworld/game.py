"""Old World, as the rest of Modkit sees it."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from modkit.base.errors import ModkitError, Place
from modkit.checks.overflow import overflows
from modkit.games.oldworld import checks
from modkit.games.oldworld.data import folders
from modkit.games.oldworld.data.compare import compare
from modkit.games.oldworld.data.icons import Sprites
from modkit.games.oldworld.data.tables import OldWorldData
from modkit.games.oldworld.data.upstream import MERGE_RULES
from modkit.games.oldworld.edits.editor import OldWorldEditor
from modkit.games.oldworld.rules import calendar, conquest, culture, development, unlocks
from modkit.games.oldworld.rules.phrases import WORDING
from modkit.merge.rules import MergeRules
from modkit.model.address import Address
from modkit.model.comparison import Comparison
from modkit.model.findings import Finding
from modkit.model.tables import GameData
from modkit.rules.phrases import EffectWording
from modkit.storage import disk
from modkit.workspace import installs
from modkit.workspace.game import Game, Request, Setup
from modkit.xml.layers import Layer, Owner
from modkit.xml.mods import enclosing_folders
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


class OldWorld(Game):
    key = "oldworld"
    title = "Old World"
    rules = (*culture.RULES, *unlocks.RULES, *conquest.RULES, *development.RULES, *calendar.RULES)
    calendar = calendar.CALENDAR
    editor = OldWorldEditor
    icon_naming = Sprites
    first_view = Address("culture", "CULTURE_WEAK", "iThreshold")
    has_mods = True
    folder_hint = "The right folder holds Reference, with XML and Infos inside."

    def claim(self, path: Path) -> Path | None:
        for folder in enclosing_folders(path, ("infos",)):
            if infos := folders.game_infos(folder):
                return infos
            if folders.is_mod(folder):
                return folder
        return None

    def game_folder(self, folder: Path) -> Path | None:
        return folders.game_infos(folder)

    def mods_folder(self) -> Path | None:
        user = folders.user_folder()
        return user and disk.spelled_as_on_disk(user, "Mods")

    def set_up(self, request: Request) -> Setup:
        mod, is_game = request.path, folders.game_infos(request.path) is not None
        infos = (
            mod
            if is_game
            else installs.find_game(
                self.key,
                self.title,
                mod,
                request.base,
                folders.game_infos,
                folders.usual_installs(),
            )
        )
        for other in request.mods:
            if not folders.is_mod(other):
                cause = "this is not an Old World mod: it has no ModInfo.xml and no Infos"
                raise ModkitError(cause, Place(other))
        game = Layer(self.title, infos, Owner.GAME)
        mods = [folders.mod_layer(other, Owner.OTHER_MOD) for other in request.mods]
        mods += [] if is_game else [folders.mod_layer(mod, Owner.THIS_MOD)]
        return Setup(
            lambda files: OldWorldData(files, [game, *mods]),
            lambda files: OldWorldData(files, [game]),
            watched=dict.fromkeys((*request.mods, mod), True),
        )

    def check(self, data: GameData, baseline: GameData) -> Iterable[Finding]:
        assert isinstance(data, OldWorldData)
        assert isinstance(baseline, OldWorldData)
        return [*checks.findings(data, baseline), *overflows(self.rules, data, data.files)]

    def compare_mods(self, old: GameData, new: GameData) -> Comparison:
        assert isinstance(old, OldWorldData)
        assert isinstance(new, OldWorldData)
        return compare(old, new)

    def wording(self) -> EffectWording:
        return WORDING

    def merge_rules(self) -> MergeRules:
        return MERGE_RULES

    def new_mod(self, folder: Path, base: Path | None) -> Mapping[str, bytes | None]:
        info = _MOD_INFO.format(name=escape(folder.name, ascii_only=False)).replace("\n", "\r\n")
        return {folders.MOD_INFO: info.encode(), "Infos": None}


GAME = OldWorld()

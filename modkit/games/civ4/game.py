"""Civilization IV, as the rest of Modkit sees it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from modkit.base.errors import ModkitError, Place
from modkit.games.civ4 import checks
from modkit.games.civ4.data import folders
from modkit.games.civ4.data.compare import compare
from modkit.games.civ4.data.editions import ModEdition
from modkit.games.civ4.data.icons import Buttons
from modkit.games.civ4.data.tables import Civ4Data
from modkit.games.civ4.data.upstream import MERGE_RULES
from modkit.games.civ4.data.woc_assets import has_module_list
from modkit.games.civ4.data.woc_tables import WocData
from modkit.games.civ4.edits.editor import Civ4Editor
from modkit.games.civ4.edits.woc_editor import WocEditor
from modkit.games.civ4.rules import calendar
from modkit.games.civ4.rules.catalogue import RULES
from modkit.games.civ4.rules.phrases import WORDING
from modkit.merge.rules import MergeRules
from modkit.model.address import Address
from modkit.model.comparison import Comparison
from modkit.model.editor import Editor
from modkit.model.findings import Finding
from modkit.model.tables import GameData
from modkit.rules.designers import Designer
from modkit.rules.phrases import EffectWording
from modkit.storage import disk
from modkit.storage.working_copy import WorkingCopy
from modkit.workspace import installs
from modkit.workspace.game import Game, Request, Setup
from modkit.xml.layers import Layer, Owner
from modkit.xml.mods import enclosing_folders
from schemas.civ4.editions import BEYOND_THE_SWORD, COLONIZATION, Edition

_INI = """\
[CONFIG]

{modules}; Ignore the player's CustomAssets folder
NoCustomAssets = 0

Name = {name}
Description = {name}
"""
_MODULES = "; Load the files under Assets/Modules\nModularLoading = 0\n\n"


class Civ4(Game):
    key = "civ4"
    title = "Civilization IV"
    rules = RULES
    calendar = calendar.CALENDAR
    icon_naming = Buttons
    first_view = Address("GameSpeedInfo", "GAMESPEED_EPIC", "iAnarchyPercent")
    has_mods = True
    has_modules = True
    folder_hint = "The right folder holds Assets, Warlords and Beyond the Sword."

    def claim(self, path: Path) -> Path | None:
        for folder in enclosing_folders(path, ("assets", "xml", "modules")):
            if root := folders.game_root(folder):
                return root
            if _is_mod(folder):
                return folder
        return None

    def game_folder(self, folder: Path) -> Path | None:
        return folders.game_root(folder)

    def mods_folder(self) -> Path | None:
        user = folders.user_folder()
        return user and disk.spelled_as_on_disk(user, "MODS")

    def set_up(self, request: Request) -> Setup:
        mod, is_game = request.path, _is_game(request.path)
        for other in request.mods:
            if not _is_mod(other):
                raise ModkitError(
                    "this is not a Civilization IV mod: it has no Assets", Place(other)
                )
        edition, game = _game_in(mod) if is_game else self._game_under(request)
        custom = folders.custom_assets_layers(mod, edition) if game and not is_game else []
        mods = [folders.mod_layer(other, Owner.OTHER_MOD) for other in request.mods]
        mods += [] if is_game else [folders.mod_layer(mod, Owner.THIS_MOD)]
        ini = folders.ini_file(mod)

        def load(files: WorkingCopy) -> Civ4Data:
            switches = folders.switches_in(files.read(ini))
            layers = [*game, *([] if "nocustomassets" in switches else custom), *mods]
            is_woc = edition is BEYOND_THE_SWORD and has_module_list(files, layers)
            modules = request.modules or "modularloading" in switches
            return (WocData if is_woc else Civ4Data)(files, layers, modules, edition)

        # Colonization's own files are not read, so there a mod's baseline is an empty layer.
        baseline = game or [Layer(edition.name, mod / edition.name, Owner.GAME)]
        return Setup(
            load,
            lambda files: Civ4Data(files, baseline, False, edition),
            watched={mod: False}
            | dict.fromkeys((layer.folder for layer in (*custom, *mods)), True),
        )

    def _game_under(self, request: Request) -> tuple[Edition, list[Layer]]:
        mod, other = request.path, request.other_version
        evidence = ModEdition(mod, request.base, other if other and not _is_game(other) else None)
        if evidence.is_colonization():
            return COLONIZATION, []
        recognise = folders.chosen_root if request.base else folders.game_root
        places = chain([other, *other.parents] if other else (), folders.usual_roots())
        root = installs.find_game(self.key, self.title, mod, request.base, recognise, places)
        edition = evidence.among(root)
        return edition, folders.game_layers(root, edition)

    def editor_for(self, files: WorkingCopy, current: Callable[[], Any]) -> Editor[Any]:
        return (WocEditor if isinstance(current(), WocData) else Civ4Editor)(files, current)

    def check(self, data: GameData, baseline: GameData) -> Iterable[Finding]:
        assert isinstance(data, Civ4Data)
        assert isinstance(baseline, Civ4Data)
        return checks.findings(data, baseline, self.rules)

    def compare_mods(self, old: GameData, new: GameData) -> Comparison:
        assert isinstance(old, Civ4Data)
        assert isinstance(new, Civ4Data)
        if (old.edition is COLONIZATION) != (new.edition is COLONIZATION):
            cause = f"one side is for {old.edition.name}, and the other for {new.edition.name}"
            raise ModkitError(cause, new.place)
        if not all(data.layers[0].folder.is_dir() for data in (old, new)):
            raise ModkitError(
                "Modkit does not read Colonization's own files, so a mod for it can be compared "
                "only with another version of itself",
                new.place,
            )
        return compare(old, new)

    def designers(self) -> Sequence[Designer]:
        from modkit.games.civ4.rules.designers import calendar, speed  # Few commands need them.

        return calendar.CALENDAR, speed.SPEED

    def wording(self) -> EffectWording:
        return WORDING

    def merge_rules(self) -> MergeRules:
        return MERGE_RULES

    def new_mod(self, folder: Path, base: Path | None) -> Mapping[str, bytes | None]:
        # Only Beyond the Sword has that switch, so it would mark any mod as one for that edition.
        has_modules = ModEdition(folder, base).stated in (None, BEYOND_THE_SWORD)
        ini = _INI.format(name=folder.name, modules=_MODULES * has_modules).replace("\n", "\r\n")
        return {f"{folder.name}.ini": ini.encode("cp1252", "replace"), "Assets/XML": None}


def _is_game(folder: Path) -> bool:
    return folders.game_root(folder) is not None or folders.is_colonization_install(folder)


def _game_in(folder: Path) -> tuple[Edition, list[Layer]]:
    if folders.is_colonization_install(folder):
        return COLONIZATION, [replace(folders.mod_layer(folder, Owner.GAME), name="Colonization")]
    latest = folders.installed_editions(folder)[-1]
    return latest, folders.game_layers(folder, latest)


def _is_mod(folder: Path) -> bool:
    """Old World mods can have an Assets folder too, so that alone does not tell."""
    if disk.find_child(folder, "ModInfo.xml") or disk.find_child(folder, "Infos"):
        return False
    return bool(disk.find_child(folder, "Assets") or folders.ini_file(folder).is_file())


GAME = Civ4()

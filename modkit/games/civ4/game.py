"""What Modkit can do with Civilization IV's mods."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from modkit.base.errors import ModkitError
from modkit.games.civ4 import checks
from modkit.games.civ4.cards.access import access
from modkit.games.civ4.cards.tooltips import tooltip
from modkit.games.civ4.data import folders, installed
from modkit.games.civ4.data.compare import compare
from modkit.games.civ4.data.editions import ModEdition
from modkit.games.civ4.data.icons import Buttons
from modkit.games.civ4.data.source_folders import named_source
from modkit.games.civ4.data.tables import Civ4Data
from modkit.games.civ4.data.upstream import MERGE_RULES
from modkit.games.civ4.data.woc_tables import WocData
from modkit.games.civ4.edits.adding_fields import add_field
from modkit.games.civ4.edits.designers.civilization import CIVILIZATION
from modkit.games.civ4.edits.designers.leader import LEADER
from modkit.games.civ4.edits.designers.trigger import TRIGGER
from modkit.games.civ4.edits.designers.unique import UNIQUE_BUILDING, UNIQUE_UNIT
from modkit.games.civ4.edits.editor import Civ4Editor
from modkit.games.civ4.edits.woc_editor import WocEditor
from modkit.games.civ4.reader import READER
from modkit.games.civ4.rules import calendar
from modkit.games.civ4.rules.catalogue import RULES
from modkit.games.civ4.rules.designers.calendar import CALENDAR
from modkit.games.civ4.rules.designers.speed import SPEED
from modkit.games.civ4.rules.phrases import WORDING
from modkit.model.address import Address
from modkit.model.comparison import Comparison
from modkit.model.editor import Editor
from modkit.storage import disk
from modkit.storage.working_copy import WorkingCopy
from modkit.workspace.game import Cards, Game, Mods
from schemas.civ4.editions import BEYOND_THE_SWORD, COLONIZATION
from schemas.civ4.tooltips import NO_EFFECT

_INI = """\
[CONFIG]

{modules}; Ignore the player's CustomAssets folder
NoCustomAssets = 0

Name = {name}
Description = {name}
"""
_MODULES = "; Load the files under Assets/Modules\nModularLoading = 0\n\n"


def _editor(files: WorkingCopy, current: Callable[[], Any]) -> Editor[Any]:
    return (WocEditor if isinstance(current(), WocData) else Civ4Editor)(files, current)


def _compare(old: Civ4Data, new: Civ4Data) -> Comparison:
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


def _mods_folder() -> Path | None:
    user = folders.user_folder()
    return user and disk.spelled_as_on_disk(user, "MODS")


def _empty_mod(folder: Path, base: Path | None) -> Mapping[str, bytes | None]:
    # Only Beyond the Sword has that switch, so it would mark any mod as one for that edition.
    has_modules = ModEdition(folder, base).stated in (None, BEYOND_THE_SWORD)
    ini = _INI.format(name=folder.name, modules=_MODULES * has_modules).replace("\n", "\r\n")
    return {f"{folder.name}.ini": ini.encode("cp1252", "replace"), "Assets/XML": None}


GAME = Game(
    READER,
    "Civilization IV",
    first_view=Address("GameSpeedInfo", "GAMESPEED_EPIC", "iAnarchyPercent"),
    game_folder=folders.game_root,
    folder_hint="The right folder holds Assets, Warlords and Beyond the Sword.",
    calendar=calendar.CALENDAR,
    rules=RULES,
    topics_by_kind={
        "CultureLevelInfo": "Culture",
        "VictoryInfo": "Culture",
        "MonthInfo": "Calendar",
        "SeasonInfo": "Calendar",
        "UpkeepInfo": "Expenses",
    },
    designers=(CALENDAR, SPEED, CIVILIZATION, LEADER, UNIQUE_UNIT, UNIQUE_BUILDING, TRIGGER),
    editor=_editor,
    cards=Cards(tooltip, access, NO_EFFECT),
    mods=Mods(
        check=partial(checks.findings, rules=RULES),
        compare=_compare,
        wording=WORDING,
        merge_rules=MERGE_RULES,
        icon_naming=Buttons,
        folder=_mods_folder,
        empty_mod=_empty_mod,
        has_modules=True,
        add_field=add_field,
        source_in=named_source,
        launch=lambda mod, data: installed.launch(mod, data.edition),
    ),
)

"""Reading a scenario with the XML that it is played with."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from modkit.base.errors import ModkitError, Place
from modkit.games.civ4.data import folders, locating
from modkit.games.civ4.scenarios import checks, overview
from modkit.games.civ4.scenarios.data import ScenarioData
from modkit.games.civ4.scenarios.infos import ScenarioInfos
from modkit.games.civ4.scenarios.scenario import Scenario
from modkit.model.findings import Finding, worst_first
from modkit.model.maps import GameMap
from modkit.model.sections import Section
from modkit.storage.working_copy import WorkingCopy, parse_file
from modkit.workspace.game import Request, Setup
from parsers.civ4.worldbuilder import ScenarioFile
from schemas.civ4.editions import BEYOND_THE_SWORD, SCENARIO_SUFFIXES, Edition


class OpenScenario(ScenarioData):
    """A scenario's tables with its findings, its overview and its map, which are made from them."""

    def problems(self) -> list[Finding]:
        return worst_first(checks.findings(self))

    def summary(self) -> dict[str, Any]:
        return overview.summary(self)

    def overview(self) -> Sequence[Section]:
        return overview.sections(self)

    def draw_map(self) -> GameMap | None:
        from modkit.games.civ4.scenarios.map import scenario_map  # Pillow is slow to import.

        return scenario_map(self)


def set_up(request: Request) -> Setup:
    path, root = request.path, locating.game_folder(request)
    locating.require_mods(request)
    made_for = SCENARIO_SUFFIXES.get(path.suffix.lower(), folders.EXPANSION)
    edition = _played_in(path, made_for, root)

    @cache
    def mods_for(name: str) -> tuple[Path, ...]:
        return locating.mods_for(request, name, root, made_for)

    def read(files: WorkingCopy, data: bytes | None) -> ScenarioData:
        if data is None:
            raise ModkitError("the file is gone. Saving writes it again.", Place(path))
        scenario = files.remember(
            (path, data is files.read_saved(path)),
            data,
            lambda: Scenario(path, parse_file(path, data, ScenarioFile, files.code_page)),
        )
        name = scenario.mod_name
        infos = ScenarioInfos(files, root, mods_for(name), name, request, edition)
        return OpenScenario(scenario, infos)

    def load_saved(files: WorkingCopy) -> ScenarioData:
        try:
            return read(files, files.read_saved(path))
        except ModkitError:
            return read(files, files.read(path))  # What is on disk is gone or broken.

    watched = {path.parent: False}

    def load(files: WorkingCopy) -> ScenarioData:
        data = read(files, files.read(path))
        watched.update(dict.fromkeys(data.infos.mod_assets, True))
        return data

    return Setup(load, load_saved, watched, labels=("Saved", "Edited"))


def _played_in(path: Path, made_for: str, root: Path | None) -> Edition:
    """Later editions load earlier ones' files, so the latest, unless it lies with its own."""
    installed = folders.installed_editions(root) if root else [BEYOND_THE_SWORD]
    if made_for != folders.EXPANSION:
        home = next(filter(None, map(folders.edition_at, path.parents)), None)
        if home and home in installed and home.name == made_for:
            return home
    return installed[-1]

"""For each format: the files to damage, how to damage them, and what then reads them."""

import io
import shutil
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from PIL import Image

import modkit
from fuzz import containers, mutating, own_files, seeds
from fuzz.using import Case, Step, use
from modkit.demo import DEMOS, writable_copy
from modkit.edits.upstream import propose
from modkit.games.catalogue import open_workspace
from modkit.merge.conflicts import Side
from modkit.model.address import Address
from modkit.pictures.choosing_icons import choose_icon
from modkit.pictures.icons import icon_of
from modkit.spreadsheets.exporting import export_table
from modkit.spreadsheets.importing import make_import, read_import
from modkit.workspace import installs
from modkit.workspace.game import Request

_LARGEST_SEED = 270_000


class Targets:
    """Each public method is a target. Those on the corpus have fewer cases or none without it."""

    def __init__(self, folder: Path, corpus: Path) -> None:
        self._folder, self._corpus = writable_copy(folder), corpus
        self._civ4, self._old_world, self._civ2 = (demo.request(folder) for demo in DEMOS[:3])

    def civ4_xml(self) -> Iterator[Case]:
        yield from self._in_mod(self._civ4, self._with_own_copies(self._civ4), "CIV4*Info*.xml")
        yield from self._in_mod(self._civ4, self._civ4.path, "GlobalDefines.xml", "*Text.xml")

    def xdr(self) -> Iterator[Case]:
        return self._in_mod(self._civ4, self._with_own_copies(self._civ4), "*Schema.xml")

    def xsd(self) -> Iterator[Case]:
        return self._in_mod(mod := self._modular(), mod.path, "*.xsd")

    def modules(self) -> Iterator[Case]:
        return self._in_mod(mod := self._modular(), mod.path, "*.xml")

    def oldworld_xml(self) -> Iterator[Case]:
        return self._in_mod(self._old_world, self._old_world.path.parent, "[a-z]*.xml")

    def mod_info(self) -> Iterator[Case]:
        return self._in_mod(self._old_world, self._old_world.path, "ModInfo.xml")

    def merge(self) -> Iterator[Case]:
        def steps(mine: Request, old: Path, new: Path, random: Random) -> Iterator[Step]:
            versions, side = random.sample((old, new), 2), random.choice([*Side])
            yield partial(propose, open_workspace(mine), versions[0], versions[1], {}, side)

        for mine in (self._civ4, self._old_world):
            old, new = (shutil.copytree(mine.path, mine.path.with_name(n)) for n in ("old", "new"))
            for file in sorted([*new.rglob("*.xml"), *mine.path.rglob("*.xml")]):
                if file.is_relative_to(mine.path):
                    file.write_bytes(file.read_bytes().replace(b"00<", b"01<"))
                else:
                    yield Case(file, mutating.xml, partial(steps, mine, old, new))

    def ini(self) -> Iterator[Case]:
        yield Case(next(self._civ4.path.glob("*.ini")), mutating.text, partial(use, self._civ4))
        ini = self._write("CIV.INI", seeds.CIV_INI)
        yield Case(ini, mutating.text, partial(use, Request(ini)))

    def steam(self) -> Iterator[Case]:
        listing = Path.home() / ".steam/steam/steamapps/libraryfolders.vdf"
        opening = partial(modkit.open, self._civ4.path)
        yield Case(self._write(listing, seeds.STEAM_LIBRARIES), mutating.text, lambda _: [opening])
        yield Case(listing, mutating.text, lambda _: [lambda: [*installs.steam_libraries()]])

    def civ2_saves(self) -> Iterator[Case]:
        for file in (self._civ2.path, *self._real("civ2", "*.[sS][cCaA][nNvV]")):
            yield self._alone(file, mutating.binary)

    def civ2_maps(self) -> Iterator[Case]:
        return (self._alone(file, mutating.binary) for file in self._real("civ2", "*.[mM][pP]"))

    def civ2_text(self) -> Iterator[Case]:
        """Each beside the demo's scenario, which is quick to read."""
        for number, source in enumerate(self._real("civ2", "*.[tT][xX][tT]")):
            scenario = self._write(f"{number}/a.scn", self._civ2.path.read_bytes())
            file = self._write(f"{number}/{source.name}", source.read_bytes())
            yield Case(file, mutating.text, partial(use, Request(scenario)))

    def worldbuilder(self) -> Iterator[Case]:
        for source in self._real("civ4-saves/scenarios", "*"):
            # The first plots are as good as all, and leave more of the damage to the other blocks.
            parts = source.read_bytes().split(b"BeginPlot")
            short = self._write(f"short/{source.name}", b"BeginPlot".join(parts[:12]))
            yield self._alone(short, mutating.text, self._civ4.base)

    def civ4_saves(self) -> Iterator[Case]:
        for file in self._real("civ4-saves/saves", "*"):
            yield self._alone(file, containers.civ4_save)

    def oldworld_saves(self) -> Iterator[Case]:
        for file in self._real("oldworld/saves", "*.xml"):
            yield self._alone(file, mutating.xml, self._old_world.base)
            packed = containers.zipped({file.name: file.read_bytes()})
            yield self._alone(self._write(f"zips/{file.stem}.zip", packed), containers.archive)

    def tried_on_saves(self) -> Iterator[Case]:
        def steps(project: modkit.Project, save: Path, random: Random) -> list[Step]:
            return [partial(project.preview, random.choice(project.rules())["name"], save=save)]

        for game, cases in (
            ("civ4/install", [*self.civ4_saves(), *self.worldbuilder()]),
            ("oldworld/base", [*self.oldworld_saves()]),
        ):
            if cases:
                project = modkit.open(self._corpus / game)
                yield from (c._replace(steps=partial(steps, project, c.file)) for c in cases)

    def spreadsheets(self) -> Iterator[Case]:
        def steps(request: Request, file: Path, _: Random) -> Iterator[Step]:
            workspace = open_workspace(request)
            yield lambda: make_import(workspace, read_import(workspace, file))

        for request, kind in ((self._civ4, "GameSpeedInfo"), (self._old_world, "effectcity")):
            for file in (self._folder / f"{kind}.csv", self._folder / f"{kind}.tsv"):
                data = open_workspace(request).data
                export_table(data, data.kind(kind), file)
                yield Case(file, mutating.text, partial(steps, request, file))

    def pictures(self) -> Iterator[Case]:
        mod, unit = self._modular(), Address("UnitInfo", "UNIT_A")
        file = mod.path / "Assets" / "a.dds"

        def steps(file: Path, _: Random) -> Iterator[Step]:
            workspace = open_workspace(mod)
            yield from (
                lambda: icon_of(workspace, unit),
                lambda: choose_icon(workspace, unit, file),
            )

        for form in ("DDS", "PNG", "JPEG", "BMP", "GIF", "TGA"):
            stream = io.BytesIO()
            Image.linear_gradient("L").resize((64, 64)).convert("RGB").save(stream, form)
            picture = self._write(file.with_suffix(f".{form.lower()}"), stream.getvalue())
            yield Case(picture, mutating.binary, partial(steps, picture))

    def calendar_words(self) -> Iterator[Case]:
        def steps(request: Request, typed: Path, _: Random) -> Iterator[Step]:
            project, text = modkit.open(request.path, base=request.base), typed.read_text("utf-8")
            yield partial(project.calendar, date=text)
            yield partial(project.solve, text, apply=True, nearest=True)
            yield partial(project.add_event, text, text)

        scenario = self._write("a.CivBeyondSwordWBSave", b"Version=11\nBeginGame\nEndGame\n")
        for request in (
            self._civ2,
            self._civ4,
            self._old_world,
            replace(self._civ4, path=scenario),
        ):
            for number, text in enumerate((*seeds.CALENDAR_GOALS, *seeds.DATES)):
                typed = self._write(f"typed {number}", text)
                yield Case(typed, mutating.words, partial(steps, request, typed))

    def field_paths(self) -> Iterator[Case]:
        def steps(request: Request, typed: Path, random: Random) -> Iterator[Step]:
            project = modkit.open(request.path, base=request.base)
            path, _, value = typed.read_text("utf-8").partition("=")
            entry, _, field = path.partition("/")
            rule = random.choice(project.rules())
            name = random.choice([*rule["inputs"]] or [""])
            yield partial(project.get, entry, field)
            yield partial(project.preview, rule["name"], trying={path: value})
            yield partial(project.preview, rule["name"], {name: random.choice(mutating.WORDS)})
            yield from (partial(project.set, entry, field, value), project.calendar)
            yield partial(project.remove, entry, field)

        for number, (request, text) in enumerate(
            (
                (self._civ4, b"GAMESPEED_EPIC/GameTurnInfos/GameTurnInfo[2]/iMonthIncrement=3"),
                (self._civ4, b"GameSpeedInfo:1/iAnarchyPercent=3"),
                (self._old_world, b"CULTURE_WEAK/iThreshold=3"),
                (self._civ2, b"city:0/name=Rome"),
                (self._civ2, b"scenario/increment=3"),
            )
        ):
            typed = self._write(f"typed {number}", text)
            yield Case(typed, mutating.words, partial(steps, request, typed))

    def stored_files(self) -> Iterator[Case]:
        return own_files.stored_cases(self._civ4, self._folder)

    def cache(self) -> Iterator[Case]:
        self._with_own_copies(self._civ4)
        yield own_files.cache_case([self._civ4, self._old_world])

    def _in_mod(self, request: Request, folder: Path, *patterns: str) -> Iterator[Case]:
        for file in sorted(file for pattern in patterns for file in folder.rglob(pattern)):
            yield Case(file, mutating.xml, partial(use, request))

    def _with_own_copies(self, request: Request) -> Path:
        """The mod's own files get every check, so it is given a copy of each of the game's."""
        for assets in sorted(request.path.parent.glob("game/**/Assets"), reverse=True):
            shutil.copytree(assets, request.path / "Assets", dirs_exist_ok=True)
        return request.path

    def _modular(self) -> Request:
        for name, contents in seeds.MODULAR_MOD.items():
            self._write(f"Modular/{name}", contents)
        return replace(self._civ4, path=self._folder / "Modular")

    def _alone(self, source: Path, mutate: mutating.Mutator, base: Path | None = None) -> Case:
        copy = self._write(f"copies/{source.name}", source.read_bytes())
        return Case(copy, mutate, partial(use, Request(copy, base), other=Request(source, base)))

    def _real(self, folder: str, pattern: str) -> list[Path]:
        found = (self._corpus / folder).rglob(pattern)
        return sorted(file for file in found if file.stat().st_size < _LARGEST_SEED)

    def _write(self, name: str | Path, contents: bytes) -> Path:
        path = self._folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents)
        return path

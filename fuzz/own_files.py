"""Cases for the files that Modkit itself stores."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from random import Random

import modkit
from fuzz import containers, mutating
from fuzz.using import Case, Step
from modkit.base.errors import ModkitError
from modkit.checks.accepted import write_baseline
from modkit.games.catalogue import open_workspace
from modkit.model.findings import Finding
from modkit.storage import cache, disk, settings
from modkit.storage.contents import sha256_of_stored
from modkit.storage.journal import Journal, Replacement
from modkit.workspace.game import Request
from modkit.workspace.unsaved import UnsavedCopy


def stored_cases(request: Request, folder: Path) -> Iterator[Case]:
    """`request` is for the demo's Civilization IV mod."""
    workspace = open_workspace(request)
    project, backups = modkit.Project(workspace), workspace.backups
    baseline = write_baseline(workspace.findings(), folder / "baseline.json")
    settings.remember_game_folder("civ4", request.base or folder)
    project.set("GAMESPEED_EPIC", "iAnarchyPercent", 7)
    new = workspace.files.edits
    old = {path: workspace.files.read_saved(path) for path in new}
    copy = UnsavedCopy(workspace.files, backups)
    copy.note_edits()
    copy.wait()
    unsaved = next(backups.folder.glob("*.zip"))
    contents = unsaved.read_bytes()
    copy.close()
    unsaved.write_bytes(contents)  # As a crash leaves it.
    backup = backups.store(old, "before a save")
    sums = {path: [*map(sha256_of_stored, (old[path], new[path]))] for path in new}
    plan = [Replacement(p, p, disk.temporary_for(p), was, now) for p, (was, now) in sums.items()]
    Journal(backups).begin(plan, backup)
    opening = partial(modkit.open, request.path, base=request.base)

    def restoring(_: Random) -> Iterator[Step]:
        yield partial(modkit.backups, request.path)
        yield partial(modkit.restore, request.path, backup=backup.number)
        for path, data in old.items():
            disk.write_atomically(path, data or b"")
        for later in backups.all()[1:]:
            backups.discard(later)

    def recovering(_: Random) -> Iterator[Step]:
        return (partial(backups.discard, found.backup) for found in copy.recover())

    yield Case(backups.folder / "saving.json", mutating.stored, lambda _: [opening])
    yield Case(backups.folder / "1" / "backup.json", mutating.stored, restoring)
    yield Case(unsaved, containers.archive, recovering)
    yield Case(baseline, mutating.stored, lambda _: [lambda: project.check(baseline=baseline)])
    finding = partial(modkit.open, request.path)
    yield Case(settings.home() / "settings.json", mutating.stored, lambda _: [finding])


def cache_case(mods: Sequence[Request]) -> Case:
    """The mods are given many faults, and the steps fail on any change to their findings."""
    for file in (file for mod in mods for file in _data_files(mod)):
        file.write_bytes(file.read_bytes().replace(b"0<", b"0x<").replace(b"E<", b"EX<"))
    expected = {(mod, True): _findings(mod, is_edited=True) for mod in mods}
    cache.file().unlink()  # So that an edit has results to store.
    expected |= {(mod, False): _findings(mod, is_edited=False) for mod in mods}

    def check(mod: Request, is_edited: bool) -> None:
        try:
            found = _findings(mod, is_edited)
        except ModkitError as error:
            raise AssertionError("the check was refused") from error
        assert found == expected[mod, is_edited], "the findings have changed"

    def steps(random: Random) -> list[Step]:
        mod = random.choice(mods)
        return [partial(check, mod, is_edited) for is_edited in (False, True, True)]

    return Case(cache.file(), containers.database, steps)


def _data_files(mod: Request) -> list[Path]:
    return sorted(file for file in mod.path.rglob("*Info*/*.xml") if "Schema" not in file.name)


def _findings(mod: Request, is_edited: bool) -> list[Finding]:
    workspace = open_workspace(mod)
    for file in _data_files(mod)[::2] if is_edited else ():
        workspace.files.write(file, file.read_bytes().replace(b"0x<", b"0y<"))
    return workspace.findings()

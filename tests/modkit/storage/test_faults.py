"""Saves that are killed, refused or raced."""

import itertools
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import modkit
from modkit import ModkitError
from modkit.cli.main import main
from modkit.games.catalogue import open_workspace
from modkit.storage import journal
from modkit.storage.backups import Backups
from tests.corpus import snapshot
from tests.helpers import opened, write

SPEEDS = "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml"
KILLED = 9
# Dies without any clean-up just before its nth operation on a file.
MORTAL = """
import os, sys
from pathlib import Path
import filelock
from modkit.storage.backups import Backups
from modkit.storage.journal import Journal
from modkit.storage.saving import save_files

mod, steps, names = Path(sys.argv[1]), iter(range(1, int(sys.argv[2]))), sys.argv[3:]

def step():
    if next(steps, None) is None:
        os._exit(9)

def before(event, arguments):
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if writes or event in ("os.rename", "os.remove"):
        step()

def half_written(descriptor):
    if next(steps, None) is None:
        os.ftruncate(descriptor, 1)
        os._exit(9)

os.fsync = half_written
sys.addaudithook(before)
if names:
    save_files({mod / n: None if n == "gone.txt" else b"new" for n in names}, Backups(mod))
else:
    Journal(Backups(mod)).recover()
"""
SEVERAL = ("kept.txt", "folder/made.txt", "gone.txt")


def run_until(step, mod, *names):
    """Whether it was killed before it had finished."""
    command = [sys.executable, "-B", "-c", MORTAL, mod, str(step), *names]
    status = subprocess.run(command, cwd=Path(__file__).parents[3], check=False).returncode
    assert status in (0, KILLED)
    return status == KILLED


def reset(mod):
    shutil.rmtree(mod / "folder", ignore_errors=True)
    for name in ("kept.txt", "gone.txt"):
        write(mod / name, "old")
    return snapshot(mod)


def saved(old, names):
    new = old | dict.fromkeys(names, b"new")
    return {name: data for name, data in new.items() if name != "gone.txt" or name not in names}


def half_saved(mod):
    """Kill a save when it has replaced one file and not yet the next."""
    for step in itertools.count(12):
        old = reset(mod)
        assert run_until(step, mod, *SEVERAL)
        if (mod / "kept.txt").read_bytes() == b"new":
            assert (mod / "gone.txt").exists()
            return old
        journal.Journal(Backups(mod)).recover()
    raise AssertionError


@pytest.mark.parametrize("names", [SEVERAL[:1], SEVERAL])
def test_a_save_killed_at_any_step_leaves_all_old_or_all_new(demo, names):
    mod, outcomes = demo.civ4.path, []
    for step in itertools.count(1):
        old = reset(mod)
        was_killed = run_until(step, mod, *names)
        opened(demo.civ4)
        outcomes.append([old, saved(old, names)].index(snapshot(mod)))
        if not was_killed:
            break
    assert outcomes == sorted(outcomes)
    assert min(outcomes.count(0), outcomes.count(1)) > 2


def test_a_recovery_that_is_killed_too_is_finished_by_the_next(demo):
    mod = demo.civ4.path
    old = half_saved(mod)
    assert next(step for step in itertools.count(1) if not run_until(step, mod)) > 2
    assert snapshot(mod) == saved(old, SEVERAL)


def test_a_half_save_is_taken_back_if_another_program_has_been_at_its_files(demo):
    mod = demo.civ4.path
    old = half_saved(mod)
    write(mod / "gone.txt", "theirs")
    assert "none of its changes" in open_workspace(demo.civ4).notices[0]
    assert snapshot(mod) == old | {"gone.txt": b"theirs"}


@pytest.mark.parametrize("command", [["inspect"], ["get", "GAMESPEED_EPIC"]])
def test_the_command_line_completes_a_half_save_and_says_so(demo, capsys, command):
    mod = demo.civ4.path
    old = half_saved(mod)
    assert main([command[0], str(mod), *command[1:], "--base", str(demo.civ4.base)]) == 0
    assert "cut short" in capsys.readouterr().err
    assert snapshot(mod) == saved(old, SEVERAL)


def edited(request, value=1):
    project = opened(request)
    project.set("ERA_ANCIENT", "iAnarchyPercent", value)
    project.set("GAMESPEED_EPIC", "iAnarchyPercent", value)
    return project


def test_a_read_only_file_stops_the_whole_save(demo):
    project, before = edited(demo.civ4), snapshot(demo.folder)
    (demo.civ4.path / SPEEDS).chmod(0o444)
    with pytest.raises(ModkitError, match=r"GameSpeedInfo\.xml.*read-only"):
        project.save()
    assert snapshot(demo.folder) == before
    (demo.civ4.path / SPEEDS).chmod(0o644)
    assert len(project.save()) == 2


RACER = """
import sys, modkit
project = modkit.open(sys.argv[1], base=sys.argv[2])
for entry in ("ERA_ANCIENT", "GAMESPEED_EPIC"):
    project.set(entry, "iAnarchyPercent", sys.argv[3])
print(flush=True)
input()
try:
    project.save()
except modkit.ModkitError as error:
    sys.exit(2 if "another program changed" in str(error) else 3)
"""


def test_of_processes_that_save_at_once_one_wins_whole_and_the_others_are_told(demo):
    command = [sys.executable, "-c", RACER, demo.civ4.path, demo.civ4.base]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": Path(__file__).parents[3]}
    racers = {value: subprocess.Popen([*command, value], **pipes) for value in "123"}
    for racer in racers.values():
        racer.stdout.readline()
    for racer in racers.values():
        os.write(racer.stdin.fileno(), b"\n")
    for racer in racers.values():
        racer.communicate()
    statuses = {value: racer.returncode for value, racer in racers.items()}
    assert sorted(statuses.values()) == [0, 2, 2]
    project = opened(demo.civ4)
    stored = {project.get(e, "iAnarchyPercent")["value"] for e in ("ERA_ANCIENT", "GAMESPEED_EPIC")}
    assert stored == {min(statuses, key=statuses.get)}


def test_the_edits_of_a_deleted_mod_can_be_kept_in_an_empty_folder(demo, tmp_path):
    workspace = open_workspace(demo.civ4)
    modkit.Project(workspace).set("GAMESPEED_EPIC", "iAnarchyPercent", 77)
    shutil.rmtree(demo.civ4.path)
    with pytest.raises(ModkitError, match="not empty"):
        workspace.save_edited_files(demo.folder)
    assert workspace.save_edited_files(tmp_path / "kept") == [tmp_path / "kept" / SPEEDS]
    assert b"<iAnarchyPercent>77<" in (tmp_path / "kept" / SPEEDS).read_bytes()


def test_a_backup_that_cannot_be_written_stops_the_save(demo, private_home):
    project, before = edited(demo.civ4), snapshot(demo.folder)
    write(private_home / "modkit", "a file where Modkit's folder should be")
    with pytest.raises(ModkitError, match="cannot create"):
        project.save()
    assert snapshot(demo.folder) == before


def test_restore_mends_a_half_save_first(demo):
    old = half_saved(demo.civ4.path)
    modkit.restore(demo.civ4.path)
    assert snapshot(demo.civ4.path) == old

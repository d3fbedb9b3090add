"""Reading a revision runs the user's own git, and nothing that came with the mod."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from modkit.cli.main import main
from tests.capped import on
from tests.helpers import write

GIT = "git.exe" if os.name == "nt" else "git"


def diff(request):
    return main([*map(str, on(request, "diff", "--revision", "HEAD"))])


def test_git_is_named_in_full_and_gets_no_console(demo, monkeypatch, tmp_path):
    def run(command, **options):
        started.append((Path(command[0]), options["creationflags"]))
        return subprocess.CompletedProcess(command, 1, b"", b"")

    started = []
    for folder in (demo.civ4.path, tmp_path / "bin"):
        write(folder / GIT, "").chmod(0o755)
    monkeypatch.chdir(demo.civ4.path)
    monkeypatch.setenv("PATH", os.pathsep.join(["", ".", str(tmp_path / "bin")]))
    monkeypatch.setattr(subprocess, "CREATE_NO_WINDOW", 0x08000000, raising=False)
    monkeypatch.setattr(subprocess, "run", run)
    assert diff(demo.civ4) == 2
    assert started == [(tmp_path / "bin" / GIT, 0x08000000)]


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_what_a_mods_repository_lacks_is_not_fetched(demo, capsys, monkeypatch, tmp_path):
    def git(*words):
        command = ["git", "-c", "user.name=A", "-c", "user.email=a@example.org", *words]
        return subprocess.check_output(command, cwd=mod, text=True).strip()

    mod, marker = demo.old_world.path, tmp_path / "ran"
    monkeypatch.delenv("GIT_NO_LAZY_FETCH", raising=False)
    for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "First"]):
        git(*words)
    blob = git("rev-parse", "HEAD:ModInfo.xml")
    (stored := mod / ".git/objects" / blob[:2] / blob[2:]).chmod(0o600)
    stored.unlink()
    git("config", "remote.origin.url", str(tmp_path))
    git("config", "remote.origin.promisor", "true")
    git("config", "remote.origin.uploadpack", f"touch '{marker.as_posix()}'; false")
    assert diff(demo.old_world) == 2
    assert "cannot read the revision's files" in capsys.readouterr().err
    assert not marker.exists()
